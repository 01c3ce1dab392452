//! Each criterion, with its ratings and caps.

use maud::{Markup, html};

use super::report::{Report, anchor, level_chip};
use super::text::{inline, paragraphs};
use crate::scorecard::{
    Criterion, CriterionScore, Level, Mechanism, MechanismKind, MechanismScore, Place, Rating, RatingRef,
};

impl Report<'_> {
    pub fn criteria(&self) -> Markup {
        let criteria = self.card.criteria.iter().zip(&self.scores.criteria);
        html! { @for (criterion, scored) in criteria { (self.criterion(criterion, scored)) "\n" } }
    }

    fn criterion(&self, criterion: &Criterion, scored: &CriterionScore) -> Markup {
        let (id, counted) = (&criterion.id, scored.counted());
        html! {
            article id=(id) {
                h3 {
                    span { (self.criterion_title(id)) } " "
                    span class="points" { (counted.score) " " small { "of 1 · " (counted.confidence) " confidence" } }
                }
                p class="aside" { (self.rubric.criterion(id).map_or("", |spec| &spec.question)) }
                (paragraphs(&criterion.summary))
                @if criterion.structural_absence { (self.absence(criterion)) }
                @for (kind, mechanism) in criterion.mechanisms() { (self.mechanism(scored, kind, mechanism)) }
                @if !criterion.notes.is_empty() { p { b { "Notes:" } " " (inline(&criterion.notes)) } }
                a class="back" href="#grid" { "Back to the grid" }
            }
        }
    }

    fn absence(&self, criterion: &Criterion) -> Markup {
        let place = Place::Criterion { criterion: criterion.id.clone() };
        html! {
            div class="claim" {
                h4 { (level_chip(Some(Level::SA))) " Structural absence" }
                div { (self.support(&place, &criterion.absence_evidence, None)) }
            }
        }
    }

    fn mechanism(&self, scored: &CriterionScore, kind: MechanismKind, mechanism: &Mechanism) -> Markup {
        let figures = scored.alt.as_ref().filter(|_| kind == MechanismKind::Alt).unwrap_or(&scored.default);
        html! {
            @if scored.alt.is_some() {
                p class="mechanism" {
                    @match kind {
                        MechanismKind::Default => b { "Default configuration" },
                        MechanismKind::Alt => b { "Opt-in: " (inline(&mechanism.label)) },
                    }
                    " · raw " (figures.raw) ", scores " (figures.score)
                    @if scored.counted == kind { " · " b { "counted" } } @else { " · not counted" }
                }
            }
            @for (parameter, rating) in mechanism.ratings.iter() {
                (self.rating(RatingRef { criterion: scored.id.clone(), mechanism: kind, parameter }, rating)) "\n"
            }
            (self.caps(&Place::Mechanism { criterion: scored.id.clone(), mechanism: kind }, figures))
        }
    }

    fn rating(&self, at: RatingRef, rating: &Rating) -> Markup {
        let (id, parameter) = (anchor(&at), at.parameter);
        html! {
            div class="claim" id=(id) {
                h4 { (level_chip(rating.level)) " " span { (self.rubric.parameters[parameter].name) } }
                div {
                    p { (inline(&rating.finding)) }
                    @if !rating.gap.is_empty() {
                        p class="next" { i { "To reach the next level:" } " " (inline(&rating.gap)) }
                    }
                    (self.support(&Place::Rating(at), &rating.evidence, rating.level.map(|_| rating.status)))
                }
            }
        }
    }

    fn caps(&self, place: &Place, figures: &MechanismScore) -> Markup {
        html! {
            @for cap in &figures.caps {
                div class="claim cap" {
                    h4 { "Cap " (cap.id) }
                    div {
                        p { b { "At most " (cap.ceiling) } " (raw " (figures.raw) "). " (inline(&cap.reason)) }
                        (self.marks(place, Some(&cap.id), None))
                    }
                }
                "\n"
            }
        }
    }
}
