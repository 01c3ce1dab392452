//! The report as one printable HTML page. It loads nothing, runs nothing, and all text in it stays text.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::preview::{ReportNode, report_tree};
use crate::formats::{self, Format, WriteOptions, Written};
use crate::rubric::Rubric;
use crate::scorecard::{Citation, Lines, Scorecard, prose, score};
use crate::snapshot::highlight::{Run, highlight};
use crate::snapshot::{Snapshot, Text};

const MOST_LINES: u32 = 25;
const LONGEST_LINE: usize = 400;

/// With the pinned commit's snapshot, each citation is followed by its code.
pub fn html_page(rubric: &Rubric, card: &Scorecard, snapshot: Option<&Snapshot>, draft: bool) -> Result<Written> {
    let report = formats::write(rubric, card, Format::Markdown, &WriteOptions { draft })?;
    let mut page = Page { html: String::new(), chart: Some(chart(rubric, card)), listings: listings(card, snapshot) };
    page.nodes(&report_tree(&report.text));
    let text = format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Defense-in-Depth Score: {}</title>\n<style>\n{}</style>\n</head>\n<body>\n<main>\n{}</main>\n</body>\n</html>\n",
        escape(&prose::to_typed(&card.name)),
        include_str!("page.css"),
        page.html
    );
    Ok(Written { text, warnings: report.warnings })
}

struct Page {
    html: String,
    /// Until it has been put before the score table.
    chart: Option<String>,
    /// By the citation's label.
    listings: HashMap<String, String>,
}

impl Page {
    fn nodes(&mut self, nodes: &[ReportNode]) {
        for node in nodes {
            match node {
                ReportNode::Text(text) => self.html += &escape(text),
                ReportNode::Element { tag: tag @ ("br" | "hr"), .. } => self.html += &format!("<{tag}>\n"),
                ReportNode::Element { tag, href, children } => self.element(tag, href.as_deref(), children),
            }
        }
    }

    fn element(&mut self, tag: &str, href: Option<&str>, children: &[ReportNode]) {
        if tag == "table" {
            self.html += &self.chart.take().unwrap_or_default();
        }
        let link = href.map(|url| format!(" href=\"{}\" rel=\"noreferrer\"", escape(url))).unwrap_or_default();
        self.html += &format!("<{tag}{link}>");
        // An item's code goes after its own text, and before its sub-items.
        let own = children
            .iter()
            .position(|child| matches!(child, ReportNode::Element { tag: "ul", .. }))
            .unwrap_or(children.len());
        self.nodes(&children[..own]);
        if matches!(tag, "li" | "td" | "p") {
            for label in
                children[..own].iter().filter(|child| matches!(child, ReportNode::Element { tag: "a" | "code", .. }))
            {
                self.html += self.listings.get(&text_of(label)).map_or("", String::as_str);
            }
        }
        self.nodes(&children[own..]);
        self.html += &format!("</{tag}>");
        if !matches!(tag, "a" | "code" | "em" | "strong" | "del" | "span" | "td" | "th") {
            self.html.push('\n');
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

fn chart(rubric: &Rubric, card: &Scorecard) -> String {
    const BAR_START: u32 = 320;
    const BAR_WIDTH: u32 = 250;
    let mut bars = String::new();
    for (row, scored) in score(rubric, card).criteria.iter().enumerate() {
        let (top, counted) = (row * 22, scored.counted());
        let name = rubric.criterion(&scored.id).map_or("", |spec| &spec.name);
        let remark = if scored.absent { "absent" } else { counted.cap.as_ref().map_or("", |cap| &cap.id) };
        let bar = |thousandths: u32, colour: &str| {
            format!(
                "<rect x=\"{BAR_START}\" y=\"{}\" width=\"{}\" height=\"14\" fill=\"{colour}\"/>",
                top + 3,
                thousandths * BAR_WIDTH / 1000
            )
        };
        let label = |x: u32, text: String| format!("<text x=\"{x}\" y=\"{}\">{}</text>", top + 15, escape(&text));
        bars += &label(0, format!("{} {name}", scored.id));
        bars += &bar(1000, "#ecebe6");
        bars += &bar(counted.score.0, if scored.absent { "#8d8a80" } else { "#1f55b8" });
        bars += &label(BAR_START + BAR_WIDTH + 8, format!("{} {remark}", counted.score));
        bars.push('\n');
    }
    format!(
        "<svg viewBox=\"0 0 770 {}\" role=\"img\" aria-label=\"The score of each criterion\">\n{bars}</svg>\n",
        card.criteria.len() * 22
    )
}

fn listings(card: &Scorecard, snapshot: Option<&Snapshot>) -> HashMap<String, String> {
    let mut by_file: BTreeMap<&str, Vec<&Citation>> = BTreeMap::new();
    let published = card.published_evidence().filter_map(|(.., item)| item.citation());
    published.for_each(|citation| by_file.entry(&citation.file).or_default().push(citation));

    let mut listings = HashMap::new();
    for (file, citations) in by_file {
        let Some(text) = snapshot.and_then(|snapshot| snapshot.text(file).ok()) else { continue };
        let furthest = citations.iter().map(|citation| citation.lines.last).max().unwrap_or(0);
        let runs: Vec<_> = highlight(file, &text).take(furthest as usize).collect();
        for citation in citations.into_iter().filter(|citation| text.slice(citation.lines).is_some()) {
            let label = citation.to_string();
            let listing = format!(
                "<figure><figcaption>{}</figcaption><pre>{}</pre></figure>",
                escape(&label),
                code(&text, &runs, citation.lines)
            );
            listings.insert(label, listing);
        }
    }
    listings
}

fn code(text: &Text, runs: &[Vec<Run>], lines: Lines) -> String {
    let last = lines.last.min(lines.first + MOST_LINES - 1);
    let mut html = String::new();
    for number in lines.first..=last {
        let line = text.line(number).unwrap_or_default();
        let shown: Vec<u16> = line.encode_utf16().take(LONGEST_LINE).collect();
        html += &format!("<span class=\"number\">{number}</span>");
        let mut rest = shown.as_slice();
        for Run(length, token) in &runs[number as usize - 1] {
            let (part, after) = rest.split_at(rest.len().min(*length as usize));
            html += &format!("<span class=\"{}\">{}</span>", format!("{token:?}").to_lowercase(), escape_code(part));
            rest = after;
        }
        html += &escape_code(rest);
        html += if shown.len() == LONGEST_LINE { " …\n" } else { "\n" };
    }
    if last < lines.last {
        html += &format!("… to line {}", lines.last);
    }
    html
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Hidden and bidirectional characters are spelled out, since they can make code read differently from how it runs.
fn escape_code(utf16: &[u16]) -> String {
    static HIDDEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}--\t]").expect("valid pattern"));
    let spelled = |found: &regex::Captures<'_>| {
        found[0].chars().map(|c| format!("<span class=\"hidden\">U+{:04X}</span>", u32::from(c))).collect::<String>()
    };
    HIDDEN.replace_all(&escape(&String::from_utf16_lossy(utf16)), spelled).into_owned()
}
