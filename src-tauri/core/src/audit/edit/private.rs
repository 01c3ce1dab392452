//! Moving evidence between the card and the private notes.

use anyhow::Result;

use super::address::{EvidenceRef, Holder, ItemList, ItemRef};
use super::author::{Circumstances, Outcome};
use super::evidence::{label_of, take_evidence};
use super::kinds::NewEvidence;
use crate::audit::holding::caps_in_force;
use crate::audit::{Document, EvidencePlace, PrivateNote};
use crate::error::refuse;
use crate::rubric::Rubric;
use crate::scorecard::log::gone;
use crate::scorecard::{Evidence, Place, prose};

pub(super) fn add(
    document: &mut Document,
    wanted: &NewEvidence,
    note: Option<&ItemRef>,
    near: &Holder,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let evidence = take_evidence(document, wanted, given)?;
    let remark = format!("Private note: added {}", label_of(&evidence));
    match note.and_then(|note| find_note(document, note).ok()) {
        Some(index) => document.audit.sheet.private[index].evidence.extend(evidence),
        None => {
            let place = near.find(document)?.place;
            let note = PrivateNote { place, also: Vec::new(), text: String::new(), evidence };
            document.audit.sheet.private.push(note);
        }
    }
    Ok(Outcome::remarking(remark))
}

/// Takes the evidence out of every place that has it. A rating that is left with none is marked as withheld.
pub(super) fn hide(document: &mut Document, at: &EvidenceRef) -> Result<()> {
    let here = at.holder.find(document)?.place;
    let (list, index) = at.find(document)?;
    let evidence = list[index].clone();

    let mut also = Vec::new();
    let mut other_notes: Vec<String> = Vec::new();
    for (place, taken) in take_from_everywhere(document, &evidence) {
        if !taken.note().is_empty() && taken.note() != evidence.note() {
            other_notes.push(prose::to_typed(taken.note()));
        }
        if place != here && !also.contains(&place) {
            also.push(place);
        }
    }
    other_notes.dedup();
    let text = prose::from_typed(&other_notes.join("\n"));
    document.audit.sheet.private.push(PrivateNote { place: here, also, text, evidence: vec![evidence] });
    Ok(())
}

fn take_from_everywhere(document: &mut Document, evidence: &Evidence) -> Vec<(Place, Evidence)> {
    let mut taken = Vec::new();
    let mut take = |place: &Place, list: &mut Vec<Evidence>| {
        let count_before = list.len();
        taken.extend(list.extract_if(.., |other| other.has_same_target(evidence)).map(|item| (place.clone(), item)));
        list.len() < count_before
    };
    let card = document.card_mut();
    let places: Vec<Place> = card.evidence_lists().map(|(place, _)| place).collect();
    for place in places {
        let is_emptied = card.evidence_at_mut(&place).is_some_and(|list| take(&place, list) && list.is_empty());
        if let (Place::Rating(rating), true) = (&place, is_emptied) {
            card.rating_mut(rating).into_iter().for_each(|rating| rating.withheld = true);
        }
    }
    for held in &mut document.extras.cap_evidence {
        if take(&held.at.place(), &mut held.evidence) {
            held.made_private.push(evidence.clone());
        }
    }
    taken
}

/// Puts a private note's evidence back where it came from.
pub(super) fn publish(
    document: &mut Document,
    note: &ItemRef,
    evidence: &Evidence,
    given: &Circumstances<'_>,
) -> Result<()> {
    let position_in = |note: &PrivateNote| note.evidence.iter().position(|item| item.has_same_target(evidence));
    let notes = &mut document.audit.sheet.private;
    let holding = notes.iter().enumerate().filter_map(|(index, note)| Some((index, position_in(note)?)));
    let found = holding.min_by_key(|(index, _)| index.abs_diff(note.index));
    let (index, position) = found.ok_or_else(|| gone("that private evidence any more"))?;

    let note = &mut notes[index];
    let evidence = note.evidence.remove(position);
    let places: Vec<Place> = [&note.place].into_iter().chain(&note.also).cloned().collect();
    if note.text.is_empty() && note.evidence.is_empty() {
        notes.remove(index);
    }
    let origins: Vec<_> = places.into_iter().flat_map(|at| origins_at(given.rubric, document, at, &evidence)).collect();
    let mut is_placed = false;
    for place in origins {
        let Some(list) = document.evidence_at_mut(&place) else { continue };
        let was_empty = list.is_empty();
        if !list.iter().any(|other| other.has_same_target(&evidence)) {
            list.push(evidence.clone());
        }
        if let (Place::Rating(rating), true) = (&*place, was_empty) {
            document.card_mut().rating_mut(rating).into_iter().for_each(|rating| rating.withheld = false);
        }
        is_placed = true;
    }
    if !is_placed {
        let remedy = "Delete the note, and cite the lines where they belong.";
        return Err(refuse("the place that this evidence came from is no longer in the card", remedy));
    }
    Ok(())
}

/// A mechanism stands for those of its caps that lost the evidence, or for its first if the evidence began as private.
fn origins_at(rubric: &Rubric, document: &Document, place: Place, evidence: &Evidence) -> Vec<EvidencePlace> {
    if !matches!(place, Place::Mechanism { .. }) {
        return vec![place.into()];
    }
    let all = document.extras.cap_evidence.iter();
    let losers = all.filter(|held| held.made_private.iter().any(|item| item.has_same_target(evidence)));
    let losers: Vec<_> = losers.map(|held| held.at.place()).filter(|cap| cap.place == place).collect();
    if !losers.is_empty() {
        return losers;
    }
    let in_force = caps_in_force(rubric, document.card()).into_iter().map(|(at, _)| at.place());
    in_force.filter(|cap| cap.place == place).take(1).collect()
}

fn find_note(document: &Document, note: &ItemRef) -> Result<usize> {
    ItemRef { list: ItemList::Private, ..note.clone() }.find(document)
}
