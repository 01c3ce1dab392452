//! Doing one thing to each of many audits, so that a failure stops nothing and a stop loses nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use anyhow::Result;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use crate::cancel::Cancel;
use crate::error::refuse;
use crate::library::{Failure, Library};
use crate::store::AuditId;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct BatchProgress {
    /// With those that failed.
    pub done: usize,
    pub all: usize,
    pub failed: usize,
    /// What is going on, where one audit takes long. Often empty.
    pub detail: String,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[non_exhaustive]
pub struct BatchEnding {
    pub done: Vec<AuditId>,
    pub failed: Vec<(AuditId, Failure)>,
    /// What a stop left undone. To resume, run the batch on these.
    pub left: Vec<AuditId>,
}

impl BatchEnding {
    pub(crate) fn of(ids: &[AuditId]) -> Self {
        Self { left: ids.to_vec(), ..Self::default() }
    }

    pub(crate) fn progress(&self) -> BatchProgress {
        let (failed, done) = (self.failed.len(), self.done.len() + self.failed.len());
        BatchProgress { done, all: done + self.left.len(), failed, detail: String::new() }
    }

    /// An audit whose work was cancelled is still left.
    pub(crate) fn record(&mut self, id: AuditId, outcome: Result<(), Failure>) {
        match outcome {
            Ok(()) => self.done.push(id),
            Err(failure) if failure.cancelled => return,
            Err(failure) => self.failed.push((id, failure)),
        }
        self.left.retain(|other| *other != id);
    }
}

/// Each worker holds one audit's code, so their number bounds the memory.
const WORKERS: usize = 2;

pub(super) fn run_batch(
    ids: &[AuditId],
    cancel: &Cancel,
    mut progress: impl FnMut(BatchProgress),
    work: impl Fn(AuditId) -> Result<()> + Sync,
) -> BatchEnding {
    let mut ending = BatchEnding::of(ids);
    progress(ending.progress());
    let waiting = Mutex::new(ids.iter().copied());
    let next = || cancel.check().ok().and_then(|()| waiting.lock().next());
    let (sender, outcomes) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, WORKERS) {
            let (next, work) = (&next, &work);
            let send_outcome = move |id| sender.send((id, surviving_bugs(|| work(id)))).ok();
            scope.spawn(move || std::iter::from_fn(next).try_for_each(send_outcome));
        }
        for (id, outcome) in outcomes {
            ending.record(id, outcome.map_err(Failure::from));
            progress(ending.progress());
        }
    });
    ending
}

/// A panic is the failure of one audit. The store's transaction is rolled back, and no lock stays taken.
fn surviving_bugs<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(refuse("Rubricator met a bug in this audit", "Please report it, with the card.")))
}

impl Library {
    /// Shows a failure of `work` on the audit's row, or takes an earlier one off it, and hands the outcome on.
    pub(crate) fn attempt<T>(&self, id: AuditId, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outcome = surviving_bugs(work);
        let failure = match &outcome {
            Ok(_) => None,
            Err(error) => Some(Failure::of(error)),
        };
        if !failure.as_ref().is_some_and(|failure| failure.cancelled) {
            let words = failure.map(|it| format!("{}. {}", it.cause, it.remedy.unwrap_or_default()).trim().to_owned());
            // The caller reports the outcome too, so a row that cannot be written loses nothing.
            let _ = self.store.keep_failure(id, words);
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_one_audit_and_no_other() {
        let work = |id| if id < 3 { panic!("a bug") } else { Ok(()) };
        let ending = run_batch(&[1, 2, 3], &Cancel::default(), |_| (), work);
        assert_eq!((ending.done, ending.failed.len(), ending.left.len()), (vec![3], 2, 0));
    }
}
