//! One walk over a file's syntax tree. This part finds the outline, remarks and bindings.

use tree_sitter::{Node, Tree};

use super::expression::head;
use super::facet::Facet;
use super::facts::Expression;
use super::language::{BindingKind, Language, Role};
use super::structure::{Binding, Structure};
use super::{LineKind, Symbol, SymbolKind, names};
use crate::scorecard::Lines;
use crate::snapshot::Text;

/// Deeper keys of a configuration file stay out of its outline.
const DEEPEST_KEY: u32 = 3;

pub(super) struct Walk<'a> {
    pub language: Language,
    pub text: &'a Text,
    pub found: Structure,
    /// Kept here because `Node::parent` searches from the root.
    pub ancestors: Vec<Node<'a>>,
    /// The declarations around the current node, by their place in the list.
    pub open_declarations: Vec<u32>,
    pub decorators: Vec<Expression>,
    /// The kind and last byte of each symbol around the current node.
    open: Vec<(SymbolKind, usize)>,
    /// The end of the last remark, if no code stands before that on its line.
    only_remarks_until: Option<usize>,
}

impl<'a> Walk<'a> {
    /// Adds what the tree tells to `found`.
    pub fn over(tree: &'a Tree, language: Language, text: &'a Text, found: Structure) -> Structure {
        let (ancestors, open_declarations, decorators, open) = Default::default();
        let mut walk =
            Self { language, text, found, ancestors, open_declarations, decorators, open, only_remarks_until: None };

        // A cursor, since recursion would overflow the stack on deeply nested input.
        let mut cursor = tree.walk();
        loop {
            let node = cursor.node();
            let (role, facet) = language.meaning_of(node);
            if (role, facet) != (Role::None, Facet::None) {
                walk.visit(node, role, facet);
            }
            if role != Role::Comment && cursor.goto_first_child() {
                walk.ancestors.push(node);
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return walk.finish();
                }
                walk.ancestors.pop();
            }
        }
    }

    fn finish(mut self) -> Structure {
        // A macro's calls and keys are found before those of the brackets inside it.
        self.found.calls.sort_by_key(|call| call.bytes.start);
        self.found.bindings.sort_by_key(|binding| binding.name.start);
        let decorators = std::mem::take(&mut self.decorators);
        self.attach_decorators(&decorators);
        self.settle_usages();
        self.found.compacted(self.text)
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        self.text.as_str().get(node.byte_range()).unwrap_or_default()
    }

    fn visit(&mut self, node: Node<'a>, role: Role, facet: Facet) {
        let (start, declarations) = (node.start_byte(), &self.found.declarations);
        while self.open.pop_if(|(_, end)| *end <= start).is_some() {}
        while self.open_declarations.pop_if(|open| declarations[*open as usize].bytes.end as usize <= start).is_some() {
        }
        self.find_declarations(node, role, facet);
        self.find_mentions(node, role, facet);
        match role {
            Role::None | Role::Call => {}
            Role::Comment => self.remark(node, LineKind::Comment),
            Role::String if self.is_docstring() => self.remark(node, LineKind::Docstring),
            Role::String => self.found.strings.push(node.byte_range()),
            Role::Import => self.found.imports.push(node.byte_range()),
            Role::Loop => self.found.loops.push(self.lines(node)),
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
        let last_byte = node.start_byte() + self.text_of(node).trim_end().len().saturating_sub(1);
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
        self.found.symbols.push(Symbol {
            name: self.text_of(name).trim_matches(['"', '\'']).to_owned(),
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
        self.found.bindings.push(Binding {
            kind,
            name: name.byte_range(),
            value: value.byte_range(),
            head: head(self.language, value).map(|name| name.start_byte() as u32),
            holder: self.ancestors.last().copied().unwrap_or(node).into(),
        });
        let is_plain = self.text_of(name).chars().all(names::is_name_part);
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
