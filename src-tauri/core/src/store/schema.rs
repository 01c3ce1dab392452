//! The store's tables, and opening a store of any released version.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use crate::error::{in_words, refuse};

/// "RUBR", which tells our file from any other SQLite database.
const APPLICATION_ID: i64 = 0x5255_4252;
/// A larger store is not checked page by page at each start. SQLite still reports damage when it meets it.
const LARGEST_CHECKED: u64 = 64 << 20;

/// Step n takes the schema from version n to n + 1. A released step is never edited.
const MIGRATIONS: &[&str] = &[TO_VERSION_1, TO_VERSION_2, TO_VERSION_3, TO_VERSION_4];

const TO_VERSION_1: &str = "
    CREATE TABLE audits (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        uid TEXT NOT NULL UNIQUE,
        folder TEXT,
        stand_in TEXT,
        position TEXT,
        touched TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0,
        summary TEXT NOT NULL
    );
    CREATE TABLE documents (audit INTEGER PRIMARY KEY REFERENCES audits, document TEXT NOT NULL);
    CREATE TABLE edits (
        id INTEGER PRIMARY KEY,
        audit INTEGER NOT NULL REFERENCES audits,
        label TEXT NOT NULL,
        gesture TEXT,
        author TEXT NOT NULL,
        time TEXT NOT NULL,
        redo TEXT NOT NULL,
        undo TEXT NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX edits_by_audit ON edits (audit, undone, id);
    CREATE TABLE shared_versions (
        audit INTEGER NOT NULL REFERENCES audits,
        version TEXT NOT NULL,
        document TEXT,
        exported INTEGER NOT NULL,
        UNIQUE (audit, version)
    );
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE ratings (
        audit INTEGER NOT NULL REFERENCES audits,
        criterion TEXT NOT NULL,
        parameter TEXT NOT NULL,
        rating TEXT NOT NULL
    );
    CREATE INDEX ratings_by_audit ON ratings (audit);
    CREATE INDEX ratings_by_parameter ON ratings (criterion, parameter);
    CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1);
";

/// Notes that had no verdict yet move from the window's position into the audit. The library's index is derived again.
const TO_VERSION_2: &str = "
    ALTER TABLE audits ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE audits ADD COLUMN checked TEXT;
    ALTER TABLE audits ADD COLUMN card_key TEXT;
    CREATE INDEX audits_by_card ON audits (card_key);
    DELETE FROM settings WHERE key = 'indexed_with';

    UPDATE documents SET document = json_set(document, '$.pending_notes', json((
        SELECT json_group_object(draft.key, json_object('', draft.value))
        FROM audits, json_each(audits.position, '$.draftNotes') AS draft
        WHERE audits.id = documents.audit AND draft.type = 'text' AND draft.value <> '' AND NOT EXISTS (
            SELECT 1 FROM json_each(documents.document, '$.review.verdicts') AS verdict
            WHERE verdict.key = draft.key AND verdict.value ->> 'note' = draft.value
        )
    )))
    WHERE json_valid(document) AND audit IN (SELECT id FROM audits WHERE json_valid(position));
";

const TO_VERSION_3: &str = "
    CREATE TABLE proposals (
        id INTEGER PRIMARY KEY,
        audit INTEGER NOT NULL REFERENCES audits,
        uid TEXT NOT NULL,
        proposal TEXT NOT NULL,
        UNIQUE (audit, uid)
    );
";

/// Documents can now hold amendments too, which an earlier release would drop.
const TO_VERSION_4: &str = "
    CREATE TABLE scans (
        audit INTEGER NOT NULL REFERENCES audits,
        uid TEXT NOT NULL,
        scan TEXT NOT NULL,
        UNIQUE (audit, uid)
    );
";

pub fn open(path: &Path) -> Result<Connection> {
    open_with(path, MIGRATIONS)
}

fn open_with(path: &Path, migrations: &[&str]) -> Result<Connection> {
    if !path.exists() {
        create(path, migrations)?;
    }
    if std::fs::metadata(path)?.len() == 0 {
        return Err(damaged(path, "the file is empty"));
    }
    migrate(path, migrations)
}

/// A new store appears whole or not at all. An empty file is then always one that has lost its content.
fn create(path: &Path, migrations: &[&str]) -> Result<()> {
    let cannot_create = |error: std::io::Error| {
        let cause = format!("cannot create the store {}: {}", path.display(), in_words(&error));
        refuse(cause, "Check that the disk has room and that you may write to the folder.")
    };
    let unfinished = unfinished_beside(path).map_err(cannot_create)?;
    drop(migrate(&unfinished, migrations)?);
    match unfinished.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != std::io::ErrorKind::AlreadyExists => Err(cannot_create(failure.error)),
        _ => Ok(()),
    }
}

fn unfinished_beside(path: &Path) -> std::io::Result<tempfile::TempPath> {
    Ok(tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?.into_temp_path())
}

fn migrate(path: &Path, migrations: &[&str]) -> Result<Connection> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    let version = check(&connection, path, migrations.len())?;
    if (1..migrations.len()).contains(&version) {
        back_up(&connection, path, version)?;
    }
    connection.pragma_update(None, "synchronous", "FULL")?;
    if version < migrations.len() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another window may have done some of it while this one waited for the lock.
        for step in migrations.iter().skip(pragma(&transaction, "user_version")? as usize) {
            transaction.execute_batch(step)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
        transaction.commit()?;
    }
    Ok(connection)
}

fn pragma(connection: &Connection, name: &str) -> Result<i64> {
    Ok(connection.pragma_query_value(None, name, |row| row.get(0))?)
}

/// Only reads. Returns the schema's version, which is 0 for a new store.
fn check(connection: &Connection, path: &Path, newest: usize) -> Result<usize> {
    let connection = connection.unchecked_transaction()?;
    let version = pragma(&connection, "user_version")? as usize;
    let is_empty = pragma(&connection, "schema_version")? == 0;
    if !is_empty && pragma(&connection, "application_id")? != APPLICATION_ID {
        return Err(damaged(path, "it is another program's database"));
    }
    if version > newest {
        let cause = format!(
            "{} was written by a newer Rubricator (format {version}; this one reads up to {newest})",
            path.display()
        );
        return Err(refuse(
            cause,
            "It was left untouched. Upgrade Rubricator, or set RUBRICATOR_HOME to another folder.",
        ));
    }
    if std::fs::metadata(path)?.len() <= LARGEST_CHECKED {
        let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(damaged(path, verdict.lines().last().unwrap_or_default()));
        }
    }
    Ok(version)
}

fn back_up(connection: &Connection, path: &Path, version: usize) -> Result<()> {
    let unfinished = unfinished_beside(path)?;
    connection.execute("VACUUM INTO ?", [unfinished.to_string_lossy()])?;
    Ok(unfinished.persist(path.with_extension(format!("v{version}.backup")))?)
}

fn damaged(path: &Path, how: &str) -> anyhow::Error {
    refuse(
        format!("the store {} is damaged: {how}", path.display()),
        "It was left untouched. Restore it from a backup, or move it aside to start with an empty one.",
    )
}

/// Puts SQLite's failures into words that say what to do.
pub fn explain(error: anyhow::Error, path: &Path) -> anyhow::Error {
    let Some(code) = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) else { return error };
    let remedy = match code {
        ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => return damaged(path, &error.to_string()),
        ErrorCode::DiskFull => "Free some disk space, then try again.",
        ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked => "Another program is using it. Try again in a moment.",
        _ => "Check that the disk has room and that you may write to the folder, then try again.",
    };
    refuse(format!("cannot use the store {}: {error}", path.display()), remedy)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEPS: [&str; 2] = ["CREATE TABLE t (a); INSERT INTO t VALUES (7);", "ALTER TABLE t RENAME a TO b;"];

    fn value(path: &Path, column: &str) -> i64 {
        Connection::open(path).unwrap().query_row(&format!("SELECT {column} FROM t"), [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_migration_keeps_the_data_and_leaves_a_backup() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("audits.sqlite");
        open_with(&path, &STEPS[..1]).unwrap();
        open_with(&path, &STEPS).unwrap();
        assert_eq!(value(&path, "b"), 7);
        assert_eq!(value(&dir.path().join("audits.v1.backup"), "a"), 7);
    }

    #[test]
    fn a_migration_that_fails_changes_nothing() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("audits.sqlite");
        open_with(&path, &STEPS[..1]).unwrap();
        assert!(open_with(&path, &[STEPS[0], STEPS[1], "NONSENSE"]).is_err());
        assert_eq!(value(&path, "a"), 7);
    }
}
