//! How far a mistake in a claim would move the total.

use crate::rubric::Rubric;
use crate::scorecard::*;

pub(super) fn stake(rubric: &Rubric, card: &Scorecard, claim: &Claim) -> Points {
    match (&claim.place, &claim.cap, card.criterion(&claim.criterion)) {
        (Place::Rating(at), ..) => rating_stake(rubric, card, at, claim.level),
        (Place::Mechanism { mechanism, .. }, Some(cap), Some(criterion)) => {
            cap_stake(rubric, criterion, *mechanism, cap)
        }
        (Place::Criterion { .. }, ..) => Points::FULL,
        _ => Points(0),
    }
}

/// The larger of two mistakes: the control is not there at all, or it is a level better than rated.
fn rating_stake(rubric: &Rubric, card: &Scorecard, at: &RatingRef, level: Option<Level>) -> Points {
    let moved_by = |level| gain_at_level(rubric, card, at, level).0.unsigned_abs();
    let higher = Level::from_number(u64::from(level.map_or(0, Level::number)) + 1);
    Points(moved_by(Level::L0).max(higher.map_or(0, moved_by)))
}

fn cap_stake(rubric: &Rubric, criterion: &Criterion, mechanism: MechanismKind, cap: &str) -> Points {
    let mut uncapped = criterion.clone();
    if let Some(mechanism) = uncapped.mechanism_mut(mechanism) {
        mechanism.caps.retain(|other| other.id != cap);
    }
    let scored = |criterion| score_criterion(rubric, criterion).counted().score.0;
    Points(scored(&uncapped).abs_diff(scored(criterion)))
}
