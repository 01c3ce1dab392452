//! The scans that were imported into an audit. They never change, and the audit says which of them count, so that
//! undo needs no copy of them.

use anyhow::Result;
use rusqlite::params;

use super::{AuditId, Store, damaged_audit};
use crate::inventory::scans::Scan;

impl Store {
    pub(crate) fn keep_scan(&self, id: AuditId, uid: &str, scan: &Scan) -> Result<()> {
        let row = params![id, uid, serde_json::to_string(scan)?];
        self.write(|db| Ok(db.execute("REPLACE INTO scans (audit, uid, scan) VALUES (?, ?, ?)", row).map(drop)?))
    }

    pub(crate) fn scan(&self, id: AuditId, uid: &str) -> Result<Scan> {
        let query = "SELECT scan FROM scans WHERE audit = ? AND uid = ?";
        let json: String = self.read(|db| Ok(db.query_row(query, params![id, uid], |row| row.get(0))?))?;
        serde_json::from_str(&json).map_err(|error| damaged_audit(id, error))
    }
}
