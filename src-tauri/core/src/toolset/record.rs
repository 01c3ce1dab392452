//! Object literals, mappings and lists of named arguments, read as what they say of a tool.

use std::collections::BTreeMap;

use super::vocabulary::Part;
use crate::snapshot::syntax::facts::Span;
use crate::snapshot::syntax::{Binding, BindingKind, Parsed};

/// How many earlier bindings are tried as the one that holds a record.
const LOOK_BACK: usize = 400;

pub(super) struct Record<'a> {
    pub bytes: Span,
    parts: Vec<(Part, &'a Binding)>,
}

impl<'a> Record<'a> {
    /// Those that have any part of a tool, in source order.
    pub fn all_in(parsed: &'a Parsed, bytes: Span) -> Vec<Self> {
        let mut by_holder = BTreeMap::<Span, Vec<_>>::new();
        let is_key = |binding: &&Binding| matches!(binding.kind, BindingKind::Argument | BindingKind::Key);
        for binding in parsed.bindings_in(bytes).iter().filter(is_key) {
            if let Some(part) = Part::of(parsed.text(&binding.name)) {
                by_holder.entry(binding.holder).or_default().push((part, binding));
            }
        }
        by_holder.into_iter().map(|(bytes, parts)| Self { bytes, parts }).collect()
    }

    pub fn get(&self, wanted: Part) -> Option<&'a Binding> {
        self.parts.iter().find(|(part, _)| *part == wanted).map(|(_, binding)| *binding)
    }

    pub fn has(&self, part: Part) -> bool {
        self.get(part).is_some()
    }

    /// Whether it describes something that takes arguments. Prompts and commands do that too.
    pub fn is_described_callable(&self) -> bool {
        self.has(Part::Description)
            && (self.has(Part::ToolSchema) || self.has(Part::Parameters))
            && !self.has(Part::Foreign)
    }
}

/// The keys and variables whose values hold some bytes, innermost first.
pub(super) fn bindings_around(parsed: &Parsed, bytes: Span) -> impl Iterator<Item = &Binding> {
    let before = parsed.bindings_in(Span { start: 0, end: bytes.start });
    before.iter().rev().take(LOOK_BACK).filter(move |binding| Span::from(&binding.value).covers(bytes))
}

pub(super) fn key_of<'a>(parsed: &'a Parsed, binding: &Binding) -> &'a str {
    parsed.text(&binding.name).trim_matches(['"', '\''])
}
