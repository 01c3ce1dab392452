//! Following a name through a commit. Resolution is by name alone, so every candidate is listed.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use nucleo_matcher::Matcher;
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::candidates::{is_name_part, possibly_defined};
use super::{Code, FileForm, Language, Structure, Symbol, SymbolKind, enclosing};
use crate::snapshot::{LARGEST_NOTEBOOK, Snapshot, Text, is_notebook};

/// A very common name is looked up in the likeliest files only, so that the answer stays quick.
const MOST_FILES: usize = 120;
const MOST_ROWS: usize = 500;
const MOST_FUZZY_NAMES: usize = 50;
const LONGEST_CODE: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct NameUse {
    pub file: String,
    pub line: u32,
    /// The line's text, trimmed.
    pub code: String,
    /// The name as it is written there.
    pub name: String,
    /// What it is there: "method", "call", "import", "parameter default" and so on.
    pub label: String,
    /// The function, class or key around it.
    pub within: Option<String>,
    pub is_call: bool,
    /// For a setting, the value or default that it gets there.
    pub value: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct NameUses {
    /// Best first.
    pub rows: Vec<NameUse>,
    /// The name is too common to list in full. A search finds the rest.
    pub truncated: bool,
}

/// Parses a file when a look-up first needs it, and keeps the result.
pub struct Navigator {
    snapshot: Arc<Snapshot>,
    /// One for each of the snapshot's entries.
    structures: Vec<OnceLock<Box<Structure>>>,
    /// The entries that may define each name.
    definers: OnceLock<FxHashMap<String, Vec<usize>>>,
}

/// One parsed file.
struct View<'a> {
    path: &'a str,
    text: Text,
    structure: &'a Structure,
}

impl Navigator {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        let structures = snapshot.entries().iter().map(|_| OnceLock::new()).collect();
        Self { snapshot, structures, definers: OnceLock::new() }
    }

    /// Where `name` is defined, nearest to `from_file` first. A name that is no function, class or constant,
    /// such as a field or a parameter, gives the places that set it.
    pub fn definitions(&self, name: &str, from_file: &str) -> NameUses {
        let files = self.definers().get(name).cloned().unwrap_or_default();
        let found = self.collect(files, from_file, |view| {
            let named = view.structure.symbols.iter().filter(|symbol| symbol.name == name);
            named.map(|symbol| (0, view.definition(symbol))).collect()
        });
        if found.rows.is_empty() { self.settings_near(name, from_file) } else { found }
    }

    /// Every line that has `name` as a whole word: calls first, comments and strings last.
    pub fn references(&self, name: &str) -> NameUses {
        let Ok(pattern) = Regex::new(&regex::escape(name)) else { return NameUses::default() };
        self.occurrences(&pattern, is_name_part, "", |view, offset, written| {
            let (order, label) = view.use_at(offset, written);
            Some((order, NameUse { is_call: label == "call", ..view.row(view.text.line_at(offset), written, label) }))
        })
    }

    /// Where a setting gets its value, defaults first. `max_steps` also finds `maxSteps`, `--max-steps` and
    /// `AGENT_MAX_STEPS`.
    pub fn settings(&self, name: &str) -> NameUses {
        self.settings_near(name, "")
    }

    /// Definitions whose name fits `query` loosely.
    pub fn symbols(&self, query: &str) -> NameUses {
        let pattern = Pattern::parse(query, CaseMatching::Ignore, Normalization::Smart);
        if pattern.atoms.is_empty() {
            return NameUses::default();
        }
        let mut names = pattern.match_list(self.definers().keys(), &mut Matcher::default());
        names.sort_by_key(|&(name, score)| (Reverse(score), name.len(), name));
        let best = &names[..names.len().min(MOST_FUZZY_NAMES)];
        let order: FxHashMap<&str, usize> =
            best.iter().enumerate().map(|(at, (name, _))| (name.as_str(), at)).collect();

        let mut seen = FxHashSet::default();
        let files = best.iter().flat_map(|(name, _)| &self.definers()[*name]).filter(|file| seen.insert(**file));
        let files: Vec<_> = files.copied().take(MOST_FILES + 1).collect();
        let mut found = self.collect(files, "", |view| {
            let fitting = |symbol: &Symbol| Some((*order.get(symbol.name.as_str())?, view.definition(symbol)));
            view.structure.symbols.iter().filter_map(fitting).collect()
        });
        found.truncated |= names.len() > best.len();
        found
    }

    fn settings_near(&self, name: &str, from_file: &str) -> NameUses {
        let parts: Vec<_> = super::subwords(name).map(regex::escape).collect();
        let Ok(pattern) = Regex::new(&format!("(?i-u){}", parts.join("[_-]?"))) else { return NameUses::default() };
        self.occurrences(&pattern, char::is_alphanumeric, from_file, |view, offset, written| {
            let form = FileForm::of(view.path).filter(|_| !view.structure.is_remark(offset))?;
            let kind = view.structure.setting_at(&view.text, form, offset)?;
            let value = view.structure.value_at(&view.text, offset, offset + written.len());
            Some((kind as usize, NameUse { value, ..view.row(view.text.line_at(offset), written, kind.label()) }))
        })
    }

    fn code(&self, file: usize) -> Option<Code> {
        let entry = &self.snapshot.entries()[file];
        FileForm::of(&entry.path).filter(|form| *form != FileForm::Prose)?;
        let largest = if is_notebook(&entry.path) { LARGEST_NOTEBOOK } else { super::structure::LARGEST_PARSED };
        self.snapshot.size_of(entry).ok().filter(|&size| size <= largest)?;
        Some(Code::of(&entry.path, self.snapshot.text_of(entry).ok()?))
    }

    fn definers(&self) -> &FxHashMap<String, Vec<usize>> {
        // Not `get_or_init`: a rayon thread that waits in there could be handed a task that waits for it.
        if let Some(definers) = self.definers.get() {
            return definers;
        }
        let names_in = |file: usize| {
            let path = &self.snapshot.entries()[file].path;
            if !is_notebook(path) && Language::of(path)?.is_configuration() {
                return None;
            }
            let code = self.code(file)?;
            let names = possibly_defined(code.language?, code.text.as_str());
            let names: Vec<_> = names.into_iter().map(str::to_owned).collect();
            Some((file, names))
        };
        let mut definers = FxHashMap::<_, Vec<_>>::default();
        for (file, names) in (0..self.structures.len()).into_par_iter().filter_map(names_in).collect::<Vec<_>>() {
            names.into_iter().for_each(|name| definers.entry(name).or_default().push(file));
        }
        self.definers.get_or_init(|| definers)
    }

    /// Describes each match of `pattern` that no `joins` character adjoins.
    fn occurrences(
        &self,
        pattern: &Regex,
        joins: fn(char) -> bool,
        near: &str,
        describe: impl Fn(&View, usize, &str) -> Option<(usize, NameUse)> + Sync,
    ) -> NameUses {
        if pattern.is_match("") {
            return NameUses::default();
        }
        let stands_alone = |source: &str, found: &regex::Match| {
            !source[..found.start()].ends_with(joins) && !source[found.end()..].starts_with(joins)
        };
        let has_it =
            |Code { text, .. }| pattern.find_iter(text.as_str()).any(|found| stands_alone(text.as_str(), &found));
        let files = (0..self.structures.len()).into_par_iter().filter(|&file| self.code(file).is_some_and(has_it));
        self.collect(files.collect(), near, |view| {
            let source = view.text.as_str();
            let whole = pattern.find_iter(source).filter(|found| stands_alone(source, found)).take(MOST_ROWS + 1);
            let mut rows: Vec<_> = whole.filter_map(|found| describe(view, found.start(), found.as_str())).collect();
            rows.sort_by_key(|(order, row)| (row.line, *order));
            rows.dedup_by_key(|(_, row)| row.line);
            rows
        })
    }

    /// Parses the likeliest of `files`. Rows come by the order that `rows_in` gives them, then by file; tests last.
    fn collect(
        &self,
        mut files: Vec<usize>,
        near: &str,
        rows_in: impl Fn(&View) -> Vec<(usize, NameUse)> + Sync,
    ) -> NameUses {
        let entries = self.snapshot.entries();
        files.sort_by_cached_key(|&file| remoteness(&entries[file].path, near));
        let in_file = |&file: &usize| {
            let Some(code) = self.code(file) else { return Vec::new() };
            let structure = self.structures[file].get_or_init(|| Box::new(Structure::of_any(&code)));
            rows_in(&View { path: &entries[file].path, structure, text: code.text })
        };
        let mut rows: Vec<_> = files[..files.len().min(MOST_FILES)].par_iter().flat_map_iter(in_file).collect();
        rows.sort_by_cached_key(|(order, row)| (row.file != near, is_test_or_example(&row.file), *order));
        let truncated = files.len() > MOST_FILES || rows.len() > MOST_ROWS;
        NameUses { rows: rows.into_iter().take(MOST_ROWS).map(|(_, row)| row).collect(), truncated }
    }
}

fn is_test_or_example(path: &str) -> bool {
    const WORDS: [&str; 9] = ["test", "tests", "spec", "fixtures", "example", "examples", "docs", "vendor", "dist"];
    path.contains("node_modules/")
        || super::subwords(path).any(|word| WORDS.iter().any(|aside| aside.eq_ignore_ascii_case(word)))
}

fn remoteness(path: &str, near: &str) -> impl Ord + use<> {
    let shared_folders = path.split('/').zip(near.split('/')).take_while(|(a, b)| a == b).count();
    let other_language = path.rsplit('.').next() != near.rsplit('.').next();
    (path != near, is_test_or_example(path), Reverse(shared_folders), other_language, path.matches('/').count())
}

impl View<'_> {
    fn row(&self, line: u32, name: &str, label: &str) -> NameUse {
        NameUse {
            file: self.path.to_owned(),
            line,
            code: self.text.line(line).unwrap_or_default().trim_start().chars().take(LONGEST_CODE).collect(),
            name: name.to_owned(),
            label: label.to_owned(),
            within: enclosing(&self.structure.symbols, line).map(|symbol| symbol.name.clone()),
            is_call: false,
            value: None,
        }
    }

    fn definition(&self, symbol: &Symbol) -> NameUse {
        let label = match symbol.kind {
            SymbolKind::Function => "function",
            SymbolKind::Method => "method",
            SymbolKind::Class => "class",
            SymbolKind::Type => "type",
            SymbolKind::Module => "module",
            SymbolKind::Variable => "variable",
            SymbolKind::Key => "key",
        };
        let is_parent = |outer: &&Symbol| outer.depth + 1 == symbol.depth && outer.lines.contains(symbol.line);
        let within = self.structure.symbols.iter().find(is_parent).map(|outer| outer.name.clone());
        NameUse { within, ..self.row(symbol.line, &symbol.name, label) }
    }

    /// What the name at `offset` does there, after its place in the order of rows.
    fn use_at(&self, offset: usize, name: &str) -> (usize, &'static str) {
        let (structure, line) = (self.structure, self.text.line_at(offset));
        if structure.is_remark(offset) {
            (5, "comment")
        } else if structure.call_at(offset).is_some()
            && structure.calls.iter().any(|call| call.callee.end == offset + name.len())
        {
            (0, "call")
        } else if structure.symbols.iter().any(|symbol| symbol.line == line && symbol.name == name) {
            (2, "definition")
        } else if structure.is_import(&(offset..offset)) {
            (3, "import")
        } else if structure.string_at(offset).is_some() {
            (4, "string")
        } else {
            (1, "use")
        }
    }
}
