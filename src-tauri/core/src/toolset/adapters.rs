//! The classes through which tools come in that are named only as the program runs: an MCP server's, or a plugin's.

use super::{Tool, ToolStyle, classes, snake_case};
use crate::formats::pattern;
use crate::snapshot::index::{Id, Index};
use crate::snapshot::name_of;
use crate::snapshot::syntax::facts::DeclarationKind;

/// Each goes by its class's name. `known` are the tools that have names of their own.
pub(crate) fn adapters(index: &Index, is_wanted: impl Fn(&str) -> bool, known: &[Tool]) -> Vec<Tool> {
    let brings_in = pattern!(r"(?-u)(^|_)(mcp|plugin|custom|remote|external|extension|proxy|dynamic|discovered)(_|$)");
    let mut adapters = Vec::new();
    for (file, source) in index.files().filter(|(_, file)| is_wanted(&file.path)) {
        for (at, _) in source.parsed.declarations().filter(|(_, it)| it.kind == DeclarationKind::Class) {
            let class = Id { file, index: at };
            let name = index.name(class);
            let is_tool = ["Tool", "ToolWrapper", "ToolAdapter", "ToolProxy"].iter().any(|end| name.ends_with(end));
            if !is_tool || known.iter().any(|tool| tool.holder == Some(class)) || index.is_aside(index.spot(class)) {
                continue;
            }
            let words = snake_case(if name == "Tool" { name_of(&source.path) } else { name });
            if brings_in.is_match(&words) && !classes::run_methods(index, class).is_empty() {
                adapters.push(Tool::declared(index, name, ToolStyle::Adapter, class));
            }
        }
    }
    adapters
}
