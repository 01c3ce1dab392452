//! Finding what cited lines became when their text no longer stands.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp, DiffTag};

use crate::reaudit::version::{FileVersion, Rows, Words, likeness, says_something};

/// How alike two lines must be to count as one line edited: in the same hunk, in the very same position, anywhere.
const ALIKE_IN_HUNK: f32 = 0.55;
const ALIKE_IN_PLACE: f32 = 0.25;
const ALIKE_ANYWHERE: f32 = 0.75;
/// Only two huge, unrelated files take this long. The result is then coarser, and still a valid diff.
const LONGEST_DIFF: Duration = Duration::from_secs(5);

pub(in crate::reaudit) fn align(old: &FileVersion, from: Rows, new: &FileVersion, to: Rows) -> Vec<DiffOp> {
    let deadline = Some(Instant::now() + LONGEST_DIFF);
    similar::capture_diff_deadline(Algorithm::Patience, &old.keys, from, &new.keys, to, deadline)
}

/// By the diff of the enclosing symbol, which follows it if it moved, or else of the whole file.
pub(super) fn in_place(old: &FileVersion, cited: &Rows, new: &FileVersion) -> Option<Rows> {
    let namesakes = old.scope(cited).and_then(|scope| {
        let mut named = new.scopes_named(&scope.name);
        Some((scope.rows.clone(), named.next().filter(|_| named.next().is_none())?.rows.clone()))
    });
    let (from, to) = namesakes.unwrap_or((0..old.len(), 0..new.len()));
    let hunks = align(old, from, new, to);
    let images: Vec<_> =
        old.filled(cited.clone()).filter_map(|row| Some((row, image(old, row, new, &hunks)?))).collect();
    // A stray line that matched far off must not stretch the range.
    let reach = 2 * cited.len() + 20;
    let middle = images.iter().max_by_key(|(row, _)| old.line(*row).len())?.1.start;
    let images = || images.iter().filter(|(_, image)| image.start.abs_diff(middle) <= reach);
    let kept: usize = images().map(|(row, _)| old.line(*row).len()).sum();
    let rows = images().map(|(_, image)| image.start).min()?..images().map(|(_, image)| image.end).max()?;
    // Cited lines at either end that were rewritten outright still count for the lines that took their place.
    let replacement = |row: usize| {
        let hunk = hunks.iter().find(|hunk| hunk.tag() == DiffTag::Replace && hunk.old_range().contains(&row));
        hunk.map_or(0..0, DiffOp::new_range)
    };
    let (first, last) = (images().next()?.0, images().next_back()?.0);
    let above = (0..rows.start).rev().zip(old.filled(cited.start..first).rev());
    let below = (rows.end..).zip(old.filled(last + 1..cited.end));
    let replaces = |(row, unmatched): &(usize, usize)| replacement(*unmatched).contains(row);
    let (above, below) = (above.take_while(replaces), below.take_while(replaces));
    let rows = rows.start - above.count()..rows.end + below.count();
    (kept * 4 >= old.weight(cited)).then_some(rows)
}

fn image(old: &FileVersion, row: usize, new: &FileVersion, hunks: &[DiffOp]) -> Option<Rows> {
    let (tag, from, to) = hunks.iter().map(DiffOp::as_tag_tuple).find(|(_, from, _)| from.contains(&row))?;
    let opposite = to.start + (row - from.start);
    if tag == DiffTag::Equal {
        return Some(opposite..opposite + 1);
    }
    let words = Words::of(old.line(row));
    let alike = |rows: Rows| {
        let text: Vec<_> = rows.clone().map(|row| new.line(row)).collect();
        (words.likeness(&Words::of(&text.join(" "))), rows)
    };
    let closest = |a: &(f32, Rows), b: &(f32, Rows)| {
        a.0.total_cmp(&b.0).then(b.1.start.abs_diff(opposite).cmp(&a.1.start.abs_diff(opposite)))
    };
    let mut best = new.filled(to.clone()).map(|row| alike(row..row + 1)).max_by(closest)?;
    // A formatter may have wrapped the line over several.
    loop {
        let Rows { start, end } = best.1;
        let wider = [start.saturating_sub(1).max(to.start)..end, start..(end + 1).min(to.end)];
        match wider.into_iter().map(alike).max_by(closest).filter(|wider| wider.0 > best.0) {
            Some(wider) => best = wider,
            None => break,
        }
    }
    let has_closer_original = || {
        let line = new.line(best.1.start);
        best.1.len() == 1 && from.clone().any(|other| likeness(old.line(other), line) > best.0 + 0.1)
    };
    if best.0 >= ALIKE_IN_HUNK && says_something(old.line(row)) && !has_closer_original() {
        return Some(best.1);
    }
    let replaced = from.len() == to.len() && from.len() <= 3;
    replaced
        .then(|| alike(opposite..opposite + 1))
        .filter(|(share, _)| *share >= ALIKE_IN_PLACE || from.len() == 1)
        .map(|(_, rows)| rows)
}

/// Around the new line that is most like the longest cited one, wherever it is.
pub(super) fn anywhere(old: &FileVersion, cited: &Rows, new: &FileVersion) -> Option<Rows> {
    let longest = old.longest_line(cited);
    let words = Words::of(Some(old.line(longest)).filter(|line| says_something(line))?);
    let (before, after) = (&old.keys[..cited.start], &old.keys[cited.end..]);
    let accounted_for: FxHashSet<_> = before.iter().chain(after).collect();
    let fresh = (0..new.len()).filter(|&row| !accounted_for.contains(&new.keys[row]));
    let alike = fresh.map(|row| (words.likeness(&Words::of(new.line(row))), row));
    let (_, row) = alike.filter(|(share, _)| *share >= ALIKE_ANYWHERE).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(row.saturating_sub(longest - cited.start)..(row + cited.end - longest).min(new.len()))
}
