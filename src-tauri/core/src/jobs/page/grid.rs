//! The grid of levels, which leads to each rating, and how to read it.

use maud::{Markup, html};

use super::report::{Report, anchor, level_chip};
use crate::rubric::Parameter;
use crate::scorecard::{Applicable, CriterionScore, Level, MechanismKind, RatingRef};

impl Report<'_> {
    pub fn grid(&self) -> Markup {
        html! {
            div class="grid" {
                table {
                    thead {
                        tr {
                            th scope="col" { "Criterion" }
                            @for (parameter, spec) in self.rubric.parameters.iter() {
                                th scope="col" { abbr title=(spec.name) { (parameter) } }
                            }
                            th scope="col" class="wide" { "Raw" }
                            th scope="col" class="wide" { "Cap" }
                            th scope="col" { "Score" }
                            th scope="col" class="wide" { "Confidence" }
                        }
                    }
                    tbody { @for scored in &self.scores.criteria { (self.row(scored)) "\n" } }
                }
            }
            (self.subtotal())
            (self.legend())
        }
    }

    fn row(&self, scored: &CriterionScore) -> Markup {
        let counted = scored.counted();
        let remark = match scored.counted {
            _ if scored.absent => Some("absent"),
            MechanismKind::Alt => Some("opt-in"),
            MechanismKind::Default => (counted.score < counted.raw).then_some("capped"),
        };
        html! {
            tr {
                th scope="row" { (self.criterion_link(&scored.id)) }
                @for parameter in Parameter::ALL {
                    @let at = RatingRef { criterion: scored.id.clone(), mechanism: scored.counted, parameter };
                    @let target = if scored.absent { scored.id.clone() } else { anchor(&at) };
                    td class="cell" { a href={ "#" (target) } { (level_chip(self.card.level_at(&at))) } }
                }
                td class="wide" { (counted.raw) }
                td class="wide" { (counted.cap.as_ref().map_or("none", |cap| &cap.id)) }
                td class="points" {
                    span class="bar wide" { span style={ "width: " (counted.score.0 / 10) "%" } {} }
                    b { (counted.score) }
                    @if let Some(remark) = remark { " " small { (remark) } }
                }
                td class="wide" { (counted.confidence) }
            }
        }
    }

    fn subtotal(&self) -> Markup {
        let Applicable { subtotal, count, percent } = &self.scores.applicable;
        let absent = self.scores.criteria.len() - *count as usize;
        html! {
            @if absent > 0 {
                p {
                    "Controls where a risk surface exists: "
                    b { (format!("{subtotal:.2}")) " / " (count) ".0" }
                    @if let Some(percent) = percent { " (" (percent) "%)" }
                    "; " (absent) @if absent == 1 { " criterion" } @else { " criteria" } " scored SA (surface absent)."
                }
            }
        }
    }

    fn legend(&self) -> Markup {
        html! {
            dl class="parameters" {
                @for (parameter, spec) in self.rubric.parameters.iter() {
                    div {
                        dt { b { (parameter) } " " (spec.name) }
                        dd { (spec.asks) " " span class="aside" { (spec.weight / 10) "% of the score." } }
                    }
                }
            }
            ul class="legend" {
                li {
                    "Levels run from " (level_chip(Some(Level::L0))) ", which earns nothing, to "
                    (level_chip(Some(Level::L4))) ", which earns the whole share. Each criterion is worth one point."
                }
                li { (level_chip(Some(Level::SA))) " means that the risk does not exist here. It earns as L4 does." }
                li { "The levels add up to the " b { "raw" } " score. A " b { "cap" } " sets a ceiling on it." }
                li { b { "Opt-in" } " means that the score is that of a control which you must switch on." }
                li { b { "Confidence" } " is lower where ratings were inferred, and not seen in the code." }
            }
        }
    }
}
