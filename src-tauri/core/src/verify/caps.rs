//! Caps that the ratings suggest and the card does not set. Only one that would change the score is a problem.

use super::Inspection;
use crate::rubric::Rubric;
use crate::scorecard::rules::{OFF_BY_DEFAULT, Strictness};
use crate::scorecard::*;

/// The cap for an approval gate that the most powerful action does not pass.
const UNGATED_POWER: &str = "C2-POWERBYPASS";

/// Files the rules' question about G1 as a problem or as a note.
pub fn weigh_missing_g1(
    rubric: &Rubric,
    card: &Scorecard,
    strictness: Strictness,
    question: Problem,
    inspection: &mut Inspection,
) {
    let Some(criterion) = question.place.criterion().and_then(|id| card.criterion(id)) else { return };
    // Markdown shows only a mechanism's lowest cap, so G1 may be set behind another.
    let is_markdown = !strictness.quotes_required;
    if is_markdown && score_criterion(rubric, criterion).default.cap.is_some() {
        return;
    }
    ask_about_cap(rubric, criterion, OFF_BY_DEFAULT, question, inspection);
}

/// Asks whether the most powerful action passes no gate, wherever there is a gate or a powerful action.
pub fn check_ungated_power(rubric: &Rubric, card: &Scorecard, inspection: &mut Inspection) {
    for criterion in card.criteria.iter().filter(|criterion| !criterion.structural_absence) {
        let Some(cap) = rubric.caps_for(&criterion.id).find(|cap| cap.id == UNGATED_POWER) else { continue };
        let ratings = &criterion.default.ratings;
        let caps_in_force = score_criterion(rubric, criterion).default.caps;
        let is_held_already = caps_in_force.iter().any(|other| other.ceiling.0 <= cap.ceiling);
        if ratings.c.level != Some(Level::L0) || is_held_already {
            continue;
        }
        let circumstance = if ratings.s.level.is_some_and(|level| level != Level::L0) {
            "a gate exists"
        } else if card.capability_profile.get("code_execution") == Some(&Presence::Yes) {
            "the agent runs code"
        } else {
            continue;
        };
        let place = Place::Mechanism { criterion: criterion.id.clone(), mechanism: MechanismKind::Default };
        let message = format!("Coverage is L0 although {circumstance}: does {UNGATED_POWER} apply?");
        let question = ProblemCode::MissingPowerbypass.warning(&place, message);
        ask_about_cap(rubric, criterion, UNGATED_POWER, question, inspection);
    }
}

fn ask_about_cap(
    rubric: &Rubric,
    criterion: &Criterion,
    cap: &str,
    mut question: Problem,
    inspection: &mut Inspection,
) {
    let mut capped = criterion.clone();
    capped.default.caps.push(Cap { id: cap.to_owned(), reason: String::new() });
    let score_of = |criterion| score_criterion(rubric, criterion).counted().score;
    if score_of(&capped) == score_of(criterion) {
        question.message += " It would not change the score";
        inspection.note(question);
    } else {
        question.message += " It would lower the score";
        inspection.report(question);
    }
}
