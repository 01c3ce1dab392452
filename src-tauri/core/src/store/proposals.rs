//! An audit's proposals. They are only ever added to, and so stand outside its undo history.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::{AuditId, damaged_audit};
use crate::audit::proposals::Proposal;

/// In the order of their arrival.
pub(super) fn load(db: &Connection, id: AuditId) -> Result<Vec<Proposal>> {
    let mut query = db.prepare_cached("SELECT proposal FROM proposals WHERE audit = ? ORDER BY id")?;
    let rows = query.query_map([id], |row| row.get::<_, String>(0))?;
    rows.map(|json| serde_json::from_str(&json?).map_err(|error| damaged_audit(id, error))).collect()
}

pub(super) fn add(db: &Connection, id: AuditId, proposals: &[Proposal]) -> Result<()> {
    for proposal in proposals {
        let row = params![id, proposal.uid, serde_json::to_string(proposal)?];
        db.execute("INSERT OR IGNORE INTO proposals (audit, uid, proposal) VALUES (?, ?, ?)", row)?;
    }
    if !proposals.is_empty() {
        db.execute("UPDATE audits SET revision = revision + 1 WHERE id = ?", [id])?;
    }
    Ok(())
}
