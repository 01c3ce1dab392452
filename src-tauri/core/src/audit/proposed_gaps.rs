//! The critical gaps that a card's ratings call for.

use serde::Serialize;
use ts_rs::TS;

use super::Document;
use super::holding::CapRef;
use crate::rubric::{CapTrigger, Rubric};
use crate::scorecard::{Criterion, CriticalFinding, Evidence, MechanismKind, prose, rules, score_criterion};

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProposedGap {
    pub reason: String,
    pub gap: CriticalFinding,
}

/// Their text is as typed, since the window sends it back in an edit.
pub(crate) fn proposed_gaps(rubric: &Rubric, document: &Document) -> Vec<ProposedGap> {
    let propose = |(criterion, reason): (&Criterion, String)| {
        let (summary, mut evidence) = grounds(rubric, document, criterion);
        evidence.iter_mut().map(Evidence::note_mut).for_each(|note| *note = prose::to_typed(note));
        let gap = CriticalFinding {
            summary: prose::to_typed(summary),
            criterion: criterion.id.clone(),
            owasp: rubric.criterion(&criterion.id).iter().flat_map(|spec| spec.owasp.first().cloned()).collect(),
            evidence,
        };
        ProposedGap { reason, gap }
    };
    rules::missing_critical_gaps(rubric, document.card()).map(propose).collect()
}

/// What the reviewer wrote and cited for the cap that makes a criterion critical, or else for its blast radius.
fn grounds<'a>(rubric: &Rubric, document: &Document, criterion: &'a Criterion) -> (&'a str, Vec<Evidence>) {
    let blast_radius = &criterion.default.ratings.b;
    let scored = score_criterion(rubric, criterion);
    let Some(cap) = rules::critical_cap(&scored) else {
        return (&blast_radius.finding, blast_radius.published_evidence().to_vec());
    };
    let trigger = rubric.cap(&cap.id).and_then(|spec| spec.automatic.as_ref()).map(|automatic| automatic.on);
    let follows_blast_radius = cap.automatic && trigger == Some(CapTrigger::WorstBlastRadius);

    let written = criterion.default.caps.iter().find(|set| set.id == cap.id).map_or("", |set| &set.reason);
    let summary = if written.is_empty() && follows_blast_radius { &blast_radius.finding } else { written };

    let at = CapRef { criterion: criterion.id.clone(), mechanism: MechanismKind::Default, cap: cap.id.clone() };
    let may_be_reported = |item: &&Evidence| document.earlier_commit_of(item).is_none() && !document.hides(item);
    let mut evidence: Vec<_> = document.evidence_of_cap(&at).iter().filter(may_be_reported).cloned().collect();
    if evidence.is_empty() && follows_blast_radius {
        evidence = blast_radius.published_evidence().to_vec();
    }
    (summary, evidence)
}
