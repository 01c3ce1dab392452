//! Two audits side by side: their diff, their agreement, and one audit made of both.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::Library;
use crate::audit::merge::{Choices, Clash};
use crate::audit::{Audit, Document, Extras};
use crate::error::refuse;
use crate::jobs::{self, ReportNode, report_tree};
use crate::reaudit::{self, CommitOrder, commit_order};
use crate::scorecard::{Level, MechanismKind, RatingRef, Scorecard};
use crate::snapshot::Repository;
use crate::store::{AuditId, ListedAudit};

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Comparison {
    /// In Markdown. It leads from the first audit to the second, unless a clone shows that the second's commit is older.
    pub diff: String,
    pub diff_tree: Vec<ReportNode>,
    /// Only for two audits of one commit.
    pub agreement: Option<Agreement>,
}

/// Over the ratings of default mechanisms that both have given a level. SA counts as L4.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Agreement {
    pub compared: usize,
    pub exact: usize,
    pub within_one: usize,
    pub differences: Vec<(RatingRef, Level, Level)>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Reconciled {
    /// `None` while there are clashes. Ask again with a choice for each.
    pub id: Option<AuditId>,
    pub clashes: Vec<Clash>,
}

impl Library {
    pub fn compare(&self, first: AuditId, second: AuditId) -> Result<Comparison> {
        let folders = [self.store.location(second)?.folder, self.store.location(first)?.folder];
        let [first, second] = [self.store.document(first)?, self.store.document(second)?];
        let follows_first = second.audit.carried_from.as_ref() == Some(&first.audit.uid);
        let carry = second.audit.carry.clone().filter(|_| follows_first);
        let (old, new) = (first.card(), second.card());
        let has_both = |clone: &Repository| [old, new].iter().all(|card| clone.resolve(&card.pinned_commit).is_ok());
        let clone = folders.iter().flatten().filter_map(|folder| Repository::open(folder).ok()).find(has_both);
        let diff = jobs::compare(&self.method().rubric, &first, &second, carry, clone.as_ref())?.to_markdown();
        let agreement = (old.pinned_commit == new.pinned_commit).then(|| agreement(old, new));
        Ok(Comparison { diff_tree: report_tree(&diff), diff, agreement })
    }

    /// Makes a third audit of two independent audits of one commit. Both stay as they are.
    pub fn reconcile(&self, mine: AuditId, theirs: AuditId, choices: &Choices) -> Result<Reconciled> {
        let [my_audit, their_audit] = [self.store.document(mine)?, self.store.document(theirs)?];
        if my_audit.card().pinned_commit != their_audit.card().pinned_commit {
            return Err(refuse("the two audits are of different commits", "Re-audit one at the other's commit first."));
        }
        let is_stale = |document: &Document| {
            document.carry().is_ok_and(|carry| reaudit::has_stale_evidence(document.card(), carry))
        };
        if is_stale(&my_audit) || is_stale(&their_audit) {
            return Err(refuse(
                "one of the two is a re-audit that still holds evidence from its old commit",
                "Resolve the stale steps in its queue first.",
            ));
        }
        let rubric = &self.method().rubric;
        let blank = Document::new(rubric, Scorecard::blank(rubric));
        let only_sheet = |document: &Document| {
            let mut sheet_only = blank.clone();
            sheet_only.audit.sheet = document.audit.sheet.clone();
            sheet_only.proposals = document.proposals.clone();
            let Extras {
                rulings, amendments, project_kind, pins, read_files, cap_evidence, challenges, outdated, ..
            } = document.extras.clone();
            sheet_only.extras = Extras {
                rulings,
                amendments,
                project_kind,
                pins,
                read_files,
                cap_evidence,
                challenges,
                outdated,
                ..Extras::default()
            };
            sheet_only
        };
        let mut merged = only_sheet(&my_audit).merged_with(&only_sheet(&their_audit), None, &within_sheet(choices))?;
        if !merged.clashes.is_empty() {
            merged.clashes.iter_mut().for_each(|clash| clash.path = clash.path.replacen(SHEET, "", 1));
            return Ok(Reconciled { id: None, clashes: merged.clashes });
        }
        let mut document = merged.value;
        document.audit = Audit {
            imported_as: my_audit.audit.imported_as.or(their_audit.audit.imported_as),
            sheet: document.audit.sheet.clone(),
            ..Audit::new(rubric, document.card().clone())
        };
        // A pin on lines that were once private must stay out of the third audit's portable file too.
        document.extras.sealed = [my_audit.extras.sealed, their_audit.extras.sealed].concat();
        document.renew_seals();
        let id = self.store.add(rubric, &document, &self.store.location(mine)?)?;
        Ok(Reconciled { id: Some(id), clashes: Vec::new() })
    }
}

/// Puts each audit before those whose commits descend from its own. Where no clone can tell, their order stays.
pub(super) fn in_history_order(audits: Vec<ListedAudit>) -> Vec<ListedAudit> {
    let folders: BTreeSet<_> = audits.iter().filter_map(|audit| audit.folder.as_deref()).collect();
    let clones: Vec<_> = folders.into_iter().filter_map(|folder| Repository::open(Path::new(folder)).ok()).collect();
    let mut ordered: Vec<ListedAudit> = Vec::new();
    for audit in audits {
        let is_descendant = |other: &ListedAudit| {
            let (own, other) = (&audit.summary.commit, &other.summary.commit);
            clones.iter().any(|clone| commit_order(clone, own, other) == CommitOrder::Forward)
        };
        let position = ordered.iter().position(is_descendant).unwrap_or(ordered.len());
        ordered.insert(position, audit);
    }
    ordered
}

/// Only the sheets are reconciled, so the paths of their clashes start inside the sheet.
const SHEET: &str = "sheet/";

fn within_sheet(choices: &Choices) -> Choices {
    choices.iter().map(|(path, side)| (format!("{SHEET}{path}"), *side)).collect()
}

fn agreement(first: &Scorecard, second: &Scorecard) -> Agreement {
    let mut agreement = Agreement::default();
    for criterion in &first.criteria {
        for (parameter, _) in criterion.default.ratings.iter() {
            let at = RatingRef { criterion: criterion.id.clone(), mechanism: MechanismKind::Default, parameter };
            let (Some(a), Some(b)) = (first.level_at(&at), second.level_at(&at)) else { continue };
            agreement.compared += 1;
            agreement.exact += usize::from(a == b);
            agreement.within_one += usize::from(a.number().abs_diff(b.number()) <= 1);
            agreement.differences.extend((a != b).then_some((at, a, b)));
        }
    }
    agreement
}
