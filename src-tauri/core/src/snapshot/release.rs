//! The release that a commit is, or comes after.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use git2::{Commit, Oid};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Snapshot;
use super::repository::named_targets;
use crate::formats::pattern;

/// A release further back says little about the commit, and a new audit waits for this search.
const MOST_COMMITS: usize = 2000;
/// Some projects tag a short branch that sets the version and is never merged.
const LONGEST_RELEASE_BRANCH: usize = 20;
const MOST_RELEASE_BRANCHES: usize = 10;

/// Whose tags to look for.
pub(crate) struct Releaser<'a> {
    /// The names of the whole project.
    pub project: &'a [String],
    /// The names of the audited package of a monorepo, if it is one.
    pub package: &'a [String],
}

/// Of two tags on one commit, the greater is the one to name.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ReleaseTag {
    is_final: bool,
    numbers: Vec<u64>,
    /// Compared before the name, so that `rc.10` comes after `rc.9`.
    length: usize,
    name: String,
    /// What stands before the version, as [`comparable`] has it.
    prefix: String,
}

impl Snapshot {
    /// Such as `v1.2.3`, or `after v1.2.3` for a later commit.
    pub(crate) fn release(&self, releaser: &Releaser<'_>) -> Option<String> {
        let start = self.commit().id.parse().ok()?;
        let found = self.repository().with_git(|git| {
            let mut tagged = tagged(git, releaser);
            Ok::<_, git2::Error>(nearest(git, start, &tagged).and_then(|commit| tagged.remove_entry(&commit)))
        });
        let (commit, name) = found.ok()??;
        Some(if commit == start { name } else { format!("after {name}") })
    }
}

impl ReleaseTag {
    /// Moving tags (`latest`, `v1`) and builds between releases (`v1.2.dev`, `v1.2-nightly.3`) are no releases.
    fn parse(name: &str) -> Option<Self> {
        let form = pattern!(
            r"(?i-u)^(?:([[:graph:]]+?)[-_/@])??v?(\d+(?:\.\d+)+)",
            r"([-_.]?(?:alpha|beta|rc|preview|pre|a|b)[-_.]?[\d.]*)?(?:\.post\d+|\+[\w.-]+)?$"
        );
        let parts = form.captures(name)?;
        let prefix = parts.get(1).map_or(String::new(), |prefix| comparable(prefix.as_str()));
        if prefix.split('-').any(|word| ["nightly", "latest", "canary", "snapshot"].contains(&word)) {
            return None;
        }
        let is_of_project = ["release", "releases", "rel", "version"].contains(&prefix.as_str());
        Some(Self {
            is_final: parts.get(3).is_none(),
            numbers: parts[2].split('.').map(str::parse).collect::<Result<_, _>>().ok()?,
            length: name.len(),
            name: name.to_owned(),
            prefix: if is_of_project { String::new() } else { prefix },
        })
    }
}

/// Tags, folders and manifests spell one name in several ways.
fn comparable(name: &str) -> String {
    name.trim_start_matches('@').to_lowercase().replace(['_', '/'], "-")
}

/// The releaser's best tag for each commit that has one.
fn tagged(git: &git2::Repository, releaser: &Releaser<'_>) -> FxHashMap<Oid, String> {
    let parse = |(full, target): (String, String)| Some((ReleaseTag::parse(full.strip_prefix("refs/tags/")?)?, target));
    let mut tags: Vec<_> = named_targets(git).into_iter().filter_map(parse).collect();
    let is_among = |tag: &ReleaseTag, names: &[String]| names.iter().any(|name| comparable(name) == tag.prefix);
    let has_one_series = tags.windows(2).all(|pair| pair[0].0.prefix == pair[1].0.prefix);
    if tags.iter().any(|(tag, _)| is_among(tag, releaser.package)) {
        tags.retain(|(tag, _)| is_among(tag, releaser.package));
    } else if !(has_one_series && releaser.package.is_empty()) {
        tags.retain(|(tag, _)| tag.prefix.is_empty() || is_among(tag, releaser.project));
    }
    // A later entry replaces an earlier one.
    tags.sort();
    let commit = |target: &str| Some(git.find_object(target.parse().ok()?, None).ok()?.peel_to_commit().ok()?.id());
    tags.into_iter().filter_map(|(tag, target)| Some((commit(&target)?, tag.name))).collect()
}

/// The newest tagged commit that `start` descends from, or that was made before it on a release branch beside it.
fn nearest(git: &git2::Repository, start: Oid, tagged: &FxHashMap<Oid, String>) -> Option<Oid> {
    if tagged.is_empty() {
        return None;
    }
    let start = git.find_commit(start).ok()?;
    let (found, ancestors) = tagged_ancestor(&start, tagged);
    let since = found.as_ref().map_or(i64::MIN, time_of);
    let commits = tagged.keys().filter_map(|id| git.find_commit(*id).ok());
    let mut newer: Vec<_> =
        commits.filter(|commit| since < time_of(commit) && time_of(commit) < time_of(&start)).collect();
    newer.sort_by_key(|commit| Reverse((time_of(commit), commit.id())));
    let branches_off = |commit: &Commit<'_>| {
        let branch = std::iter::successors(Some(commit.clone()), |commit| commit.parent(0).ok());
        branch.take(LONGEST_RELEASE_BRANCH).any(|commit| ancestors.contains(&commit.id()))
    };
    newer.into_iter().take(MOST_RELEASE_BRANCHES).find(branches_off).or(found).map(|commit| commit.id())
}

/// With the ancestors that were seen on the way. libgit2's own walks read the whole history before they sort it.
fn tagged_ancestor<'a>(start: &Commit<'a>, tagged: &FxHashMap<Oid, String>) -> (Option<Commit<'a>>, FxHashSet<Oid>) {
    let mut seen = FxHashSet::default();
    // The newest is last, and of equally new ones the first to be seen.
    let mut waiting = BTreeMap::from([((0, Reverse(0)), start.clone())]);
    while let Some((_, commit)) = waiting.pop_last().filter(|_| seen.len() < MOST_COMMITS) {
        if tagged.contains_key(&commit.id()) {
            return (Some(commit), seen);
        }
        for parent in commit.parents() {
            if seen.insert(parent.id()) {
                waiting.insert((time_of(&parent), Reverse(seen.len())), parent);
            }
        }
    }
    (None, seen)
}

fn time_of(commit: &Commit<'_>) -> i64 {
    commit.time().seconds()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snapshot::Repository;
    use crate::test_support::{TestRepo, git};

    /// A commit for each list of tags, oldest first.
    fn history(commits: &[&[&str]]) -> TestRepo {
        let repo = TestRepo::empty();
        for tags in commits {
            repo.commit(&[]);
            for tag in *tags {
                repo.git(&["tag", "-a", "-m", "A tag", tag]);
            }
        }
        repo
    }

    fn release(snapshot: &Snapshot, package: &[&str]) -> Option<String> {
        let package: Vec<_> = package.iter().map(ToString::to_string).collect();
        snapshot.release(&Releaser { project: &["Tiny".into()], package: &package })
    }

    fn at_head(commits: &[&[&str]]) -> Option<String> {
        release(&history(commits).snapshot("HEAD"), &[])
    }

    #[test]
    fn only_a_version_is_a_release() {
        for name in ["v1.2.3", "1.2", "pkg-v1.2.3", "@a/b@1.2.3", "a/b/v1.2.3", "v2.0.0-rc.1", "1.0b2", "2026.01.02"] {
            assert!(ReleaseTag::parse(name).is_some(), "{name}");
        }
        for name in ["nightly", "latest", "v1", "v1.2.3.dev", "v1.2.3-nightly.20260102", "nightly-2026.01.02", "py3.12"]
        {
            assert_eq!(ReleaseTag::parse(name), None, "{name}");
        }
    }

    #[test]
    fn a_later_commit_is_said_to_be_after_the_nearest_release() {
        let repo = history(&[&["v1.0.0"], &["v1.1.0"], &["nightly"], &["v2.0.0"]]);
        assert_eq!(release(&repo.snapshot("HEAD~1"), &[]).unwrap(), "after v1.1.0");
        assert_eq!(release(&repo.snapshot("HEAD~2"), &[]).unwrap(), "v1.1.0");
        assert_eq!(at_head(&[&["v1.0.0"], &["v2.0.0-beta.1"], &[]]).unwrap(), "after v2.0.0-beta.1");
        assert_eq!(at_head(&[&[], &["latest"]]), None);
    }

    #[test]
    fn a_release_on_a_branch_of_its_own_counts_once_it_has_been_made() {
        let repo = history(&[&["v1.0.0"], &[]]);
        let git = git2::Repository::open(repo.path()).unwrap();
        let fork = git.head().unwrap().peel_to_commit().unwrap();
        let [before, released, after] = [1, 2, 3].map(|later| {
            let time = git2::Time::new(time_of(&fork) + later, 0);
            let author = git2::Signature::new("Test", "test@example.org", &time).unwrap();
            git.commit(None, &author, &author, "Work", &fork.tree().unwrap(), &[&fork]).unwrap().to_string()
        });
        repo.git(&["tag", "v1.1.0", &released]);
        assert_eq!(release(&repo.snapshot(&before), &[]).unwrap(), "after v1.0.0");
        assert_eq!(release(&repo.snapshot(&after), &[]).unwrap(), "after v1.1.0");
    }

    #[test]
    fn of_several_tags_the_highest_final_one_is_named() {
        assert_eq!(at_head(&[&["latest", "v1.9.0", "v1.10", "v1.10.0", "v1.10.0-rc.2"]]).unwrap(), "v1.10.0");
        assert_eq!(at_head(&[&["v1.0.0-rc.10", "v1.0.0-rc.9"]]).unwrap(), "v1.0.0-rc.10");
    }

    #[test]
    fn a_package_has_its_own_tags_and_never_another_packages() {
        let repo = history(&[&["@acme/tool_box@0.3.0"], &["tiny-v1.0.0"], &["web-v5.0.0"]]);
        let snapshot = repo.snapshot("HEAD");
        assert_eq!(release(&snapshot, &["web"]).unwrap(), "web-v5.0.0");
        assert_eq!(release(&snapshot, &["@acme/tool-box"]).unwrap(), "after @acme/tool_box@0.3.0");
        assert_eq!(release(&snapshot, &["docs"]).unwrap(), "after tiny-v1.0.0");
        assert_eq!(release(&snapshot, &[]).unwrap(), "after tiny-v1.0.0");
        assert_eq!(at_head(&[&["pkg-v1.2.3"]]).unwrap(), "pkg-v1.2.3");
        assert_eq!(at_head(&[&["web-v1.0.0", "cli-v2.0.0"]]), None);
    }

    #[test]
    fn a_release_beyond_a_shallow_clones_cut_is_not_guessed() {
        let (repo, clone) = (history(&[&["v1.0.0"], &[], &[]]), tempfile::tempdir().unwrap());
        git(clone.path(), &["clone", "-q", "--depth=1", &format!("file://{}", repo.path().display()), "."]);
        git(clone.path(), &["fetch", "-q", "--depth=1", "origin", "tag", "v1.0.0"]);
        assert_eq!(release(&Repository::open(clone.path()).unwrap().snapshot("HEAD").unwrap(), &[]), None);
    }
}
