//! Edits that record a reviewer's judgement and leave the card's claims as they are.

use anyhow::Result;

use super::author::{Circumstances, Outcome};
use super::evidence::pinned_code;
use crate::audit::blind::{Blindfold, still_hidden};
use crate::audit::{Document, WarningDismissal};
use crate::reaudit::{self, Decision};
use crate::scorecard::log::gone;
use crate::scorecard::{ClaimId, Level, RatingRef, prose};
use crate::verify::Verdict;
use crate::wording::counted;

pub(super) fn judge(
    document: &mut Document,
    id: &ClaimId,
    verdict: Option<Verdict>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    document.review()?;
    let Some(verdict) = verdict else {
        take_back(document, id)?;
        return Ok(Outcome::DONE);
    };
    let subject = document.subject_of_verdict(id, verdict).ok_or_else(|| gone(&format!("the claim {id}")))?;
    if Blindfold::new(document, given.is_blind).hides_at(&subject.place) {
        return Err(still_hidden());
    }
    let Some(signed) = given.signature() else { return Ok(Outcome::NeedsName) };

    let note = std::mem::take(own_note(document, id, &signed.reviewer)?);
    take_back(document, id)?;
    document.review_mut()?.give_verdict(id, verdict, &note, signed);
    document.extras.judged.insert(id.clone(), subject);
    drop_empty_notes(document);
    Ok(Outcome::DONE)
}

pub(super) fn choose_blind(
    document: &mut Document,
    at: &RatingRef,
    level: Level,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let Some(signed) = given.signature() else { return Ok(Outcome::NeedsName) };
    document.review_mut()?.record_blind_level(at, level, signed);
    Ok(Outcome::DONE)
}

/// The verdict's note stays, under the name of whoever wrote it.
fn take_back(document: &mut Document, id: &ClaimId) -> Result<()> {
    document.extras.judged.remove(id);
    let Some(judgement) = document.review_mut()?.verdicts.remove(id) else { return Ok(()) };
    if !judgement.note.is_empty() {
        let notes = document.extras.pending_notes.entry(id.clone()).or_default();
        let kept = notes.entry(judgement.signed.reviewer).or_default();
        *kept = format!("{} {kept}", judgement.note).trim().to_owned();
    }
    Ok(())
}

/// The text that [`Document::note_of`] shows, to be written to. It is in the reviewer's verdict if they have one, so
/// typing never changes what a colleague has signed.
pub(super) fn own_note<'a>(document: &'a mut Document, id: &ClaimId, reviewer: &str) -> Result<&'a mut String> {
    document.review()?;
    let shown = document.note_of(id, reviewer).to_owned();
    let Document { audit, extras, .. } = document;
    let pending = extras.pending_notes.entry(id.clone()).or_default();
    if pending.remove(reviewer).is_none() {
        pending.remove("");
    }
    let verdict = audit.review.as_mut().and_then(|review| review.verdicts.get_mut(id));
    let note = match verdict.filter(|judgement| judgement.is_by(reviewer)) {
        Some(own) => &mut own.note,
        None => pending.entry(reviewer.to_owned()).or_default(),
    };
    *note = shown;
    Ok(note)
}

pub(super) fn drop_empty_notes(document: &mut Document) {
    let pending = &mut document.extras.pending_notes;
    pending.values_mut().for_each(|notes| notes.retain(|_, text| !text.is_empty()));
    pending.retain(|_, notes| !notes.is_empty());
}

pub(super) fn dismiss_warning(
    document: &mut Document,
    key: &str,
    reason: Option<&str>,
    given: &Circumstances<'_>,
) -> Outcome {
    let Some(reason) = reason.map(str::trim).filter(|reason| !reason.is_empty()) else {
        return Outcome::NeedsReason { title: "Dismiss this warning".into() };
    };
    let Some(signed) = given.signature() else { return Outcome::NeedsName };
    let dismissal = WarningDismissal { reason: prose::from_typed(reason), signed };
    document.extras.dismissed_warnings.insert(key.to_owned(), dismissal);
    Outcome::DONE
}

pub(super) fn resolve(
    document: &mut Document,
    step: &str,
    decision: &Decision,
    given: &Circumstances<'_>,
) -> Result<()> {
    let snapshot = pinned_code(document, given)?;
    let (card, carry) = document.card_and_carry_mut()?;
    reaudit::resolve(card, carry, snapshot, step, decision.clone())
}

pub(super) fn carry_over(document: &mut Document, given: &Circumstances<'_>) -> Result<Outcome> {
    let (card, carry) = document.card_and_carry_mut()?;
    let accepted = counted(reaudit::accept_unchanged(given.rubric, card, carry), "unchanged step");
    Ok(Outcome::remarking(format!("{accepted} recorded as carried over, not as confirmed.")))
}
