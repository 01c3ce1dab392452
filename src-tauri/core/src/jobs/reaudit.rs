//! Starting a re-audit.

use anyhow::Result;

use super::header;
use crate::audit::{Audit, Document, Sheet};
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
    Ok(document)
}
