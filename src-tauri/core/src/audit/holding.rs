//! Where an audit holds evidence: at the card's places, and at its caps.
//!
//! The card's formats have no slot for a cap's evidence, so that is kept beside the card.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Document;
use crate::rubric::Rubric;
use crate::scorecard::{AppliedCap, Evidence, MechanismKind, Place, Scorecard, score_criterion};

/// A place, or one of the caps there. [`Place`] itself is released, and cannot grow.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct EvidencePlace {
    #[serde(flatten)]
    pub place: Place,
    /// The id of a cap, if the place is a mechanism.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cap: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct CapRef {
    pub criterion: String,
    pub mechanism: MechanismKind,
    pub cap: String,
}

/// It stays when its cap is lifted, so that setting the cap again loses nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CapEvidence {
    #[serde(flatten)]
    pub at: CapRef,
    pub evidence: Vec<Evidence>,
    /// What a private note took from here. The note can name only the mechanism, which may have several caps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub made_private: Vec<Evidence>,
}

impl EvidencePlace {
    pub fn as_cap(&self) -> Option<CapRef> {
        let Place::Mechanism { criterion, mechanism } = &self.place else { return None };
        Some(CapRef { criterion: criterion.clone(), mechanism: *mechanism, cap: self.cap.clone()? })
    }
}

impl From<Place> for EvidencePlace {
    fn from(place: Place) -> Self {
        Self { place, cap: None }
    }
}

impl Deref for EvidencePlace {
    type Target = Place;

    fn deref(&self) -> &Place {
        &self.place
    }
}

impl fmt::Display for EvidencePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cap {
            Some(cap) => write!(f, "{} cap {cap}", self.place),
            None => self.place.fmt(f),
        }
    }
}

impl CapRef {
    pub fn place(&self) -> EvidencePlace {
        let place = Place::Mechanism { criterion: self.criterion.clone(), mechanism: self.mechanism };
        EvidencePlace { place, cap: Some(self.cap.clone()) }
    }
}

impl CapEvidence {
    pub fn empty(at: CapRef) -> Self {
        Self { at, evidence: Vec::new(), made_private: Vec::new() }
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Evidence> {
        self.evidence.iter_mut().chain(&mut self.made_private)
    }
}

/// Those that the reviewer set, and those that apply by themselves.
pub(crate) fn caps_in_force(rubric: &Rubric, card: &Scorecard) -> Vec<(CapRef, AppliedCap)> {
    let mut caps = Vec::new();
    for scored in card.criteria.iter().map(|criterion| score_criterion(rubric, criterion)) {
        let alt = scored.alt.map(|alt| (MechanismKind::Alt, alt));
        for (mechanism, score) in [(MechanismKind::Default, scored.default)].into_iter().chain(alt) {
            for applied in score.caps {
                caps.push((CapRef { criterion: scored.id.clone(), mechanism, cap: applied.id.clone() }, applied));
            }
        }
    }
    caps
}

impl Document {
    /// Every list of evidence that is in force: the card's, then those of its caps.
    pub fn evidence_lists(&self, rubric: &Rubric) -> impl Iterator<Item = (EvidencePlace, &[Evidence])> {
        let of_card = self.card().evidence_lists().map(|(place, list)| (place.into(), list));
        let caps = caps_in_force(rubric, self.card()).into_iter();
        of_card.chain(caps.map(|(at, _)| (at.place(), self.evidence_of_cap(&at))))
    }

    pub fn evidence_of_cap(&self, at: &CapRef) -> &[Evidence] {
        self.extras.cap_evidence.iter().find(|held| held.at == *at).map_or(&[], |held| &held.evidence)
    }

    pub fn evidence_at_mut(&mut self, place: &EvidencePlace) -> Option<&mut Vec<Evidence>> {
        let Some(at) = place.as_cap() else { return self.card_mut().evidence_at_mut(place) };
        let all = &mut self.extras.cap_evidence;
        if all.iter().all(|held| held.at != at) {
            all.push(CapEvidence::empty(at.clone()));
        }
        all.iter_mut().find(|held| held.at == at).map(|held| &mut held.evidence)
    }

    /// The commit of a citation that a re-audit could not follow to the pinned one.
    pub fn earlier_commit_of<'a>(&self, item: &'a Evidence) -> Option<&'a str> {
        let commit = item.citation()?.captured.as_ref()?.commit.as_str();
        // Either id may be cut short, or in capitals.
        let is_pinned = commit.bytes().zip(self.card().pinned_commit.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b));
        (!is_pinned).then_some(commit)
    }

    /// Forgets what no edit could bring back: the evidence of a removed mechanism, and that of a deleted private note.
    pub fn tidy_cap_evidence(&mut self) {
        let sheet = &self.audit.sheet;
        let is_private =
            |item: &Evidence| sheet.private.iter().flat_map(|note| &note.evidence).any(|it| it.has_same_target(item));
        self.extras.cap_evidence.retain_mut(|held| {
            held.made_private.retain(is_private);
            let mechanism = sheet.card.criterion(&held.at.criterion).and_then(|it| it.mechanism(held.at.mechanism));
            mechanism.is_some() && !(held.evidence.is_empty() && held.made_private.is_empty())
        });
    }
}
