//! What a reviewer has told the inventory. It is stored with the audit, and is in no card.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Amendments {
    /// The columns of the coverage matrix.
    pub controls: Vec<MarkedControl>,
    pub added: Vec<AddedTool>,
    /// Found, but no tools.
    pub struck: Vec<Anchor>,
}

/// Something in the code. Its name and file find it again at another commit, and its line chooses among namesakes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Anchor {
    pub name: String,
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ControlRole {
    Gate,
    Validator,
    Sandbox,
    Logger,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MarkedControl {
    pub role: ControlRole,
    pub function: Anchor,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AddedTool {
    pub at: Anchor,
    /// Whatever is declared in the same way is a tool too.
    pub with_siblings: bool,
}
