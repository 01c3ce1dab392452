//! The steps of a re-audit, in order of what is at stake.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::mentions;
use super::record::{CarriedCitation, CarriedSearch, Carry, CarryStatus, FileLines, Lead, Resolution, Surroundings};
use super::uses::{is_stale_evidence, is_use, old_uses};
use crate::rubric::Rubric;
use crate::scorecard::{Claim, ItemIds, Level, MechanismKind, Place, RatingRef, Scorecard, score_criterion};

/// One citation, search or lead in the queue of a re-audit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct CarryStep {
    /// The key of its details in the map of [`Carry`] that `kind` names.
    pub id: String,
    pub kind: StepKind,
    /// The old place, the search, or the place of a lead.
    pub title: String,
    /// What happened to it, in a few words.
    pub change: String,
    pub stake: Stake,
    /// [`super::accept_unchanged`] takes it.
    pub unchanged: bool,
    pub state: StepState,
    pub claims: Vec<StepClaim>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    Citation,
    Search,
    Lead,
}

/// Highest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    Cap,
    CriticalGap,
    /// L3, L4 or structural absence.
    HighLevel,
    Rating,
    /// Only prose or the safest setup rests on it.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StepState {
    /// Unresolved, and true at the new commit as far as the text goes.
    Open,
    /// Unresolved, and exports cannot show it as it stands.
    Stale,
    CarriedOver,
    Confirmed,
    Repointed,
    /// By a decision, or by editing the card.
    Dropped,
}

/// A part of the card that rests on a step, worded as in the card that was given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct StepClaim {
    pub place: Place,
    pub label: String,
    pub level: Option<Level>,
    pub text: String,
    /// The note on the evidence.
    pub note: String,
}

impl StepState {
    pub fn is_resolved(self) -> bool {
        !matches!(self, Self::Open | Self::Stale)
    }
}

/// Changed steps first, then unchanged ones. The order comes from the old card, so no decision or edit disturbs it.
pub fn queue(rubric: &Rubric, card: &Scorecard, carry: &Carry) -> Vec<CarryStep> {
    let builder = StepBuilder {
        rubric,
        card,
        carry,
        claims: card.claims(&ItemIds::first_of(card)),
        old_uses: old_uses(carry),
        prose: mentions::prose_of(card),
        old_prose: mentions::prose_of(&carry.old_card),
    };
    let mut steps = Vec::new();
    steps.extend(carry.citations.iter().map(|(id, carried)| builder.of_citation(id, carried)));
    steps.extend(carry.searches.iter().map(|(id, carried)| builder.of_search(id, carried)));
    steps.extend(carry.leads.iter().map(|(id, lead)| builder.of_lead(id, lead)));
    steps.sort_by_key(|(step, rank)| (step.unchanged, step.stake, *rank));
    steps.into_iter().map(|(step, _)| step).collect()
}

/// The steps that finishing should warn of.
pub fn unresolved(rubric: &Rubric, card: &Scorecard, carry: &Carry) -> Vec<CarryStep> {
    let mut steps = queue(rubric, card, carry);
    steps.retain(|step| !step.state.is_resolved());
    steps
}

/// The order among steps of equal stake. Fields are compared from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank<'a> {
    urgency: Urgency,
    /// How many places of the old card cite it.
    uses: Reverse<usize>,
    among_leads: u32,
    old_place: Option<&'a FileLines>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Broken,
    Unknown,
    Holds,
    Lead,
}

struct StepBuilder<'a> {
    rubric: &'a Rubric,
    card: &'a Scorecard,
    carry: &'a Carry,
    claims: Vec<Claim>,
    old_uses: BTreeMap<String, Vec<Place>>,
    prose: Vec<(Place, String)>,
    old_prose: Vec<(Place, String)>,
}

impl<'a> StepBuilder<'a> {
    fn of_citation(&self, id: &str, carried: &'a CarriedCitation) -> (CarryStep, Rank<'a>) {
        let status = carried.status;
        let change = match (status.holds(), carried.surroundings) {
            (true, Surroundings::Changed) => format!("{status}; the block around it changed"),
            (true, Surroundings::Unknown) => format!("{status}; found by its text alone"),
            _ => status.to_string(),
        };
        let urgency = match status {
            CarryStatus::Gone | CarryStatus::Edited => Urgency::Broken,
            CarryStatus::Ambiguous | CarryStatus::Unchecked => Urgency::Unknown,
            CarryStatus::Same | CarryStatus::Moved => Urgency::Holds,
        };
        let step = self.of_evidence(id, StepKind::Citation, carried.old.to_string(), change, carried.is_unchanged());
        (step, Rank { old_place: Some(&carried.old), ..self.rank(id, urgency) })
    }

    fn of_search(&self, id: &str, carried: &CarriedSearch) -> (CarryStep, Rank<'a>) {
        let (appeared, vanished) = (carried.appeared.len(), carried.vanished.len());
        let change = match carried.new_hits {
            None => "unchecked".to_owned(),
            Some(hits) if hits != carried.hits => format!("{} → {hits} hits", carried.hits),
            Some(_) if appeared + vanished > 0 => format!("same count; {appeared} new, {vanished} vanished"),
            Some(_) => "same count".to_owned(),
        };
        let urgency = if carried.holds() { Urgency::Holds } else { Urgency::Broken };
        let step = self.of_evidence(id, StepKind::Search, id.to_owned(), change, carried.is_unchanged());
        (step, self.rank(id, urgency))
    }

    fn of_lead(&self, id: &str, lead: &Lead) -> (CarryStep, Rank<'a>) {
        let criterion = lead.criterion.clone();
        let bears_on = RatingRef { criterion, mechanism: MechanismKind::Default, parameter: lead.parameter };
        let step = CarryStep {
            id: id.to_owned(),
            kind: StepKind::Lead,
            title: lead.at.to_string(),
            change: format!("{}: {}", lead.kind(), lead.why),
            stake: Stake::Rating,
            unchanged: false,
            state: self.state(id, false, false),
            claims: vec![self.claim_at(&Place::Rating(bears_on), "")],
        };
        (step, Rank { urgency: Urgency::Lead, uses: Reverse(0), among_leads: lead.rank, old_place: None })
    }

    fn of_evidence(&self, id: &str, kind: StepKind, title: String, change: String, unchanged: bool) -> CarryStep {
        let mut claims = Vec::new();
        let (mentioned, names_old_lines) = mentions::in_prose(self.carry, id, &self.prose);
        // A reference cannot be cut out of its sentence, so dropping it leaves it as lines of the old commit.
        let mut is_stale = names_old_lines && self.carry.resolutions.get(id) != Some(&Resolution::Dropped);
        for (place, _, item) in self.card.evidence() {
            if is_use(self.carry, id, self.old_places(id), &place, item) {
                claims.push(self.claim_at(&place, item.note()));
                is_stale |= is_stale_evidence(self.carry, item);
            }
        }
        for (place, text) in mentioned {
            claims.push(StepClaim { text: text.clone(), ..self.claim_at(place, "") });
        }
        claims.dedup_by(|a, b| a.place == b.place && a.text == b.text);
        let state = self.state(id, is_stale, claims.is_empty());
        CarryStep { id: id.to_owned(), kind, title, change, stake: self.stake(id), unchanged, state, claims }
    }

    fn old_places(&self, id: &str) -> &[Place] {
        self.old_uses.get(id).map_or(&[], Vec::as_slice)
    }

    fn rank(&self, id: &str, urgency: Urgency) -> Rank<'a> {
        Rank { urgency, uses: Reverse(self.old_places(id).len()), among_leads: 0, old_place: None }
    }

    /// The card has the last word, since an undo or a merge can leave it at odds with the resolutions.
    fn state(&self, id: &str, is_stale: bool, is_unused: bool) -> StepState {
        match self.carry.resolutions.get(id) {
            Some(Resolution::Dropped) if is_unused || !is_stale => StepState::Dropped,
            _ if is_stale => StepState::Stale,
            Some(Resolution::CarriedOver) => StepState::CarriedOver,
            Some(Resolution::Confirmed) => StepState::Confirmed,
            Some(Resolution::Repointed { .. }) => StepState::Repointed,
            _ if is_unused => StepState::Dropped,
            _ => StepState::Open,
        }
    }

    /// The highest stake among the places of the old card that cite or mention the step.
    fn stake(&self, id: &str) -> Stake {
        let mentioned = mentions::in_old_prose(self.carry, id, &self.old_prose);
        let places = self.old_places(id).iter().chain(mentioned);
        let stakes = places.map(|place| stake_of(self.rubric, &self.carry.old_card, place));
        stakes.min().unwrap_or(Stake::Other)
    }

    fn claim_at(&self, place: &Place, note: &str) -> StepClaim {
        let claim = self.claims.iter().find(|claim| claim.place == *place);
        StepClaim {
            place: place.clone(),
            label: place.to_string(),
            level: claim.and_then(|claim| claim.level),
            text: claim.map(|claim| claim.text.clone()).unwrap_or_default(),
            note: note.to_owned(),
        }
    }
}

fn stake_of(rubric: &Rubric, card: &Scorecard, place: &Place) -> Stake {
    let criterion = place.criterion().and_then(|id| card.criterion(id));
    match (place, criterion) {
        (Place::Gap { .. }, _) => Stake::CriticalGap,
        (Place::Mechanism { .. }, _) => Stake::Cap,
        (Place::Criterion { .. }, Some(criterion)) if criterion.structural_absence => Stake::HighLevel,
        (Place::Rating(at), Some(criterion)) => {
            let scored = score_criterion(rubric, criterion);
            let is_capped = scored.counted == at.mechanism && scored.counted().cap.is_some();
            match card.rating(at).and_then(|rating| rating.level) {
                _ if is_capped => Stake::Cap,
                Some(Level::L3 | Level::L4 | Level::SA) => Stake::HighLevel,
                _ => Stake::Rating,
            }
        }
        _ => Stake::Other,
    }
}
