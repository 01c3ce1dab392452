//! What goes into a ranking, and what comes out.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rubric::Parameter;
use crate::scorecard::Lines;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Suggestion {
    pub file: String,
    /// The one line to look at.
    pub line: u32,
    /// What accepting would cite.
    pub lines: Lines,
    pub parameter: Parameter,
    pub why: String,
    /// A cap of this criterion whose condition may show here.
    pub cap: Option<String>,
    /// The id of the rule that gave the reason, or else `words`, `runs` or `cited`.
    pub rule: String,
    /// The text of `line`.
    pub code: String,
    /// A prompt, comment or document: it states intent and enforces nothing.
    pub intent: bool,
    /// Likely enough to be worth showing to a verifier when the card does not cite it.
    pub strong: bool,
    /// The model's estimate of the share of this criterion's citations that fall here.
    pub likelihood: f32,
}

/// What the reviewer has done so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Feedback {
    /// Every citation in the audit, once for each criterion that has it.
    pub cited: Vec<Judged>,
    pub dismissed: Vec<Judged>,
}

/// Lines that the reviewer accepted or dismissed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Judged {
    pub file: String,
    pub lines: Lines,
    /// Lines are not offered again for the criterion that they were judged under. With `None`, cited lines are
    /// still offered for every criterion, and dismissed lines for none.
    pub criterion: Option<String>,
}

/// One match of one rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Site {
    pub rule: String,
    /// The criterion that the rule chiefly bears on.
    pub criterion: String,
    pub parameter: Parameter,
    /// From 1 (may be cited) to 3 (usually is).
    pub weight: u8,
    pub why: String,
    pub file: String,
    pub line: u32,
    pub lines: Lines,
    pub code: String,
    /// The function, class or key around the line.
    pub symbol: Option<String>,
    pub intent: bool,
}
