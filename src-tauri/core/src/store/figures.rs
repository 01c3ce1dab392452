//! How far the verification of an audit has come, in the figures that the library lists and ranks by.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::audit::Document;
use crate::audit::verdicts::QueuedClaim;
use crate::rubric::Rubric;
use crate::scorecard::{Level, Place, Points, score, score_criterion};
use crate::verify::{ClaimKind, Verdict};

/// All are 0 unless the audit is a verification.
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
    /// Claims that a model doubts, and that no person has judged.
    pub doubts: usize,
    pub reviewers: BTreeSet<String>,
    /// The total of the card that was imported or carried, if it was another.
    pub earlier_total: Option<String>,
    /// Thousandths of a point that rest on claims of absence which nobody has judged.
    pub on_absence: u32,
}

/// What a person made of a rating, as the card has it now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct RatingVerdict {
    pub verdict: Verdict,
    pub reviewer: String,
    /// They found fault with it, and it has been changed since.
    pub is_mended: bool,
}

impl ClaimCounts {
    pub fn add(&mut self, claim: &QueuedClaim) {
        let verdict = RatingVerdict::of(claim).map(|given| given.verdict);
        self.total += usize::from(claim.is_open || verdict.is_some());
        self.judged += usize::from(verdict.is_some());
        self.partly += usize::from(verdict == Some(Verdict::Partly));
        self.wrong += usize::from(verdict == Some(Verdict::Wrong));
    }

    pub fn open(self) -> usize {
        self.total - self.judged
    }
}

impl RatingVerdict {
    pub fn of(claim: &QueuedClaim) -> Option<Self> {
        let given = claim.step.verdict.as_ref().filter(|_| !claim.is_open)?;
        Some(Self { verdict: given.verdict, reviewer: given.signed.reviewer.clone(), is_mended: claim.changed_since })
    }

    /// A person stands behind the rating.
    pub fn vouches(&self) -> bool {
        self.verdict == Verdict::Supports || self.is_mended
    }
}

impl AuditFigures {
    /// `queue` is the document's.
    pub fn of(rubric: &Rubric, document: &Document, queue: &[QueuedClaim]) -> Self {
        let mut claims = ClaimCounts::default();
        queue.iter().for_each(|claim| claims.add(claim));
        let settled: HashSet<_> = queue.iter().filter(|claim| !claim.is_open).map(|claim| &claim.step.id).collect();
        let doubted = document.doubted_claims(&document.standings());
        let signers = queue.iter().filter_map(RatingVerdict::of).map(|given| given.reviewer);
        let total = score(rubric, document.card()).total;
        let earlier_total = document.origin().map(|origin| score(rubric, origin).total);
        Self {
            claims,
            doubts: doubted.keys().filter(|claim| !settled.contains(claim)).count(),
            reviewers: signers.filter(|name| !name.is_empty()).collect(),
            earlier_total: earlier_total.filter(|earlier| *earlier != total).map(|earlier| earlier.to_string()),
            on_absence: points_on_absence(rubric, document, queue).0,
        }
    }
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
