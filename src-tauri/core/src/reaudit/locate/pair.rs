//! Telling which copy of a text in a new file is the one that was cited in an old file.
//!
//! Lines that occur once in each file are landmarks: they correspond wherever they went. A copy is the cited one
//! if the landmarks and the enclosing symbol say so, and say it of no other copy on either side.

use rustc_hash::FxHashMap;

use crate::reaudit::version::{DISTINCTIVE, FileVersion, Rows, says_something};

/// Copies further away than this many are not offered.
const MOST_WEIGHED: usize = 40;
/// Weighing takes a pass over the file for each copy, and text this common proves little anyway.
const MOST_COPIES: usize = 1000;

pub(super) struct Pair<'a> {
    pub old: &'a FileVersion,
    pub new: &'a FileVersion,
    /// For each old row, the new row if it is a landmark; and the other way round.
    forward: Vec<Option<usize>>,
    backward: Vec<Option<usize>>,
}

pub(super) enum Copies {
    /// Distinctive text that each file has once.
    Unique(Rows),
    /// Singled out by what is around it.
    Certain(Rows),
    /// Something speaks for each, nearest first.
    Rivals(Vec<Rows>),
    /// Nothing speaks for these but their text, nearest first. Often none.
    Unsupported(Vec<Rows>),
}

/// How much speaks for two copies being one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    None,
    /// The same in order, within its symbol or between two landmarks.
    Position,
    /// Unchanged lines lead from it to a landmark.
    OneSide,
    BothSides,
}

/// A copy, all the copies in its file, and a span around it.
type Within<'a> = (&'a Rows, &'a [Rows], &'a Rows);

fn single_rows(version: &FileVersion) -> FxHashMap<u64, Option<usize>> {
    let mut rows = FxHashMap::default();
    for (row, &key) in version.keys.iter().enumerate() {
        rows.entry(key).and_modify(|only| *only = None).or_insert(Some(row));
    }
    rows
}

fn within<'a>(copies: &'a [Rows], span: &'a Rows) -> impl Iterator<Item = &'a Rows> {
    copies.iter().filter(|copy| span.start <= copy.start && copy.end <= span.end)
}

/// Which of how many copies in a span this one is.
fn rank(copies: &[Rows], span: &Rows, copy: &Rows) -> (Option<usize>, usize) {
    (within(copies, span).position(|other| other == copy), within(copies, span).count())
}

/// From the landmark before `rows` to the one after, both left out.
fn gap(landmarks: &[Option<usize>], rows: &Rows) -> Rows {
    let start = landmarks[..rows.start].iter().rposition(Option::is_some).map_or(0, |row| row + 1);
    start..landmarks[rows.end..].iter().position(Option::is_some).map_or(landmarks.len(), |row| rows.end + row)
}

fn is_subsequence(part: &[u64], whole: &[u64]) -> bool {
    let mut whole = whole.iter();
    part.iter().all(|key| whole.any(|other| other == key))
}

impl<'a> Pair<'a> {
    pub fn new(old: &'a FileVersion, new: &'a FileVersion) -> Self {
        let (mut forward, mut backward) = (vec![None; old.len()], vec![None; new.len()]);
        let in_new = single_rows(new);
        for (key, row) in single_rows(old) {
            if let (Some(from), Some(&Some(to))) = (row, in_new.get(&key))
                && says_something(old.line(from))
            {
                (forward[from], backward[to]) = (Some(to), Some(from));
            }
        }
        Self { old, new, forward, backward }
    }

    /// `same_file` says that the new file is the old one's successor, so that text or position alone can settle it.
    pub fn copies(&self, cited: &Rows, same_file: bool) -> Copies {
        let (before, mut after) = (self.old.occurrences(self.old, cited), self.new.occurrences(self.old, cited));
        if let ([_], [only]) = (&before[..], &after[..])
            && same_file
            && self.old.weight(cited) >= DISTINCTIVE
        {
            return Copies::Unique(only.clone());
        }
        let all_after = after.clone();
        let support = |old: &Rows, new: &Rows| self.support(old, new, &before, &all_after, same_file);
        let best_rival = |new: &Rows| {
            let rivals = before.iter().filter(|old| *old != cited);
            rivals.map(|old| support(old, new)).max().unwrap_or(Support::None)
        };
        let expected = self.expected_row(cited.start);
        after.sort_by_key(|copy| copy.start.abs_diff(expected));
        if before.len().max(after.len()) > MOST_COPIES && !after.is_empty() {
            return Copies::Rivals(after);
        }
        let weighed = after.into_iter().map(|copy| (support(cited, &copy), copy));
        let (supported, bare): (Vec<_>, Vec<_>) = weighed.partition(|(support, _)| *support > Support::None);
        let open: Vec<_> = supported.into_iter().filter(|(support, copy)| *support >= best_rival(copy)).collect();
        // Copies that no other old copy accounts for. Only the nearest are asked, as a closing brace has hundreds.
        let unclaimed = bare.into_iter().map(|(_, copy)| copy).take(MOST_WEIGHED);
        let unclaimed = unclaimed.filter(|copy| best_rival(copy) == Support::None);
        match &open[..] {
            [] => Copies::Unsupported(unclaimed.collect()),
            [(Support::BothSides, copy)] => Copies::Certain(copy.clone()),
            [(support, copy)] if *support > best_rival(copy) => {
                // With one side changed, a new copy close by could as well be the old one, pushed aside.
                let near = gap(&self.backward, copy);
                let close = |other: &Rows| near.contains(&other.start) && !self.symbols_differ(cited, other);
                let twins: Vec<_> = unclaimed.filter(close).collect();
                match twins.is_empty() {
                    true => Copies::Certain(copy.clone()),
                    false => Copies::Rivals([vec![copy.clone()], twins].concat()),
                }
            }
            _ => Copies::Rivals(open.into_iter().map(|(_, copy)| copy).collect()),
        }
    }

    fn support(&self, old: &Rows, new: &Rows, before: &[Rows], after: &[Rows], same_file: bool) -> Support {
        let above = self.tied(self.old.filled(0..old.start).rev(), self.new.filled(0..new.start).rev(), same_file);
        let below =
            self.tied(self.old.filled(old.end..self.old.len()), self.new.filled(new.end..self.new.len()), same_file);
        let support = match (above, below) {
            (true, true) => return Support::BothSides,
            (true, false) | (false, true) => Support::OneSide,
            _ if same_file && self.same_in_order(old, new, before, after) => Support::Position,
            _ if self.same_in_symbol(old, new, before, after) => Support::Position,
            _ => return Support::None,
        };
        if self.symbols_differ(old, new) { Support::None } else { support }
    }

    /// Whether equal lines lead to a landmark, or to the same end of both files.
    fn tied(&self, old: impl Iterator<Item = usize>, mut new: impl Iterator<Item = usize>, ends_count: bool) -> bool {
        for from in old {
            match new.next() {
                Some(to) if self.forward[from] == Some(to) => return true,
                Some(to) if self.old.keys[from] == self.new.keys[to] => {}
                _ => return false,
            }
        }
        ends_count && new.next().is_none()
    }

    fn same_in_order(&self, old: &Rows, new: &Rows, before: &[Rows], after: &[Rows]) -> bool {
        let (from, to) = (gap(&self.forward, old), gap(&self.backward, new));
        let start = from.start.checked_sub(1).and_then(|row| self.forward[row]).map_or(0, |row| row + 1);
        let end = self.forward.get(from.end).copied().flatten().unwrap_or(self.new.len());
        to == (start..end) && self.same_within((old, before, &from), (new, after, &to))
    }

    fn same_in_symbol(&self, old: &Rows, new: &Rows, before: &[Rows], after: &[Rows]) -> bool {
        let (Some(from), Some(to)) = (self.old.scope(old), self.new.scope(new)) else { return false };
        from.name == to.name
            && self.old.scopes_named(&from.name).count() == 1
            && self.new.scopes_named(&to.name).count() == 1
            && self.same_within((old, before, &from.rows), (new, after, &to.rows))
    }

    /// The two have the same rank among the copies in their spans, and either there are no others, or lines were
    /// only added or only removed.
    fn same_within(&self, (old, before, from): Within<'_>, (new, after, to): Within<'_>) -> bool {
        let (position, count) = rank(before, from, old);
        let (old_keys, new_keys) = (&self.old.keys[from.clone()], &self.new.keys[to.clone()]);
        (position, count) == rank(after, to, new)
            && ((count == 1 && says_something(self.old.line(self.old.longest_line(old))))
                || is_subsequence(old_keys, new_keys)
                || is_subsequence(new_keys, old_keys))
    }

    /// The copies lie in two symbols, and a renaming does not explain it.
    fn symbols_differ(&self, old: &Rows, new: &Rows) -> bool {
        let (from, to) = (self.old.scope(old), self.new.scope(new));
        from.map(|scope| &scope.name) != to.map(|scope| &scope.name)
            && (from.is_some_and(|scope| self.new.scopes_named(&scope.name).next().is_some())
                || to.is_some_and(|scope| self.old.scopes_named(&scope.name).next().is_some()))
    }

    /// Where an old row would be if it had moved with the nearest landmark above it.
    pub fn expected_row(&self, row: usize) -> usize {
        let above = (0..=row).rev().find_map(|from| Some(self.forward[from]? + (row - from)));
        above.unwrap_or(row).min(self.new.len().saturating_sub(1))
    }
}
