//! What differs between a card as imported and as corrected, however the edit was made.

use std::collections::BTreeMap;

use super::claims::{Claim, ClaimKind, claims};
use crate::rubric::Rubric;
use crate::scorecard::*;

/// One sentence of plain text for each change.
pub fn changes(rubric: &Rubric, before: &Scorecard, after: &Scorecard) -> Vec<String> {
    let (old, new) = (claims(rubric, before), claims(rubric, after));
    let mut changes = Vec::new();
    for claim in &new {
        match old.iter().find(|earlier| earlier.id == claim.id) {
            Some(earlier) => changes.extend(rerated(earlier, claim)),
            None => changes.push(format!("{}: added", title(&claim.place, &claim.kind))),
        }
    }
    let removed = old.iter().filter(|earlier| new.iter().all(|claim| claim.id != earlier.id));
    changes.extend(removed.map(|claim| format!("{}: removed", title(&claim.place, &claim.kind))));

    // A gap is found by its words, since its position can change.
    let place_before =
        |place: &Place| match new.iter().find(|claim| claim.place == *place && claim.kind == ClaimKind::Gap) {
            Some(gap) => old.iter().find(|earlier| earlier.id == gap.id).map(|earlier| earlier.place.clone()),
            None => Some(place.clone()),
        };
    let old_lists: BTreeMap<Place, &[Evidence]> = before.evidence_lists().collect();
    for (place, list) in after.evidence_lists() {
        let earlier = place_before(&place).and_then(|place| old_lists.get(&place).copied());
        changes.extend(earlier.and_then(|earlier| recited(earlier, list)).map(|change| format!("{place}: {change}")));
    }
    let (old_prose, new_prose) = (prose_by_place(before), prose_by_place(after));
    let reworded =
        new_prose.iter().filter(|(place, text)| old_prose.get(place).is_some_and(|earlier| earlier != *text));
    let reworded: Vec<String> = reworded.map(|(place, _)| place.to_string()).collect();
    changes.extend((!reworded.is_empty()).then(|| format!("Text edited: {}", reworded.join(", "))));
    changes
}

pub fn title(place: &Place, kind: &ClaimKind) -> String {
    match kind {
        ClaimKind::Cap { id } => format!("{place} cap {id}"),
        ClaimKind::Absence => format!("{place} structural absence"),
        ClaimKind::Rating { .. } | ClaimKind::Gap => place.to_string(),
    }
}

fn rerated(before: &Claim, after: &Claim) -> Option<String> {
    let [old, new] = [before, after].map(|claim| match claim.kind {
        ClaimKind::Rating { level, status: Status::Inferred } => format!("{} (inferred)", level_name(level)),
        ClaimKind::Rating { level, .. } => level_name(level),
        _ => String::new(),
    });
    (old != new).then(|| format!("{}: {old} → {new}", after.place))
}

fn recited(before: &[Evidence], after: &[Evidence]) -> Option<String> {
    let name = |item: &Evidence| match item {
        Evidence::Citation(citation) => citation.to_string(),
        Evidence::Search(Search { search, scope, hits, .. }) => format!("the search {search} in {scope} ({hits} hits)"),
    };
    let only_in = |list: &[Evidence], other: &[Evidence]| {
        let names = list.iter().map(name).filter(|named| other.iter().all(|item| name(item) != *named));
        names.collect::<Vec<_>>().join(", ")
    };
    let has_new_link = |(old, new): (&Evidence, &Evidence)| {
        old.citation()
            .zip(new.citation())
            .is_some_and(|(old, new)| old.lines == new.lines && old.url.is_some() && new.url.is_none())
    };
    match (only_in(before, after).as_str(), only_in(after, before).as_str()) {
        ("", "") => before.iter().zip(after).any(has_new_link).then(|| "a link was renewed".into()),
        (removed, "") => Some(format!("{removed} removed")),
        ("", added) => Some(format!("{added} added")),
        (removed, added) => Some(format!("{removed} replaced by {added}")),
    }
}

/// Caps, gaps and the log are told of by themselves.
fn prose_by_place(card: &Scorecard) -> BTreeMap<Place, String> {
    let mut texts = BTreeMap::<Place, String>::new();
    card.clone().for_each_prose(|place, text| {
        if !matches!(place, Place::Mechanism { .. } | Place::Gap { .. } | Place::Log { .. }) {
            texts.entry(place.clone()).or_default().push_str(text);
        }
    });
    texts
}
