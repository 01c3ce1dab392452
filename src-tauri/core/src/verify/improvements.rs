//! Improvements against the ratings and caps: those that do not fit, those that a cap cancels, and those that lift one.

use super::Inspection;
use super::words::content_words;
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;

/// An improvement is taken to be about a cap if it shares this many words with the cap's reason.
const WORDS_IN_COMMON: usize = 2;

pub fn check(rubric: &Rubric, card: &Scorecard, inspection: &mut Inspection) {
    for (index, fix) in card.fixes.iter().enumerate() {
        let place = Place::Fix { index: Some(index) };
        if let Some(message) = wrong_level(rubric, card, fix) {
            inspection.report(ProblemCode::ImprovementLevel.warning(&place, message));
            continue;
        }
        let Some(cap) = cancelling_cap(rubric, card, fix) else { continue };
        let message = format!(
            "It gains nothing while {} holds {} at {}, unless it also lifts that cap",
            cap.id, fix.criterion, cap.ceiling
        );
        let problem = ProblemCode::ImprovementCapped.warning(&place, message);
        let mut of_criterion = card.fixes.iter().filter(|other| other.criterion == fix.criterion);
        if of_criterion.any(|other| may_lift(other, &cap)) {
            inspection.note(problem);
        } else {
            inspection.report(problem);
        }
    }
}

fn wrong_level(rubric: &Rubric, card: &Scorecard, fix: &Fix) -> Option<String> {
    let Fix { criterion, parameter, from_level, to_level, .. } = fix;
    if card.criterion(criterion)?.structural_absence {
        return Some(format!("{criterion} is structurally absent, so it has nothing to improve"));
    }
    let level = card.rating(&improved_rating(rubric, card, fix)?)?.level?;
    if level != *from_level {
        return Some(format!("It starts from {from_level}, but {criterion} {parameter} is rated {level}"));
    }
    (to_level.number() <= from_level.number()).then(|| format!("{from_level}→{to_level} is no improvement"))
}

/// The cap under which an improvement gains nothing.
fn cancelling_cap(rubric: &Rubric, card: &Scorecard, fix: &Fix) -> Option<AppliedCap> {
    let scored = score_criterion(rubric, card.criterion(&fix.criterion)?);
    let improved = improved_rating(rubric, card, fix)?;
    let is_rated = card.rating(&improved)?.level.is_some();
    // Raising D switches a control on or makes it hard to get round, which lifts the cap too.
    if fix.parameter == Parameter::D || improved.mechanism != scored.counted || !is_rated {
        return None;
    }
    let gains_nothing = gain_with_lifted_caps(rubric, card, fix).after_caps == Gain(0);
    scored.counted().cap.clone().filter(|_| gains_nothing)
}

fn may_lift(fix: &Fix, cap: &AppliedCap) -> bool {
    let in_common = content_words(&fix.summary).intersection(&content_words(&cap.reason)).count();
    fix.parameter == Parameter::D || names_cap(fix, &cap.id) || in_common >= WORDS_IN_COMMON
}

/// An improvement that names a cap is taken to lift it.
pub(crate) fn names_cap(fix: &Fix, cap: &str) -> bool {
    fix.summary.split(|c: char| !c.is_alphanumeric() && c != '-').any(|word| word == cap)
}

/// As [`fix_gain`], but without the caps that the improvement names.
pub(crate) fn gain_with_lifted_caps(rubric: &Rubric, card: &Scorecard, fix: &Fix) -> FixGain {
    let mut gain = fix_gain(rubric, card, fix);
    let Some(before) = card.criterion(&fix.criterion) else { return gain };
    let scored = |criterion: &Criterion| score_criterion(rubric, criterion).counted().score;
    for (kind, mechanism) in before.mechanisms() {
        let becomes_default = kind == MechanismKind::Alt && names_cap(fix, rules::OFF_BY_DEFAULT);
        let lifts_any = becomes_default || mechanism.caps.iter().any(|cap| names_cap(fix, &cap.id));
        if !lifts_any || mechanism.ratings[fix.parameter].level != Some(fix.from_level) {
            continue;
        }
        let mut improved = mechanism.clone();
        improved.ratings[fix.parameter].level = Some(fix.to_level);
        improved.caps.retain(|cap| !names_cap(fix, &cap.id));
        let mut after = before.clone();
        match kind {
            MechanismKind::Alt if !becomes_default => after.alt = Some(improved),
            _ => after.default = improved,
        }
        gain.after_caps = gain.after_caps.max(Gain::between(scored(before), scored(&after)));
    }
    gain
}
