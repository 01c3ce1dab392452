//! How far the verification of an audit has come, in the figures that the library lists and ranks by.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::audit::Document;
use crate::audit::opinions::{GivenVerdict, Stance};
use crate::audit::overall_verdict::OverallVerdict;
use crate::audit::proposals::ProposalState;
use crate::audit::verdicts::QueuedClaim;
use crate::rubric::Rubric;
use crate::scorecard::{Level, Place, Points, score, score_criterion};
use crate::verify::{ClaimKind, Verdict};

/// Of a verification, or of those claims of a re-audit that someone has judged, there or before. Otherwise all are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct ClaimCounts {
    pub total: usize,
    pub judged: usize,
    pub partly: usize,
    pub wrong: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct AuditFigures {
    pub claims: ClaimCounts,
    /// Its verdicts may be carried from another audit, so error rates leave it out.
    #[serde(default)]
    pub is_reaudit: bool,
    /// Claims that a model doubts, and that no person has answered for.
    pub doubts: usize,
    pub reviewers: BTreeSet<String>,
    /// The total of the card that was imported or carried, if it was another.
    pub earlier_total: Option<String>,
    /// Thousandths of a point that rest on claims of absence which nobody has judged.
    pub on_absence: u32,
}

impl ClaimCounts {
    pub fn add(&mut self, claim: &QueuedClaim) {
        if claim.is_open || claim.overall.is_some() {
            self.count(claim.overall.as_ref());
        }
    }

    fn count(&mut self, overall: Option<&OverallVerdict>) {
        let verdict = overall.map(|given| given.verdict);
        self.total += 1;
        self.judged += usize::from(verdict.is_some());
        self.partly += usize::from(verdict == Some(Verdict::Partly));
        self.wrong += usize::from(verdict == Some(Verdict::Wrong));
    }

    pub fn open(self) -> usize {
        self.total - self.judged
    }
}

impl AuditFigures {
    /// `queue` is the document's.
    pub fn of(rubric: &Rubric, document: &Document, queue: &[QueuedClaim]) -> Self {
        let mut standing = document.standing_verdicts();
        standing.retain(|given| given.stance != Stance::Unsure);
        let mut claims = ClaimCounts::default();
        queue.iter().for_each(|claim| claims.add(claim));
        for claim in document.once_judged_claims() {
            claims.count(OverallVerdict::of(&claim.id, &standing).as_ref());
        }
        let signers = standing.iter().map(|given| given.signed.reviewer.clone());
        let total = score(rubric, document.card()).total;
        let earlier_total = document.origin().map(|origin| score(rubric, origin).total);
        Self {
            claims,
            is_reaudit: document.audit.carry.is_some(),
            doubts: unanswered_doubts(document, queue, &standing),
            reviewers: signers.filter(|name| !name.is_empty()).collect(),
            earlier_total: earlier_total.filter(|earlier| *earlier != total).map(|earlier| earlier.to_string()),
            on_absence: points_on_absence(rubric, document, queue).0,
        }
    }
}

/// A claim in the queue waits for its verdict. For any other, as in a re-audit, a ruling on the proposal is an answer too.
fn unanswered_doubts(document: &Document, queue: &[QueuedClaim], standing: &[GivenVerdict]) -> usize {
    let mut proposals = document.standings();
    proposals.retain(|it| {
        let Some(id) = it.proposal.content.change.claim() else { return false };
        let is_judged_here = || standing.iter().any(|given| given.claim == id && given.carried_from.is_none());
        match queue.iter().find(|claim| claim.step.id == id) {
            Some(claim) => claim.is_open,
            None => it.state == ProposalState::Open && !is_judged_here(),
        }
    });
    document.doubted_claims(&proposals).len()
}

/// What the card would lose if each open claim of absence turned out to be L0.
fn points_on_absence(rubric: &Rubric, document: &Document, queue: &[QueuedClaim]) -> Points {
    let card = document.card();
    let mut without = card.clone();
    let mut absent = HashSet::new();
    for step in queue.iter().filter(|claim| claim.is_open).map(|claim| &claim.step) {
        match (&step.kind, &step.place) {
            (ClaimKind::Absence, _) => absent.extend([&step.criterion]),
            (ClaimKind::Rating { level: Some(Level::SA), .. }, Place::Rating(at)) => {
                if let Some(rating) = without.rating_mut(at) {
                    rating.level = Some(Level::L0);
                }
            }
            _ => {}
        }
    }
    let points = |criterion| score_criterion(rubric, criterion).counted().score.0;
    let lost = card.criteria.iter().zip(&without.criteria).map(|(now, then)| {
        if absent.contains(&now.id) { points(now) } else { points(now).saturating_sub(points(then)) }
    });
    Points(lost.sum())
}
