//! Tools that JSON, YAML and TOML files declare.

use std::sync::Arc;

use rayon::prelude::*;

use super::record::{Record, bindings_around, key_of};
use super::vocabulary::{Part, is_tool_name, speaks_of_tools};
use super::{Tool, ToolStyle};
use crate::formats::pattern;
use crate::snapshot::index::{Index, literal_text};
use crate::snapshot::syntax::facts::Span;
use crate::snapshot::syntax::{Language, Parsed};
use crate::snapshot::{Entry, Snapshot};

/// The data files that `is_wanted` accepts and whose text has `sign`. Only those are parsed.
fn files_with<'a>(
    snapshot: &'a Snapshot,
    is_wanted: &(impl Fn(&str) -> bool + Sync),
    sign: &regex::Regex,
) -> Vec<(&'a str, Arc<Parsed>)> {
    let parse = |entry: &'a Entry| {
        let is_data = matches!(Language::of(&entry.path)?, Language::Json | Language::Yaml | Language::Toml);
        let text = (is_data && is_wanted(&entry.path) && snapshot.is_worth_parsing(entry))
            .then(|| snapshot.text_of(entry).ok())??;
        Some((entry.path.as_str(), sign.is_match(text.as_str()).then(|| snapshot.parsed_of(entry).ok())??))
    };
    snapshot.entries().par_iter().filter_map(parse).collect()
}

pub(super) fn tools(snapshot: &Snapshot, is_wanted: &(impl Fn(&str) -> bool + Sync)) -> Vec<Tool> {
    // A repository can hold thousands of recorded conversations, each with its tools.
    let may_declare = pattern!(r"(?i-u)(tool|function|action|skill|command|config|schema|manifest|mcp)");
    let is_recording =
        pattern!(r"(?i-u)(^|/)_*(data(sets?)?|logs?|results?|outputs?|trajector\w+|\w*snap\w*|cassettes?)_*/");
    let is_wanted = |path: &str| may_declare.is_match(path) && !is_recording.is_match(path) && is_wanted(path);
    let sign = pattern!(r#"(?-u)\b(parameters|input_schema|inputSchema|signature|arguments)"?\s*[:=]"#);
    let files = files_with(snapshot, &is_wanted, sign);
    files
        .iter()
        .flat_map(|(path, parsed)| {
            Record::all_in(parsed, Span::EVERYWHERE).into_iter().filter_map(|record| in_record(path, parsed, &record))
        })
        .collect()
}

pub(super) fn in_record(path: &str, parsed: &Parsed, record: &Record<'_>) -> Option<Tool> {
    if !record.is_described_callable() {
        return None;
    }
    let holders: Vec<_> = bindings_around(parsed, record.bytes).collect();
    let keys: Vec<_> = holders.iter().map(|binding| key_of(parsed, binding)).collect();
    if keys.iter().any(|key| matches!(*key, "properties" | "paths" | "prompts")) {
        return None;
    }
    let (name, at) = match record.get(Part::Name) {
        Some(name) => (literal_text(parsed, name.expression())?, name.name.start),
        None if keys.get(1).is_some_and(|all| speaks_of_tools(all)) => (keys[0], holders[0].name.start),
        None => return None,
    };
    let is_among_tools =
        record.has(Part::ToolSchema) || keys.iter().chain([&path]).any(|it| *it == "function" || speaks_of_tools(it));
    let bytes = Span { start: record.bytes.start.min(at as u32), ..record.bytes };
    (is_among_tools && is_tool_name(name))
        .then(|| Tool::in_file(name, ToolStyle::Schema, path, parsed, bytes, at as u32))
}

/// The operations of an OpenAPI document, in a project whose code turns such operations into tools.
pub(super) fn operations(snapshot: &Snapshot, index: &Index, is_wanted: &(impl Fn(&str) -> bool + Sync)) -> Vec<Tool> {
    let converts = |code: &str| code.contains("operationId") && code.contains("inputSchema");
    if !index.files().any(|(_, file)| is_wanted(&file.path) && converts(file.parsed.code.text.as_str())) {
        return Vec::new();
    }
    let mut tools = Vec::new();
    for (path, parsed) in files_with(snapshot, is_wanted, pattern!("operationId")) {
        for binding in parsed.structure.bindings.iter().filter(|binding| key_of(&parsed, binding) == "operationId") {
            let name = literal_text(&parsed, binding.expression()).filter(|name| is_tool_name(name));
            let at = binding.name.start as u32;
            tools.extend(name.map(|name| Tool::in_file(name, ToolStyle::Schema, path, &parsed, binding.holder, at)));
        }
    }
    tools
}
