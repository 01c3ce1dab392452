//! What the library lists and searches. All of it is derived from the audits, and rewritten with each save.

use anyhow::Result;
use rusqlite::{Connection, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::figures::{AuditFigures, RatingVerdict};
use super::{AuditId, Store, load};
use crate::audit::problems::{ProblemCounts, ProblemList};
use crate::audit::verdicts::QueuedClaim;
use crate::audit::{Document, Job};
use crate::cancel::Cancel;
use crate::fingerprint::{fingerprint, fingerprint_of};
use crate::formats::{self, Format, WriteOptions};
use crate::reaudit::{self, Drift};
use crate::rubric::{Parameter, PerParameter, Rubric};
use crate::scorecard::*;
use crate::verify::{EvidenceTally, Review};

/// Raise it when more is derived, so that stored rows are derived again.
pub(crate) const INDEX_FORM: u32 = 2;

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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct JudgedRating {
    #[serde(flatten)]
    pub rating: IndexedRating,
    pub verdict: Option<RatingVerdict>,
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
        self.ratings_as(criterion, parameter)
    }

    pub(crate) fn judged_ratings_of(
        &self,
        criterion: &str,
        parameter: Parameter,
    ) -> Result<Vec<(AuditId, JudgedRating)>> {
        self.ratings_as(criterion, parameter)
    }

    fn ratings_as<T: DeserializeOwned>(&self, criterion: &str, parameter: Parameter) -> Result<Vec<(AuditId, T)>> {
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
    let mut facts = RowFacts::stored(db, id)?;
    if facts.check.key != document.checks_key() {
        facts.check = LastCheck::new(document, &document.problem_list(rubric, None, &Cancel::default())?);
    }
    let queue = write_row(db, rubric, id, document, facts)?;
    db.execute("REPLACE INTO words (rowid, text) VALUES (?, ?)", params![id, searchable_text(document.card())])?;
    let lacks_key = db.query_row("SELECT card_key IS NULL FROM audits WHERE id = ?", [id], |row| row.get(0))?;
    if let (Some(review), true) = (&document.audit.review, lacks_key) {
        db.execute("UPDATE audits SET card_key = ? WHERE id = ?", params![card_key(review)?, id])?;
    }

    let name = prose::to_typed(&document.card().name);
    db.execute("DELETE FROM ratings WHERE audit = ?", [id])?;
    let mut insert = db.prepare_cached("INSERT INTO ratings VALUES (?, ?, ?, ?)")?;
    for criterion in &document.card().criteria {
        for (parameter, rating) in indexed_ratings(&name, criterion) {
            let verdict = claim_of(&queue, criterion, parameter, &rating).and_then(RatingVerdict::of);
            let json = serde_json::to_string(&JudgedRating { rating, verdict })?;
            insert.execute(params![id, criterion.id, parameter.to_string(), json])?;
        }
    }
    Ok(())
}

/// Enough for new proposals, which leave the card as it is.
pub(super) fn refresh_figures(db: &Connection, rubric: &Rubric, id: AuditId, document: &Document) -> Result<()> {
    write_row(db, rubric, id, document, RowFacts::stored(db, id)?).map(drop)
}

fn claim_of<'a>(
    queue: &'a [QueuedClaim],
    criterion: &Criterion,
    parameter: Parameter,
    rating: &IndexedRating,
) -> Option<&'a QueuedClaim> {
    let place = if criterion.structural_absence {
        Place::Criterion { criterion: criterion.id.clone() }
    } else {
        let mechanism = if rating.is_alt { MechanismKind::Alt } else { MechanismKind::Default };
        Place::Rating(RatingRef { criterion: criterion.id.clone(), mechanism, parameter })
    };
    queue.iter().find(|claim| claim.step.place == place)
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

/// The verification of the same card: from a file in another format, or from one that was only saved differently.
pub(super) fn find_same_card(db: &Connection, document: &Document) -> Result<Option<AuditId>> {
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

/// Returns the audit's queue of claims, which is slow to make.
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
    let has_open_steps = |carry| !reaudit::unresolved(rubric, document.card(), carry).is_empty();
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

fn searchable_text(card: &Scorecard) -> String {
    let mut card = card.clone();
    let mut parts = vec![card.repo_url.clone(), card.pinned_commit.clone()];
    parts.extend(card.evidence().filter_map(|(_, _, item)| Some(item.citation()?.file.clone())));
    parts.extend(card.criteria.iter().flat_map(|criterion| &criterion.default.caps).map(|cap| cap.id.clone()));
    card.for_each_prose(|_, text| parts.push(prose::to_typed(text)));
    parts.join("\n")
}
