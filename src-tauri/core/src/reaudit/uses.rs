//! Which evidence of a card belongs to which step of its re-audit.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::mentions::refers_to;
use super::record::{CarriedCitation, CarriedSearch, Carry, FileLines, Resolution, citation_id, commit_of, search_id};
use crate::scorecard::{Citation, Evidence, Place};

/// For each step, the places of the old card that hold it as evidence.
pub(super) fn old_uses(carry: &Carry) -> BTreeMap<String, Vec<Place>> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for (place, _, item) in carry.old_card.evidence() {
        uses.entry(carry.step_of(item)).or_default().push(place);
    }
    uses
}

/// Evidence is known by what it cites and never by its position, so the reviewer is free to reorder and edit.
pub(super) fn is_use(carry: &Carry, id: &str, old_places: &[Place], place: &Place, item: &Evidence) -> bool {
    let citation = match item {
        Evidence::Citation(citation) => citation,
        Evidence::Search(search) => {
            let Some(carried) = carry.searches.get(id) else { return false };
            return carried.search == search.search && [&carried.scope, &carried.new_scope].contains(&&search.scope);
        }
    };
    let commit = commit_of(citation, &carry.commit);
    if commit != carry.commit {
        return carry.citations.get(id).is_some_and(|old| old.old_commit == commit && is_at(citation, &old.old));
    }
    // Gaps and setup steps are numbered, and their numbers change.
    let is_numbered = matches!(place, Place::Gap { .. } | Place::Setup { .. });
    let had_it = |old: &Place| old == place || (is_numbered && discriminant(old) == discriminant(place));
    carry.place_of(id).is_some_and(|at| is_at(citation, at)) && old_places.iter().any(had_it)
}

/// It speaks of another commit, or gives a count that the new commit does not.
pub(crate) fn is_stale_evidence(carry: &Carry, item: &Evidence) -> bool {
    match item {
        Evidence::Citation(citation) => commit_of(citation, &carry.commit) != carry.commit,
        Evidence::Search(search) => {
            let Some(carried) = carry.searches.get(&search_id(search)) else { return false };
            carried.new_hits != Some(search.hits) || carried.new_scope != search.scope
        }
    }
}

/// The lines are compared first, since that is much cheaper.
fn is_at(citation: &Citation, at: &FileLines) -> bool {
    at.lines == citation.lines && *at == FileLines::of(citation)
}

impl Carry {
    /// The id of the step that a piece of the old card's evidence became.
    pub(crate) fn step_of(&self, old: &Evidence) -> String {
        match old {
            Evidence::Citation(citation) => citation_id(citation, &self.old_card.pinned_commit),
            Evidence::Search(search) => search_id(search),
        }
    }

    /// Whether a piece of the old card's evidence, and the code around it, is as it was.
    pub(crate) fn leaves_unchanged(&self, old: &Evidence) -> bool {
        let id = self.step_of(old);
        let is_unchanged = self.citations.get(&id).is_some_and(CarriedCitation::is_unchanged)
            || self.searches.get(&id).is_some_and(CarriedSearch::is_unchanged);
        is_unchanged && !matches!(self.resolutions.get(&id), Some(Resolution::Repointed { .. }))
    }

    /// The same, for all the lines that a text of the old card refers to.
    pub(crate) fn leaves_references_unchanged(&self, old_text: &str) -> bool {
        let mut changed = self.citations.values().filter(|it| !it.mentions.is_empty() && !it.is_unchanged());
        !changed.any(|carried| refers_to(old_text, &carried.old))
    }

    /// Whether `now`, in the re-audit's card, is what became of `old`, in the old card.
    pub(crate) fn is_successor(&self, old: &Evidence, now: &Evidence) -> bool {
        let anywhere = Place::Header;
        is_use(self, &self.step_of(old), std::slice::from_ref(&anywhere), &anywhere, now)
    }
}
