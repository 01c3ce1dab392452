//! What tree-sitter can tell about a file.

mod language;
mod names;
mod position;
mod setting;
mod structure;

use serde::Serialize;
use ts_rs::TS;

use super::Text;
use crate::scorecard::Lines;
pub(crate) use language::{FileForm, Language};
pub(crate) use position::{enclosing, line_bytes};
pub use setting::SettingKind;
pub(crate) use structure::Structure;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum LineKind {
    Blank,
    Comment,
    Docstring,
    /// Holds some code, whatever else it holds.
    Code,
}

/// A file's definitions in source order. Empty for an unknown language, or a file too big to parse quickly.
pub fn outline(path: &str, text: &Text) -> Vec<Symbol> {
    Structure::of(path, text).map(|structure| structure.symbols).unwrap_or_default()
}

/// The kind of each line, at index `line - 1`. `None` for an unknown language, or a file too big to parse quickly.
pub fn line_kinds(path: &str, text: &Text) -> Option<Vec<LineKind>> {
    Structure::of(path, text).map(|structure| structure.line_kinds)
}
