//! What the library lists and searches. All of it is derived from the audits, and rewritten with each save.

use anyhow::Result;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Audit, AuditId, Store, load};
use crate::rubric::{Parameter, PerParameter, Rubric};
use crate::scorecard::rules;
use crate::scorecard::{Criterion, CriterionScore, Level, Mechanism, MechanismKind, Rating, Severity, prose, score};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AuditState {
    Draft,
    /// Imported, and no person has judged any of it.
    Unverified,
    Verifying,
    Reauditing,
    Finished,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Summary {
    pub name: String,
    pub repo_url: String,
    pub subpath: String,
    pub commit: String,
    pub category: String,
    pub date: String,
    pub total: String,
    pub band: String,
    pub color: String,
    /// Each criterion's score as printed, in the card's order.
    pub criteria: Vec<String>,
    /// For each criterion: `SA`, its cap, or nothing.
    #[serde(default)]
    pub remarks: Vec<String>,
    pub rated: u32,
    pub ratable: u32,
    pub state: AuditState,
    /// Broken rules that need no repository.
    pub errors: usize,
    pub warnings: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ListedAudit {
    pub id: AuditId,
    pub touched: String,
    pub folder: Option<String>,
    pub deleted: bool,
    #[serde(flatten)]
    pub summary: Summary,
}

/// One rating of one audit, with what a reviewer needs to use it as a precedent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct IndexedRating {
    pub name: String,
    pub level: Level,
    pub finding: String,
    pub is_alt: bool,
    /// The mechanism's S, C, D and B.
    pub levels: Vec<Option<Level>>,
    /// The caps that the reviewer set.
    pub caps: Vec<String>,
}

impl Store {
    /// Every audit, deleted ones too, the last touched first.
    pub fn list(&self) -> Result<Vec<ListedAudit>> {
        self.read(|db| {
            let mut query =
                db.prepare("SELECT id, touched, folder, deleted, summary FROM audits ORDER BY touched DESC, id DESC")?;
            let rows = query.query_and_then([], |row| {
                let summary = serde_json::from_str(row.get_ref(4)?.as_str()?)?;
                Ok(ListedAudit {
                    id: row.get(0)?,
                    touched: row.get(1)?,
                    folder: row.get(2)?,
                    deleted: row.get(3)?,
                    summary,
                })
            })?;
            rows.collect()
        })
    }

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

    /// How every audit that is not deleted rates one parameter of one criterion.
    pub fn ratings_of(&self, criterion: &str, parameter: Parameter) -> Result<Vec<(AuditId, IndexedRating)>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT audit, rating FROM ratings JOIN audits ON audits.id = audit
                 WHERE criterion = ? AND parameter = ? AND NOT deleted",
            )?;
            let rows = query.query_and_then([criterion, &parameter.to_string()], |row| {
                Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
            })?;
            rows.collect()
        })
    }

    /// Derives everything again, as is needed when the rubric changes.
    pub fn reindex(&self, rubric: &Rubric) -> Result<()> {
        self.write(|db| {
            let ids: Vec<AuditId> =
                db.prepare("SELECT id FROM audits")?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
            // A damaged audit keeps its old row and says so when it is opened. It must not lock the others out.
            let mut whole = ids.into_iter().filter_map(|id| Some((id, load(db, id).ok()?)));
            whole.try_for_each(|(id, audit)| refresh(db, rubric, id, &audit))
        })
    }
}

pub(super) fn refresh(db: &Connection, rubric: &Rubric, id: AuditId, audit: &Audit) -> Result<()> {
    let summary = summarize(rubric, audit);
    db.execute("UPDATE audits SET summary = ? WHERE id = ?", params![serde_json::to_string(&summary)?, id])?;
    db.execute("REPLACE INTO words (rowid, text) VALUES (?, ?)", params![id, searchable_text(audit)])?;

    db.execute("DELETE FROM ratings WHERE audit = ?", [id])?;
    let mut insert = db.prepare_cached("INSERT INTO ratings VALUES (?, ?, ?, ?)")?;
    for criterion in &audit.sheet.card.criteria {
        for (parameter, rating) in indexed_ratings(&summary.name, criterion) {
            insert.execute(params![id, criterion.id, parameter.to_string(), serde_json::to_string(&rating)?])?;
        }
    }
    Ok(())
}

/// An absent criterion stands as four SA ratings, each with its summary for a finding.
fn indexed_ratings(name: &str, criterion: &Criterion) -> Vec<(Parameter, IndexedRating)> {
    let absent = Rating { level: Some(Level::SA), finding: criterion.summary.clone(), ..Rating::default() };
    let absent = Mechanism { ratings: PerParameter::from_fn(|_| absent.clone()), ..Mechanism::default() };
    let mechanisms =
        criterion.mechanisms().chain(criterion.structural_absence.then_some((MechanismKind::Default, &absent)));
    let of_mechanism = |(kind, mechanism): (MechanismKind, &Mechanism)| -> Vec<_> {
        let index = |rating: &Rating| {
            Some(IndexedRating {
                name: name.to_owned(),
                level: rating.level?,
                finding: prose::to_typed(&rating.finding),
                is_alt: kind == MechanismKind::Alt,
                levels: mechanism.ratings.iter().map(|(_, rating)| rating.level).collect(),
                caps: mechanism.caps.iter().map(|cap| cap.id.clone()).collect(),
            })
        };
        mechanism.ratings.iter().filter_map(|(parameter, rating)| Some((parameter, index(rating)?))).collect()
    };
    mechanisms.flat_map(of_mechanism).collect()
}

fn summarize(rubric: &Rubric, audit: &Audit) -> Summary {
    let card = &audit.sheet.card;
    let scores = score(rubric, card);
    let problems = rules::check(rubric, card, audit.strictness());
    let file_errors =
        audit.review.iter().flat_map(|review| &review.findings).filter(|finding| finding.severity == Severity::Error);
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    Summary {
        name: prose::to_typed(&card.name),
        repo_url: card.repo_url.clone(),
        subpath: card.subpath.clone(),
        commit: card.pinned_commit.clone(),
        category: card.category.clone(),
        date: card.scored_date.clone(),
        total: scores.total.to_string(),
        band: scores.band.label,
        color: scores.band.color,
        criteria: scores.criteria.iter().map(|criterion| criterion.counted().score.to_string()).collect(),
        remarks: scores.criteria.iter().map(remark).collect(),
        rated: scores.rated,
        ratable: scores.ratable,
        state: audit.queue_state(rubric).unwrap_or(if errors > 0 { AuditState::Draft } else { AuditState::Finished }),
        errors: errors + file_errors.count(),
        warnings: problems.len() - errors + audit.outdated_ratings(rubric).count(),
    }
}

fn remark(scored: &CriterionScore) -> String {
    if scored.absent {
        Level::SA.to_string()
    } else {
        scored.counted().cap.as_ref().map(|cap| cap.id.clone()).unwrap_or_default()
    }
}

fn searchable_text(audit: &Audit) -> String {
    let mut card = audit.sheet.card.clone();
    let mut parts = vec![card.repo_url.clone(), card.pinned_commit.clone()];
    parts.extend(card.evidence().filter_map(|(_, _, item)| Some(item.citation()?.file.clone())));
    parts.extend(card.criteria.iter().flat_map(|criterion| &criterion.default.caps).map(|cap| cap.id.clone()));
    card.for_each_prose(|_, text| parts.push(prose::to_typed(text)));
    parts.join("\n")
}
