//! Following code that left its file.

use std::rc::Rc;

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::changes::{Changed, are_akin};
use super::pair::{Copies, Pair};
use super::renames::Changes;
use super::{Locator, place};
use crate::reaudit::FileLines;
use crate::reaudit::version::{DISTINCTIVE, FileVersion, Rows, common, says_something};

/// Text that is new in more files than this is boilerplate, and says nothing about where one copy went.
const MOST_FILES: usize = 30;
/// Lines on each side of a citation that are taken to travel with it.
const TRAVELS_WITH: usize = 12;
/// So much text is the same code wherever it stands.
const UNMISTAKABLE: usize = 4 * DISTINCTIVE;

#[derive(Default)]
pub(super) struct Elsewhere {
    pub certain: Option<(Rc<FileVersion>, Rows)>,
    /// Every place that may be it, the certain one included.
    pub candidates: Vec<FileLines>,
}

/// Between two files that may be unrelated, shared boilerplate is not enough: the symbol must agree too.
pub(super) fn is_same_code(old: &FileVersion, cited: &Rows, new: &FileVersion, rows: &Rows) -> bool {
    let is_same_block = || old.shape(&old.block(cited)) == new.shape(&new.block(rows));
    old.weight(cited) >= UNMISTAKABLE
        || match (old.scope(cited), new.scope(rows)) {
            // A variable's name is a part of the cited text, and so adds nothing to it.
            (Some(from), Some(_)) if from.rows == *cited => is_same_block(),
            (Some(from), Some(to)) => from.name == to.name || (from.own_name == to.own_name && is_same_block()),
            (None, None) => is_same_block(),
            _ => false,
        }
}

impl Locator<'_> {
    /// Files that are new or changed, and could hold code from `path`.
    fn touched_like(&self, path: &str) -> Vec<&Changed<'_>> {
        let touched = self.changes.iter().flat_map(Changes::touched);
        touched.filter(|file| are_akin(path, &file.entry.path)).collect()
    }

    /// Copies of the cited text that other files have gained. A copy that a file already had does not count.
    pub(super) fn copies_elsewhere(
        &self,
        old: &FileVersion,
        cited: &Rows,
        successor: Option<&FileVersion>,
    ) -> Elsewhere {
        let is_distinctive = old.weight(cited) >= DISTINCTIVE;
        let holders = self.files_holding(old, cited, is_distinctive);
        let (mut supported, mut unsupported, mut rivals) = (Vec::new(), Vec::new(), Vec::new());
        let others = holders.iter().filter(|&&path| successor.is_none_or(|new| new.path != path));
        let gainers = others.filter_map(|path| self.new.get(path).ok()).filter(|new| self.has_gained(new, old, cited));
        for (count, new) in gainers.enumerate() {
            if count == MOST_FILES {
                return Elsewhere::default();
            }
            match Pair::new(old, &new).copies(cited, false) {
                Copies::Certain(rows) if is_same_code(old, cited, &new, &rows) => supported.push((new, rows)),
                Copies::Certain(rows) | Copies::Unique(rows) => unsupported.push((new, rows)),
                Copies::Rivals(copies) => rivals.extend(copies.into_iter().map(|rows| (new.clone(), rows))),
                Copies::Unsupported(copies) if is_distinctive => {
                    unsupported.extend(copies.into_iter().map(|rows| (new.clone(), rows)));
                }
                Copies::Unsupported(_) => {}
            }
        }
        let is_alone = is_distinctive && holders.len() == 1 && old.occurrences(old, cited).len() == 1;
        let certain = match (&supported[..], &unsupported[..]) {
            _ if !rivals.is_empty() => None,
            ([only], _) => Some(only),
            ([], [only]) if is_alone && is_same_code(old, cited, &only.0, &only.1) => Some(only),
            _ => None,
        };
        let certain = certain.filter(|(new, _)| !self.has_other_origin(old, cited, new)).cloned();
        let all = supported.iter().chain(&rivals).chain(&unsupported);
        Elsewhere { certain, candidates: all.map(|(new, rows)| place(new, rows)).collect() }
    }

    /// Short text is everywhere, so it is looked for together with its symbol's name or a neighbouring line.
    fn files_holding(&self, old: &FileVersion, cited: &Rows, is_distinctive: bool) -> Vec<&str> {
        let finder = |row: usize| Finder::new(old.line(row));
        let telling = |row: &usize| says_something(old.line(*row));
        let neighbours = [(0..cited.start).rev().find(telling), (cited.end..old.len()).find(telling)];
        let symbol = old.scope(cited).map(|scope| Finder::new(&scope.own_name));
        let neighbours: Vec<_> = neighbours.into_iter().flatten().map(finder).chain(symbol).collect();
        let (own, snapshot, cancel) = (finder(old.longest_line(cited)), self.new.snapshot, self.cancel);
        let holds = |file: &&Changed<'_>| {
            cancel.check().is_ok()
                && snapshot.text_of(file.entry).is_ok_and(|text| {
                    let has = |finder: &Finder<'_>| finder.find(text.as_str().as_bytes()).is_some();
                    has(&own) && (is_distinctive || neighbours.iter().any(has))
                })
        };
        self.touched_like(&old.path).into_par_iter().filter(holds).map(|file| file.entry.path.as_str()).collect()
    }

    fn has_gained(&self, new: &FileVersion, old: &FileVersion, cited: &Rows) -> bool {
        let copies = |version: &FileVersion| version.occurrences(old, cited).len();
        copies(new) > 0
            && match self.earlier(&new.path) {
                Some(Ok(earlier)) => copies(new) > copies(&earlier),
                Some(Err(_)) | None => true,
            }
    }

    /// Whether the copy in `new` could as well have come from another file, or have been there unseen.
    fn has_other_origin(&self, old: &FileVersion, cited: &Rows, new: &FileVersion) -> bool {
        let Some(before) = &self.old else { return true };
        let had_it = |earlier: Rc<FileVersion>| !earlier.occurrences(old, cited).is_empty();
        if self.earlier(&new.path).is_some_and(|earlier| earlier.map_or(true, had_it)) {
            return true;
        }
        let block = old.block(cited);
        let lost_it = |path: &str| {
            let copies = |version: Result<Rc<FileVersion>, _>| {
                version.map_or(0, |version| version.occurrences(old, &block).len())
            };
            let now = || self.renamed(path).map_or(path, |rename| rename.path);
            copies(before.get(path)) > 0 && copies(before.get(path)) > copies(self.new.get(now()))
        };
        let own = Finder::new(old.line(old.longest_line(&block)));
        let (before, after) = (before.snapshot, self.new.snapshot);
        // A line with no block around it is taken for boilerplate if any other file had it.
        let stands_alone = block == *cited;
        let suspects = before.entries().iter().filter(|entry| {
            entry.path != old.path
                && are_akin(&entry.path, &old.path)
                && (stands_alone || after.entry(&entry.path).is_none_or(|now| now.id != entry.id))
        });
        suspects
            .filter(|entry| before.text_of(entry).is_ok_and(|text| own.find(text.as_str().as_bytes()).is_some()))
            .any(|entry| stands_alone || lost_it(&entry.path))
    }

    /// The file that took in most of the lines around a citation, if they left their own.
    pub(super) fn new_home(
        &self,
        old: &FileVersion,
        cited: &Rows,
        successor: Option<&FileVersion>,
    ) -> Option<Rc<FileVersion>> {
        let around = cited.start.saturating_sub(TRAVELS_WITH)..(cited.end + TRAVELS_WITH).min(old.len());
        let around = old
            .scope(cited)
            .map_or(around.clone(), |scope| around.start.max(scope.rows.start)..around.end.min(scope.rows.end));
        let telling = around.filter(|&row| old.line(row).len() >= DISTINCTIVE / 2).map(|row| old.keys[row]);
        let mut left: Vec<_> = telling.filter(|key| successor.is_none_or(|new| !new.keys.contains(key))).collect();
        left.sort_unstable();
        left.dedup();
        let cancel = self.cancel;
        let files = self.touched_like(&old.path).into_par_iter().filter(|_| cancel.check().is_ok());
        let enough = |taken: usize| taken >= 2 && taken * 2 >= left.len();
        let holding = files.map(|file| (common(&left, file.lines()).count(), file));
        let holders: Vec<_> = holding.filter(|(held, _)| enough(*held)).collect();
        let gains = holders.into_iter().take(MOST_FILES).map(|(_, file)| {
            let earlier = self.earlier(&file.entry.path).and_then(Result::ok);
            let is_new = |key: &&u64| earlier.as_ref().is_none_or(|earlier| !earlier.keys.contains(key));
            (common(&left, file.lines()).filter(is_new).count(), &file.entry.path)
        });
        self.new.get(gains.filter(|(taken, _)| enough(*taken)).max()?.1).ok()
    }

    /// A changed file of the same kind that a partial clone lacks. While there is one, nothing is surely gone.
    pub(super) fn unread_file_like(&self, path: &str) -> Option<&str> {
        let extension = |path: &str| path.rsplit('.').next().map(str::to_owned);
        let alike = self.touched_like(path).into_iter().filter(|file| extension(&file.entry.path) == extension(path));
        let mut unread = alike.filter(|file| file.is_missing());
        unread.next().map(|file| file.entry.path.as_str())
    }
}
