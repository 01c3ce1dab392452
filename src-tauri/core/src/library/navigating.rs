//! Following a name through an audit's code.

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::snapshot::syntax::{NameAt, NameUses, Navigator, Traced};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Trace {
    Definitions,
    References,
    /// Where it is set, and its default.
    Settings,
}

impl AuditHandle<'_> {
    /// `from` is the file in which the name was met.
    pub fn trace(self, trace: Trace, name: &str, from: &str) -> Result<NameUses> {
        let navigator = self.navigator()?;
        Ok(match trace {
            Trace::Definitions => navigator.definitions(name, from),
            Trace::References => navigator.references(name),
            Trace::Settings => navigator.settings(name),
        })
    }

    /// Follows the name that stands at a place, by scope and import.
    pub fn trace_at(self, trace: Trace, at: &NameAt) -> Result<Traced> {
        let navigator = self.navigator()?;
        Ok(match trace {
            Trace::Definitions => navigator.definition_at(at),
            Trace::References => navigator.references_at(at),
            Trace::Settings => Traced::by_spelling(navigator.settings(&at.name)),
        })
    }

    pub fn find_symbols(self, query: &str) -> Result<NameUses> {
        Ok(self.navigator()?.symbols(query))
    }

    fn navigator(self) -> Result<Navigator> {
        Ok(Navigator::new(self.snapshot()?))
    }
}
