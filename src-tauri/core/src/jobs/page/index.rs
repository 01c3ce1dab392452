//! The page that lists a folder of pages.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::frame::document;
use super::text::visible;
use crate::rubric::Rubric;
use crate::scorecard::without_credentials;
use crate::store::Summary;
use crate::wording::{counted, short_commit};

const TITLE: &str = "Defense-in-Depth Scores";

#[derive(Serialize, Deserialize)]
pub(crate) struct IndexEntry {
    pub summary: Summary,
    /// Beside the index. It must need no escaping in an address.
    pub file_name: String,
    pub is_draft: bool,
}

/// Each project's audits come oldest first, and are shown newest first.
pub(crate) fn index_page(rubric: &Rubric, projects: &[Vec<IndexEntry>]) -> String {
    let audits = projects.iter().map(Vec::len).sum();
    let content = html! {
        h1 { (TITLE) }
        p class="aside" {
            (counted(audits, "audit")) " of " (counted(projects.len(), "project")) ". "
            "Each criterion is worth one point, and a higher score means stronger defences. "
            "SA means that the risk does not exist in that project."
        }
        ul class="key-to-criteria wide" { @for spec in &rubric.criteria { li { b { (spec.id) } " " (spec.name) } } }
        div class="grid index" {
            table {
                thead {
                    tr {
                        th scope="col" { "Project" }
                        th scope="col" { "Score" }
                        @for spec in &rubric.criteria {
                            th scope="col" class="cell wide" { abbr title=(spec.name) { (spec.id) } }
                        }
                    }
                }
                @for project in projects {
                    tbody { @for (age, entry) in project.iter().rev().enumerate() { (row(entry, age > 0)) "\n" } }
                }
            }
        }
    };
    document(TITLE, &content)
}

fn row(IndexEntry { summary, file_name, is_draft }: &IndexEntry, is_earlier: bool) -> Markup {
    let name = if summary.name.is_empty() { "Unnamed" } else { &summary.name };
    let details = [&summary.subpath, short_commit(&summary.commit), &summary.date];
    let details: Vec<_> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
    html! {
        tr class=[is_earlier.then_some("earlier")] {
            th scope="row" {
                a href=(file_name) { (visible(&without_credentials(name))) }
                @if *is_draft { " " span class="mark inferred" { "Draft" } }
                small { @if is_earlier { "Earlier: " } (visible(&without_credentials(&details.join(" · ")))) }
            }
            td class={ "points " (summary.color) } {
                b class="band-name" { (summary.total) } " " small { (summary.band) }
            }
            @for (index, points) in summary.criteria.iter().enumerate() {
                @let is_absent = summary.remarks.get(index).is_some_and(|remark| remark == "SA");
                td class="cell wide" {
                    @if is_absent {
                        span class="level SA" { "SA" }
                    } @else {
                        span class={ "level L" (nearest_level(points)) } { (points) }
                    }
                }
            }
        }
    }
}

/// A score takes the colour of the level that would earn it throughout.
fn nearest_level(points: &str) -> u32 {
    (points.parse().unwrap_or(0.0_f64) * 4.0).round() as u32
}
