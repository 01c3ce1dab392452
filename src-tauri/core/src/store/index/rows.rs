//! The rows that the library lists.

use anyhow::Result;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::audit::problems::{ProblemCounts, ProblemList};
use crate::audit::verdicts::QueuedClaim;
use crate::audit::{Document, Job};
use crate::cancel::Cancel;
use crate::fingerprint::fingerprint_of;
use crate::reaudit::{self, Drift};
use crate::rubric::Rubric;
use crate::scorecard::{CriterionScore, Level, Scorecard, prose, score};
use crate::store::figures::AuditFigures;
use crate::store::{AuditId, Store, load};
use crate::verify::EvidenceTally;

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
    /// As the audit itself counts them. Its evidence is among them once it has been checked against a clone.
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

impl ListedAudit {
    /// The same for every audit of one project.
    pub(crate) fn project(&self) -> String {
        let Summary { repo_url, subpath, .. } = &self.summary;
        let place = if repo_url.is_empty() { self.folder.clone().unwrap_or_default() } else { repo_url.to_lowercase() };
        format!("{place} {subpath}")
    }
}

/// A row of the library, with what is known of its checks and its verification.
#[derive(Debug, Clone, Serialize, TS)]
pub struct LibraryRow {
    #[serde(flatten)]
    pub(crate) audit: ListedAudit,
    pub(crate) project: String,
    /// Its problems, as the window counts them.
    pub(crate) counts: ProblemCounts,
    pub(crate) evidence: Option<EvidenceTally>,
    /// Its code is read at another commit than the pinned one.
    pub(crate) is_stand_in: bool,
    #[serde(flatten)]
    pub(crate) figures: AuditFigures,
    pub(crate) drift: Option<Drift>,
    pub(crate) failure: Option<String>,
}

impl LibraryRow {
    pub fn audit(&self) -> &ListedAudit {
        &self.audit
    }

    /// Citations and searches together. `None` until they have been checked against a clone.
    pub fn evidence(&self) -> Option<EvidenceTally> {
        self.evidence
    }
}

/// What the checks last said of an audit. It stands until the audit changes in a way that could alter it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct LastCheck {
    key: String,
    counts: ProblemCounts,
    is_draft: bool,
    evidence: Option<EvidenceTally>,
}

impl LastCheck {
    fn new(document: &Document, problems: &ProblemList) -> Self {
        let ProblemList { citations, searches, .. } = problems;
        let evidence = problems.commit.is_some().then_some(EvidenceTally {
            ok: citations.ok + searches.ok,
            failed: citations.failed + searches.failed,
            unchecked: citations.unchecked + searches.unchecked,
        });
        let is_draft = problems.makes_draft(document.audit.job());
        Self { key: document.checks_key(), counts: problems.counts, is_draft, evidence }
    }
}

/// All that a row has beyond its summary, which is released and cannot grow. It is in the column `checked`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct RowFacts {
    check: LastCheck,
    figures: AuditFigures,
    /// A fingerprint of what the card cites. The drift stands while that does.
    evidence_key: String,
    drift: Option<Drift>,
    /// Why the last work on many audits failed for this one.
    failure: Option<String>,
}

impl RowFacts {
    fn parse(json: Option<&str>) -> Result<Self> {
        Ok(json.map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    fn stored(db: &Connection, id: AuditId) -> Result<Self> {
        let json: Option<String> = db.query_row("SELECT checked FROM audits WHERE id = ?", [id], |row| row.get(0))?;
        Self::parse(json.as_deref())
    }

    fn store(&self, db: &Connection, id: AuditId) -> Result<()> {
        db.execute("UPDATE audits SET checked = ? WHERE id = ?", params![serde_json::to_string(self)?, id])?;
        Ok(())
    }
}

impl Store {
    /// Every audit, deleted ones too, the last touched first.
    pub(crate) fn rows(&self) -> Result<Vec<LibraryRow>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT id, touched, folder, deleted, summary, checked, stand_in IS NOT NULL
                 FROM audits ORDER BY touched DESC, id DESC",
            )?;
            let rows = query.query_and_then([], |row| {
                let summary = serde_json::from_str(row.get_ref(4)?.as_str()?)?;
                let RowFacts { check, figures, drift, failure, .. } =
                    RowFacts::parse(row.get_ref(5)?.as_str_or_null()?)?;
                let audit = ListedAudit {
                    id: row.get(0)?,
                    touched: row.get(1)?,
                    folder: row.get(2)?,
                    deleted: row.get(3)?,
                    summary,
                };
                let (project, is_stand_in, LastCheck { counts, evidence, .. }) = (audit.project(), row.get(6)?, check);
                Ok(LibraryRow { audit, project, counts, evidence, is_stand_in, figures, drift, failure })
            })?;
            rows.collect()
        })
    }

    /// The same without the counts.
    pub fn list(&self) -> Result<Vec<ListedAudit>> {
        Ok(self.rows()?.into_iter().map(|row| row.audit).collect())
    }

    /// Lets the library's row count what a check against the clone found, unless the audit has changed meanwhile.
    pub(crate) fn keep_check(
        &self,
        rubric: &Rubric,
        id: AuditId,
        document: &Document,
        problems: &ProblemList,
    ) -> Result<()> {
        let check = LastCheck::new(document, problems);
        let with_news = |db: &Connection| -> Result<_> {
            let last = RowFacts::stored(db, id)?;
            // A check that reached the code has got past whatever failed before.
            let failure = last.failure.clone().filter(|_| check.evidence.is_none());
            let facts = RowFacts { check: check.clone(), failure, ..last.clone() };
            Ok((last.check.key == check.key && facts != last).then_some(facts))
        };
        if self.read(|db| with_news(db))?.is_none() {
            return Ok(());
        }
        self.write(|db| match with_news(db)? {
            Some(facts) => write_row(db, rubric, id, &load(db, id)?, facts).map(drop),
            None => Ok(()),
        })
    }

    pub(crate) fn keep_drift(&self, id: AuditId, drift: &Drift) -> Result<()> {
        self.write(|db| RowFacts { drift: Some(drift.clone()), ..RowFacts::stored(db, id)? }.store(db, id))
    }

    pub(crate) fn keep_failure(&self, id: AuditId, failure: Option<String>) -> Result<()> {
        self.write(|db| {
            let last = RowFacts::stored(db, id)?;
            if last.failure == failure { Ok(()) } else { RowFacts { failure, ..last }.store(db, id) }
        })
    }
}

/// Returns the audit's queue of claims, which is slow to make.
pub(super) fn refresh(db: &Connection, rubric: &Rubric, id: AuditId, document: &Document) -> Result<Vec<QueuedClaim>> {
    let mut facts = RowFacts::stored(db, id)?;
    if facts.check.key != document.checks_key() {
        facts.check = LastCheck::new(document, &document.problem_list(rubric, None, &Cancel::default())?);
    }
    write_row(db, rubric, id, document, facts)
}

/// Enough for new proposals, which leave the card as it is.
pub(in crate::store) fn refresh_figures(
    db: &Connection,
    rubric: &Rubric,
    id: AuditId,
    document: &Document,
) -> Result<()> {
    write_row(db, rubric, id, document, RowFacts::stored(db, id)?).map(drop)
}

fn write_row(
    db: &Connection,
    rubric: &Rubric,
    id: AuditId,
    document: &Document,
    facts: RowFacts,
) -> Result<Vec<QueuedClaim>> {
    let (card, queue) = (document.card(), document.claim_queue(rubric));
    let summary = summarize(rubric, card, state(rubric, document, &queue, &facts.check), facts.check.counts);
    db.execute("UPDATE audits SET summary = ? WHERE id = ?", params![serde_json::to_string(&summary)?, id])?;
    let cited: Vec<_> = card.evidence().map(|(.., item)| item.label()).collect();
    let evidence_key = fingerprint_of(&(&card.pinned_commit, cited));
    let drift = facts.drift.filter(|_| facts.evidence_key == evidence_key);
    RowFacts { figures: AuditFigures::of(rubric, document, &queue), evidence_key, drift, ..facts }.store(db, id)?;
    Ok(queue)
}

fn state(rubric: &Rubric, document: &Document, queue: &[QueuedClaim], check: &LastCheck) -> AuditState {
    let audit = &document.audit;
    let has_open_steps = |carry| {
        !reaudit::unresolved(rubric, document.card(), carry).is_empty()
            || document.prose_steps().iter().any(|step| step.is_open)
    };
    match audit.job() {
        Job::Reaudit if audit.carry.as_ref().is_some_and(has_open_steps) => AuditState::Reauditing,
        Job::Verify if audit.review.iter().all(|review| review.verdicts.is_empty()) => AuditState::Unverified,
        Job::Verify if queue.iter().any(|claim| claim.is_open) => AuditState::Verifying,
        _ if check.is_draft => AuditState::Draft,
        _ => AuditState::Finished,
    }
}

fn summarize(rubric: &Rubric, card: &Scorecard, state: AuditState, counts: ProblemCounts) -> Summary {
    let scores = score(rubric, card);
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
        state,
        errors: counts.errors,
        warnings: counts.warnings,
    }
}

fn remark(scored: &CriterionScore) -> String {
    if scored.absent {
        Level::SA.to_string()
    } else {
        scored.counted().cap.as_ref().map(|cap| cap.id.clone()).unwrap_or_default()
    }
}
