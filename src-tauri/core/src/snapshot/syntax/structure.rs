//! What a file's syntax tree tells, kept as plain data so that the tree can be dropped.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;
use tree_sitter::Parser;

use super::facts::{Attached, Branch, Declaration, Expression, Import, Mention, Span};
use super::language::BindingKind;
use super::position::line_bytes;
use super::walk::Walk;
use super::{Code, LineKind, Symbol};
use crate::scorecard::Lines;
use crate::snapshot::Text;

/// In bytes. Parsing a file of this size takes about an eighth of a second.
pub(crate) const LARGEST_PARSED: usize = 1 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub callee: Range<usize>,
    /// With the arguments.
    pub bytes: Range<usize>,
    /// Where the callee's last name starts.
    pub head: Option<u32>,
    /// Those that have no name. The others are bindings.
    pub arguments: Box<[Expression]>,
}

#[derive(Debug, Clone)]
pub(crate) struct Binding {
    pub kind: BindingKind,
    pub name: Range<usize>,
    pub value: Range<usize>,
    /// That of the value: see [`Expression::head`].
    pub head: Option<u32>,
    /// The object, mapping or list of arguments that it is a part of.
    pub holder: Span,
}

impl Binding {
    pub fn expression(&self) -> Expression {
        Expression { bytes: Span::from(&self.value), head: self.head }
    }
}

/// Every list is in source order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Structure {
    pub symbols: Vec<Symbol>,
    pub line_kinds: Vec<LineKind>,
    pub calls: Vec<Call>,
    pub bindings: Vec<Binding>,
    pub imports: Vec<Range<usize>>,
    pub loops: Vec<Lines>,
    /// Comments and docstrings.
    pub remarks: Vec<Range<usize>>,
    pub strings: Vec<Range<usize>>,
    pub declarations: Vec<Declaration>,
    pub bases: Vec<Attached>,
    pub decorators: Vec<Attached>,
    pub imported: Vec<Import>,
    pub mentions: Vec<Mention>,
    pub branches: Vec<Branch>,
    /// The hash of each declaration's name, with its place in the list. In order of hash.
    by_name: Vec<(u32, u32)>,
}

fn hash_of(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

impl Structure {
    /// The declarations that may have this name, by their place in the list.
    pub(super) fn hashed_alike(&self, name: &str) -> impl Iterator<Item = u32> + use<'_> {
        let hash = hash_of(name);
        let from = &self.by_name[self.by_name.partition_point(|(other, _)| *other < hash)..];
        from.iter().take_while(move |(other, _)| *other == hash).map(|(_, index)| *index)
    }

    /// Ready for look-ups, and with no room to spare, since it is kept for every file of a commit.
    pub(super) fn compacted(mut self, text: &Text) -> Self {
        let name = |declaration: &Declaration| text.as_str().get(declaration.name.range()).unwrap_or_default();
        self.by_name = self.declarations.iter().map(|declaration| hash_of(name(declaration))).zip(0..).collect();
        self.by_name.sort_unstable();
        self.symbols.shrink_to_fit();
        self.calls.shrink_to_fit();
        self.bindings.shrink_to_fit();
        self.strings.shrink_to_fit();
        self.declarations.shrink_to_fit();
        self.mentions.shrink_to_fit();
        self
    }

    /// Of a file that cannot be parsed, only the whole-line comments are known.
    pub(super) fn guess(text: &Text) -> Self {
        let mut found = Self::default();
        for number in 1..=text.line_count() {
            let bytes = line_bytes(text, number);
            let line = text.as_str()[bytes.clone()].trim_start();
            let is_comment = ["#", "//", "/*", "* ", "-- "].iter().any(|opening| line.starts_with(opening));
            found.remarks.extend(is_comment.then_some(bytes));
            found.line_kinds.push(match line {
                "" => LineKind::Blank,
                _ if is_comment => LineKind::Comment,
                _ => LineKind::Code,
            });
        }
        found
    }

    pub fn of(code: &Code) -> Option<Self> {
        let text = &code.text;
        let language = code.language.filter(|_| text.as_str().len() <= LARGEST_PARSED)?;
        let mut parser = Parser::new();
        parser.set_language(&language.grammar()).ok()?;
        let tree = parser.parse(code.for_parser(language).as_bytes(), None)?;
        let blank_or_code = |line: &str| if line.trim().is_empty() { LineKind::Blank } else { LineKind::Code };
        let found = Self { line_kinds: text.lines().map(blank_or_code).collect(), ..Self::default() };
        Some(Walk::over(&tree, language, text, found))
    }
}
