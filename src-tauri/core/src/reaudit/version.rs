//! A file as the re-audit compares it: lines without their indentation, and the blocks around them.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use crate::scorecard::Lines;
use crate::snapshot::syntax::{LineKind, Parsed, Symbol, SymbolKind};
use crate::snapshot::{ParseOnDemand, Snapshot, Text, Unreadable};

/// Lines by their index, which counts from 0.
pub(super) type Rows = Range<usize>;

/// Text of this many bytes is seldom written twice by chance.
pub(super) const DISTINCTIVE: usize = 30;
/// A longer block says little about the lines in it, so a smaller one stands in.
const LONGEST_BLOCK: usize = 300;
/// Lines on each side that stand in for a block where there is none.
const NEIGHBOURS: usize = 2;

/// One file at one commit.
pub(super) struct FileVersion {
    pub path: String,
    pub text: Text,
    /// A hash of each line without its indentation.
    pub keys: Vec<u64>,
    scopes: OnceCell<Vec<Scope>>,
    parsed: ParseOnDemand,
}

/// A function, a class, a key of a configuration file, or the like.
pub(super) struct Scope {
    /// With the names of the scopes around it.
    pub name: String,
    pub own_name: String,
    pub rows: Rows,
    is_function: bool,
}

pub(super) fn rows_of(lines: Lines) -> Rows {
    (lines.first as usize).saturating_sub(1)..lines.last as usize
}

pub(super) fn lines_of(rows: &Rows) -> Lines {
    Lines { first: rows.start as u32 + 1, last: rows.end as u32 }
}

pub(super) fn key_of(line: &str) -> u64 {
    FxBuildHasher.hash_one(line.trim_ascii())
}

/// Equal but for indentation and line ends.
pub(super) fn same_text(a: &str, b: &str) -> bool {
    a.split('\n').map(str::trim_ascii).eq(b.split('\n').map(str::trim_ascii))
}

/// More than punctuation or a bare keyword.
pub(super) fn says_something(line: &str) -> bool {
    line.bytes().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).nth(4).is_some()
}

impl FileVersion {
    pub fn new(path: &str, text: Text) -> Self {
        Self::with(path, text, ParseOnDemand::default())
    }

    pub fn read(snapshot: &Snapshot, path: &str) -> Result<Self, Unreadable> {
        Ok(Self::with(path, snapshot.text(path)?, snapshot.parse_on_demand(path)))
    }

    fn with(path: &str, text: Text, parsed: ParseOnDemand) -> Self {
        Self { path: path.to_owned(), keys: text.lines().map(key_of).collect(), text, scopes: OnceCell::new(), parsed }
    }

    fn parsed(&self) -> &Parsed {
        self.parsed.get(&self.path, &self.text)
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn raw(&self, row: usize) -> &str {
        self.text.line(row as u32 + 1).unwrap_or_default()
    }

    pub fn line(&self, row: usize) -> &str {
        self.raw(row).trim_ascii()
    }

    pub fn filled(&self, rows: Rows) -> impl DoubleEndedIterator<Item = usize> {
        rows.filter(|&row| !self.line(row).is_empty())
    }

    /// Bytes of text, indentation aside.
    pub fn weight(&self, rows: &Rows) -> usize {
        rows.clone().map(|row| self.line(row).len()).sum()
    }

    pub fn longest_line(&self, rows: &Rows) -> usize {
        rows.clone().max_by_key(|&row| self.line(row).len()).unwrap_or(rows.start)
    }

    /// Every place in this file that has the text of `rows` in `other`.
    pub fn occurrences(&self, other: &FileVersion, rows: &Rows) -> Vec<Rows> {
        let wanted = &other.keys[rows.clone()];
        let hashed_alike = self.keys.windows(wanted.len()).enumerate().filter(|(_, keys)| *keys == wanted);
        let places = hashed_alike.map(|(start, _)| start..start + wanted.len());
        places.filter(|place| place.clone().zip(rows.clone()).all(|(a, b)| self.line(a) == other.line(b))).collect()
    }

    fn scopes(&self) -> &[Scope] {
        self.scopes.get_or_init(|| scopes_of(&self.parsed().structure.symbols))
    }

    /// The innermost scope that holds all of `rows`.
    pub fn scope(&self, rows: &Rows) -> Option<&Scope> {
        self.scopes_around(rows).min_by_key(|scope| scope.rows.len())
    }

    pub fn symbol(&self, rows: &Rows) -> Option<&str> {
        self.scope(rows).map(|scope| &*scope.name)
    }

    fn scopes_around(&self, rows: &Rows) -> impl Iterator<Item = &Scope> {
        self.scopes().iter().filter(move |scope| scope.rows.start <= rows.start && rows.end <= scope.rows.end)
    }

    pub fn scopes_named(&self, name: &str) -> impl Iterator<Item = &Scope> {
        self.scopes().iter().filter(move |scope| scope.name == name)
    }

    /// The code that gives the lines their meaning: their function, else their indented block, else their neighbours.
    pub fn block(&self, rows: &Rows) -> Rows {
        let fits = |block: &Rows| block.len() <= LONGEST_BLOCK;
        let functions = self.scopes_around(rows).filter(|scope| scope.is_function).map(|scope| scope.rows.clone());
        let function = functions.filter(fits).min_by_key(Rows::len);
        let opened = || self.indented_block(rows, 1).filter(fits).filter(|block| block != rows);
        let around = || self.indented_block(rows, 0).filter(fits).filter(|block| !self.holds_functions(block));
        function.or_else(around).or_else(opened).unwrap_or_else(|| self.paragraph(rows))
    }

    fn holds_functions(&self, block: &Rows) -> bool {
        self.scopes().iter().any(|scope| scope.is_function && block.contains(&scope.rows.start))
    }

    /// From the line that the rows are indented under, to the last line under it.
    /// With `deeper` at 1, the rows' own first line heads the block.
    fn indented_block(&self, rows: &Rows, deeper: usize) -> Option<Rows> {
        let first = self.code(rows.clone()).min_by_key(|&row| self.indent(row))?;
        let head = self.code(0..first + 1).rev().find(|&row| self.indent(row) < self.indent(first) + deeper)?;
        let inside = self.code(rows.end..self.len()).take_while(|&row| self.indent(row) > self.indent(head));
        Some(head.min(rows.start)..inside.last().map_or(rows.end, |last| last + 1))
    }

    /// The nearest lines of code that no blank line sets apart.
    fn paragraph(&self, rows: &Rows) -> Rows {
        let adjoins = |row: &usize| !self.line(*row).is_empty();
        let is_code = |row: &usize| self.is_code(*row);
        let start = (0..rows.start).rev().take_while(adjoins).filter(is_code).take(NEIGHBOURS).last();
        let last = (rows.end..self.len()).take_while(adjoins).filter(is_code).take(NEIGHBOURS).last();
        start.unwrap_or(rows.start)..last.map_or(rows.end, |last| last + 1)
    }

    fn indent(&self, row: usize) -> usize {
        self.raw(row).len() - self.raw(row).trim_ascii_start().len()
    }

    /// `None` in a language that is not known.
    pub fn kind(&self, row: usize) -> Option<LineKind> {
        self.parsed().line_kinds()?.get(row).copied()
    }

    /// A docstring counts as code, since a model reads a tool's docstring as its instructions.
    fn is_code(&self, row: usize) -> bool {
        !self.line(row).is_empty() && self.kind(row) != Some(LineKind::Comment)
    }

    fn code(&self, rows: Rows) -> impl DoubleEndedIterator<Item = usize> {
        rows.filter(|&row| self.is_code(row))
    }

    /// Each line of code, and whether it is indented more or less than the one before. Comments and spacing do not
    /// change it.
    pub fn shape(&self, rows: &Rows) -> Vec<(u64, Ordering)> {
        let mut previous = None;
        let step = |row: usize| {
            let indent = self.indent(row);
            (self.keys[row], indent.cmp(&previous.replace(indent).unwrap_or(indent)))
        };
        self.code(rows.clone()).map(step).collect()
    }
}

fn scopes_of(symbols: &[Symbol]) -> Vec<Scope> {
    let mut names: Vec<String> = Vec::new();
    let scope = |symbol: &Symbol| {
        names.truncate(symbol.depth as usize);
        names.push(symbol.name.clone());
        let is_function = matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method);
        Scope { name: names.join(" › "), own_name: symbol.name.clone(), rows: rows_of(symbol.lines), is_function }
    };
    symbols.iter().map(scope).collect()
}

/// The share of words and signs that two texts have in common, from 0 to 1. Long words count for more.
pub(super) fn likeness(a: &str, b: &str) -> f32 {
    Words::of(a).likeness(&Words::of(b))
}

/// A text's words and signs in order of their hash, each with its length.
pub(super) struct Words(Vec<(u64, usize)>);

impl Words {
    /// Enough of a minified line to tell it from another.
    const MOST: usize = 400;

    pub fn of(text: &str) -> Self {
        let pieces = pieces(text, char::is_alphanumeric).filter(|piece| !piece.trim().is_empty());
        let mut words: Vec<_> = pieces.take(Self::MOST).map(|word| (key_of(word), word.len())).collect();
        words.sort_unstable();
        Self(words)
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        let length: usize = self.0.iter().chain(&other.0).map(|(_, length)| length).sum();
        let shared: usize = common(&self.0, &other.0).map(|(_, length)| length).sum();
        2.0 * shared as f32 / length.max(1) as f32
    }
}

/// Splits a text into words and single other characters, losing nothing.
pub(super) fn pieces(mut text: &str, in_word: fn(char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let word_end = text.find(|c| !in_word(c)).unwrap_or(text.len());
        let (piece, rest) = text.split_at(word_end.max(first.len_utf8()));
        text = rest;
        Some(piece)
    })
}

/// What two sorted lists both hold.
pub(super) fn common<'a, T: Ord>(a: &'a [T], mut b: &'a [T]) -> impl Iterator<Item = &'a T> {
    a.iter().filter(move |item| {
        b = &b[b.iter().position(|other| other >= item).unwrap_or(b.len())..];
        let shared = b.first() == Some(item);
        b = &b[usize::from(shared)..];
        shared
    })
}
