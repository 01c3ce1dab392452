//! A person's decision on proposals, one or many.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::accepting::Acceptance;
use super::address::Holder;
use super::author::{Circumstances, Outcome};
use super::kinds::Edit;
use crate::audit::blind::{Blindfold, still_hidden};
use crate::audit::proposals::*;
use crate::audit::{Document, EvidencePlace};
use crate::error::refuse;
use crate::scorecard::Level;
use crate::verify::{Signature, Verdict};
use crate::wording::counted;

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "how", rename_all = "snake_case")]
pub(crate) enum Choice {
    Accept,
    /// Accepts the reviewer's version. `texts` are in the order shown, and `evidence` has the positions that stay.
    Amend {
        level: Option<Level>,
        verdict: Option<Verdict>,
        reason: String,
        texts: Vec<String>,
        evidence: Vec<usize>,
    },
    EvidenceOnly,
    Reject,
}

impl Choice {
    fn ruling(&self) -> RulingKind {
        match self {
            Self::Accept => RulingKind::Accepted,
            Self::Amend { .. } => RulingKind::Amended,
            Self::EvidenceOnly => RulingKind::EvidenceOnly,
            Self::Reject => RulingKind::Rejected,
        }
    }

    pub(super) fn verb(&self) -> &'static str {
        match self {
            Self::Accept => "Accept",
            Self::Amend { .. } => "Edit and accept",
            Self::EvidenceOnly => "Take the evidence of",
            Self::Reject => "Reject",
        }
    }
}

pub(super) fn decide(
    document: &mut Document,
    numbers: &[usize],
    choice: &Choice,
    near: Option<&Holder>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let Some(signed) = given.signature() else { return Ok(Outcome::NeedsName) };
    let numbers: BTreeSet<usize> = numbers.iter().copied().collect();
    let near = near.map(|holder| holder.find(document)).transpose()?;
    let decision = Decision { choice, near, signed, at_once: numbers.len(), given };
    if let (Some(&only), 1) = (numbers.first(), numbers.len()) {
        decision.make(document, only)?;
        return Ok(Outcome::DONE);
    }
    if matches!(choice, Choice::Amend { .. }) {
        return Err(refuse("proposals are edited one at a time", "Choose one."));
    }

    let mut refusals = Vec::new();
    for &number in &numbers {
        let before = (document.audit.clone(), document.extras.clone());
        if let Err(refusal) = decision.make(document, number) {
            (document.audit, document.extras) = before;
            refusals.push(refusal);
        }
    }
    let (left, decided) = (refusals.len(), numbers.len() - refusals.len());
    let first_refusal = refusals.into_iter().next();
    if decided == 0 {
        return Err(first_refusal.unwrap_or_else(|| refuse("no proposal is chosen", "Choose at least one.")));
    }
    let verb = match choice {
        Choice::Reject => "Rejected",
        Choice::EvidenceOnly => "Took the evidence of",
        _ => "Accepted",
    };
    let mut remark = format!("{verb} {} at once, and recorded it as that.", counted(decided, "proposal"));
    if let Some(why) = first_refusal {
        remark += &format!(" Left {left}, as {why}.");
    }
    Ok(Outcome::remarking(remark))
}

/// Takes one piece of evidence. A proposal of nothing but evidence is accepted once its criterion has all of it.
pub(super) fn cite(
    document: &mut Document,
    number: usize,
    index: usize,
    to: &Holder,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let proposal = find(document, number)?.proposal.clone();
    let item = proposal.content.evidence.get(index).ok_or_else(|| no_such_proposal(number))?;
    let place = to.find(document)?;
    Acceptance { document, given }.add_evidence(std::slice::from_ref(item), &place)?;

    if let Proposed::Evidence { criterion, .. } = &proposal.content.change {
        let cited: Vec<_> = document
            .evidence_lists(given.rubric)
            .filter(|(at, _)| at.criterion() == Some(criterion))
            .flat_map(|(_, list)| list)
            .collect();
        if proposal.content.evidence.iter().all(|item| cited.iter().any(|other| other.has_same_target(item))) {
            let Some(signed) = given.signature() else { return Ok(Outcome::NeedsName) };
            let ruling = Ruling { how: RulingKind::Accepted, signed, at_once: 1 };
            document.extras.rulings.entry(proposal.uid.clone()).or_insert(ruling);
        }
    }
    Ok(Outcome::remarking(format!("{place}: cited {}", item.label())))
}

struct Decision<'a, 'b> {
    choice: &'a Choice,
    near: Option<EvidencePlace>,
    signed: Signature,
    at_once: usize,
    given: &'a Circumstances<'b>,
}

impl Decision<'_, '_> {
    fn make(&self, document: &mut Document, number: usize) -> Result<()> {
        let standing = find(document, number)?;
        self.check(document, &standing)?;
        let Proposal { uid, by, mut content, .. } = standing.proposal.clone();
        let mut acceptance = Acceptance { document, given: self.given };
        match self.choice {
            Choice::Reject => {}
            Choice::EvidenceOnly => acceptance.take_evidence(&content, self.near.as_ref())?,
            Choice::Accept | Choice::Amend { .. } => {
                amend(&mut content, self.choice)?;
                // Nobody has judged a claim by accepting it among many.
                let adopted = match (&content.change, self.at_once) {
                    (Proposed::Verdict { claim, verdict, .. }, 1) => {
                        acceptance.document.claims().into_iter().find(|it| it.id == *claim).zip(Some(*verdict))
                    }
                    _ => None,
                };
                acceptance.take_whole(&uid, &content, self.near.as_ref())?;
                if let Some((proposed_on, verdict)) = adopted {
                    acceptance.adopt_verdict(proposed_on, verdict, &format!("After {by}: {}", content.reason))?;
                }
            }
        }
        let ruling = Ruling { how: self.choice.ruling(), signed: self.signed.clone(), at_once: self.at_once };
        document.extras.rulings.insert(uid, ruling);
        Ok(())
    }

    fn check(&self, document: &Document, standing: &Standing<'_>) -> Result<()> {
        let (number, change) = (standing.number, &standing.proposal.content.change);
        if let Some(ruling) = standing.ruling {
            let cause = format!("{} has already decided proposal {number}", ruling.signed.reviewer);
            return Err(refuse(cause, "Undo that, or edit the card itself."));
        }
        if matches!(self.choice, Choice::Reject) {
            return Ok(());
        }
        let place = document.place_of_proposal(change, &document.claims());
        if Blindfold::new(document, self.given.is_blind).hides_proposal_at(&place) {
            return Err(still_hidden());
        }
        if self.given.hides_proposed_levels
            && document.awaits_own_level(change)
            && !matches!(self.choice, Choice::EvidenceOnly)
        {
            let cause = format!("the level of proposal {number} is hidden until you have chosen your own");
            return Err(refuse(cause, "Choose one with 0 to 4, or show proposed levels in the settings."));
        }
        if standing.state == ProposalState::Outdated && matches!(self.choice, Choice::Accept) {
            let cause = format!("proposal {number} is out of date: what it would replace has changed");
            return Err(refuse(cause, "Compare the two by editing it, or take only its evidence."));
        }
        Ok(())
    }
}

fn amend(content: &mut Content, choice: &Choice) -> Result<()> {
    let Choice::Amend { level, verdict, reason, texts, evidence } = choice else { return Ok(()) };
    let slots = content.change.texts_mut();
    if slots.len() != texts.len() {
        return Err(refuse("the edited texts do not fit the proposal", "Open it again."));
    }
    slots.into_iter().zip(texts).for_each(|((_, slot), text)| *slot = text.trim().to_owned());
    content.reason = reason.trim().to_owned();
    content.evidence = evidence.iter().filter_map(|&index| content.evidence.get(index).cloned()).collect();

    match &mut content.change {
        Proposed::Rating { level: proposed, .. } => *proposed = level.unwrap_or(*proposed),
        Proposed::Verdict { claim, verdict: proposed, correction } => {
            *proposed = verdict.unwrap_or(*proposed);
            if level.is_some() {
                correction.get_or_insert_with(|| Correction::of(claim.clone())).level = *level;
            }
        }
        Proposed::Step { corrections, .. } => {
            let first = corrections.iter_mut().find(|correction| correction.level.is_some());
            first.into_iter().for_each(|correction| correction.level = level.or(correction.level));
        }
        _ => {}
    }
    Ok(())
}

fn find(document: &Document, number: usize) -> Result<Standing<'_>> {
    document.standings().into_iter().find(|it| it.number == number).ok_or_else(|| no_such_proposal(number))
}

fn no_such_proposal(number: usize) -> anyhow::Error {
    refuse(format!("this audit has no proposal {number}"), "Choose one from the list of proposals.")
}

impl Document {
    /// The label of an edit, which for a decision names the model as well.
    pub fn label_of(&self, edit: &Edit) -> String {
        let proposals: Vec<_> = self.proposals_in(edit).collect();
        let authors: BTreeSet<_> = proposals.iter().map(|proposal| proposal.by.as_str()).collect();
        let authors = Vec::from_iter(authors).join(", ");
        match (edit, proposals.as_slice()) {
            (_, []) => edit.label(),
            (Edit::Decide { choice, .. }, [only]) => {
                let title = self.title_of_proposal(&only.content.change, &self.claims());
                format!("{} the proposal by {authors} for {title}", choice.verb())
            }
            _ => format!("{}, proposed by {authors}", edit.label()),
        }
    }

    /// Those that an edit decides or cites from.
    pub fn proposals_in<'a>(&'a self, edit: &'a Edit) -> impl Iterator<Item = &'a Proposal> {
        edit.proposal_numbers().iter().filter_map(|number| self.proposals.get(number.checked_sub(1)?))
    }
}
