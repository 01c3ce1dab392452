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
    self, CarriedCitation, CarriedSearch, Carry, ChangedBy, Decision, FileLines, Lead, Resolution, SideBySide, Step,
};
use crate::scorecard::prose;
use crate::snapshot::{Repository, Snapshot};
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

impl Workbench {
    /// Makes a new audit at `revision` of the clone in `folder`. The old audit stays as it is.
    pub fn start_reaudit(&self, id: AuditId, folder: &Path, revision: &str, cancel: &Cancel) -> Result<AuditId> {
        let method = self.method();
        let source = self.store.audit(id)?;
        let repository = Repository::open(folder)?;
        let new = repository.snapshot(revision)?;
        let pinned = &source.sheet.card.pinned_commit;
        if new.commit().id == *pinned {
            return Err(refuse(
                format!("{revision} is the commit of this audit"),
                "Choose another commit, or fetch newer ones first.",
            ));
        }
        let old = repository.snapshot(pinned).ok().or_else(|| self.pinned_in_own_clone(id, pinned));
        let (mut card, mut carry) = reaudit::carry(&source.sheet.card, old.as_ref(), &new, cancel)?;
        reaudit::add_leads(&mut carry, method.rules(), old.as_ref(), &new, &source.sheet.effective_scope(), cancel)?;
        card.version = header::version(&new, &card.subpath);

        let audit = Audit {
            sheet: Sheet { card, dismissed: Vec::new(), ..source.sheet },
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
