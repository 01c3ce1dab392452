//! Checking many audits against their clones, and measuring their drift.

use anyhow::Result;
use parking_lot::Mutex;

use super::batch::{BatchEnding, BatchProgress, run_batch};
use crate::cancel::Cancel;
use crate::library::{AuditHandle, Library};
use crate::reaudit::{self, Drift};
use crate::snapshot::Repository;
use crate::store::AuditId;

const NEWEST: &str = "HEAD";

impl Library {
    /// Runs the mechanical checks, and keeps the results on each row.
    pub fn check_many(&self, ids: &[AuditId], cancel: &Cancel, progress: impl FnMut(BatchProgress)) -> BatchEnding {
        let check = |id| self.audit(id).with_passing_code(|audit| audit.check_and_keep(cancel));
        run_batch(ids, cancel, progress, |id| self.note_outcome(id, check(id)))
    }

    /// With no revision, at each clone's newest commit. Only that drift is kept on the row.
    pub fn drift_of_many(
        &self,
        ids: &[AuditId],
        revision: Option<&str>,
        cancel: &Cancel,
        progress: impl FnMut(BatchProgress),
    ) -> (BatchEnding, Vec<(AuditId, Drift)>) {
        let drifts = Mutex::new(Vec::new());
        let ending = run_batch(ids, cancel, progress, |id| {
            let drift = match revision.filter(|revision| *revision != NEWEST) {
                Some(revision) => self.audit(id).drift(revision, cancel)?,
                None => self.note_outcome(id, self.audit(id).keep_drift(cancel))?,
            };
            drifts.lock().push((id, drift));
            Ok(())
        });
        let mut drifts = drifts.into_inner();
        drifts.sort_by_key(|(id, _)| *id);
        (ending, drifts)
    }
}

impl AuditHandle<'_> {
    pub(super) fn check_and_keep(self, cancel: &Cancel) -> Result<()> {
        let (rubric, document) = (&self.library.method().rubric, self.document()?);
        let problems = document.problem_list(rubric, Some(&*self.snapshot()?), cancel)?;
        self.library.store.keep_check(rubric, self.id, &document, &problems)
    }

    fn drift(self, revision: &str, cancel: &Cancel) -> Result<Drift> {
        let clone = Repository::open(&self.whereabouts()?.0)?;
        let (document, new) = (self.document()?, clone.snapshot(revision)?);
        let card = document.card();
        let old = (!new.is_at(&card.pinned_commit)).then(|| clone.snapshot(&card.pinned_commit).ok()).flatten();
        reaudit::drift(card, old.as_ref(), &new, cancel)
    }

    fn keep_drift(self, cancel: &Cancel) -> Result<Drift> {
        let drift = self.drift(NEWEST, cancel)?;
        self.library.store.keep_drift(self.id, &drift)?;
        Ok(drift)
    }
}
