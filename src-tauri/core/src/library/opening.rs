//! Finding a clone, pinning a commit, and starting or resuming an audit.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::Library;
use super::handle::{AuditHandle, CodeStatus};
use super::method::Method;
use super::reading::TreeItem;
use super::settings::Settings;
use super::view::AuditView;
use crate::audit::Document;
use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::jobs::header;
use crate::scorecard::without_credentials;
use crate::snapshot::{self, CloneProgress, CommitInfo, Reference, Repository};
use crate::store::{AuditId, CodeLocation};

const COMMITS_OFFERED: usize = 300;

/// What the user typed or passed as an argument.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", content = "at", rename_all = "snake_case")]
#[ts(export)]
pub enum Target {
    Url(String),
    Folder(PathBuf),
    /// A card, or a portable audit.
    File(PathBuf),
}

/// The command line's arguments, as they were given.
#[derive(Debug, Clone, Serialize, TS)]
pub struct OpenRequest {
    pub target: String,
    pub repo: Option<String>,
    pub commit: Option<String>,
}

/// All that the window needs for its first screen.
#[derive(Serialize, TS)]
#[non_exhaustive]
pub struct Launch {
    pub method: Method,
    pub settings: Settings,
    /// What is still to be opened.
    pub request: Option<OpenRequest>,
    /// The audit of the folder that was asked for.
    pub opened: Option<OpenedAudit>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct RepositoryInfo {
    /// The folder that was opened, which may lie inside the clone.
    pub folder: PathBuf,
    pub name: String,
    pub url: Option<String>,
    pub subpath: String,
    pub references: Vec<Reference>,
    pub history: Vec<CommitInfo>,
    pub is_shallow: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct OpenedAudit {
    pub id: AuditId,
    /// The top of the file tree.
    pub root: Vec<TreeItem>,
    pub view: AuditView,
    pub code: CodeStatus,
    pub position: Option<String>,
}

impl Target {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.contains("://") || (text.starts_with("git@") && text.contains(':')) {
            return Ok(Self::Url(text.to_owned()));
        }
        let mut path = typed_path(text);
        if !path.exists() && text.contains('\\') {
            path = typed_path(&text.replace('\\', "/"));
        }
        match std::fs::metadata(&path) {
            Ok(found) if found.is_dir() => Ok(Self::Folder(path)),
            Ok(_) => Ok(Self::File(path)),
            Err(error) => Err(refuse(
                format!("cannot open {}: {}", without_credentials(text), in_words(&error)),
                "Give the folder of a git clone, a scorecard's file, or an address that starts with https://.",
            )),
        }
    }
}

/// A path as people type or paste it: perhaps in quotes, perhaps starting with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(inside), Some(home)) => home.join(inside),
        _ => path.to_owned(),
    }
}

pub fn inspect(folder: &Path) -> Result<RepositoryInfo> {
    let repository = Repository::open(folder)?;
    let references = repository.references()?;
    let history = repository.history("HEAD", COMMITS_OFFERED);
    Ok(RepositoryInfo {
        folder: folder.to_owned(),
        name: header::project_name(&repository),
        url: repository.remote_url(),
        subpath: repository.subfolder().to_owned(),
        // HEAD may name nothing while branches do.
        history: if references.is_empty() { history? } else { history.unwrap_or_default() },
        references,
        is_shallow: repository.is_shallow(),
    })
}

impl Library {
    pub fn launch(&self, request: Option<OpenRequest>) -> Result<Launch> {
        // If this fails, the start screen tries again, and says why.
        let opened = request.as_ref().and_then(|request| match Target::parse(&request.target) {
            Ok(Target::Folder(folder)) => {
                self.audit(self.resume_or_start(&folder, request.commit.as_deref()).ok()?).open().ok()
            }
            _ => None,
        });
        let request = request.filter(|_| opened.is_none());
        Ok(Launch { method: Method::clone(&self.method()), settings: self.settings()?, request, opened })
    }

    /// Resumes or starts the audit that a command line names, as the window would. It fetches nothing.
    pub fn audit_for(&self, request: &OpenRequest) -> Result<AuditId> {
        let path = match Target::parse(&request.target)? {
            Target::Folder(folder) => return self.resume_or_start(&folder, request.commit.as_deref()),
            Target::File(path) => path,
            Target::Url(_) => return Err(refuse("an address cannot be opened here", "Clone it, and give its folder.")),
        };
        let imported = self.import(&path, &Default::default())?;
        if !imported.clashes.is_empty() {
            let cause = format!("{} clashes with the library's copy of that audit", path.display());
            return Err(refuse(cause, "Settle the clashes first, in the window or with `rubricator merge`."));
        }
        let audit = self.audit(imported.id);
        match &request.repo {
            Some(folder) => audit.attach(&typed_path(folder), request.commit.as_deref())?,
            None => audit.borrow_clone()?,
        }
        Ok(imported.id)
    }

    /// With no revision, at HEAD.
    pub fn resume_or_start(&self, folder: &Path, revision: Option<&str>) -> Result<AuditId> {
        let revision = revision.unwrap_or("HEAD");
        self.find_audit(folder, revision)?.map_or_else(|| self.start_audit(folder, revision, None), Ok)
    }

    /// Clones or updates a repository in Rubricator's own folder, and says where it is.
    pub fn download(
        &self,
        url: &str,
        commit: Option<&str>,
        cancel: &Cancel,
        progress: impl FnMut(CloneProgress),
    ) -> Result<PathBuf> {
        let clone = snapshot::clone_or_fetch(url, commit, &self.home.join("clones"), cancel, progress)?;
        self.code.forget(|cached| cached == clone.root());
        Ok(clone.root().to_owned())
    }

    /// The latest audit of this clone at this commit.
    pub fn find_audit(&self, folder: &Path, revision: &str) -> Result<Option<AuditId>> {
        let repository = Repository::open(folder)?;
        let commit = repository.resolve(revision)?.id;
        let found = self.store.list()?.into_iter().find(|listed| {
            let same_part = repository.subfolder().is_empty() || listed.summary.subpath == repository.subfolder();
            let same_clone = listed.folder.as_deref().map(Path::new) == Some(repository.root());
            !listed.deleted && same_clone && same_part && listed.summary.commit == commit
        });
        Ok(found.map(|listed| listed.id))
    }

    /// A folder inside a clone becomes the audit's subpath. `url` overrides the clone's remote.
    pub fn start_audit(&self, folder: &Path, revision: &str, url: Option<&str>) -> Result<AuditId> {
        let repository = Repository::open(folder)?;
        let snapshot = repository.snapshot(revision)?;
        let subpath = repository.subfolder();
        if !subpath.is_empty() && snapshot.entries_under(subpath).is_empty() {
            let root = repository.root().display();
            return Err(refuse(
                format!("{subpath} lies inside the clone {root}, but that commit has no files in it"),
                format!("Open {root} itself, or choose a commit that has this folder."),
            ));
        }
        let rubric = &self.method().rubric;
        let mut card = header::new_card(rubric, &snapshot, subpath);
        card.layout.set_style(self.settings()?.style);
        if let Some(url) = url.map(str::trim).filter(|url| !url.is_empty()) {
            card.repo_url = snapshot::https_url(url).ok_or_else(|| {
                let cause = format!("{} is not the address of a repository", without_credentials(url));
                refuse(cause, "Give one such as https://github.com/owner/name, or leave it empty for now.")
            })?;
        }
        let location = CodeLocation { folder: Some(repository.root().to_owned()), stand_in: None };
        self.store.add(rubric, &Document::new(rubric, card), &location)
    }
}

impl AuditHandle<'_> {
    /// All that the window needs to show the audit.
    pub fn open(self) -> Result<OpenedAudit> {
        self.borrow_clone()?;
        Ok(OpenedAudit {
            id: self.id,
            view: self.view()?,
            root: self.folder("").unwrap_or_default(),
            code: self.code_status()?,
            position: self.library.store.position(self.id)?,
        })
    }

    /// Gives an audit that has no clone the clone of another audit, if that one has its commit.
    pub(crate) fn borrow_clone(self) -> Result<()> {
        let store = &self.library.store;
        if store.location(self.id)?.folder.is_some() {
            return Ok(());
        }
        let card = self.document()?.audit.sheet.card;
        let related = store.list()?.into_iter().filter(|other| {
            other.summary.commit == card.pinned_commit || other.summary.repo_url.eq_ignore_ascii_case(&card.repo_url)
        });
        let has_commit =
            |folder: &PathBuf| Repository::open(folder).and_then(|clone| clone.resolve(&card.pinned_commit)).is_ok();
        match related.filter_map(|other| other.folder.map(PathBuf::from)).find(has_commit) {
            Some(folder) => self.attach(&folder, None),
            None => Ok(()),
        }
    }
}
