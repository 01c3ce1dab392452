//! A card's words as markup. Only the elements named here can come of them.

use maud::{Markup, html};

use crate::jobs::preview::{ReportNode, is_web_link, report_tree};
use crate::wording::{code_point, is_hidden_character};

/// Text with its hidden characters spelled out, since they can make code read differently from how it runs.
pub(super) fn visible(text: &str) -> Markup {
    let is_spelled_out = |character| is_hidden_character(character) && !matches!(character, '\t' | '\n');
    html! {
        @for character in text.chars() {
            @if is_spelled_out(character) { span class="hidden" { (code_point(character)) } } @else { (character) }
        }
    }
}

/// A link if the address is one of the web, and otherwise just its content.
pub(super) fn linked(url: Option<&str>, content: &Markup) -> Markup {
    html! {
        @if let Some(url) = url.filter(|url| is_web_link(url)) {
            a href=(url) rel="noreferrer" { (content) }
        } @else {
            (content)
        }
    }
}

/// A field of prose, within a line.
pub(super) fn inline(markdown: &str) -> Markup {
    // After a word, and on one line, nothing can start a block.
    const LEAD_IN: &str = "x ";
    let mut tree = report_tree(&format!("{LEAD_IN}{}", markdown.replace(['\n', '\r'], " ")));
    let Some(ReportNode::Element { children, .. }) = tree.first_mut() else { return html! {} };
    if let Some(ReportNode::Text(first)) = children.first_mut() {
        *first = first.strip_prefix(LEAD_IN).unwrap_or_default().to_owned();
    }
    nodes(children)
}

/// A field of prose in which a blank line parts paragraphs.
pub(super) fn paragraphs(markdown: &str) -> Markup {
    html! { @for part in markdown.split("\n\n").filter(|part| !part.trim().is_empty()) { p { (inline(part)) } "\n" } }
}

pub(super) fn bullets(items: &[String]) -> Markup {
    html! { ul { @for item in items { li { (inline(item)) } "\n" } } }
}

/// Any Markdown, under a section's heading.
pub(super) fn blocks(markdown: &str) -> Markup {
    nodes(&report_tree(markdown))
}

fn nodes(list: &[ReportNode]) -> Markup {
    html! {
        @for node in list {
            @match node {
                ReportNode::Text(text) => (visible(text)),
                ReportNode::Element { tag, href, children } => (element(tag, href.as_deref(), &nodes(children))),
            }
        }
    }
}

fn element(tag: &str, href: Option<&str>, content: &Markup) -> Markup {
    html! {
        @match tag {
            "a" => (linked(href, content)),
            "code" => code { (content) },
            "em" => em { (content) },
            "strong" => strong { (content) },
            "del" => del { (content) },
            "br" => { br; },
            "hr" => { hr; },
            "h1" | "h2" | "h3" => h3 { (content) },
            "h4" | "h5" | "h6" => h4 { (content) },
            "p" => p { (content) },
            "blockquote" => blockquote { (content) },
            "pre" => pre { (content) },
            "ol" => ol { (content) },
            "ul" => ul { (content) },
            "li" => li { (content) },
            "table" => table { (content) },
            "tr" => tr { (content) },
            "td" => td { (content) },
            "th" => th { (content) },
            _ => span { (content) },
        }
    }
}
