//! Edits that settle a step of the challenge pass.

use anyhow::Result;

use super::author::{Circumstances, Outcome};
use super::ratings::{self, LevelChoice};
use crate::audit::Document;
use crate::audit::challenge::{Challenge, ChallengeStep, cited_by};
use crate::error::refuse;
use crate::scorecard::{Level, RatingRef};

/// Without `held`, the step is open again.
pub(super) fn hold(document: &mut Document, at: &RatingRef, held: bool) -> Result<()> {
    if held {
        let step = step_at(document, at)?;
        return record(document, &step, step.level);
    }
    document.extras.challenges.retain(|made| made.at != *at);
    Ok(())
}

/// The method logs every change that a challenge makes, so this asks for a reason in the reviewer's own audit too.
pub(super) fn change_level(
    document: &mut Document,
    at: &RatingRef,
    level: Level,
    reason: Option<&str>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let step = step_at(document, at)?;
    if level != step.level && reason.is_none() {
        return Ok(Outcome::NeedsReason { title: format!("Change {at} from {} to {level}", step.level) });
    }
    let choice = LevelChoice { before: Some(step.level), level: Some(level), keep: None };
    let outcome = ratings::set_level(document, at, choice, reason, given)?;
    if outcome.is_done() {
        record(document, &step, level)?;
    }
    Ok(outcome)
}

fn step_at(document: &Document, at: &RatingRef) -> Result<ChallengeStep> {
    document.challenge_queue().into_iter().find(|step| step.at == *at).ok_or_else(|| {
        refuse(format!("{at} is no step of the challenge pass"), "Choose an L3, L4 or L0 of your own audit.")
    })
}

fn record(document: &mut Document, step: &ChallengeStep, to: Level) -> Result<()> {
    let cited = cited_by(ratings::rating(document, &step.at)?);
    let challenges = &mut document.extras.challenges;
    challenges.retain(|made| made.at != step.at);
    challenges.push(Challenge { at: step.at.clone(), from: step.challenged, to, cited });
    Ok(())
}
