//! Giving many audits their clones: from a folder, or by fetching them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::batch::{BatchEnding, BatchProgress, run_batch};
use super::finding::{FoundClones, Shortfall, find_clones, has_commit};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::library::{AuditHandle, Failure, Library};
use crate::snapshot::{CloneProgress, Repository};
use crate::store::{AuditId, CodeLocation, LibraryRow};
use crate::wording::short_commit;

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct Attached {
    pub clones: usize,
    pub unreadable: Vec<Failure>,
    /// Audits that still have no clone with their commit.
    pub unmatched: Vec<AuditId>,
    /// Of the audits that were matched.
    pub ending: BatchEnding,
}

/// An audit that a better clone would help.
struct Wanting {
    id: AuditId,
    commit: String,
    /// Its own clone, if that has the commit.
    own: Option<PathBuf>,
    is_stand_in: bool,
}

impl Wanting {
    fn of(row: LibraryRow) -> Option<Self> {
        let LibraryRow { audit, evidence, is_stand_in, .. } = row;
        let (id, commit) = (audit.id, audit.summary.commit);
        let has_it = |folder: &PathBuf| Repository::open(folder).is_ok_and(|clone| has_commit(&clone, &commit));
        let own = audit.folder.map(PathBuf::from).filter(has_it);
        let is_served = own.is_some() && !is_stand_in && evidence.is_some_and(|tally| tally.unchecked == 0);
        (!is_served).then_some(Self { id, commit, own, is_stand_in })
    }

    /// The clone to attach, unless the audit is best left as it is.
    fn better<'a>(&'a self, found: Option<&'a PathBuf>) -> Option<&'a PathBuf> {
        let Some(own) = &self.own else { return found };
        let lacks = |clone| Shortfall::of(clone, &self.commit);
        found.filter(|found| *found != own && lacks(found) < lacks(own)).or(self.is_stand_in.then_some(own))
    }
}

impl Library {
    /// Gives each audit the most complete clone below `folder` that has its commit. An audit keeps a clone that has
    /// the commit, unless some of its evidence is unchecked and the other clone is more complete.
    pub fn attach_clones(
        &self,
        folder: &Path,
        cancel: &Cancel,
        progress: impl FnMut(BatchProgress),
    ) -> Result<Attached> {
        let mut wanting: Vec<_> =
            self.rows()?.into_iter().filter(|row| !row.audit.deleted).filter_map(Wanting::of).collect();
        wanting.sort_by_key(|audit| audit.id);
        let commits = wanting.iter().map(|audit| audit.commit.clone());
        let FoundClones { by_commit, clones, unreadable } = find_clones(folder, commits, cancel)?;
        let (mut matched, mut unmatched) = (BTreeMap::new(), Vec::new());
        for audit in &wanting {
            cancel.check()?;
            match audit.better(by_commit.get(&audit.commit)) {
                Some(clone) => _ = matched.insert(audit.id, clone),
                None => unmatched.extend(audit.own.is_none().then_some(audit.id)),
            }
        }
        let attach = |id| self.attempt(id, || self.audit(id).attach_in_passing(matched[&id]));
        let ending = run_batch(&Vec::from_iter(matched.keys().copied()), cancel, progress, attach);
        Ok(Attached { clones, unreadable, unmatched, ending })
    }

    /// Downloads each audit's repository from the address on its card, then attaches and checks it. They go one at a
    /// time, since two audits may share a clone.
    pub fn fetch_many(&self, ids: &[AuditId], cancel: &Cancel, mut progress: impl FnMut(BatchProgress)) -> BatchEnding {
        let mut ending = BatchEnding::of(ids);
        for &id in ids.iter().take_while(|_| cancel.check().is_ok()) {
            let so_far = ending.progress();
            let fetch =
                || self.audit(id).fetch_and_check(cancel, |detail| progress(BatchProgress { detail, ..so_far }));
            ending.record(id, self.attempt(id, fetch).map_err(Failure::from));
        }
        ending
    }
}

impl AuditHandle<'_> {
    fn attach_in_passing(self, clone: &Path) -> Result<()> {
        let location = CodeLocation { folder: Some(clone.to_owned()), stand_in: None };
        self.library.store.relocate(&self.library.method().rubric, self.id, &location)?;
        self.with_passing_code(|audit| audit.capture_citations())
    }

    fn fetch_and_check(self, cancel: &Cancel, mut tell: impl FnMut(String)) -> Result<()> {
        let card = self.document()?.audit.sheet.card;
        let (url, commit) = (&card.repo_url, &card.pinned_commit);
        tell(url.clone());
        let progress = |now: CloneProgress| tell(format!("{url}: {} of {} objects", now.objects, now.total_objects));
        let clone = self.library.download(url, Some(commit), cancel, progress)?;
        if !has_commit(&Repository::open(&clone)?, commit) {
            let cause = format!("{url} no longer has the commit {}", short_commit(commit));
            return Err(refuse(
                cause,
                "Give the library a fork that has it, or open the audit and check at another commit.",
            ));
        }
        self.attach_in_passing(&clone)?;
        self.with_passing_code(|audit| audit.check_and_keep(cancel))
    }
}
