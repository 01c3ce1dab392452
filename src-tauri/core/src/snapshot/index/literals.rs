//! The text that an expression stands for, where that is fixed.

use super::{Id, Index, Resolution, Spot};
use crate::snapshot::syntax::Parsed;
use crate::snapshot::syntax::facts::{DeclarationKind, Expression, Span, Usage};

/// How many constants are followed to reach a string.
const MOST_HOPS: usize = 6;
/// In bytes. A longer function does more than give a constant.
const LONGEST_GETTER: u32 = 240;

/// The string that an expression is, as in `"a"`, `"a" as const`, `"a".into()` and `String::from("a")`.
pub(crate) fn literal_text(parsed: &Parsed, expression: Expression) -> Option<&str> {
    let written = parsed.text(expression.bytes);
    if parsed.code.language.is_some_and(|language| language.is_configuration()) {
        return Some(written.trim_matches(['"', '\''])).filter(|text| !text.contains(['\n', '{', '[']));
    }
    let string = parsed.strings_in(expression.bytes).next()?;
    let before = parsed.text(Span { end: string.start, ..expression.bytes });
    let after = parsed.text(Span { start: string.end, ..expression.bytes }).trim_start();
    let is_converted = ["from(", "Some(", "Borrowed(", "Ptr(", "String(", "default=", "or ", "|| ", "?? "]
        .iter()
        .any(|end| before.ends_with(end));
    let text = parsed.text(string).strip_prefix(['"', '\'', '`'])?.trim_matches(['"', '\'', '`']);
    let is_whole = (before.is_empty() || is_converted) && !after.starts_with(['+', '%']) && !text.contains('{');
    is_whole.then_some(text)
}

impl Index {
    /// Also through constants, default arguments, enum members, and functions that only return one of those.
    pub fn text_of(&self, mut file: u32, mut expression: Expression) -> Option<&str> {
        for _ in 0..MOST_HOPS {
            let parsed = self.parsed(file);
            if let Some(text) = literal_text(parsed, expression) {
                return Some(text);
            }
            let mut mention = parsed.mention_at(expression.head?)?;
            let is_conversion =
                matches!(parsed.text(mention.name), "value" | "to_string" | "into" | "to_owned" | "string");
            if is_conversion {
                mention = parsed.mentions_in(expression.bytes).iter().rfind(|it| it.name != mention.name)?;
            }
            let Resolution::Declared(id) = self.resolve(Spot { file, offset: mention.name.start }) else { return None };
            let is_property = self.parsed(id.file).decorators(id.index).next().is_some();
            if self.declaration(id).kind == DeclarationKind::Function && mention.usage != Usage::Called && !is_property
            {
                return None;
            }
            if self.declaration(id).kind == DeclarationKind::Variant && self.declaration(id).value.is_none() {
                return Some(self.name(id));
            }
            (file, expression) = (id.file, self.parsed(id.file).given_by(id.index)?);
        }
        None
    }

    /// The text of a constant, or that which a function returns.
    pub fn text_given_by(&self, id: Id) -> Option<&str> {
        self.text_of(id.file, self.parsed(id.file).given_by(id.index)?)
    }
}

impl Parsed {
    /// A variable's value, or the last thing that a very short function says.
    pub(crate) fn given_by(&self, index: u32) -> Option<Expression> {
        let declaration = self.declaration(index);
        if declaration.kind != DeclarationKind::Function {
            return declaration.value;
        }
        let start = declaration.typed.map_or(0, |typed| typed.end).max(declaration.name.end);
        let body = Some(Span { start, ..declaration.bytes }).filter(|body| body.len() <= LONGEST_GETTER)?;
        let is_joined = self.text(body).contains(['+', '%']) || self.text(body).contains("format!");
        match self.strings_in(body).last() {
            Some(string) => (!is_joined).then_some(Expression { bytes: string, head: None }),
            None => {
                let last = self.mentions_in(body).last().filter(|last| last.usage != Usage::Declared)?;
                Some(Expression { bytes: body, head: Some(last.name.start) })
            }
        }
    }
}
