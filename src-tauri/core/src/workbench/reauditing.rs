//! Carrying an audit to another commit, and working through what changed.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::session::Session;
use super::{Workbench, header};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::reaudit::{
    self, AlignedLine, CarriedCitation, CarriedSearch, Carry, ChangedBy, Decision, FileLines, Lead, Resolution,
    SideBySide, Step,
};
use crate::scorecard::{Evidence, prose};
use crate::snapshot::highlight::{Run, highlight};
use crate::snapshot::{Repository, Snapshot, Text};
use crate::store::{Audit, AuditId, CodeLocation, Sheet};

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct CarryQueue {
    pub old_commit: String,
    pub steps: Vec<Step>,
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

fn not_a_reaudit() -> anyhow::Error {
    refuse("this audit is not a re-audit", "Start one from the audit that it should follow.")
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

impl Workbench {
    /// Makes a new audit at `revision` of the clone in `folder`. The old audit stays as it is.
    pub fn start_reaudit(&self, id: AuditId, folder: &Path, revision: &str, cancel: &Cancel) -> Result<AuditId> {
        let method = self.method();
        let source = self.store.audit(id)?;
        let repository = Repository::open(folder)?;
        let new = repository.snapshot(revision)?;
        let pinned = &source.sheet.card.pinned_commit;
        if new.is_at(pinned) {
            return Err(refuse(
                format!("{revision} is the commit of this audit"),
                "Choose another commit, or fetch newer ones first.",
            ));
        }
        let old = repository.snapshot(pinned).ok().or_else(|| self.pinned_in_own_clone(id, pinned));
        let (mut card, mut carry) = reaudit::carry(&source.sheet.card, old.as_ref(), &new, cancel)?;
        reaudit::add_leads(&mut carry, method.rules(), old.as_ref(), &new, &source.sheet.effective_scope(), cancel)?;
        card.version = header::version(&new, &card.subpath);
        let mut private = source.sheet.private;
        let cited = private.iter_mut().flat_map(|note| &mut note.evidence).filter_map(Evidence::citation_mut);
        reaudit::carry_citations(cited, pinned, old.as_ref(), &new, cancel)?;

        let audit = Audit {
            sheet: Sheet { card, private, dismissed: Vec::new(), ..source.sheet },
            rubric: source.rubric,
            carried_from: Some(source.uid),
            carry: Some(carry),
            imported_as: source.imported_as,
            ..Audit::new(&method.rubric, Default::default())
        };
        self.store.create(
            &method.rubric,
            &audit,
            &CodeLocation { folder: Some(repository.root().to_owned()), stand_in: None },
        )
    }

    pub fn carry_queue(&self, id: AuditId) -> Result<CarryQueue> {
        let audit = self.store.audit(id)?;
        let carry = audit.carry.ok_or_else(not_a_reaudit)?;
        let mut steps = reaudit::queue(&self.method().rubric, &audit.sheet.card, &carry);
        for claim in steps.iter_mut().flat_map(|step| &mut step.claims) {
            (claim.text, claim.note) = (prose::to_typed(&claim.text), prose::to_typed(&claim.note));
        }
        Ok(CarryQueue {
            old_commit: carry.old_card.pinned_commit,
            steps,
            more_leads: carry.more_leads,
            missing: carry.missing,
        })
    }

    /// `candidate` shows the old lines beside those, and not beside the place that was found.
    pub fn carry_detail(&self, id: AuditId, step: &str, candidate: Option<&FileLines>) -> Result<CarryDetail> {
        self.with_both_commits(id, |carry, old, new| {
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
        &self,
        id: AuditId,
        step: &str,
        candidate: Option<&FileLines>,
        cancel: &Cancel,
    ) -> Result<Vec<(Vec<Run>, Vec<Run>)>> {
        self.with_both_commits(id, |carry, old, new| {
            let SideBySide { old_file, new_file, rows, .. } = reaudit::side_by_side(carry, step, old, new, candidate)?;
            let before = colours(old, old_file, rows.iter().map(|row| row.old.as_ref()), cancel)?;
            let after = colours(Some(new), new_file, rows.iter().map(|row| row.new.as_ref()), cancel)?;
            Ok(before.into_iter().zip(after).collect())
        })
    }

    pub fn changed_by(&self, id: AuditId, step: &str, cancel: &Cancel) -> Result<ChangedBy> {
        self.with_both_commits(id, |carry, old, new| reaudit::changed_by(carry, step, old, new, cancel))
    }

    pub fn resolve_step(&self, id: AuditId, step: &str, decision: Decision) -> Result<()> {
        let session = self.session(id)?;
        self.change(id, &"Resolve a step of the re-audit".into(), |audit| {
            let carry = audit.carry.as_mut().ok_or_else(not_a_reaudit)?;
            reaudit::resolve(&mut audit.sheet.card, carry, session.pinned_snapshot()?, step, decision)
        })
    }

    /// Records every open step where nothing changed as carried over, and says how many there were.
    pub fn accept_unchanged(&self, id: AuditId) -> Result<usize> {
        self.change(id, &"Carry over what is unchanged".into(), |audit| {
            let carry = audit.carry.as_mut().ok_or_else(not_a_reaudit)?;
            Ok(reaudit::accept_unchanged(&self.method().rubric, &audit.sheet.card, carry))
        })
    }

    fn with_both_commits<T>(
        &self,
        id: AuditId,
        work: impl FnOnce(&Carry, Option<&Snapshot>, &Snapshot) -> Result<T>,
    ) -> Result<T> {
        let audit = self.store.audit(id)?;
        let carry = audit.carry.as_ref().ok_or_else(not_a_reaudit)?;
        let session: &Session = &*self.session(id)?;
        let new = session.pinned_snapshot()?;
        let old = session.older.get_or_init(|| {
            let commit = &carry.old_card.pinned_commit;
            let in_source =
                || self.pinned_in_own_clone(self.store.find_by_uid(audit.carried_from.as_ref()?).ok()??, commit);
            new.repository().snapshot(commit).ok().or_else(in_source)
        });
        work(carry, old.as_ref(), new)
    }

    /// A fetch goes into another clone than the user's, which may be the only one that has the old commit.
    fn pinned_in_own_clone(&self, id: AuditId, commit: &str) -> Option<Snapshot> {
        Repository::open(&self.store.location(id).ok()?.folder?).ok()?.snapshot(commit).ok()
    }
}
