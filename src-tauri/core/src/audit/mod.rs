//! An audit as plain data, and the rules for changing and showing it. Nothing here touches the store.

pub(crate) mod blind;
mod cap_checks;
pub(crate) mod carried_verdicts;
pub(crate) mod challenge;
mod clash_words;
mod corrections;
mod document;
pub(crate) mod edit;
pub(crate) mod holding;
pub mod merge;
mod merging;
mod model;
pub(crate) mod offers;
pub(crate) mod opinions;
pub(crate) mod outdated;
pub(crate) mod overall_verdict;
pub(crate) mod pins;
mod pooling;
pub(crate) mod privacy;
pub(crate) mod problems;
pub(crate) mod proposals;
pub(crate) mod proposed_gaps;
pub(crate) mod stale_prose;
pub(crate) mod verdicts;

pub(crate) use document::{Document, Extras, ReadFile, WarningDismissal};
pub(crate) use holding::EvidencePlace;
pub use model::{Audit, Dismissal, HistoryEntry, Job, PrivateNote, RubricStamp, Sheet};
