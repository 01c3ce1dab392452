//! The commits that were read last, with what has been worked out from each.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use lru::LruCache;
use parking_lot::Mutex;

use crate::error::refuse;
use crate::snapshot::{Repository, Snapshot, is_commit_id};
use crate::suggest::Analysis;

/// Each keeps its text in memory. A re-audit needs two, and a precedent or a second audit one more.
const COMMITS_KEPT: NonZeroUsize = NonZeroUsize::new(4).unwrap();
const SCOPES_KEPT: NonZeroUsize = NonZeroUsize::new(2).unwrap();

/// One commit of one clone. It stays usable after the cache has let go of it.
pub(crate) struct Code {
    pub snapshot: Arc<Snapshot>,
    /// By scope.
    pub analyses: Mutex<LruCache<Vec<String>, Arc<Analysis>>>,
}

impl Code {
    fn read(clone: &Repository, commit: &str) -> Result<Arc<Self>> {
        let snapshot = Arc::new(clone.snapshot(commit)?);
        Ok(Arc::new(Self { snapshot, analyses: Mutex::new(LruCache::new(SCOPES_KEPT)) }))
    }
}

/// Locked while its commit is being opened, so that callers who come meanwhile wait for the one result.
type Slot = Arc<Mutex<Option<Arc<Code>>>>;

pub(super) struct CodeCache(Mutex<LruCache<(PathBuf, String), Slot>>);

impl Default for CodeCache {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(COMMITS_KEPT)))
    }
}

impl CodeCache {
    /// A failure is not kept, so a clone that appears later is found.
    pub fn open(&self, folder: &Path, commit: &str) -> Result<Arc<Code>> {
        let key = (folder.to_owned(), commit.to_owned());
        let known = self.0.lock().get(&key).cloned();
        let slot = match known {
            Some(slot) => slot,
            None => {
                // Looked for first, so that a missing commit takes no other's place.
                clone_with(folder, commit)?;
                self.0.lock().get_or_insert(key, Slot::default).clone()
            }
        };
        let mut slot = slot.lock();
        if let Some(code) = &*slot {
            return Ok(code.clone());
        }
        Ok(slot.insert(Code::read(&Repository::open(folder)?, commit)?).clone())
    }

    /// For work on many audits, which must neither push the open audit's code out nor leave its own behind.
    pub fn open_in_passing(&self, folder: &Path, commit: &str) -> Result<Arc<Code>> {
        let known = self.0.lock().peek(&(folder.to_owned(), commit.to_owned())).cloned();
        let kept = known.and_then(|slot| slot.lock().clone());
        kept.map_or_else(|| Code::read(&clone_with(folder, commit)?, commit), Ok)
    }

    /// For when a clone may have gained files, or the rubric has changed.
    pub fn forget(&self, should_forget: impl Fn(&Path) -> bool) {
        let mut kept = self.0.lock();
        let keys: Vec<_> =
            kept.iter().map(|(key, _)| key.clone()).filter(|(folder, _)| should_forget(folder)).collect();
        for key in &keys {
            kept.pop(key);
        }
    }
}

fn clone_with(folder: &Path, commit: &str) -> Result<Repository> {
    let repository = Repository::open(folder)?;
    if !is_commit_id(commit) {
        return Err(refuse(format!("\"{commit}\" is not a commit's id"), "Check at a commit that the clone has."));
    }
    repository.resolve(commit)?;
    Ok(repository)
}
