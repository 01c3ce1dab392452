//! Which commits last changed some lines.
//!
//! libgit2's blame is silently wrong where objects are missing, and cannot be cancelled. So the lines are handed from
//! commit to parent here, and stop where the clone has no more to read.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::Result;
use git2::{Commit, Delta, DiffFindOptions, DiffOptions, Oid, Patch};
use serde::Serialize;
use ts_rs::TS;

use super::repository::blob_at;
use super::{CommitInfo, Snapshot, Text};
use crate::cancel::Cancel;
use crate::scorecard::Lines;
use crate::wording::short_commit;

/// Neighbouring lines that one commit changed last.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct BlamedLines {
    pub lines: Lines,
    pub commit: CommitInfo,
    pub short_id: String,
    pub author: String,
    /// If set, the lines were changed at or before this commit, and the clone cannot tell which.
    pub history_ends: Option<HistoryEnd>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HistoryEnd {
    /// The clone lacks the commit's parents.
    Shallow,
    /// The clone lacks the file as it was before the commit.
    Partial,
}

/// A file at a commit. Later commits sort last, so that lines which meet again below a merge go on together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    time: i64,
    commit: Oid,
    path: String,
    blob: Oid,
}

/// A line's number in the snapshot, and in the version that it has been followed to.
#[derive(Clone, Copy)]
struct Followed {
    asked: u32,
    here: u32,
}

struct Walk<'a> {
    git: &'a git2::Repository,
    waiting: BTreeMap<Version, Vec<Followed>>,
    /// By line of the snapshot.
    settled: BTreeMap<u32, (Oid, Option<HistoryEnd>)>,
}

impl Snapshot {
    /// Every one of the lines, in order. Renames of the file are followed.
    pub fn blame(&self, path: &str, lines: Lines, cancel: &Cancel) -> Result<Vec<BlamedLines>> {
        // Refuses a file or lines that the commit does not have.
        self.cite(path, lines)?;
        let blob = self.entry(path).ok_or_else(|| self.why_no_entry(path))?.id;
        self.repository().with_git(|git| {
            let start = Version::of(&git.find_commit(self.commit().id.parse()?)?, path, blob);
            let followed = (lines.first..=lines.last).map(|line| Followed { asked: line, here: line }).collect();
            let mut walk = Walk { git, waiting: BTreeMap::from([(start, followed)]), settled: BTreeMap::new() };
            while let Some((version, followed)) = walk.waiting.pop_last() {
                cancel.check()?;
                walk.hand_to_parents(&version, followed)?;
            }
            Ok(walk.runs()?)
        })
    }
}

impl Version {
    fn of(commit: &Commit<'_>, path: &str, blob: Oid) -> Self {
        Self { time: commit.time().seconds(), commit: commit.id(), path: path.to_owned(), blob }
    }
}

impl Walk<'_> {
    /// Lines that no parent has are this commit's.
    fn hand_to_parents(&mut self, version: &Version, mut lines: Vec<Followed>) -> Result<(), git2::Error> {
        let commit = self.git.find_commit(version.commit)?;
        let mut history_ends = is_cut_off(&commit).then_some(HistoryEnd::Shallow);
        let mut earlier = Vec::new();
        for parent in commit.parent_ids() {
            let Ok(parent) = self.git.find_commit(parent) else {
                history_ends = Some(HistoryEnd::Shallow);
                continue;
            };
            match self.version_in(&parent, &commit, &version.path) {
                Ok(Some(same)) if same.blob == version.blob => {
                    self.waiting.entry(same).or_default().extend(lines);
                    return Ok(());
                }
                Ok(other) => earlier.extend(other),
                Err(_) => history_ends = Some(HistoryEnd::Partial),
            }
        }
        for before in earlier {
            let Ok(hunks) = self.hunks(before.blob, version.blob) else {
                history_ends = Some(HistoryEnd::Partial);
                continue;
            };
            let mut inherited = Vec::new();
            lines.retain(|line| {
                let there = line_before(&hunks, line.here);
                inherited.extend(there.map(|here| Followed { here, ..*line }));
                there.is_none()
            });
            if !inherited.is_empty() {
                self.waiting.entry(before).or_default().extend(inherited);
            }
        }
        self.settled.extend(lines.iter().map(|line| (line.asked, (version.commit, history_ends))));
        Ok(())
    }

    /// `None` if the commit added the file.
    fn version_in(&self, parent: &Commit<'_>, commit: &Commit<'_>, path: &str) -> Result<Option<Version>, git2::Error> {
        let before = parent.tree()?;
        if let Some(blob) = blob_at(self.git, &before, path)? {
            return Ok(Some(Version::of(parent, path, blob)));
        }
        let changes = self.git.diff_tree_to_tree(Some(&before), Some(&commit.tree()?), None)?;
        let removed: Vec<_> =
            changes.deltas().filter(|it| it.status() == Delta::Deleted).map(|it| it.old_file()).collect();
        if removed.is_empty() {
            return Ok(None);
        }
        // Only this file is compared with the removed ones, since a large move has thousands of each.
        let mut options = DiffOptions::new();
        options.disable_pathspec_match(true).pathspec(path);
        for path in removed.iter().filter_map(git2::DiffFile::path_bytes) {
            options.pathspec(path);
        }
        let mut changes = self.git.diff_tree_to_tree(Some(&before), Some(&commit.tree()?), Some(&mut options))?;
        changes.find_similar(Some(DiffFindOptions::new().renames(true).rename_limit(removed.len())))?;
        if let Some(source) = changes.deltas().find(|it| it.status() == Delta::Renamed).map(|it| it.old_file()) {
            let path = String::from_utf8_lossy(source.path_bytes().unwrap_or_default());
            return Ok(Some(Version::of(parent, &path, source.id())));
        }
        // libgit2 passes over a file that it cannot read, which may be the very one that was renamed.
        let objects = self.git.odb()?;
        let mut files = removed.iter().filter(|file| file.mode() != git2::FileMode::Commit);
        files.try_for_each(|file| objects.read_header(file.id()).map(drop))?;
        Ok(None)
    }

    fn hunks(&self, before: Oid, after: Oid) -> Result<Vec<Hunk>, git2::Error> {
        let (before, after) = (self.git.find_blob(before)?, self.git.find_blob(after)?);
        let (before, after) = (with_plain_line_ends(before.content()), with_plain_line_ends(after.content()));
        let mut options = DiffOptions::new();
        options.context_lines(0).force_text(true).indent_heuristic(true);
        let patch = Patch::from_buffers(&before, None, &after, None, Some(&mut options))?;
        let hunk = |index| {
            let (hunk, _) = patch.hunk(index)?;
            // A hunk that only removes lines names the line above them.
            let first = hunk.new_start() + u32::from(hunk.new_lines() == 0);
            Ok(Hunk { first, added: hunk.new_lines(), removed: hunk.old_lines() })
        };
        (0..patch.num_hunks()).map(hunk).collect()
    }

    fn runs(&self) -> Result<Vec<BlamedLines>, git2::Error> {
        let settled: Vec<_> = self.settled.iter().collect();
        let runs = settled.chunk_by(|(_, one), (_, next)| one == next).map(|run| {
            let (&first, &(id, history_ends)) = run[0];
            let commit = self.git.find_commit(id)?;
            let author = String::from_utf8_lossy(commit.author().name_bytes()).into_owned();
            Ok(BlamedLines {
                lines: Lines { first, last: *run[run.len() - 1].0 },
                commit: CommitInfo::of(&commit),
                short_id: short_commit(&id.to_string()).to_owned(),
                author,
                history_ends,
            })
        });
        runs.collect()
    }
}

/// From line `first` of the later text, `added` lines stand in place of `removed` ones.
struct Hunk {
    first: u32,
    added: u32,
    removed: u32,
}

/// A line's number before the change. `None` if the change wrote it.
fn line_before(hunks: &[Hunk], line: u32) -> Option<u32> {
    let mut before = line;
    for hunk in hunks.iter().take_while(|hunk| hunk.first <= line) {
        if line < hunk.first + hunk.added {
            return None;
        }
        before = before + hunk.removed - hunk.added;
    }
    Some(before)
}

/// In UTF-16, a byte that looks like a line end may be half of another character. Nothing else needs decoding.
fn with_plain_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    let decoded = is_utf16.then(|| Text::decode(bytes)).flatten();
    decoded.map_or(Cow::Borrowed(bytes), |text| Cow::Owned(text.as_str().into()))
}

/// libgit2 hides the parents of a commit at a shallow clone's cut, but its header still names them.
fn is_cut_off(commit: &Commit<'_>) -> bool {
    commit.parent_count() == 0 && commit.header_field_bytes("parent").is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::Cancelled;
    use crate::snapshot::Repository;
    use crate::test_support::{TestRepo, git};

    const FIRST: &str = "import os\nlimit = 1\nmode = 'ask'\nsafe = True\nrun(limit)\nreport(mode)\n";

    fn blamed(snapshot: &Snapshot, path: &str, lines: &str) -> Vec<(String, String, Option<HistoryEnd>)> {
        let runs = snapshot.blame(path, lines.parse().unwrap(), &Cancel::default()).unwrap();
        runs.into_iter().map(|run| (run.lines.to_string(), run.commit.id, run.history_ends)).collect()
    }

    fn at(lines: &str, commit: &str) -> (String, String, Option<HistoryEnd>) {
        (lines.into(), commit.into(), None)
    }

    /// The second commit removes the first line, and changes what is then line 2.
    fn three_commits() -> (TestRepo, [String; 3]) {
        let repo = TestRepo::empty();
        let second = FIRST.replace("import os\n", "").replace("'ask'", "'auto'");
        let third = second.clone() + "stop()\n";
        let commits = [FIRST, &second, &third].map(|text| repo.commit(&[("src/a.py", text)]));
        (repo, commits)
    }

    #[test]
    fn lines_are_followed_through_edits_and_a_rename() {
        let (repo, [first, second, third]) = three_commits();
        repo.git(&["mv", "src/a.py", "b.py"]);
        let text = std::fs::read_to_string(repo.path().join("b.py")).unwrap();
        let moved = repo.commit(&[("b.py", &(text + "end()\n")), ("other.py", "other()\n")]);
        let snapshot = repo.snapshot("HEAD");
        assert_eq!(
            blamed(&snapshot, "b.py", "1-7"),
            [at("1", &first), at("2", &second), at("3-5", &first), at("6", &third), at("7", &moved)]
        );
        let run = &snapshot.blame("b.py", Lines::single(2), &Cancel::default()).unwrap()[0];
        assert_eq!((&*run.author, &*run.commit.date, &*run.commit.summary), ("Test", "2026-01-02", "Change files"));
        assert!(second.starts_with(&run.short_id) && run.short_id.len() < second.len());
    }

    #[test]
    fn lines_of_utf16_are_counted_as_they_are_shown() {
        let repo = TestRepo::empty();
        let [first, second] = ["\u{feff}\u{10a}\nold\nend\n", "\u{feff}\u{10a}\nnew\nend\n"].map(|text| {
            repo.write("a.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            repo.commit(&[])
        });
        assert_eq!(blamed(&repo.snapshot("HEAD"), "a.txt", "2-3"), [at("2", &second), at("3", &first)]);
    }

    #[test]
    fn a_merge_is_not_blamed_for_what_its_branches_wrote() {
        let repo = TestRepo::with(&[("a.py", FIRST)]);
        repo.git(&["checkout", "-qb", "side"]);
        let side = repo.commit(&[("a.py", &FIRST.replace("os", "sys"))]);
        repo.git(&["checkout", "-q", "main"]);
        let main = repo.commit(&[("a.py", &FIRST.replace("report", "log"))]);
        repo.git(&["merge", "-q", "--no-edit", "side"]);
        let runs = blamed(&repo.snapshot("HEAD"), "a.py", "1-6");
        assert_eq!((runs.len(), &runs[0], &runs[2]), (3, &at("1", &side), &at("6", &main)));
    }

    #[test]
    fn a_shallow_clone_says_at_or_before_its_cut() {
        let (repo, [_, second, third]) = three_commits();
        let clone = tempfile::tempdir().unwrap();
        git(clone.path(), &["clone", "-q", "--depth=2", &format!("file://{}", repo.path().display()), "."]);
        let snapshot = Repository::open(clone.path()).unwrap().snapshot("HEAD").unwrap();
        let cut = ("1-5".into(), second, Some(HistoryEnd::Shallow));
        assert_eq!(blamed(&snapshot, "src/a.py", "1-6"), [cut, at("6", &third)]);
    }

    #[test]
    fn a_partial_clone_says_at_or_before_the_last_version_that_it_has() {
        let (repo, [first, second, third]) = three_commits();
        repo.lose_blob(&format!("{first}:src/a.py"));
        let unknown = ("1-5".into(), second, Some(HistoryEnd::Partial));
        assert_eq!(blamed(&repo.snapshot("HEAD"), "src/a.py", "1-6"), [unknown, at("6", &third)]);
    }

    #[test]
    fn a_rename_from_a_file_that_the_clone_lacks_is_not_taken_for_a_new_file() {
        let repo = TestRepo::with(&[("a.py", FIRST)]);
        repo.git(&["rm", "-q", "a.py"]);
        let moved = repo.commit(&[("b.py", &format!("{FIRST}stop()\n"))]);
        repo.lose_blob("HEAD~1:a.py");
        assert_eq!(blamed(&repo.snapshot("HEAD"), "b.py", "1"), [("1".into(), moved, Some(HistoryEnd::Partial))]);
    }

    #[test]
    fn it_can_be_cancelled_and_refuses_lines_that_are_not_there() {
        let (repo, cancel) = (TestRepo::with(&[("a.py", FIRST)]), Cancel::default());
        let snapshot = repo.snapshot("HEAD");
        assert!(snapshot.blame("a.py", Lines::single(7), &cancel).unwrap_err().to_string().contains("has 6 lines"));
        cancel.cancel();
        assert!(snapshot.blame("a.py", Lines::single(1), &cancel).unwrap_err().is::<Cancelled>());
    }
}
