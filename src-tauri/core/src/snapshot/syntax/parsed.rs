//! A file's code together with its structure, and the questions that need both.

use super::facts::{Attached, Declaration, DeclarationKind, Expression, Mention, Span};
use super::structure::{Binding, Call};
use super::{Code, LineKind, Structure, line_bytes};
use crate::scorecard::Lines;
use crate::snapshot::Text;
use crate::snapshot::notebook::Notebook;

#[derive(Debug)]
pub(crate) struct Parsed {
    pub code: Code,
    /// Without a grammar for the file, it has only the whole-line comments.
    pub structure: Structure,
    has_grammar: bool,
    /// Those of a notebook's own lines, which hold more than its code.
    notebook_line_kinds: Option<Vec<LineKind>>,
}

/// Those of a sorted list that start within `bytes`.
pub(super) fn starting_in<T>(items: &[T], bytes: Span, start: impl Fn(&T) -> u32) -> &[T] {
    let from = &items[items.partition_point(|item| start(item) < bytes.start)..];
    &from[..from.partition_point(|item| start(item) < bytes.end)]
}

fn attached_to(all: &[Attached], declaration: u32) -> impl Iterator<Item = Expression> {
    all.iter().filter(move |attached| attached.to == declaration).map(|attached| attached.expression)
}

/// A Markdown cell documents the code. Outputs and metadata are data, which counts as code in any JSON file.
fn notebook_line_kinds(notebook: &Notebook, in_code: &[LineKind]) -> Vec<LineKind> {
    let mut kinds = vec![LineKind::Code; in_code.len()];
    let (code, prose): (Vec<_>, Vec<_>) = notebook.pieces.iter().partition(|piece| piece.is_code);
    for piece in prose {
        kinds[piece.line as usize - 1] = LineKind::Docstring;
    }
    for piece in code {
        let index = piece.line as usize - 1;
        kinds[index] = in_code[index];
    }
    kinds
}

impl Parsed {
    /// For a file of a commit, `Snapshot::parsed` keeps the result.
    pub fn of(path: &str, text: Text) -> Self {
        let notebook = Notebook::read(path, &text);
        let code = match &notebook {
            Some(notebook) => Code::of_notebook(notebook, &text),
            None => Code::named(path, text),
        };
        let by_grammar = Structure::of(&code);
        let has_grammar = by_grammar.is_some();
        let structure = by_grammar.unwrap_or_else(|| Structure::guess(&code.text));
        let notebook_line_kinds = notebook.map(|notebook| notebook_line_kinds(&notebook, &structure.line_kinds));
        Self { code, structure, has_grammar, notebook_line_kinds }
    }

    /// At index `line - 1`. `None` for an unknown language, or a file too big to parse quickly.
    pub fn line_kinds(&self) -> Option<&[LineKind]> {
        self.has_grammar.then(|| self.notebook_line_kinds.as_deref().unwrap_or(&self.structure.line_kinds))
    }

    pub fn text(&self, bytes: impl Into<Span>) -> &str {
        self.code.text.as_str().get(bytes.into().range()).unwrap_or_default()
    }

    pub fn line_at(&self, offset: u32) -> u32 {
        self.code.text.line_at(offset as usize)
    }

    pub fn start_of_line(&self, line: u32) -> u32 {
        line_bytes(&self.code.text, line).start as u32
    }

    /// The statement that starts on a line. An attribute on the line above is a part of it.
    pub fn statement_with_attribute(&self, line: u32) -> &str {
        let text = &self.code.text;
        let has_attribute = text.line(line - 1).is_some_and(|above| above.trim_start().starts_with(['#', '@']));
        let lines = self.structure.statement_at(text, self.start_of_line(line) as usize);
        text.slice(Lines { first: line - u32::from(has_attribute), ..lines }).unwrap_or_default()
    }

    pub fn lines(&self, bytes: Span) -> Lines {
        let last_byte = bytes.start + (self.text(bytes).trim_end().len() as u32).saturating_sub(1);
        Lines { first: self.line_at(bytes.start), last: self.line_at(last_byte) }
    }

    pub fn declaration(&self, index: u32) -> &Declaration {
        &self.structure.declarations[index as usize]
    }

    pub fn declarations(&self) -> impl Iterator<Item = (u32, &Declaration)> {
        (0..).zip(&self.structure.declarations)
    }

    pub fn declarations_named<'a>(&'a self, name: &str) -> impl Iterator<Item = (u32, &'a Declaration)> {
        let alike = self.structure.hashed_alike(name).map(|index| (index, self.declaration(index)));
        alike.filter(move |(_, declaration)| self.text(declaration.name) == name)
    }

    /// Those directly in a class, or in another declaration.
    pub fn members(&self, parent: u32) -> impl Iterator<Item = (u32, &Declaration)> {
        let bytes = self.declaration(parent).bytes;
        let after = (parent + 1..).zip(&self.structure.declarations[parent as usize + 1..]);
        after.take_while(move |(_, it)| it.bytes.start < bytes.end).filter(move |(_, it)| it.parent == Some(parent))
    }

    /// The declarations that hold a byte, innermost first. Local variables, parameters and fields are not among them.
    pub fn declarations_around(&self, offset: u32) -> impl Iterator<Item = (u32, &Declaration)> {
        use DeclarationKind::{Field, Local, Parameter};
        let all = &self.structure.declarations;
        let begun = &all[..all.partition_point(|it| it.bytes.start <= offset)];
        // A field's parent is its class, even if a method declares it.
        let last = begun.iter().rposition(|it| it.kind != Field).map(|index| index as u32);
        let outwards = std::iter::successors(last, |&index| self.declaration(index).parent);
        let outwards = outwards.map(|index| (index, self.declaration(index)));
        outwards.filter(move |(_, it)| it.bytes.contains(offset) && !matches!(it.kind, Local | Parameter))
    }

    /// The declaration in this file that a bare name means at a place.
    pub fn in_scope(&self, name: &str, offset: u32) -> Option<u32> {
        let is_in_own_value = |it: &Declaration| {
            it.kind != DeclarationKind::Function && it.value.is_some_and(|value| value.bytes.contains(offset))
        };
        let visible = self.declarations_named(name).filter(|(_, it)| it.scope.contains(offset) && !is_in_own_value(it));
        // The innermost scope wins. Within it the last one before the place does, or else the first.
        let order = |(_, it): &(u32, &Declaration)| {
            let is_later = it.name.start > offset;
            (is_later && it.kind == DeclarationKind::Local, it.scope.len(), is_later, it.name.start.abs_diff(offset))
        };
        visible.min_by_key(order).map(|(index, _)| index)
    }

    pub fn bases(&self, class: u32) -> impl Iterator<Item = Expression> {
        let own = starting_in(&self.structure.bases, self.declaration(class).bytes, |it| it.expression.bytes.start);
        attached_to(own, class)
    }

    pub fn decorators(&self, declaration: u32) -> impl Iterator<Item = Expression> {
        let own = starting_in(&self.structure.decorators, self.declaration(declaration).bytes, |it| {
            it.expression.bytes.start
        });
        attached_to(own, declaration)
    }

    pub fn is_in_decorator(&self, offset: u32) -> bool {
        let before =
            starting_in(&self.structure.decorators, Span { start: 0, end: offset + 1 }, |it| it.expression.bytes.start);
        before.last().is_some_and(|decorator| decorator.expression.bytes.contains(offset))
    }

    /// The name that holds a byte.
    pub fn mention_at(&self, offset: u32) -> Option<&Mention> {
        let mentions = &self.structure.mentions;
        mentions[..mentions.partition_point(|it| it.name.start <= offset)].last().filter(|it| it.name.contains(offset))
    }

    pub fn mentions_in(&self, bytes: Span) -> &[Mention] {
        starting_in(&self.structure.mentions, bytes, |mention| mention.name.start)
    }

    pub fn calls_in(&self, bytes: Span) -> &[Call] {
        starting_in(&self.structure.calls, bytes, |call| call.bytes.start as u32)
    }

    pub fn bindings_in(&self, bytes: Span) -> &[Binding] {
        starting_in(&self.structure.bindings, bytes, |binding| binding.name.start as u32)
    }

    pub fn strings_in(&self, bytes: Span) -> impl Iterator<Item = Span> {
        starting_in(&self.structure.strings, bytes, |string| string.start as u32).iter().map(Span::from)
    }

    /// The call whose callee ends in the name at `head`.
    pub fn call_of(&self, head: u32) -> Option<&Call> {
        // In a chain, the calls start together at its first name, and the arguments of earlier ones lie between.
        const LOOK_BACK: usize = 200;
        let calls = &self.structure.calls;
        let begun = &calls[..calls.partition_point(|call| call.bytes.start <= head as usize)];
        begun.iter().rev().take(LOOK_BACK).find(|call| call.head == Some(head))
    }
}
