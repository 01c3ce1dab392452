//! A broken rule, and where.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Place;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Problem {
    /// Stable, for scripts: `level-rule`, `cap`, `quote`, …
    pub code: &'static str,
    pub severity: Severity,
    pub place: Place,
    /// The position in the place's list of evidence, if one piece is at fault.
    pub evidence: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn error(code: &'static str, place: &Place, message: impl Into<String>) -> Self {
        Self { code, severity: Severity::Error, place: place.clone(), evidence: None, message: message.into() }
    }

    pub fn warning(code: &'static str, place: &Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, place, message) }
    }

    pub fn on_evidence(self, index: usize) -> Self {
        Self { evidence: Some(index), ..self }
    }
}
