//! How much of a card's evidence has changed by another commit.

use std::collections::HashSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{CarryStatus, carry};
use crate::cancel::Cancel;
use crate::scorecard::Scorecard;
use crate::snapshot::Snapshot;

/// Each distinct citation and search counts once.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Drift {
    /// The commit that the evidence was followed to.
    pub to: String,
    /// That commit's date.
    pub to_date: String,
    pub total: usize,
    /// Citations that are edited, ambiguous or gone, and searches with another count.
    pub changed: usize,
    /// Citations whose text stands on another line, or in another file.
    pub moved: usize,
    pub unchecked: usize,
}

/// `old` is the card's own commit, if the clone has it.
pub(crate) fn drift(card: &Scorecard, old: Option<&Snapshot>, new: &Snapshot, cancel: &Cancel) -> Result<Drift> {
    let mut drift = Drift { to: new.commit().id.clone(), to_date: new.commit().date.clone(), ..Drift::default() };
    // Evidence that fails at its own commit is wrong, and has not drifted.
    if new.is_at(&card.pinned_commit) {
        let distinct: HashSet<_> =
            card.evidence().map(|(.., item)| (item.label(), item.search().map(|search| &search.scope))).collect();
        return Ok(Drift { total: distinct.len(), ..drift });
    }
    let (_, record) = carry(card, old, new, cancel)?;
    for citation in record.citations.values().filter(|citation| citation.is_evidence) {
        drift.total += 1;
        match citation.status {
            CarryStatus::Same => {}
            CarryStatus::Moved => drift.moved += 1,
            CarryStatus::Edited | CarryStatus::Ambiguous | CarryStatus::Gone => drift.changed += 1,
            CarryStatus::Unchecked => drift.unchecked += 1,
        }
    }
    for search in record.searches.values() {
        drift.total += 1;
        drift.unchecked += usize::from(search.new_hits.is_none());
        drift.changed += usize::from(search.new_hits.is_some() && !search.holds());
    }
    Ok(drift)
}
