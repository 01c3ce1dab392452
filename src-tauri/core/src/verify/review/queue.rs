//! The order in which a person should judge the claims.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::Serialize;
use ts_rs::TS;

use super::claims::{Claim, claims};
use super::{BlindLevel, ClaimEvidence, ClaimId, ClaimKind, Judgement, Review};
use crate::rubric::Rubric;
use crate::scorecard::{Citation, Place, Points, Scorecard, Status};

/// One claim, as the card has it now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "QueueStep")]
pub struct Step {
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

/// Highest stake first; each claim brings with it those that share one of its citations.
///
/// The order comes from the card as imported, so no verdict or correction changes it. New claims go last.
pub fn queue(rubric: &Rubric, card: &Scorecard, review: &Review) -> Vec<Step> {
    let mut current = claims(rubric, card);
    let mut groups = grouped(claims(rubric, review.starting_point(card)));
    let is_new = |claim: &&Claim| groups.iter().flat_map(|group| &group.claims).all(|known| known.id != claim.id);
    let new: Vec<Group> =
        current.iter().filter(is_new).map(|claim| Group { shared: None, claims: vec![claim.clone()] }).collect();
    groups.extend(new);
    let mut steps = Vec::new();
    for (group, Group { shared, claims }) in groups.into_iter().enumerate() {
        for imported in claims {
            let now = current.iter().position(|claim| claim.id == imported.id).map(|index| current.swap_remove(index));
            let (withdrawn, stake) = (now.is_none(), imported.stake);
            // The position of the shared citation as imported, so that it stays first once it is repaired.
            let first =
                shared.as_ref().and_then(|shared| citations(&imported).find(|(_, cited)| is_same(cited, shared)));
            let first = first.map(|(index, _)| index);
            let Claim { id, place, criterion, kind, text, mut evidence, .. } = now.unwrap_or(imported);
            evidence.sort_by_key(|item| Some(item.index) != first);
            let (verdict, blind_level) = (review.verdicts.get(&id).cloned(), review.blind_levels.get(&id).cloned());
            let shared = shared.as_ref().map(Citation::to_string);
            steps.push(Step {
                id,
                place,
                criterion,
                kind,
                claim: text,
                evidence,
                stake,
                group,
                shared,
                withdrawn,
                verdict,
                blind_level,
            });
        }
    }
    steps
}

struct Group {
    shared: Option<Citation>,
    claims: Vec<Claim>,
}

/// A group has one citation. Following every shared one would join most of a card into a single group.
fn grouped(mut claims: Vec<Claim>) -> Vec<Group> {
    claims.sort_by_key(|claim| {
        let is_inferred = matches!(claim.kind, ClaimKind::Rating { status: Status::Inferred, .. });
        Reverse((claim.stake, claim.evidence.is_empty() || is_inferred))
    });
    let (mut waiting, mut groups) = (VecDeque::from(claims), Vec::new());
    while let Some(leader) = waiting.pop_front() {
        let cites = |claim: &Claim, citation: &Citation| citations(claim).any(|(_, other)| is_same(citation, other));
        let sharers = |citation: &Citation| waiting.iter().filter(|claim| cites(claim, citation)).count();
        let most_shared = citations(&leader)
            .map(|(_, citation)| (sharers(citation), citation))
            .min_by_key(|(count, _)| Reverse(*count));
        let shared = most_shared.filter(|(count, _)| *count > 0).map(|(_, citation)| citation.clone());
        let (followers, rest): (VecDeque<_>, _) =
            waiting.into_iter().partition(|claim| shared.as_ref().is_some_and(|shared| cites(claim, shared)));
        waiting = rest;
        groups.push(Group { shared, claims: [leader].into_iter().chain(followers).collect() });
    }
    groups
}

/// A claim's own citations, each with its position; a cap only borrows its ratings'.
fn citations(claim: &Claim) -> impl Iterator<Item = (usize, &Citation)> {
    let own = claim.evidence.iter().filter(|item| item.place == claim.place);
    own.filter_map(|item| Some((item.index, item.evidence.citation()?)))
}

fn is_same(a: &Citation, b: &Citation) -> bool {
    a.file == b.file && a.lines.overlaps(b.lines)
}
