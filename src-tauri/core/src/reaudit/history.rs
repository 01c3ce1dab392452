//! Which commit changed cited lines, and which of two commits came first.
//!
//! libgit2's blame is silently wrong where objects are missing, so the commits between the two are read one by one,
//! and the first that cannot be read ends the search.

use anyhow::Result;
use git2::{Oid, Sort};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::version::{FileVersion, Rows, lines_of, rows_of};
use super::{Carry, CarryStatus, FileLines, Surroundings};
use crate::cancel::Cancel;
use crate::scorecard::RepoPath;
use crate::snapshot::{CommitInfo, Repository, Snapshot, Text, blob_at, is_commit_id};
use crate::wording::short_commit;

/// With this many lines on each side unchanged too, a block has not grown at either end.
const MARGIN: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum ChangedBy {
    /// Of the commits between the two audits, the one nearest the old lines (for a lead, the new) that changed them.
    Commit {
        commit: CommitInfo,
    },
    /// The step has no change to look for.
    Nothing,
    Unknown {
        why: String,
    },
}

/// The commit that changed a citation or the block around it, or that brought a lead in.
pub fn changed_by(
    carry: &Carry,
    id: &str,
    old: Option<&Snapshot>,
    new: &Snapshot,
    cancel: &Cancel,
) -> Result<ChangedBy> {
    let unknown = |why: &str| Ok(ChangedBy::Unknown { why: why.to_owned() });
    let no_old_commit = "The old commit is not in this clone.";
    let (watch, start, end) = if let Some(carried) = carry.citations.get(id) {
        let left_its_file =
            carried.new.as_ref().is_some_and(|new| RepoPath::new(&new.file) != RepoPath::new(&carried.old.file));
        if carried.is_unchanged() && !left_its_file {
            return Ok(ChangedBy::Nothing);
        }
        let Some(old) = old.filter(|old| old.is_at(&carried.old_commit)) else {
            return unknown(no_old_commit);
        };
        let whole_block = carried.surroundings == Surroundings::Changed || carried.status == CarryStatus::Ambiguous;
        let other_file = carried.new.as_ref().filter(|_| !carried.is_unchanged()).map(|new| &*new.file);
        (Watch { at: &carried.old, other_file, whole_block }, old, new)
    } else if let Some(lead) = carry.leads.get(id) {
        let Some(old) = old else { return unknown(no_old_commit) };
        let other_file = lead.before.as_ref().map(|before| &*before.file);
        match lead.before.as_ref().filter(|_| lead.removed) {
            Some(before) => (Watch { at: before, other_file: Some(&lead.at.file), whole_block: false }, old, new),
            None => (Watch { at: &lead.at, other_file, whole_block: false }, new, old),
        }
    } else {
        return Ok(ChangedBy::Nothing);
    };
    let mut outcome = Err(String::new());
    // The two may be of different clones, and either may have the history.
    for repository in [old.unwrap_or(new).repository(), new.repository()] {
        let found = repository.with_git(|git| watch.first_change(git, start, end, cancel));
        cancel.check()?;
        outcome = found.map_err(|gap| gap.0);
        if outcome.is_ok() {
            break;
        }
    }
    Ok(outcome.map_or_else(|why| ChangedBy::Unknown { why }, |commit| ChangedBy::Commit { commit }))
}

/// Of the commits from `start` to `end`, in either direction, the nearest at which lines of `start` do not stand.
/// `other_file` is where they are at the end.
pub(super) fn commit_that_changed(
    at: &FileLines,
    other_file: Option<&str>,
    start: &Snapshot,
    end: &Snapshot,
    cancel: &Cancel,
) -> Option<CommitInfo> {
    let watch = Watch { at, other_file, whole_block: false };
    start.repository().with_git(|git| watch.first_change(git, start, end, cancel)).ok()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CommitOrder {
    /// The second descends from the first.
    Forward,
    Backward,
    /// Neither descends from the other, or no clone shows it.
    Unknown,
}

pub(crate) fn commit_order(clone: &Repository, first: &str, second: &str) -> CommitOrder {
    let find = |commit: &str| clone.resolve(Some(commit).filter(|it| is_commit_id(it))?).ok()?.id.parse::<Oid>().ok();
    let descends = |later, earlier| clone.with_git(|git| git.graph_descendant_of(later, earlier)).unwrap_or(false);
    match find(first).zip(find(second)) {
        Some((first, second)) if descends(second, first) => CommitOrder::Forward,
        Some((first, second)) if descends(first, second) => CommitOrder::Backward,
        _ => CommitOrder::Unknown,
    }
}

/// Why history gives no answer.
struct Gap(String);

impl From<git2::Error> for Gap {
    fn from(_: git2::Error) -> Self {
        Self("This clone lacks some of the history between the two commits.".into())
    }
}

struct Watch<'a> {
    at: &'a FileLines,
    /// Where the lines are at the other end, if a rename on the way should not pass for the change.
    other_file: Option<&'a str>,
    whole_block: bool,
}

/// Tells of any commit whether the watched lines are there as they were at the start.
struct Probe<'a> {
    watch: &'a Watch<'a>,
    git: &'a git2::Repository,
    original: FileVersion,
    cited: Rows,
    by_blob: FxHashMap<Oid, bool>,
}

impl Watch<'_> {
    fn first_change(
        &self,
        git: &git2::Repository,
        start: &Snapshot,
        end: &Snapshot,
        cancel: &Cancel,
    ) -> Result<CommitInfo, Gap> {
        let (file, lines) = (&RepoPath::new(&self.at.file), &self.at.lines);
        let text = start.text(file).map_err(|why| Gap(format!("{file} {why}.")))?;
        text.slice(*lines).ok_or_else(|| Gap(format!("{file} has no lines {lines}.")))?;
        let by_blob = start.entry(file).map(|entry| (entry.id, true)).into_iter().collect();
        let mut probe =
            Probe { watch: self, git, original: FileVersion::new(file, text), cited: rows_of(*lines), by_blob };

        let (from, to) = (start.commit().id.parse()?, end.commit().id.parse()?);
        let (forwards, Descent { mut path, between }) = match descent(git, from, to)? {
            Some(descent) => (true, descent),
            None => (false, descent(git, to, from)?.ok_or_else(|| unconnected(git))?),
        };
        if !forwards {
            path.reverse();
        }
        for pair in path.windows(2).take_while(|_| cancel.check().is_ok()) {
            if !probe.stands_at(pair[1])? {
                let later = pair[usize::from(forwards)];
                let author = probe.within_merge(later, &between, cancel).ok().flatten();
                return Ok(CommitInfo::of(&git.find_commit(author.unwrap_or(later))?));
            }
        }
        Err(Gap("No one commit between the two changed these lines.".into()))
    }
}

impl Probe<'_> {
    fn stands_at(&mut self, commit: Oid) -> Result<bool, Gap> {
        let (file, tree) = (&RepoPath::new(&self.watch.at.file), self.git.find_commit(commit)?.tree()?);
        let mut found = None;
        for path in [Some(file.as_str()), self.watch.other_file].into_iter().flatten() {
            found = found.or(blob_at(self.git, &tree, path)?);
        }
        let Some(id) = found else { return Ok(false) };
        if let Some(&known) = self.by_blob.get(&id) {
            return Ok(known);
        }
        let lacking = |_| Gap(format!("This clone lacks {file} as it was at {}.", short_commit(&commit.to_string())));
        let text = Text::decode(self.git.find_blob(id).map_err(lacking)?.content());
        let stands = text.is_some_and(|text| self.stands_in(&FileVersion::new(file, text)));
        self.by_blob.insert(id, stands);
        Ok(stands)
    }

    fn stands_in(&self, version: &FileVersion) -> bool {
        let original = &self.original;
        let as_often =
            |rows: &Rows| version.occurrences(original, rows).len() == original.occurrences(original, rows).len();
        if !self.watch.whole_block || !as_often(&self.cited) {
            return as_often(&self.cited);
        }
        // Most versions differ only far away, which this shows without parsing them.
        let block = original.block(&self.cited);
        let next = original.filled(block.end..original.len()).nth(MARGIN);
        let with_margin =
            next.and_then(|next| original.text.slice(lines_of(&(block.start.saturating_sub(MARGIN)..next))));
        let shape = original.shape(&block);
        with_margin.is_some_and(|text| version.text.as_str().contains(text))
            || version
                .occurrences(original, &self.cited)
                .iter()
                .any(|rows| version.shape(&version.block(rows)) == shape)
    }

    /// The commit that made the change which a merge brought in: the last on the way back that no parent agrees with.
    /// `None` if the way leads out from between the two audits.
    fn within_merge(&mut self, mut commit: Oid, between: &FxHashSet<Oid>, cancel: &Cancel) -> Result<Option<Oid>, Gap> {
        let after_change = self.stands_at(commit)?;
        'back: while between.contains(&commit) && cancel.check().is_ok() {
            for parent in self.git.find_commit(commit)?.parent_ids() {
                if self.stands_at(parent)? == after_change {
                    commit = parent;
                    continue 'back;
                }
            }
            return Ok(Some(commit));
        }
        Ok(None)
    }
}

struct Descent {
    /// From an ancestor to its descendant, both included, by first parents wherever those lead there.
    path: Vec<Oid>,
    /// Every commit that the descendant has and the ancestor does not.
    between: FxHashSet<Oid>,
}

fn descent(git: &git2::Repository, ancestor: Oid, descendant: Oid) -> Result<Option<Descent>, git2::Error> {
    let mut walk = git.revwalk()?;
    walk.set_sorting(Sort::TOPOLOGICAL | Sort::REVERSE)?;
    walk.push(descendant)?;
    walk.hide(ancestor)?;
    let (mut way_back, mut between) = (FxHashMap::default(), FxHashSet::default());
    for id in walk {
        let commit = git.find_commit(id?)?;
        between.insert(commit.id());
        if let Some(parent) = commit.parent_ids().find(|id| *id == ancestor || way_back.contains_key(id)) {
            way_back.insert(commit.id(), parent);
        }
    }
    let mut path: Vec<_> = std::iter::successors(Some(descendant), |id| way_back.get(id).copied()).collect();
    path.reverse();
    Ok((path[0] == ancestor).then_some(Descent { path, between }))
}

fn unconnected(git: &git2::Repository) -> Gap {
    Gap(match git.is_shallow() {
        true => "The clone is shallow, and lacks the history between the two commits. Run `git fetch --unshallow`.",
        false => "Neither commit descends from the other.",
    }
    .into())
}
