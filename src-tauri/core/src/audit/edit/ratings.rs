//! Edits of levels, caps and mechanisms. In a verification or a re-audit, each needs a reason for the log.

use anyhow::Result;
use serde_json::json;

use super::author::{Circumstances, Outcome};
use crate::audit::Document;
use crate::audit::blind::{Blindfold, still_hidden};
use crate::audit::merge::{Clash, MergeSide};
use crate::error::refuse;
use crate::scorecard::log::{self, gone};
use crate::scorecard::{Level, Mechanism, Rating, RatingRef, Scorecard, level_name, prose};

pub(super) fn rating<'a>(document: &'a mut Document, at: &RatingRef) -> Result<&'a mut Rating> {
    document.card_mut().rating_mut(at).ok_or_else(|| gone(&format!("the rating {at}")))
}

pub(super) struct LevelChoice {
    /// The level that its author saw.
    pub before: Option<Level>,
    pub level: Option<Level>,
    pub keep: Option<MergeSide>,
}

pub(super) fn set_level(
    document: &mut Document,
    at: &RatingRef,
    LevelChoice { before: seen, level, keep }: LevelChoice,
    reason: Option<&str>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    if document.card().criterion(&at.criterion).is_some_and(|criterion| criterion.structural_absence) {
        let cause = format!("{} is marked structurally absent", at.criterion);
        return Err(refuse(cause, "Untick that to rate it."));
    }
    if Blindfold::new(document, given.is_blind).hides(at) {
        return Err(still_hidden());
    }
    let before = rating(document, at)?.level;
    if before == level || keep == Some(MergeSide::Theirs) {
        return Ok(Outcome::DONE);
    }
    if before != seen && keep.is_none() {
        let clash =
            Clash { path: format!("{at} level"), mine: json!(level), theirs: json!(before), can_keep_both: false };
        return Ok(Outcome::Clashes { clashes: vec![clash] });
    }
    let origin = document.origin().cloned();
    if origin.is_none() && reason.is_none() {
        rating(document, at)?.level = level;
        return Ok(Outcome::DONE);
    }
    let Some(level) = level else {
        let remedy = "Choose another level instead, so that the change has a reason in the log.";
        return Err(refuse(format!("{at} cannot be made unrated here"), remedy));
    };
    if reason.is_none() && log::level_needs_reason(document.card(), origin.as_ref(), at, level) {
        return Ok(Outcome::NeedsReason { title: format!("Change {at} from {} to {level}", level_name(before)) });
    }
    log::change_level(document.card_mut(), origin.as_ref(), at, level, &as_prose(reason).unwrap_or_default())?;
    Ok(Outcome::DONE)
}

pub(super) fn set_absence(
    document: &mut Document,
    id: &str,
    absent: bool,
    title: &str,
    reason: Option<&str>,
) -> Result<Outcome> {
    if document.card().criterion(id).is_some_and(|criterion| criterion.structural_absence == absent) {
        return Ok(Outcome::DONE);
    }
    logged(document, title, reason, |card, reason| {
        log::change_criterion(card, id, title, reason, |criterion| criterion.structural_absence = absent)
    })
}

/// Adding an empty mechanism changes no score, so it needs no reason.
pub(super) fn set_opt_in(
    document: &mut Document,
    id: &str,
    present: bool,
    title: &str,
    reason: Option<&str>,
) -> Result<Outcome> {
    let criterion = document.card_mut().criterion_mut(id).ok_or_else(|| gone(&format!("the criterion {id}")))?;
    if present {
        criterion.alt.get_or_insert_with(Mechanism::default);
    }
    if present || criterion.alt.is_none() {
        return Ok(Outcome::DONE);
    }
    logged(document, title, reason, |card, reason| log::change_criterion(card, id, title, reason, |it| it.alt = None))
}

/// Makes a change that needs a reason if the audit started from another card.
pub(super) fn logged(
    document: &mut Document,
    title: &str,
    reason: Option<&str>,
    change: impl FnOnce(&mut Scorecard, Option<&str>) -> Result<()>,
) -> Result<Outcome> {
    if reason.is_none() && document.origin().is_some() {
        return Ok(Outcome::NeedsReason { title: title.to_owned() });
    }
    change(document.card_mut(), as_prose(reason).as_deref())?;
    Ok(Outcome::DONE)
}

fn as_prose(reason: Option<&str>) -> Option<String> {
    reason.map(|typed| prose::from_typed(typed.trim()))
}
