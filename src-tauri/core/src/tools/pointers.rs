//! The `suggest` tool, and the way in which tools point at a line.

use anyhow::Result;

use super::Answer;
use super::files::without_secrets;
use super::lenient::Arguments;
use super::method::Which;
use super::pages::line_of_code;
use super::sight::Sight;
use crate::snapshot::Snapshot;

const FOR_ONE_CRITERION: usize = 20;
const FOR_EACH_OF_ALL: usize = 8;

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

/// `path:line` and the code there.
pub(super) fn located(code: &Snapshot, file: &str, line: u32) -> String {
    let text = code.text(file).ok().map(|text| without_secrets(&text));
    let shown = text.as_ref().and_then(|text| text.line(line)).unwrap_or_default();
    format!("{file}:{line} {}", line_of_code(shown.trim()))
}
