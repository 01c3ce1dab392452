//! Handling of names and quoted text that every format shares.

use crate::scorecard::without_credentials;

/// What computed files call the mechanism that is not opt-in.
pub const DEFAULT_LABEL: &str = "default configuration";

/// The start of a text, in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    let first_words = text.lines().map(str::trim).find(|line| line.contains(char::is_alphanumeric));
    // A token must go before the cut, which could leave it with no `@` to be known by.
    let line = without_credentials(first_words.unwrap_or(text.trim()));
    let end = line.floor_char_boundary(60);
    let ellipsis = if end < line.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", &line[..end])
}

/// Letters and digits alone, in lower case: what two spellings of one name have in common.
pub fn gist(text: &str) -> String {
    text.replace("&amp;", "").chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
