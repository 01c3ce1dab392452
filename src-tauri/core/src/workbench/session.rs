//! The code behind the open audit, and what has been worked out from it.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::{Failure, Workbench, locked};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::snapshot::syntax::Navigator;
use crate::snapshot::{CommitInfo, Repository, Snapshot, is_commit_id};
use crate::store::{AuditId, CodeLocation};
use crate::suggest::Analysis;

pub(super) struct Session {
    audit: AuditId,
    location: CodeLocation,
    repository: Option<Repository>,
    snapshot: Result<Arc<Snapshot>, Failure>,
    /// With the scope that it was built for.
    pub analysis: Mutex<Option<(Vec<String>, Arc<Analysis>)>>,
    pub navigator: OnceLock<Navigator>,
    /// The commit that a re-audit came from.
    pub older: OnceLock<Option<Snapshot>>,
    /// Stops background work once another audit is opened.
    pub closed: Cancel,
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

impl Session {
    fn open(audit: AuditId, location: CodeLocation, pinned: &str) -> Self {
        let repository = match &location.folder {
            Some(folder) => Repository::open(folder),
            None => Err(refuse("this audit has no clone yet", "Choose one to read the code and check the evidence.")),
        };
        let kept = repository.as_ref().ok().cloned();
        let snapshot = repository.and_then(|repository| match location.stand_in.as_deref().unwrap_or(pinned) {
            commit if is_commit_id(commit) => repository.snapshot(commit),
            other => Err(refuse(format!("\"{other}\" is not a commit's id"), "Check at a commit that the clone has.")),
        });
        let snapshot = snapshot.map(Arc::new).map_err(Failure::from);
        let (analysis, navigator, older, closed) = Default::default();
        Self { audit, location, repository: kept, snapshot, analysis, navigator, older, closed }
    }

    pub fn snapshot(&self) -> Result<&Arc<Snapshot>> {
        self.snapshot.as_ref().map_err(|failure| failure.clone().into())
    }

    /// For taking evidence: what is cited at another commit would be exported under the pinned one.
    pub fn pinned_snapshot(&self) -> Result<&Arc<Snapshot>> {
        if self.location.stand_in.is_some() {
            return Err(refuse(
                "this is not the card's commit, so evidence taken here would not hold in its report",
                "Fetch the pinned commit, or start a re-audit at this one.",
            ));
        }
        self.snapshot()
    }

    pub fn status(&self, scope: &[String]) -> CodeStatus {
        let snapshot = self.snapshot.as_ref().ok();
        let mut folders = scope.iter().map(|folder| format!("{folder}/")).chain([String::new()]);
        let readme = snapshot.and_then(|snapshot| {
            folders.find_map(|folder| {
                ["README.md", "readme.md", "README.rst", "README"]
                    .iter()
                    .find_map(|name| snapshot.entry(&format!("{folder}{name}")))
            })
        });
        CodeStatus {
            folder: self.location.folder.as_ref().map(|folder| folder.to_string_lossy().into_owned()),
            commit: snapshot.map(|snapshot| snapshot.commit().clone()),
            failure: self.snapshot.as_ref().err().cloned(),
            has_clone: self.repository.is_some(),
            is_stand_in: self.location.stand_in.is_some(),
            readme: readme.map(|entry| entry.path.clone()),
        }
    }
}

impl Workbench {
    pub(super) fn session(&self, id: AuditId) -> Result<Arc<Session>> {
        let mut current = locked(&self.session);
        if let Some(session) = current.as_ref().filter(|session| session.audit == id) {
            return Ok(session.clone());
        }
        let pinned = self.store.audit(id)?.sheet.card.pinned_commit;
        let session = Arc::new(Session::open(id, self.store.location(id)?, &pinned));
        if let Some(previous) = current.replace(session.clone()) {
            previous.closed.cancel();
        }
        Ok(session)
    }

    /// The next use looks for the clone again.
    pub(super) fn forget_session_unless(&self, keep: impl FnOnce(&Session) -> bool) {
        if let Some(session) = locked(&self.session).take_if(|session| !keep(session)) {
            session.closed.cancel();
        }
    }

    pub(super) fn snapshot(&self, id: AuditId) -> Result<Arc<Snapshot>> {
        self.session(id)?.snapshot().cloned()
    }
}
