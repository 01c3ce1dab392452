//! One walk over a file's syntax tree, kept as plain data so that the tree can be dropped.

use std::ops::Range;

use tree_sitter::{Node, Parser};

use super::language::{BindingKind, Language, Role};
use super::position::line_bytes;
use super::{Code, LineKind, Symbol, SymbolKind, names};
use crate::scorecard::Lines;
use crate::snapshot::Text;

/// In bytes. Parsing a file of this size takes about an eighth of a second.
pub(super) const LARGEST_PARSED: usize = 1 << 20;
/// Deeper keys of a configuration file stay out of its outline.
const DEEPEST_KEY: u32 = 3;

#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub callee: Range<usize>,
    /// With the arguments.
    pub bytes: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Binding {
    pub kind: BindingKind,
    pub name: Range<usize>,
    pub value: Range<usize>,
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
}

impl Structure {
    /// Of a file that cannot be parsed, only the whole-line comments are known.
    pub fn of_any(code: &Code) -> Self {
        Self::of(code).unwrap_or_else(|| Self::guess(&code.text))
    }

    fn guess(text: &Text) -> Self {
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
        let mut walk =
            Walk { language, text, found, ancestors: Vec::new(), open: Vec::new(), only_remarks_until: None };

        // A cursor, since recursion would overflow the stack on deeply nested input.
        let (roles, mut cursor) = (language.roles(), tree.walk());
        loop {
            let node = cursor.node();
            let role = roles.get(usize::from(node.kind_id())).copied().unwrap_or(Role::None);
            walk.visit(node, role);
            if role != Role::Comment && cursor.goto_first_child() {
                walk.ancestors.push(node);
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Some(walk.found);
                }
                walk.ancestors.pop();
            }
        }
    }
}

struct Walk<'a> {
    language: Language,
    text: &'a Text,
    found: Structure,
    /// Kept here because `Node::parent` searches from the root.
    ancestors: Vec<Node<'a>>,
    /// The kind and last byte of each symbol around the current node.
    open: Vec<(SymbolKind, usize)>,
    /// The end of the last remark, if no code stands before that on its line.
    only_remarks_until: Option<usize>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node<'a>, role: Role) {
        if role != Role::None {
            while self.open.pop_if(|(_, end)| *end <= node.start_byte()).is_some() {}
        }
        match role {
            Role::None => {}
            Role::Comment => self.remark(node, LineKind::Comment),
            Role::String if self.is_docstring() => self.remark(node, LineKind::Docstring),
            Role::String => self.found.strings.push(node.byte_range()),
            Role::Import => self.found.imports.push(node.byte_range()),
            Role::Loop => self.found.loops.push(self.lines(node)),
            Role::Call => {
                self.found.calls.extend(names::callee(node).map(|callee| Call { callee, bytes: node.byte_range() }));
            }
            Role::Definition(kind) => {
                if let Some(name) = names::defined_name(node) {
                    self.define(node, name, kind);
                }
            }
            Role::Binding(kind) => {
                if let Some((name, value)) = names::bound(node) {
                    self.bind(node, name, value, kind);
                }
            }
        }
    }

    fn lines(&self, node: Node<'_>) -> Lines {
        let source = self.text.as_str().get(node.byte_range()).unwrap_or_default();
        let last_byte = node.start_byte() + source.trim_end().len().saturating_sub(1);
        Lines { first: self.text.line_at(node.start_byte()), last: self.text.line_at(last_byte) }
    }

    fn is_docstring(&self) -> bool {
        let stands_alone = |parent: &Node| match parent.kind() {
            "expression_statement" => parent.named_child_count() == 1,
            kind => matches!(kind, "block" | "module"),
        };
        self.language == Language::Python && self.ancestors.last().is_some_and(stands_alone)
    }

    fn remark(&mut self, node: Node<'_>, kind: LineKind) {
        let (source, lines) = (self.text.as_str(), self.lines(node));
        let (Some(before), Some(remark), Some(after)) =
            (source.get(..node.start_byte()), source.get(node.byte_range()), source.get(node.end_byte()..))
        else {
            return;
        };
        let is_space = |c: char| c.is_whitespace() && c != '\n';
        let before = before.trim_end_matches(is_space);
        let follows_remark = self.only_remarks_until.is_some_and(|end| end >= before.len());
        let opens_line = before.is_empty() || before.ends_with('\n') || follows_remark;
        self.only_remarks_until = (opens_line || lines.last > lines.first).then_some(node.end_byte());
        let ends_line =
            remark.ends_with('\n') || after.trim_start_matches(is_space).chars().next().is_none_or(|c| c == '\n');
        let documents = ["/**", "///", "//!"].iter().any(|opening| remark.starts_with(opening));
        for line in lines.first + u32::from(!opens_line)..=lines.last - u32::from(!ends_line) {
            if let Some(slot @ LineKind::Code) = self.found.line_kinds.get_mut(line as usize - 1) {
                *slot = if documents { LineKind::Docstring } else { kind };
            }
        }
        self.found.remarks.push(node.byte_range());
    }

    fn define(&mut self, node: Node<'a>, name: Node<'_>, kind: SymbolKind) {
        let depth = self.open.len() as u32;
        let in_class = matches!(self.open.last(), Some((SymbolKind::Class | SymbolKind::Type, _)));
        let kind = if kind == SymbolKind::Function && in_class { SymbolKind::Method } else { kind };
        self.open.push((kind, node.end_byte()));
        if kind == SymbolKind::Key && depth >= DEEPEST_KEY {
            return;
        }
        let whole = self.ancestors.last().filter(|parent| parent.kind() == "decorated_definition").unwrap_or(&node);
        let written = self.text.as_str().get(name.byte_range()).unwrap_or_default();
        self.found.symbols.push(Symbol {
            name: written.trim_matches(['"', '\'']).to_owned(),
            kind,
            line: self.lines(name).first,
            lines: self.lines(*whole),
            depth,
        });
    }

    fn bind(&mut self, node: Node<'a>, name: Node<'_>, value: Node<'_>, kind: BindingKind) {
        let enclosing = self.open.last().map(|(kind, _)| *kind);
        let kind = match (kind, enclosing) {
            (BindingKind::Assignment, Some(SymbolKind::Class)) => BindingKind::Field,
            _ => kind,
        };
        self.found.bindings.push(Binding { kind, name: name.byte_range(), value: value.byte_range() });
        let written = self.text.as_str().get(name.byte_range()).unwrap_or_default();
        let is_plain = written.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$');
        let is_outermost = matches!(enclosing, None | Some(SymbolKind::Module)) && self.ancestors.len() <= 4;
        if kind == BindingKind::Key {
            self.define(node, name, SymbolKind::Key);
        } else if is_plain && kind != BindingKind::Parameter && names::is_function(value) {
            self.define(node, name, SymbolKind::Function);
        } else if is_plain && kind == BindingKind::Assignment && is_outermost {
            self.define(node, name, SymbolKind::Variable);
        }
    }
}
