//! Following a name through a commit. Here it is known by its spelling alone, so every candidate is listed.

mod at_place;
mod rows;

use std::cmp::Reverse;
use std::sync::Arc;

use nucleo_matcher::Matcher;
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use rayon::prelude::*;
use regex::Regex;

use super::index::{Id, Index, Spot, is_aside};
use super::syntax::facts::{Branch, BranchKind, DeclarationKind, Span};
use super::syntax::{FileForm, is_name_part, subwords};
use super::{Entry, Snapshot, is_notebook};
use crate::cancel::Cancel;
use crate::formats::pattern;
pub use at_place::{Certainty, NameAt, Traced};
use rows::View;
pub use rows::{NameUse, NameUses};

/// A very common name is looked up in the likeliest files only, so that the answer stays quick.
const MOST_FILES: usize = 120;
const MOST_ROWS: usize = 500;
/// In one file. Several may share a line, and so a row.
const MOST_PLACES: usize = 20 * MOST_ROWS;
const MOST_FUZZY_NAMES: usize = 50;

pub struct Navigator {
    snapshot: Arc<Snapshot>,
}

/// A row, after its place in the order of rows.
type Ranked = (usize, NameUse);

/// The rows of a look-up, best first.
#[derive(Default)]
pub(crate) struct Found {
    pub rows: Vec<Ranked>,
    pub truncated: bool,
}

impl From<Found> for NameUses {
    fn from(Found { rows, truncated }: Found) -> Self {
        Self { rows: rows.into_iter().map(|(_, row)| row).collect(), truncated }
    }
}

/// A way to write a name.
struct Spelling {
    pattern: Regex,
    /// A match that such a character adjoins is a part of another name.
    joins: fn(char) -> bool,
}

impl Spelling {
    fn exact(name: &str) -> Option<Self> {
        Self::new(&regex::escape(name), is_name_part)
    }

    /// `max_steps` is also `maxSteps`, `--max-steps` and `AGENT_MAX_STEPS`.
    fn of_setting(name: &str) -> Option<Self> {
        let parts: Vec<_> = subwords(name).map(regex::escape).collect();
        Self::new(&format!("(?i-u){}", parts.join(r"(?:[_.-]?|:\r?\n +)")), char::is_alphanumeric)
    }

    fn new(pattern: &str, joins: fn(char) -> bool) -> Option<Self> {
        Some(Self { pattern: Regex::new(pattern).ok().filter(|pattern| !pattern.is_match(""))?, joins })
    }

    fn places(&self, source: &str) -> impl Iterator<Item = Span> {
        let stands_alone = |found: &regex::Match| {
            !source[..found.start()].ends_with(self.joins) && !source[found.end()..].starts_with(self.joins)
        };
        self.pattern.find_iter(source).filter(stands_alone).map(|found| Span::from(&found.range()))
    }
}

impl Navigator {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        Self { snapshot }
    }

    fn index(&self) -> Arc<Index> {
        self.snapshot.index(&Cancel::default()).expect("nothing else holds the flag that cancels")
    }

    /// Where `name` is defined, nearest to `from_file` first. A name that is no function, class or constant,
    /// such as a field or a parameter, gives the places that set it.
    pub fn definitions(&self, name: &str, from_file: &str) -> NameUses {
        let index = self.index();
        let rows: Vec<_> = definitions_named(&index, name).map(|id| (0, definition(&index, id))).collect();
        if rows.is_empty() { self.settings_near(name, from_file).into() } else { in_order(rows, from_file).into() }
    }

    /// Every line that has `name` as a whole word: calls first, comments and strings last.
    pub fn references(&self, name: &str) -> NameUses {
        self.occurrences(Spelling::exact(name), "", |view, place| {
            let (order, label) = view.use_at(place.start);
            Some((order, view.row(place.start, name, label)))
        })
        .into()
    }

    /// Where a setting gets its value, defaults first. `max_steps` also finds `maxSteps`, `--max-steps` and
    /// `AGENT_MAX_STEPS`.
    pub fn settings(&self, name: &str) -> NameUses {
        self.settings_near(name, "").into()
    }

    /// Definitions whose name fits `query` loosely.
    pub fn symbols(&self, query: &str) -> NameUses {
        let (index, pattern) = (self.index(), Pattern::parse(query, CaseMatching::Ignore, Normalization::Smart));
        if pattern.atoms.is_empty() {
            return NameUses::default();
        }
        let mut names = pattern.match_list(index.names(), &mut Matcher::default());
        names.retain(|(name, _)| definitions_named(&index, name).next().is_some());
        names.sort_by_key(|&(name, score)| (Reverse(score), name.len(), name));
        let mut rows = Vec::new();
        for (order, (name, _)) in names.iter().take(MOST_FUZZY_NAMES).enumerate() {
            rows.extend(definitions_named(&index, name).map(|id| (order, definition(&index, id))));
        }
        let found = in_order(rows, "");
        Found { truncated: found.truncated || names.len() > MOST_FUZZY_NAMES, ..found }.into()
    }

    /// Each row's order is its `SettingKind`.
    pub(crate) fn settings_near(&self, name: &str, near: &str) -> Found {
        self.occurrences(Spelling::of_setting(name), near, |view, place| {
            let (structure, text) = (&view.parsed.structure, &view.parsed.code.text);
            // Of a key that is nested in YAML, the last part has the value.
            let start = place.start as usize + view.parsed.text(place).rfind(' ').map_or(0, |space| space + 1);
            let form = FileForm::of(view.path).filter(|_| !structure.is_remark(start))?;
            let kind = structure.setting_at(text, form, start)?;
            let row = view.row(start as u32, view.parsed.text(&(start..place.end as usize)), kind.label());
            Some((kind as usize, NameUse { value: structure.value_at(text, start, place.end as usize), ..row }))
        })
    }

    /// The conditions that read a setting. Each row's value is its condition.
    pub(crate) fn branches_near(&self, name: &str, near: &str) -> Found {
        self.occurrences(Spelling::of_setting(name), near, |view, place| {
            let parsed = view.parsed;
            let read_in = |branch: &Branch| {
                let is_last_part = branch.kind == BranchKind::ShortCircuit && branch.bytes.end == place.end;
                (branch.condition.covers(place).then_some(branch.condition)).or(is_last_part.then_some(branch.bytes))
            };
            let condition = parsed.structure.branches.iter().find_map(read_in);
            let unparsed = || {
                let line =
                    parsed.code.text.line(parsed.line_at(place.start)).filter(|_| parsed.line_kinds().is_none())?;
                pattern!(r"(?-u)\b(if|unless|while)\b").is_match(line).then(|| line.trim())
            };
            let value = Some(condition.map(|bytes| parsed.text(bytes)).or_else(unparsed)?.to_owned());
            Some((0, NameUse { value, ..view.row(place.start, view.parsed.text(place), "condition") }))
        })
    }

    /// Where a setting is all that a variable, a field or a parameter is given. Each row's value is the name of that.
    pub(crate) fn receivers_near(&self, name: &str, near: &str) -> Found {
        let index = self.index();
        self.occurrences(Spelling::of_setting(name), near, |view, place| {
            let value = index.receiver_of(Spot { file: index.file_at(view.path)?, offset: place.start })?;
            Some((0, NameUse { value: Some(value.to_owned()), ..view.row(place.start, name, "handed on") }))
        })
    }

    /// Describes each place that has a spelling, in the likeliest files.
    fn occurrences(
        &self,
        spelling: Option<Spelling>,
        near: &str,
        describe: impl Fn(&View, Span) -> Option<Ranked> + Sync,
    ) -> Found {
        let (Some(spelling), snapshot) = (spelling, &self.snapshot) else { return Found::default() };
        let has_it = |entry: &&Entry| {
            let code = || match is_notebook(&entry.path) {
                true => snapshot.parsed_of(entry).map(|parsed| parsed.code.text.clone()),
                false => snapshot.text_of(entry),
            };
            snapshot.is_worth_parsing(entry) && code().is_ok_and(|code| spelling.places(code.as_str()).next().is_some())
        };
        let mut files: Vec<_> = snapshot.entries().par_iter().filter(has_it).collect();
        files.sort_by_cached_key(|entry| remoteness(&entry.path, near));
        let in_file = |entry: &&Entry| {
            let Ok(parsed) = snapshot.parsed_of(entry) else { return Vec::new() };
            let view = View { path: &entry.path, parsed: &parsed };
            let places = spelling.places(parsed.code.text.as_str());
            let mut rows: Vec<_> = places.filter_map(|place| describe(&view, place)).take(MOST_PLACES).collect();
            rows.sort_by_key(|(order, row)| (row.line, *order));
            rows.dedup_by_key(|(_, row)| row.line);
            rows
        };
        let found = in_order(files[..files.len().min(MOST_FILES)].par_iter().flat_map_iter(in_file).collect(), near);
        Found { truncated: found.truncated || files.len() > MOST_FILES, ..found }
    }
}

fn definitions_named(index: &Index, name: &str) -> impl Iterator<Item = Id> {
    index.namesakes(name).iter().copied().filter(|&id| index.declaration(id).kind != DeclarationKind::Field)
}

fn definition(index: &Index, id: Id) -> NameUse {
    let view = View { path: &index.file(id.file).path, parsed: index.parsed(id.file) };
    view.definition(index.declaration(id), index.owner(id).map(|class| index.name(class)))
}

/// Rows come by their own order and then by nearness, with tests last.
fn in_order(mut rows: Vec<Ranked>, near: &str) -> Found {
    rows.sort_by_cached_key(|(order, row)| {
        (row.file != near, is_aside(&row.file), *order, remoteness(&row.file, near))
    });
    let truncated = rows.len() > MOST_ROWS;
    rows.truncate(MOST_ROWS);
    Found { rows, truncated }
}

fn remoteness(path: &str, near: &str) -> impl Ord + use<> {
    let shared_folders = path.split('/').zip(near.split('/')).take_while(|(a, b)| a == b).count();
    let other_language = path.rsplit('.').next() != near.rsplit('.').next();
    (path != near, is_aside(path), Reverse(shared_folders), other_language, path.matches('/').count())
}
