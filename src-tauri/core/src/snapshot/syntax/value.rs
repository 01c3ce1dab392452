//! The value that a setting gets at a place, as it is written.

use super::position::line_bytes;
use super::setting::is_literal;
use super::structure::Structure;
use crate::formats::pattern;
use crate::snapshot::Text;

const LONGEST_VALUE: usize = 100;
const VALUE: &str = r#"("[^"]*"|'[^']*'|[^\s,;)\]}][^,;)\]}\n]*)"#;

fn captured<'a>(pattern: &regex::Regex, text: &'a str) -> Option<&'a str> {
    Some(pattern.captures(text)?.get(1)?.as_str())
}

/// As in `default=5`, `.default(5)`, `DEFAULT 5`, `useState(5)` and `Field(5)`.
fn declared(code: &str) -> Option<&str> {
    let named = pattern!(r"(?:\bdefault(?:_value(?:_t)?)?\s*[=:(]|\bDEFAULT )\s*", VALUE);
    let first = pattern!(r"\b(?:useState|ref|state|Field|Option)(?:<\w+>)?\(\s*", VALUE);
    captured(named, code).or_else(|| captured(first, code).filter(|value| !value.contains('=')))
}

impl Structure {
    /// Of the setting whose name lies between `start` and `end`.
    pub fn value_at(&self, text: &Text, start: usize, end: usize) -> Option<String> {
        let (source, lines) = (text.as_str(), self.statement_at(text, start));
        let statement = source.get(end..line_bytes(text, lines.last).end)?;
        let attribute = text.line(text.line_at(start) - 1).filter(|above| above.trim_start().starts_with("#["));
        let binding = self.bindings.iter().rfind(|binding| binding.name.contains(&start));
        let following = || {
            let value = captured(pattern!(r#"^["']?\s*(?:,|=|:-?|\?\?|\|\|)\s*"#, VALUE), statement)?;
            // In `- "NAME=value"`, the closing mark belongs to the whole entry.
            let value = if value.starts_with(['"', '\'']) { value } else { value.trim_end_matches(['"', '\'']) };
            (!value.contains('=')).then_some(value)
        };
        let value = match (binding.and_then(|binding| source.get(binding.value.clone())), attribute) {
            (Some(value), _) => declared(value).unwrap_or(value),
            (None, Some(attribute)) => value_in_attribute(source, attribute, statement)?,
            (None, None) => match self.option_around(source, start) {
                Some((whole, arguments)) => declared(whole).or_else(|| value_of_option(whole, &arguments))?,
                None => declared(statement)
                    .or_else(following)
                    .or(statement.trim_start().starts_with("bool").then_some("false"))?,
            },
        };
        Some(value.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_VALUE).collect())
    }

    /// The call that declares a command-line option, and its unnamed arguments.
    fn option_around<'a>(&self, source: &'a str, offset: usize) -> Option<(&'a str, Vec<&'a str>)> {
        let call = self.call_at(offset).filter(|_| self.string_at(offset).is_some())?;
        let is_option = super::setting::declares_option(source.get(call.callee.clone())?);
        let arguments = call.arguments.iter().filter_map(|argument| source.get(argument.bytes.range())).collect();
        is_option.then_some((source.get(call.bytes.clone())?, arguments))
    }
}

/// Serde names a function that gives the default. A switch with no default is off.
fn value_in_attribute<'a>(source: &'a str, attribute: &'a str, field: &str) -> Option<&'a str> {
    let Some(value) = declared(attribute) else { return field.starts_with(": bool").then_some("false") };
    if !attribute.contains("serde") {
        return Some(value);
    }
    let (_, function) = source.split_once(&format!("fn {}(", value.trim_matches('"')))?;
    Some(function.split_once('{')?.1.split_once('}')?.0.trim())
}

fn value_of_option<'a>(whole: &'a str, arguments: &[&'a str]) -> Option<&'a str> {
    let has_dashes = arguments.iter().any(|argument| argument.get(1..2) == Some("-"));
    match arguments {
        // Go's flags end in their default and their help.
        [_, .., default, _] if !has_dashes => Some(default),
        _ if whole.contains("store_false") => Some("true"),
        _ if whole.contains("store_true") || whole.contains("is_flag=True") => Some("false"),
        [.., last] if is_literal(last) && !last.starts_with(['"', '\'']) => Some(last),
        // Commander's option that takes no value.
        [flags, _]
            if has_dashes && !flags.contains(['<', '[']) && !whole.contains('=') && !arguments[1].contains("--") =>
        {
            Some("false")
        }
        _ => None,
    }
}
