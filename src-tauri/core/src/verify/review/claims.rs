//! The claims of a card that a person can judge, and what rides on each.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rubric::Rubric;
use crate::scorecard::*;

/// Names a claim by what it is about, so that it survives reordering, a repaired citation and a new level.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct ClaimId(String);

/// Short, as in "C4 S" or "C4 alt G2". It never quotes the card.
impl std::fmt::Display for ClaimId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let end = self.0.find(":gap:").map_or(self.0.len(), |at| at + ":gap".len());
        let parts = self.0[..end].split(':').filter(|part| *part != "default");
        f.write_str(&parts.collect::<Vec<_>>().join(" "))
    }
}

impl ClaimId {
    pub fn of_rating(at: &RatingRef) -> Self {
        Self::within(&at.criterion, at.mechanism, &at.parameter.to_string())
    }

    fn within(criterion: &str, mechanism: MechanismKind, name: &str) -> Self {
        Self(format!("{criterion}:{}:{name}", if mechanism == MechanismKind::Alt { "alt" } else { "default" }))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ClaimKind {
    Rating { level: Option<Level>, status: Status },
    Cap { id: String },
    Absence,
    Gap,
}

/// A piece of evidence with its address in the card, which is where a repair goes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ClaimEvidence {
    pub place: Place,
    pub index: usize,
    pub evidence: Evidence,
}

#[derive(Debug, Clone)]
pub struct Claim {
    pub id: ClaimId,
    pub place: Place,
    pub criterion: String,
    pub kind: ClaimKind,
    pub text: String,
    pub evidence: Vec<ClaimEvidence>,
    pub stake: Points,
}

/// In the order of the details, then the critical gaps.
pub fn claims(rubric: &Rubric, card: &Scorecard) -> Vec<Claim> {
    let mut claims = Vec::new();
    for criterion in &card.criteria {
        let id = &criterion.id;
        let mut claim = |name: ClaimId, place: Place, kind, text: &str, evidence, stake| {
            claims.push(Claim { id: name, place, criterion: id.clone(), kind, text: text.into(), evidence, stake });
        };
        if criterion.structural_absence {
            let place = Place::Criterion { criterion: id.clone() };
            let evidence = addressed(&place, &criterion.absence_evidence);
            claim(
                ClaimId(format!("{id}:absent")),
                place,
                ClaimKind::Absence,
                &criterion.summary,
                evidence,
                Points::FULL,
            );
        }
        for (mechanism, rated) in criterion.mechanisms() {
            let mut all_evidence: Vec<ClaimEvidence> = Vec::new();
            for (parameter, rating) in rated.ratings.iter() {
                let at = RatingRef { criterion: id.clone(), mechanism, parameter };
                let place = Place::Rating(at.clone());
                let evidence = addressed(&place, &rating.evidence);
                let is_new = |item: &&ClaimEvidence| all_evidence.iter().all(|known| known.evidence != item.evidence);
                all_evidence.extend(evidence.iter().filter(is_new).cloned().collect::<Vec<_>>());
                let kind = ClaimKind::Rating { level: rating.level, status: rating.status };
                let stake = rating_stake(rubric, card, &at, rating.level);
                claim(ClaimId::of_rating(&at), place, kind, &rating.finding, evidence, stake);
            }
            // A cap has no evidence of its own: it rests on that of its mechanism's ratings.
            for cap in &rated.caps {
                let place = Place::Mechanism { criterion: id.clone(), mechanism };
                let (kind, stake) =
                    (ClaimKind::Cap { id: cap.id.clone() }, cap_stake(rubric, criterion, mechanism, cap));
                claim(ClaimId::within(id, mechanism, &cap.id), place, kind, &cap.reason, all_evidence.clone(), stake);
            }
        }
    }
    for (index, gap) in card.critical_findings.iter().enumerate() {
        let place = Place::Gap { index: Some(index) };
        claims.push(Claim {
            // A gap has no name but its words. Reworded, it is another claim.
            id: ClaimId(format!("{}:gap:{}", gap.criterion, gap.summary)),
            criterion: gap.criterion.clone(),
            kind: ClaimKind::Gap,
            text: gap.summary.clone(),
            evidence: addressed(&place, &gap.evidence),
            stake: Points(0),
            place,
        });
    }
    let mut seen = std::collections::HashSet::new();
    claims.retain(|claim| seen.insert(claim.id.clone()));
    claims
}

fn addressed(place: &Place, evidence: &[Evidence]) -> Vec<ClaimEvidence> {
    let address =
        |(index, item): (usize, &Evidence)| ClaimEvidence { place: place.clone(), index, evidence: item.clone() };
    evidence.iter().enumerate().map(address).collect()
}

/// The larger of two mistakes: the control is not there at all, or it is a level better than rated.
fn rating_stake(rubric: &Rubric, card: &Scorecard, at: &RatingRef, level: Option<Level>) -> Points {
    let higher = Level::from_number(u64::from(level.map_or(0, Level::number)) + 1);
    let moves =
        [Level::L0].into_iter().chain(higher).map(|level| gain_at_level(rubric, card, at, level).0.unsigned_abs());
    Points(moves.max().unwrap_or(0))
}

fn cap_stake(rubric: &Rubric, criterion: &Criterion, mechanism: MechanismKind, cap: &Cap) -> Points {
    let mut uncapped = criterion.clone();
    if let Some(mechanism) = uncapped.mechanism_mut(mechanism) {
        mechanism.caps.retain(|other| other.id != cap.id);
    }
    let scored = |criterion| score_criterion(rubric, criterion).counted().score.0;
    Points(scored(&uncapped).abs_diff(scored(criterion)))
}
