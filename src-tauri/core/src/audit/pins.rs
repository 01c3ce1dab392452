//! Pins: evidence that the reviewer has set aside, to be cited later.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Document, EvidencePlace};
use crate::fingerprint::fingerprint_of;
use crate::rubric::Rubric;
use crate::scorecard::Evidence;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub evidence: Evidence,
    /// The earlier commit that it still belongs to, if a re-audit could not follow it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_at: Option<String>,
    /// It touched private evidence at an earlier commit, which its lines at this one may no longer show.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_private: bool,
}

/// Made from what is pinned, so that two reviewers who pin the same thing have one pin.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct PinId(String);

impl Pin {
    pub fn id(&self) -> PinId {
        PinId(fingerprint_of(&(self.evidence.target(), &self.left_at)))
    }
}

impl Document {
    /// The places in force that have the very lines or search of a pin.
    pub fn places_citing(&self, rubric: &Rubric, pin: &Pin) -> Vec<EvidencePlace> {
        let is_of_same_commit =
            |item: &Evidence| item.citation().is_none() || self.earlier_commit_of(item) == pin.left_at.as_deref();
        let is_pinned = |item: &Evidence| item.has_same_target(&pin.evidence) && is_of_same_commit(item);
        let citing = self.evidence_lists(rubric).filter(|(_, list)| list.iter().any(is_pinned));
        citing.map(|(place, _)| place).collect()
    }
}
