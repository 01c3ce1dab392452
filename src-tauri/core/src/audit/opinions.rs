//! Every reviewer's verdict on a claim.
//!
//! `Review` is released, and has room for one verdict on each claim: the leading one. The others are kept beside it,
//! and so is every *unsure*, which `Verdict` cannot grow to hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Document;
use super::pooling::{keep_mine, pooled};
use super::verdicts::presumed_subject;
use crate::reaudit::without_references;
use crate::scorecard::{Claim, ClaimId, Evidence};
use crate::verify::{Judgement, Signature, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Stance {
    Supports,
    Partly,
    Wrong,
    /// The reviewer looked, and could not tell. The claim stays open.
    Unsure,
}

/// One reviewer's verdict. Unless it leads, its note is among the pending notes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opinion {
    pub stance: Stance,
    pub signed: Signature,
    pub judged: Claim,
}

/// A verdict that bears on the card as it is now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct GivenVerdict {
    pub claim: ClaimId,
    pub stance: Stance,
    pub signed: Signature,
    pub note: String,
    /// It found fault with the claim, which has been corrected since.
    pub is_mended: bool,
    /// The earlier commit at which it was given, if a re-audit has carried it.
    pub carried_from: Option<String>,
}

impl From<Verdict> for Stance {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Supports => Self::Supports,
            Verdict::Partly => Self::Partly,
            Verdict::Wrong => Self::Wrong,
        }
    }
}

impl Stance {
    pub fn as_verdict(self) -> Option<Verdict> {
        match self {
            Self::Supports => Some(Verdict::Supports),
            Self::Partly => Some(Verdict::Partly),
            Self::Wrong => Some(Verdict::Wrong),
            Self::Unsure => None,
        }
    }

    pub fn finds_fault(self) -> bool {
        matches!(self, Self::Partly | Self::Wrong)
    }

    /// Any change mends a claim that was partly supported. A wrong one must say something else, or cite other code.
    pub fn is_mended_by(self, now: &Claim, judged: &Claim) -> bool {
        let is_new = |item: &Evidence| !judged.evidence.iter().any(|earlier| earlier.overlaps(item));
        match self {
            Self::Wrong => !now.states_the_same(judged) || now.evidence.iter().any(is_new),
            Self::Partly => now.goes_beyond(judged) || judged.goes_beyond(now),
            Self::Supports | Self::Unsure => false,
        }
    }
}

impl Claim {
    /// The same level, status and wording. Line numbers in the text do not count.
    pub(super) fn states_the_same(&self, other: &Claim) -> bool {
        (self.level, self.status) == (other.level, other.status)
            && (self.text == other.text || without_references(&self.text) == without_references(&other.text))
    }
}

impl Opinion {
    pub fn key(&self) -> (ClaimId, String) {
        (self.judged.id.clone(), self.signed.reviewer.clone())
    }

    pub fn is_of(&self, claim: &ClaimId, reviewer: &str) -> bool {
        self.judged.id == *claim && self.signed.reviewer == reviewer
    }
}

impl Document {
    /// One for each reviewer and claim, the leading ones first.
    pub fn opinions(&self) -> Vec<Opinion> {
        let leading = self.audit.review.iter().flat_map(|review| &review.verdicts);
        let leading = leading.filter_map(|(id, judgement)| self.as_opinion(id, judgement));
        leading.chain(self.extras.opinions.iter().cloned()).collect()
    }

    pub(super) fn as_opinion(&self, id: &ClaimId, judgement: &Judgement) -> Option<Opinion> {
        let presumed = || presumed_subject(id, judgement.verdict, &self.claims(), &self.original_claims()).cloned();
        let judged = self.extras.judged.get(id).cloned().or_else(presumed)?;
        Some(Opinion { stance: judgement.verdict.into(), signed: judgement.signed.clone(), judged })
    }

    /// Those given here, and then those that a re-audit has carried. Support and doubt lapse once the claim changes.
    pub fn standing_verdicts(&self) -> Vec<GivenVerdict> {
        let (claims, notes) = (self.claims(), self.notes_by_reviewer());
        let standing = |opinion: Opinion| {
            let note = notes.get(&opinion.key()).cloned().unwrap_or_default();
            let Opinion { stance, signed, judged } = opinion;
            let now = claims.iter().find(|now| now.id == judged.id);
            // Withdrawing a claim mends it.
            let is_mended = now.is_none_or(|now| stance.is_mended_by(now, &judged));
            let stands = stance.finds_fault() || now.is_some_and(|now| !now.goes_beyond(&judged));
            stands.then_some(GivenVerdict { claim: judged.id, stance, signed, note, is_mended, carried_from: None })
        };
        let carried = self.carried_verdicts().into_iter().filter(|it| it.lapse.is_none()).map(|it| it.verdict);
        self.opinions().into_iter().filter_map(standing).chain(carried).collect()
    }

    /// The claims that someone has judged wrong, and that the card still makes as they were.
    pub fn unmended_claims(&self) -> Vec<Claim> {
        let mut wrong = self.standing_verdicts();
        wrong.retain(|verdict| verdict.stance == Stance::Wrong && !verdict.is_mended);
        self.claims().into_iter().filter(|claim| wrong.iter().any(|verdict| verdict.claim == claim.id)).collect()
    }

    pub fn notes_by_reviewer(&self) -> BTreeMap<(ClaimId, String), String> {
        let mut notes = BTreeMap::new();
        for (id, judgement) in self.audit.review.iter().flat_map(|review| &review.verdicts) {
            notes.insert((id.clone(), judgement.signed.reviewer.clone()), judgement.note.clone());
        }
        for (id, pending) in &self.extras.pending_notes {
            notes.extend(pending.iter().map(|(reviewer, note)| ((id.clone(), reviewer.clone()), note.clone())));
        }
        notes.retain(|_, note| !note.is_empty());
        notes
    }

    /// After a merge has chosen the leading verdicts, keeps every other reviewer's verdict and note beside them.
    /// `sides` are mine, theirs and their ancestor.
    pub(super) fn pool_opinions(&mut self, sides: [Option<&Document>; 3]) {
        let leading = |(id, reviewer): &(ClaimId, String)| {
            let judgement = self.audit.review.as_ref()?.verdicts.get(id)?;
            (judgement.signed.reviewer == *reviewer).then_some(judgement)
        };
        let opinions = sides.map(|side| side.map(Document::opinions).unwrap_or_default());
        let mut opinions = pooled(opinions.each_ref().map(Vec::as_slice), Opinion::key, keep_mine);
        opinions.retain(|opinion| leading(&opinion.key()).is_none());

        let notes = sides.map(|side| Vec::from_iter(side.map(Document::notes_by_reviewer).unwrap_or_default()));
        let notes = pooled(
            notes.each_ref().map(Vec::as_slice),
            |(key, _)| key.clone(),
            |(key, mine), (_, theirs)| (key.clone(), format!("{mine} {theirs}")),
        );
        let mut pending_notes = BTreeMap::<ClaimId, BTreeMap<String, String>>::new();
        for (key, note) in notes {
            if leading(&key).is_none_or(|judgement| judgement.note != note) {
                pending_notes.entry(key.0).or_default().insert(key.1, note);
            }
        }
        (self.extras.opinions, self.extras.pending_notes) = (opinions, pending_notes);
    }

    /// The claims on which two reviewers have come to the same leading verdict, so that there is nothing to settle.
    pub(super) fn agreed_with(&self, theirs: &Document) -> Vec<ClaimId> {
        let (Some(my_review), Some(their_review)) = (&self.audit.review, &theirs.audit.review) else {
            return Vec::new();
        };
        let subject = |document: &Document, id: &ClaimId| document.extras.judged.get(id).map(Claim::fingerprint);
        let agrees = |(id, mine): &(&ClaimId, &Judgement)| {
            let is_same = their_review.verdicts.get(*id).is_some_and(|other| other.verdict == mine.verdict);
            is_same && subject(self, id) == subject(theirs, id)
        };
        my_review.verdicts.iter().filter(agrees).map(|(id, _)| id.clone()).collect()
    }
}
