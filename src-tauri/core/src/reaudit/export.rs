//! The card of an unfinished re-audit, as it may be published.

use std::collections::BTreeSet;

use super::record::search_id;
use super::uses::is_stale_evidence;
use super::{Carry, Resolution, mentions};
use crate::scorecard::{Evidence, Scorecard};
use crate::wording::{counted, short_commit};

/// The card with nothing stale in it, and a warning for each kind of thing that was done to it.
///
/// Stale citations and searches that cannot be run are left out. A search with another count shows that count, and
/// says that it was not reviewed. A limitation names the claims affected, so that readers are told as well.
pub fn exportable(card: &Scorecard, carry: &Carry) -> (Scorecard, Vec<String>) {
    let old_commit = short_commit(&carry.old_card.pinned_commit);
    let stale = card.published_evidence().filter(|(.., item)| is_stale_evidence(carry, item));
    let mut claims = Vec::new();
    let (mut citations, mut recounted, mut unrun) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (place, _, item) in stale {
        claims.push(place.to_string());
        match item {
            Evidence::Citation(citation) => citations.insert(citation.to_string()),
            Evidence::Search(search) => match carry.searches[&search_id(search)].new_hits {
                Some(_) => recounted.insert(search_id(search)),
                None => unrun.insert(search_id(search)),
            },
        };
    }
    claims.dedup();

    let mut safe = card.clone();
    for list in safe.every_evidence_list_mut() {
        list.retain_mut(|item| !is_stale_evidence(carry, item) || recount(carry, item));
    }
    if !claims.is_empty() {
        safe.limitations.push(format!(
            "This re-audit is unfinished. Evidence from commit {old_commit} that no longer holds, or could not be \
             checked, has not been replaced for: {}.",
            claims.join(", ")
        ));
    }

    let prose = mentions::prose_of(card);
    let open = carry.citations.keys().filter(|id| carry.resolutions.get(*id) != Some(&Resolution::Dropped));
    let references = open.filter(|id| mentions::in_prose(carry, id, &prose).1).count();
    let warnings = [
        (citations.len(), "unresolved citation", "left out".to_owned()),
        (unrun.len(), "search", "left out, having no count at the new commit".to_owned()),
        (recounted.len(), "search", "given the new count and marked as not reviewed".to_owned()),
        (references, "unresolved reference", format!("left in the prose as lines of commit {old_commit}")),
    ];
    let warnings = warnings.into_iter().filter(|(count, ..)| *count > 0);
    (safe, warnings.map(|(count, noun, fate)| format!("{} {fate}", counted(count, noun))).collect())
}

/// Whether the card, parted from its record, would pass off old evidence as that of the new commit.
pub fn has_stale_evidence(card: &Scorecard, carry: &Carry) -> bool {
    card.evidence().any(|(.., item)| is_stale_evidence(carry, item))
}

/// Gives a stale search the new commit's count, if it has one. The old note explained another count, so it goes.
fn recount(carry: &Carry, item: &mut Evidence) -> bool {
    let Evidence::Search(search) = item else { return false };
    let carried = &carry.searches[&search_id(search)];
    let Some(hits) = carried.new_hits else { return false };
    search.note =
        format!("Not yet reviewed; {} at commit {}.", search.hits, short_commit(&carry.old_card.pinned_commit));
    (search.hits, search.scope) = (hits, carried.new_scope.clone());
    true
}
