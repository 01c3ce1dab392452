//! The critical gaps that a card's ratings call for.

use serde::Serialize;
use ts_rs::TS;

use crate::rubric::Rubric;
use crate::scorecard::{Criterion, CriticalFinding, Scorecard, rules};

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProposedGap {
    pub reason: String,
    pub gap: CriticalFinding,
}

/// Each starts from what the reviewer wrote about the cap, or else about the blast radius.
pub(crate) fn proposed_gaps(rubric: &Rubric, card: &Scorecard) -> Vec<ProposedGap> {
    let propose = |(criterion, reason): (&Criterion, String)| {
        let blast_radius = &criterion.default.ratings.b;
        let cap = criterion.default.caps.iter().find(|cap| cap.id != rules::OFF_BY_DEFAULT && !cap.reason.is_empty());
        let gap = CriticalFinding {
            summary: cap.map_or(&blast_radius.finding, |cap| &cap.reason).clone(),
            criterion: criterion.id.clone(),
            owasp: rubric.criterion(&criterion.id).iter().flat_map(|spec| spec.owasp.first().cloned()).collect(),
            evidence: blast_radius.published_evidence().to_vec(),
        };
        ProposedGap { reason, gap }
    };
    rules::missing_critical_gaps(rubric, card).map(propose).collect()
}
