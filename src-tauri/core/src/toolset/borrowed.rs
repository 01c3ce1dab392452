//! Tools that come ready-made from a framework or a model's provider. Their code is not in the repository.

use super::record::{bindings_around, key_of};
use super::vocabulary::{is_tool_name, speaks_of_tools};
use super::{Tool, ToolStyle};
use crate::formats::pattern;
use crate::snapshot::index::{Extent, Index, Resolution, Spot, literal_text};
use crate::snapshot::syntax::facts::Span;

pub(super) fn tools(index: &Index, file: u32) -> Vec<Tool> {
    let (parsed, mut tools) = (index.parsed(file), Vec::new());
    let mut add = |name: &str, bytes| tools.push(Tool::at(index, name, ToolStyle::Library, Extent { file, bytes }));
    let quoted = |bytes: Span| {
        parsed
            .strings_in(bytes)
            .map(|it| (parsed.text(it).trim_matches(['"', '\'']), it))
            .filter(|(name, _)| is_tool_name(name))
    };

    for call in &parsed.structure.calls {
        let Some(name) = call.head.and_then(|head| parsed.mention_at(head)) else { continue };
        let (spot, name) = (Spot { file, offset: name.name.start }, parsed.text(name.name));
        let is_of_framework = || matches!(index.resolve(spot), Resolution::Outside(path) if is_framework(&path));
        if name == "load_tools" && is_of_framework() {
            call.arguments.first().into_iter().flat_map(|list| quoted(list.bytes)).for_each(|(name, at)| add(name, at));
        } else if is_ready_made(name) && is_of_framework() {
            add(name, Span::from(&call.bytes));
        }
    }
    let uses_claude =
        || parsed.structure.imported.iter().any(|it| pattern!(r"(?-u)claude[_-](agent|code)").is_match(&it.module));
    for binding in &parsed.structure.bindings {
        match key_of(parsed, binding) {
            "allowed_tools" | "allowedTools" if uses_claude() => {
                let own = quoted(Span::from(&binding.value)).filter(|(name, _)| name.starts_with(char::is_uppercase));
                own.for_each(|(name, at)| add(name, at));
            }
            "type" => {
                let hosted = pattern!(
                    r"(?-u)^((bash|text_editor|computer|code_execution|web_search|web_fetch)_\d{8}|code_interpreter|",
                    r"web_search(_preview)?|file_search|computer_use_preview|local_shell)$"
                );
                let is_listed =
                    || bindings_around(parsed, binding.holder).any(|list| speaks_of_tools(key_of(parsed, list)));
                let kind =
                    literal_text(parsed, binding.expression()).filter(|kind| hosted.is_match(kind) && is_listed());
                kind.into_iter().for_each(|kind| {
                    add(kind.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_'), binding.holder)
                });
            }
            _ => {}
        }
    }
    tools
}

fn is_framework(path: &str) -> bool {
    pattern!(r"(?-u)^(@?langchain|crewai_tools|smolagents|agents\.|@openai/agents|agno|phi\.tools|llama_index\.tools|autogen|pydantic_ai)").is_match(path)
}

/// A class for one tool or one kit, and not one from which tools are made.
fn is_ready_made(name: &str) -> bool {
    let is_general = pattern!(
        r"(?-u)^(Base|Structured|Dynamic\w*|Function|Agent|QueryEngine|Retriever|Invalid|Exception|\w*(MCP|Mcp)\w*)Tool(s|kit)?$"
    );
    let is_tool = ["Tool", "Tools", "Toolkit", "SearchRun", "QueryRun", "SearchResults"]
        .iter()
        .any(|end| name.len() > end.len() && name.ends_with(end));
    is_tool && name.starts_with(char::is_uppercase) && !is_general.is_match(name)
}
