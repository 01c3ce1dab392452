//! The rows that a look-up gives.

use serde::Serialize;
use ts_rs::TS;

use crate::snapshot::syntax::facts::{Declaration, DeclarationKind, Usage};
use crate::snapshot::syntax::{Parsed, SymbolKind, enclosing};

const LONGEST_CODE: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct NameUse {
    pub file: String,
    pub line: u32,
    /// The line's text, trimmed.
    pub code: String,
    /// The name as it is written there.
    pub name: String,
    /// What it is there: "method", "call", "import", "parameter default" and so on.
    pub label: String,
    /// The function, class or key around it.
    pub within: Option<String>,
    pub is_call: bool,
    /// For a setting, the value or default that it gets there.
    pub value: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct NameUses {
    /// Best first.
    pub rows: Vec<NameUse>,
    /// The name is too common to list in full. A search finds the rest.
    pub truncated: bool,
}

/// One parsed file.
pub(super) struct View<'a> {
    pub path: &'a str,
    pub parsed: &'a Parsed,
}

impl View<'_> {
    pub fn row(&self, offset: u32, name: &str, label: &str) -> NameUse {
        let line = self.parsed.line_at(offset);
        let code = self.parsed.code.text.line(line).unwrap_or_default();
        NameUse {
            file: self.path.to_owned(),
            line,
            code: code.trim_start().chars().take(LONGEST_CODE).collect(),
            name: name.to_owned(),
            label: label.to_owned(),
            within: enclosing(&self.parsed.structure.symbols, line).map(|symbol| symbol.name.clone()),
            is_call: label == "call",
            value: None,
        }
    }

    /// `owner` is the name of its class, if it has one.
    pub fn definition(&self, declaration: &Declaration, owner: Option<&str>) -> NameUse {
        let parent = declaration.parent.map(|parent| self.parsed.declaration(parent));
        let label = match declaration.kind {
            DeclarationKind::Function if owner.is_some() || declaration.scope.len() == 0 => "method",
            DeclarationKind::Function => "function",
            DeclarationKind::Class | DeclarationKind::Implementation => {
                let symbol = self.parsed.structure.defines(self.parsed.line_at(declaration.name.start));
                if symbol.is_some_and(|symbol| symbol.kind == SymbolKind::Type) { "type" } else { "class" }
            }
            DeclarationKind::Module => "module",
            DeclarationKind::Variable => "variable",
            DeclarationKind::Local => "local variable",
            DeclarationKind::Parameter => "parameter",
            DeclarationKind::Field => "field",
            DeclarationKind::Variant => "variant",
        };
        let within = owner.or(parent.map(|parent| self.parsed.text(parent.name))).map(str::to_owned);
        NameUse { within, ..self.row(declaration.name.start, self.parsed.text(declaration.name), label) }
    }

    /// What the name at `offset` does there, after its place in the order of rows.
    pub fn use_at(&self, offset: u32) -> (usize, &'static str) {
        let structure = &self.parsed.structure;
        match self.parsed.mention_at(offset).map(|mention| mention.usage) {
            Some(Usage::Called) => (0, "call"),
            Some(Usage::Declared) => (2, "definition"),
            Some(Usage::Listed) => (3, "import"),
            None if structure.is_remark(offset as usize) => (5, "comment"),
            None if structure.string_at(offset as usize).is_some() => (4, "string"),
            _ => (1, "use"),
        }
    }
}
