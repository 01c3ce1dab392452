//! The order in which a person should judge the claims.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::Serialize;
use ts_rs::TS;

use super::stakes::stake;
use super::{BlindLevel, Judgement, Review};
use crate::rubric::Rubric;
use crate::scorecard::{
    Citation, Claim, ClaimId, Evidence, ItemIds, Level, Place, Points, Scorecard, Status, title_of_claim,
};

/// One claim in the queue of a verification, as the card has it now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ClaimStep {
    pub id: ClaimId,
    pub place: Place,
    pub criterion: String,
    pub kind: ClaimKind,
    /// Inline Markdown: the finding, the cap's reason, the summary of an absent criterion, or the gap.
    pub claim: String,
    /// The citation that the group shares comes first. It may be empty.
    pub evidence: Vec<ClaimEvidence>,
    /// How far a mistake in the claim as imported would move the total.
    pub stake: Points,
    /// Steps with the same number are adjacent.
    pub group: usize,
    /// The citation that the group's claims shared when imported, as `path:lines`. `None` for a step by itself.
    pub shared: Option<String>,
    /// The card no longer makes the claim. The step stays, as it was imported, so that the list does not shift.
    pub withdrawn: bool,
    pub verdict: Option<Judgement>,
    pub blind_level: Option<BlindLevel>,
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

impl ClaimStep {
    pub(crate) fn title(&self) -> String {
        let cap = if let ClaimKind::Cap { id } = &self.kind { Some(id.as_str()) } else { None };
        title_of_claim(&self.place, cap)
    }
}

/// Claims that are best judged one after another, each with its stake.
struct Group {
    shared: Option<Citation>,
    claims: Vec<(Claim, Points)>,
}

/// Highest stake first; each claim brings with it those that share one of its citations.
///
/// The order comes from the card as imported, so no verdict or correction changes it. New claims go last.
pub(crate) fn claim_steps(rubric: &Rubric, card: &Scorecard, ids: &ItemIds, review: &Review) -> Vec<ClaimStep> {
    let origin = review.starting_point(card);
    let imported = claims_to_judge(origin, &ItemIds::first_of(origin));
    let current = claims_to_judge(card, ids);

    let mut groups = grouped(imported.iter().map(|claim| (claim.clone(), stake(rubric, origin, claim))).collect());
    for added in current.iter().filter(|claim| imported.iter().all(|known| known.id != claim.id)) {
        groups.push(Group { shared: None, claims: vec![(added.clone(), stake(rubric, card, added))] });
    }

    let mut steps = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        for (first, stake) in &group.claims {
            let now = current.iter().find(|claim| claim.id == first.id);
            let claim = now.unwrap_or(first);
            let mut evidence = evidence_for(claim, if now.is_some() { &current } else { &imported });
            // Found by its position as imported, so that the shared citation stays first once it is repaired.
            let shared_at = group.shared.as_ref().and_then(|shared| position_of(shared, first));
            evidence.sort_by_key(|item| Some(item.index) != shared_at);
            steps.push(ClaimStep {
                id: claim.id.clone(),
                place: claim.place.clone(),
                criterion: claim.criterion.clone(),
                kind: kind_of(claim),
                claim: claim.text.clone(),
                evidence,
                stake: *stake,
                group: number,
                shared: group.shared.as_ref().map(Citation::to_string),
                withdrawn: now.is_none(),
                verdict: review.verdicts.get(&claim.id).cloned(),
                blind_level: review.blind_levels.get(&claim.id).cloned(),
            });
        }
    }
    steps
}

/// Setup steps are advice, and get no verdict.
fn claims_to_judge(card: &Scorecard, ids: &ItemIds) -> Vec<Claim> {
    let mut claims = card.claims(ids);
    claims.retain(|claim| !matches!(claim.place, Place::Setup { .. }));
    claims
}

fn kind_of(claim: &Claim) -> ClaimKind {
    match (&claim.place, &claim.cap) {
        (_, Some(cap)) => ClaimKind::Cap { id: cap.clone() },
        (Place::Rating(_), _) => ClaimKind::Rating { level: claim.level, status: claim.status },
        (Place::Criterion { .. }, _) => ClaimKind::Absence,
        _ => ClaimKind::Gap,
    }
}

/// A cap's ratings may cite the same lines, which it lists once.
fn evidence_for(claim: &Claim, all: &[Claim]) -> Vec<ClaimEvidence> {
    let mut listed: Vec<ClaimEvidence> = Vec::new();
    for item in claim.grounds(all).into_iter().flat_map(addressed) {
        if claim.cap.is_none() || listed.iter().all(|known| known.evidence != item.evidence) {
            listed.push(item);
        }
    }
    listed
}

fn addressed(claim: &Claim) -> impl Iterator<Item = ClaimEvidence> {
    let items = claim.evidence.iter().cloned().enumerate();
    items.map(|(index, evidence)| ClaimEvidence { place: claim.place.clone(), index, evidence })
}

/// A group has one citation. Following every shared one would join most of a card into a single group.
fn grouped(mut claims: Vec<(Claim, Points)>) -> Vec<Group> {
    claims.sort_by_key(|(claim, stake)| {
        let is_unsupported = claim.cap.is_none() && claim.evidence.is_empty();
        Reverse((*stake, is_unsupported || claim.status == Status::Inferred))
    });
    let mut waiting = VecDeque::from(claims);
    let mut groups = Vec::new();
    while let Some(leader) = waiting.pop_front() {
        let shared = most_shared_citation(&leader.0, &waiting);
        let follows = |(claim, _): &(Claim, Points)| shared.as_ref().is_some_and(|it| position_of(it, claim).is_some());
        let (followers, rest): (VecDeque<_>, _) = waiting.into_iter().partition(follows);
        waiting = rest;
        groups.push(Group { shared, claims: [leader].into_iter().chain(followers).collect() });
    }
    groups
}

fn most_shared_citation(leader: &Claim, others: &VecDeque<(Claim, Points)>) -> Option<Citation> {
    let sharers =
        |citation: &Citation| others.iter().filter(|(claim, _)| position_of(citation, claim).is_some()).count();
    let counted = leader.evidence.iter().filter_map(Evidence::citation).map(|citation| (sharers(citation), citation));
    let (count, citation) = counted.min_by_key(|(count, _)| Reverse(*count))?;
    (count > 0).then(|| citation.clone())
}

/// The first of a claim's citations that has a line in common with this one.
fn position_of(citation: &Citation, claim: &Claim) -> Option<usize> {
    let overlaps = |other: &Citation| other.file == citation.file && other.lines.overlaps(citation.lines);
    claim.evidence.iter().position(|item| item.citation().is_some_and(overlaps))
}
