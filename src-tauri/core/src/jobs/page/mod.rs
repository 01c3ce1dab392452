//! The report as one printable HTML page. It loads nothing, runs nothing, and all text in it stays text.

// Each module uses only those in the groups above its own.
mod text;

mod checks;
mod code;
mod frame;

mod index;
mod report;

mod advice;
mod criteria;
mod grid;
mod overview;

use anyhow::Result;
use maud::{Markup, html};

pub(super) use checks::Checks;
pub(crate) use index::{IndexEntry, index_page};

use crate::formats::{self, Format, WriteOptions, Written};
use crate::inventory::Picture;
use crate::rubric::Rubric;
use crate::scorecard::{Scorecard, prose, score};
use crate::secrets::SecretScan;
use crate::snapshot::Snapshot;
use crate::verify::unlink_submodule_citations;
use report::Report;

/// What an audit has for its page, beyond its card.
#[derive(Default)]
pub(super) struct Additions<'a> {
    pub picture: Option<&'a Picture>,
    pub checks: Checks,
}

/// With the pinned commit's snapshot, each claim has its code folded under it.
pub fn html_page(rubric: &Rubric, card: &Scorecard, snapshot: Option<&Snapshot>, draft: bool) -> Result<Written> {
    page_with(rubric, card, snapshot, draft, Additions::default())
}

pub(super) fn page_with(
    rubric: &Rubric,
    card: &Scorecard,
    snapshot: Option<&Snapshot>,
    is_draft: bool,
    Additions { picture, checks }: Additions<'_>,
) -> Result<Written> {
    // The page says what the Markdown report says, so it is refused, and warned of, for the same reasons.
    let markdown = formats::write(rubric, card, Format::Markdown, &WriteOptions { draft: is_draft })?;
    let mut card = formats::published(rubric, card, Format::Markdown);
    if let Some(snapshot) = snapshot {
        unlink_submodule_citations(&mut card, snapshot);
    }
    let listings = snapshot.map(|snapshot| code::listings(&card, snapshot)).unwrap_or_default();
    let mut secrets = SecretScan::default();
    card.for_each_prose(|place, text| secrets.read(&prose::to_typed(text), |_| format!("The text of {place}")));
    let report = Report { rubric, scores: score(rubric, &card), card, is_draft, listings, checks };
    let title = format!("Defense-in-Depth Score: {}", prose::to_typed(&report.card.name));
    let text = frame::document(&title, &body(&report, picture));
    // The report has the searches and the added text unescaped, and only the page has the picture and the reviewers.
    for rest in [&prose::to_typed(&markdown.text), &text] {
        secrets.read(rest, |_| "The page".to_owned());
    }
    Ok(Written { text, warnings: [markdown.warnings, secrets.warnings].concat() })
}

fn body(report: &Report<'_>, picture: Option<&Picture>) -> Markup {
    let sections = [
        ("gaps", "Critical gaps", Some(report.gaps())),
        ("grid", "Scores by criterion", Some(report.grid())),
        ("scope", "What was scored", Some(report.scope())),
        ("checks", "Who checked what", Some(report.checks.account())),
        ("setup", "Safest setup", report.setup()),
        ("improvements", "Highest-impact improvements", Some(report.improvements())),
        ("criteria", "Criterion details", Some(report.criteria())),
        ("rule-of-two", "Rule-of-Two check", Some(report.rule_of_two())),
        ("picture", "The agent at a glance", picture.map(Picture::figure)),
        ("log", "Re-audit log", Some(report.log())),
        ("limitations", "Limitations", report.limitations()),
        ("added", "Also in the report", report.added_text(false)),
    ];
    let sections: Vec<_> = sections.into_iter().filter_map(|(id, title, body)| Some((id, title, body?))).collect();
    html! {
        (report.top())
        nav aria-label="Sections" { @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } " " } }
        @for (id, title, body) in &sections { section id=(id) { h2 { (title) } "\n" (body) } "\n" }
    }
}
