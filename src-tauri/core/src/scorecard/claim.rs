//! The statements of a card that evidence supports, each with a name that lasts.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Criterion, Evidence, Level, MechanismKind, Place, RatingRef, Scorecard, Status};
use crate::fingerprint::{fingerprint, fingerprint_of};

/// Names a claim through any reordering, rewording, repaired citation or new level.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct ClaimId(String);

/// The id without its wording, as in "C4 alt G2". JSON output has it, so it cannot follow [`title_of_claim`].
impl fmt::Display for ClaimId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.0.find(":gap:").map_or(self.0.len(), |at| at + ":gap".len());
        let parts = self.0[..end].split(':').filter(|part| *part != "default");
        f.write_str(&parts.collect::<Vec<_>>().join(" "))
    }
}

impl ClaimId {
    pub fn of_rating(at: &RatingRef) -> Self {
        Self::within(&at.criterion, at.mechanism, &at.parameter.to_string())
    }

    /// For a gap or a setup step that is being added.
    pub(crate) fn random() -> Self {
        Self(uuid::Uuid::new_v4().to_string())
    }

    /// For a gap or a setup step that a proposal adds.
    pub(crate) fn from_proposal(uid: &str) -> Self {
        Self(format!("proposed:{}", fingerprint(uid)))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    fn within(criterion: &str, mechanism: MechanismKind, name: &str) -> Self {
        let mechanism = if mechanism == MechanismKind::Alt { "alt" } else { "default" };
        Self(format!("{criterion}:{mechanism}:{name}"))
    }
}

/// The ids of a card's critical gaps and setup steps, in the card's order. The card's files have no place for them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct ItemIds {
    pub gaps: Vec<ClaimId>,
    pub steps: Vec<ClaimId>,
}

impl ItemIds {
    /// Ids made from the items' wording, so that two people who start from one card get the same ones.
    ///
    /// A gap's id spells its wording out, because stored verdicts are keyed that way.
    pub fn first_of(card: &Scorecard) -> Self {
        let gaps = card.critical_findings.iter().map(|gap| format!("{}:gap:{}", gap.criterion, gap.summary));
        let steps = card.safe_setup.iter().flat_map(|setup| &setup.steps);
        let steps = steps.map(|step| format!("setup:{}", fingerprint(&step.setup)));
        Self { gaps: made_distinct(gaps), steps: made_distinct(steps) }
    }

    /// The same ids with no wording in them, for an audit that keeps no earlier card.
    pub fn without_wording(self) -> Self {
        let gaps = self.gaps.iter().map(|id| ClaimId(fingerprint(&id.0))).collect();
        Self { gaps, ..self }
    }

    pub fn fits(&self, card: &Scorecard) -> bool {
        let steps = card.safe_setup.as_ref().map_or(0, |setup| setup.steps.len());
        self.gaps.len() == card.critical_findings.len() && self.steps.len() == steps
    }

    /// `None` unless the place is a gap or a setup step.
    pub fn id_at(&self, place: &Place) -> Option<&ClaimId> {
        match place {
            Place::Gap { index } => self.gaps.get((*index)?),
            Place::Setup { index } => self.steps.get((*index)?),
            _ => None,
        }
    }

    pub fn place_of(&self, id: &ClaimId) -> Option<Place> {
        let position = |ids: &[ClaimId]| ids.iter().position(|other| other == id);
        let gap = position(&self.gaps).map(|index| Place::Gap { index: Some(index) });
        gap.or_else(|| position(&self.steps).map(|index| Place::Setup { index: Some(index) }))
    }

    /// Where a place is now, given the ids as they were. A removed item gives its section as a whole.
    pub fn follow(&self, place: &Place, before: &ItemIds) -> Place {
        let Some(id) = before.id_at(place) else { return place.clone() };
        self.place_of(id).unwrap_or(match place {
            Place::Gap { .. } => Place::Gap { index: None },
            _ => Place::Setup { index: None },
        })
    }
}

fn made_distinct(names: impl Iterator<Item = String>) -> Vec<ClaimId> {
    let mut ids: Vec<ClaimId> = Vec::new();
    for name in names {
        let mut id = ClaimId(name);
        if ids.contains(&id) {
            id.0 += &format!(" #{}", ids.len() + 1);
        }
        ids.push(id);
    }
    ids
}

/// A rating, a cap, the absence of a criterion, a critical gap or a setup step. Its place tells which.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct Claim {
    pub id: ClaimId,
    pub place: Place,
    pub criterion: String,
    /// Of a rating.
    pub level: Option<Level>,
    pub status: Status,
    /// The id of a cap.
    pub cap: Option<String>,
    /// The finding, the cap's reason, the absent criterion's summary, the gap, or the step's How.
    pub text: String,
    /// The card has none for a cap.
    pub evidence: Vec<Evidence>,
}

/// As in "C4 S", "C4 cap G2" or "Critical gap 2". It never quotes the card.
pub(crate) fn title_of_claim(place: &Place, cap: Option<&str>) -> String {
    match (place, cap) {
        (_, Some(cap)) => format!("{place} cap {cap}"),
        (Place::Criterion { .. }, None) => format!("{place} structural absence"),
        (_, None) => place.to_string(),
    }
}

impl Claim {
    pub fn title(&self) -> String {
        title_of_claim(&self.place, self.cap.as_deref())
    }

    /// The claims whose evidence it rests on: itself, or for a cap its mechanism's ratings, which are among `all`.
    pub fn grounds<'a>(&'a self, all: &'a [Claim]) -> Vec<&'a Claim> {
        let Place::Mechanism { criterion, mechanism } = &self.place else { return vec![self] };
        let is_of_mechanism = |at: &RatingRef| at.criterion == *criterion && at.mechanism == *mechanism;
        all.iter().filter(|other| matches!(&other.place, Place::Rating(at) if is_of_mechanism(at))).collect()
    }

    /// Changes with what the claim says or cites. Its position, quotes and captured text do not count.
    pub fn fingerprint(&self) -> String {
        let cited: Vec<_> = self.evidence.iter().map(|item| (item.label(), item.note())).collect();
        fingerprint_of(&(&self.criterion, self.level, self.status, &self.cap, &self.text, cited))
    }

    /// Whether it says or cites something that `earlier` did not. Evidence that was only taken away does not count.
    pub fn goes_beyond(&self, earlier: &Claim) -> bool {
        let was_cited = |item: &Evidence| earlier.evidence.iter().any(|other| other.label() == item.label());
        let says_the_same = (self.level, self.status, &self.text) == (earlier.level, earlier.status, &earlier.text);
        !says_the_same || !self.evidence.iter().all(was_cited)
    }

    fn new(id: ClaimId, place: Place, criterion: &str, text: &str, evidence: &[Evidence]) -> Self {
        let (criterion, text, evidence) = (criterion.to_owned(), text.to_owned(), evidence.to_vec());
        Self { id, place, criterion, level: None, status: Status::Verified, cap: None, text, evidence }
    }
}

impl Scorecard {
    /// The claims in force: those of the criteria in order, then the critical gaps, then the setup steps.
    pub(crate) fn claims(&self, ids: &ItemIds) -> Vec<Claim> {
        let mut claims: Vec<Claim> = self.criteria.iter().flat_map(claims_of).collect();
        for (index, (gap, id)) in self.critical_findings.iter().zip(&ids.gaps).enumerate() {
            let place = Place::Gap { index: Some(index) };
            claims.push(Claim::new(id.clone(), place, &gap.criterion, &gap.summary, &gap.evidence));
        }
        let steps = self.safe_setup.iter().flat_map(|setup| &setup.steps);
        for (index, (step, id)) in steps.zip(&ids.steps).enumerate() {
            let place = Place::Setup { index: Some(index) };
            claims.push(Claim::new(id.clone(), place, &step.criterion, &step.how, &step.evidence));
        }
        // An imported card may give a criterion or a cap twice.
        let mut seen = std::collections::HashSet::new();
        claims.retain(|claim| seen.insert(claim.id.clone()));
        claims
    }
}

fn claims_of(criterion: &Criterion) -> Vec<Claim> {
    let name = &criterion.id;
    let mut claims = Vec::new();
    if criterion.structural_absence {
        let (id, place) = (ClaimId(format!("{name}:absent")), Place::Criterion { criterion: name.clone() });
        claims.push(Claim::new(id, place, name, &criterion.summary, &criterion.absence_evidence));
    }
    for (mechanism, rated) in criterion.mechanisms() {
        for (parameter, rating) in rated.ratings.iter() {
            let at = RatingRef { criterion: name.clone(), mechanism, parameter };
            let claim = Claim::new(ClaimId::of_rating(&at), Place::Rating(at), name, &rating.finding, &rating.evidence);
            claims.push(Claim { level: rating.level, status: rating.status, ..claim });
        }
        for cap in &rated.caps {
            let place = Place::Mechanism { criterion: name.clone(), mechanism };
            let claim = Claim::new(ClaimId::within(name, mechanism, &cap.id), place, name, &cap.reason, &[]);
            claims.push(Claim { cap: Some(cap.id.clone()), ..claim });
        }
    }
    claims
}
