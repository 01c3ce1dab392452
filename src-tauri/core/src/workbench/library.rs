//! Listing, finding and deleting audits.

use anyhow::Result;

use super::Workbench;
use crate::store::{AuditId, ListedAudit};

impl Workbench {
    /// Deleted audits too, the last touched first.
    pub fn library(&self) -> Result<Vec<ListedAudit>> {
        self.store.list()
    }

    /// Full-text search. Each word must occur, as the start of a word.
    pub fn find_audits(&self, words: &str) -> Result<Vec<AuditId>> {
        self.store.find(words)
    }

    /// The audits of the same project as this one, oldest first.
    pub fn series(&self, id: AuditId) -> Result<Vec<ListedAudit>> {
        let project = |audit: &ListedAudit| match audit.summary.repo_url.as_str() {
            "" => (audit.folder.clone(), audit.summary.subpath.clone()),
            url => (Some(url.to_lowercase()), audit.summary.subpath.clone()),
        };
        let mut audits = self.store.list()?;
        let own = audits.iter().find(|audit| audit.id == id).map(project);
        audits.retain(|audit| !audit.deleted && Some(project(audit)) == own);
        audits.sort_by(|a, b| (&a.summary.date, a.id).cmp(&(&b.summary.date, b.id)));
        Ok(audits)
    }

    /// Nothing is erased, so `false` brings them back.
    pub fn set_deleted(&self, ids: &[AuditId], deleted: bool) -> Result<()> {
        self.store.set_deleted(ids, deleted)
    }
}
