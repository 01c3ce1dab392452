//! What a reviewer can correct. Each either changes the card in full or refuses. Reasons are inline Markdown.

use anyhow::Result;

use crate::error::refuse;
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;
use crate::snapshot::Snapshot;

/// Points a citation at other lines of the pinned commit. It keeps its note, and gets a new quote and link.
pub fn repair_citation(
    card: &mut Scorecard,
    snapshot: &Snapshot,
    place: &Place,
    index: usize,
    file: &str,
    lines: Lines,
) -> Result<()> {
    if !snapshot.is_at(&card.pinned_commit) {
        return Err(refuse(
            "a citation names lines of the pinned commit, and these are of another",
            "Fetch the pinned commit to repair it there, or re-audit the card at this commit.",
        ));
    }
    let Some(Evidence::Citation(citation)) = card.evidence_at_mut(place).and_then(|list| list.get_mut(index)) else {
        return Err(gone(&format!("citation {} of {place}", index + 1)));
    };
    citation.repoint(&snapshot.cite(file, lines)?);
    Ok(())
}

/// Sets a level, and writes the change into the re-audit log. A first level is no change, and is not logged.
pub fn change_level(card: &mut Scorecard, at: &RatingRef, level: Level, reason: &str) -> Result<()> {
    require_reason(reason)?;
    let rating = card.rating_mut(at).ok_or_else(|| gone(&format!("the rating {at}")))?;
    if rating.level == Some(level) {
        return Err(refuse(format!("{at} is {level} already"), "Choose another level, or give a verdict."));
    }
    if let Some(before) = rating.level.replace(level) {
        log(card, at, before, level, reason);
    }
    Ok(())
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
    require_reason(reason)?;
    if rubric.caps_for(criterion).all(|known| known.id != cap) {
        let fitting: Vec<&str> = rubric.caps_for(criterion).map(|known| known.id.as_str()).collect();
        return Err(refuse(
            format!("{cap} is not a cap of {criterion}"),
            format!("Choose from {}.", fitting.join(", ")),
        ));
    }
    let caps = caps_of(card, criterion, mechanism)?;
    let change = match caps.iter_mut().find(|set| set.id == cap) {
        Some(set) => {
            set.reason = reason.into();
            "has a new reason"
        }
        None => {
            caps.push(Cap { id: cap.into(), reason: reason.into() });
            "added"
        }
    };
    log_cap(card, criterion, mechanism, &format!("Cap {cap} {change}: {reason}"));
    Ok(())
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
    require_reason(reason)?;
    let scored = card.criterion(criterion).map(|criterion| score_criterion(rubric, criterion));
    let scored =
        scored.and_then(|scored| if mechanism == MechanismKind::Alt { scored.alt } else { Some(scored.default) });
    if scored.is_some_and(|scored| scored.caps.iter().any(|applied| applied.id == cap && applied.automatic)) {
        return Err(refuse(
            format!("{cap} applies by itself here"),
            "Change the rating or the mechanism that brings it.",
        ));
    }
    let caps = caps_of(card, criterion, mechanism)?;
    let index =
        caps.iter().position(|set| set.id == cap).ok_or_else(|| gone(&format!("the cap {cap} on {criterion}")))?;
    caps.remove(index);
    log_cap(card, criterion, mechanism, &format!("Cap {cap} removed: {reason}"));
    Ok(())
}

fn caps_of<'a>(card: &'a mut Scorecard, criterion: &str, mechanism: MechanismKind) -> Result<&'a mut Vec<Cap>> {
    let rated = card.criterion_mut(criterion).filter(|criterion| !criterion.structural_absence);
    let found = rated.and_then(|criterion| criterion.mechanism_mut(mechanism));
    found.map(|mechanism| &mut mechanism.caps).ok_or_else(|| gone(&format!("that mechanism of {criterion}")))
}

/// The log's format has only changes of level, so a cap is entered under D with its level unchanged.
fn log_cap(card: &mut Scorecard, criterion: &str, mechanism: MechanismKind, reason: &str) {
    let at = RatingRef { criterion: criterion.into(), mechanism, parameter: Parameter::D };
    let level = card.rating(&at).and_then(|rating| rating.level).unwrap_or(Level::L0);
    log(card, &at, level, level, reason);
}

fn log(card: &mut Scorecard, at: &RatingRef, from_level: Level, to_level: Level, reason: &str) {
    let mechanism = if at.mechanism == MechanismKind::Alt { "Opt-in mechanism: " } else { "" };
    let (criterion, reason) = (at.criterion.clone(), format!("{mechanism}{}", reason.trim()));
    card.reaudit_log.push(LogEntry { criterion, parameter: at.parameter, from_level, to_level, reason });
}

fn require_reason(reason: &str) -> Result<()> {
    match reason.trim().is_empty() {
        true => Err(refuse(
            "the change has no reason",
            "Say in a sentence what the code shows; it goes into the re-audit log.",
        )),
        false => Ok(()),
    }
}

fn gone(what: &str) -> anyhow::Error {
    refuse(format!("the card does not have {what}"), "It may have been changed since; choose it again.")
}
