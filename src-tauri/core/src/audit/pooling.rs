//! Merging the working notes beside a card. Nothing in them is published, so they never clash: what either side added
//! is kept, and what either side took away goes.

use super::Extras;
use super::holding::{CapEvidence, CapRef};
use super::outdated::OutdatedMark;
use super::pins::Pin;
use super::stale_prose::ProseMark;
use crate::scorecard::Evidence;

/// The keys of what [`pool_into`] merges, which the field merge must leave alone.
pub(super) const POOLED_FIELDS: [&str; 6] =
    ["pins", "read_files", "cap_evidence", "challenges", "outdated", "stale_prose"];

/// `sides` are mine, theirs and their ancestor.
pub(super) fn pool_into(merged: &mut Extras, sides: [&Extras; 3]) {
    merged.pins = pooled(sides.map(|side| &side.pins[..]), Pin::id, |mine, theirs| Pin {
        evidence: with_both_notes(&mine.evidence, &theirs.evidence),
        was_private: mine.was_private || theirs.was_private,
        ..mine.clone()
    });
    merged.read_files = pooled(sides.map(|side| &side.read_files[..]), |read| read.file.clone(), keep_mine);
    merged.challenges = pooled(sides.map(|side| &side.challenges[..]), |made| made.at.clone(), keep_mine);
    merged.outdated = pooled(sides.map(|side| &side.outdated[..]), OutdatedMark::clone, keep_mine);
    merged.stale_prose = pooled(sides.map(|side| &side.stale_prose[..]), ProseMark::id, keep_mine);

    let [mine, theirs, _] = sides;
    merged.cap_evidence.clear();
    for CapEvidence { at, .. } in mine.cap_evidence.iter().chain(&theirs.cap_evidence) {
        if merged.cap_evidence.iter().all(|done| done.at != *at) {
            merged.cap_evidence.push(pooled_cap(at, sides));
        }
    }
}

fn pooled_cap(at: &CapRef, sides: [&Extras; 3]) -> CapEvidence {
    let nothing = CapEvidence::empty(at.clone());
    let held = sides.map(|side| side.cap_evidence.iter().find(|held| held.at == *at).unwrap_or(&nothing));
    CapEvidence {
        at: at.clone(),
        evidence: pooled(held.map(|side| &side.evidence[..]), Evidence::target, with_both_notes),
        made_private: pooled(held.map(|side| &side.made_private[..]), Evidence::target, keep_mine),
    }
}

/// In my order, and then theirs. An item that one side changed survives its removal by the other, and `blend` settles
/// one that both changed.
pub(super) fn pooled<T: Clone + PartialEq, K: PartialEq>(
    sides: [&[T]; 3],
    key: impl Fn(&T) -> K,
    blend: impl Fn(&T, &T) -> T,
) -> Vec<T> {
    let mut keys = Vec::new();
    for key in sides[0].iter().chain(sides[1]).map(&key) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    let merge = |wanted: &K| match sides.map(|side| side.iter().find(|item| key(item) == *wanted)) {
        [mine, theirs, ancestor] if theirs == ancestor || theirs == mine => mine.cloned(),
        [mine, theirs, ancestor] if mine == ancestor => theirs.cloned(),
        [Some(mine), Some(theirs), _] => Some(blend(mine, theirs)),
        [mine, theirs, _] => mine.or(theirs).cloned(),
    };
    keys.iter().filter_map(merge).collect()
}

pub(super) fn keep_mine<T: Clone>(mine: &T, _theirs: &T) -> T {
    mine.clone()
}

fn with_both_notes(mine: &Evidence, theirs: &Evidence) -> Evidence {
    let mut both = mine.clone();
    both.add_to_note(theirs.note());
    both
}
