//! Where each proposal stands: open, decided or out of date.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::model::{Proposal, Proposed, Ruling, RulingKind};
use crate::audit::Document;
use crate::scorecard::{ClaimId, Level, MechanismKind, RatingRef};
use crate::verify::Verdict;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ProposalState {
    Open,
    Accepted,
    Rejected,
    Outdated,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Standing<'a> {
    /// From 1, in the order of arrival.
    pub number: usize,
    pub proposal: &'a Proposal,
    pub state: ProposalState,
    pub ruling: Option<&'a Ruling>,
    /// Nobody has decided it, and its author has since proposed something else in its place.
    pub is_superseded: bool,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    Wrong,
    AnotherLevel,
    WordsOrEvidence,
}

impl Doubt {
    fn of(change: &Proposed) -> Self {
        match (change.verdict(), change.level()) {
            (Some(Verdict::Wrong), _) => Self::Wrong,
            (_, Some(_)) => Self::AnotherLevel,
            _ => Self::WordsOrEvidence,
        }
    }
}

impl Document {
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let claims = if self.proposals.is_empty() { Vec::new() } else { self.claims() };
        let mut newest_first: Vec<_> = self.proposals.iter().enumerate().collect();
        // A colleague's copy can bring an older proposal after a newer one.
        newest_first.sort_by_key(|(index, proposal)| std::cmp::Reverse((&proposal.time, *index)));
        let mut taken = HashSet::new();
        let mut standings = Vec::new();
        for (index, proposal) in newest_first {
            let change = &proposal.content.change;
            let mut has_successor = false;
            for slot in slots(change) {
                has_successor |= !taken.insert((&proposal.by, proposal.is_blind, slot));
            }
            let ruling = self.extras.rulings.get(&proposal.uid);
            let state = match ruling.map(|ruling| ruling.how) {
                Some(RulingKind::Accepted | RulingKind::Amended) => ProposalState::Accepted,
                Some(RulingKind::EvidenceOnly | RulingKind::Rejected) => ProposalState::Rejected,
                None if has_successor || !self.still_has(&proposal.basis, change, &claims) => ProposalState::Outdated,
                None => ProposalState::Open,
            };
            let is_superseded = has_successor && ruling.is_none();
            standings.push(Standing { number: index + 1, proposal, state, ruling, is_superseded });
        }
        standings.sort_by_key(|standing| standing.number);
        standings
    }

    /// Whether a proposal contradicts the card that was given to verify or re-audit. No decision changes that.
    pub fn is_doubt(&self, proposal: &Proposal) -> bool {
        let change = &proposal.content.change;
        let differs = |at: &RatingRef, level: Level| {
            self.origin().and_then(|card| card.level_at(at)).is_some_and(|given| given != level)
        };
        match change {
            Proposed::Rating { at, level, .. } => differs(at, *level),
            Proposed::Absence { criterion, .. } => ratings_of(criterion).any(|at| differs(&at, Level::SA)),
            _ => change.verdict().is_some_and(|verdict| verdict != Verdict::Supports),
        }
    }

    /// The claims that some model doubts, each with the gravest doubt.
    pub fn doubted_claims(&self, standings: &[Standing<'_>]) -> HashMap<ClaimId, Doubt> {
        let doubts = standings.iter().filter(|it| !it.is_superseded && self.is_doubt(it.proposal));
        let mut doubted = HashMap::new();
        for change in doubts.map(|it| &it.proposal.content.change) {
            let Some(claim) = change.claim() else { continue };
            let gravest = doubted.entry(claim).or_insert(Doubt::of(change));
            *gravest = Doubt::of(change).min(*gravest);
        }
        doubted
    }

    /// Whether a proposal tells a level where the reviewer has chosen none yet.
    pub fn awaits_own_level(&self, change: &Proposed) -> bool {
        let is_unrated = |at: RatingRef| self.card().level_at(&at).is_none();
        match change {
            Proposed::Rating { at, .. } => is_unrated(at.clone()),
            Proposed::Absence { criterion, .. } => ratings_of(criterion).all(is_unrated),
            Proposed::Fix { fix } => {
                ratings_of(&fix.criterion).filter(|at| at.parameter == fix.parameter).all(is_unrated)
            }
            _ => false,
        }
    }
}

fn ratings_of(criterion: &str) -> impl Iterator<Item = RatingRef> {
    let at = |parameter| RatingRef { criterion: criterion.to_owned(), mechanism: MechanismKind::Default, parameter };
    crate::rubric::Parameter::ALL.into_iter().map(at)
}

/// The things of which one author can only mean one version. What merely adds to the card has none.
fn slots(change: &Proposed) -> Vec<String> {
    vec![match change {
        Proposed::Absence { criterion, .. } => return ratings_of(criterion).map(|at| at.to_string()).collect(),
        Proposed::Rating { at, .. } => at.to_string(),
        Proposed::Cap { criterion, mechanism, cap, .. } => format!("cap {criterion} {mechanism:?} {cap}"),
        Proposed::OptIn { criterion, .. } => format!("opt-in {criterion}"),
        Proposed::Verdict { claim, .. } => format!("verdict {}", claim.as_str()),
        Proposed::Step { step, .. } => format!("step {step}"),
        Proposed::Text { field, criterion, .. } => format!("{field:?} {criterion:?}"),
        Proposed::Category { .. } => "category".into(),
        Proposed::ToolServer { .. } => "tool server".into(),
        Proposed::Surface { answers } => format!("surface {:?}", answers.keys()),
        Proposed::RuleOfTwo { .. } => "rule of two".into(),
        Proposed::Fix { fix } => format!("fix {} {}", fix.criterion, fix.parameter),
        Proposed::Evidence { .. }
        | Proposed::Gap { .. }
        | Proposed::Limitation { .. }
        | Proposed::SetupStep { .. }
        | Proposed::Tip { .. }
        | Proposed::PrivateNote { .. } => return Vec::new(),
    }]
}
