//! The three formats of a card.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::scorecard::rules::Strictness;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Format {
    #[default]
    Markdown,
    /// scorecard.json, the authored form.
    Json,
    /// entry.json, the computed record.
    Entry,
}

impl Format {
    /// The rules that a published card in this format is held to.
    pub fn strictness(self) -> Strictness {
        Strictness { evidence_required: false, quotes_required: self != Self::Markdown }
    }
}
