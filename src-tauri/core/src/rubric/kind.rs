//! What sort of project is audited. Some of the method's rules hold for one sort only.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProjectKind {
    /// An agent or a command-line assistant.
    Agent,
    Framework,
    ToolServer,
    /// A platform for several agents.
    Platform,
    HostedService,
}

impl ProjectKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Agent, Self::Framework, Self::ToolServer, Self::Platform, Self::HostedService];
}
