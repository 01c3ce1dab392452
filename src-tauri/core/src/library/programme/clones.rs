//! Finding the clones of many audits in a folder, and fetching those that are not there.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::batch::{BatchEnding, BatchProgress, run_batch};
use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::library::{AuditHandle, Failure, Library};
use crate::snapshot::{CloneProgress, Repository, is_commit_id};
use crate::store::{AuditId, CodeLocation};
use crate::wording::short_commit;

/// Enough for host/group/subgroup/owner/name/repo. It also ends a loop of links.
const DEEPEST: usize = 6;

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FoundClones {
    /// For each commit that was sought, the first clone that has it.
    pub by_commit: HashMap<String, PathBuf>,
    pub clones: usize,
    /// Folders that look like clones, and do not open.
    pub unreadable: Vec<Failure>,
}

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

/// Looks for commits in every clone at or below a folder, bare or not. One clone is open at a time.
pub fn find_clones(folder: &Path, commits: impl IntoIterator<Item = String>, cancel: &Cancel) -> Result<FoundClones> {
    if let Err(error) = std::fs::read_dir(folder) {
        let cause = format!("cannot read the folder {}: {}", folder.display(), in_words(&error));
        return Err(refuse(cause, "Choose the folder that holds the clones."));
    }
    let mut folders = Vec::new();
    collect_clones(folder, 0, cancel, &mut folders)?;
    if folders.is_empty() {
        let cause = format!("there is no git clone in {}, nor up to {DEEPEST} folders below it", folder.display());
        return Err(refuse(cause, "Choose the folder that holds the clones."));
    }
    let mut sought: BTreeSet<_> = commits.into_iter().collect();
    let mut found = FoundClones { clones: folders.len(), ..FoundClones::default() };
    for folder in folders {
        cancel.check()?;
        match Repository::open(&folder) {
            Ok(clone) => {
                let here = sought.extract_if(.., |commit| has_commit(&clone, commit));
                found.by_commit.extend(here.map(|commit| (commit, clone.root().to_owned())));
            }
            Err(failure) => found.unreadable.push(failure.into()),
        }
    }
    Ok(found)
}

fn collect_clones(folder: &Path, depth: usize, cancel: &Cancel, clones: &mut Vec<PathBuf>) -> Result<()> {
    cancel.check()?;
    let is_bare = folder.join("HEAD").is_file() && folder.join("objects").is_dir();
    let has_work_tree = folder.join(".git").exists();
    if is_bare || has_work_tree {
        clones.push(folder.to_owned());
    }
    // The folder that was given may be under version control itself, and still hold clones.
    if is_bare || (has_work_tree && depth > 0) || depth == DEEPEST {
        return Ok(());
    }
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let inside: BTreeSet<_> = entries.filter(|path| path.is_dir() && !path.ends_with(".git")).collect();
    inside.iter().try_for_each(|path| collect_clones(path, depth + 1, cancel, clones))
}

fn has_commit(clone: &Repository, commit: &str) -> bool {
    is_commit_id(commit) && clone.with_git(|git| git.find_commit_by_prefix(commit).map(drop)).is_ok()
}

impl Library {
    /// Gives each audit the clone below `folder` that has its commit. An audit whose own clone has it is left alone.
    pub fn attach_clones(
        &self,
        folder: &Path,
        cancel: &Cancel,
        progress: impl FnMut(BatchProgress),
    ) -> Result<Attached> {
        let mut lacking = self.list()?;
        lacking.retain(|audit| {
            let clone = || Repository::open(Path::new(audit.folder.as_ref()?)).ok();
            !audit.deleted && !clone().is_some_and(|clone| has_commit(&clone, &audit.summary.commit))
        });
        let commits: HashMap<_, _> = lacking.into_iter().map(|audit| (audit.id, audit.summary.commit)).collect();
        let FoundClones { by_commit, clones, unreadable } = find_clones(folder, commits.values().cloned(), cancel)?;
        let ids: BTreeSet<_> = commits.keys().copied().collect();
        let (matched, unmatched): (Vec<_>, Vec<_>) =
            ids.into_iter().partition(|id| by_commit.contains_key(&commits[id]));
        let attach = |id| self.note_outcome(id, self.audit(id).attach_in_passing(&by_commit[&commits[&id]]));
        Ok(Attached { clones, unreadable, unmatched, ending: run_batch(&matched, cancel, progress, attach) })
    }

    /// Downloads each audit's repository from the address on its card, then attaches and checks it. They go one at a
    /// time, since two audits may share a clone.
    pub fn fetch_many(&self, ids: &[AuditId], cancel: &Cancel, mut progress: impl FnMut(BatchProgress)) -> BatchEnding {
        let mut ending = BatchEnding::of(ids);
        for &id in ids.iter().take_while(|_| cancel.check().is_ok()) {
            let so_far = ending.progress();
            let fetched = self.audit(id).fetch_and_check(cancel, |detail| progress(BatchProgress { detail, ..so_far }));
            ending.record(id, self.note_outcome(id, fetched).map_err(Failure::from));
        }
        ending
    }
}

impl AuditHandle<'_> {
    fn attach_in_passing(self, clone: &Path) -> Result<()> {
        self.library.store.set_location(self.id, &CodeLocation { folder: Some(clone.to_owned()), stand_in: None })?;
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
