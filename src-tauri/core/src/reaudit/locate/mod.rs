//! Finding cited lines at another commit. Whatever is in doubt is ambiguous, never same or moved.

mod blind;
mod changes;
mod edited;
mod elsewhere;
mod pair;
mod renames;
mod shortlist;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use edited::align;
use pair::{Copies, Pair};
use renames::{Changes, Rename};

use super::version::{DISTINCTIVE, FileVersion, Rows, lines_of, rows_of, same_text};
use super::{CarryStatus, FileLines, Surroundings};
use crate::cancel::Cancel;
use crate::scorecard::RepoPath;
use crate::snapshot::{Snapshot, Unreadable};

const MOST_CANDIDATES: usize = 8;

/// Cited lines, with whatever the card itself knows of their text.
pub(super) struct Sought<'a> {
    pub at: &'a FileLines,
    pub commit: &'a str,
    pub captured: Option<&'a str>,
    pub quote: &'a str,
}

pub(super) struct Located {
    pub status: CarryStatus,
    pub new: Option<FileLines>,
    pub candidates: Vec<FileLines>,
    pub surroundings: Surroundings,
    pub remark: String,
    pub old_text: Option<String>,
    pub symbol: Option<String>,
}

/// A commit's files, each prepared once.
pub(super) struct CommitFiles<'a> {
    pub snapshot: &'a Snapshot,
    read: RefCell<FxHashMap<String, Result<Rc<FileVersion>, Unreadable>>>,
}

pub(super) struct Locator<'a> {
    pub old: Option<CommitFiles<'a>>,
    pub new: CommitFiles<'a>,
    changes: Option<Changes<'a>>,
    successors: RefCell<FxHashMap<String, Option<(&'a str, bool)>>>,
    predecessors: RefCell<FxHashMap<String, Option<&'a str>>>,
    pub cancel: &'a Cancel,
}

fn place(version: &FileVersion, rows: &Rows) -> FileLines {
    FileLines::new(&version.path, lines_of(rows))
}

impl Located {
    fn without_place(status: CarryStatus, remark: impl Into<String>) -> Self {
        let (new, candidates, old_text, symbol) = Default::default();
        Self { status, new, candidates, surroundings: Surroundings::Unknown, remark: remark.into(), old_text, symbol }
    }

    fn standing(old: &FileLines, new: FileLines, surroundings: Surroundings) -> Self {
        let is_same_place = old.lines == new.lines && RepoPath::new(&old.file) == RepoPath::new(&new.file);
        let status = if is_same_place { CarryStatus::Same } else { CarryStatus::Moved };
        Self { new: Some(new), surroundings, ..Self::without_place(status, "") }
    }

    fn edited(new: FileLines) -> Self {
        Self { new: Some(new), ..Self::without_place(CarryStatus::Edited, "") }
    }

    fn ambiguous(candidates: Vec<FileLines>) -> Self {
        let remark = match candidates.len() {
            1 => "The same text stands in other surroundings, and may be other code.".to_owned(),
            count => format!("The same text stands in {count} places that fit."),
        };
        Self::without_place(CarryStatus::Ambiguous, remark).offering(candidates)
    }

    fn offering(mut self, mut candidates: Vec<FileLines>) -> Self {
        candidates.truncate(MOST_CANDIDATES);
        self.candidates = candidates;
        self
    }
}

impl<'a> CommitFiles<'a> {
    fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, read: RefCell::default() }
    }

    pub fn get(&self, path: &str) -> Result<Rc<FileVersion>, Unreadable> {
        let read = || FileVersion::read(self.snapshot, path).map(Rc::new);
        self.read.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }
}

/// The path holds no file any more, as against a file that cannot be read.
fn is_absent(why: &Unreadable) -> bool {
    matches!(why, Unreadable::NoSuchFile | Unreadable::Folder | Unreadable::Symlink(_))
}

impl<'a> Locator<'a> {
    pub fn new(old: Option<&'a Snapshot>, new: &'a Snapshot, cancel: &'a Cancel) -> Self {
        Self {
            old: old.map(CommitFiles::new),
            new: CommitFiles::new(new),
            changes: old.map(|old| Changes::between(old, new, cancel)),
            successors: RefCell::default(),
            predecessors: RefCell::default(),
            cancel,
        }
    }

    /// What a file that the new commit lacks was renamed to.
    pub fn renamed(&self, path: &str) -> Option<Rename<'a>> {
        let find = || self.changes.as_ref()?.successor(path).map(|rename| (rename.path, rename.is_sure));
        let found = *self.successors.borrow_mut().entry(path.to_owned()).or_insert_with(find);
        found.map(|(path, is_sure)| Rename { path, is_sure })
    }

    /// An old file's path at the new commit. It is the old path, unless the file was renamed.
    pub fn new_path<'b>(&'b self, path: &'b str) -> &'b str {
        let is_gone = self.new.snapshot.entry(path).is_none();
        is_gone.then(|| self.renamed(path)).flatten().map_or(path, |rename| rename.path)
    }

    /// A new file as it was at the old commit, under whatever name.
    pub fn earlier(&self, path: &str) -> Option<Result<Rc<FileVersion>, Unreadable>> {
        let old = self.old.as_ref()?;
        if old.snapshot.entry(path).is_some() {
            return Some(old.get(path));
        }
        let find = || self.changes.as_ref()?.predecessor(path).map(|rename| rename.path);
        Some(old.get((*self.predecessors.borrow_mut().entry(path.to_owned()).or_insert_with(find))?))
    }

    pub fn locate(&self, sought: &Sought<'_>) -> Located {
        let (file, lines) = (&RepoPath::new(&sought.at.file), &sought.at.lines);
        let Some(old) = self.old.as_ref().filter(|old| old.snapshot.is_at(sought.commit)) else {
            return self.locate_blind(sought, "The old commit is not in this clone");
        };
        let version = match old.get(file) {
            Ok(version) => version,
            Err(why) => return self.locate_blind(sought, &format!("At the old commit, {file} {why}")),
        };
        let Some(text) = version.text.slice(*lines) else {
            return self.locate_blind(sought, &format!("At the old commit, {file} has only {} lines", version.len()));
        };
        let is_untouched =
            old.snapshot.entry(file).map(|old| old.id) == self.new.snapshot.entry(file).map(|new| new.id);
        let cited = rows_of(*lines);
        let located = match is_untouched {
            true => Located::standing(sought.at, FileLines::new(file, *lines), Surroundings::Unchanged),
            false => self.follow(&version, &cited),
        };
        let symbol = version.symbol(&cited).map(str::to_owned);
        Located { old_text: Some(text.to_owned()), symbol, ..located }
    }

    fn follow(&self, old: &FileVersion, cited: &Rows) -> Located {
        let successor = match self.new.get(&old.path) {
            Ok(new) => Some((new, true)),
            Err(why) if is_absent(&why) => {
                self.renamed(&old.path).and_then(|rename| Some((self.new.get(rename.path).ok()?, rename.is_sure)))
            }
            Err(why) => return Located::without_place(CarryStatus::Unchecked, format!("{} {why}.", old.path)),
        };
        let (mut other_copies, mut edit) = (Vec::new(), None);
        if let Some((new, is_sure)) = &successor {
            let places = |copies: Vec<Rows>| copies.iter().map(|rows| place(new, rows)).collect();
            match Pair::new(old, new).copies(cited, true) {
                Copies::Unique(rows) if *is_sure => return standing(old, cited, new, &rows),
                Copies::Unique(rows) | Copies::Certain(rows) => return self.vet(old, cited, new, &rows, *is_sure),
                Copies::Rivals(copies) => return Located::ambiguous(places(copies)),
                Copies::Unsupported(copies) => other_copies = places(copies),
            }
            edit = edited::in_place(old, cited, new).filter(|rows| differs(old, cited, new, rows));
        }
        let successor = successor.map(|(new, _)| new);
        let edit = edit.zip(successor.as_ref()).map(|(rows, new)| place(new, &rows));
        let elsewhere = self.copies_elsewhere(old, cited, successor.as_deref());
        // What replaced the lines in place outranks a copy elsewhere, unless their whole symbol left the file.
        let symbol_stays = old.scope(cited).zip(successor.as_ref());
        let symbol_stays = symbol_stays.is_none_or(|(scope, new)| new.scopes_named(&scope.name).next().is_some());
        if let Some((new, rows)) = &elsewhere.certain
            && !(symbol_stays && (edit.is_some() || !other_copies.is_empty()))
        {
            return standing(old, cited, new, rows);
        }
        other_copies.extend(elsewhere.candidates);
        if let Some(edit) = edit {
            let is_worth_offering = old.weight(cited) >= DISTINCTIVE;
            return Located::edited(edit).offering(if is_worth_offering { other_copies } else { Vec::new() });
        }
        if !other_copies.is_empty() {
            return Located::ambiguous(other_copies);
        }
        self.reworked(old, cited, successor.as_deref())
            .map_or_else(|| self.gone(old, successor.is_some()), Located::edited)
    }

    /// Accepts or doubts the best copy in a file's successor, where the symbol around it may have another name.
    fn vet(&self, old: &FileVersion, cited: &Rows, new: &FileVersion, rows: &Rows, is_sure_successor: bool) -> Located {
        let (from, to) = (old.scope(cited), new.scope(rows));
        let is_namesake = from.map(|scope| &scope.own_name) == to.map(|scope| &scope.own_name);
        let is_telling = is_sure_successor || from.is_some() || old.weight(cited) >= DISTINCTIVE;
        if (is_namesake && is_telling) || elsewhere::is_same_code(old, cited, new, rows) {
            return standing(old, cited, new, rows);
        }
        // The symbol was renamed, unless it turns up in another file, or the file is only of the same template.
        let elsewhere =
            self.copies_elsewhere(old, cited, Some(new)).certain.map(|(other, there)| place(&other, &there));
        match elsewhere {
            None if is_sure_successor => standing(old, cited, new, rows),
            _ => Located::ambiguous([place(new, rows)].into_iter().chain(elsewhere).collect()),
        }
    }

    /// Lines that were both edited and moved, within their file or out of it.
    fn reworked(&self, old: &FileVersion, cited: &Rows, successor: Option<&FileVersion>) -> Option<FileLines> {
        let find = |new: &FileVersion, rows: Option<Rows>| {
            let rows = rows.or_else(|| edited::anywhere(old, cited, new))?;
            differs(old, cited, new, &rows).then(|| place(new, &rows))
        };
        successor.and_then(|new| find(new, None)).or_else(|| {
            let home = self.new_home(old, cited, successor)?;
            find(&home, edited::in_place(old, cited, &home))
        })
    }

    fn gone(&self, old: &FileVersion, file_remains: bool) -> Located {
        if let Some(unread) = self.unread_file_like(&old.path) {
            let remark =
                format!("The lines are not where they were, and {unread}, which may hold them, is not in this clone.");
            return Located::without_place(CarryStatus::Unchecked, remark);
        }
        Located::without_place(CarryStatus::Gone, if file_remains { "" } else { "The file was removed." })
    }
}

fn differs(old: &FileVersion, cited: &Rows, new: &FileVersion, rows: &Rows) -> bool {
    let texts = old.text.slice(lines_of(cited)).zip(new.text.slice(lines_of(rows)));
    texts.is_some_and(|(before, after)| !same_text(before, after))
}

fn standing(old: &FileVersion, cited: &Rows, new: &FileVersion, rows: &Rows) -> Located {
    let (from, to) = (old.block(cited), new.block(rows));
    let around = |version: &FileVersion, block: &Rows, rows: &Rows| {
        let scope = version.symbol(rows).map(str::to_owned);
        let kinds: Vec<_> = rows.clone().map(|row| version.kind(row)).collect();
        (scope, kinds, version.shape(block), version.shape(&(block.start..rows.start)).len())
    };
    let is_unchanged = around(old, &from, cited) == around(new, &to, rows);
    let surroundings = if is_unchanged { Surroundings::Unchanged } else { Surroundings::Changed };
    Located::standing(&place(old, cited), place(new, rows), surroundings)
}

/// Where lines that are gone would have been in `new`.
pub(super) fn expected_row(old: &FileVersion, row: usize, new: &FileVersion) -> usize {
    Pair::new(old, new).expected_row(row)
}
