//! A citation as a link, and which imported links are worth keeping.

use std::collections::HashMap;

use super::escape::{Escape, code};
use crate::formats::pattern::pattern;
use crate::scorecard::*;

pub fn print_citation(card: &Scorecard, citation: &Citation, lines: &str, escape: Escape) -> String {
    let Some(url) = card.link_to(citation) else { return code(&format!("{}:{lines}", citation.file)) };
    let keeps_url = escape != Escape::Full && is_balanced(&url, '(', ')') && !url.contains(char::is_control);
    let url = if keeps_url { url } else { encode_for_link(&url) };
    let label = if escape == Escape::Full { escape.apply(&citation.file) } else { label(citation) };
    format!("[{label}:{lines}]({url})")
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
///
/// `report` is the Markdown that the card was read from, or empty.
pub fn settle_links(card: &mut Scorecard, report: &str) {
    let linker = card.linker(&card.pinned_commit);
    let published = |path: &str, lines: &str| Some(linker.as_ref()?.published_link(path, lines));
    for EqualEnds { place, evidence, line } in card.layout.equal_ends.clone() {
        let item = card.evidence_at_mut(&place).and_then(|list| list.get_mut(evidence));
        if let Some(citation) = item.and_then(Evidence::citation_mut).filter(|citation| citation.url.is_none()) {
            citation.url = published(&citation.file, &format!("{line}-{line}"));
        }
    }

    let mut looked_for = HashMap::new();
    let mut is_in_report = |label: String| {
        let forms = |label: &String| [format!("[{label}:"), format!("[{}:", label.replace('|', "\\|"))];
        *looked_for.entry(label).or_insert_with_key(|label| forms(label).iter().any(|form| report.contains(form)))
    };
    for citation in card.citations_mut() {
        if citation.url.is_none() {
            citation.url = published(&citation.file, &citation.lines.to_string());
        }
        let new_link = linker.as_ref().map(|linker| linker.link(&citation.file, citation.lines));
        let has_new_link = citation.url.as_deref().unwrap_or_default() == new_link.unwrap_or_default();
        let new_label = label(&Citation::new(&citation.file, citation.lines));
        if has_new_link && (label(citation) == new_label || is_in_report(new_label)) {
            citation.url = None;
        }
    }
}
