//! Keeps any text from breaking the report, in a way that reading undoes.
//!
//! A character that would do harm is written as a reference of one fixed form, such as `&#x000A;`. A renderer
//! shows the character. Every other escape or reference is the author's, and passes through both ways.

use regex::Captures;

use crate::formats::pattern::pattern;
use crate::scorecard::prose::{self, reference};

/// What the report's grammar gives a meaning to, and Markdown does not.
const SEPARATORS: &str = "():?–—·•→←";
/// What both give a meaning to.
const MARKUP: &str = "\\`*_[]<>;-";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    /// Only what no line can hold: line breaks, control characters, and spaces at either end.
    Light,
    /// Also what could be taken for a separator or evidence, where that leaves the rendered text the same.
    Guarded,
    /// Also the text's own markup, code spans included. Nothing is left that could be misread.
    Full,
}

impl Escape {
    pub fn apply(self, text: &str) -> String {
        let in_markup = if self == Self::Guarded { markup_bytes(text) } else { Vec::new() };
        let is_harmful = |at: usize, c: char| {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let could_be_misread = match self {
                Self::Light => false,
                Self::Guarded => !in_markup[at] && is_separator(before, c, after),
                Self::Full => MARKUP.contains(c) || is_separator(before, c, after),
            };
            could_be_misread || cannot_stand_in_line(before, c, after)
        };
        let mut escaped = String::with_capacity(text.len());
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

fn cannot_stand_in_line(before: &str, c: char, after: &str) -> bool {
    let is_at_edge = before.is_empty() || after.is_empty();
    (c.is_control() && c != '\t')
        || matches!(c, '\u{2028}' | '\u{2029}')
        || (is_at_edge && c.is_whitespace())
        || (c == '&' && pattern!("^#x[0-9A-F]{4};").is_match(after))
}

fn is_separator(before: &str, c: char, after: &str) -> bool {
    let follows = |word: &str| {
        let end = before.get(before.len().saturating_sub(word.len())..);
        end.is_some_and(|end| end.eq_ignore_ascii_case(word))
    };
    match c {
        // As a dash or an arrow, not as a hyphen.
        '-' => after.starts_with(|next: char| next.is_whitespace() || next == '>' || next == '\\'),
        // The spaces that hold a search, or a list of citations, together.
        _ if c.is_whitespace() => {
            let leads_to_code = (follows("in") || follows(";")) && after.trim_start().starts_with('`');
            leads_to_code || follows("search") || follows("searched")
        }
        _ => SEPARATORS.contains(c),
    }
}

/// For each byte, whether a reference in its place would change what a renderer shows.
fn markup_bytes(text: &str) -> Vec<bool> {
    let mut in_markup = vec![false; text.len()];
    let escapes_and_autolinks = pattern!(r"\\[[:punct:]]|<https?://[^\s<>]*>").find_iter(text);
    for range in escapes_and_autolinks.map(|found| found.range()).chain(prose::code_spans(text)) {
        in_markup[range].fill(true);
    }
    // Only the parentheses of a link: its address may hold references.
    for destination in pattern!(r"\]\([^\s()]*\)").find_iter(text) {
        if !in_markup[destination.start()] {
            in_markup[destination.start() + 1] = true;
            in_markup[destination.end() - 1] = true;
        }
    }
    in_markup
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
