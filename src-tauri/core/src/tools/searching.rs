//! The `search` tool.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::Answer;
use super::files::{numbered, without_secrets};
use super::lenient::{Arguments, parse};
use super::sight::Sight;
use crate::error::refuse;
use crate::scorecard::Lines;
use crate::snapshot::search::{Hit, Query, SearchForm, Searched};
use crate::snapshot::{Snapshot, Text};
use crate::wording::counted;

const HITS_SHOWN: usize = 150;
const MOST_CONTEXT: u32 = 40;
const MOST_FILES_NAMED: usize = 40;
const LONGEST_COMMAND: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Searching {
    /// Such as: rg -n -i 'approve|confirm' --glob '*.py'
    command: String,
    /// Folders or files, with spaces between them. Leave it out for the whole repository.
    scope: Option<String>,
    /// Lines to show around each hit, up to 40. Unlike -C, they do not change the count.
    context: Option<u32>,
    /// Hits to skip, when more are found than are shown.
    skip: Option<usize>,
}

/// A command and its scope as a card records them.
pub(super) fn as_recorded(command: &str, scope: Option<&str>) -> Result<(String, String)> {
    let (command, scope) = (command.trim(), scope.unwrap_or_default());
    if !command.starts_with("rg ") {
        return Err(refuse("only `rg` can be run", "Give a command such as: rg -n -i 'approve|confirm'"));
    }
    if command.len() + scope.len() > LONGEST_COMMAND {
        return Err(refuse(format!("the search is longer than {LONGEST_COMMAND} bytes"), "Split it into several."));
    }
    let form = SearchForm { pattern: command.to_owned(), scope: scope.to_owned(), ..SearchForm::default() };
    Ok((form.command()?, form.recorded_scope()?))
}

pub(super) fn search(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let Searching { command, scope, context, skip } = parse(arguments)?;
    let (command, scope) = as_recorded(&command, scope.as_deref())?;
    let code = sight.code()?;
    let query = Query::parse(&command, &scope)?;
    let Searched { found, proves_nothing, .. } = code.run_search(&query, sight.cancel)?;

    let mut lines = vec![json!({ "search": command, "scope": scope, "hits": found.count }).to_string()];
    lines.push(format!("Hits are in {} of {}.", found.files_with_hits, counted(found.files_searched, "file")));
    lines.extend(proves_nothing.map(|why| format!("This search proves nothing: {why}")));
    lines.extend(found.why_incomplete().map(|why| format!("The count may be too low, because {why}.")));

    let rest = &found.hits[skip.unwrap_or(0).min(found.hits.len())..];
    let (shown, later) = rest.split_at(rest.len().min(HITS_SHOWN));
    let context = query.context_lines().map(|own| u32::try_from(own).unwrap_or(u32::MAX).max(context.unwrap_or(0)));
    let context = context.map(|lines| lines.min(MOST_CONTEXT));
    lines.extend(shown.chunk_by(|a, b| a.file == b.file).map(|hits| in_one_file(&code, hits, context)));
    if !later.is_empty() {
        let files = later.chunk_by(|a, b| a.file == b.file).take(MOST_FILES_NAMED);
        let files: Vec<_> = files.map(|hits| format!("{} ({})", hits[0].file, hits.len())).collect();
        let next = found.hits.len() - later.len();
        lines.push(format!("[More hits, in {}. Narrow the search, or repeat it with skip: {next}.]", files.join(", ")));
    }
    Ok(Answer::new(format!("Searching: {command}"), lines.join("\n")))
}

/// The lines come from the masked file, and not from the hits, whose text may hold part of a secret.
fn in_one_file(code: &Snapshot, hits: &[Hit], [before, after]: [u32; 2]) -> String {
    let text = code.text(&hits[0].file).map_or_else(|_| Text::new(""), |text| without_secrets(&text));
    let mut shown = format!("{}\n", hits[0].file);
    let mut next = 1;
    for line in hits.iter().filter_map(|hit| hit.line) {
        let lines = Lines { first: line.saturating_sub(before).max(next), last: line.saturating_add(after) };
        if before + after > 0 && next > 1 && lines.first > next {
            shown += "--\n";
        }
        shown += &numbered(&text, lines);
        next = lines.last + 1;
    }
    shown.trim_end().to_owned()
}
