//! What the library lists and searches. All of it is derived from the audits, and rewritten with each save.

mod ratings;
mod rows;
mod same_card;
mod words;

use anyhow::Result;
use rusqlite::Connection;

pub use ratings::IndexedRating;
pub(crate) use ratings::JudgedRating;
pub(super) use rows::refresh_figures;
pub use rows::{AuditState, LibraryRow, ListedAudit, Summary};
pub(super) use same_card::find_same_card;

use super::{AuditId, Store, load};
use crate::audit::Document;
use crate::rubric::Rubric;

/// Raise it when more is derived, so that stored rows are derived again.
pub(crate) const INDEX_FORM: u32 = 3;

impl Store {
    /// Derives everything again, as is needed when the rubric changes.
    pub fn reindex(&self, rubric: &Rubric) -> Result<()> {
        self.write(|db| {
            db.execute("UPDATE audits SET checked = NULL, card_key = NULL", [])?;
            let ids: Vec<AuditId> =
                db.prepare("SELECT id FROM audits")?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
            // A damaged audit keeps its old row and says so when it is opened. It must not lock the others out.
            let mut whole = ids.into_iter().filter_map(|id| Some((id, load(db, id).ok()?)));
            whole.try_for_each(|(id, document)| refresh(db, rubric, id, &document))
        })
    }
}

pub(super) fn refresh(db: &Connection, rubric: &Rubric, id: AuditId, document: &Document) -> Result<()> {
    let queue = rows::refresh(db, rubric, id, document)?;
    words::refresh(db, id, document.card())?;
    same_card::refresh(db, id, document)?;
    ratings::refresh(db, id, document, &queue)
}
