//! Proposals that judge what a card claims: verdicts, and the steps of a re-audit.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::evidence::{self, GivenEvidence};
use super::ratings::check_level;
use super::{Proposable, required};
use crate::audit::proposals::{Content, Correction, Proposed, StepAction, claim_title};
use crate::error::refuse;
use crate::rubric::Parameter;
use crate::scorecard::{Claim, Evidence, Level, MechanismKind, Place, RatingRef, Status};
use crate::tools::changes::open_steps;
use crate::tools::lenient::{Given, mechanism};
use crate::tools::sight::Sight;
use crate::verify::Verdict;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct VerdictProposal {
    criterion: Option<String>,
    parameter: Option<Given<Parameter>>,
    mechanism: Option<Given<MechanismKind>>,
    /// In place of those three, a claim's heading in `audit`: "C4 cap G2", "C7 absence", "Critical gap 2".
    claim: Option<String>,
    verdict: Given<Verdict>,
    /// One or two sentences on what the code shows. With a correction, it goes into the log.
    reason: String,
    /// What shows it. It joins the claim's evidence only if you give a correction, which may be an empty one.
    #[serde(default)]
    evidence: Vec<GivenEvidence>,
    /// What would make the claim true. Give only what changes.
    correction: Option<GivenCorrection>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GivenCorrection {
    /// In a re-audit, the claim that it corrects, such as "C4 S".
    claim: Option<String>,
    level: Option<Given<Level>>,
    status: Option<Given<Status>>,
    /// The claim's new wording.
    finding: Option<String>,
    /// What the next level needs.
    gap: Option<String>,
    /// The numbers, from 1 as in `audit`, of evidence that does not support the claim.
    #[serde(default)]
    drop_evidence: Vec<usize>,
    /// Lifts the cap, removes the critical gap, or ends the absence.
    #[serde(default)]
    withdraw: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct StepProposal {
    /// As `changes` gives it.
    step: String,
    /// Whether every claim on it is still true as worded. For new code: whether the rating stands.
    holds: bool,
    /// confirm: the new place or count is right, or the new code is dealt with. repoint: cite the first evidence instead. drop: the evidence is gone, or the new code does not matter.
    action: StepAction,
    /// What changed, in a sentence. With a new level, it goes into the log.
    reason: String,
    /// Added to the claims that you correct, or to the rating that new code bears on.
    #[serde(default)]
    evidence: Vec<GivenEvidence>,
    /// One for each claim that no longer holds.
    #[serde(default)]
    corrections: Vec<GivenCorrection>,
}

impl Proposable for VerdictProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        if sight.is_blind {
            return Err(refuse("a blind pass has no claims to judge", "Rate the code with propose_rating."));
        }
        let title = match (self.claim.filter(|it| !it.is_empty()), self.criterion, self.parameter) {
            (Some(title), ..) => title,
            (None, Some(name), parameter) => {
                let criterion = sight.criterion(&name)?.id.clone();
                let is_absent = sight.card().criterion(&criterion).is_some_and(|it| it.structural_absence);
                match parameter.filter(|_| !is_absent) {
                    Some(Given(parameter)) => {
                        RatingRef { criterion, mechanism: mechanism(self.mechanism), parameter }.to_string()
                    }
                    None => format!("{criterion} absence"),
                }
            }
            (None, None, _) => {
                return Err(refuse("it names no claim", "Give `criterion` and `parameter`, or `claim`."));
            }
        };
        let claim = claim_named(sight, &title)?;
        if matches!(claim.place, Place::Setup { .. }) {
            return Err(refuse("a setup step is advice, and gets no verdict", "Leave it out."));
        }
        let evidence = evidence::checked(sight, self.evidence)?;
        let correction = self.correction.map(|given| given.checked(&claim, &evidence)).transpose()?.flatten();
        let change = Proposed::Verdict { claim: claim.id, verdict: self.verdict.0, correction };
        Ok(vec![Content { change, reason: required("reason", self.reason)?, evidence }])
    }
}

impl Proposable for StepProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let (carry, steps) = open_steps(sight)?;
        let step = steps.iter().find(|step| step.id == self.step).ok_or_else(|| {
            refuse(format!("there is no open step {:?}", self.step), "Give its name exactly as `changes` does.")
        })?;
        let evidence = evidence::checked(sight, self.evidence)?;
        let (citation, search) = (carry.citations.get(&step.id), carry.searches.get(&step.id));
        let is_lost = citation.is_some_and(|it| it.new.is_none()) || search.is_some_and(|it| it.new_hits.is_none());
        match self.action {
            StepAction::Confirm if is_lost => {
                return Err(refuse("it has no new place or count to confirm", "Repoint it, or drop it."));
            }
            StepAction::Repoint if citation.is_none() || evidence.first().and_then(Evidence::citation).is_none() => {
                return Err(refuse(
                    "only a citation can be repointed, at other lines",
                    "Give them as the first evidence.",
                ));
            }
            _ => {}
        }
        let mut corrections = Vec::new();
        for given in self.corrections {
            let only = step.claims.first().filter(|_| step.claims.len() == 1).map(|claim| claim.label.clone());
            let title =
                given.claim.clone().or(only).ok_or_else(|| refuse("a correction names no claim", "Give `claim`."))?;
            corrections.extend(given.checked(&claim_named(sight, &title)?, &evidence)?);
        }
        let change = Proposed::Step { step: self.step, holds: self.holds, action: self.action, corrections };
        Ok(vec![Content { change, reason: required("reason", self.reason)?, evidence }])
    }
}

impl GivenCorrection {
    /// `None` if it changes nothing. `added` is the evidence that comes with it.
    fn checked(self, claim: &Claim, added: &[Evidence]) -> Result<Option<Correction>> {
        let numbered = |number: &usize| {
            let item = number.checked_sub(1).and_then(|index| claim.evidence.get(index));
            let mut item = item.cloned().ok_or_else(|| {
                refuse(format!("{} has no evidence {number}", claim_title(claim)), "`audit` numbers it from 1.")
            })?;
            item.citation_mut().into_iter().for_each(|citation| (citation.captured, citation.url) = (None, None));
            anyhow::Ok(item)
        };
        let correction = Correction {
            level: self.level.map(|given| given.0).filter(|level| Some(*level) != claim.level),
            status: self.status.map(|given| given.0).filter(|status| *status != claim.status),
            text: self.finding.filter(|text| !text.trim().is_empty()),
            gap: self.gap.filter(|text| !text.trim().is_empty()),
            dropped: self.drop_evidence.iter().map(numbered).collect::<Result<_>>()?,
            withdraws: self.withdraw,
            claim: claim.id.clone(),
        };
        let kept = claim.evidence.iter().filter(|item| !correction.dropped.iter().any(|it| it.has_same_target(item)));
        let evidence: Vec<_> = kept.chain(added).cloned().collect();
        if evidence.is_empty() && !correction.dropped.is_empty() && !correction.withdraws {
            return Err(refuse("it would leave the claim with no evidence", "Give the right lines as `evidence`."));
        }
        let is_about_rating = correction.level.is_some() || correction.status.is_some() || correction.gap.is_some();
        match claim.level {
            Some(_) if correction.withdraws => {
                return Err(refuse("a rating cannot be withdrawn", "Correct its level."));
            }
            Some(level) if is_about_rating => {
                check_level(correction.level.unwrap_or(level), correction.status.unwrap_or(claim.status), &evidence)?;
            }
            None if is_about_rating => {
                let remedy =
                    "Give `finding` or `withdraw`. Propose ratings for an absent criterion with propose_rating.";
                return Err(refuse(format!("{} has no level", claim_title(claim)), remedy));
            }
            _ => {}
        }
        Ok((correction != Correction::of(claim.id.clone()) || !added.is_empty()).then_some(correction))
    }
}

/// An unrated rating claims nothing yet.
fn claim_named(sight: &Sight<'_>, title: &str) -> Result<Claim> {
    let mut claims = sight.public.claims();
    claims.retain(|claim| claim.level.is_some() || !matches!(claim.place, Place::Rating(_)));
    let is_named = |claim: &Claim| claim_title(claim).eq_ignore_ascii_case(title.trim());
    // `changes` names a claim by its place.
    let is_at = |claim: &Claim| claim.place.to_string().eq_ignore_ascii_case(title.trim());
    let found = claims.iter().find(|claim| is_named(claim)).or_else(|| claims.iter().find(|claim| is_at(claim)));
    found.cloned().ok_or_else(|| {
        let remedy = "`audit` with a criterion gives each claim's heading. Propose a missing level with propose_rating, \
                      and other wording with propose_text or propose_profile.";
        refuse(format!("the card makes no claim \"{title}\""), remedy)
    })
}
