//! Moving evidence between the card and the private notes.

use anyhow::Result;

use super::address::{EvidenceRef, Holder, ItemList, ItemRef};
use super::author::{Circumstances, Outcome};
use super::evidence::{label_of, take_evidence};
use super::kinds::NewEvidence;
use crate::audit::{Document, PrivateNote};
use crate::error::refuse;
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
            let place = near.find(document)?;
            let note = PrivateNote { place, also: Vec::new(), text: String::new(), evidence };
            document.audit.sheet.private.push(note);
        }
    }
    Ok(Outcome::remarking(remark))
}

/// Takes the evidence out of every place that has it. A rating that is left with none is marked as withheld.
pub(super) fn hide(document: &mut Document, at: &EvidenceRef) -> Result<()> {
    let here = at.holder.find(document)?;
    let (list, index) = at.find(document)?;
    let evidence = list[index].clone();

    let card = document.card_mut();
    let places: Vec<Place> = card.evidence_lists().map(|(place, _)| place).collect();
    let mut also = Vec::new();
    let mut other_notes: Vec<String> = Vec::new();
    for place in places {
        let Some(list) = card.evidence_at_mut(&place) else { continue };
        let taken: Vec<_> = list.extract_if(.., |other| other.has_same_target(&evidence)).collect();
        if taken.is_empty() {
            continue;
        }
        if let (Place::Rating(rating), true) = (&place, list.is_empty()) {
            card.rating_mut(rating).into_iter().for_each(|rating| rating.withheld = true);
        }
        for note in taken.iter().map(Evidence::note).filter(|note| !note.is_empty() && *note != evidence.note()) {
            other_notes.push(prose::to_typed(note));
        }
        if place != here {
            also.push(place);
        }
    }
    other_notes.dedup();
    let text = prose::from_typed(&other_notes.join("\n"));
    document.audit.sheet.private.push(PrivateNote { place: here, also, text, evidence: vec![evidence] });
    Ok(())
}

/// Puts a private note's evidence back where it came from.
pub(super) fn publish(document: &mut Document, note: &ItemRef, evidence: &Evidence) -> Result<()> {
    let position_in = |note: &PrivateNote| note.evidence.iter().position(|item| item.has_same_target(evidence));
    let sheet = &mut document.audit.sheet;
    let holding = sheet.private.iter().enumerate().filter_map(|(index, note)| Some((index, position_in(note)?)));
    let found = holding.min_by_key(|(index, _)| index.abs_diff(note.index));
    let (index, position) = found.ok_or_else(|| gone("that private evidence any more"))?;

    let note = &mut sheet.private[index];
    let evidence = note.evidence.remove(position);
    let mut is_placed = false;
    for place in [&note.place].into_iter().chain(&note.also) {
        let Some(list) = sheet.card.evidence_at_mut(place) else { continue };
        let was_empty = list.is_empty();
        if !list.iter().any(|other| other.has_same_target(&evidence)) {
            list.push(evidence.clone());
        }
        if let (Place::Rating(rating), true) = (place, was_empty) {
            sheet.card.rating_mut(rating).into_iter().for_each(|rating| rating.withheld = false);
        }
        is_placed = true;
    }
    if !is_placed {
        let remedy = "Delete the note, and cite the lines where they belong.";
        return Err(refuse("the place that this evidence came from is no longer in the card", remedy));
    }
    if note.text.is_empty() && note.evidence.is_empty() {
        sheet.private.remove(index);
    }
    Ok(())
}

fn find_note(document: &Document, note: &ItemRef) -> Result<usize> {
    ItemRef { list: ItemList::Private, ..note.clone() }.find(document)
}
