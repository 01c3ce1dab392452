//! What a reader needs first: the score, the main risks, and what they are of.

use maud::{Markup, html};

use super::report::Report;
use super::text::{inline, linked, paragraphs, visible};
use crate::formats::{NO_GAPS, NO_GAPS_YET};
use crate::scorecard::{Place, Presence, Scores, prose};
use crate::wording::short_commit;

impl Report<'_> {
    pub fn top(&self) -> Markup {
        let (card, Scores { total, band, criteria, .. }) = (&self.card, &self.scores);
        html! {
            header {
                h1 { "Defense-in-Depth Score: " (inline(&prose::for_title(&card.name))) } "\n"
                div class="description" { (paragraphs(&card.description)) }
                ul class="source" {
                    li {
                        (linked(Some(&card.repo_url), &visible(&card.repo_url)))
                        @if !card.subpath.is_empty() { " " code { (visible(&card.subpath)) } }
                    }
                    li { "Commit " code { (visible(short_commit(&card.pinned_commit))) } }
                    @if !card.version.is_empty() { li { (inline(&card.version)) } }
                    @if !card.scored_date.is_empty() { li { "Reviewed " (visible(&card.scored_date)) } }
                }
                @if self.is_draft { (self.draft_notice()) }
                @if let Some(added) = self.added_text(true) { div class="preamble" { (added) } }
                div class="summary" {
                    div class={ "score " (band.color) } {
                        p {
                            b class="total" { (total) } " / " (criteria.len()) ".0 "
                            b class="band-name" { (band.label) }
                        }
                        (self.scale())
                    }
                    div class="headline" {
                        (paragraphs(&card.headline))
                        p class="aside" { (self.checks.in_brief()) }
                    }
                }
            }
            "\n"
        }
    }

    fn draft_notice(&self) -> Markup {
        let Scores { rated, ratable, .. } = self.scores;
        html! {
            p class="notice" {
                strong { "Draft." } " This audit is not finished: "
                @if rated < ratable {
                    (rated) " of " (ratable) " ratings have a level. One marked ? is unrated, which is not L0, and "
                    "adds nothing to the score."
                } @else {
                    "every rating has a level, but other work on it is still open."
                }
            }
        }
    }

    /// The bands from lowest to highest, with a pointer at the total.
    fn scale(&self) -> Markup {
        let most = (self.scores.criteria.len() as u32 * 10).max(1);
        let share = |tenths: u32| format!("{}%", tenths.min(most) * 100 / most);
        let bands = &self.rubric.bands;
        let ends = std::iter::once(most).chain(bands.iter().map(|band| band.from));
        html! {
            svg class="scale" aria-hidden="true" {
                @for (band, end) in bands.iter().zip(ends) {
                    rect class=(band.color) x=(share(band.from)) y="9" width=(share(end.saturating_sub(band.from)))
                        height="10" {}
                }
                svg x=(share(self.scores.total.0)) { path d="M-6 0H6L1 8V21H-1V8Z" {} }
            }
            ul class="bands" {
                @for band in bands.iter().rev() {
                    li { (band.label) " " span { "from " (band.from / 10) "." (band.from % 10) } }
                }
            }
        }
    }

    pub fn gaps(&self) -> Markup {
        if self.card.critical_findings.is_empty() {
            return html! { p { @if self.is_draft { (NO_GAPS_YET) } @else { (NO_GAPS) } } };
        }
        html! {
            ol class="gaps" {
                @for (index, gap) in self.card.critical_findings.iter().enumerate() {
                    li {
                        p class="aside" {
                            b { (self.criterion_link(&gap.criterion)) }
                            @if !gap.owasp.is_empty() { " · OWASP " (visible(&gap.owasp.join(", "))) }
                        }
                        p { (inline(&gap.summary)) }
                        (self.support(&Place::Gap { index: Some(index) }, &gap.evidence, None))
                    }
                    "\n"
                }
            }
        }
    }

    pub fn scope(&self) -> Markup {
        let (rubric, card) = (self.rubric, &self.card);
        let category = rubric.categories.iter().find(|category| category.id == card.category);
        let surface = |presence: Presence| {
            let terms = rubric.surface.iter().filter(|term| card.capability_profile.get(&term.id) == Some(&presence));
            visible(&terms.map(|term| term.label.as_str()).collect::<Vec<_>>().join(", "))
        };
        let facts = [
            ("Configuration", inline(&card.scored_configuration)),
            ("Has by default", surface(Presence::Yes)),
            ("Has as an opt-in", surface(Presence::OptIn)),
            ("Does not have", surface(Presence::No)),
            ("Category", inline(category.map_or(&card.category, |category| &category.label))),
            ("Commit", html! { code { (visible(&card.pinned_commit)) } }),
        ];
        html! {
            dl class="facts" {
                @for (name, value) in facts.iter().filter(|(_, value)| !value.0.is_empty()) {
                    dt { (name) } dd { (value) } "\n"
                }
            }
        }
    }
}
