//! Recognising a card that was imported before.

use anyhow::Result;
use rusqlite::{Connection, params};

use crate::audit::Document;
use crate::fingerprint::fingerprint;
use crate::formats::{self, Format, WriteOptions};
use crate::rubric::Rubric;
use crate::scorecard::{Layout, Scorecard};
use crate::store::{AuditId, load};
use crate::verify::Review;

pub(super) fn refresh(db: &Connection, id: AuditId, document: &Document) -> Result<()> {
    let lacks_key = db.query_row("SELECT card_key IS NULL FROM audits WHERE id = ?", [id], |row| row.get(0))?;
    if let (Some(review), true) = (&document.audit.review, lacks_key) {
        db.execute("UPDATE audits SET card_key = ? WHERE id = ?", params![card_key(review)?, id])?;
    }
    Ok(())
}

/// The verification of the same card: from a file in another format, or from one that was only saved differently.
pub(in crate::store) fn find_same_card(db: &Connection, document: &Document) -> Result<Option<AuditId>> {
    let Some(review) = &document.audit.review else { return Ok(None) };
    let mut query = db.prepare("SELECT id FROM audits WHERE card_key = ? ORDER BY id")?;
    let alike: Vec<AuditId> = query.query_map([card_key(review)?], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let is_same = |known: &Review| {
        known.format != review.format || (known.imported == review.imported && known.findings == review.findings)
    };
    let review_of = |id| load(db, id).ok()?.audit.review;
    Ok(alike.into_iter().find(|id| review_of(*id).is_some_and(|known| is_same(&known))))
}

/// A fingerprint of what every format carries of a card, which is what its report shows.
fn card_key(review: &Review) -> Result<String> {
    let card = Scorecard { layout: Layout::default(), ..review.imported.clone() };
    let report = formats::write(Rubric::built_in(), &card, Format::Markdown, &WriteOptions { draft: true })?;
    Ok(fingerprint(&report.text))
}
