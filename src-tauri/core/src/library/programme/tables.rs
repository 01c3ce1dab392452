//! The library as a table, and the error rates of its criteria, to be shown or written as CSV.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::exporting::prepared;
use crate::files::write_atomically;
use crate::library::Library;
use crate::store::{AuditId, ClaimCounts, LibraryRow};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LibraryTable {
    Audits,
    ErrorRates,
}

/// The verdicts on one criterion's claims, over the cards that have any verdict.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ErrorRate {
    pub(crate) criterion: String,
    pub(crate) name: String,
    pub(crate) claims: ClaimCounts,
    /// The share of the judged claims that were wrong, in per cent.
    pub(crate) percent_wrong: Option<usize>,
}

impl Library {
    pub fn error_rates(&self, ids: &[AuditId]) -> Result<Vec<ErrorRate>> {
        let rubric = &self.method().rubric;
        let mut counts: HashMap<String, ClaimCounts> = HashMap::new();
        for row in self.rows_of(ids)?.iter().filter(|row| row.figures.claims.judged > 0) {
            let queue = match self.store.document(row.audit.id) {
                Ok(document) => document.claim_queue(rubric),
                // A damaged audit says so on its row, and does not lock the others out.
                Err(damage) => self.attempt(row.audit.id, || Err(damage)).unwrap_or_default(),
            };
            for claim in queue {
                counts.entry(claim.step.criterion.clone()).or_default().add(&claim);
            }
        }
        let rates = rubric.criteria.iter().map(|spec| {
            let claims = counts.get(&spec.id).copied().unwrap_or_default();
            let percent_wrong = (100 * claims.wrong + claims.judged / 2).checked_div(claims.judged);
            ErrorRate { criterion: spec.id.clone(), name: spec.name.clone(), claims, percent_wrong }
        });
        Ok(rates.collect())
    }

    /// Writes `audits.csv` or `error-rates.csv`, and says where it is.
    pub fn export_table(&self, ids: &[AuditId], table: LibraryTable, folder: &Path) -> Result<PathBuf> {
        let (name, records) = match table {
            LibraryTable::Audits => ("audits.csv", self.audit_records(ids)?),
            LibraryTable::ErrorRates => ("error-rates.csv", rate_records(self.error_rates(ids)?)),
        };
        let path = prepared(folder)?.join(name);
        write_atomically(&path, &csv(&records))?;
        Ok(path)
    }

    fn rows_of(&self, ids: &[AuditId]) -> Result<Vec<LibraryRow>> {
        let mut rows: HashMap<_, _> = self.rows()?.into_iter().map(|row| (row.audit.id, row)).collect();
        Ok(ids.iter().filter_map(|id| rows.remove(id)).collect())
    }

    fn audit_records(&self, ids: &[AuditId]) -> Result<Vec<Vec<String>>> {
        let criteria: Vec<_> = self.method().rubric.criteria.iter().map(|spec| spec.id.clone()).collect();
        let mut head: Vec<_> = AUDIT_COLUMNS.iter().map(|(name, _)| (*name).to_owned()).collect();
        head.extend_from_slice(&criteria);
        let record = |row: &LibraryRow| {
            let scores = (0..criteria.len()).map(|index| row.audit.summary.criteria.get(index).cloned());
            AUDIT_COLUMNS.iter().map(|(_, cell)| cell(row)).chain(scores.map(Option::unwrap_or_default)).collect()
        };
        Ok([head].into_iter().chain(self.rows_of(ids)?.iter().map(record)).collect())
    }
}

type Column = (&'static str, fn(&LibraryRow) -> String);

const AUDIT_COLUMNS: &[Column] = &[
    ("id", |row| row.audit.id.to_string()),
    ("name", |row| row.audit.summary.name.clone()),
    ("repository", |row| row.audit.summary.repo_url.clone()),
    ("subpath", |row| row.audit.summary.subpath.clone()),
    ("commit", |row| row.audit.summary.commit.clone()),
    ("category", |row| row.audit.summary.category.clone()),
    ("state", |row| format!("{:?}", row.audit.summary.state).to_lowercase()),
    ("score", |row| row.audit.summary.total.clone()),
    ("earlier_score", |row| or_empty(row.figures.earlier_total.as_ref())),
    ("band", |row| row.audit.summary.band.clone()),
    ("evidence_ok", |row| or_empty(row.evidence.map(|tally| tally.ok))),
    ("evidence_failed", |row| or_empty(row.evidence.map(|tally| tally.failed))),
    ("evidence_unchecked", |row| or_empty(row.evidence.map(|tally| tally.unchecked))),
    ("evidence_changed", |row| or_empty(row.drift.as_ref().map(|drift| drift.changed))),
    ("claims", |row| row.figures.claims.total.to_string()),
    ("judged", |row| row.figures.claims.judged.to_string()),
    ("partly", |row| row.figures.claims.partly.to_string()),
    ("wrong", |row| row.figures.claims.wrong.to_string()),
    ("doubts", |row| row.figures.doubts.to_string()),
    ("reviewers", |row| Vec::from_iter(row.figures.reviewers.iter().map(String::as_str)).join(", ")),
];

fn rate_records(rates: Vec<ErrorRate>) -> Vec<Vec<String>> {
    let head = ["criterion", "name", "claims", "judged", "partly", "wrong", "percent_wrong"].map(String::from).to_vec();
    let record = |ErrorRate { criterion, name, claims, percent_wrong }| {
        let counts = [claims.total, claims.judged, claims.partly, claims.wrong].map(|count| count.to_string());
        [criterion, name].into_iter().chain(counts).chain([or_empty(percent_wrong)]).collect()
    };
    [head].into_iter().chain(rates.into_iter().map(record)).collect()
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// RFC 4180. Without the byte order mark, Excel would not read it as UTF-8.
fn csv(records: &[Vec<String>]) -> String {
    let line = |record: &Vec<String>| Vec::from_iter(record.iter().map(|text| cell(text))).join(",") + "\r\n";
    std::iter::once("\u{feff}".to_owned()).chain(records.iter().map(line)).collect()
}

/// A spreadsheet runs a cell that starts like a formula, even a quoted one, unless an apostrophe comes first.
fn cell(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', ';', '"', '\t', '\r', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        let record =
            ["=1+1", " @SUM(A1)", "-2", "a;=b", "say \"hi\", twice", "two\nlines", "3.8", "é"].map(String::from);
        let expected = "\u{feff}'=1+1,' @SUM(A1),'-2,\"a;=b\",\"say \"\"hi\"\", twice\",\"two\nlines\",3.8,é\r\n";
        assert_eq!(csv(&[record.to_vec()]), expected);
    }
}
