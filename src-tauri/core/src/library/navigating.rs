//! Following a name through an audit's code.

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::snapshot::syntax::{NameUses, Navigator};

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
        self.navigate(|navigator| match trace {
            Trace::Definitions => navigator.definitions(name, from),
            Trace::References => navigator.references(name),
            Trace::Settings => navigator.settings(name),
        })
    }

    pub fn find_symbols(self, query: &str) -> Result<NameUses> {
        self.navigate(|navigator| navigator.symbols(query))
    }

    fn navigate(self, look_up: impl FnOnce(&Navigator) -> NameUses) -> Result<NameUses> {
        let code = self.code()?;
        Ok(look_up(code.navigator.get_or_init(|| Navigator::new(code.snapshot.clone()))))
    }
}
