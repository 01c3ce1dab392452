//! A problem in a file.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::scorecard::{Place, ProblemCode, Severity};

/// A problem that was found in a file. Unlike a [`Problem`], it has a line and can be stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct CardFinding {
    pub code: String,
    pub severity: Severity,
    /// `None` for the file as a whole.
    pub place: Option<Place>,
    pub line: Option<u32>,
    pub message: String,
}

impl CardFinding {
    pub fn error(code: &str, place: Option<&Place>, line: Option<u32>, message: impl Into<String>) -> Self {
        Self { code: code.into(), severity: Severity::Error, place: place.cloned(), line, message: message.into() }
    }

    pub fn warning(code: &str, place: Option<&Place>, line: Option<u32>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, place, line, message) }
    }
}

impl ProblemCode {
    pub(crate) fn file_error(
        self,
        place: Option<&Place>,
        line: Option<u32>,
        message: impl Into<String>,
    ) -> CardFinding {
        CardFinding::error(self.as_str(), place, line, message)
    }

    pub(crate) fn file_warning(
        self,
        place: Option<&Place>,
        line: Option<u32>,
        message: impl Into<String>,
    ) -> CardFinding {
        CardFinding::warning(self.as_str(), place, line, message)
    }
}
