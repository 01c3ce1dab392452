//! The steps of a review, in order of what is at stake.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::discriminant;

use serde::Serialize;
use ts_rs::TS;

use super::record::{citation_id, commit_of, search_id};
use super::{Carry, CarryStatus, FileLines, Resolution, Surroundings, mentions};
use crate::rubric::Rubric;
use crate::scorecard::{Evidence, Level, MechanismKind, Place, RatingRef, Scorecard, score_criterion};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "CarryStep")]
pub struct Step {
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
pub fn queue(rubric: &Rubric, card: &Scorecard, carry: &Carry) -> Vec<Step> {
    let (before, prose) = (old_uses(carry), mentions::prose_of(card));
    let old_prose = mentions::prose_of(&carry.old_card);
    let step = |id: &String, kind, title, change, unchanged| {
        let old_places = before.get(id).map_or(&[][..], Vec::as_slice);
        let uses: Vec<_> =
            card.evidence().filter(|(place, _, item)| is_use(carry, id, old_places, place, item)).collect();
        let mut claims: Vec<_> = uses.iter().map(|(place, _, item)| claim(card, place, note_of(item))).collect();
        let (mentioned, mut is_stale) = mentions::in_prose(carry, id, &prose);
        claims.extend(
            mentioned.into_iter().map(|(place, text)| StepClaim { text: text.clone(), ..claim(card, place, "") }),
        );
        claims.dedup_by(|a, b| a.place == b.place && a.text == b.text);
        is_stale |= uses.iter().any(|(_, _, item)| is_stale_evidence(carry, item));
        let state = state(carry.resolutions.get(id), is_stale, kind != StepKind::Lead && claims.is_empty());
        let stakes = old_places.iter().map(|place| stake(rubric, &carry.old_card, place));
        let in_prose = mentions::in_old_prose(carry, id, &old_prose);
        let stakes = stakes.chain(in_prose.map(|place| stake(rubric, &carry.old_card, place)));
        let stake = stakes.min().unwrap_or(Stake::Other);
        Step { id: id.clone(), kind, title, change, stake, unchanged, state, claims }
    };
    let weight = |id: &String| Reverse(before.get(id).map_or(0, Vec::len));
    let mut steps = Vec::new();
    for (id, carried) in &carry.citations {
        let change = match (carried.status.holds(), carried.surroundings) {
            (true, Surroundings::Changed) => format!("{}; the block around it changed", carried.status),
            (true, Surroundings::Unknown) => format!("{}; found by its text alone", carried.status),
            _ => carried.status.to_string(),
        };
        let step = step(id, StepKind::Citation, carried.old.to_string(), change, carried.is_unchanged());
        steps.push(((urgency(carried.status), weight(id), 0, Some(&carried.old)), step));
    }
    for (id, carried) in &carry.searches {
        let (new, gone) = (carried.appeared.len(), carried.vanished.len());
        let change = match carried.new_hits {
            None => "unchecked".to_owned(),
            Some(hits) if hits != carried.hits => format!("{} → {hits} hits", carried.hits),
            Some(_) if new + gone > 0 => format!("same count; {new} new, {gone} vanished"),
            Some(_) => "same count".to_owned(),
        };
        let step = step(id, StepKind::Search, id.clone(), change, carried.is_unchanged());
        steps.push(((if carried.holds() { 2 } else { 0 }, weight(id), 0, None), step));
    }
    for (id, lead) in &carry.leads {
        let change = format!("{}: {}", lead.kind(), lead.why);
        let bears_on = RatingRef {
            criterion: lead.criterion.clone(),
            mechanism: MechanismKind::Default,
            parameter: lead.parameter,
        };
        let claims = vec![claim(card, &Place::Rating(bears_on), "")];
        let step =
            Step { stake: Stake::Rating, claims, ..step(id, StepKind::Lead, lead.at.to_string(), change, false) };
        steps.push(((3, Reverse(0), lead.rank, None), step));
    }
    steps.sort_by_key(|(within_stake, step)| (step.unchanged, step.stake, *within_stake));
    steps.into_iter().map(|(_, step)| step).collect()
}

/// The steps that finishing should warn of.
pub fn unresolved(rubric: &Rubric, card: &Scorecard, carry: &Carry) -> Vec<Step> {
    queue(rubric, card, carry).into_iter().filter(|step| !step.state.is_resolved()).collect()
}

fn urgency(status: CarryStatus) -> u8 {
    match status {
        CarryStatus::Gone | CarryStatus::Edited => 0,
        CarryStatus::Ambiguous | CarryStatus::Unchecked => 1,
        CarryStatus::Same | CarryStatus::Moved => 2,
    }
}

/// The card has the last word, since an undo or a merge can part it from the resolutions.
fn state(resolution: Option<&Resolution>, is_stale: bool, is_unused: bool) -> StepState {
    match resolution {
        Some(Resolution::Dropped) if is_unused || !is_stale => StepState::Dropped,
        _ if is_stale => StepState::Stale,
        Some(Resolution::CarriedOver) => StepState::CarriedOver,
        Some(Resolution::Confirmed) => StepState::Confirmed,
        Some(Resolution::Repointed { .. }) => StepState::Repointed,
        _ if is_unused => StepState::Dropped,
        _ => StepState::Open,
    }
}

/// For each step, the places of the old card that hold it as evidence.
pub(super) fn old_uses(carry: &Carry) -> BTreeMap<String, Vec<Place>> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for (place, _, item) in carry.old_card.evidence() {
        let id = match item {
            Evidence::Citation(citation) => citation_id(citation, &carry.old_card.pinned_commit),
            Evidence::Search(search) => search_id(search),
        };
        uses.entry(id).or_default().push(place);
    }
    uses
}

/// Evidence is known by what it cites and never by its position, so the reviewer is free to reorder and edit.
pub(super) fn is_use(carry: &Carry, id: &str, old_places: &[Place], place: &Place, item: &Evidence) -> bool {
    match item {
        Evidence::Search(search) => carry.searches.get(id).is_some_and(|carried| {
            carried.search == search.search && [&carried.scope, &carried.new_scope].contains(&&search.scope)
        }),
        Evidence::Citation(citation) => {
            let is_at = |at: &FileLines| at.lines == citation.lines && *at == FileLines::of(citation);
            let commit = commit_of(citation, &carry.commit);
            // Gaps and setup steps are numbered, and their numbers change.
            let is_numbered = matches!(place, Place::Gap { .. } | Place::Setup { .. });
            let had_it = |old: &Place| old == place || (is_numbered && discriminant(old) == discriminant(place));
            match commit == carry.commit {
                true => carry.place_of(id).is_some_and(is_at) && old_places.iter().any(had_it),
                false => carry.citations.get(id).is_some_and(|old| is_at(&old.old) && old.old_commit == commit),
            }
        }
    }
}

/// It speaks of another commit, or gives a count that the new commit does not.
pub(super) fn is_stale_evidence(carry: &Carry, item: &Evidence) -> bool {
    match item {
        Evidence::Citation(citation) => commit_of(citation, &carry.commit) != carry.commit,
        Evidence::Search(search) => carry
            .searches
            .get(&search_id(search))
            .is_some_and(|carried| carried.new_hits != Some(search.hits) || carried.new_scope != search.scope),
    }
}

fn stake(rubric: &Rubric, card: &Scorecard, place: &Place) -> Stake {
    let criterion = place.criterion().and_then(|id| card.criterion(id));
    match (place, criterion) {
        (Place::Gap { .. }, _) => Stake::CriticalGap,
        (Place::Mechanism { .. }, _) => Stake::Cap,
        (Place::Criterion { .. }, Some(criterion)) if criterion.structural_absence => Stake::HighLevel,
        (Place::Rating(at), Some(criterion)) => {
            let scored = score_criterion(rubric, criterion);
            match card.rating(at).and_then(|rating| rating.level) {
                _ if scored.counted == at.mechanism && scored.counted().cap.is_some() => Stake::Cap,
                Some(Level::L3 | Level::L4 | Level::SA) => Stake::HighLevel,
                _ => Stake::Rating,
            }
        }
        _ => Stake::Other,
    }
}

pub(super) fn note_of(item: &Evidence) -> &str {
    match item {
        Evidence::Citation(citation) => &citation.note,
        Evidence::Search(search) => &search.note,
    }
}

fn claim(card: &Scorecard, place: &Place, note: &str) -> StepClaim {
    let rating = if let Place::Rating(at) = place { card.rating(at) } else { None };
    let text = match place {
        Place::Gap { index: Some(index) } => card.critical_findings.get(*index).map(|gap| &gap.summary),
        Place::Setup { index: Some(index) } => {
            card.safe_setup.as_ref().and_then(|setup| setup.steps.get(*index)).map(|step| &step.how)
        }
        Place::Criterion { criterion } => card.criterion(criterion).map(|criterion| &criterion.summary),
        _ => rating.map(|rating| &rating.finding),
    };
    StepClaim {
        place: place.clone(),
        label: place.to_string(),
        level: rating.and_then(|rating| rating.level),
        text: text.cloned().unwrap_or_default(),
        note: note.to_owned(),
    }
}
