//! Old and new code of one step, row against row.

use anyhow::Result;
use serde::Serialize;
use similar::{Algorithm, DiffTag};
use ts_rs::TS;

use super::locate::{align, expected_row};
use super::version::{FileVersion, Rows, Words, pieces, rows_of};
use super::{Carry, FileLines, Lead};
use crate::error::refuse;
use crate::snapshot::{Snapshot, Text};

/// Lines shown beyond the enclosing block.
const CONTEXT: usize = 6;
/// Of a longer line, only the start is shown.
const LONGEST_LINE: usize = 2000;
/// Lines less alike than this are one removed and one added, and get no word diff.
const ALIKE: f32 = 0.4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct SideBySide {
    pub old_file: Option<String>,
    pub new_file: Option<String>,
    pub rows: Vec<AlignedRow>,
    /// Why a side is empty or has no context.
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct AlignedRow {
    pub old: Option<AlignedLine>,
    pub new: Option<AlignedLine>,
    /// The sides differ by more than indentation.
    pub changed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct AlignedLine {
    pub number: u32,
    pub cited: bool,
    /// Joined, they are the line.
    pub runs: Vec<WordRun>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct WordRun {
    pub text: String,
    pub changed: bool,
}

struct Side {
    version: FileVersion,
    cited: Rows,
    shown: Rows,
    /// `source` is only the captured text, which has `skipped` lines before it in its file.
    is_excerpt: bool,
    skipped: usize,
}

/// For a citation or a lead. `candidate` is any lines of the new commit; without it, the citation's present place,
/// else its successor, else its best candidate, else where it would have been.
pub fn side_by_side(
    carry: &Carry,
    id: &str,
    old: Option<&Snapshot>,
    new: &Snapshot,
    candidate: Option<&FileLines>,
) -> Result<SideBySide> {
    let mut remarks = Vec::new();
    let mut open = |snapshot: Option<&Snapshot>, file: &str, side: &str| {
        let version = snapshot.ok_or_else(|| format!("The {side} commit is not in this clone.")).and_then(|snapshot| {
            FileVersion::read(snapshot, file)
                .map_err(|why| format!("At the {side} commit, {file} {why}.").replace(" at this commit", ""))
        });
        version.map_err(|remark| remarks.push(remark)).ok()
    };
    let (before, after) = if let Some(carried) = carry.citations.get(id) {
        let old = old.filter(|old| old.is_at(&carried.old_commit));
        let before = open(old, &carried.old.file, "old").and_then(|version| Side::around(version, &carried.old));
        let before = before.or_else(|| Some(Side::captured(carried.old_text.as_ref()?, &carried.old)));
        let target = candidate.or(carry.place_of(id)).or(carried.new.as_ref()).or(carried.candidates.first());
        let version = open(Some(new), &target.unwrap_or(&carried.old).file, "new");
        let after = version.and_then(|version| match target {
            Some(target) => Side::around(version, target),
            None => Side::opposite(version, before.as_ref()?),
        });
        (before, after)
    } else if let Some(Lead { at, before: Some(gone), removed: true, .. }) = carry.leads.get(id) {
        let before = open(old, &gone.file, "old").and_then(|version| Side::around(version, gone));
        let after = open(Some(new), &at.file, "new").and_then(|version| Side::opposite(version, before.as_ref()?));
        (before, after)
    } else if let Some(lead) = carry.leads.get(id) {
        let after = open(Some(new), &lead.at.file, "new").and_then(|version| Side::around(version, &lead.at));
        let version = open(old, &lead.before.as_ref().unwrap_or(&lead.at).file, "old");
        let before = version.and_then(|version| match &lead.before {
            Some(before) => Side::around(version, before),
            None => Side::opposite(version, after.as_ref()?),
        });
        (before, after)
    } else {
        return Err(refuse(format!("\"{id}\" is not a step with lines of code"), "Choose a citation or a lead."));
    };
    let file = |side: &Option<Side>| side.as_ref().map(|side| side.version.path.clone());
    let rows = match (&before, &after) {
        (Some(before), Some(after)) => aligned(before, after),
        (Some(only), None) => only.shown.clone().map(|row| unchanged(Some(only.plain(row)), None)).collect(),
        (None, Some(only)) => only.shown.clone().map(|row| unchanged(None, Some(only.plain(row)))).collect(),
        (None, None) => Vec::new(),
    };
    Ok(SideBySide { old_file: file(&before), new_file: file(&after), rows, remarks })
}

fn unchanged(old: Option<AlignedLine>, new: Option<AlignedLine>) -> AlignedRow {
    AlignedRow { old, new, changed: false }
}

impl Side {
    fn around(version: FileVersion, at: &FileLines) -> Option<Self> {
        version.text.slice(at.lines)?;
        let cited = rows_of(at.lines);
        let block = version.block(&cited);
        let shown = block.start.saturating_sub(CONTEXT)..(block.end + CONTEXT).min(version.len());
        Some(Self { version, cited, shown, is_excerpt: false, skipped: 0 })
    }

    fn captured(text: &str, at: &FileLines) -> Self {
        let version = FileVersion::new(&at.file, Text::new(format!("{text}\n")));
        Self {
            cited: 0..version.len(),
            shown: 0..version.len(),
            is_excerpt: true,
            skipped: rows_of(at.lines).start,
            version,
        }
    }

    /// The stretch of a file that answers to what the other side shows. Nothing in it is cited.
    fn opposite(version: FileVersion, other: &Side) -> Option<Self> {
        let expected = |row: usize| expected_row(&other.version, row, &version) + other.skipped;
        let start = expected(other.shown.start).min(version.len().checked_sub(1)?);
        let end = (expected(other.shown.end - 1) + 1).clamp(start + 1, start + other.shown.len() + 2 * CONTEXT);
        Some(Self { cited: 0..0, shown: start..end.min(version.len()), is_excerpt: false, skipped: 0, version })
    }

    fn text(&self, row: usize) -> &str {
        let line = self.version.raw(row);
        &line[..line.floor_char_boundary(LONGEST_LINE)]
    }

    fn line(&self, row: usize, mut runs: Vec<WordRun>) -> AlignedLine {
        if self.version.raw(row).len() > LONGEST_LINE {
            runs.push(WordRun { text: "…".into(), changed: false });
        }
        AlignedLine { number: (self.skipped + row + 1) as u32, cited: self.cited.contains(&row), runs }
    }

    fn plain(&self, row: usize) -> AlignedLine {
        self.line(row, vec![WordRun { text: self.text(row).to_owned(), changed: false }])
    }
}

fn aligned(old: &Side, new: &Side) -> Vec<AlignedRow> {
    // Aligned in three parts, so that the cited lines face each other whatever else is alike.
    let parts = |side: &Side| [side.shown.start..side.cited.start, side.cited.clone(), side.cited.end..side.shown.end];
    let parts = match old.cited.is_empty() || new.cited.is_empty() {
        true => vec![(old.shown.clone(), new.shown.clone())],
        false => parts(old).into_iter().zip(parts(new)).collect(),
    };
    let mut rows = Vec::new();
    for hunk in parts.into_iter().flat_map(|(from, to)| align(&old.version, from, &new.version, to)) {
        match hunk.as_tag_tuple() {
            (DiffTag::Equal, from, to) => {
                rows.extend(from.zip(to).map(|(from, to)| unchanged(Some(old.plain(from)), Some(new.plain(to)))));
            }
            (_, from, to) => rows.extend(paired(old, from, new, to)),
        }
    }
    // The two sides seldom end at the same line. What one shows beyond the other is no change.
    let is_overhang = |row: &AlignedRow| match (&row.old, &row.new) {
        (Some(line), None) => !line.cited && is_shown_only_here(old, line, new),
        (None, Some(line)) => !line.cited && is_shown_only_here(new, line, old),
        _ => false,
    };
    let overhangs: Vec<_> = rows.iter().map(is_overhang).collect();
    let first = overhangs.iter().take_while(|is| **is).count();
    let last = overhangs[first..].iter().rev().take_while(|is| **is).count();
    rows.truncate(rows.len() - last);
    rows.drain(..first);
    // Nor is the context of the new lines, where the old ones have none.
    if old.is_excerpt {
        let is_context = |row: &&mut AlignedRow| row.old.is_none() && row.new.as_ref().is_some_and(|line| !line.cited);
        rows.iter_mut().filter(is_context).for_each(|row| row.changed = false);
    }
    rows
}

/// Whether the other file has this line too, just outside what is shown of it.
fn is_shown_only_here(side: &Side, line: &AlignedLine, other: &Side) -> bool {
    let key = side.version.keys[line.number as usize - 1 - side.skipped];
    let reach = side.shown.len();
    let above = other.shown.start.saturating_sub(reach)..other.shown.start;
    let below = other.shown.end..(other.shown.end + reach).min(other.version.len());
    above.chain(below).any(|row| other.version.keys[row] == key)
}

/// The lines of one hunk, each facing the next line of the other side that is like it.
fn paired(old: &Side, from: Rows, new: &Side, mut to: Rows) -> Vec<AlignedRow> {
    let changed = |old, new| AlignedRow { old, new, changed: true };
    let is_one_for_one = from.len() == 1 && to.len() == 1;
    let mut rows = Vec::new();
    for row in from {
        let words = Words::of(old.text(row));
        let alike = to.clone().map(|other| (words.likeness(&Words::of(new.text(other))), other));
        let best =
            alike.rev().filter(|(share, _)| *share >= ALIKE || is_one_for_one).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, partner)) = best else {
            rows.push(changed(Some(old.plain(row)), None));
            continue;
        };
        rows.extend((to.start..partner).map(|added| changed(None, Some(new.plain(added)))));
        let (before, after) = word_diff(old.text(row), new.text(partner));
        rows.push(changed(Some(old.line(row, before)), Some(new.line(partner, after))));
        to.start = partner + 1;
    }
    rows.extend(to.map(|added| changed(None, Some(new.plain(added)))));
    rows
}

fn word_diff(old: &str, new: &str) -> (Vec<WordRun>, Vec<WordRun>) {
    let words = |line| pieces(line, |c| c.is_alphanumeric() || c == '_').collect::<Vec<_>>();
    let (old, new) = (words(old), words(new));
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for hunk in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, from, to) = hunk.as_tag_tuple();
        for (runs, words) in [(&mut before, &old[from]), (&mut after, &new[to])] {
            runs.extend((!words.is_empty()).then(|| WordRun { text: words.concat(), changed: tag != DiffTag::Equal }));
        }
    }
    (before, after)
}
