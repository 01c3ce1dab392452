//! Following a name through an audit's code.

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::Workbench;
use crate::snapshot::syntax::{NameUses, Navigator};
use crate::store::AuditId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Trace {
    Definitions,
    References,
    /// Where it is set, and its default.
    Settings,
}

impl Workbench {
    /// `from` is the file in which the name was met.
    pub fn trace(&self, id: AuditId, trace: Trace, name: &str, from: &str) -> Result<NameUses> {
        self.navigate(id, |navigator| match trace {
            Trace::Definitions => navigator.definitions(name, from),
            Trace::References => navigator.references(name),
            Trace::Settings => navigator.settings(name),
        })
    }

    pub fn find_symbols(&self, id: AuditId, query: &str) -> Result<NameUses> {
        self.navigate(id, |navigator| navigator.symbols(query))
    }

    fn navigate(&self, id: AuditId, look_up: impl FnOnce(&Navigator) -> NameUses) -> Result<NameUses> {
        let session = self.session(id)?;
        let snapshot = session.snapshot()?;
        Ok(look_up(session.navigator.get_or_init(|| Navigator::new(snapshot.clone()))))
    }
}
