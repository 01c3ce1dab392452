//! Doing one thing to each of many audits, so that a failure stops nothing and a stop loses nothing.

use std::sync::mpsc;

use anyhow::Result;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use crate::cancel::Cancel;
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
            scope.spawn(move || std::iter::from_fn(next).try_for_each(|id| sender.send((id, work(id))).ok()));
        }
        for (id, outcome) in outcomes {
            ending.record(id, outcome.map_err(Failure::from));
            progress(ending.progress());
        }
    });
    ending
}

impl Library {
    /// Shows a failure on the audit's row, or takes an earlier one off it, and hands the outcome on.
    pub(crate) fn note_outcome<T>(&self, id: AuditId, outcome: Result<T>) -> Result<T> {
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
