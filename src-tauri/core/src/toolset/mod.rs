//! The tools that a repository declares for a model to call, however it declares them.
//!
//! Each way of declaring has a file. `bodies` finds the code of a tool that is declared as data, and `siblings` learns a
//! project's own way from one example.

mod adapters;
mod bodies;
mod borrowed;
mod classes;
mod data;
mod decorated;
mod listed;
mod record;
mod registered;
mod siblings;
mod vocabulary;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use crate::scorecard::Lines;
use crate::snapshot::Snapshot;
use crate::snapshot::index::{Extent, Id, Index};
use crate::snapshot::syntax::Parsed;
use crate::snapshot::syntax::facts::{DeclarationKind, Span};
pub(crate) use adapters::adapters;
pub(crate) use siblings::Example;
use vocabulary::Vocabulary;
pub(crate) use vocabulary::{is_run_name, snake_case, squeezed};

/// A declaration is cited by its first lines.
const MOST_LINES_CITED: u32 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolStyle {
    /// A function with a decorator, an annotation or a macro.
    Decorator,
    /// A class that has a tool's base or a tool's methods.
    Class,
    /// A call that makes or registers it.
    Call,
    /// A name with a description and parameters, in code or in a data file.
    Schema,
    /// An entry in a list, table or enum of tools.
    Registry,
    /// It comes ready-made from a framework or a provider.
    Library,
    /// The reviewer added it, or one like it.
    Added,
    /// It stands for tools that are named only as the program runs.
    Adapter,
}

#[derive(Debug, Clone)]
pub(crate) struct Tool {
    pub name: String,
    pub style: ToolStyle,
    pub file: String,
    pub line: u32,
    /// The start of its declaration.
    pub lines: Lines,
    /// `None` in a data file.
    pub declaration: Option<Extent>,
    /// The code that runs when it is called. Empty if none was found.
    pub bodies: Vec<Extent>,
    /// Those of the bodies that are functions which other code can call.
    pub entries: Vec<Id>,
    /// What other code names to offer it: its class, or the function or variable around it.
    pub holder: Option<Id>,
    /// The program that it runs, if it is a script.
    pub script: Option<String>,
}

impl Tool {
    /// `named_at` is the byte whose line stands for it.
    fn in_file(name: &str, style: ToolStyle, path: &str, parsed: &Parsed, bytes: Span, named_at: u32) -> Self {
        let (whole, line) = (parsed.lines(bytes), parsed.line_at(named_at));
        let first = whole.first.max(line.saturating_sub(MOST_LINES_CITED - 1)).min(line);
        Self {
            name: name.to_owned(),
            style,
            file: path.to_owned(),
            line,
            lines: Lines { first, last: whole.last.min(first + MOST_LINES_CITED - 1).max(line) },
            declaration: None,
            bodies: Vec::new(),
            entries: Vec::new(),
            holder: None,
            script: None,
        }
    }

    fn at(index: &Index, name: &str, style: ToolStyle, extent: Extent) -> Self {
        let file = index.file(extent.file);
        let tool = Self::in_file(name, style, &file.path, &file.parsed, extent.bytes, extent.bytes.start);
        Self { declaration: Some(extent), holder: index.around(extent.start()), ..tool }
    }

    /// A function or class that is itself the tool.
    fn declared(index: &Index, name: &str, style: ToolStyle, id: Id) -> Self {
        let (file, declaration) = (index.file(id.file), index.declaration(id));
        let tool = Self::in_file(name, style, &file.path, &file.parsed, declaration.bytes, declaration.name.start);
        let mut tool = Self { declaration: Some(index.extent(id)), holder: Some(id), ..tool };
        match declaration.kind {
            DeclarationKind::Class => {
                classes::run_methods(index, id).into_iter().for_each(|it| tool.enter_at(index, it))
            }
            DeclarationKind::Variant => {}
            _ => tool.enter_at(index, id),
        }
        tool
    }

    fn enter_at(&mut self, index: &Index, function: Id) {
        if !self.entries.contains(&function) {
            self.entries.push(function);
            self.bodies.push(index.extent(function));
        }
    }

    fn encloses(&self, other: &Self) -> bool {
        let inner = other.declaration;
        let mut own = self.declaration.iter().chain(&self.bodies);
        own.any(|outer| inner.is_some_and(|inner| outer.file == inner.file && outer.bytes.covers(inner.bytes)))
    }
}

/// The tools in the files that `is_wanted` accepts, in order of file and line.
///
/// `index` may be of some files only. `examples` are tools that the reviewer has pointed at.
pub(crate) fn find(
    snapshot: &Snapshot,
    index: &Index,
    is_wanted: impl Fn(&str) -> bool + Sync,
    examples: &[Example<'_>],
) -> Vec<Tool> {
    let (vocabulary, pointed_at) = siblings::learn(snapshot, index, examples);
    let files: Vec<_> = index.files().filter(|(_, file)| is_wanted(&file.path)).map(|(file, _)| file).collect();
    let in_file = |&file: &u32| {
        let mut tools = decorated::tools(index, file, &vocabulary);
        tools.extend(classes::tools(index, file, &vocabulary));
        tools.extend(registered::tools(index, file, &vocabulary));
        tools.extend(borrowed::tools(index, file));
        tools.retain(|tool| {
            tool.declaration.is_none_or(|it| !index.parsed(it.file).is_in_test_module(it.bytes.end - 1))
        });
        tools
    };
    let mut tools: Vec<_> = files.par_iter().flat_map_iter(in_file).collect();
    tools.extend(data::tools(snapshot, &is_wanted));
    let listed: Vec<_> = files.par_iter().flat_map_iter(|&file| listed::tools(index, file, &tools)).collect();
    tools.extend(listed);
    if tools.is_empty() {
        tools = data::operations(snapshot, index, &is_wanted);
    }
    tools.extend(pointed_at);

    let mut tools = without_repeats(index, tools);
    bodies::link(snapshot, index, &mut tools);
    tools.iter_mut().for_each(|tool| bodies::add_wrappers(index, tool));
    tools.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    tools
}

/// One tool is often declared twice, as a class and as its schema. Namesakes that are declared alike, each with its own
/// code, stay apart. So do those of two packages.
fn without_repeats(index: &Index, mut tools: Vec<Tool>) -> Vec<Tool> {
    tools.sort_by_key(|tool| (tool.bodies.is_empty(), tool.style != ToolStyle::Class));
    let (mut kept, mut by_name, mut by_place) =
        (Vec::<Tool>::new(), FxHashMap::<_, Vec<usize>>::default(), FxHashMap::default());
    for tool in tools {
        let namesakes = by_name.entry(squeezed(&tool.name)).or_default();
        let is_repeat = |&at: &usize| {
            let other = &kept[at];
            let is_variation = other.file == tool.file && (tool.style != ToolStyle::Class || other.line == tool.line);
            (tool.bodies.is_empty() || other.style != tool.style || is_variation)
                && index.package_around(&other.file) == index.package_around(&tool.file)
        };
        let at_same_place = tool.declaration.and_then(|declaration| by_place.get(&declaration).copied());
        match at_same_place.or_else(|| namesakes.iter().copied().find(is_repeat)) {
            Some(first) => {
                let further: Vec<_> = tool.bodies.into_iter().filter(|it| !kept[first].bodies.contains(it)).collect();
                kept[first].bodies.extend(further);
            }
            None => {
                namesakes.push(kept.len());
                by_place.extend(tool.declaration.map(|declaration| (declaration, kept.len())));
                kept.push(tool);
            }
        }
    }
    kept
}
