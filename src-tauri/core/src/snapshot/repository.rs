//! Opening a clone and naming its commits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use git2::{ErrorCode, RepositoryOpenFlags};
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::settings::Settings;
use super::{Snapshot, https_url, libgit2, reftable};
use crate::error::{in_words, refuse};
use crate::formats::pattern;
use crate::scorecard::RepoPath;

const NO_CEILING: [&Path; 0] = [];

/// A clone on disk. Cheap to clone, and usable from any thread.
#[derive(Clone)]
pub struct Repository {
    root: PathBuf,
    git_dir: PathBuf,
    subfolder: String,
    /// A libgit2 handle serves one thread at a time, and is slow to open.
    idle: Arc<Mutex<Vec<git2::Repository>>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct CommitInfo {
    pub id: String,
    pub summary: String,
    /// YYYY-MM-DD, in UTC.
    pub date: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Reference {
    pub name: String,
    pub is_tag: bool,
    pub commit: CommitInfo,
}

impl CommitInfo {
    pub(crate) fn of(commit: &git2::Commit<'_>) -> Self {
        let time = jiff::Timestamp::from_second(commit.time().seconds()).unwrap_or_default();
        Self {
            id: commit.id().to_string(),
            summary: String::from_utf8_lossy(commit.summary_bytes().unwrap_or_default()).into_owned(),
            date: time.strftime("%Y-%m-%d").to_string(),
        }
    }
}

/// A card must not pin a branch or an expression, which would quietly stand for some other commit.
pub fn is_commit_id(text: &str) -> bool {
    text.len() >= 7 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl Repository {
    /// Opens the clone that holds `path`: its root, a folder inside it, or a bare repository.
    pub fn open(path: &Path) -> Result<Self> {
        libgit2::configure();
        let path = std::fs::canonicalize(path).map_err(|error| explain_bad_path(path, &error))?;
        let (git, work_tree) = match git2::Repository::open_ext(&path, RepositoryOpenFlags::empty(), NO_CEILING) {
            Ok(git) => {
                // With no config file, libgit2 takes the parent of a bare clone for its work tree.
                let work_tree = git.workdir().filter(|folder| folder.join(".git").exists()).map(Path::to_owned);
                (git, work_tree)
            }
            Err(error) if error.code() == ErrorCode::Owner => open_other_users(&path)?,
            Err(error) => return Err(explain_open_failure(&path, &error)),
        };
        let root: PathBuf = work_tree.as_deref().unwrap_or(git.path()).components().collect();
        let inside = path.strip_prefix(&root).ok().filter(|_| !path.starts_with(git.path()));
        let subfolder = inside.map(|inside| RepoPath::typed(&inside.to_string_lossy())).unwrap_or_default().into();
        Ok(Self { root, git_dir: git.path().to_owned(), subfolder, idle: Arc::new(Mutex::new(vec![git])) })
    }

    /// The work tree, or the git folder of a bare clone.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder that was opened, from the root; empty for the root itself.
    pub fn subfolder(&self) -> &str {
        &self.subfolder
    }

    pub(crate) fn with_git<T, E: From<git2::Error>>(
        &self,
        work: impl FnOnce(&git2::Repository) -> Result<T, E>,
    ) -> Result<T, E> {
        let spare = self.idle.lock().pop();
        // The work tree is never needed, and `open` has already checked the owner.
        let git = spare.map_or_else(|| git2::Repository::open_bare(&self.git_dir), Ok)?;
        let result = work(&git);
        self.idle.lock().push(git);
        result
    }

    /// Frees what libgit2 has cached, tens of megabytes for a large pack. The next use opens the clone again.
    pub(super) fn close_idle_handles(&self) {
        self.idle.lock().clear();
    }

    /// The commit that a branch, tag, id or expression such as `HEAD~2` names.
    pub fn resolve(&self, revision: &str) -> Result<CommitInfo> {
        let revision = revision.trim();
        self.with_git(|git| {
            let find = |name: &str| git.revparse_single(name).and_then(|found| found.peel_to_commit()).ok();
            let found = find(revision)
                .or_else(|| find(&format!("origin/{revision}")))
                .or_else(|| find(&reftable::resolve(git, revision)?));
            found.map(|commit| CommitInfo::of(&commit)).ok_or_else(|| self.explain_missing(git, revision))
        })
    }

    fn explain_missing(&self, git: &git2::Repository, revision: &str) -> anyhow::Error {
        if revision == "HEAD" {
            return match references(git).first() {
                Some(other) => {
                    refuse("HEAD names no commit in this clone", format!("Name a branch, such as {}.", other.name))
                }
                None if reftable::is_used(git) && !reftable::git_is_installed() => refuse(
                    "this clone keeps its branches in a reftable, which only git itself can read",
                    "Install git 2.45 or newer, or give the commit's full id.",
                ),
                None => refuse(
                    format!("{} is an empty repository", self.root.display()),
                    "An audit is of one commit. Commit the files, or fetch some history, then open it again.",
                ),
            };
        }
        let remedy = match git.is_shallow() {
            true => "The clone is shallow. Run `git fetch --unshallow` in it, or choose a commit that it has.",
            false => "Check the spelling, run `git fetch` in the clone, or choose a commit that it has.",
        };
        refuse(format!("this clone has no commit, branch or tag \"{revision}\""), remedy)
    }

    pub fn snapshot(&self, revision: &str) -> Result<Snapshot> {
        Snapshot::read(self.clone(), self.resolve(revision)?)
    }

    /// Branches, then tags, the newest first.
    pub fn references(&self) -> Result<Vec<Reference>> {
        self.with_git(|git| Ok(references(git)))
    }

    /// `revision` and its first parents, as far as the clone has them.
    pub fn history(&self, revision: &str, limit: usize) -> Result<Vec<CommitInfo>> {
        let newest = self.resolve(revision)?;
        self.with_git(|git| {
            let newest = git.find_commit(newest.id.parse()?).context("cannot read the commit")?;
            let commits = std::iter::successors(Some(newest), |commit| commit.parent(0).ok());
            Ok(commits.take(limit).map(|commit| CommitInfo::of(&commit)).collect())
        })
    }

    /// The https address of `origin`, or else of the first remote that has one. It never holds credentials.
    pub fn remote_url(&self) -> Option<String> {
        let settings = self.with_git(|git| Settings::read(git.config()?)).ok()?;
        let mut remotes: Vec<_> = settings.subsections("remote", "url").collect();
        remotes.sort_by_key(|(name, _)| *name != "origin");
        // `url.<base>.insteadOf` may lead to a mirror on disk, which has no address of its own.
        remotes.iter().find_map(|(_, url)| https_url(&settings.rewritten(url)).or_else(|| https_url(url)))
    }

    /// When a pack of objects last arrived.
    pub(crate) fn last_fetched(&self) -> Option<std::time::SystemTime> {
        self.packs()?.metadata().ok()?.modified().ok()
    }

    /// It was fetched with a filter, so it may lack files of any commit.
    pub(crate) fn is_partial(&self) -> bool {
        let mut files = self.packs().and_then(|packs| packs.read_dir().ok()).into_iter().flatten().flatten();
        files.any(|file| file.path().extension().is_some_and(|ending| ending == "promisor"))
    }

    fn packs(&self) -> Option<PathBuf> {
        self.with_git(|git| Ok::<_, git2::Error>(git.commondir().join("objects/pack"))).ok()
    }

    /// History ends early.
    pub fn is_shallow(&self) -> bool {
        self.with_git(|git| Ok::<_, git2::Error>(git.is_shallow())).unwrap_or(false)
    }
}

/// A tree that a partial clone lacks is an error, and must not read as a file that was removed.
pub(crate) fn blob_at(
    git: &git2::Repository,
    root: &git2::Tree<'_>,
    path: &str,
) -> Result<Option<git2::Oid>, git2::Error> {
    let (name, rest) = path.split_once('/').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let Some(entry) = root.get_name(name) else { return Ok(None) };
    match (entry.kind(), rest) {
        (Some(git2::ObjectType::Tree), Some(rest)) => blob_at(git, &git.find_tree(entry.id())?, rest),
        (Some(git2::ObjectType::Blob), None) => Ok(Some(entry.id())),
        _ => Ok(None),
    }
}

/// Each reference's full name, with the id of the object that it points at.
pub(super) fn named_targets(git: &git2::Repository) -> Vec<(String, String)> {
    let mut names = reftable::references(git);
    if let Ok(all) = git.references() {
        names.extend(all.flatten().filter_map(|reference| {
            Some((String::from_utf8_lossy(reference.name_bytes()).into_owned(), reference.target()?.to_string()))
        }));
    }
    names
}

fn references(git: &git2::Repository) -> Vec<Reference> {
    let mut found: Vec<_> = named_targets(git)
        .into_iter()
        .filter_map(|(full, target)| {
            let (kind, name) = full.strip_prefix("refs/")?.split_once('/')?;
            ["heads", "remotes", "tags"].contains(&kind).then_some(())?;
            let commit = CommitInfo::of(&git.revparse_single(&target).ok()?.peel_to_commit().ok()?);
            Some(Reference { name: name.to_owned(), is_tag: kind == "tags", commit })
        })
        .collect();
    found.sort_by(|a, b| (a.is_tag, &b.commit.date, &a.name).cmp(&(b.is_tag, &a.commit.date, &b.name)));
    found
}

/// Opens a clone that libgit2 refused for its owner, if git would open it. libgit2 knows only some forms of
/// `safe.directory`, and does not look in the file that `GIT_CONFIG_GLOBAL` names.
fn open_other_users(path: &Path) -> Result<(git2::Repository, Option<PathBuf>)> {
    let explain = |error| explain_open_failure(path, &error);
    let git_dir = git2::Repository::discover_path(path, NO_CEILING).map_err(explain)?;
    let is_root = |folder: &&Path| *folder == git_dir || folder.join(".git").exists();
    let root = path.ancestors().find(is_root).unwrap_or(&git_dir);
    if !Settings::of_user().context("cannot read your git settings")?.trusts(root) {
        let shown = root.display();
        return Err(refuse(
            format!("{shown} belongs to another user, so git does not trust it"),
            format!("Clone it to a folder of your own, or run `git config --global --add safe.directory {shown}`."),
        ));
    }
    let git = git2::Repository::open_bare(&git_dir).map_err(explain)?;
    Ok((git, (root != git_dir).then(|| root.to_owned())))
}

fn explain_bad_path(path: &Path, error: &std::io::Error) -> anyhow::Error {
    // A scheme, a login before a host, or a query.
    let address = pattern!(r"[A-Za-z]{2}:/|^[^/\\]{2,}:.*@|^[^/\\]+@[\w.-]+\.[A-Za-z]+[:/]|\?.*=");
    if address.is_match(&path.to_string_lossy()) {
        // It is not repeated, since any part of it may be a token.
        return refuse(
            "an address was given where the folder of a clone is needed",
            "Clone the repository with git, then give the clone's folder.",
        );
    }
    refuse(format!("cannot open {}: {}", path.display(), in_words(error)), "Check the path, or choose the folder.")
}

fn explain_open_failure(path: &Path, error: &git2::Error) -> anyhow::Error {
    let shown = path.display();
    match error.code() {
        _ if error.message().contains("sha256") => refuse(
            format!("{shown} is a SHA-256 repository, and a scorecard pins a 40-digit SHA-1 commit"),
            "Audit a SHA-1 clone of the project.",
        ),
        ErrorCode::NotFound => refuse(
            format!("{shown} is not a git repository"),
            "Choose a clone. For a plain folder, run `git init`, `git add .` and `git commit` in it first. \
             A folder of cards is imported, not opened.",
        ),
        _ => refuse(format!("cannot open {shown}: {}", error.message()), "Run `git fsck` in it, or clone it again."),
    }
}
