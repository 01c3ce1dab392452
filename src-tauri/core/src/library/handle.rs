//! One audit of the library, and the way to its code.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::Library;
use super::code_cache::Code;
use super::failure::Failure;
use crate::audit::Document;
use crate::audit::blind::Blindfold;
use crate::error::refuse;
use crate::scorecard::RepoPath;
use crate::snapshot::{CommitInfo, Repository, Snapshot};
use crate::store::{AuditId, CodeLocation};

/// It holds nothing of the audit but its number, so each call sees what is stored at that moment.
#[derive(Clone, Copy)]
pub struct AuditHandle<'a> {
    pub(crate) library: &'a Library,
    pub(crate) id: AuditId,
    /// Set only within [`Self::with_passing_code`].
    passing_code: Option<&'a Arc<Code>>,
}

/// Whether an audit's code is at hand.
#[derive(Debug, Clone, Serialize, TS)]
pub struct CodeStatus {
    pub folder: Option<String>,
    /// The commit that is being read, or `None` with a `failure`.
    pub commit: Option<CommitInfo>,
    pub failure: Option<Failure>,
    /// The clone opens, so a failure means that it lacks the commit.
    pub has_clone: bool,
    /// `commit` is not the pinned one.
    pub is_stand_in: bool,
    pub readme: Option<String>,
}

impl Library {
    /// If there is no such audit, the handle's first call says so.
    pub fn audit(&self, id: AuditId) -> AuditHandle<'_> {
        AuditHandle { library: self, id, passing_code: None }
    }
}

impl AuditHandle<'_> {
    pub(crate) fn document(self) -> Result<Document> {
        self.library.store.document(self.id)
    }

    pub(crate) fn blindfold(self, document: &Document) -> Result<Blindfold> {
        Ok(Blindfold::new(document, self.library.settings()?.blind))
    }

    pub fn pinned_commit(self) -> Result<String> {
        self.library.store.pinned_commit(self.id)
    }

    /// The clone, and the pinned commit or the one that stands in for it.
    pub(super) fn whereabouts(self) -> Result<(PathBuf, String)> {
        let store = &self.library.store;
        let CodeLocation { folder, stand_in } = store.location(self.id)?;
        let folder = folder.ok_or_else(|| {
            refuse("this audit has no clone yet", "Choose one to read the code and check the evidence.")
        })?;
        let commit = stand_in.map_or_else(|| self.pinned_commit(), Ok)?;
        Ok((folder, commit))
    }

    pub(super) fn code(self) -> Result<Arc<Code>> {
        if let Some(code) = self.passing_code {
            return Ok(code.clone());
        }
        let (folder, commit) = self.whereabouts()?;
        self.library.code.open(&folder, &commit)
    }

    /// The code that `work` reads is let go when it ends.
    pub(super) fn with_passing_code<T>(self, work: impl FnOnce(AuditHandle<'_>) -> Result<T>) -> Result<T> {
        let (folder, commit) = self.whereabouts()?;
        let code = self.library.code.open_in_passing(&folder, &commit)?;
        work(AuditHandle { library: self.library, id: self.id, passing_code: Some(&code) })
    }

    pub(crate) fn snapshot(self) -> Result<Arc<Snapshot>> {
        Ok(self.code()?.snapshot.clone())
    }

    /// Says where the audit's clone is. `stand_in` is the commit to read if the clone lacks the pinned one.
    pub fn attach(self, folder: &Path, stand_in: Option<&str>) -> Result<()> {
        let repository = Repository::open(folder)?;
        let pinned = self.pinned_commit()?;
        let stand_in = stand_in.map(|revision| repository.snapshot(revision)).transpose()?;
        let stand_in = stand_in.filter(|other| !other.is_at(&pinned)).map(|other| other.commit().id.clone());
        let location = CodeLocation { folder: Some(repository.root().to_owned()), stand_in };
        self.library.store.relocate(&self.library.method().rubric, self.id, &location)?;
        self.library.code.forget(|cached| cached == repository.root());
        if self.snapshot().is_ok() {
            self.capture_citations()?;
        }
        Ok(())
    }

    pub fn code_status(self) -> Result<CodeStatus> {
        let location = self.library.store.location(self.id)?;
        let snapshot = self.snapshot();
        let scope = self.document()?.audit.sheet.effective_scope();
        let opens = |folder: &Path| Repository::open(folder).is_ok();
        Ok(CodeStatus {
            folder: location.folder.as_ref().map(|folder| folder.to_string_lossy().into_owned()),
            commit: snapshot.as_ref().ok().map(|snapshot| snapshot.commit().clone()),
            has_clone: snapshot.is_ok() || location.folder.as_deref().is_some_and(opens),
            is_stand_in: location.stand_in.is_some(),
            readme: snapshot.as_ref().ok().and_then(|snapshot| readme(snapshot, &scope)),
            failure: snapshot.err().map(Failure::from),
        })
    }

    /// Where the window was left. The core does not look inside it.
    pub fn set_position(self, position: &str) -> Result<()> {
        self.library.store.set_position(self.id, position)
    }
}

/// The first README in the scope, or else that of the repository.
fn readme(snapshot: &Snapshot, scope: &[String]) -> Option<String> {
    let folders = scope.iter().map(|folder| RepoPath::new(folder)).chain([RepoPath::default()]);
    let mut paths =
        folders.flat_map(|folder| ["README.md", "readme.md", "README.rst", "README"].map(|name| folder.join(name)));
    paths.find(|path| snapshot.entry(path).is_some()).map(String::from)
}
