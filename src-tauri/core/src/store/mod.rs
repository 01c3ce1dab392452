//! Audits and their history, in SQLite. Each edit is one transaction and one undo step.

mod audit;
mod history;
mod index;
pub mod merge;
mod privacy;
mod schema;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use audit::*;
pub use history::{EditLabel, HistoryEntry, UndoLabels};
pub use index::*;

use crate::error::refuse;
use crate::rubric::Rubric;

pub type AuditId = i64;

pub struct Store {
    path: PathBuf,
    connection: Mutex<Connection>,
}

/// Where an audit's code is on this machine. It is no part of the audit, and is never exported.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CodeLocation {
    pub folder: Option<PathBuf>,
    /// The commit to read instead, where the clone lacks the pinned one.
    pub stand_in: Option<String>,
}

impl Store {
    /// A store that is damaged, or newer than this program, is reported and left untouched.
    pub fn open(path: &Path) -> Result<Self> {
        let connection = schema::open(path).map_err(|error| schema::explain(error, path))?;
        Ok(Self { path: path.to_owned(), connection: Mutex::new(connection) })
    }

    fn transaction<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let run = || {
            let transaction = connection.transaction_with_behavior(behavior)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        };
        run().map_err(|error| schema::explain(error, &self.path))
    }

    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Takes the write lock first, so that another window cannot slip in between reading and writing.
    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    pub fn create(&self, rubric: &Rubric, audit: &Audit, location: &CodeLocation) -> Result<AuditId> {
        self.write(|db| {
            db.execute("INSERT INTO audits (uid, summary, touched) VALUES (?, '', ?)", params![audit.uid, now()])?;
            let id = db.last_insert_rowid();
            locate(db, id, location)?;
            save(db, rubric, id, audit)?;
            Ok(id)
        })
    }

    pub fn audit(&self, id: AuditId) -> Result<Audit> {
        self.read(|db| load(db, id))
    }

    pub fn find_by_uid(&self, uid: &str) -> Result<Option<AuditId>> {
        self.read(|db| Ok(db.query_row("SELECT id FROM audits WHERE uid = ?", [uid], |row| row.get(0)).optional()?))
    }

    pub fn location(&self, id: AuditId) -> Result<CodeLocation> {
        self.read(|db| {
            let found = db.query_row("SELECT folder, stand_in FROM audits WHERE id = ?", [id], |row| {
                Ok(CodeLocation { folder: row.get::<_, Option<String>>(0)?.map(PathBuf::from), stand_in: row.get(1)? })
            });
            found.optional()?.ok_or_else(|| no_such_audit(id))
        })
    }

    pub fn set_location(&self, id: AuditId, location: &CodeLocation) -> Result<()> {
        self.write(|db| locate(db, id, location))
    }

    /// Where the window was left. The store does not look inside it.
    pub fn position(&self, id: AuditId) -> Result<Option<String>> {
        self.read(|db| Ok(db.query_row("SELECT position FROM audits WHERE id = ?", [id], |row| row.get(0))?))
    }

    pub fn set_position(&self, id: AuditId, position: &str) -> Result<()> {
        let update = "UPDATE audits SET position = ?, touched = ? WHERE id = ?";
        self.write(|db| Ok(db.execute(update, params![position, now(), id]).map(drop)?))
    }

    /// Deleting only hides an audit, so that it can be undone.
    pub fn set_deleted(&self, ids: &[AuditId], deleted: bool) -> Result<()> {
        self.write(|db| {
            for &id in ids {
                if db.execute("UPDATE audits SET deleted = ? WHERE id = ?", params![deleted, id])? == 0 {
                    return Err(no_such_audit(id));
                }
            }
            Ok(())
        })
    }

    pub fn setting<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T> {
        let query = "SELECT value FROM settings WHERE key = ?";
        let stored: Option<String> = self.read(|db| Ok(db.query_row(query, [key], |row| row.get(0)).optional()?))?;
        Ok(stored.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
    }

    pub fn set_setting(&self, key: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value)?;
        self.write(|db| Ok(db.execute("REPLACE INTO settings VALUES (?, ?)", [key, &json]).map(drop)?))
    }
}

fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

fn no_such_audit(id: AuditId) -> anyhow::Error {
    refuse(format!("there is no audit {id}"), "`rubricator list` shows the audits and their numbers.")
}

fn locate(db: &Connection, id: AuditId, location: &CodeLocation) -> Result<()> {
    let folder = location.folder.as_ref().map(|folder| folder.to_string_lossy());
    db.execute("UPDATE audits SET folder = ?, stand_in = ? WHERE id = ?", params![folder, location.stand_in, id])?;
    Ok(())
}

fn load(db: &Connection, id: AuditId) -> Result<Audit> {
    let stored = db.query_row("SELECT document FROM documents WHERE audit = ?", [id], |row| row.get::<_, String>(0));
    serde_json::from_str(&stored.optional()?.ok_or_else(|| no_such_audit(id))?).map_err(|error| {
        refuse(
            format!("audit {id} is damaged in the store: {error}"),
            "It was left as it is. Restore the store from a backup.",
        )
    })
}

fn save(db: &Connection, rubric: &Rubric, id: AuditId, audit: &Audit) -> Result<()> {
    db.execute("REPLACE INTO documents VALUES (?, ?)", params![id, serde_json::to_string(audit)?])?;
    db.execute("UPDATE audits SET touched = ? WHERE id = ?", params![now(), id])?;
    index::refresh(db, rubric, id, audit)
}
