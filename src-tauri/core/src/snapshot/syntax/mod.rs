//! What tree-sitter can tell about a file.

mod code;
mod conditions;
mod declaring;
mod expression;
mod facet;
pub(crate) mod facts;
mod imports;
mod language;
mod mentioning;
mod names;
mod parsed;
mod position;
mod setting;
mod structure;
mod value;
mod walk;

use serde::Serialize;
use ts_rs::TS;

use super::Text;
pub use super::navigate::{Certainty, NameAt, NameUse, NameUses, Navigator, Traced};
use crate::scorecard::Lines;
pub(crate) use code::Code;
pub(crate) use language::{BindingKind, FileForm, Language};
pub(crate) use names::is_name_part;
pub(crate) use parsed::Parsed;
pub(crate) use position::{enclosing, line_bytes};
pub(crate) use setting::SettingKind;
pub(crate) use structure::{Binding, Call, LARGEST_PARSED, Structure};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum SymbolKind {
    Function,
    Method,
    Class,
    /// An interface, trait, enum or type alias.
    Type,
    /// A module, a namespace or a stage of a Dockerfile.
    Module,
    /// A variable or constant at the top of a file.
    Variable,
    /// A key of a configuration file.
    Key,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "OutlineSymbol")]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    /// Where its name stands.
    pub line: u32,
    /// The whole definition, with its decorators.
    pub lines: Lines,
    /// How many symbols enclose it.
    pub depth: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Blank,
    Comment,
    Docstring,
    /// Holds some code, whatever else it holds.
    Code,
}

/// A file's definitions in source order. Empty for an unknown language, or a file too big to parse quickly.
pub fn outline(path: &str, text: &Text) -> Vec<Symbol> {
    Parsed::of(path, text.clone()).structure.symbols
}

/// The kind of each line, at index `line - 1`. `None` for an unknown language, or a file too big to parse quickly.
pub fn line_kinds(path: &str, text: &Text) -> Option<Vec<LineKind>> {
    Parsed::of(path, text.clone()).line_kinds().map(Vec::from)
}

/// The ASCII words of some code: `maxSteps`, `MAX_STEPS` and `HTTPServer` have two each.
pub(crate) fn subwords(code: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut end) = (code.as_bytes(), 0);
    let run = move |from: usize, is: fn(&u8) -> bool| bytes[from..].iter().take_while(|byte| is(byte)).count();
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_alphanumeric)?;
        let capitals = run(start, u8::is_ascii_uppercase);
        let small = run(start + capitals, u8::is_ascii_lowercase);
        end = start
            + match (capitals, small) {
                (0, 0) => run(start, u8::is_ascii_digit),
                (2.., 1..) => capitals - 1,
                _ => capitals + small,
            };
        Some(&code[start..end])
    })
}
