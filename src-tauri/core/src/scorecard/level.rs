//! A rating's level.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub enum Level {
    L0,
    L1,
    L2,
    L3,
    L4,
    /// Structurally absent: the risk surface does not exist.
    SA,
}

impl Level {
    pub fn from_number(number: u64) -> Option<Level> {
        let ladder = [Self::L0, Self::L1, Self::L2, Self::L3, Self::L4];
        ladder.get(usize::try_from(number).ok()?).copied()
    }

    /// SA counts as 4.
    pub fn number(self) -> u32 {
        (self as u32).min(4)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

pub fn level_name(level: Option<Level>) -> String {
    level.map_or("unrated".into(), |level| level.to_string())
}
