//! Finding cited lines at another commit. Whatever is in doubt is ambiguous, never same or moved.

mod blind;
mod edited;
mod elsewhere;
mod pair;
mod renames;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use edited::align;
use pair::{Copies, Pair};
use renames::{Changes, Rename};

use super::source::{DISTINCTIVE, Rows, Source, lines_of, rows_of, same_text};
use super::{CarryStatus, FileLines, Surroundings};
use crate::cancel::Cancel;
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
pub(super) struct Sources<'a> {
    pub snapshot: &'a Snapshot,
    read: RefCell<FxHashMap<String, Result<Rc<Source>, Unreadable>>>,
}

pub(super) struct Locator<'a> {
    pub old: Option<Sources<'a>>,
    pub new: Sources<'a>,
    changes: Option<Changes<'a>>,
    successors: RefCell<FxHashMap<String, Option<(&'a str, bool)>>>,
    predecessors: RefCell<FxHashMap<String, Option<&'a str>>>,
    cancel: &'a Cancel,
}

fn place(source: &Source, rows: &Rows) -> FileLines {
    FileLines::new(&source.path, lines_of(rows))
}

impl Located {
    fn without_place(status: CarryStatus, remark: impl Into<String>) -> Self {
        let (new, candidates, old_text, symbol) = Default::default();
        Self { status, new, candidates, surroundings: Surroundings::Unknown, remark: remark.into(), old_text, symbol }
    }

    fn standing(old: &FileLines, new: FileLines, surroundings: Surroundings) -> Self {
        let status = if *old == new { CarryStatus::Same } else { CarryStatus::Moved };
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

impl<'a> Sources<'a> {
    fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, read: RefCell::default() }
    }

    pub fn get(&self, path: &str) -> Result<Rc<Source>, Unreadable> {
        let read = || self.snapshot.text(path).map(|text| Rc::new(Source::new(path, text)));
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
            old: old.map(Sources::new),
            new: Sources::new(new),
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
    pub fn earlier(&self, path: &str) -> Option<Result<Rc<Source>, Unreadable>> {
        let old = self.old.as_ref()?;
        if old.snapshot.entry(path).is_some() {
            return Some(old.get(path));
        }
        let find = || self.changes.as_ref()?.predecessor(path).map(|rename| rename.path);
        Some(old.get((*self.predecessors.borrow_mut().entry(path.to_owned()).or_insert_with(find))?))
    }

    pub fn locate(&self, sought: &Sought<'_>) -> Located {
        let FileLines { file, lines } = sought.at;
        let Some(old) = self.old.as_ref().filter(|old| old.snapshot.is_at(sought.commit)) else {
            return self.locate_blind(sought, "The old commit is not in this clone");
        };
        let source = match old.get(file) {
            Ok(source) => source,
            Err(why) => return self.locate_blind(sought, &format!("At the old commit, {file} {why}")),
        };
        let Some(text) = source.text.slice(*lines) else {
            return self.locate_blind(sought, &format!("At the old commit, {file} has only {} lines", source.len()));
        };
        let is_untouched =
            old.snapshot.entry(file).map(|old| old.id) == self.new.snapshot.entry(file).map(|new| new.id);
        let cited = rows_of(*lines);
        let located = match is_untouched {
            true => Located::standing(sought.at, sought.at.clone(), Surroundings::Unchanged),
            false => self.follow(&source, &cited),
        };
        let symbol = source.symbol(&cited).map(str::to_owned);
        Located { old_text: Some(text.to_owned()), symbol, ..located }
    }

    fn follow(&self, old: &Source, cited: &Rows) -> Located {
        let successor = match self.new.get(&old.path) {
            Ok(new) => Some((new, true)),
            Err(why) if is_absent(&why) => {
                self.renamed(&old.path).and_then(|rename| Some((self.new.get(rename.path).ok()?, rename.is_sure)))
            }
            Err(why) => return Located::without_place(CarryStatus::Unchecked, format!("{} {why}.", old.path)),
        };
        let (mut strays, mut edit) = (Vec::new(), None);
        if let Some((new, is_sure)) = &successor {
            let places = |copies: Vec<Rows>| copies.iter().map(|rows| place(new, rows)).collect();
            match Pair::new(old, new).copies(cited, true) {
                Copies::Unique(rows) if *is_sure => return standing(old, cited, new, &rows),
                Copies::Unique(rows) | Copies::Certain(rows) => return self.vet(old, cited, new, &rows, *is_sure),
                Copies::Rivals(copies) => return Located::ambiguous(places(copies)),
                Copies::Unsupported(copies) => strays = places(copies),
            }
            edit = edited::in_place(old, cited, new).filter(|rows| differs(old, cited, new, rows));
        }
        let successor = successor.map(|(new, _)| new);
        let edit = edit.zip(successor.as_ref()).map(|(rows, new)| place(new, &rows));
        let abroad = self.copies_elsewhere(old, cited, successor.as_deref());
        // What replaced the lines in place outranks a copy elsewhere, unless their whole symbol left the file.
        let symbol_stays = old.scope(cited).zip(successor.as_ref());
        let symbol_stays = symbol_stays.is_none_or(|(scope, new)| new.scopes_named(&scope.name).next().is_some());
        if let Some((new, rows)) = &abroad.certain
            && !(symbol_stays && (edit.is_some() || !strays.is_empty()))
        {
            return standing(old, cited, new, rows);
        }
        strays.extend(abroad.candidates);
        if let Some(edit) = edit {
            let is_worth_offering = old.weight(cited) >= DISTINCTIVE;
            return Located::edited(edit).offering(if is_worth_offering { strays } else { Vec::new() });
        }
        if !strays.is_empty() {
            return Located::ambiguous(strays);
        }
        self.reworked(old, cited, successor.as_deref())
            .map_or_else(|| self.gone(old, successor.is_some()), Located::edited)
    }

    /// A last look at the best copy in a file's successor, whose symbol may have another name.
    fn vet(&self, old: &Source, cited: &Rows, new: &Source, rows: &Rows, is_sure_successor: bool) -> Located {
        let (from, to) = (old.scope(cited), new.scope(rows));
        let is_namesake = from.map(|scope| &scope.own_name) == to.map(|scope| &scope.own_name);
        let is_telling = is_sure_successor || from.is_some() || old.weight(cited) >= DISTINCTIVE;
        if (is_namesake && is_telling) || elsewhere::is_same_code(old, cited, new, rows) {
            return standing(old, cited, new, rows);
        }
        // The symbol was renamed, unless it turns up in another file, or the file is only of the same template.
        let abroad = self.copies_elsewhere(old, cited, Some(new)).certain.map(|(other, there)| place(&other, &there));
        match abroad {
            None if is_sure_successor => standing(old, cited, new, rows),
            _ => Located::ambiguous([place(new, rows)].into_iter().chain(abroad).collect()),
        }
    }

    /// Lines that were both edited and moved, within their file or out of it.
    fn reworked(&self, old: &Source, cited: &Rows, successor: Option<&Source>) -> Option<FileLines> {
        let find = |new: &Source, rows: Option<Rows>| {
            let rows = rows.or_else(|| edited::anywhere(old, cited, new))?;
            differs(old, cited, new, &rows).then(|| place(new, &rows))
        };
        successor.and_then(|new| find(new, None)).or_else(|| {
            let home = self.new_home(old, cited, successor)?;
            find(&home, edited::in_place(old, cited, &home))
        })
    }

    fn gone(&self, old: &Source, file_remains: bool) -> Located {
        if let Some(unread) = self.unread_file_like(&old.path) {
            let remark =
                format!("The lines are not where they were, and {unread}, which may hold them, is not in this clone.");
            return Located::without_place(CarryStatus::Unchecked, remark);
        }
        Located::without_place(CarryStatus::Gone, if file_remains { "" } else { "The file was removed." })
    }
}

fn differs(old: &Source, cited: &Rows, new: &Source, rows: &Rows) -> bool {
    let texts = old.text.slice(lines_of(cited)).zip(new.text.slice(lines_of(rows)));
    texts.is_some_and(|(before, after)| !same_text(before, after))
}

fn standing(old: &Source, cited: &Rows, new: &Source, rows: &Rows) -> Located {
    let (from, to) = (old.block(cited), new.block(rows));
    let around = |source: &Source, block: &Rows, rows: &Rows| {
        let scope = source.symbol(rows).map(str::to_owned);
        let kinds: Vec<_> = rows.clone().map(|row| source.kind(row)).collect();
        (scope, kinds, source.shape(block), source.shape(&(block.start..rows.start)).len())
    };
    let is_unchanged = around(old, &from, cited) == around(new, &to, rows);
    let surroundings = if is_unchanged { Surroundings::Unchanged } else { Surroundings::Changed };
    Located::standing(&place(old, cited), place(new, rows), surroundings)
}

/// Where lines that are gone would have been in `new`.
pub(super) fn expected_row(old: &Source, row: usize, new: &Source) -> usize {
    Pair::new(old, new).expected_row(row)
}
