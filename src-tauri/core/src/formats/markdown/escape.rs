//! Keeps any text from breaking the report, in a way that reading undoes.
//!
//! A character that would do harm is written as a reference of one fixed form, such as `&#x000A;`. A renderer
//! shows the character. Every other escape or reference is the author's, and passes through both ways.

use regex::Captures;

use crate::formats::pattern;
use crate::scorecard::prose;

/// All that the report's grammar gives a meaning to.
const MEANINGFUL: &str = "\\`*_[]()<>:;?-–—·•→←";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    /// Only what no line can hold: line breaks, control characters, and spaces at either end.
    Light,
    /// Also all that could be taken for a label, a separator or evidence.
    Full,
}

impl Escape {
    pub fn apply(self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        let is_harmful = |at: usize, c: char| {
            let is_at_edge = at == 0 || at + c.len_utf8() == text.len();
            (c.is_control() && c != '\t')
                || matches!(c, '\u{2028}' | '\u{2029}')
                || (is_at_edge && c.is_whitespace())
                || (c == '&' && pattern!("^&#x[0-9A-F]{4};").is_match(&text[at..]))
                || (self == Self::Full && MEANINGFUL.contains(c))
        };
        for (at, c) in text.char_indices() {
            // A backslash would turn the reference after it into plain text.
            let hides_reference =
                c == '\\' && text[at + 1..].chars().next().is_some_and(|next| is_harmful(at + 1, next));
            if is_harmful(at, c) || (hides_reference && !ends_in_escape(&escaped)) {
                escaped += &reference(c);
            } else {
                escaped.push(c);
            }
        }
        escaped
    }
}

pub fn reference(c: char) -> String {
    format!("&#x{:04X};", u32::from(c))
}

/// Writes the first character as a reference, so that the text starts no block.
pub fn disarm_start(text: &str) -> String {
    match text.chars().next() {
        Some(first) if first.len_utf16() == 1 && first != '&' => reference(first) + &text[first.len_utf8()..],
        _ => text.to_owned(),
    }
}

/// The text of a field, as it was before [`Escape::apply`].
pub fn restore(text: &str) -> String {
    let character = |found: &Captures| {
        let character = u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32);
        character.map_or(found[0].to_owned(), String::from)
    };
    pattern!("&#x([0-9A-F]{4});").replace_all(text.trim(), character).into_owned()
}

pub fn ends_in_escape(text: &str) -> bool {
    text.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
}

pub fn without_backslashes(text: &str) -> String {
    pattern!(r"\\([[:punct:]])").replace_all(text, "$1").into_owned()
}

/// A code span around any text.
pub fn code(text: &str) -> String {
    prose::code_span(&Escape::Light.apply(text))
}

/// The code span that a text starts with, and what follows it.
pub fn take_code(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('`')?.trim_start_matches('`');
    let close = pattern!("`+").find_iter(inside).find(|run| run.len() == text.len() - inside.len())?;
    Some((restore(&inside[..close.start()]), &inside[close.end()..]))
}
