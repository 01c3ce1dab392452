//! Carrying an audit to another commit, and working through what changed.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::jobs::{self, Commits};
use crate::reaudit::{
    self, AlignedLine, CarriedCitation, CarriedSearch, Carry, CarryStep, ChangedBy, FileLines, Lead, Resolution,
    SideBySide,
};
use crate::snapshot::highlight::{Run, highlight};
use crate::snapshot::{Repository, Snapshot, Text};
use crate::store::{AuditId, CodeLocation};

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct CarryQueue {
    pub old_commit: String,
    pub steps: Vec<CarryStep>,
    /// Lesser leads that are not among the steps.
    pub more_leads: usize,
    /// What the clone lacks, in sentences.
    pub missing: Vec<String>,
}

/// What there is to see of one step. It is a citation, a search or a lead.
#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct CarryDetail {
    pub citation: Option<CarriedCitation>,
    pub search: Option<CarriedSearch>,
    pub lead: Option<Lead>,
    pub resolution: Option<Resolution>,
    pub sides: Option<SideBySide>,
}

/// A line that is not the snapshot's own, such as a card's captured text, stays plain.
fn colours<'a>(
    snapshot: Option<&Snapshot>,
    file: Option<String>,
    lines: impl Iterator<Item = Option<&'a AlignedLine>> + Clone,
    cancel: &Cancel,
) -> Result<Vec<Vec<Run>>> {
    let file = file.unwrap_or_default();
    let text = snapshot.and_then(|snapshot| snapshot.text(&file).ok()).unwrap_or_else(|| Text::new(""));
    let last = lines.clone().flatten().map(|line| line.number).max().unwrap_or(0);
    let coloured = highlight(&file, &text).take(last as usize).map(|runs| cancel.check().map(|()| runs));
    let coloured: Vec<_> = coloured.collect::<Result<_, _>>()?;
    let is_own = |line: &&AlignedLine| {
        text.line(line.number) == Some(&line.runs.iter().map(|run| run.text.as_str()).collect::<String>())
    };
    Ok(lines
        .map(|line| line.filter(is_own).map_or(Vec::new(), |line| coloured[line.number as usize - 1].clone()))
        .collect())
}

impl AuditHandle<'_> {
    /// Makes a new audit at `revision` of the clone in `folder`. The old audit stays as it is.
    pub fn start_reaudit(self, folder: &Path, revision: &str, cancel: &Cancel) -> Result<AuditId> {
        let (library, method) = (self.library, self.library.method());
        let source = self.document()?;
        let repository = Repository::open(folder)?;
        let new = library.code.open(repository.root(), &repository.resolve(revision)?.id)?;
        let pinned = &source.card().pinned_commit;
        if new.snapshot.is_at(pinned) {
            let remedy = "Choose another commit, or fetch newer ones first.";
            return Err(refuse(format!("{revision} is the commit of this audit"), remedy));
        }
        let old = self.in_either_clone(repository.root(), Some(self.id), pinned);
        let commits = Commits { old: old.as_deref(), new: &new.snapshot };
        let document = jobs::carry_over(&method.rubric, Some(method.rules()), &source, commits, cancel)?;
        let location = CodeLocation { folder: Some(repository.root().to_owned()), stand_in: None };
        library.store.add(&method.rubric, &document, &location)
    }

    /// `candidate` shows the old lines beside those, and not beside the place that was found.
    pub fn carry_detail(self, step: &str, candidate: Option<&FileLines>) -> Result<CarryDetail> {
        self.with_both_commits(|carry, old, new| {
            let search = carry.searches.get(step).cloned();
            Ok(CarryDetail {
                citation: carry.citations.get(step).cloned(),
                lead: carry.leads.get(step).cloned(),
                resolution: carry.resolutions.get(step).cloned(),
                sides: search.is_none().then(|| reaudit::side_by_side(carry, step, old, new, candidate)).transpose()?,
                search,
            })
        })
    }

    /// For each row of [`CarryDetail::sides`], the colours of its old and its new line. They take longer than the rows.
    pub fn carry_colours(
        self,
        step: &str,
        candidate: Option<&FileLines>,
        cancel: &Cancel,
    ) -> Result<Vec<(Vec<Run>, Vec<Run>)>> {
        self.with_both_commits(|carry, old, new| {
            let SideBySide { old_file, new_file, rows, .. } = reaudit::side_by_side(carry, step, old, new, candidate)?;
            let before = colours(old, old_file, rows.iter().map(|row| row.old.as_ref()), cancel)?;
            let after = colours(Some(new), new_file, rows.iter().map(|row| row.new.as_ref()), cancel)?;
            Ok(before.into_iter().zip(after).collect())
        })
    }

    pub fn changed_by(self, step: &str, cancel: &Cancel) -> Result<ChangedBy> {
        self.with_both_commits(|carry, old, new| reaudit::changed_by(carry, step, old, new, cancel))
    }

    fn with_both_commits<T>(self, work: impl FnOnce(&Carry, Option<&Snapshot>, &Snapshot) -> Result<T>) -> Result<T> {
        let document = self.document()?;
        let carry = document.carry()?;
        let new = self.snapshot()?;
        if !new.is_at(&carry.commit) {
            return Err(refuse("this is not the commit of the re-audit", "Choose a clone that has it, or fetch it."));
        }
        let source = document.audit.carried_from.as_ref().map(|uid| self.library.store.find_by_uid(uid));
        let source = source.transpose()?.flatten();
        let old = self.in_either_clone(new.repository().root(), source, &carry.old_card.pinned_commit);
        work(carry, old.as_deref(), &new)
    }

    /// A fetch goes into another clone than the user's, so only the clone of the `source` audit may have its commit.
    fn in_either_clone(self, folder: &Path, source: Option<AuditId>, commit: &str) -> Option<Arc<Snapshot>> {
        let open = |folder: &Path| self.library.code.open(folder, commit).ok();
        let in_source = || open(&self.library.store.location(source?).ok()?.folder?);
        open(folder).or_else(in_source).map(|code| code.snapshot.clone())
    }
}
