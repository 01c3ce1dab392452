//! The report as one printable HTML page. It loads nothing, runs nothing, and all text in it stays text.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::preview::{ReportNode, report_tree};
use crate::formats::{self, Format, WriteOptions, Written};
use crate::inventory::Picture;
use crate::rubric::Rubric;
use crate::scorecard::{CriterionScore, Lines, RepoPath, Scorecard, prose, score, without_credentials};
use crate::snapshot::highlight::{Run, highlight};
use crate::snapshot::{Snapshot, Text};
use crate::verify::unlink_submodule_citations;
use crate::wording::is_hidden_character;

const MOST_LINES: u32 = 25;
const LONGEST_LINE: usize = 400;
/// The right colours need a parse from the top of the file. Past either limit, the cited lines are parsed alone.
const MOST_LINES_PARSED: u32 = 5_000;
const MOST_BYTES_PARSED: usize = 256 << 10;

/// With the pinned commit's snapshot, each citation is followed by its code.
pub fn html_page(rubric: &Rubric, card: &Scorecard, snapshot: Option<&Snapshot>, draft: bool) -> Result<Written> {
    page_with(rubric, card, snapshot, draft, None)
}

/// The picture follows the report.
pub(super) fn page_with(
    rubric: &Rubric,
    card: &Scorecard,
    snapshot: Option<&Snapshot>,
    draft: bool,
    picture: Option<&Picture>,
) -> Result<Written> {
    let mut card = card.clone();
    if let Some(snapshot) = snapshot {
        unlink_submodule_citations(&mut card, snapshot);
    }
    let report = formats::write(rubric, &card, Format::Markdown, &WriteOptions { draft })?;
    let listings = snapshot.map(|snapshot| listings(&card, snapshot)).unwrap_or_default();
    let mut body = Body { chart: Some(chart(rubric, &card)), listings };
    let name = without_credentials(&prose::to_typed(&card.name));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title {
                    "Defense-in-Depth Score: "
                    @for character in name.chars() {
                        @if is_hidden_character(character) { (code_point(character)) } @else { (character) }
                    }
                }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main {
                    (body.nodes(&report_tree(&report.text)))
                    @if let Some(picture) = picture { h2 { "The agent at a glance" } "\n" (picture.figure()) }
                }
            }
        }
        "\n"
    };
    Ok(Written { text: page.into_string(), warnings: report.warnings })
}

/// The code of each citation.
type Listings = HashMap<(RepoPath, Lines), Markup>;

struct Body {
    /// Until it has been put before the score table.
    chart: Option<Markup>,
    listings: Listings,
}

impl Body {
    fn nodes(&mut self, nodes: &[ReportNode]) -> Markup {
        html! {
            @for node in nodes {
                @match node {
                    ReportNode::Text(text) => (visible(text)),
                    ReportNode::Element { tag, href, children } => (self.element(tag, href.as_deref(), children)),
                }
            }
        }
    }

    fn element(&mut self, tag: &str, href: Option<&str>, children: &[ReportNode]) -> Markup {
        let chart = self.chart.take_if(|_| tag == "table");
        // An item's code goes after its own text, and before its sub-items.
        let sub_list = children.iter().position(|child| matches!(child, ReportNode::Element { tag: "ul", .. }));
        let (own, nested) = children.split_at(sub_list.unwrap_or(children.len()));
        let content = html! {
            (self.nodes(own))
            @if matches!(tag, "li" | "td" | "p") {
                @for listing in own.iter().filter_map(|child| self.listing_for(child)) { (listing) }
            }
            (self.nodes(nested))
        };
        html! {
            @if let Some(chart) = chart { (chart) }
            (wrapped(tag, href, content))
        }
    }

    /// The code that belongs to a link or a code span, if its text is a citation's label.
    fn listing_for(&self, node: &ReportNode) -> Option<&Markup> {
        let ReportNode::Element { tag: "a" | "code", .. } = node else { return None };
        let label = text_of(node);
        let (file, lines) = label.rsplit_once(':')?;
        self.listings.get(&(RepoPath::new(file), lines.parse().ok()?))
    }
}

/// A block ends its line, so that the page's source can be read and compared.
fn wrapped(tag: &str, href: Option<&str>, content: Markup) -> Markup {
    html! {
        @match tag {
            "a" => a href=[href] rel="noreferrer" { (content) },
            "code" => code { (content) },
            "em" => em { (content) },
            "strong" => strong { (content) },
            "del" => del { (content) },
            "td" => td { (content) },
            "th" => th { (content) },
            "br" => { br; "\n" },
            "hr" => { hr; "\n" },
            "h1" => { h1 { (content) } "\n" },
            "h2" => { h2 { (content) } "\n" },
            "h3" => { h3 { (content) } "\n" },
            "h4" => { h4 { (content) } "\n" },
            "h5" => { h5 { (content) } "\n" },
            "h6" => { h6 { (content) } "\n" },
            "p" => { p { (content) } "\n" },
            "blockquote" => { blockquote { (content) } "\n" },
            "pre" => { pre { (content) } "\n" },
            "ol" => { ol { (content) } "\n" },
            "ul" => { ul { (content) } "\n" },
            "li" => { li { (content) } "\n" },
            "table" => { table { (content) } "\n" },
            "tr" => { tr { (content) } "\n" },
            _ => span { (content) },
        }
    }
}

fn text_of(node: &ReportNode) -> String {
    match node {
        ReportNode::Text(text) => text.clone(),
        // A published label such as `__init__.py:3` renders with emphasis.
        ReportNode::Element { tag: "strong", children, .. } => {
            format!("__{}__", children.iter().map(text_of).collect::<String>())
        }
        ReportNode::Element { children, .. } => children.iter().map(text_of).collect(),
    }
}

/// Text with its hidden characters spelled out, since they can make code read differently from how it runs.
fn visible(text: &str) -> Markup {
    let is_spelled_out = |character| is_hidden_character(character) && !matches!(character, '\t' | '\n');
    html! {
        @for character in text.chars() {
            @if is_spelled_out(character) { span class="hidden" { (code_point(character)) } } @else { (character) }
        }
    }
}

fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

const ROW_HEIGHT: usize = 22;

fn chart(rubric: &Rubric, card: &Scorecard) -> Markup {
    let criteria = score(rubric, card).criteria;
    html! {
        svg viewBox={ "0 0 770 " (criteria.len() * ROW_HEIGHT) } role="img" aria-label="The score of each criterion" {
            @for (row, scored) in criteria.iter().enumerate() { (chart_row(rubric, scored, row * ROW_HEIGHT)) "\n" }
        }
    }
}

fn chart_row(rubric: &Rubric, scored: &CriterionScore, top: usize) -> Markup {
    const BAR_START: u32 = 320;
    const BAR_WIDTH: u32 = 250;
    let counted = scored.counted();
    let name = rubric.criterion(&scored.id).map_or("", |spec| &spec.name);
    let remark = if scored.absent { "absent" } else { counted.cap.as_ref().map_or("", |cap| &cap.id) };
    let bar = if scored.absent { "absent" } else { "bar" };
    let filled = counted.score.0 * BAR_WIDTH / 1000;
    html! {
        text x="0" y=(top + 15) { (scored.id) " " (name) }
        rect x=(BAR_START) y=(top + 3) width=(BAR_WIDTH) height="14" class="track" {}
        rect x=(BAR_START) y=(top + 3) width=(filled) height="14" class=(bar) {}
        text x=(BAR_START + BAR_WIDTH + 8) y=(top + 15) { (counted.score) " " (remark) }
    }
}

fn listings(card: &Scorecard, snapshot: &Snapshot) -> Listings {
    let mut by_file: BTreeMap<RepoPath, BTreeSet<Lines>> = BTreeMap::new();
    for citation in card.published_evidence().filter_map(|(.., item)| item.citation()) {
        by_file.entry(citation.path()).or_default().insert(citation.lines);
    }
    let mut listings = Listings::new();
    for (file, mut ranges) in by_file {
        let Ok(text) = snapshot.text(&file) else { continue };
        ranges.retain(|lines| text.slice(*lines).is_some());
        let ends = ranges.iter().map(|lines| shown_part(*lines).last);
        let parsed_lines = ends.filter(|last| is_near_top(&text, *last)).max().unwrap_or(0);
        let from_top: Vec<Vec<Run>> = highlight(&file, &text).take(parsed_lines as usize).collect();
        for lines in ranges {
            let shown = shown_part(lines);
            let runs = match from_top.get(shown.first as usize - 1..shown.last as usize) {
                Some(runs) => runs.to_vec(),
                None => highlight(&file, &Text::new(text.slice(shown).unwrap_or_default())).collect(),
            };
            listings.insert((file.clone(), lines), listing(&file, &text, lines, &runs));
        }
    }
    listings
}

fn shown_part(lines: Lines) -> Lines {
    Lines { first: lines.first, last: lines.last.min(lines.first + MOST_LINES - 1) }
}

fn is_near_top(text: &Text, line: u32) -> bool {
    let up_to_line = text.slice(Lines { first: 1, last: line }).unwrap_or_default();
    line <= MOST_LINES_PARSED && up_to_line.len() <= MOST_BYTES_PARSED
}

/// `runs` starts at the first cited line.
fn listing(file: &str, text: &Text, lines: Lines, runs: &[Vec<Run>]) -> Markup {
    let shown = shown_part(lines);
    html! {
        figure {
            figcaption { (visible(file)) ":" (lines) }
            pre {
                @for (index, number) in (shown.first..=shown.last).enumerate() {
                    span class="number" { (number) }
                    (coloured(text.line(number).unwrap_or_default(), runs.get(index).map_or(&[], Vec::as_slice)))
                    "\n"
                }
                @if shown.last < lines.last { "… to line " (lines.last) }
            }
        }
    }
}

fn coloured(line: &str, runs: &[Run]) -> Markup {
    let shown = &line[..line.char_indices().nth(LONGEST_LINE).map_or(line.len(), |(end, _)| end)];
    // Runs are measured in UTF-16.
    let units: Vec<u16> = shown.encode_utf16().collect();
    let mut rest = units.as_slice();
    let mut parts = Vec::new();
    for Run(length, token) in runs {
        if rest.is_empty() {
            break;
        }
        let (part, after) = rest.split_at(rest.len().min(*length as usize));
        parts.push((format!("{token:?}").to_lowercase(), String::from_utf16_lossy(part)));
        rest = after;
    }
    html! {
        @for (class, part) in &parts { span class=(class) { (visible(part)) } }
        (visible(&String::from_utf16_lossy(rest)))
        @if shown.len() < line.len() { " …" }
    }
}
