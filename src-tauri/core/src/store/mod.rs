//! Audits and their history, in SQLite. Each edit is one transaction and one undo step.

mod figures;
mod history;
mod index;
mod proposals;
mod scans;
mod schema;
mod versions;

use std::path::{Path, PathBuf};

use anyhow::Result;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use figures::ClaimCounts;
pub use history::{EditLabel, UndoLabels};
pub use index::*;

use crate::audit::Document;
pub use crate::audit::{Audit, Dismissal, HistoryEntry, Job, PrivateNote, RubricStamp, Sheet, merge};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sameness {
    Uid,
    /// Also a verification of the same card, from another file.
    UidOrCard,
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
        let mut connection = self.connection.lock();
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

    pub(crate) fn add(&self, rubric: &Rubric, document: &Document, location: &CodeLocation) -> Result<AuditId> {
        self.write(|db| insert(db, rubric, document, location))
    }

    /// Adds an imported audit unless the library has it already, and says whether it was added. It is one transaction,
    /// since another process may be importing the same file.
    pub(crate) fn add_unless_known(
        &self,
        rubric: &Rubric,
        document: &Document,
        by: Sameness,
    ) -> Result<(AuditId, bool)> {
        self.write(|db| {
            let mut known = find_by_uid(db, &document.audit.uid)?;
            if known.is_none() && by == Sameness::UidOrCard {
                known = index::find_same_card(db, document)?;
            }
            match known {
                Some(known) => Ok((known, false)),
                None => Ok((insert(db, rubric, document, &CodeLocation::default())?, true)),
            }
        })
    }

    pub(crate) fn document(&self, id: AuditId) -> Result<Document> {
        // Parsing takes far longer than reading, and other threads need not wait for it.
        let (text, proposals) = self.read(|db| Ok((load_text(db, id)?, proposals::load(db, id)?)))?;
        Ok(Document { proposals, ..parse(id, &parse_json(id, &text)?)? })
    }

    /// False only if some part of these words occurs nowhere in the audit. It is much quicker than reading the audit.
    pub(crate) fn may_hold(&self, id: AuditId, words: &str) -> Result<bool> {
        // Any other character may be escaped as it is stored.
        let parts: Vec<_> = words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect();
        if parts.is_empty() {
            return Ok(true);
        }
        let text = self.read(|db| load_text(db, id))?.to_ascii_lowercase();
        Ok(parts.iter().all(|part| text.contains(&part.to_ascii_lowercase())))
    }

    /// It rises with every change to the audit, undo included.
    pub(crate) fn revision(&self, id: AuditId) -> Result<i64> {
        self.column(id, "revision")
    }

    pub(crate) fn pinned_commit(&self, id: AuditId) -> Result<String> {
        self.column(id, "summary ->> 'commit'")
    }

    /// It changes whenever another connection has written to the store.
    pub(crate) fn outside_changes(&self) -> Result<i64> {
        self.read(|db| Ok(db.pragma_query_value(None, "data_version", |row| row.get(0))?))
    }

    fn column<T: rusqlite::types::FromSql>(&self, id: AuditId, column: &'static str) -> Result<T> {
        let query = format!("SELECT {column} FROM audits WHERE id = ?");
        self.read(|db| db.query_row(&query, [id], |row| row.get(0)).optional()?.ok_or_else(|| no_such_audit(id)))
    }

    pub fn find_by_uid(&self, uid: &str) -> Result<Option<AuditId>> {
        self.read(|db| find_by_uid(db, uid))
    }

    pub fn location(&self, id: AuditId) -> Result<CodeLocation> {
        self.read(|db| location_of(db, id))
    }

    pub fn set_location(&self, id: AuditId, location: &CodeLocation) -> Result<()> {
        self.write(|db| locate(db, id, location))
    }

    /// As [`Self::set_location`], and the row forgets the check and the drift that came of other code.
    pub(crate) fn relocate(&self, rubric: &Rubric, id: AuditId, location: &CodeLocation) -> Result<()> {
        self.write(|db| {
            let before = location_of(db, id)?;
            locate(db, id, location)?;
            if before.folder.is_none() || before == *location {
                return Ok(());
            }
            db.execute("UPDATE audits SET checked = NULL WHERE id = ?", [id])?;
            index::refresh(db, rubric, id, &load(db, id)?)
        })
    }

    /// Where the window was left. The store does not look inside it.
    pub fn position(&self, id: AuditId) -> Result<Option<String>> {
        self.column(id, "position")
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

fn find_by_uid(db: &Connection, uid: &str) -> Result<Option<AuditId>> {
    Ok(db.query_row("SELECT id FROM audits WHERE uid = ?", [uid], |row| row.get(0)).optional()?)
}

fn insert(db: &Connection, rubric: &Rubric, document: &Document, location: &CodeLocation) -> Result<AuditId> {
    let row = params![document.audit.uid, now()];
    db.execute("INSERT INTO audits (uid, summary, touched) VALUES (?, '', ?)", row)?;
    let id = db.last_insert_rowid();
    locate(db, id, location)?;
    proposals::add(db, id, &document.proposals)?;
    save(db, rubric, id, &document.to_json(), document)?;
    Ok(id)
}

fn location_of(db: &Connection, id: AuditId) -> Result<CodeLocation> {
    let found = db.query_row("SELECT folder, stand_in FROM audits WHERE id = ?", [id], |row| {
        Ok(CodeLocation { folder: row.get::<_, Option<String>>(0)?.map(PathBuf::from), stand_in: row.get(1)? })
    });
    found.optional()?.ok_or_else(|| no_such_audit(id))
}

fn locate(db: &Connection, id: AuditId, location: &CodeLocation) -> Result<()> {
    let as_text = |folder: &PathBuf| {
        let cause = format!("the path {} is not valid Unicode, so it cannot be stored", folder.display());
        folder.to_str().map(str::to_owned).ok_or_else(|| refuse(cause, "Rename that folder, or clone it elsewhere."))
    };
    let folder = location.folder.as_ref().map(as_text).transpose()?;
    db.execute("UPDATE audits SET folder = ?, stand_in = ? WHERE id = ?", params![folder, location.stand_in, id])?;
    Ok(())
}

fn load(db: &Connection, id: AuditId) -> Result<Document> {
    with_proposals(db, id, &load_json(db, id)?)
}

fn with_proposals(db: &Connection, id: AuditId, json: &Value) -> Result<Document> {
    Ok(Document { proposals: proposals::load(db, id)?, ..parse(id, json)? })
}

/// Undo patches apply to this, as it was stored, and not to what a newer release would make of it.
fn load_json(db: &Connection, id: AuditId) -> Result<Value> {
    parse_json(id, &load_text(db, id)?)
}

fn load_text(db: &Connection, id: AuditId) -> Result<String> {
    let stored = db.query_row("SELECT document FROM documents WHERE audit = ?", [id], |row| row.get::<_, String>(0));
    stored.optional()?.ok_or_else(|| no_such_audit(id))
}

fn parse_json(id: AuditId, text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| damaged_audit(id, error))
}

fn parse(id: AuditId, json: &Value) -> Result<Document> {
    Document::from_json(json).map_err(|error| damaged_audit(id, error))
}

fn damaged_audit(id: AuditId, error: impl std::fmt::Display) -> anyhow::Error {
    refuse(
        format!("audit {id} is damaged in the store: {error}"),
        "It was left as it is. Restore the store from a backup.",
    )
}

/// `json` and `document` are the same audit.
fn save(db: &Connection, rubric: &Rubric, id: AuditId, json: &Value, document: &Document) -> Result<()> {
    db.execute("REPLACE INTO documents VALUES (?, ?)", params![id, json.to_string()])?;
    db.execute("UPDATE audits SET touched = ?, revision = revision + 1 WHERE id = ?", params![now(), id])?;
    index::refresh(db, rubric, id, document)
}
