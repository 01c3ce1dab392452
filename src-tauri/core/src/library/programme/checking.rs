//! Checking many audits against their clones, and measuring their drift.

use anyhow::Result;
use parking_lot::Mutex;

use super::batch::{BatchEnding, BatchProgress, run_batch};
use super::newest::newest_commit;
use crate::cancel::Cancel;
use crate::library::{AuditHandle, Library};
use crate::reaudit::{self, Drift};
use crate::snapshot::Repository;
use crate::store::AuditId;

impl Library {
    /// Runs the mechanical checks, and keeps the results on each row.
    pub fn check_many(&self, ids: &[AuditId], cancel: &Cancel, progress: impl FnMut(BatchProgress)) -> BatchEnding {
        let check = |id| self.audit(id).with_passing_code(|audit| audit.check_and_keep(cancel));
        run_batch(ids, cancel, progress, |id| self.attempt(id, || check(id)))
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
            let measure = || self.audit(id).drift(revision, cancel);
            // That a clone lacks some branch or tag is no fault for the row to show.
            let drift = if matches!(revision, None | Some("HEAD")) { self.attempt(id, measure) } else { measure() }?;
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

    fn drift(self, revision: Option<&str>, cancel: &Cancel) -> Result<Drift> {
        let clone = Repository::open(&self.whereabouts()?.0)?;
        let newest = newest_commit(&clone);
        let new = clone.snapshot(revision.or(newest.as_deref()).unwrap_or("HEAD"))?;
        let document = self.document()?;
        let card = document.card();
        let old = (!new.is_at(&card.pinned_commit)).then(|| clone.snapshot(&card.pinned_commit).ok()).flatten();
        let drift = reaudit::drift(card, old.as_ref(), &new, cancel)?;
        if newest.is_some_and(|newest| newest == drift.to) {
            self.library.store.keep_drift(self.id, &drift)?;
        }
        Ok(drift)
    }
}
