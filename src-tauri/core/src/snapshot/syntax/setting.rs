//! Whether a name is being given a value, and in what way.

use super::language::{BindingKind, FileForm};
use super::position::{enclosing, line_bytes};
use super::structure::Structure;
use crate::formats::pattern;
use crate::snapshot::Text;

/// In the order in which a reader who wants the default should look at them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
pub(crate) enum SettingKind {
    CommandLineOption,
    FieldDefault,
    ParameterDefault,
    /// Read from the environment or a table, perhaps with a value to fall back on.
    Fallback,
    Constant,
    Configuration,
    /// Assigned or passed a literal.
    Literal,
    Assignment,
    Argument,
}

impl SettingKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::CommandLineOption => "command-line option",
            Self::FieldDefault => "field default",
            Self::ParameterDefault => "parameter default",
            Self::Fallback => "looked up",
            Self::Constant => "constant",
            Self::Configuration => "configuration",
            Self::Literal | Self::Assignment => "set",
            Self::Argument => "argument",
        }
    }

    /// Whether the value is decided here, and not merely handed on.
    pub(crate) fn is_default(self) -> bool {
        self <= Self::Literal
    }
}

impl Structure {
    /// Whether the first name that a line of code binds gets a default or a literal.
    pub fn sets_default(&self, text: &Text, line: u32) -> bool {
        let bytes = line_bytes(text, line);
        let first = self.bindings.get(self.bindings.partition_point(|binding| binding.name.start < bytes.start));
        let name = first.map(|binding| binding.name.start).filter(|start| bytes.contains(start));
        name.and_then(|start| self.setting_at(text, FileForm::Code, start)).is_some_and(SettingKind::is_default)
    }

    /// How the name that holds the byte at `offset` is set, if it is set there.
    pub fn setting_at(&self, text: &Text, form: FileForm, offset: usize) -> Option<SettingKind> {
        if form == FileForm::Configuration {
            const MOST_WORDS_BEFORE: usize = 5;
            let before = text.as_str().get(line_bytes(text, text.line_at(offset)).start..offset)?;
            // Further into a line, it is a word of a description.
            let is_in_prose =
                before.split_whitespace().count() > MOST_WORDS_BEFORE && !before.trim_end().ends_with(['"', ',', '{']);
            return (!is_in_prose).then_some(SettingKind::Configuration);
        }
        let (source, line) = (text.as_str(), text.line_at(offset));
        let rest = source.get(offset..line_bytes(text, line).end)?;
        let begun = &self.bindings[..self.bindings.partition_point(|binding| binding.name.start <= offset)];
        if let Some(binding) = begun.last().filter(|binding| binding.name.contains(&offset)) {
            let value = source.get(binding.value.clone())?;
            return Some(match binding.kind {
                BindingKind::Parameter => SettingKind::ParameterDefault,
                BindingKind::Field => SettingKind::FieldDefault,
                BindingKind::Key => SettingKind::Configuration,
                BindingKind::Assignment if enclosing(&self.symbols, line).is_none() => SettingKind::Constant,
                _ if is_literal(value) => SettingKind::Literal,
                _ if falls_back(value) => SettingKind::Fallback,
                BindingKind::Assignment => SettingKind::Assignment,
                BindingKind::Argument => SettingKind::Argument,
            });
        }
        if let Some(string) = self.string_at(offset).and_then(|bytes| source.get(bytes.clone())) {
            let callee = self.call_at(offset).and_then(|call| source.get(call.callee.clone())).unwrap_or_default();
            return named_in_call(
                string,
                callee,
                rest,
                source[..offset].trim_end_matches(['"', '\'']).ends_with("dest="),
            );
        }
        let above = text.line(line - 1).unwrap_or_default().trim_start();
        let after_name = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').trim_start();
        if above.starts_with("#[") && (above.contains("default") || above.contains("long"))
            || pattern!(r#"(?-u)\b(default|json|yaml|toml|mapstructure|env):""#).is_match(rest)
        {
            // Rust and Go declare options and defaults in an attribute or a tag of the field.
            Some(SettingKind::FieldDefault)
        } else if source[..offset].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').ends_with("env.") {
            Some(SettingKind::Fallback)
        } else {
            after_name
                .strip_prefix(['=', ':'])
                .filter(|value| is_literal(value.trim_start().trim_start_matches("$state(").trim_start_matches("ref(")))
                .map(|_| SettingKind::Literal)
        }
    }
}

/// A setting that a call names by a string: `add_argument("--steps")`, `getenv("STEPS")`, `get("steps", 5)`.
fn named_in_call(string: &str, callee: &str, rest_of_line: &str, is_destination: bool) -> Option<SettingKind> {
    let name = string.trim_matches(['"', '\'', '`']);
    let is_option = name.starts_with('-');
    if name.contains(' ') && !is_option {
        return None;
    }
    let callee = callee.to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| callee.contains(word));
    let is_named_plainly =
        !has(&["argument", "option"]) || is_destination || rest_of_line.contains(", {") || rest_of_line.contains(",{");
    if declares_option(&callee) && (is_option || is_named_plainly) {
        Some(SettingKind::CommandLineOption)
    } else {
        let has_fallback =
            callee.ends_with("get") && rest_of_line.split(')').next().is_some_and(|rest| rest.contains(','));
        (has(&["env", "default"]) || has_fallback).then_some(SettingKind::Fallback)
    }
}

pub(super) fn declares_option(callee: &str) -> bool {
    pattern!(r"(?i-u)flag|argument|option|\.(bool|string|int|int64|float64|duration|string(slice|array))varp?$")
        .is_match(callee)
}

pub(super) fn is_literal(value: &str) -> bool {
    let word = value.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    value.starts_with(|c: char| c.is_ascii_digit() || c == '"' || c == '\'')
        || matches!(word, "true" | "True" | "false" | "False")
}

fn falls_back(value: &str) -> bool {
    let first_line = value.lines().next().unwrap_or_default();
    [" ?? ", " || ", " or ", "unwrap_or", "efault(", "getenv(", "environ"].iter().any(|sign| first_line.contains(sign))
}
