//! scorecard.json and entry.json.

mod criteria;
mod entry;
mod node;
mod positions;
mod read;
mod write;

pub(super) use entry::write_entry;
pub(super) use read::read;
pub(super) use write::write_authored;

/// The format allows no key of ours, so a draft says what it is at the start of its name.
const DRAFT: &str = "[DRAFT, not finished] ";
const ENTRY_SCHEMA: &str = "2.0";

/// Markdown can start with a bracket too, but not with one before a brace, a quote or another bracket.
pub(super) fn is_json(text: &str) -> bool {
    super::pattern!(r#"^\s*(?://.*\s*)*(?:\{|\[\s*[\[\]{"])"#).is_match(text)
}

fn to_text(value: &serde_json::Value) -> String {
    format!("{value:#}\n")
}

fn is_empty(value: &serde_json::Value) -> bool {
    value.is_null() || value == "" || value == false || value.as_array().is_some_and(Vec::is_empty)
}
