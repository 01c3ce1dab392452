//! What other scanners have found. It is only something to look into, and is in no export.

mod matching;
mod read;
mod sarif;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use matching::{LeadPlace, places};
pub(crate) use read::read_sarif;

use crate::fingerprint::fingerprint_of;
use crate::scorecard::Lines;

/// One SARIF file, as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scan {
    pub file_name: String,
    /// The gravest first.
    pub leads: Vec<ScanLead>,
    /// How many did not fit within the limit.
    pub left_out: usize,
    /// For each run that says so, the commits that it scanned.
    pub commits: Vec<Vec<String>>,
    /// A scanner says that it did not run to its end.
    pub is_unfinished: bool,
}

/// One result of a scanner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub(crate) struct ScanLead {
    pub scanner: String,
    /// Its position in the file. The paths of one run start from the same folder.
    pub run: usize,
    pub rule: String,
    pub level: LeadLevel,
    pub message: String,
    /// As the scanner saw it, with forward slashes.
    pub path: Option<String>,
    pub lines: Option<Lines>,
    /// The project has told the scanner to ignore it.
    pub is_suppressed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LeadLevel {
    Error,
    Warning,
    Note,
}

/// What the reviewer has done with scans. The scans are stored apart, so that an edit need not write them again.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub(crate) struct ScanChoices {
    /// By [`Scan::uid`], oldest first.
    pub imported: Vec<String>,
    /// By [`ScanLead::key`].
    pub dismissed: BTreeSet<String>,
}

impl Scan {
    /// The same for the same results, whatever the file is called and however it was saved.
    pub fn uid(&self) -> String {
        fingerprint_of(&(&self.leads, &self.commits))
    }
}

impl ScanLead {
    /// The same in every scan that reports it.
    pub fn key(&self) -> String {
        fingerprint_of(&(&self.scanner, &self.rule, &self.message, &self.path, self.lines))
    }
}

impl ScanChoices {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
