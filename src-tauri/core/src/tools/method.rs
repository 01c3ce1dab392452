//! The `rubric` tool.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Answer;
use super::lenient::{Arguments, parse};
use super::sight::criterion_named;
use crate::library::Library;
use crate::rubric::{CapSpec, CriterionSpec, Guide, GuideRule, GuideTopic, Ladder, Rubric};
use crate::scorecard::Points;

/// The rules for rating. Those for the order of work and for the report's text are in the prompts.
const TOPICS: &[GuideTopic] = {
    use GuideTopic::*;
    &[
        Audit,
        ScoredConfiguration,
        Rating,
        Inferred,
        Absence,
        Caps,
        OptIn,
        Evidence,
        SearchNote,
        Withheld,
        Finding,
        NextLevel,
        Dispute,
    ]
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Which {
    /// Such as "C4".
    criterion: Option<String>,
}

impl Which {
    /// Empty if the call names none.
    pub fn criteria(arguments: Arguments, rubric: &Rubric) -> Result<Vec<&CriterionSpec>> {
        let named = parse::<Self>(arguments)?.criterion.unwrap_or_default();
        let names = named.split([',', ' ']).filter(|name| !name.is_empty()).take(rubric.criteria.len());
        names.map(|name| criterion_named(rubric, name)).collect()
    }
}

pub(super) fn rubric(library: &Library, arguments: Arguments) -> Result<Answer> {
    let method = library.method();
    let (rubric, guide) = (&method.rubric, &method.guide);
    let chosen = Which::criteria(arguments, rubric)?;
    let mut lines = vec![format!("# The rubric, version {}", rubric.version)];
    lines.push("Each criterion has four ratings, at levels 0 to 4 (L0 to L4).".into());
    lines.extend(rubric.parameters.iter().map(|(letter, it)| format!("- {letter}, {}: {}", it.name, it.asks)));
    lines.push("\n## Rules".into());
    lines.extend(guide.rules_at(TOPICS).filter(|it| it.criteria.is_empty()).map(|it| rule(guide, it)));
    lines.push("\n## Caps for any criterion".into());
    lines.extend(rubric.caps.iter().map(cap));
    let criteria = if chosen.is_empty() { rubric.criteria.iter().collect() } else { chosen };
    lines.extend(criteria.into_iter().map(|spec| criterion(guide, spec)));
    Ok(Answer::new("Reading the rubric", lines.join("\n")))
}

fn criterion(guide: &Guide, spec: &CriterionSpec) -> String {
    let mut lines = vec![format!("\n## {} {}\n{}", spec.id, spec.name, spec.question)];
    lines.extend(guide.rules_at(TOPICS).filter(|it| it.criteria.contains(&spec.id)).map(|it| rule(guide, it)));
    lines.extend(spec.ladders.iter().map(|(parameter, rungs)| ladder(&parameter.to_string(), rungs)));
    lines.extend(spec.tool_server_strength.iter().map(|rungs| ladder("S, for a tool server only", rungs)));
    lines.extend(spec.caps.iter().map(cap));
    lines.push(spec.absent_when.as_ref().map_or("Never SA.".into(), |when| format!("SA when: {when}")));
    lines.push(format!("Look at: {}\nBeware: {}", spec.look_at, spec.beware));
    lines.join("\n")
}

/// An item of a list, led by the kinds of project and the parameters that it is limited to.
pub(super) fn rule(guide: &Guide, rule: &GuideRule) -> String {
    let kinds = guide.kinds.iter().filter(|kind| rule.kinds.contains(&kind.id)).map(|kind| kind.label.clone());
    let limits: Vec<_> = kinds.chain(rule.parameters.iter().map(ToString::to_string)).collect();
    if limits.is_empty() { format!("- {}", rule.text) } else { format!("- ({}) {}", limits.join(", "), rule.text) }
}

fn ladder(name: &str, rungs: &Ladder) -> String {
    let rungs = rungs.iter().enumerate().map(|(level, rung)| {
        // A team's rubric may still have the shorthand of earlier releases.
        let rung = rung.strip_prefix('+').map_or(rung.clone(), |more| format!("The level below, and also:{more}"));
        format!("\n  {level} {rung}")
    });
    format!("{name}:{}", rungs.collect::<String>())
}

fn cap(spec: &CapSpec) -> String {
    let automatic = match spec.automatic.as_ref().map(|automatic| automatic.on) {
        Some(crate::rubric::CapTrigger::OptIn) => " Automatic on an opt-in mechanism.",
        Some(crate::rubric::CapTrigger::WorstBlastRadius) => " Automatic.",
        None => "",
    };
    format!("Cap {} (at most {}): {}{automatic}", spec.id, Points(spec.ceiling), spec.when)
}
