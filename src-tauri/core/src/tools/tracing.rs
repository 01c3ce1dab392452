//! The `trace` tool.

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Answer;
use super::lenient::{Arguments, parse};
use super::pointers::located;
use super::sight::Sight;
use crate::error::refuse;
use crate::inventory::{Anchor, CallDirection, ChainLevel, Disuse, SettingTrail};
use crate::scorecard::RepoPath;
use crate::secrets::masked;
use crate::snapshot::Snapshot;
use crate::snapshot::syntax::{Certainty, NameAt, Navigator, Traced};

const MOST_LINES: usize = 100;
const LEVELS: usize = 3;
const CUT_SHORT: &str = "[The name is too common to list in full. Use search.]";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Tracing {
    /// A function, class, constant or setting, without its module.
    name: String,
    /// Leave it out for the definitions and the references.
    kind: Option<TraceKind>,
    /// The file in which you met the name. Nearer definitions come first.
    from: Option<String>,
    /// The line of that file on which you met it.
    line: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum TraceKind {
    Definitions,
    References,
    Settings,
    Callers,
    Callees,
}

pub(super) fn trace(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let Tracing { name, kind, from, line } = parse(arguments)?;
    let code = sight.code()?;
    let file = RepoPath::typed(&from.unwrap_or_default()).into();
    let (navigator, at) =
        (Navigator::new(code.clone()), NameAt { file, line: line.unwrap_or(0), name: name.trim().into(), earlier: 0 });
    let definitions = || uses(&code, "Definitions", &navigator.definition_at(&at));
    let references = || uses(&code, "References", &navigator.references_at(&at));
    let lines = match kind {
        Some(TraceKind::Definitions) => definitions(),
        Some(TraceKind::References) => references(),
        None => [definitions(), references()].concat(),
        Some(TraceKind::Settings) => setting(&code, &sight.scope(), &at.name),
        Some(TraceKind::Callers) => chains(sight, &code, &function(&navigator, &at)?, CallDirection::Callers)?,
        Some(TraceKind::Callees) => chains(sight, &code, &function(&navigator, &at)?, CallDirection::Callees)?,
    };
    Ok(Answer::new(format!("Following {name}"), lines.join("\n")))
}

fn uses(code: &Snapshot, heading: &str, Traced { certainty, found }: &Traced) -> Vec<String> {
    let how = match certainty {
        Certainty::Resolved => String::new(),
        Certainty::Guess => ", by spelling alone".to_owned(),
        Certainty::Outside { name } => format!(". {name} is outside this repository"),
    };
    let mut lines = vec![format!("## {heading}: {}{how}", found.rows.len())];
    for row in found.rows.iter().take(MOST_LINES) {
        let within = row.within.as_ref().map_or(String::new(), |within| format!(" in {within}"));
        lines.push(format!("{} ({}{within})", located(code, &row.file, row.line), row.label));
    }
    lines.extend((found.truncated || found.rows.len() > MOST_LINES).then(|| CUT_SHORT.to_owned()));
    lines
}

fn setting(code: &Arc<Snapshot>, scope: &[String], name: &str) -> Vec<String> {
    let SettingTrail { values, branches, renamings, truncated } = SettingTrail::of(code, scope, name);
    let mut lines = vec![format!("## Settings: {}", values.len())];
    lines.extend(
        values
            .iter()
            .take(MOST_LINES)
            .map(|it| format!("{} ({})", located(code, &it.place.file, it.place.line), it.source.label())),
    );
    lines.push(format!("## Branches that it controls: {}", branches.len()));
    lines.extend(branches.iter().take(MOST_LINES).map(|it| located(code, &it.place.file, it.place.line)));
    lines.extend(renamings.iter().take(MOST_LINES).map(|it| format!("It goes on as {} at {}", it.name, it.place)));
    lines.extend((truncated || values.len().max(branches.len()) > MOST_LINES).then(|| CUT_SHORT.to_owned()));
    lines
}

/// With no line given, the nearest definition of that name.
fn function(navigator: &Navigator, at: &NameAt) -> Result<Anchor> {
    let (name, file, line) = (at.name.clone(), at.file.clone(), at.line);
    if line > 0 {
        return Ok(Anchor { name, file, line });
    }
    let nearest = navigator.definitions(&name, &file).rows.into_iter().next();
    let nearest =
        nearest.ok_or_else(|| refuse(format!("this repository defines no `{name}`"), "Ask for its references."))?;
    Ok(Anchor { name, file: nearest.file, line: nearest.line })
}

fn chains(sight: &Sight<'_>, code: &Snapshot, root: &Anchor, direction: CallDirection) -> Result<Vec<String>> {
    let disuse = |disuse| match disuse {
        Some(Disuse::NoCaller) => " [nothing here calls it]",
        Some(Disuse::OnlyTests) => " [only tests call it]",
        None => "",
    };
    let top = ChainLevel::of(code, root, direction, sight.cancel)?;
    let (name, place) = (&top.function.full_name, &top.declaration.place);
    let mut lines = vec![format!("## {direction:?} of {name}, {place}{}", disuse(top.function.disuse))];
    let mut waiting: Vec<_> = top.rows.into_iter().rev().map(|row| (row, 0)).collect();
    while let Some((row, depth)) = waiting.pop() {
        if lines.len() > MOST_LINES {
            lines.push("[There are more. Ask again from one of these.]".to_owned());
            break;
        }
        let what = row.function.as_ref().map(|it| format!("{}{}", it.full_name, disuse(it.disuse)));
        let what =
            what.or(row.effect.map(|effect| effect.label().to_owned())).unwrap_or("the top of a file".to_owned());
        lines.push(format!("{}{what}: {}", "  ".repeat(depth), masked(&row.step.to_string())));
        if let Some(next) = row.function.filter(|it| it.has_more && !row.is_aside && depth + 1 < LEVELS) {
            let below = ChainLevel::of(code, &next.anchor, direction, sight.cancel)?.rows;
            waiting.extend(below.into_iter().rev().map(|row| (row, depth + 1)));
        }
    }
    Ok(lines)
}
