//! The mechanical checks of the evidence that caps hold.

use super::Document;
use super::holding::{EvidencePlace, caps_in_force};
use crate::cancel::{Cancel, Cancelled};
use crate::rubric::Rubric;
use crate::scorecard::{CriticalFinding, Place, Problem, Scorecard, Severity};
use crate::snapshot::Snapshot;
use crate::verify;

impl Document {
    /// Each cap's evidence is checked as the critical gap that it would become. No report has it yet, so whatever is
    /// wrong with it is only a warning.
    pub(super) fn problems_of_cap_evidence(
        &self,
        rubric: &Rubric,
        snapshot: Option<&Snapshot>,
        cancel: &Cancel,
    ) -> Result<Vec<(EvidencePlace, Problem)>, Cancelled> {
        let card = self.card();
        let mut caps = caps_in_force(rubric, card);
        caps.retain(|(at, _)| !self.evidence_of_cap(at).is_empty());
        if caps.is_empty() {
            return Ok(Vec::new());
        }
        let gaps = caps.iter().map(|(at, applied)| CriticalFinding {
            summary: applied.reason.clone(),
            criterion: at.criterion.clone(),
            owasp: Vec::new(),
            evidence: self.evidence_of_cap(at).to_vec(),
        });
        let only_gaps = Scorecard {
            repo_url: card.repo_url.clone(),
            subpath: card.subpath.clone(),
            pinned_commit: card.pinned_commit.clone(),
            layout: card.layout.clone(),
            critical_findings: gaps.collect(),
            ..Scorecard::blank(rubric)
        };
        let checked = verify::inspect(rubric, &only_gaps, snapshot, self.audit.strictness(), cancel)?.checked;
        let of_evidence = checked.problems.into_iter().filter(|problem| problem.evidence.is_some());
        let at_its_cap = |problem: Problem| {
            let Place::Gap { index: Some(index) } = problem.place else { return None };
            Some((caps[index].0.place(), Problem { severity: Severity::Warning, ..problem }))
        };
        Ok(of_evidence.filter_map(at_its_cap).collect())
    }
}
