//! The code that an inventory is taken of, with its tools.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dispatch::FunctionsAbove;
use super::place::{CallLink, CodePlace, PathStep};
use super::reach::Acts;
use super::{Amendments, Anchor};
use crate::scorecard::RepoPath;
use crate::snapshot::index::{Extent, Id, Index, Spot, is_aside};
use crate::snapshot::syntax::FileForm;
use crate::snapshot::syntax::facts::Span;
use crate::snapshot::{EntryKind, Snapshot};
use crate::toolset::{self, Example, Tool};

/// The folders or files of an audit. With none, the whole repository.
pub(super) struct Scope(Vec<RepoPath>);

impl Scope {
    pub fn new(paths: &[String]) -> Self {
        let paths = if paths.is_empty() { &[String::new()] } else { paths };
        Self(paths.iter().map(|path| RepoPath::typed(path)).collect())
    }

    /// Whether a file is in scope, and is no test or example there. A scope may itself lie among the examples.
    pub fn has_in_product(&self, path: &str) -> bool {
        let inner = |root: &RepoPath| Path::new(path).strip_prefix(root.as_str()).ok()?.to_str();
        self.0.iter().filter_map(inner).any(|inner| !is_aside(inner))
    }

    pub fn first(&self) -> &str {
        self.0[0].as_str()
    }
}

pub(super) struct Subject<'a> {
    pub snapshot: &'a Snapshot,
    pub index: &'a Index,
    pub scope: Scope,
    /// Without those that the reviewer struck.
    pub tools: Vec<Tool>,
    pub adapters: Vec<Tool>,
    pub acts: Acts,
    pub functions_above: FunctionsAbove,
    entries: FxHashSet<Id>,
    /// By file.
    bodies: FxHashMap<u32, Vec<Span>>,
}

impl<'a> Subject<'a> {
    pub fn new(snapshot: &'a Snapshot, index: &'a Index, scope: &[String], amendments: &Amendments) -> Self {
        let scope = Scope::new(scope);
        let examples = amendments.added.iter().map(|added| {
            let Anchor { name, file, line } = &added.at;
            Example { name, file, line: *line, with_siblings: added.with_siblings }
        });
        let mut tools = toolset::find(snapshot, index, |path| scope.has_in_product(path), &Vec::from_iter(examples));
        let mut adapters = toolset::adapters(index, |path| scope.has_in_product(path), &tools);
        let is_kept = |tool: &Tool| !amendments.struck.iter().any(|it| it.name == tool.name && it.file == tool.file);
        tools.retain(is_kept);
        adapters.retain(is_kept);

        let entries = tools.iter().flat_map(|tool| &tool.entries).copied().collect();
        let mut bodies = FxHashMap::<_, Vec<_>>::default();
        for &Extent { file, bytes } in tools.iter().flat_map(|tool| &tool.bodies) {
            bodies.entry(file).or_default().push(bytes);
        }
        Self {
            snapshot,
            index,
            scope,
            tools,
            adapters,
            acts: Acts::default(),
            functions_above: FunctionsAbove::default(),
            entries,
            bodies,
        }
    }

    /// Whether a function is where a tool starts to run.
    pub fn is_entry(&self, function: Id) -> bool {
        self.entries.contains(&function)
    }

    pub fn is_in_tool(&self, spot: Spot) -> bool {
        self.bodies.get(&spot.file).is_some_and(|bodies| bodies.iter().any(|body| body.contains(spot.offset)))
    }

    /// Code that the product runs: what is in scope, and the packages outside it that are no tests or examples.
    pub fn is_product(&self, spot: Spot) -> bool {
        let file = self.index.file(spot.file);
        (!file.is_aside || self.scope.has_in_product(&file.path)) && !file.parsed.is_in_test_module(spot.offset)
    }

    /// Files of code in the product that the index lacks: too large, minified, not in the clone, or in another language.
    pub fn unread_files(&self) -> Vec<String> {
        let paths =
            self.snapshot.entries().iter().filter(|entry| entry.kind == EntryKind::File).map(|entry| &entry.path);
        let code = paths.filter(|path| FileForm::of(path) == Some(FileForm::Code) && self.scope.has_in_product(path));
        code.filter(|path| self.index.file_at(path).is_none()).cloned().collect()
    }

    pub fn place_of(&self, tool: &Tool) -> CodePlace {
        let code =
            self.snapshot.parsed(&tool.file).map(|parsed| CodePlace::on_line(&tool.file, &parsed, tool.line).code);
        CodePlace { file: tool.file.clone(), line: tool.line, lines: tool.lines, code: code.unwrap_or_default() }
    }

    pub fn declaring(&self, tool: &Tool) -> PathStep {
        PathStep {
            place: self.place_of(tool),
            within: Some(tool.name.clone()),
            link: CallLink::Declares,
            condition: None,
        }
    }
}

impl Anchor {
    pub(super) fn of(index: &Index, id: Id) -> Self {
        let line = index.parsed(id.file).line_at(index.declaration(id).name.start);
        Self { name: index.name(id).to_owned(), file: index.file(id.file).path.clone(), line }
    }

    /// Its name's declaration in its file, or else the place nearest to its line where the file has that name.
    pub(super) fn spot(&self, index: &Index) -> Option<Spot> {
        let file = index.file_at(&self.file)?;
        let parsed = index.parsed(file);
        let named = parsed.structure.mentions.iter().filter(|mention| parsed.text(mention.name) == self.name);
        let distance = |offset| parsed.line_at(offset).abs_diff(self.line);
        let nearest = named.map(|mention| mention.name.start).min_by_key(|&offset| distance(offset))?;
        let declared = index.declared_near(file, self.line, &self.name).filter(|&id| index.name(id) == self.name);
        Some(declared.filter(|_| distance(nearest) > 0).map_or(Spot { file, offset: nearest }, |id| index.spot(id)))
    }
}
