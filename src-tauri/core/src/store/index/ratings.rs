//! Every audit's ratings, for use as precedents.

use anyhow::Result;
use rusqlite::{Connection, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::audit::Document;
use crate::audit::overall_verdict::OverallVerdict;
use crate::audit::verdicts::QueuedClaim;
use crate::rubric::{Parameter, PerParameter};
use crate::scorecard::{Criterion, Level, Mechanism, MechanismKind, Place, Rating, RatingRef, prose};
use crate::store::{AuditId, Store};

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
    pub verdict: Option<OverallVerdict>,
}

impl Store {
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
}

/// `queue` is the document's.
pub(super) fn refresh(db: &Connection, id: AuditId, document: &Document, queue: &[QueuedClaim]) -> Result<()> {
    let (name, verdicts) = (prose::to_typed(&document.card().name), verdicts_by_place(document, queue));
    db.execute("DELETE FROM ratings WHERE audit = ?", [id])?;
    let mut insert = db.prepare_cached("INSERT INTO ratings VALUES (?, ?, ?, ?)")?;
    for criterion in &document.card().criteria {
        for (parameter, rating) in indexed_ratings(&name, criterion) {
            let place = place_of_claim(criterion, parameter, &rating);
            let verdict = verdicts.iter().find(|(at, _)| *at == place).map(|(_, verdict)| verdict.clone());
            let json = serde_json::to_string(&JudgedRating { rating, verdict })?;
            insert.execute(params![id, criterion.id, parameter.to_string(), json])?;
        }
    }
    Ok(())
}

fn verdicts_by_place(document: &Document, queue: &[QueuedClaim]) -> Vec<(Place, OverallVerdict)> {
    if document.audit.carry.is_none() {
        return queue.iter().filter_map(|claim| Some((claim.step.place.clone(), claim.overall.clone()?))).collect();
    }
    let standing = document.standing_verdicts();
    let claims = document.once_judged_claims().into_iter();
    claims.filter_map(|claim| Some((claim.place, OverallVerdict::of(&claim.id, &standing)?))).collect()
}

fn place_of_claim(criterion: &Criterion, parameter: Parameter, rating: &IndexedRating) -> Place {
    if criterion.structural_absence {
        return Place::Criterion { criterion: criterion.id.clone() };
    }
    let mechanism = if rating.is_alt { MechanismKind::Alt } else { MechanismKind::Default };
    Place::Rating(RatingRef { criterion: criterion.id.clone(), mechanism, parameter })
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
