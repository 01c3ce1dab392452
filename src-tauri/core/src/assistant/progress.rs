//! What a run is asked to do, and what it reports.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::library::Failure;
use crate::tools::{Assignment, Focus};

#[derive(Debug, Clone, Deserialize, TS)]
#[non_exhaustive]
pub struct AssistRequest {
    /// `None` is the usual one for the audit's job.
    pub assignment: Option<Assignment>,
    pub focus: Focus,
    /// Go on with the audit's unfinished conversation, if it had the same model, assignment and focus.
    pub resume: bool,
}

impl AssistRequest {
    pub fn new(assignment: Option<Assignment>, focus: Focus) -> Self {
        Self { assignment, focus, resume: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[non_exhaustive]
pub struct AssistLimits {
    /// A step is one answer from the model, with the calls in it.
    pub steps: usize,
    /// Sent and received. Every step sends the conversation again, and that counts even if the provider caches it.
    pub tokens: usize,
    /// How long a provider may stay silent.
    pub patience_seconds: u64,
}

impl Default for AssistLimits {
    fn default() -> Self {
        Self { steps: 200, tokens: 10_000_000, patience_seconds: 180 }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct AssistProgress {
    pub model: String,
    pub activity: String,
    /// Why a request is being made again.
    pub notice: Option<String>,
    pub steps: usize,
    pub tokens: usize,
    /// The provider did not count the tokens of some step.
    pub is_estimate: bool,
    pub proposals: usize,
    pub limits: AssistLimits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AssistEnd {
    Finished,
    Stopped,
    Limit,
    Failed,
}

/// However a run ends, its proposals are already stored.
#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct AssistEnding {
    pub end: AssistEnd,
    /// For `Limit` and `Failed`.
    pub failure: Option<Failure>,
    pub can_resume: bool,
    pub last_words: String,
    pub progress: AssistProgress,
}
