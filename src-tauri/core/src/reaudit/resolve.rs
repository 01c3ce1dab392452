//! What the reviewer decides during a re-audit. A refused decision changes nothing.

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::uses::{is_use, old_uses};
use super::{Carry, FileLines, Resolution, StepState, mentions, queue};
use crate::error::refuse;
use crate::rubric::Rubric;
use crate::scorecard::{Evidence, Scorecard};
use crate::snapshot::Snapshot;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum Decision {
    /// Accepts a citation's new place, a search's new count, or that a lead has been dealt with.
    Confirm,
    /// Cites a candidate, or any other lines of the new commit.
    Repoint { to: FileLines },
    /// Takes the evidence out of the card, or dismisses a lead.
    Drop,
}

/// Applies a decision to every use of a step in the card. `new` is the commit that the card was carried to.
pub fn resolve(card: &mut Scorecard, carry: &mut Carry, new: &Snapshot, id: &str, decision: Decision) -> Result<()> {
    if new.commit().id != carry.commit {
        let cause = format!("this re-audit is at {}, not at {}", carry.commit, new.commit().id);
        return Err(refuse(cause, "Open the clone at the re-audit's commit."));
    }
    let is_lead = carry.leads.contains_key(id);
    if !is_lead && decision != Decision::Drop && carry.resolutions.get(id) == Some(&Resolution::Dropped) {
        return Err(refuse("this evidence was dropped from the card", "Undo that, or cite it anew."));
    }
    let resolution = if carry.citations.contains_key(id) {
        resolve_citation(card, carry, new, id, decision)?
    } else if carry.searches.contains_key(id) {
        resolve_search(card, carry, id, &decision)?
    } else if is_lead {
        if decision == Decision::Drop { Resolution::Dropped } else { Resolution::Confirmed }
    } else {
        return Err(refuse(format!("this re-audit has no step \"{id}\""), "Choose a step from the queue."));
    };
    carry.resolutions.insert(id.to_owned(), resolution);
    Ok(())
}

fn resolve_citation(
    card: &mut Scorecard,
    carry: &Carry,
    new: &Snapshot,
    id: &str,
    decision: Decision,
) -> Result<Resolution> {
    let carried = &carry.citations[id];
    let target = match decision {
        Decision::Drop => None,
        Decision::Repoint { to } => Some(to),
        Decision::Confirm => Some(carry.place_of(id).or(carried.new.as_ref()).cloned().ok_or_else(|| {
            refuse(
                format!("{} is {}, so there are no lines to confirm", carried.old, carried.status),
                "Choose a candidate, select the lines that support the claim now, or drop the citation.",
            )
        })?),
    };
    let fresh = target.as_ref().map(|to| new.cite(&to.file, to.lines)).transpose()?;
    edit_uses(card, carry, id, |item| {
        if let (Evidence::Citation(citation), Some(fresh)) = (item, &fresh) {
            citation.repoint(fresh);
        }
        fresh.is_some()
    });
    mentions::repoint(card, carry, id, target.as_ref());
    Ok(match target {
        None => Resolution::Dropped,
        Some(to) if carried.new.as_ref() == Some(&to) => Resolution::Confirmed,
        Some(to) => Resolution::Repointed { to },
    })
}

fn resolve_search(card: &mut Scorecard, carry: &Carry, id: &str, decision: &Decision) -> Result<Resolution> {
    let carried = &carry.searches[id];
    let remedy = "Drop it, and record a search that fits the new commit.";
    let hits = match (decision, carried.new_hits) {
        (Decision::Drop, _) => None,
        (Decision::Confirm, Some(hits)) => Some(hits),
        (Decision::Confirm, None) => return Err(refuse("this search has no count at the new commit", remedy)),
        (Decision::Repoint { .. }, _) => return Err(refuse("a search cannot be pointed at lines", remedy)),
    };
    edit_uses(card, carry, id, |item| {
        if let (Evidence::Search(search), Some(hits)) = (item, hits) {
            (search.hits, search.scope) = (hits, carried.new_scope.clone());
        }
        hits.is_some()
    });
    Ok(if hits.is_some() { Resolution::Confirmed } else { Resolution::Dropped })
}

/// `edit` says whether the evidence stays.
fn edit_uses(card: &mut Scorecard, carry: &Carry, id: &str, mut edit: impl FnMut(&mut Evidence) -> bool) {
    let old_places = old_uses(carry).remove(id).unwrap_or_default();
    let places: Vec<_> = card.evidence_lists().map(|(place, _)| place).collect();
    for place in places {
        if let Some(list) = card.evidence_at_mut(&place) {
            list.retain_mut(|item| !is_use(carry, id, &old_places, &place, item) || edit(item));
        }
    }
}

/// Records every open step where nothing changed as carried over, and says how many there were.
pub fn accept_unchanged(rubric: &Rubric, card: &Scorecard, carry: &mut Carry) -> usize {
    let steps = queue(rubric, card, carry).into_iter().filter(|step| step.unchanged && step.state == StepState::Open);
    let accepted: Vec<_> = steps.map(|step| (step.id, Resolution::CarriedOver)).collect();
    let count = accepted.len();
    carry.resolutions.extend(accepted);
    count
}
