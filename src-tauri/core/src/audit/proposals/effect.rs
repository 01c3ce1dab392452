//! The levels and caps that a card would have if proposals were accepted. It serves only to show a score.

use super::model::{Correction, Proposed};
use crate::scorecard::{Cap, Claim, Criterion, Level, Mechanism, MechanismKind, Place, RatingRef};

/// `criteria` are a card's, or some of them. `claims` are that card's.
pub(crate) fn with_proposals<'a>(
    criteria: &mut [Criterion],
    claims: &[Claim],
    changes: impl IntoIterator<Item = &'a Proposed>,
) {
    for change in changes {
        match change {
            Proposed::Rating { at, level, .. } => set_level(criteria, at, *level),
            Proposed::Absence { criterion, .. } => set_absence(criteria, criterion, true),
            Proposed::Cap { criterion, mechanism, cap, set } => set_cap(criteria, criterion, *mechanism, cap, *set),
            _ => change.corrections().iter().for_each(|correction| correct(criteria, claims, correction)),
        }
    }
}

fn correct(criteria: &mut [Criterion], claims: &[Claim], correction: &Correction) {
    let Some(claim) = claims.iter().find(|claim| claim.id == correction.claim) else { return };
    match (&claim.place, &claim.cap, correction.level) {
        (Place::Rating(at), _, Some(level)) => set_level(criteria, at, level),
        (Place::Criterion { criterion }, ..) if correction.withdraws => set_absence(criteria, criterion, false),
        (Place::Mechanism { criterion, mechanism }, Some(cap), _) if correction.withdraws => {
            set_cap(criteria, criterion, *mechanism, cap, false);
        }
        _ => {}
    }
}

fn set_level(criteria: &mut [Criterion], at: &RatingRef, level: Level) {
    set_absence(criteria, &at.criterion, false);
    if let Some(mechanism) = mechanism_of(criteria, &at.criterion, at.mechanism) {
        mechanism.ratings[at.parameter].level = Some(level);
    }
}

fn set_absence(criteria: &mut [Criterion], id: &str, absent: bool) {
    criteria.iter_mut().filter(|criterion| criterion.id == id).for_each(|it| it.structural_absence = absent);
}

fn set_cap(criteria: &mut [Criterion], id: &str, kind: MechanismKind, cap: &str, set: bool) {
    let Some(mechanism) = mechanism_of(criteria, id, kind) else { return };
    mechanism.caps.retain(|other| other.id != cap);
    mechanism.caps.extend(set.then(|| Cap { id: cap.to_owned(), reason: String::new() }));
}

fn mechanism_of<'a>(criteria: &'a mut [Criterion], id: &str, kind: MechanismKind) -> Option<&'a mut Mechanism> {
    let criterion = criteria.iter_mut().find(|criterion| criterion.id == id)?;
    Some(match kind {
        MechanismKind::Default => &mut criterion.default,
        MechanismKind::Alt => criterion.alt.get_or_insert_default(),
    })
}
