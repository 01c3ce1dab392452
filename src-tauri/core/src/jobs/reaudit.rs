//! Starting a re-audit.

use anyhow::Result;

use super::header;
use crate::audit::edit::count_search;
use crate::audit::holding::CapEvidence;
use crate::audit::{Audit, Document, ReadFile, Sheet};
use crate::cancel::Cancel;
use crate::reaudit;
use crate::rubric::Rubric;
use crate::scorecard::{Evidence, ItemIds};
use crate::snapshot::Snapshot;
use crate::suggest::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Commits<'a> {
    /// That of the audit which is carried, if any clone has it.
    pub old: Option<&'a Snapshot>,
    pub new: &'a Snapshot,
}

/// A new audit at the new commit. With `rules`, it also looks for leads, which reads both commits whole.
pub(crate) fn carry_over(
    rubric: &Rubric,
    rules: Option<&Rules>,
    source: &Document,
    Commits { old, new }: Commits<'_>,
    cancel: &Cancel,
) -> Result<Document> {
    let sheet = &source.audit.sheet;
    let (mut card, mut carry) = reaudit::carry(&sheet.card, old, new, cancel)?;
    if let Some(rules) = rules {
        reaudit::add_leads(&mut carry, rules, old, new, &sheet.effective_scope(), cancel)?;
    }
    if !new.is_at(&sheet.card.pinned_commit) {
        card.version = header::version(new, &card.subpath);
    }
    // The id is the card's address, and must not follow a later change of name.
    card.id = sheet.card.exported_id();
    let mut private = sheet.private.clone();
    if !private.is_empty() {
        let cited = private.iter_mut().flat_map(|note| &mut note.evidence).filter_map(Evidence::citation_mut);
        reaudit::carry_citations(cited, &sheet.card.pinned_commit, old, new, cancel)?;
    }
    let mut amendments = source.extras.amendments.clone();
    if !amendments.is_empty() {
        reaudit::carry_anchors(amendments.anchors_mut(), &sheet.card.pinned_commit, old, new, cancel)?;
    }

    let mut document = Document::new(rubric, card.clone());
    document.audit = Audit {
        sheet: Sheet {
            card,
            private,
            tool_server: sheet.tool_server,
            scope: sheet.scope.clone(),
            dismissed: Vec::new(),
        },
        rubric: source.audit.rubric.clone(),
        carried_from: Some(source.audit.uid.clone()),
        carry: Some(carry),
        imported_as: source.audit.imported_as,
        ..document.audit
    };
    document.extras.item_ids = ItemIds::first_of(&sheet.card);
    document.extras.amendments = amendments;
    // The seals know where private evidence stood at the old commit.
    document.extras.sealed = source.extras.sealed.clone();
    document.renew_seals();
    document.set_project_kind(source.project_kind());
    document.mark_stale_prose(source, old, new);
    document.inherit_verdicts(source);
    carry_working_notes(source, &mut document, Commits { old, new }, cancel)?;
    Ok(document)
}

/// The challenge pass is not among them: a level must be challenged at its own commit.
fn carry_working_notes(source: &Document, carried: &mut Document, commits: Commits<'_>, cancel: &Cancel) -> Result<()> {
    let (Commits { old, new }, old_commit) = (commits, &source.card().pinned_commit);
    let is_unchanged = |read: &&ReadFile| new.entry(&read.file).is_some_and(|entry| entry.id.to_string() == read.blob);
    carried.extras.read_files = source.extras.read_files.iter().filter(is_unchanged).cloned().collect();
    carried.extras.outdated = source.extras.outdated.clone();

    let (mut pins, mut cap_evidence) = (source.extras.pins.clone(), source.extras.cap_evidence.clone());
    if pins.is_empty() && cap_evidence.is_empty() {
        return Ok(());
    }
    let shareable = source.without_private().extras.pins;
    pins.iter_mut().for_each(|pin| pin.was_private = !shareable.contains(pin));
    let of_caps = cap_evidence.iter_mut().flat_map(CapEvidence::all_mut);
    let cited = pins.iter_mut().map(|pin| &mut pin.evidence).chain(of_caps).filter_map(Evidence::citation_mut);
    reaudit::carry_citations(cited, old_commit, old, new, cancel)?;
    carried.extras.cap_evidence = cap_evidence;

    for mut pin in pins {
        pin.left_at = match &pin.evidence {
            Evidence::Citation(_) => carried.earlier_commit_of(&pin.evidence).map(str::to_owned),
            Evidence::Search(search) if count_search(new, &search.search, &search.scope).ok() == Some(search.hits) => {
                None
            }
            Evidence::Search(_) => Some(pin.left_at.as_ref().unwrap_or(old_commit).clone()),
        };
        // A pin that was left behind may have caught up with one that was made since.
        match carried.extras.pins.iter_mut().find(|known| known.id() == pin.id()) {
            Some(known) => {
                known.evidence.add_to_note(pin.evidence.note());
                known.was_private |= pin.was_private;
            }
            None => carried.extras.pins.push(pin),
        }
    }
    Ok(cancel.check()?)
}
