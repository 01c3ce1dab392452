//! What a page is made from, and the pieces that several of its sections draw.

use maud::{Markup, html};

use super::checks::Checks;
use super::code::Listings;
use super::text::{blocks, inline, linked, visible};
use crate::rubric::Rubric;
use crate::scorecard::{Anchor, Evidence, Level, MechanismKind, Place, RatingRef, Scorecard, Scores, Search, Status};
use crate::wording::counted;

pub(super) struct Report<'a> {
    pub rubric: &'a Rubric,
    /// As it is published: without withheld evidence or credentials.
    pub card: Scorecard,
    pub scores: Scores,
    pub is_draft: bool,
    pub listings: Listings,
    pub checks: Checks,
}

impl Report<'_> {
    /// Such as "C4 Code-execution isolation".
    pub fn criterion_title(&self, id: &str) -> Markup {
        html! { span class="id" { (visible(id)) } " " (self.rubric.criterion(id).map_or("", |spec| &spec.name)) }
    }

    /// A draft can hold an item whose criterion is not chosen yet.
    pub fn criterion_link(&self, id: &str) -> Markup {
        html! { @if self.card.criterion(id).is_some() { a href={ "#" (id) } { (self.criterion_title(id)) } } }
    }

    /// What an imported report said outside the format, either above its score or below it.
    pub fn added_text(&self, above_score: bool) -> Option<Markup> {
        let is_above = |anchor: &Anchor| {
            matches!(
                anchor,
                Anchor::Title | Anchor::DraftNotice | Anchor::Block(Place::Header, _) | Anchor::Block(Place::Score, 0)
            )
        };
        let texts = self.card.layout.kept.iter().filter(|kept| is_above(&kept.before) == above_score);
        Some(html! { @for kept in texts { (blocks(&kept.text)) } }).filter(|added| !added.0.is_empty())
    }

    /// What stands under a claim: its evidence, who checked it, and its code. Only a rating has a `status`.
    pub fn support(&self, place: &Place, evidence: &[Evidence], status: Option<Status>) -> Markup {
        let citations = evidence.iter().filter_map(Evidence::citation);
        let code: Vec<_> = citations.filter_map(|cited| self.listings.get(&(cited.path(), cited.lines))).collect();
        html! {
            @if !evidence.is_empty() {
                ul class="evidence" { @for item in evidence { (self.evidence_item(item)) } } "\n"
            }
            (self.marks(place, None, status))
            @if !code.is_empty() {
                details {
                    summary { "Code (" (counted(code.len(), "excerpt")) ")" }
                    @for listing in code { (listing) }
                }
                "\n"
            }
        }
    }

    pub fn marks(&self, place: &Place, cap: Option<&str>, status: Option<Status>) -> Markup {
        let of_author = status.map(|status| {
            let word = if status == Status::Verified { "verified" } else { "inferred" };
            html! { span class={ "mark " (word) } { "Author: " b { (word) } } }
        });
        let marks: Vec<_> = of_author.into_iter().chain(self.checks.marks(place, cap)).collect();
        html! { @if !marks.is_empty() { div class="marks" { @for mark in marks { (mark) " " } } "\n" } }
    }

    fn evidence_item(&self, item: &Evidence) -> Markup {
        let is_long = item.citation().is_none() || !item.note().is_empty();
        html! {
            li class=[is_long.then_some("long")] {
                @match item {
                    Evidence::Citation(citation) => {
                        @let label = html! { code { (visible(&citation.to_string())) } };
                        (linked(self.card.link_to(citation).as_deref(), &label))
                    },
                    Evidence::Search(Search { search, scope, hits, .. }) => {
                        "Searched " code { (visible(search)) } " in " code { (visible(scope)) } ": "
                        b { (hits) @if *hits == 1 { " hit" } @else { " hits" } }
                    },
                }
                @if !item.note().is_empty() { " (" (inline(item.note())) ")" }
            }
        }
    }
}

/// The id of a rating's element.
pub(super) fn anchor(at: &RatingRef) -> String {
    let mechanism = if at.mechanism == MechanismKind::Alt { "-alt" } else { "" };
    format!("{}{mechanism}-{}", at.criterion, at.parameter)
}

/// The level is always written, so its colour only repeats it.
pub(super) fn level_chip(level: Option<Level>) -> Markup {
    html! {
        @match level {
            Some(level) => span class={ "level " (level) } { (level) },
            None => span class="level" title="Unrated" { "?" },
        }
    }
}
