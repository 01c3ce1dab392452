//! Where a value goes when it is assigned or passed.

use super::{EdgeKind, Extent, Id, Index, Resolution, Spot};
use crate::snapshot::syntax::facts::{DeclarationKind, Expression, Span};

/// How many earlier bindings are tried as the one whose value holds a place.
const LOOK_BACK: usize = 4;
/// In bytes. A lambda shows itself this near to the start of an argument.
const LONGEST_OPENING: usize = 1000;

impl Index {
    /// Those that a call's arguments fill, in order. A method's receiver is not among them.
    pub fn parameters(&self, function: Id) -> impl Iterator<Item = Id> {
        let (parsed, name) = (self.parsed(function.file), self.declaration(function).name);
        let own = parsed.members(function.index).filter(move |(_, it)| {
            it.kind == DeclarationKind::Parameter && it.name > name && !matches!(parsed.text(it.name), "self" | "cls")
        });
        own.map(move |(index, _)| Id { index, ..function })
    }

    /// Whether an argument is a function, or hands one on.
    pub fn is_code(&self, file: u32, argument: Expression) -> bool {
        let whole = self.parsed(file).text(argument.bytes);
        let written = &whole[..whole.floor_char_boundary(LONGEST_OPENING)];
        let is_data = written.starts_with(['{', '"', '\'', '`']);
        let has_lambda =
            !is_data && ["=>", "func(", "function", "lambda", "|"].iter().any(|sign| written.contains(sign));
        let mut edges = self.edges_from(Extent { file, bytes: argument.bytes }).iter();
        has_lambda || edges.any(|edge| edge.kind == EdgeKind::Reference)
    }

    /// The name of the variable, field or parameter that gets the value at a place, or its negation, and nothing more.
    pub fn receiver_of(&self, spot: Spot) -> Option<&str> {
        let parsed = self.parsed(spot.file);
        let name = parsed.mention_at(spot.offset)?.name;
        let is_just_it = |value: Expression| {
            let before = parsed.text(Span { end: name.start, ..value.bytes });
            value.bytes.covers(name) && value.bytes.end == name.end && !before.trim_start_matches("not ").contains(' ')
        };
        let earlier = parsed.bindings_in(Span { start: 0, end: name.start }).iter().rev();
        if let Some(binding) = earlier.take(LOOK_BACK).find(|binding| is_just_it(binding.expression())) {
            return Some(parsed.text(parsed.mentions_in(Span::from(&binding.name)).last()?.name));
        }
        let call = parsed.structure.call_at(spot.offset as usize)?;
        let position = call.arguments.iter().position(|&argument| is_just_it(argument))?;
        let Resolution::Declared(callee) = self.resolve_callee(Spot { offset: call.head?, ..spot }) else {
            return None;
        };
        Some(self.name(self.parameters(self.constructor(callee).unwrap_or(callee)).nth(position)?))
    }
}
