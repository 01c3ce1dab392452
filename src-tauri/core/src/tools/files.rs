//! The `list_files` and `read_file` tools.

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Answer;
use super::lenient::{Arguments, Given, parse};
use super::pages::line_of_code;
use super::sight::Sight;
use crate::error::refuse;
use crate::scorecard::{Lines, RepoPath};
use crate::secrets::masked;
use crate::snapshot::{Entry, EntryKind, Snapshot, Text};
use crate::wording::counted;

/// A listing goes as deep as it can with this many names.
const MOST_NAMES: usize = 500;
const MOST_FILES_AT_ONCE: usize = 12;
/// Without `lines`, a longer file gives this much, and an outline of the rest.
const FIRST_LINES: u32 = 600;
const MOST_SYMBOLS: usize = 150;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Listing {
    /// A folder. Leave it out for the root.
    path: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Reading {
    /// From the repository's root.
    path: String,
    /// Such as "120-260". Leave it out for the whole file, or the start and an outline of a long one.
    lines: Option<Given<Lines>>,
    /// Up to 11 further files or ranges, each as "path" or "path:120-260".
    #[serde(default)]
    more: Vec<String>,
}

pub(super) fn list_files(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let code = sight.code()?;
    let folder = path_within(&parse::<Listing>(arguments)?.path.unwrap_or_default())?;
    let entries = code.entries_under(&folder);
    if entries.is_empty() {
        let remedy =
            if code.entry(&folder).is_some() { "It is a file: use read_file." } else { "List the one above it." };
        return Err(refuse(format!("this commit has no folder {folder}"), remedy));
    }
    let start = folder.split_terminator('/').count() + 1;
    let deepest = entries.iter().map(|entry| entry.path.split('/').count()).max().unwrap_or(start);
    let trees = (start + 1..=deepest).map(|depth| tree(entries, depth));
    let tree = trees.take_while(|tree| tree.len() <= MOST_NAMES).last().unwrap_or_else(|| tree(entries, start));

    let mut by_folder = BTreeMap::<&str, Vec<String>>::new();
    for (path, below) in tree {
        let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
        let name = match below[..] {
            [file] if file.path == path => format!("{name}{}", size(&code, file)),
            _ => format!("{name}/ ({})", counted(below.len(), "file")),
        };
        by_folder.entry(parent).or_default().push(name);
    }
    let mut lines = vec![format!("{}, with sizes in KB", counted(entries.len(), "file"))];
    for (parent, names) in by_folder {
        lines.extend(names.chunks(20).map(|names| format!("{parent}/: {}", names.join(", "))));
    }
    Ok(Answer::new(format!("Listing {}", if folder.is_empty() { "the files" } else { &folder }), lines.join("\n")))
}

/// The entries by the first `depth` parts of their paths.
fn tree(entries: &[Entry], depth: usize) -> BTreeMap<&str, Vec<&Entry>> {
    let mut tree = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        let end = entry.path.match_indices('/').nth(depth - 1).map_or(entry.path.len(), |(at, _)| at);
        tree.entry(&entry.path[..end]).or_default().push(entry);
    }
    tree
}

fn size(code: &Snapshot, entry: &Entry) -> String {
    match (entry.kind, code.size_of(entry)) {
        (EntryKind::Symlink, _) => " (link)".into(),
        (EntryKind::Submodule, _) => " (submodule)".into(),
        (_, Ok(0)) => " (empty)".into(),
        (_, Ok(bytes)) => format!(" {}", bytes.div_ceil(1024)),
        (_, Err(_)) => " (not in this clone)".into(),
    }
}

pub(super) fn read_file(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let Reading { path, lines, more } = parse(arguments)?;
    if more.len() >= MOST_FILES_AT_ONCE {
        return Err(refuse(
            format!("{} files are asked for", more.len() + 1),
            format!("Read up to {MOST_FILES_AT_ONCE} at once."),
        ));
    }
    let code = sight.code()?;
    let read = |written: &str, lines: Option<Lines>| {
        let range = written.rsplit_once(':').filter(|_| code.entry(written).is_none());
        match range.and_then(|(path, range)| Some((path, range.parse().ok()?))) {
            Some((path, range)) => excerpt(sight, &code, path, Some(range)),
            None => excerpt(sight, &code, written, lines),
        }
    };
    let first = read(&path, lines.map(|given| given.0));
    let activity = format!("Reading {}", [&path].into_iter().chain(&more).cloned().collect::<Vec<_>>().join(", "));
    if more.is_empty() {
        return Ok(Answer::new(activity, first?));
    }
    // One wrong path must not cost the others.
    let told = |failure: anyhow::Error| {
        format!("==> Error: {failure}. {}", crate::error::remedy(&failure).unwrap_or_default())
    };
    let parts = [first].into_iter().chain(more.iter().map(|written| read(written, None)));
    Ok(Answer::new(activity, parts.map(|part| part.unwrap_or_else(told)).collect::<Vec<_>>().join("\n")))
}

fn excerpt(sight: &Sight<'_>, code: &Snapshot, written: &str, asked: Option<Lines>) -> Result<String> {
    let (path, text) = text_of(sight, code, written)?;
    let count = text.line_count();
    let Lines { first, last } = asked.unwrap_or(Lines { first: 1, last: FIRST_LINES });
    let lines = Lines { first: first.max(1), last: last.min(count) };
    if asked.is_some() && lines.first > lines.last {
        return Err(refuse(
            format!("{path} has {}", counted(count as usize, "line")),
            "Ask for lines within it, the lower first.",
        ));
    }
    let mut shown = format!("==> {path}, lines {lines} of {count}\n{}", numbered(&without_secrets(&text), lines));
    if asked.is_none() && lines.last < count {
        let parsed = code.parsed(&path)?;
        let symbols = parsed.structure.symbols.iter().filter(|it| it.lines.last > lines.last && it.depth < 2);
        shown += &format!("[{} more lines. Ask for them with `lines`.]\n", count - lines.last);
        shown.extend(symbols.take(MOST_SYMBOLS).map(|symbol| format!("{} {}\n", symbol.lines, symbol.name)));
    }
    Ok(shown)
}

/// The file's path as the commit has it, and its text.
pub(super) fn text_of(sight: &Sight<'_>, code: &Snapshot, written: &str) -> Result<(String, Text)> {
    let path = if code.entry(written).is_some() { written.to_owned() } else { path_within(written)? };
    let text = code.text(&path).map_err(|why| {
        let similar = if code.has_path(&path) { Vec::new() } else { sight.similar_paths(&path) };
        let remedy = match similar.is_empty() {
            true => "Give a text file's path from the repository's root; list_files shows them.".to_owned(),
            false => format!("Paths start at the repository's root. Did you mean {}?", similar.join(" or ")),
        };
        refuse(format!("{path} {why}"), remedy)
    })?;
    Ok((path, text))
}

fn path_within(written: &str) -> Result<String> {
    let path = RepoPath::typed(written);
    if path.split('/').any(|part| part == "..") {
        return Err(refuse(format!("{written} leaves the repository"), "Give a path from the repository's root."));
    }
    Ok(path.trim_matches('/').to_owned())
}

/// The whole file is masked at once, since a key can span lines.
pub(super) fn without_secrets(text: &Text) -> Text {
    match masked(text.as_str()) {
        std::borrow::Cow::Borrowed(_) => text.clone(),
        std::borrow::Cow::Owned(changed) => Text::new(changed),
    }
}

/// `text` has been masked.
pub(super) fn numbered(text: &Text, lines: Lines) -> String {
    let numbers = lines.first..=lines.last.min(text.line_count());
    numbers.filter_map(|number| Some(format!("{number}\t{}\n", line_of_code(text.line(number)?)))).collect()
}

/// Cited lines, cut short if they are many. Empty if the commit lacks them.
pub(super) fn cited_lines(code: &Snapshot, file: &str, lines: Lines) -> String {
    const MOST: u32 = 40;
    let Ok(text) = code.text(file) else { return String::new() };
    let last = lines.last.min(lines.first.saturating_add(MOST - 1));
    let rest =
        if last < lines.last { format!("[{} more lines are cited.]\n", lines.last - last) } else { String::new() };
    numbered(&without_secrets(&text), Lines { last, ..lines }) + &rest
}
