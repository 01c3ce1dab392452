//! Edits, undo and redo. An edit is kept as two JSON patches, one for each direction.

use anyhow::Result;
use json_patch::Patch;
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{AuditId, HistoryEntry, Store, index, load_json, now, proposals, save, with_proposals};
use crate::audit::Document;
use crate::audit::edit::Outcome;
use crate::rubric::Rubric;

#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct EditLabel {
    /// What the undo button will say, such as "Set C4 S to L2". It must not quote the audit.
    pub label: String,
    /// Successive edits of one gesture, such as the keystrokes in a field, are undone together.
    pub gesture: Option<String>,
}

impl<T: Into<String>> From<T> for EditLabel {
    fn from(label: T) -> Self {
        Self { label: label.into(), gesture: None }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct UndoLabels {
    pub undo: Option<String>,
    pub redo: Option<String>,
}

struct StoredEdit {
    id: i64,
    label: String,
    gesture: Option<String>,
    /// The patch that takes it back if it is done, and that repeats it if it is undone.
    patch: String,
}

impl Store {
    /// Applies `change` to the audit as it is stored now, as one undo step. Nothing is written unless the change is
    /// done and makes a difference. New proposals are kept apart, where no undo reaches them.
    pub(crate) fn change(
        &self,
        rubric: &Rubric,
        id: AuditId,
        label: &EditLabel,
        author: &str,
        change: impl FnOnce(&mut Document) -> Result<Outcome>,
    ) -> Result<Outcome> {
        self.write(|db| {
            let stored = load_json(db, id)?;
            let mut document = with_proposals(db, id, &stored)?;
            let (unchanged, known) = (document.to_json(), document.proposals.len());
            let outcome = change(&mut document)?;
            let after = document.to_json();
            if outcome.is_done() {
                proposals::add(db, id, &document.proposals[known..])?;
            }
            if outcome.is_done() && after != unchanged {
                record(db, id, label, author, stored, &after)?;
                save(db, rubric, id, &after, &document)?;
            } else if outcome.is_done() && document.proposals.len() > known {
                index::refresh_figures(db, rubric, id, &document)?;
            }
            Ok(outcome)
        })
    }

    /// Returns the label of what was undone, if anything was.
    pub fn undo(&self, rubric: &Rubric, id: AuditId) -> Result<Option<String>> {
        self.flip(rubric, id, false)
    }

    pub fn redo(&self, rubric: &Rubric, id: AuditId) -> Result<Option<String>> {
        self.flip(rubric, id, true)
    }

    fn flip(&self, rubric: &Rubric, id: AuditId, undone: bool) -> Result<Option<String>> {
        self.write(|db| {
            let Some(edit) = next_edit(db, id, undone)? else { return Ok(None) };
            let mut json = load_json(db, id)?;
            apply(&mut json, &edit.patch)?;
            db.execute("UPDATE edits SET undone = NOT undone WHERE id = ?", [edit.id])?;
            save(db, rubric, id, &json, &with_proposals(db, id, &json)?)?;
            Ok(Some(edit.label))
        })
    }

    pub fn undo_labels(&self, id: AuditId) -> Result<UndoLabels> {
        self.read(|db| {
            let label = |undone| Ok::<_, anyhow::Error>(next_edit(db, id, undone)?.map(|edit| edit.label));
            Ok(UndoLabels { undo: label(false)?, redo: label(true)? })
        })
    }

    /// The edits that were made on this machine and stand, oldest first.
    pub fn history(&self, id: AuditId) -> Result<Vec<HistoryEntry>> {
        self.read(|db| {
            let mut query =
                db.prepare("SELECT time, author, label FROM edits WHERE audit = ? AND NOT undone ORDER BY id")?;
            let rows = query.query_map([id], |row| {
                Ok(HistoryEntry { time: row.get(0)?, author: row.get(1)?, label: row.get(2)? })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }
}

/// Adds an undo step, or extends the last one if it is of the same gesture.
fn record(
    db: &Connection,
    id: AuditId,
    label: &EditLabel,
    author: &str,
    mut before: Value,
    after: &Value,
) -> Result<()> {
    let redo_dropped = db.execute("DELETE FROM edits WHERE audit = ? AND undone", [id])? > 0;
    let same_gesture = |last: &StoredEdit| !redo_dropped && last.gesture.is_some() && last.gesture == label.gesture;
    if let Some(last) = next_edit(db, id, false)?.filter(same_gesture) {
        apply(&mut before, &last.patch)?;
        db.execute("DELETE FROM edits WHERE id = ?", [last.id])?;
    }
    if before == *after {
        return Ok(());
    }
    let redo = serde_json::to_string(&json_patch::diff(&before, after))?;
    let undo = serde_json::to_string(&json_patch::diff(after, &before))?;
    db.execute(
        "INSERT INTO edits (audit, label, gesture, author, time, redo, undo) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![id, label.label, label.gesture, author, now(), redo, undo],
    )?;
    Ok(())
}

/// The newest edit that is done, or the oldest that is undone.
fn next_edit(db: &Connection, id: AuditId, undone: bool) -> Result<Option<StoredEdit>> {
    let query = match undone {
        false => "SELECT id, label, gesture, undo FROM edits WHERE audit = ? AND undone = 0 ORDER BY id DESC LIMIT 1",
        true => "SELECT id, label, gesture, redo FROM edits WHERE audit = ? AND undone = 1 ORDER BY id LIMIT 1",
    };
    let found = db.query_row(query, [id], |row| {
        Ok(StoredEdit { id: row.get(0)?, label: row.get(1)?, gesture: row.get(2)?, patch: row.get(3)? })
    });
    Ok(found.optional()?)
}

fn apply(document: &mut Value, patch: &str) -> Result<()> {
    Ok(json_patch::patch(document, &serde_json::from_str::<Patch>(patch)?)?)
}
