//! What all reviewers' verdicts on one claim come to. The library counts, filters and ranks by it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::opinions::GivenVerdict;
use crate::scorecard::ClaimId;
use crate::verify::Verdict;

/// The gravest verdict that stands, so that nobody's support hides a fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct OverallVerdict {
    pub verdict: Verdict,
    pub reviewer: String,
    pub is_mended: bool,
    /// Reviewers differ on the claim as it is now.
    #[serde(default)]
    pub is_disputed: bool,
}

impl OverallVerdict {
    /// `standing` are an audit's standing verdicts. To be unsure is none.
    pub fn of(claim: &ClaimId, standing: &[GivenVerdict]) -> Option<Self> {
        let on_claim = standing.iter().filter(|given| given.claim == *claim);
        let all: Vec<_> = on_claim.filter_map(|given| Some((given.stance.as_verdict()?, given))).collect();
        let &(verdict, given) = all.iter().min_by_key(|(verdict, given)| match (verdict, given.is_mended) {
            (Verdict::Wrong, false) => 0,
            (Verdict::Partly, false) => 1,
            (Verdict::Wrong, true) => 2,
            (Verdict::Partly, true) => 3,
            (Verdict::Supports, _) => 4,
        })?;
        let is_disputed = !given.is_mended && all.iter().any(|(other, by)| *other != verdict && !by.is_mended);
        Some(Self { verdict, reviewer: given.signed.reviewer.clone(), is_mended: given.is_mended, is_disputed })
    }

    /// A person stands behind the claim as it is now, and nobody against it.
    pub fn vouches(&self) -> bool {
        self.verdict == Verdict::Supports || self.is_mended
    }
}
