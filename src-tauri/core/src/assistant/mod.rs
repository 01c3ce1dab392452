//! The built-in assistant: a provider's model, given the tools of [`crate::tools`] and no others.

mod answer;
mod batch;
mod calls;
mod conversation;
mod key;
mod link;
mod progress;
mod provider;
mod retry;
mod run;
mod setup;
mod trial;
mod trouble;

use std::collections::HashMap;

use parking_lot::Mutex;

pub use batch::{AssistNews, AssistedMany};
pub use progress::{AssistEnd, AssistEnding, AssistLimits, AssistProgress, AssistRequest};
pub use provider::{Disclosed, ModelChoice, Provider, ProviderInfo};
pub use setup::{AssistantSetup, KeySource};
pub use trial::ModelTest;

use crate::store::AuditId;
use conversation::Conversation;
use key::HeldKey;

/// What lasts from one run to the next, in memory only. Making one opens nothing.
#[derive(Default)]
pub struct Assistant {
    held_key: Mutex<Option<HeldKey>>,
    /// Each audit's unfinished conversation. A run holds the lock, so the next waits for what it leaves.
    unfinished: Mutex<HashMap<AuditId, Conversation>>,
}
