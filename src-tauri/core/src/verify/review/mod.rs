//! The human pass, as plain data and pure functions.
//!
//! A machine's "verified" stays in the card; a person's verdict is kept here, beside it.

mod corrections;
mod queue;
mod stakes;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use corrections::repair_citation;
pub(crate) use queue::claim_steps;
pub use queue::{ClaimEvidence, ClaimKind, ClaimStep};

use crate::formats::{CardFinding, Format, Reading};
use crate::rubric::Rubric;
use crate::scorecard::rules::Strictness;
use crate::scorecard::{ClaimId, Level, RatingRef, Scorecard};

/// What a review adds is in maps keyed by claim, so that two reviewers' work merges key by key.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Review {
    /// The card before any correction. It fixes the queue's order, and the score "before".
    pub imported: Scorecard,
    pub format: Format,
    /// What was wrong with the file itself, which is not kept.
    pub findings: Vec<CardFinding>,
    pub verdicts: BTreeMap<ClaimId, Judgement>,
    pub blind_levels: BTreeMap<ClaimId, BlindLevel>,
}

/// Whether the evidence bears the claim out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Verdict {
    Supports,
    Partly,
    Wrong,
}

/// Who decided something, and when.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Signature {
    pub reviewer: String,
    /// RFC 3339.
    pub time: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Often empty.
    pub note: String,
    pub signed: Signature,
}

/// The level that a reviewer chose before seeing the card's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BlindLevel {
    pub level: Level,
    pub signed: Signature,
}

impl Review {
    pub fn new(rubric: &Rubric, reading: &Reading) -> Self {
        let (imported, findings) = (reading.card.clone(), reading.findings(rubric));
        Self { imported, format: reading.format, findings, ..Default::default() }
    }

    /// The rules that the card under review is held to.
    pub fn strictness(&self) -> Strictness {
        self.format.strictness()
    }

    pub fn give_verdict(&mut self, claim: &ClaimId, verdict: Verdict, note: &str, signed: Signature) {
        self.verdicts.insert(claim.clone(), Judgement { verdict, note: note.into(), signed });
    }

    pub fn clear_verdict(&mut self, claim: &ClaimId) {
        self.verdicts.remove(claim);
    }

    /// Only the first choice counts: after it, the reviewer has seen the card's level.
    pub fn record_blind_level(&mut self, rating: &RatingRef, level: Level, signed: Signature) {
        self.blind_levels.entry(ClaimId::of_rating(rating)).or_insert(BlindLevel { level, signed });
    }

    /// The card that a review starts from. One that was begun with no import starts from the card as it is.
    pub(crate) fn starting_point<'a>(&'a self, card: &'a Scorecard) -> &'a Scorecard {
        if self.imported.criteria.is_empty() { card } else { &self.imported }
    }
}
