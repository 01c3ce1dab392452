//! What the readers and the writers of JSON share.

use serde_json::Value;

use crate::formats::pattern::pattern;

/// The format allows no key of ours, so a draft says what it is at the start of its name.
pub const DRAFT: &str = "[DRAFT, not finished] ";
pub const ENTRY_SCHEMA: &str = "2.0";

/// Markdown can start with a bracket too, but not with one before a brace, a quote or another bracket.
pub fn is_json(text: &str) -> bool {
    pattern!(r#"^\s*(?://.*\s*)*(?:\{|\[\s*[\[\]{"])"#).is_match(text)
}

pub fn to_text(value: &Value) -> String {
    format!("{value:#}\n")
}

pub fn is_empty(value: &Value) -> bool {
    value.is_null() || value == "" || value == false || value.as_array().is_some_and(Vec::is_empty)
}
