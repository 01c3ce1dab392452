//! Changes of level, cap and mechanism, each with its entry in the re-audit log. Nothing else writes the log.
//!
//! The log's format knows only changes of level. So a cap is entered under D with its level unchanged, and a change to
//! a whole criterion under S. Reasons are inline Markdown.

use anyhow::Result;

use super::{Cap, Criterion, Level, LogEntry, MechanismKind, RatingRef, Scorecard, score_criterion};
use crate::error::refuse;
use crate::rubric::{Parameter, Rubric};

/// The log does not name mechanisms, so a reason says when it is about the opt-in one.
const OPT_IN: &str = "Opt-in mechanism: ";

/// The level that a change is measured from: that of `origin`, the card that a verification or re-audit started from.
fn starting_level(card: &Scorecard, origin: Option<&Scorecard>, at: &RatingRef) -> Option<Level> {
    let level_in = |card: &Scorecard| card.rating(at)?.level;
    origin.and_then(level_in).or_else(|| level_in(card))
}

/// A first level is no change, and neither is going back to the level of `origin`.
pub(crate) fn level_needs_reason(card: &Scorecard, origin: Option<&Scorecard>, at: &RatingRef, level: Level) -> bool {
    starting_level(card, origin, at).is_some_and(|from| from != level)
}

/// Sets a level. The log keeps one entry for the rating, from the level of `origin`, and none once it is back there.
pub(crate) fn change_level(
    card: &mut Scorecard,
    origin: Option<&Scorecard>,
    at: &RatingRef,
    level: Level,
    reason: &str,
) -> Result<()> {
    let is_change = level_needs_reason(card, origin, at, level);
    if is_change {
        require_reason(reason)?;
    }
    let from = starting_level(card, origin, at);
    let rating = card.rating_mut(at).ok_or_else(|| gone(&format!("the rating {at}")))?;
    let replaced = rating.level.replace(level);
    let Some(from) = from else { return Ok(()) };

    let is_replaced = |entry: &LogEntry| {
        let is_of_rating = entry.criterion == at.criterion && entry.parameter == at.parameter;
        let is_that_change = entry.from_level == from && Some(entry.to_level) == replaced && replaced != Some(from);
        let is_imported = origin.is_some_and(|origin| origin.reaudit_log.contains(entry));
        is_of_rating && is_that_change && !is_imported
    };
    let is_of_mechanism = |entry: &LogEntry| entry.reason.starts_with(OPT_IN) == (at.mechanism == MechanismKind::Alt);
    let log = &mut card.reaudit_log;
    let earlier = log.iter().position(|entry| is_replaced(entry) && is_of_mechanism(entry));
    let span = earlier.map_or(log.len()..log.len(), |index| index..index + 1);
    log.splice(span, is_change.then(|| entry(at, from, level, reason)));
    Ok(())
}

/// Sets a cap. With a reason, that becomes the cap's own and is logged.
pub(crate) fn set_cap(
    rubric: &Rubric,
    card: &mut Scorecard,
    criterion: &str,
    mechanism: MechanismKind,
    cap: &str,
    reason: Option<&str>,
) -> Result<()> {
    reason.map(require_reason).transpose()?;
    let fitting: Vec<&str> = rubric.caps_for(criterion).map(|known| known.id.as_str()).collect();
    if !fitting.contains(&cap) {
        let remedy = format!("Choose from {}.", fitting.join(", "));
        return Err(refuse(format!("{cap} is not a cap of {criterion}"), remedy));
    }
    let caps = caps_of(card, criterion, mechanism)?;
    let known = caps.iter().position(|set| set.id == cap);
    if known.is_none() {
        caps.push(Cap { id: cap.into(), reason: String::new() });
    }
    let Some(reason) = reason else { return Ok(()) };
    let index = known.unwrap_or(caps.len() - 1);
    caps[index].reason = reason.into();
    let change = if known.is_some() { "has a new reason" } else { "added" };
    log_cap(card, criterion, mechanism, &format!("Cap {cap} {change}: {reason}"));
    Ok(())
}

/// Takes off a cap that the card sets. With a reason, that is logged.
pub(crate) fn lift_cap(
    rubric: &Rubric,
    card: &mut Scorecard,
    criterion: &str,
    mechanism: MechanismKind,
    cap: &str,
    reason: Option<&str>,
) -> Result<()> {
    reason.map(require_reason).transpose()?;
    let scored = card.criterion(criterion).map(|criterion| score_criterion(rubric, criterion));
    if scored.is_some_and(|scored| scored.applies_by_itself(mechanism, cap)) {
        let remedy = "Change the rating or the mechanism that brings it.";
        return Err(refuse(format!("{cap} applies by itself here"), remedy));
    }
    let caps = caps_of(card, criterion, mechanism)?;
    let index = caps.iter().position(|set| set.id == cap);
    caps.remove(index.ok_or_else(|| gone(&format!("the cap {cap} on {criterion}")))?);
    if let Some(reason) = reason {
        log_cap(card, criterion, mechanism, &format!("Cap {cap} removed: {reason}"));
    }
    Ok(())
}

/// Changes a criterion as a whole. With a reason, that is logged after `title`, which says what was done.
pub(crate) fn change_criterion(
    card: &mut Scorecard,
    id: &str,
    title: &str,
    reason: Option<&str>,
    change: impl FnOnce(&mut Criterion),
) -> Result<()> {
    reason.map(require_reason).transpose()?;
    // Absence counts as L4, and the log's levels are numbers.
    let strength = |criterion: &Criterion| match criterion.default.ratings.s.level {
        _ if criterion.structural_absence => Level::L4,
        Some(Level::SA) => Level::L4,
        level => level.unwrap_or(Level::L0),
    };
    let criterion = card.criterion_mut(id).ok_or_else(|| gone(&format!("the criterion {id}")))?;
    let from = strength(criterion);
    change(criterion);
    let to = strength(criterion);
    if let Some(reason) = reason {
        let at = RatingRef { criterion: id.into(), mechanism: MechanismKind::Default, parameter: Parameter::S };
        card.reaudit_log.push(entry(&at, from, to, &format!("{title}: {reason}")));
    }
    Ok(())
}

fn caps_of<'a>(card: &'a mut Scorecard, criterion: &str, mechanism: MechanismKind) -> Result<&'a mut Vec<Cap>> {
    let rated = card.criterion_mut(criterion).filter(|criterion| !criterion.structural_absence);
    let found = rated.and_then(|criterion| criterion.mechanism_mut(mechanism));
    found.map(|mechanism| &mut mechanism.caps).ok_or_else(|| gone(&format!("that mechanism of {criterion}")))
}

fn log_cap(card: &mut Scorecard, criterion: &str, mechanism: MechanismKind, reason: &str) {
    let at = RatingRef { criterion: criterion.into(), mechanism, parameter: Parameter::D };
    let level = card.rating(&at).and_then(|rating| rating.level).unwrap_or(Level::L0);
    card.reaudit_log.push(entry(&at, level, level, reason));
}

fn entry(at: &RatingRef, from_level: Level, to_level: Level, reason: &str) -> LogEntry {
    let mechanism = if at.mechanism == MechanismKind::Alt { OPT_IN } else { "" };
    let reason = format!("{mechanism}{}", reason.trim());
    LogEntry { criterion: at.criterion.clone(), parameter: at.parameter, from_level, to_level, reason }
}

fn require_reason(reason: &str) -> Result<()> {
    if reason.trim().is_empty() {
        let remedy = "Say in a sentence what the code shows; it goes into the re-audit log.";
        return Err(refuse("the change has no reason", remedy));
    }
    Ok(())
}

/// The refusal for a change to something that another window, or an undo, has taken away.
pub(crate) fn gone(what: &str) -> anyhow::Error {
    refuse(format!("the card does not have {what}"), "It may have been changed since; choose it again.")
}
