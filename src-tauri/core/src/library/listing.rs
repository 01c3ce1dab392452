//! Listing, finding and deleting audits, and noticing what other processes do to them.

use std::time::Duration;

use anyhow::Result;

use super::Library;
use super::comparing::in_history_order;
use crate::cancel::Cancel;
use crate::store::{AuditId, LibraryRow, ListedAudit};

const LOOK_EVERY: Duration = Duration::from_millis(250);

impl Library {
    /// Deleted audits too, the last touched first.
    pub fn list(&self) -> Result<Vec<ListedAudit>> {
        self.store.list()
    }

    /// The same, with what is known of each audit's checks and verification.
    pub fn rows(&self) -> Result<Vec<LibraryRow>> {
        self.store.rows()
    }

    /// Calls `changed` once at the start, and then soon after each write by another process, until it is cancelled.
    pub fn watch(&self, cancel: &Cancel, mut changed: impl FnMut()) {
        let mut seen = None;
        while cancel.check().is_ok() {
            // A store that cannot be read is reported by whatever needs it next.
            if let Ok(version) = self.store.outside_changes()
                && seen.replace(version) != Some(version)
            {
                changed();
            }
            std::thread::sleep(LOOK_EVERY);
        }
    }

    /// Full-text search. Each word must occur, as the start of a word.
    pub fn find_audits(&self, words: &str) -> Result<Vec<AuditId>> {
        self.store.find(words)
    }

    /// The audits of the same project as this one, oldest first: by commit where a clone can tell, or else by date.
    pub fn series(&self, id: AuditId) -> Result<Vec<ListedAudit>> {
        let mut audits = self.store.list()?;
        let own = audits.iter().find(|audit| audit.id == id).map(ListedAudit::project);
        audits.retain(|audit| !audit.deleted && Some(audit.project()) == own);
        audits.sort_by(|a, b| (&a.summary.date, a.id).cmp(&(&b.summary.date, b.id)));
        Ok(in_history_order(audits))
    }

    /// Nothing is erased, so `false` brings them back.
    pub fn set_deleted(&self, ids: &[AuditId], deleted: bool) -> Result<()> {
        self.store.set_deleted(ids, deleted)
    }
}
