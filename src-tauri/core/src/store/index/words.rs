//! Finding audits by their words.

use anyhow::Result;
use rusqlite::{Connection, params};

use crate::scorecard::{Scorecard, prose};
use crate::store::{AuditId, Store};

impl Store {
    /// The audits whose text has a word that starts with each of these words.
    pub fn find(&self, words: &str) -> Result<Vec<AuditId>> {
        let terms: Vec<_> =
            words.split_whitespace().map(|word| format!("\"{}\"*", word.replace('"', "\"\""))).collect();
        if terms.is_empty() {
            return Ok(Vec::new());
        }
        self.read(|db| {
            let mut query = db.prepare("SELECT rowid FROM words WHERE words MATCH ?")?;
            Ok(query.query_map([terms.join(" ")], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }
}

pub(super) fn refresh(db: &Connection, id: AuditId, card: &Scorecard) -> Result<()> {
    db.execute("REPLACE INTO words (rowid, text) VALUES (?, ?)", params![id, searchable_text(card)])?;
    Ok(())
}

fn searchable_text(card: &Scorecard) -> String {
    let mut card = card.clone();
    let mut parts = vec![card.repo_url.clone(), card.pinned_commit.clone()];
    parts.extend(card.evidence().filter_map(|(_, _, item)| Some(item.citation()?.file.clone())));
    parts.extend(card.criteria.iter().flat_map(|criterion| &criterion.default.caps).map(|cap| cap.id.clone()));
    card.for_each_prose(|_, text| parts.push(prose::to_typed(text)));
    parts.join("\n")
}
