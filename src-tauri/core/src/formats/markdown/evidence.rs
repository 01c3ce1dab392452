//! Lists of evidence: citations and searches, each with an optional note, joined by `; `.

use regex::Regex;

use super::escape::{Escape, code, restore, take_code, without_backslashes};
use super::grammar::{ARROW, DASH, EMPHASIS, LABEL_END};
use super::links::print_citation;
use super::lookalike;
use crate::formats::pattern::pattern;
use crate::scorecard::*;

/// These keep reading quick on text that only resembles evidence. An item's note does not count towards its length.
const LONGEST_ITEM: usize = 4096;
const MOST_SEPARATORS: usize = 200;
const MOST_PARENTHESES_AHEAD: usize = 32;

pub fn print(card: &Scorecard, place: &Place, evidence: &[Evidence], escape: Escape) -> String {
    let item = |(index, item): (usize, &Evidence)| {
        let (head, note) = match item {
            Evidence::Citation(citation) => {
                let lines = card.layout.written_lines(place, index, citation.lines);
                (print_citation(card, citation, &lines, escape), &citation.note)
            }
            Evidence::Search(Search { search, scope, hits, note }) => {
                (format!("searched {} in {} → {hits} hits", code(search), code(scope)), note)
            }
        };
        if note.is_empty() { head } else { format!("{head} ({})", escape.apply(note)) }
    };
    evidence.iter().enumerate().map(item).collect::<Vec<_>>().join("; ")
}

#[derive(Default)]
pub struct List {
    pub items: Vec<Evidence>,
    /// The position and the line of each citation that is written as `4-4`.
    pub equal_ends: Vec<(usize, u32)>,
}

/// One piece of evidence, without its note.
struct Item {
    evidence: Evidence,
    has_equal_ends: bool,
}

impl Item {
    fn citation(file: &str, written_lines: &str, url: String) -> Option<Self> {
        let lines: Lines = written_lines.parse().ok()?;
        let citation = Citation { url: Some(url), ..Citation::new(file, lines) };
        Some(Self { evidence: Evidence::Citation(citation), has_equal_ends: lines.has_equal_ends_in(written_lines) })
    }
}

/// What stands between prose and its evidence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// A dash or `Evidence:`, in a rating or a gap.
    DashOrLabel,
    /// In a setup step.
    Parenthesis,
}

impl Separator {
    fn pattern(self) -> &'static Regex {
        match self {
            Self::DashOrLabel => pattern!(r"(?:^|\s+)(?:", DASH, "|", EMPHASIS, "[Ee]vidence", LABEL_END, r")\s+|—"),
            Self::Parenthesis => pattern!(r"(?:^|\s)\("),
        }
    }
}

/// Prose, and the evidence that ends it.
pub struct Split<'a> {
    pub prose: &'a str,
    /// Empty if there is no evidence.
    pub separator: &'a str,
    pub evidence: List,
    /// Text that is shaped like evidence and cannot be read as such. It stays in the prose.
    pub unreadable: Option<&'a str>,
}

/// Splits at the first separator after which there is nothing but evidence.
pub fn split(text: &str, separator: Separator) -> Split<'_> {
    let mut from = 0;
    let mut unreadable = None;
    // A fainter likeness, which counts only in a line that has no evidence at all.
    let mut suspect = None;
    for _ in 0..MOST_SEPARATORS {
        let Some(found) = separator.pattern().find_at(text, from) else { break };
        let tail = &text[found.end()..];
        let rest = match parse(tail) {
            Ok(evidence) => {
                let prose = &text[..found.start()];
                let unreadable = unreadable.or_else(|| lookalike::in_prose(prose, true));
                return Split { prose, separator: found.as_str(), evidence, unreadable };
            }
            Err(rest) => rest,
        };
        if lookalike::starts_evidence(window(tail)) {
            unreadable.get_or_insert(rest);
        }
        let is_announced = found.as_str().contains("Evidence");
        if is_announced || lookalike::starts_unlinked_list(window(tail), separator == Separator::DashOrLabel) {
            suspect.get_or_insert(rest);
        }
        from = text.len() - rest.len();
    }
    let unreadable = unreadable.or(suspect).or_else(|| lookalike::in_prose(text, false));
    Split { prose: text, separator: "", evidence: List::default(), unreadable }
}

/// A whole text as evidence, or else the rest of it from where that fails.
pub fn parse(mut text: &str) -> Result<List, &str> {
    let mut list = List::default();
    loop {
        let (Item { mut evidence, has_equal_ends }, mut rest) = take_item(text).ok_or(text)?;
        if let Some(inside) = rest.trim_start().strip_prefix('(') {
            let end = note_end(inside).ok_or(rest)?;
            let note = &inside[..end];
            if let Some(swallowed) = lookalike::in_note(note) {
                return Err(&inside[swallowed..]);
            }
            *evidence.note_mut() = restore(note);
            rest = &inside[end + 1..];
        }
        if let Some(citation) = evidence.citation().filter(|_| has_equal_ends) {
            list.equal_ends.push((list.items.len(), citation.lines.first));
        }
        list.items.push(evidence);
        if rest.trim().is_empty() {
            return Ok(list);
        }
        text = after_semicolon(rest).ok_or(rest)?;
    }
}

fn after_semicolon(text: &str) -> Option<&str> {
    Some(text.trim_start().strip_prefix(';')?.trim_start())
}

/// A note ends at a `)` before the end or the next item: the one that balances it, or else the first.
fn note_end(text: &str) -> Option<usize> {
    let (mut depth, mut first, mut since_first) = (0, None, 0);
    for (at, parenthesis) in text.match_indices(['(', ')']) {
        since_first += usize::from(first.is_some());
        if since_first > MOST_PARENTHESES_AHEAD {
            break;
        }
        depth += if parenthesis == "(" { 1 } else { -1 };
        let rest = &text[at + 1..];
        let could_end = || rest.trim_start().is_empty() || after_semicolon(rest).and_then(take_item).is_some();
        if parenthesis == ")" && (depth < 0 || first.is_none()) && could_end() {
            if depth < 0 {
                return Some(at);
            }
            first = Some(at);
        }
    }
    first
}

fn window(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_ITEM)]
}

fn take_item(text: &str) -> Option<(Item, &str)> {
    let near = window(text);
    let (item, rest) = match near.as_bytes().first()? {
        b'[' => take_link(near),
        b'`' => take_unlinked(near),
        _ => take_search(near),
    }?;
    Some((item, &text[near.len() - rest.len()..]))
}

fn take_search(text: &str) -> Option<(Item, &str)> {
    let text = &text[pattern!(r"^[Ss]earched\s+").find(text)?.end()..];
    let between = pattern!(r"^\s+in\s+");
    let (search, rest) = take_code(text).filter(|(_, rest)| between.is_match(rest)).or_else(|| {
        // A backtick in the command, inside a fence of one.
        let (command, _) =
            text.strip_prefix('`')?.split_once("` in `").filter(|(command, _)| !lookalike::is_in_command(command))?;
        Some((restore(command), &text[command.len() + 2..]))
    })?;
    let rest = &rest[between.find(rest)?.end()..];
    let count = pattern!(r"^\s*", ARROW, r"\s*([0-9][0-9,]*)\s+hits?\b");
    let empty = rest.strip_prefix("``").filter(|rest| count.is_match(rest)).map(|rest| (String::new(), rest));
    let (scope, rest) = empty.or_else(|| take_code(rest))?;
    let found = count.captures(rest)?;
    let search = Search { search, scope, hits: found[1].replace(',', "").parse().ok()?, note: String::new() };
    Some((Item { evidence: Evidence::Search(search), has_equal_ends: false }, &rest[found[0].len()..]))
}

fn take_unlinked(text: &str) -> Option<(Item, &str)> {
    let (label, rest) = take_code(text)?;
    let (file, lines) = label.rsplit_once(':')?;
    Some((Item::citation(file, lines, String::new())?, rest))
}

fn take_link(text: &str) -> Option<(Item, &str)> {
    let (label, rest) = text[1..].split_once("](")?;
    let in_code = take_code(label).filter(|(_, rest)| rest.is_empty()).map(|(label, _)| label);
    let (file, lines) = in_code.as_deref().unwrap_or(label).rsplit_once(':')?;
    let (url, rest) = take_destination(rest)?;
    // In "[1] text [a.py:2](…)" the link starts at the second bracket.
    if in_code.is_none() && !is_balanced(&file.replace("\\\\", "").replace("\\[", "").replace("\\]", ""), '[', ']') {
        return None;
    }
    let mut path = if in_code.is_some() { file.to_owned() } else { restore(&without_backslashes(file)) };
    // A formatter takes the underscores of `__init__.py` for emphasis, and writes stars.
    if file.contains('*') && !file.contains("\\*") && url.contains(&path.replace('*', "_")) {
        path = path.replace('*', "_");
    }
    Some((Item::citation(&path, lines, url)?, rest))
}

/// A link's address up to the parenthesis that closes it. Spaces are let through, since published cards have them.
fn take_destination(text: &str) -> Option<(String, &str)> {
    if let Some((url, rest)) = text.strip_prefix('<').and_then(|text| text.split_once(">)")) {
        return Some((without_backslashes(url), rest));
    }
    let mut depth = 1;
    let (end, _) = text.match_indices(['(', ')']).find(|(at, parenthesis)| {
        if !text[..*at].ends_with('\\') {
            depth += if *parenthesis == "(" { 1 } else { -1 };
        }
        depth == 0
    })?;
    Some((without_backslashes(text[..end].trim()), &text[end + 1..]))
}
