//! What a verdict was given on, and whether it still stands.

use serde::Serialize;
use ts_rs::TS;

use super::document::Document;
use super::opinions::Opinion;
use super::overall_verdict::OverallVerdict;
use crate::rubric::Rubric;
use crate::scorecard::{Claim, ClaimId};
use crate::verify::{self, ClaimStep, Judgement, Verdict};

/// A step of the queue, with what is known of its verdict.
#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct QueuedClaim {
    #[serde(flatten)]
    pub step: ClaimStep,
    pub title: String,
    /// The claim as it was judged, if it has a verdict.
    pub judged: Option<Claim>,
    /// The claim as it was imported, if the card now says or cites something else.
    pub imported: Option<Claim>,
    /// The card now says or cites something that the verdict did not see.
    pub changed_since: bool,
    /// It needs a verdict: it has none, or was supported and has been changed since.
    pub is_open: bool,
    /// While the claim is open, only a fault that is not mended counts.
    pub overall: Option<OverallVerdict>,
}

impl Document {
    /// Empty unless the audit is a verification.
    pub fn claim_queue(&self, rubric: &Rubric) -> Vec<QueuedClaim> {
        let Some(review) = &self.audit.review else { return Vec::new() };
        let (current, original) = (self.claims(), self.original_claims());
        let standing = self.standing_verdicts();
        let queued = |step: ClaimStep| {
            let (now, first) = (find(&current, &step.id), find(&original, &step.id));
            let verdict = step.verdict.as_ref().map(|judgement| judgement.verdict);
            let presumed = || presumed_subject(&step.id, verdict?, &current, &original);
            let judged = self.extras.judged.get(&step.id).filter(|_| verdict.is_some()).or_else(presumed);
            let has_changed_from = |earlier: &&Claim| now.is_some_and(|now| now.goes_beyond(earlier));
            let changed_since = judged.filter(has_changed_from).is_some();
            let has_lapsed = changed_since && verdict == Some(Verdict::Supports);
            let is_open = !step.withdrawn && (verdict.is_none() || has_lapsed);
            QueuedClaim {
                title: step.title(),
                judged: judged.cloned(),
                imported: first.filter(has_changed_from).cloned(),
                changed_since,
                is_open,
                overall: OverallVerdict::of(&step.id, &standing).filter(|overall| !is_open || !overall.vouches()),
                step,
            }
        };
        verify::claim_steps(rubric, self.card(), &self.extras.item_ids, review).into_iter().map(queued).collect()
    }

    /// What a reviewer has written on a claim. A note or a verdict with no name counts as theirs.
    pub fn note_of(&self, id: &ClaimId, reviewer: &str) -> &str {
        let pending = self.extras.pending_notes.get(id).and_then(|notes| notes.get(reviewer).or(notes.get("")));
        let verdict = self.audit.review.as_ref().and_then(|review| review.verdicts.get(id));
        let in_verdict = verdict.filter(|judgement| judgement.is_by(reviewer)).map(|own| &own.note);
        pending.or(in_verdict).map_or("", String::as_str)
    }

    /// What a verdict that is given now is about. `None` if the card never made the claim.
    pub fn subject_of_verdict(&self, id: &ClaimId, verdict: Verdict, reviewer: &str) -> Option<Claim> {
        // Between partly and wrong, a reviewer changes their mind about the same thing.
        let is_other_fault =
            |own: &Opinion| own.is_of(id, reviewer) && own.stance.finds_fault() && own.stance != verdict.into();
        let faulted = || self.opinions().into_iter().find(is_other_fault).map(|own| own.judged);
        let as_found = self.before_correction_by(id, reviewer).cloned().or_else(faulted);
        let as_found = as_found.filter(|_| verdict != Verdict::Supports);
        as_found.or_else(|| find(&self.claims(), id).cloned()).or_else(|| find(&self.original_claims(), id).cloned())
    }
}

impl Judgement {
    pub(crate) fn is_by(&self, reviewer: &str) -> bool {
        self.signed.reviewer.is_empty() || self.signed.reviewer == reviewer
    }
}

/// Version 1 of the store did not keep what was judged.
pub(super) fn presumed_subject<'a>(
    id: &ClaimId,
    verdict: Verdict,
    current: &'a [Claim],
    original: &'a [Claim],
) -> Option<&'a Claim> {
    let (now, imported) = (find(current, id), find(original, id));
    match verdict {
        Verdict::Supports => now.or(imported),
        Verdict::Partly | Verdict::Wrong => imported.or(now),
    }
}

fn find<'a>(claims: &'a [Claim], id: &ClaimId) -> Option<&'a Claim> {
    claims.iter().find(|claim| claim.id == *id)
}
