//! Adding, moving, removing and classifying the items of an audit's lists.

use anyhow::{Result, bail, ensure};

use super::address::{ItemList, ItemRef};
use super::kinds::NewItem;
use crate::audit::{Document, PrivateNote};
use crate::rubric::Parameter;
use crate::scorecard::log::gone;
use crate::scorecard::*;

pub(super) fn add(document: &mut Document, item: &NewItem) -> Result<()> {
    if let NewItem::Gaps { id, .. } | NewItem::Steps { id, .. } = item {
        ensure!(document.extras.item_ids.place_of(id).is_none(), "the card already has an item with that id");
    }
    match item.clone() {
        NewItem::Gaps { id, mut gap } => {
            as_prose([&mut gap.summary], &mut gap.evidence);
            document.card_mut().critical_findings.push(gap);
            document.extras.item_ids.gaps.push(id);
        }
        NewItem::Steps { id, mut step } => {
            as_prose([&mut step.setup, &mut step.how, &mut step.gives_you], &mut step.evidence);
            setup(document)?.steps.push(step);
            document.extras.item_ids.steps.push(id);
        }
        NewItem::Fixes { mut fix } => {
            as_prose([&mut fix.summary, &mut fix.playbook], &mut []);
            document.card_mut().fixes.push(fix);
        }
        NewItem::Log { mut entry } => {
            as_prose([&mut entry.reason], &mut []);
            document.card_mut().reaudit_log.push(entry);
        }
        NewItem::Limitations => document.card_mut().limitations.push(String::new()),
        NewItem::Approving => setup(document)?.approving.push(String::new()),
        NewItem::Handling => setup(document)?.handling.push(String::new()),
        NewItem::Private { near } => {
            let note = PrivateNote {
                place: near.find(document)?.place,
                also: Vec::new(),
                text: String::new(),
                evidence: Vec::new(),
            };
            document.audit.sheet.private.push(note);
        }
    }
    Ok(())
}

pub(super) fn shift(document: &mut Document, item: &ItemRef, by: isize) -> Result<()> {
    let index = item.find(document)?;
    rearrange(document, item.list, Rearrangement::Shift { index, by })
}

pub(super) fn remove(document: &mut Document, item: &ItemRef) -> Result<()> {
    let index = item.find(document)?;
    rearrange(document, item.list, Rearrangement::Remove { index })
}

pub(super) fn remove_setup(document: &mut Document) {
    let before = document.extras.item_ids.clone();
    document.card_mut().safe_setup = None;
    document.extras.item_ids.steps.clear();
    document.follow_items(&before);
}

pub(super) fn classify_gap(document: &mut Document, item: &ItemRef, criterion: &str, owasp: &[String]) -> Result<()> {
    ensure!(item.list == ItemList::Gaps, "{item} is not a critical gap");
    let index = item.find(document)?;
    let gap = &mut document.card_mut().critical_findings[index];
    gap.criterion = criterion.to_owned();
    gap.owasp = owasp.to_vec();
    Ok(())
}

pub(super) fn classify_step(
    document: &mut Document,
    item: &ItemRef,
    criterion: &str,
    source: SetupSource,
) -> Result<()> {
    ensure!(item.list == ItemList::Steps, "{item} is not a setup step");
    let index = item.find(document)?;
    let step = &mut setup(document)?.steps[index];
    step.criterion = criterion.to_owned();
    step.source = source;
    Ok(())
}

pub(super) fn aim(
    document: &mut Document,
    item: &ItemRef,
    criterion: &str,
    parameter: Parameter,
    levels: [Level; 2],
) -> Result<()> {
    let index = item.find(document)?;
    let (card, criterion, [from_level, to_level]) = (document.card_mut(), criterion.to_owned(), levels);
    match item.list {
        ItemList::Fixes => {
            let fix = &mut card.fixes[index];
            *fix = Fix { criterion, parameter, from_level, to_level, ..fix.clone() };
        }
        ItemList::Log => {
            let entry = &mut card.reaudit_log[index];
            *entry = LogEntry { criterion, parameter, from_level, to_level, ..entry.clone() };
        }
        _ => bail!("{item} has no levels"),
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) enum Rearrangement {
    /// It stops at either end of the list.
    Shift {
        index: usize,
        by: isize,
    },
    Remove {
        index: usize,
    },
}

impl Rearrangement {
    pub(super) fn make<T>(self, list: &mut Vec<T>) {
        match self {
            Self::Remove { index } => drop(list.remove(index)),
            Self::Shift { index, by } => {
                let item = list.remove(index);
                list.insert(index.saturating_add_signed(by).min(list.len()), item);
            }
        }
    }
}

fn rearrange(document: &mut Document, list: ItemList, change: Rearrangement) -> Result<()> {
    let before = document.extras.item_ids.clone();
    match list {
        ItemList::Gaps => {
            change.make(&mut document.card_mut().critical_findings);
            change.make(&mut document.extras.item_ids.gaps);
        }
        ItemList::Steps => {
            change.make(&mut setup(document)?.steps);
            change.make(&mut document.extras.item_ids.steps);
        }
        ItemList::Fixes => change.make(&mut document.card_mut().fixes),
        ItemList::Log => change.make(&mut document.card_mut().reaudit_log),
        ItemList::Limitations => change.make(&mut document.card_mut().limitations),
        ItemList::Approving => change.make(&mut setup(document)?.approving),
        ItemList::Handling => change.make(&mut setup(document)?.handling),
        ItemList::Private => change.make(&mut document.audit.sheet.private),
    }
    document.follow_items(&before);
    Ok(())
}

fn setup(document: &mut Document) -> Result<&mut SafeSetup> {
    document.card_mut().safe_setup.as_mut().ok_or_else(|| gone("a safest setup"))
}

fn as_prose<const N: usize>(texts: [&mut String; N], evidence: &mut [Evidence]) {
    texts.into_iter().for_each(|text| *text = prose::from_typed(text));
    evidence.iter_mut().map(Evidence::note_mut).for_each(|text| *text = prose::from_typed(text));
}
