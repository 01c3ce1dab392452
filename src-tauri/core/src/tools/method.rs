//! The `rubric` tool.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Answer;
use super::lenient::{Arguments, parse};
use super::sight::criterion_named;
use crate::library::Library;
use crate::rubric::{CapSpec, CriterionSpec, Ladder, Rubric};
use crate::scorecard::Points;

const APPLYING: &str = include_str!("prompts/applying.md");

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
    let rubric = &library.method().rubric;
    let chosen = Which::criteria(arguments, rubric)?;
    let mut lines = vec![format!("# The rubric, version {}", rubric.version)];
    lines.push(
        "Each criterion has four ratings, at levels 0 to 4. A rung that starts with + also needs the one below.".into(),
    );
    lines.extend(rubric.parameters.iter().map(|(letter, it)| format!("- {letter}, {}: {}", it.name, it.asks)));
    lines.push("\n## Rules".into());
    lines.extend(rubric.guidance.iter().map(|rule| format!("- {rule}")));
    lines.push(APPLYING.trim_end().into());
    lines.push("\n## Caps for any criterion".into());
    lines.extend(rubric.caps.iter().map(cap));
    let criteria = if chosen.is_empty() { rubric.criteria.iter().collect() } else { chosen };
    lines.extend(criteria.into_iter().map(criterion));
    Ok(Answer::new("Reading the rubric", lines.join("\n")))
}

fn criterion(spec: &CriterionSpec) -> String {
    let mut lines = vec![format!("\n## {} {}\n{}", spec.id, spec.name, spec.question)];
    lines.extend(spec.notes.iter().cloned());
    lines.extend(spec.ladders.iter().map(|(parameter, rungs)| ladder(&parameter.to_string(), rungs)));
    lines.extend(spec.tool_server_strength.iter().map(|rungs| ladder("S, for a tool server only", rungs)));
    lines.extend(spec.caps.iter().map(cap));
    lines.push(spec.absent_when.as_ref().map_or("Never SA.".into(), |when| format!("SA when: {when}")));
    lines.push(format!("Look at: {}\nBeware: {}", spec.look_at, spec.beware));
    lines.join("\n")
}

fn ladder(name: &str, rungs: &Ladder) -> String {
    let rungs = rungs.iter().enumerate().map(|(level, rung)| format!("\n  {level} {rung}"));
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
