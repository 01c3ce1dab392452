//! The tools that pass on what the window's panes show: `suggest`, `inventory` and `trace`.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Answer;
use super::card::Nothing;
use super::files::without_secrets;
use super::lenient::{Arguments, parse};
use super::method::Which;
use super::pages::line_of_code;
use super::sight::Sight;
use crate::library::Trace;
use crate::snapshot::Snapshot;
use crate::suggest::{Indication, Site};

const FOR_ONE_CRITERION: usize = 20;
const FOR_EACH_OF_ALL: usize = 8;
const MOST_USES: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Tracing {
    /// A function, class, constant or setting, without its module.
    name: String,
    /// Leave it out for the definitions and the references.
    kind: Option<TraceKind>,
    /// The file in which you met the name. Nearer definitions come first.
    from: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum TraceKind {
    Definitions,
    References,
    Settings,
}

pub(super) fn suggest(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let code = sight.code()?;
    let chosen = Which::criteria(arguments, sight.rubric())?;
    let top = if chosen.is_empty() { FOR_EACH_OF_ALL } else { FOR_ONE_CRITERION };
    let criteria = if chosen.is_empty() { sight.rubric().criteria.iter().collect() } else { chosen };
    let mut lines = Vec::new();
    for spec in criteria {
        lines.push(format!("## {} {}", spec.id, spec.name));
        for found in sight.suggestions(&spec.id, top)? {
            lines.push(format!("{} ({}: {})", located(&code, &found.file, found.line), found.parameter, found.why));
        }
    }
    Ok(Answer::new("Reading the suggestions", lines.join("\n")))
}

pub(super) fn inventory(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    parse::<Nothing>(arguments)?;
    let (code, hints) = (sight.code()?, sight.hints()?);
    let site = |site: &Site| format!("  {} ({})", located(&code, &site.file, site.line), site.why);
    let indication = |Indication { id, sites }: &Indication| {
        let heading =
            format!("{id}:{}", if sites.is_empty() { " not found, which is not the same as absent" } else { "" });
        [heading].into_iter().chain(sites.iter().map(site)).collect::<Vec<_>>().join("\n")
    };
    let searches =
        hints.searches.iter().map(|it| format!("{} {}: {} in {}", it.criterion, it.control, it.command, it.scope));
    let packages = hints.packages.iter().map(|it| format!("{} ({}, {} files)", it.path, it.manifest, it.files));
    let sections: [(&str, Vec<String>); 5] = [
        ("Agent surface", hints.surface.iter().map(indication).collect()),
        ("Caps that may apply", hints.caps.iter().map(indication).collect()),
        ("Searches for controls that no rule found", searches.collect()),
        ("Text that seems aimed at reviewers", hints.reviewer_text.iter().map(site).collect()),
        ("Packages", packages.collect()),
    ];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let text: String = sections.map(|(heading, lines)| format!("## {heading}\n{}\n", lines.join("\n"))).collect();
    Ok(Answer::new("Reading the inventory", text))
}

pub(super) fn trace(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let Tracing { name, kind, from } = parse(arguments)?;
    let traces: &[Trace] = match kind {
        Some(TraceKind::Definitions) => &[Trace::Definitions],
        Some(TraceKind::References) => &[Trace::References],
        Some(TraceKind::Settings) => &[Trace::Settings],
        None => &[Trace::Definitions, Trace::References],
    };
    let code = sight.code()?;
    let mut lines = Vec::new();
    for &trace in traces {
        let uses = sight.trace(trace, name.trim(), from.as_deref().unwrap_or_default())?;
        lines.push(format!("## {trace:?}: {}", uses.rows.len()));
        for row in uses.rows.iter().take(MOST_USES) {
            let within = row.within.as_ref().map_or(String::new(), |within| format!(" in {within}"));
            lines.push(format!("{} ({}{within})", located(&code, &row.file, row.line), row.label));
        }
        if uses.truncated || uses.rows.len() > MOST_USES {
            lines.push("[The name is too common to list in full. Use search.]".into());
        }
    }
    Ok(Answer::new(format!("Following {name}"), lines.join("\n")))
}

/// `path:line` and the code there.
pub(super) fn located(code: &Snapshot, file: &str, line: u32) -> String {
    let text = code.text(file).ok().map(|text| without_secrets(&text));
    let shown = text.as_ref().and_then(|text| text.line(line)).unwrap_or_default();
    format!("{file}:{line} {}", line_of_code(shown.trim()))
}
