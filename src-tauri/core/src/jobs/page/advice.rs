//! What a deployer and a maintainer can do, and the notes that close a report.

use maud::{Markup, html};

use super::report::{Report, level_chip};
use super::text::{bullets, inline, paragraphs};
use crate::rubric::Parameter;
use crate::scorecard::{Level, Place, fix_gain};

impl Report<'_> {
    pub fn setup(&self) -> Option<Markup> {
        let setup = self.card.safe_setup.as_ref()?;
        let tips = [("Approving with confidence", &setup.approving), ("Handling data", &setup.handling)];
        Some(html! {
            (paragraphs(&setup.intro))
            div class="steps" {
                table {
                    thead { tr { @for name in ["Setup", "How", "What it gives you"] { th scope="col" { (name) } } } }
                    tbody {
                        @for (index, step) in setup.steps.iter().enumerate() {
                            @let place = Place::Setup { index: Some(index) };
                            tr {
                                th scope="row" { (inline(&step.setup)) }
                                td { (inline(&step.how)) (self.support(&place, &step.evidence, None)) }
                                td {
                                    (inline(&step.gives_you))
                                    p class="aside" { (self.criterion_link(&step.criterion)) }
                                }
                            }
                            "\n"
                        }
                    }
                }
            }
            @for (title, items) in tips { @if !items.is_empty() { h3 { (title) } (bullets(items)) } }
        })
    }

    pub fn improvements(&self) -> Markup {
        if self.card.fixes.is_empty() {
            return html! { p { "None proposed." } };
        }
        html! {
            ol class="changes" {
                @for fix in &self.card.fixes {
                    li {
                        p { (inline(&fix.summary)) }
                        p class="aside" {
                            (self.level_change(&fix.criterion, fix.parameter, [fix.from_level, fix.to_level]))
                            " · " b { (fix_gain(self.rubric, &self.card, fix).before_caps) } " before caps"
                            @if !fix.playbook.is_empty() { " · " (inline(&fix.playbook)) }
                        }
                    }
                    "\n"
                }
            }
        }
    }

    pub fn log(&self) -> Markup {
        if self.card.reaudit_log.is_empty() {
            return html! { p { "No changes." } };
        }
        html! {
            ul class="changes" {
                @for entry in &self.card.reaudit_log {
                    li {
                        p { (self.level_change(&entry.criterion, entry.parameter, [entry.from_level, entry.to_level])) }
                        p { (inline(&entry.reason)) }
                    }
                    "\n"
                }
            }
        }
    }

    fn level_change(&self, criterion: &str, parameter: Parameter, [from, to]: [Level; 2]) -> Markup {
        html! {
            (self.criterion_link(criterion)) " · " (self.rubric.parameters[parameter].name) " "
            span class="points" { (level_chip(Some(from))) " → " (level_chip(Some(to))) }
        }
    }

    pub fn rule_of_two(&self) -> Markup {
        let rule = &self.card.rule_of_two;
        html! {
            p class="aside" { "With all three in one session, what an agent reads can turn it against its user." }
            dl class="facts" {
                dt { "A. Untrusted input" }
                dd { (inline(&rule.untrusted_input)) }
                dt { "B. Sensitive data or systems" }
                dd { (inline(&rule.sensitive_data)) }
                dt { "C. State change or egress" }
                dd { (inline(&rule.state_change_or_egress)) }
                dt { "Same default session?" }
                dd { b { (rule.same_session.map_or("Unanswered", |same| if same { "Yes" } else { "No" })) } }
            }
        }
    }

    pub fn limitations(&self) -> Option<Markup> {
        (!self.card.limitations.is_empty()).then(|| bullets(&self.card.limitations))
    }
}
