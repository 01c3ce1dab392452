//! What tree-sitter can tell about a file.

mod candidates;
mod code;
mod language;
mod names;
mod navigate;
mod position;
mod setting;
mod structure;

use serde::Serialize;
use ts_rs::TS;

use super::Text;
use super::notebook::Notebook;
use crate::scorecard::Lines;
pub(crate) use code::Code;
pub(crate) use language::{FileForm, Language};
pub use navigate::{NameUse, NameUses, Navigator};
pub(crate) use position::{enclosing, line_bytes};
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
    let code = Code::of(path, text.clone());
    Structure::of(&code).map(|structure| structure.symbols).unwrap_or_default()
}

/// The kind of each line, at index `line - 1`. `None` for an unknown language, or a file too big to parse quickly.
pub fn line_kinds(path: &str, text: &Text) -> Option<Vec<LineKind>> {
    match Notebook::read(path, text) {
        Some(notebook) => notebook_line_kinds(&notebook, text),
        None => Some(Structure::of(&Code::of(path, text.clone()))?.line_kinds),
    }
}

/// [`line_kinds`] and [`outline`] from one parse.
pub(crate) fn line_kinds_and_outline(path: &str, text: &Text) -> Option<(Vec<LineKind>, Vec<Symbol>)> {
    if let Some(notebook) = Notebook::read(path, text) {
        return Some((notebook_line_kinds(&notebook, text)?, outline(path, text)));
    }
    let structure = Structure::of(&Code::of(path, text.clone()))?;
    Some((structure.line_kinds, structure.symbols))
}

/// A Markdown cell documents the code. Outputs and metadata are data, which counts as code in any JSON file.
fn notebook_line_kinds(notebook: &Notebook, text: &Text) -> Option<Vec<LineKind>> {
    let in_code = Structure::of(&Code::of_notebook(notebook, text))?.line_kinds;
    let mut kinds = vec![LineKind::Code; in_code.len()];
    let (code, prose): (Vec<_>, Vec<_>) = notebook.pieces.iter().partition(|piece| piece.is_code);
    for piece in prose {
        kinds[piece.line as usize - 1] = LineKind::Docstring;
    }
    for piece in code {
        let index = piece.line as usize - 1;
        kinds[index] = in_code[index];
    }
    Some(kinds)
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
