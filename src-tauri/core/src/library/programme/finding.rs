//! Finding, in a folder of clones, the best one for each commit.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::library::Failure;
use crate::snapshot::{Repository, is_commit_id};

/// Enough for host/group/subgroup/owner/name/repo. It also ends a loop of links.
const DEEPEST: usize = 6;

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FoundClones {
    /// For each commit that was sought, the most complete clone that has it.
    pub by_commit: HashMap<String, PathBuf>,
    pub clones: usize,
    /// Folders that look like clones, and do not open.
    pub unreadable: Vec<Failure>,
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
    let mut holders: HashMap<_, Vec<PathBuf>> = commits.into_iter().map(|commit| (commit, Vec::new())).collect();
    let mut found = FoundClones { clones: folders.len(), ..FoundClones::default() };
    for folder in folders {
        cancel.check()?;
        match Repository::open(&folder) {
            Ok(clone) => {
                let here = holders.iter_mut().filter(|(commit, _)| has_commit(&clone, commit));
                here.for_each(|(_, clones)| clones.push(clone.root().to_owned()));
            }
            Err(failure) => found.unreadable.push(failure.into()),
        }
    }
    for (commit, mut clones) in holders {
        cancel.check()?;
        if clones.len() > 1 {
            clones.sort_by_cached_key(|clone| Shortfall::of(clone, &commit));
        }
        found.by_commit.extend(clones.into_iter().next().map(|best| (commit, best)));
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

pub(super) fn has_commit(clone: &Repository, commit: &str) -> bool {
    is_commit_id(commit) && clone.with_git(|git| git.find_commit_by_prefix(commit).map(drop)).is_ok()
}

/// What a clone lacks, the worst first. The default is a complete clone.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall {
    /// Of the commit in question.
    missing_files: usize,
    is_partial: bool,
    is_shallow: bool,
}

impl Shortfall {
    pub fn of(folder: &Path, commit: &str) -> Self {
        let measure = || -> Result<Self> {
            let clone = Repository::open(folder)?;
            let missing_files = clone.snapshot(commit)?.count_missing_files(&[])?;
            Ok(Self { missing_files, is_partial: clone.is_partial(), is_shallow: clone.is_shallow() })
        };
        measure().unwrap_or(Self { missing_files: usize::MAX, ..Self::default() })
    }
}
