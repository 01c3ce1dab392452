//! Lists of evidence: citations and searches, each with an optional note, joined by `; `.

use std::collections::HashMap;

use regex::Regex;

use super::ARROW;
use super::escape::{Escape, code, restore, take_code, without_backslashes};
use crate::formats::pattern;
use crate::scorecard::*;

/// These keep reading quick on text that only resembles evidence. An item's note does not count towards its length.
const LONGEST_ITEM: usize = 4096;
const MOST_SEPARATORS: usize = 200;
const MOST_PARENTHESES_AHEAD: usize = 32;

pub fn print(card: &Scorecard, evidence: &[Evidence], escape: Escape) -> String {
    let item = |item: &Evidence| {
        let (head, note) = match item {
            Evidence::Citation(citation) => (print_citation(card, citation, escape), &citation.note),
            Evidence::Search(Search { search, scope, hits, note }) => {
                (format!("searched {} in {} → {hits} hits", code(search), code(scope)), note)
            }
        };
        if note.is_empty() { head } else { format!("{head} ({})", escape.apply(note)) }
    };
    evidence.iter().map(item).collect::<Vec<_>>().join("; ")
}

fn print_citation(card: &Scorecard, citation: &Citation, escape: Escape) -> String {
    let Some(url) = card.link_to(citation) else { return code(&citation.to_string()) };
    let keeps_url = escape == Escape::Light && is_balanced(&url, '(', ')') && !url.contains(char::is_control);
    let url = if keeps_url { url } else { encode_for_link(&url) };
    let label = if escape == Escape::Full { escape.apply(&citation.file) } else { label(citation) };
    format!("[{label}:{}]({url})", citation.lines)
}

fn encode_for_link(url: &str) -> String {
    let encode =
        |found: &regex::Captures| found[0].bytes().map(percent_encoding::percent_encode_byte).collect::<String>();
    pattern!(r#"[\s\p{Cc}()<>\\"]"#).replace_all(url, encode).into_owned()
}

/// Published cards leave `__init__.py` to be shown as bold; a new citation is escaped so that it shows as it is.
fn label(citation: &Citation) -> String {
    let path = &citation.file;
    let keeps_brackets = is_balanced(path, '[', ']') && !path.contains("](");
    let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    let mut label = String::new();
    for (at, c) in path.char_indices() {
        let is_markup = match c {
            '\\' | '`' | '*' | '<' => true,
            '[' | ']' => !keeps_brackets,
            '&' => path[at..].contains(';'),
            '_' => {
                citation.url.is_none()
                    && !(is_word(path[..at].chars().next_back()) && is_word(path[at + 1..].chars().next()))
            }
            _ => false,
        };
        label.extend(is_markup.then_some('\\'));
        label.push(c);
    }
    Escape::Light.apply(&label)
}

/// Forgets each imported link that the writer would give anyway, so that it follows later changes to the header.
/// A citation from JSON has no link, and is given the one that a published report would show.
pub fn settle_links(card: &mut Scorecard, source: &str) {
    let header =
        Scorecard { repo_url: card.repo_url.clone(), pinned_commit: card.pinned_commit.clone(), ..Default::default() };
    let mut looked_for = HashMap::new();
    let mut is_in_source = |label: String| {
        let forms = |label: &String| [format!("[{label}:"), format!("[{}:", label.replace('|', "\\|"))];
        *looked_for.entry(label).or_insert_with_key(|label| forms(label).iter().any(|form| source.contains(form)))
    };
    card.citations_mut().for_each(|citation| {
        let published = || published_permalink(&header.repo_url, &header.pinned_commit, &citation.file, citation.lines);
        citation.url = citation.url.take().or_else(published);
        let new = Citation::new(&citation.file, citation.lines);
        let has_label_of_new = label(citation) == label(&new) || is_in_source(label(&new));
        if header.link_to(citation) == header.link_to(&new) && has_label_of_new {
            citation.url = None;
        }
    });
}

/// Prose, and the evidence that ends it.
pub struct Split<'a> {
    pub prose: &'a str,
    /// Empty if there is no evidence.
    pub separator: &'a str,
    pub evidence: Vec<Evidence>,
    /// Text that starts as evidence does and cannot be read as such. It stays in the prose.
    pub unreadable: Option<&'a str>,
}

/// Splits at the first separator after which there is nothing but evidence.
pub fn split<'a>(text: &'a str, separator: &Regex) -> Split<'a> {
    let (mut from, mut unreadable) = (0, None);
    for _ in 0..MOST_SEPARATORS {
        let Some(found) = separator.find_at(text, from) else { break };
        let tail = &text[found.end()..];
        match parse(tail) {
            Ok(evidence) => {
                return Split { prose: &text[..found.start()], separator: found.as_str(), evidence, unreadable };
            }
            Err(rest) => {
                let resembles =
                    pattern!(r"^(?:searched\s+`.*?`\s+in\s|\[[^ ]*\]\(<?https?://\S*?(?:/blob/|/src/|#L[0-9]))");
                unreadable = unreadable.or(resembles.is_match(window(tail)).then_some(rest));
                from = text.len() - rest.len();
            }
        }
    }
    Split { prose: text, separator: "", evidence: Vec::new(), unreadable }
}

/// A whole text as evidence, or else the rest of it from where that fails.
pub fn parse(mut text: &str) -> Result<Vec<Evidence>, &str> {
    let mut evidence = Vec::new();
    loop {
        let (mut item, mut rest) = take_item(text).ok_or(text)?;
        if let Some(inside) = rest.trim_start().strip_prefix('(') {
            let end = note_end(inside).ok_or(rest)?;
            (*item.note_mut(), rest) = (restore(&inside[..end]), &inside[end + 1..]);
        }
        evidence.push(item);
        if rest.trim().is_empty() {
            return Ok(evidence);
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

fn take_item(text: &str) -> Option<(Evidence, &str)> {
    let near = window(text);
    let (item, rest) = match near.as_bytes().first()? {
        b'[' => take_link(near),
        b'`' => take_unlinked(near),
        _ => take_search(near),
    }?;
    Some((item, &text[near.len() - rest.len()..]))
}

fn take_search(text: &str) -> Option<(Evidence, &str)> {
    let text = &text[pattern!(r"^[Ss]earched\s+").find(text)?.end()..];
    let between = pattern!(r"^\s+in\s+");
    let (search, rest) = take_code(text).filter(|(_, rest)| between.is_match(rest)).or_else(|| {
        // A backtick in the command, inside a fence of one.
        let (command, _) = text.strip_prefix('`')?.split_once("` in `")?;
        Some((restore(command), &text[command.len() + 2..]))
    })?;
    let rest = &rest[between.find(rest)?.end()..];
    let count = pattern!(r"^\s*", ARROW, r"\s*([0-9][0-9,]*)\s+hits?\b");
    let empty = rest.strip_prefix("``").filter(|rest| count.is_match(rest)).map(|rest| (String::new(), rest));
    let (scope, rest) = empty.or_else(|| take_code(rest))?;
    let found = count.captures(rest)?;
    let search = Search { search, scope, hits: found[1].replace(',', "").parse().ok()?, note: String::new() };
    Some((Evidence::Search(search), &rest[found[0].len()..]))
}

fn take_unlinked(text: &str) -> Option<(Evidence, &str)> {
    let (label, rest) = take_code(text)?;
    let (file, lines) = label.rsplit_once(':')?;
    let citation = Citation { url: Some(String::new()), ..Citation::new(file, lines.parse().ok()?) };
    Some((Evidence::Citation(citation), rest))
}

fn take_link(text: &str) -> Option<(Evidence, &str)> {
    let (label, rest) = text[1..].split_once("](")?;
    let in_code = take_code(label).filter(|(_, rest)| rest.is_empty()).map(|(label, _)| label);
    let (file, lines) = in_code.as_deref().unwrap_or(label).rsplit_once(':')?;
    let (lines, (url, rest)) = (lines.parse().ok()?, take_destination(rest)?);
    // In "[1] text [a.py:2](…)" the link starts at the second bracket.
    if in_code.is_none() && !is_balanced(&file.replace("\\\\", "").replace("\\[", "").replace("\\]", ""), '[', ']') {
        return None;
    }
    let mut path = if in_code.is_some() { file.to_owned() } else { restore(&without_backslashes(file)) };
    // A formatter takes the underscores of `__init__.py` for emphasis, and writes stars.
    if file.contains('*') && !file.contains("\\*") && url.contains(&path.replace('*', "_")) {
        path = path.replace('*', "_");
    }
    let citation = Citation { url: Some(url), ..Citation::new(path, lines) };
    Some((Evidence::Citation(citation), rest))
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
