//! Released items of `verify`. Reasons are inline Markdown.

use anyhow::Result;

use crate::audit::{Audit, Document};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::jobs;
use crate::rubric::Rubric;
pub use crate::scorecard::ClaimId;
use crate::scorecard::{ItemIds, Level, MechanismKind, RatingRef, Scorecard, log};
use crate::snapshot::Snapshot;
pub use crate::verify::ClaimStep as Step;
use crate::verify::{Review, claim_steps};

/// Highest stake first. A critical gap is known by its wording here, so a reworded one is a new claim.
pub fn queue(rubric: &Rubric, card: &Scorecard, review: &Review) -> Vec<Step> {
    claim_steps(rubric, card, &ItemIds::first_of(card), review)
}

/// The report in Markdown. `snapshot` is the commit that the reviewer had before them, if any.
pub fn verification_report(rubric: &Rubric, card: &Scorecard, review: &Review, snapshot: Option<&Snapshot>) -> String {
    let review = Review { imported: review.starting_point(card).clone(), ..review.clone() };
    let audit = Audit { imported_as: Some(review.format), review: Some(review), ..Audit::new(rubric, card.clone()) };
    let public = Document::from_audit(audit).for_publication();
    let review = public.review().expect("it was just given one");
    jobs::verification_report(rubric, &public, review, snapshot, &Cancel::default()).expect("nobody holds this Cancel")
}

/// Sets a level, and writes the change into the re-audit log. A first level is no change, and is not logged.
pub fn change_level(card: &mut Scorecard, at: &RatingRef, level: Level, reason: &str) -> Result<()> {
    if card.rating(at).is_some_and(|rating| rating.level == Some(level)) {
        return Err(refuse(format!("{at} is {level} already"), "Choose another level, or give a verdict."));
    }
    log::change_level(card, None, at, level, reason)
}

/// Sets a cap with its reason, and writes that into the re-audit log.
pub fn add_cap(
    rubric: &Rubric,
    card: &mut Scorecard,
    criterion: &str,
    mechanism: MechanismKind,
    cap: &str,
    reason: &str,
) -> Result<()> {
    log::set_cap(rubric, card, criterion, mechanism, cap, Some(reason))
}

/// Takes off a cap that the card sets, and writes that into the re-audit log.
pub fn remove_cap(
    rubric: &Rubric,
    card: &mut Scorecard,
    criterion: &str,
    mechanism: MechanismKind,
    cap: &str,
    reason: &str,
) -> Result<()> {
    log::lift_cap(rubric, card, criterion, mechanism, cap, Some(reason))
}
