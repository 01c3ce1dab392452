//! Wording that was written for a level which its rating no longer has.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Document;
use crate::fingerprint::fingerprint;
use crate::scorecard::{Level, Place, Problem, ProblemCode, RatingRef, Scorecard, level_name};

/// The texts that speak of a rating's level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WordingPart {
    Finding,
    Gap,
    /// Of the rating's criterion.
    Summary,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct OutdatedWording {
    /// The rating whose level has changed.
    pub at: RatingRef,
    pub part: WordingPart,
    pub written_for: Level,
}

/// It lapses when the text is edited, or when the rating is back at the level that the text was written for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OutdatedMark {
    #[serde(flatten)]
    pub wording: OutdatedWording,
    /// A fingerprint of the text.
    pub text: String,
}

impl WordingPart {
    pub const ALL: [Self; 3] = [Self::Finding, Self::Gap, Self::Summary];

    fn text_in<'a>(self, card: &'a Scorecard, at: &RatingRef) -> Option<&'a str> {
        Some(match self {
            Self::Finding => &card.rating(at)?.finding,
            Self::Gap => &card.rating(at)?.gap,
            Self::Summary => &card.criterion(&at.criterion)?.summary,
        })
    }
}

impl OutdatedWording {
    /// The ratings of a criterion share its summary.
    pub fn is_of_text(&self, at: &RatingRef, part: WordingPart) -> bool {
        let shares_summary = part == WordingPart::Summary && self.at.criterion == at.criterion;
        self.part == part && (self.at == *at || shares_summary)
    }

    pub(super) fn as_problem(&self, card: &Scorecard) -> Problem {
        let Self { at, part, written_for } = self;
        let (place, name) = match part {
            WordingPart::Finding => (Place::Rating(at.clone()), "finding"),
            WordingPart::Gap => (Place::Rating(at.clone()), "text on the next level"),
            WordingPart::Summary => (Place::Criterion { criterion: at.criterion.clone() }, "summary"),
        };
        let level = level_name(card.level_at(at));
        let message = format!("The {name} was written when {at} was {written_for}, and it is now {level}");
        ProblemCode::OutdatedWording.warning(&place, message)
    }
}

impl OutdatedMark {
    fn holds_in(&self, card: &Scorecard) -> bool {
        let OutdatedWording { at, part, written_for } = &self.wording;
        let is_unedited = part.text_in(card, at).is_some_and(|text| fingerprint(text) == self.text);
        is_unedited && card.rating(at).is_some_and(|rating| rating.level != Some(*written_for))
    }
}

impl Document {
    /// Marks the texts of each rating whose level is not the one in `before`. A text that changed with it is left alone.
    pub(super) fn mark_outdated_wording(&mut self, before: &Scorecard) {
        let (card, marks) = (&self.audit.sheet.card, &mut self.extras.outdated);
        for (at, rating) in before.ratings() {
            let has_changed = |old: &Level| card.rating(&at).is_some_and(|now| now.level != Some(*old));
            let Some(written_for) = rating.level.filter(has_changed) else { continue };
            for part in WordingPart::ALL {
                let Some(text) = part.text_in(before, &at).filter(|text| !text.trim().is_empty()) else { continue };
                let is_marked =
                    |mark: &OutdatedMark| mark.wording.at == at && mark.wording.part == part && mark.holds_in(before);
                if !marks.iter().any(is_marked) {
                    let wording = OutdatedWording { at: at.clone(), part, written_for };
                    marks.push(OutdatedMark { wording, text: fingerprint(text) });
                }
            }
        }
        marks.retain(|mark| mark.holds_in(card));
    }

    /// Each text once, in the card's order. An unrated rating has no level for its wording to contradict.
    pub fn outdated_wording(&self) -> Vec<OutdatedWording> {
        let card = self.card();
        let mut listed: Vec<OutdatedWording> = Vec::new();
        for (at, _) in card.ratings().filter(|(_, rating)| rating.level.is_some()) {
            for mark in self.extras.outdated.iter().filter(|mark| mark.wording.at == at && mark.holds_in(card)) {
                if !listed.iter().any(|known| known.is_of_text(&at, mark.wording.part)) {
                    listed.push(mark.wording.clone());
                }
            }
        }
        listed
    }
}
