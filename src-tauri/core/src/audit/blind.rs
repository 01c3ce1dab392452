//! Blind mode: keeping a card's levels from the reviewer until they have chosen their own.

use super::document::Document;
use crate::error::refuse;
use crate::formats::pattern;
use crate::scorecard::{Claim, ClaimId, Place, ProblemCode, RatingRef, Scorecard, Status};

/// The ratings whose level must not be shown. Outside blind mode there are none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blindfold {
    pub hidden: Vec<RatingRef>,
}

impl Blindfold {
    /// `is_on` is the setting. It has an effect only in a verification.
    pub fn new(document: &Document, is_on: bool) -> Self {
        let Some(review) = document.audit.review.as_ref().filter(|_| is_on) else { return Self::default() };
        let mut hidden = Vec::new();
        for (at, imported) in review.imported.ratings() {
            let claim = ClaimId::of_rating(&at);
            let is_seen = review.blind_levels.contains_key(&claim) || review.verdicts.contains_key(&claim);
            if imported.level.is_some() && document.card().rating(&at).is_some() && !is_seen {
                hidden.push(at);
            }
        }
        Self { hidden }
    }

    pub fn hides_any(&self) -> bool {
        !self.hidden.is_empty()
    }

    pub fn hides(&self, at: &RatingRef) -> bool {
        self.hidden.contains(at)
    }

    pub fn hides_at(&self, place: &Place) -> bool {
        matches!(place, Place::Rating(at) if self.hides(at))
    }

    /// What a model says of a criterion or of the whole card could tell any of their levels.
    pub fn hides_proposal_at(&self, place: &Place) -> bool {
        if let Place::Rating(at) = place { self.hides(at) } else { self.could_tell(place) }
    }

    fn could_tell(&self, place: &Place) -> bool {
        match place.criterion() {
            Some(criterion) => self.hidden.iter().any(|at| at.criterion == criterion),
            None => self.hides_any(),
        }
    }

    /// Takes out the hidden levels, and the parts of the card that name them or follow from them.
    pub fn cover_card(&self, card: &mut Scorecard) {
        for at in &self.hidden {
            if let Some(rating) = card.rating_mut(at) {
                rating.level = None;
                rating.status = Status::Verified;
                rating.gap.clear();
            }
            if let Some(criterion) = card.criterion_mut(&at.criterion) {
                criterion.notes.clear();
            }
        }
        if self.hides_any() {
            card.fixes.clear();
            card.reaudit_log.clear();
        }
    }

    pub fn cover_claim(&self, claim: &mut Claim) {
        if self.hides_at(&claim.place) {
            claim.level = None;
            claim.status = Status::Verified;
        }
        self.cover_text(&claim.place, &mut claim.text);
    }

    /// A finding may name its own level.
    pub fn cover_text(&self, place: &Place, text: &mut String) {
        if self.hides_at(place) {
            *text = pattern!(r"\b(?:L[0-4]|SA)\b").replace_all(text, "L?").into_owned();
        }
    }

    /// Whether a problem may be shown. Codes are listed where they are safe, so a new check is hidden by default.
    pub fn allows(&self, code: ProblemCode, place: &Place) -> bool {
        use ProblemCode::*;
        let is_about_code = matches!(
            code,
            MissingFile | LineRange | Link | SearchCount | SearchScope | NoteCount | WeakCitation | ProseReference
        );
        let is_about_run =
            matches!(code, Unchecked | SymbolicLink | OtherCommit | Subpath | Encoding | Credentials | HiddenEvidence);
        is_about_code || is_about_run || !self.could_tell(place)
    }
}

pub(crate) fn still_hidden() -> anyhow::Error {
    refuse("blind mode still hides this level", "Choose your own level first, with 0 to 4.")
}
