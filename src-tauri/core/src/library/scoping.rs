//! The packages that an audit could keep to.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::parts::{Part, is_monorepo, parts};

#[derive(Debug, Clone, Serialize, TS)]
pub struct PartList {
    pub(crate) parts: Vec<Part>,
    /// The choice is worth offering unasked.
    pub(crate) is_monorepo: bool,
}

impl AuditHandle<'_> {
    /// It reads only the manifests and the README.
    pub fn parts(self) -> Result<PartList> {
        let snapshot = self.snapshot()?;
        let parts = parts(&snapshot);
        Ok(PartList { is_monorepo: is_monorepo(&snapshot, &parts), parts })
    }
}
