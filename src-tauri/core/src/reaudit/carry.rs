//! Making the card of a re-audit from the card of the audit before it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::locate::{Locator, Sought};
use super::record::{citation_id, commit_of, lines_id, search_id};
use super::{CarriedCitation, Carry, CarryStatus, FileLines, Surroundings, mentions, searches};
use crate::cancel::Cancel;
use crate::inventory::Anchor;
use crate::scorecard::{Captured, Citation, Evidence, Lines, Scorecard};
use crate::snapshot::Snapshot;
use crate::verify::{ReferenceResolver, ReferenceTarget};
use crate::wording::{counted, short_commit};

/// The card at the commit of `new`, and the record of how it got there. `old` is the card's own commit, from any
/// clone; without it, citations are looked for by the text or quote that the card kept.
///
/// Citations whose text stands are moved. The others stay as they were, captured at the old commit, until they are
/// resolved. Levels are not touched.
pub fn carry(card: &Scorecard, old: Option<&Snapshot>, new: &Snapshot, cancel: &Cancel) -> Result<(Scorecard, Carry)> {
    let commit = &new.commit().id;
    let old = old.or(Some(new));
    // The card's line numbers mean nothing at any other commit.
    let old = old.filter(|old| old.is_at(&card.pinned_commit));
    let locator = Locator::new(old, new, cancel);
    let mut carried = Scorecard {
        pinned_commit: commit.clone(),
        version: if new.is_at(&card.pinned_commit) { card.version.clone() } else { String::new() },
        scored_date: jiff::Zoned::now().date().to_string(),
        reaudit_log: Vec::new(),
        ..card.clone()
    };
    let mut record = Carry {
        old_card: card.clone(),
        commit: commit.clone(),
        citations: BTreeMap::new(),
        searches: BTreeMap::new(),
        leads: BTreeMap::new(),
        more_leads: 0,
        resolutions: BTreeMap::new(),
        missing: Vec::new(),
    };
    carry_evidence(&locator, &mut carried, &mut record, cancel)?;
    carry_prose(&locator, &mut carried, &mut record);
    cancel.check()?;
    record.missing = missing(&record, old.is_some());
    Ok((carried, record))
}

/// Moves citations that are outside the card, and so get no step. Those whose text does not stand stay at their commit.
pub fn carry_citations<'a>(
    citations: impl Iterator<Item = &'a mut Citation>,
    card_commit: &str,
    old: Option<&Snapshot>,
    new: &Snapshot,
    cancel: &Cancel,
) -> Result<()> {
    let locator = Locator::new(old.filter(|old| old.is_at(card_commit)), new, cancel);
    for citation in citations {
        move_or_leave(citation, &locate_evidence(&locator, citation, card_commit), new)?;
    }
    Ok(cancel.check()?)
}

/// Moves each anchor to where its line is now, changed or not. One that is not found stays, since its name and file
/// may still find it.
pub(crate) fn carry_anchors<'a>(
    anchors: impl Iterator<Item = &'a mut Anchor>,
    card_commit: &str,
    old: Option<&Snapshot>,
    new: &Snapshot,
    cancel: &Cancel,
) -> Result<()> {
    let locator = Locator::new(old.filter(|old| old.is_at(card_commit)), new, cancel);
    for anchor in anchors {
        let at = FileLines::new(&anchor.file, Lines::single(anchor.line));
        if let Some(now) = locator.locate(&Sought { at: &at, commit: card_commit, captured: None, quote: "" }).new {
            (anchor.file, anchor.line) = (now.file, now.lines.first);
        }
    }
    Ok(cancel.check()?)
}

fn carry_evidence(locator: &Locator<'_>, card: &mut Scorecard, record: &mut Carry, cancel: &Cancel) -> Result<()> {
    let old_commit = record.old_card.pinned_commit.clone();
    // A citation that the card repeats is located once, by the copy that kept the most of its text.
    let mut citations: Vec<_> =
        card.every_evidence_list_mut().flat_map(|list| &*list).filter_map(Evidence::citation).collect();
    citations.sort_by_key(|citation| std::cmp::Reverse((citation.captured.is_some(), citation.contains.len())));
    for citation in citations {
        cancel.check()?;
        record
            .citations
            .entry(citation_id(citation, &old_commit))
            .or_insert_with(|| locate_evidence(locator, citation, &old_commit));
    }
    for item in card.every_evidence_list_mut().flatten() {
        cancel.check()?;
        match item {
            Evidence::Citation(citation) => {
                let carried = &record.citations[&citation_id(citation, &old_commit)];
                move_or_leave(citation, carried, locator.new.snapshot)?;
            }
            Evidence::Search(search) => {
                let carried =
                    record.searches.entry(search_id(search)).or_insert_with(|| searches::carry(locator, search));
                if carried.new_hits == Some(search.hits) {
                    search.scope = carried.new_scope.clone();
                }
            }
        }
    }
    Ok(())
}

fn carry_prose(locator: &Locator<'_>, card: &mut Scorecard, record: &mut Carry) {
    let Carry { old_card, citations, .. } = record;
    let commit = &old_card.pinned_commit;
    let resolver = ReferenceResolver::new(old_card, locator.old.as_ref().unwrap_or(&locator.new).snapshot);
    let follow = |at: &FileLines| locate(locator, &Sought { at, commit, captured: None, quote: "" });
    card.for_each_prose(|place, text| {
        mentions::rewrite(text, |reference| {
            let at = |file: &str| FileLines::new(file, reference.lines);
            let carried = match resolver.resolve(place, reference) {
                ReferenceTarget::File(file) => follow(&at(&file)),
                ReferenceTarget::Several(files) => {
                    of_several(at(&reference.path), files.iter().map(|file| follow(&at(file))).collect())?
                }
                // It named nothing at the old commit either, and may be no reference at all.
                _ if locator.old.is_some() => return None,
                ReferenceTarget::PastTheEnd { file, .. } => follow(&at(&file)),
                ReferenceTarget::NoFile => follow(&at(&reference.path)),
            };
            let carried = citations.entry(lines_id(&carried.old, commit)).or_insert(carried);
            carried.mentions.insert(reference.path.clone());
            Some(match carried.new.as_ref().filter(|_| carried.status.holds()) {
                Some(new) => mentions::pointing(&reference.path, &carried.old, new),
                None => mentions::left_behind(&reference.path, carried),
            })
        });
    });
}

/// A reference that fits several files. `None` if it holds whichever is meant.
fn of_several(written: FileLines, readings: Vec<CarriedCitation>) -> Option<CarriedCitation> {
    let unsettled = readings.iter().find(|reading| reading.status != CarryStatus::Same)?;
    Some(CarriedCitation {
        remark: format!("{} fits {} files, and the card does not say which.", written.file, readings.len()),
        old: written,
        old_text: None,
        symbol: None,
        status: CarryStatus::Unchecked,
        new: None,
        candidates: readings.iter().filter_map(|reading| reading.new.clone()).collect(),
        surroundings: Surroundings::Unknown,
        ..unsettled.clone()
    })
}

fn locate_evidence(locator: &Locator<'_>, citation: &Citation, card_commit: &str) -> CarriedCitation {
    let sought = Sought {
        at: &FileLines::of(citation),
        commit: commit_of(citation, card_commit),
        captured: citation.captured.as_ref().map(|captured| captured.text.as_str()),
        quote: &citation.contains,
    };
    CarriedCitation { is_evidence: true, ..locate(locator, &sought) }
}

fn locate(locator: &Locator<'_>, sought: &Sought<'_>) -> CarriedCitation {
    let located = locator.locate(sought);
    CarriedCitation {
        old: sought.at.clone(),
        old_commit: sought.commit.to_owned(),
        old_text: located.old_text,
        symbol: located.symbol,
        status: located.status,
        new: located.new,
        candidates: located.candidates,
        surroundings: located.surroundings,
        remark: located.remark,
        is_evidence: false,
        mentions: BTreeSet::new(),
    }
}

fn missing(record: &Carry, has_old_commit: bool) -> Vec<String> {
    let unchecked = record.citations.values().filter(|carried| carried.status == CarryStatus::Unchecked);
    let mut causes = BTreeMap::<&str, usize>::new();
    unchecked.for_each(|carried| *causes.entry(&carried.remark).or_default() += 1);
    let absent = (!has_old_commit).then(|| {
        let commit = short_commit(&record.old_card.pinned_commit);
        format!("The card's commit {commit} is not in this clone. Fetch it to have every citation followed.")
    });
    let causes = causes.into_iter().map(|(cause, count)| format!("{} unchecked. {cause}", counted(count, "citation")));
    absent.into_iter().chain(causes).collect()
}

fn move_or_leave(citation: &mut Citation, carried: &CarriedCitation, new: &Snapshot) -> Result<()> {
    if let Some(place) = carried.new.as_ref().filter(|_| carried.status.holds()) {
        citation.repoint(&new.cite(&place.file, place.lines)?);
    } else {
        // The old commit in `captured` is what marks a citation as stale, so it is set even if the text is not known.
        let text = carried.old_text.clone().unwrap_or_default();
        citation.captured = Some(Captured { commit: carried.old_commit.clone(), text });
    }
    Ok(())
}
