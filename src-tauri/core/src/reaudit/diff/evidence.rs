//! Pairing the evidence of two cards, claim by claim.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use ts_rs::TS;

use crate::reaudit::mentions::masked;
use crate::reaudit::record::{citation_id, commit_of, search_id};
use crate::reaudit::uses::is_stale_evidence;
use crate::reaudit::version::{rows_of, same_text};
use crate::reaudit::{Carry, CarryStatus, FileLines};
use crate::scorecard::{Citation, Evidence, Place, Scorecard, Search, prose_without_credentials};
use crate::snapshot::name_of;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct EvidenceLink {
    /// `path:lines`, or a search with its scope and count. Plain text.
    pub label: String,
    /// The permalink at the commit of the card that it comes from.
    pub url: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EvidenceChangeKind {
    Edited,
    Added,
    Removed,
    /// It no longer holds, and the reviewer has not yet replaced or dropped it.
    Unreviewed,
}

/// One change, however many claims it touches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct EvidenceChange {
    pub kind: EvidenceChangeKind,
    pub old: Option<EvidenceLink>,
    pub new: Option<EvidenceLink>,
    /// Such as `C4 S` or `Critical gap (C4)`.
    pub claims: Vec<String>,
}

/// The evidence that one claim lost and gained.
#[derive(Debug, Clone)]
pub(crate) struct PlaceChange {
    pub place: Place,
    pub claim: TouchedClaim,
    pub removed: Vec<EvidenceLink>,
    pub added: Vec<EvidenceLink>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct TouchedClaim {
    /// As in [`EvidenceChange::claims`].
    pub name: String,
    /// Inline Markdown, from the new card if that has the claim.
    pub text: String,
}

pub(super) struct Compared {
    pub changes: Vec<EvidenceChange>,
    pub by_place: Vec<PlaceChange>,
    pub moved: usize,
    pub moved_unverified: usize,
}

/// How an old piece of evidence stands to a new one. The surest relation comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Equal,
    EditedByRecord,
    /// Of one file, length and note, in cards that do not tell the text.
    PresumedEqual,
    Edited,
}

/// One claim's evidence in the old card and in the new.
pub(super) struct PairedLists<'a> {
    pub label: String,
    /// In the new card, if that has the claim.
    pub place: Place,
    /// What the claim says, in the same card.
    pub text: &'a str,
    pub before: &'a [Evidence],
    pub after: &'a [Evidence],
}

struct Comparer<'a> {
    old: &'a Scorecard,
    new: &'a Scorecard,
    carry: Option<&'a Carry>,
    renames: BTreeMap<&'a str, &'a str>,
}

pub(crate) fn links(card: &Scorecard, evidence: &[Evidence]) -> Vec<EvidenceLink> {
    evidence.iter().map(|item| link(card, item)).collect()
}

pub(super) fn link(card: &Scorecard, item: &Evidence) -> EvidenceLink {
    match item {
        Evidence::Citation(citation) => {
            let url = match commit_of(citation, &card.pinned_commit) {
                commit if commit == card.pinned_commit => card.link_to(citation),
                earlier => card.permalink(earlier, &citation.file, citation.lines),
            };
            EvidenceLink { label: citation.to_string(), url }
        }
        Evidence::Search(search) => {
            EvidenceLink { label: format!("{} → {} hits", search_id(search), search.hits), url: None }
        }
    }
}

pub(super) fn compare(old: &Scorecard, new: &Scorecard, gaps: &[(usize, usize)], carry: Option<&Carry>) -> Compared {
    let claims = paired_lists(old, new, gaps);
    let comparer = Comparer { old, new, carry, renames: renames(old, new, &claims) };
    let mut changes: Vec<EvidenceChange> = Vec::new();
    let mut moved = BTreeMap::new();
    let mut by_place = Vec::new();
    for PairedLists { label: claim, place, text, before, after } in &claims {
        let touched = TouchedClaim { name: claim.clone(), text: prose_without_credentials(text) };
        let mut here = PlaceChange { place: place.clone(), claim: touched, removed: Vec::new(), added: Vec::new() };
        let mut note = |kind, from: Option<&Evidence>, to: Option<&Evidence>| {
            let (old, new) = (from.map(|item| link(old, item)), to.map(|item| link(new, item)));
            here.removed.extend(old.clone());
            here.added.extend(new.clone());
            match changes.iter_mut().find(|change| (&change.old, &change.new) == (&old, &new)) {
                Some(change) => change.claims.extend((!change.claims.contains(claim)).then(|| claim.clone())),
                None => changes.push(EvidenceChange { kind, old, new, claims: vec![claim.clone()] }),
            }
        };
        let pairs = comparer.pairs(before, after);
        for (index, from) in before.iter().enumerate() {
            match pairs.iter().find(|pair| pair.1 == index).map(|&(relation, _, to)| (relation, &after[to])) {
                None => note(EvidenceChangeKind::Removed, Some(from), None),
                Some((Relation::Edited | Relation::EditedByRecord, to)) => {
                    note(EvidenceChangeKind::Edited, Some(from), Some(to));
                }
                Some((relation, to)) => {
                    let places = from.citation().map(FileLines::of).zip(to.citation().map(FileLines::of));
                    moved.extend(places.filter(|(from, to)| from != to).map(|(from, _)| (from, relation)));
                }
            }
        }
        let added = after.iter().enumerate().filter(|(index, _)| pairs.iter().all(|pair| pair.2 != *index));
        added.for_each(|(_, to)| note(EvidenceChangeKind::Added, None, Some(to)));
        if !here.removed.is_empty() || !here.added.is_empty() {
            by_place.push(here);
        }
    }
    changes.sort_by_key(|change| change.kind);
    let moved_unverified = moved.values().filter(|relation| **relation == Relation::PresumedEqual).count();
    Compared { changes, by_place, moved: moved.len(), moved_unverified }
}

/// What an unfinished re-audit only leaves out was not removed by anyone. `card` still has it.
pub(super) fn mark_unreviewed(changes: &mut [EvidenceChange], card: &Scorecard, carry: &Carry) {
    let stale = card.evidence().filter(|(.., item)| is_stale_evidence(carry, item));
    let stale: BTreeSet<_> = stale.map(|(.., item)| link(card, item).label).collect();
    for change in changes.iter_mut().filter(|change| change.kind == EvidenceChangeKind::Removed) {
        if change.old.as_ref().is_some_and(|old| stale.contains(&old.label)) {
            change.kind = EvidenceChangeKind::Unreviewed;
        }
    }
    changes.sort_by_key(|change| change.kind);
}

/// The lists of evidence that answer to each other. A gap that opened or closed is reported as that.
pub(super) fn paired_lists<'a>(
    old: &'a Scorecard,
    new: &'a Scorecard,
    gaps: &[(usize, usize)],
) -> Vec<PairedLists<'a>> {
    let mut pairs: Vec<PairedLists<'a>> = Vec::new();
    for (is_new, card) in [(false, old), (true, new)] {
        for (place, list) in card.evidence_lists() {
            let (label, list) = match &place {
                Place::Gap { .. } => continue,
                Place::Rating(at) => (at.to_string(), card.rating(at).map_or(list, |it| it.published_evidence())),
                Place::Setup { index } => (setup_label(old, card, index.unwrap_or(0)), list),
                _ => (place.to_string(), list),
            };
            let index = pairs.iter().position(|pair| pair.label == label).unwrap_or(pairs.len());
            if index == pairs.len() {
                pairs.push(PairedLists { label, place: place.clone(), text: "", before: &[], after: &[] });
            }
            let pair = &mut pairs[index];
            pair.text = claim_text(card, &place).unwrap_or_default();
            pair.place = place;
            if is_new {
                pair.after = list;
            } else {
                pair.before = list;
            }
        }
    }
    for &(from, to) in gaps {
        let (before, after) = (&old.critical_findings[from], &new.critical_findings[to]);
        pairs.push(PairedLists {
            label: format!("Critical gap ({})", after.criterion),
            place: Place::Gap { index: Some(to) },
            text: &after.summary,
            before: &before.evidence,
            after: &after.evidence,
        });
    }
    pairs
}

fn claim_text<'a>(card: &'a Scorecard, place: &Place) -> Option<&'a str> {
    match place {
        Place::Rating(at) => Some(&card.rating(at)?.finding),
        Place::Criterion { criterion } => Some(&card.criterion(criterion)?.summary),
        Place::Setup { index } => Some(&card.safe_setup.as_ref()?.steps.get((*index)?)?.how),
        _ => None,
    }
}

/// Steps of the safest setup go by their number in the old card, if it has one of that title.
fn setup_label(old: &Scorecard, card: &Scorecard, index: usize) -> String {
    let titles = |card: &Scorecard| -> Vec<_> {
        card.safe_setup.iter().flat_map(|setup| &setup.steps).map(|step| step.setup.clone()).collect()
    };
    let (before, own) = (titles(old), titles(card));
    let is_taken = before.get(index).is_some_and(|title| own.contains(title));
    match before.iter().position(|title| *title == own[index]) {
        _ if before.get(index) == own.get(index) => format!("Setup step {}", index + 1),
        Some(earlier) => format!("Setup step {}", earlier + 1),
        None if is_taken => format!("New setup step {}", index + 1),
        None => format!("Setup step {}", index + 1),
    }
}

/// Files that only the old card cites, whose every citation gave way to one of the same length in one file that only
/// the new card cites. One such citation could be other evidence, unless its file name or its lines are the same.
fn renames<'a>(old: &Scorecard, new: &Scorecard, claims: &[PairedLists<'a>]) -> BTreeMap<&'a str, &'a str> {
    let cites = |card: &Scorecard, file: &str| {
        card.evidence().any(|(_, _, item)| item.citation().is_some_and(|citation| citation.file == file))
    };
    let mut successors = BTreeMap::<&str, Vec<(&Citation, Option<&Citation>)>>::new();
    for PairedLists { before, after, .. } in claims {
        for (index, from) in before.iter().enumerate().filter_map(|(index, item)| Some((index, item.citation()?))) {
            let to = after.get(index).and_then(Evidence::citation).filter(|to| is_same_shape(from, to));
            successors.entry(&from.file).or_default().push((from, to));
        }
    }
    let renamed = |(file, pairs): (&'a str, Vec<(&'a Citation, Option<&'a Citation>)>)| {
        let successor = &*pairs.iter().find_map(|(_, to)| *to)?.file;
        let followed: Vec<_> = pairs.iter().filter_map(|(from, to)| Some((*from, (*to)?))).collect();
        let distinct: BTreeSet<_> = followed.iter().map(|(from, _)| from.lines).collect();
        let is_likely = distinct.len() > 1
            || name_of(file) == name_of(successor)
            || followed.iter().all(|(from, to)| from.lines == to.lines);
        let is_whole = followed.iter().all(|(_, to)| to.file == successor) && 2 * followed.len() > pairs.len();
        (is_likely && is_whole && !cites(new, file) && !cites(old, successor)).then_some((file, successor))
    };
    successors.into_iter().filter_map(renamed).collect()
}

fn is_same_shape(from: &Citation, to: &Citation) -> bool {
    rows_of(from.lines).len() == rows_of(to.lines).len() && is_same_note(&from.note, &to.note)
}

fn is_same_note(a: &str, b: &str) -> bool {
    a == b || masked(a) == masked(b)
}

fn text_of(citation: &Citation) -> Option<&str> {
    citation.captured.as_ref().map(|captured| &*captured.text).filter(|text| !text.is_empty())
}

impl Comparer<'_> {
    /// Each piece is paired at most once: the surest relation first, and of equal ones the closest.
    fn pairs(&self, before: &[Evidence], after: &[Evidence]) -> Vec<(Relation, usize, usize)> {
        let mut related = Vec::new();
        for (from, old) in before.iter().enumerate() {
            for (to, new) in after.iter().enumerate() {
                let (relation, distance) = match (old, new) {
                    (Evidence::Citation(old), Evidence::Citation(new)) => {
                        (self.relate_citations(old, new), old.lines.first.abs_diff(new.lines.first))
                    }
                    (Evidence::Search(old), Evidence::Search(new)) => (self.relate_searches(old, new), 0),
                    _ => (None, 0),
                };
                // Lines shift, so while the list keeps its length, its order says more than the line numbers.
                let is_displaced = before.len() == after.len() && from != to;
                related.extend(relation.map(|relation| (relation, is_displaced, distance, from, to)));
            }
        }
        related.sort_unstable();
        let mut pairs: Vec<(Relation, usize, usize)> = Vec::new();
        for (relation, _, _, from, to) in related {
            pairs.extend(pairs.iter().all(|pair| pair.1 != from && pair.2 != to).then_some((relation, from, to)));
        }
        pairs
    }

    fn relate_searches(&self, old: &Search, new: &Search) -> Option<Relation> {
        let followed = self.carry.and_then(|carry| carry.searches.get(&search_id(old))).map(|it| &it.new_scope);
        let renamed = old.scope.split(' ').map(|path| self.renames.get(path).copied().unwrap_or(path));
        let is_same_scope = old.scope == new.scope || followed == Some(&new.scope) || renamed.eq(new.scope.split(' '));
        match (old.search == new.search, is_same_scope && old.hits == new.hits) {
            (true, true) => Some(Relation::Equal),
            (true, false) => Some(Relation::Edited),
            (false, _) => None,
        }
    }

    fn relate_citations(&self, old: &Citation, new: &Citation) -> Option<Relation> {
        let (from, to) = (FileLines::of(old), FileLines::of(new));
        if commit_of(old, &self.old.pinned_commit) == commit_of(new, &self.new.pinned_commit) {
            let overlaps = from.file == to.file && old.lines.overlaps(new.lines);
            return if from == to { Some(Relation::Equal) } else { overlaps.then_some(Relation::Edited) };
        }
        let id = citation_id(old, &self.old.pinned_commit);
        let carried = self.carry.and_then(|carry| Some((carry.citations.get(&id)?, carry.place_of(&id))));
        if let Some((carried, placed)) = carried.filter(|(carried, _)| carried.status != CarryStatus::Unchecked) {
            let texts = carried.old_text.as_deref().zip(text_of(new));
            let is_equal = texts.is_some_and(|(before, after)| same_text(before, after));
            let is_offered = carried.status == CarryStatus::Ambiguous && carried.candidates.contains(&to);
            let overlaps = |at: &FileLines| at.file == to.file && at.lines.overlaps(to.lines);
            return match carried.new.as_ref() {
                Some(found) if *found == to && carried.status.holds() => Some(Relation::Equal),
                _ if is_offered && (is_equal || texts.is_none()) => Some(Relation::Equal),
                _ if placed == Some(&to) && is_equal && !carried.status.holds() => Some(Relation::Equal),
                found if placed == Some(&to) || found == Some(&to) => Some(Relation::EditedByRecord),
                found => found.is_some_and(overlaps).then_some(Relation::Edited),
            };
        }
        let is_same_file = old.file == new.file || self.renames.get(&*old.file) == Some(&&*new.file);
        let (quote, new_quote) = (old.contains.trim(), new.contains.trim());
        let is_as_long = rows_of(old.lines).len() == rows_of(new.lines).len();
        let is_equal = match (text_of(old), text_of(new)) {
            (Some(before), Some(after)) => Some(same_text(before, after)),
            _ if quote.is_empty() || new_quote.is_empty() => None,
            _ => Some(is_as_long && (quote.contains(new_quote) || new_quote.contains(quote))),
        };
        match is_equal {
            Some(true) if is_same_file || is_same_shape(old, new) => Some(Relation::Equal),
            None if is_same_file && (is_same_shape(old, new) || from == to) => Some(Relation::PresumedEqual),
            _ => is_same_file.then_some(Relation::Edited),
        }
    }
}
