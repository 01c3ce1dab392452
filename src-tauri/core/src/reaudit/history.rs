//! Which commit changed cited lines.
//!
//! libgit2's blame is silently wrong where objects are missing, so the commits between the two are read one by one,
//! and the first that cannot be read ends the search.

use anyhow::Result;
use git2::{Oid, Sort};
use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use super::record::{is_at, short};
use super::source::{Source, rows_of};
use super::{Carry, CarryStatus, FileLines, Surroundings};
use crate::cancel::Cancel;
use crate::snapshot::{CommitInfo, Snapshot, Text};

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
        let left_its_file = carried.new.as_ref().is_some_and(|new| new.file != carried.old.file);
        if carried.is_unchanged() && !left_its_file {
            return Ok(ChangedBy::Nothing);
        }
        let Some(old) = old.filter(|old| is_at(old, &carried.old_commit)) else {
            return unknown(no_old_commit);
        };
        let whole_block = carried.surroundings == Surroundings::Changed || carried.status == CarryStatus::Ambiguous;
        let other_file = carried.new.as_ref().filter(|_| !carried.is_unchanged()).map(|new| &*new.file);
        (Watch { at: &carried.old, other_file, whole_block }, old, new)
    } else if let Some(lead) = carry.leads.get(id) {
        let Some(old) = old else { return unknown(no_old_commit) };
        let other_file = lead.before.as_ref().map(|before| &*before.file);
        (Watch { at: &lead.at, other_file, whole_block: false }, new, old)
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

impl Watch<'_> {
    fn first_change(
        &self,
        git: &git2::Repository,
        start: &Snapshot,
        end: &Snapshot,
        cancel: &Cancel,
    ) -> Result<CommitInfo, Gap> {
        let file = &self.at.file;
        let text = start.text(file).map_err(|why| Gap(format!("{file} {why}.")))?;
        let cited = text.slice(self.at.lines).map(|_| rows_of(self.at.lines));
        let cited = cited.ok_or_else(|| Gap(format!("{file} has no lines {}.", self.at.lines)))?;
        let original = Source::new(file, text);
        let block = original.shape(&original.block(&cited));
        let look = |source: &Source| {
            let copies = source.occurrences(&original, &cited);
            match self.whole_block {
                true => copies.iter().filter(|rows| source.shape(&source.block(rows)) == block).count(),
                false => copies.len(),
            }
        };
        let at_first = look(&original);

        let (from, to) = (start.commit().id.parse()?, end.commit().id.parse()?);
        let (forwards, path) = match descent(git, from, to)? {
            Some(path) => (true, path),
            None => (false, descent(git, to, from)?.ok_or_else(|| unconnected(git))?.into_iter().rev().collect()),
        };
        let mut last_seen = start.entry(file).map(|entry| entry.id);
        for pair in path.windows(2).take_while(|_| cancel.check().is_ok()) {
            let tree = git.find_commit(pair[1])?.tree()?;
            let mut blob = None;
            for path in [Some(file.as_str()), self.other_file].into_iter().flatten() {
                blob = blob.or(blob_at(git, &tree, path)?);
            }
            if blob == std::mem::replace(&mut last_seen, blob) {
                continue;
            }
            let lacking = |_| Gap(format!("This clone lacks {file} as it was at {}.", short(&pair[1].to_string())));
            let content = blob.map(|id| git.find_blob(id).map_err(lacking)).transpose()?;
            let text = content.and_then(|blob| Text::decode(blob.content()));
            if text.is_none_or(|text| look(&Source::new(file, text)) != at_first) {
                return Ok(CommitInfo::of(&git.find_commit(pair[usize::from(forwards)])?));
            }
        }
        Err(Gap("No one commit between the two changed these lines.".into()))
    }
}

/// A tree that a partial clone lacks is an error, and must not read as a file that was removed.
fn blob_at(git: &git2::Repository, root: &git2::Tree<'_>, path: &str) -> Result<Option<Oid>, git2::Error> {
    let (name, rest) = path.split_once('/').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let Some(entry) = root.get_name(name) else { return Ok(None) };
    match (entry.kind(), rest) {
        (Some(git2::ObjectType::Tree), Some(rest)) => blob_at(git, &git.find_tree(entry.id())?, rest),
        (Some(git2::ObjectType::Blob), None) => Ok(Some(entry.id())),
        _ => Ok(None),
    }
}

/// The commits from an ancestor to its descendant, both included, by first parents wherever those lead there.
fn descent(git: &git2::Repository, ancestor: Oid, descendant: Oid) -> Result<Option<Vec<Oid>>, git2::Error> {
    let mut walk = git.revwalk()?;
    walk.set_sorting(Sort::TOPOLOGICAL | Sort::REVERSE)?;
    walk.push(descendant)?;
    walk.hide(ancestor)?;
    let mut way_back = FxHashMap::default();
    for id in walk {
        let commit = git.find_commit(id?)?;
        if let Some(parent) = commit.parent_ids().find(|id| *id == ancestor || way_back.contains_key(id)) {
            way_back.insert(commit.id(), parent);
        }
    }
    let mut path: Vec<_> = std::iter::successors(Some(descendant), |id| way_back.get(id).copied()).collect();
    path.reverse();
    Ok((path[0] == ancestor).then_some(path))
}

fn unconnected(git: &git2::Repository) -> Gap {
    Gap(match git.is_shallow() {
        true => "The clone is shallow, and lacks the history between the two commits. Run `git fetch --unshallow`.",
        false => "Neither commit descends from the other.",
    }
    .into())
}
