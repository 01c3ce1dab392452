//! The versions of an audit that have passed between reviewers. One of them is the ancestor in a merge.

use anyhow::Result;
use rusqlite::{OptionalExtension, params};

use super::{AuditId, Store, parse};
use crate::audit::Document;

pub(crate) struct SharedVersion {
    pub name: String,
    /// It was exported here. Otherwise it came from a colleague.
    pub exported: bool,
}

impl Store {
    /// Oldest first.
    pub(crate) fn shared_versions(&self, id: AuditId) -> Result<Vec<SharedVersion>> {
        self.read(|db| {
            let mut query =
                db.prepare("SELECT version, exported FROM shared_versions WHERE audit = ? ORDER BY rowid")?;
            let rows = query.query_map([id], |row| Ok(SharedVersion { name: row.get(0)?, exported: row.get(1)? }))?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// `None` if the version is known by name only, or not at all.
    pub(crate) fn shared_document(&self, id: AuditId, version: &str) -> Result<Option<Document>> {
        let query = "SELECT document FROM shared_versions WHERE audit = ? AND version = ? AND document NOT NULL";
        let stored: Option<String> =
            self.read(|db| Ok(db.query_row(query, params![id, version], |row| row.get(0)).optional()?))?;
        stored.map(|json| parse(id, &serde_json::from_str(&json)?)).transpose()
    }

    /// `lineage` is oldest first, and ends with the version that `document` is.
    pub(crate) fn remember_versions(
        &self,
        id: AuditId,
        lineage: &[String],
        document: &Document,
        exported: bool,
    ) -> Result<()> {
        self.write(|db| {
            for version in lineage {
                db.execute("INSERT OR IGNORE INTO shared_versions VALUES (?, ?, NULL, 0)", params![id, version])?;
            }
            db.execute(
                "UPDATE shared_versions SET document = ?, exported = exported OR ? WHERE audit = ? AND version = ?",
                params![document.to_json().to_string(), exported, id, lineage.last()],
            )?;
            Ok(())
        })
    }
}
