//! Edits that record a reviewer's judgement and leave the card's claims as they are.

use anyhow::Result;

use super::author::{Circumstances, Outcome};
use super::evidence::pinned_code;
use crate::audit::blind::{Blindfold, still_hidden};
use crate::audit::opinions::{Opinion, Stance};
use crate::audit::{Document, WarningDismissal};
use crate::error::refuse;
use crate::reaudit::{self, Decision, is_stale_evidence};
use crate::scorecard::log::gone;
use crate::scorecard::{Claim, ClaimId, Level, RatingRef, prose};
use crate::verify::Verdict;
use crate::wording::counted;

/// The newest verdict leads, and a colleague's stays beside it. In a re-audit none leads.
pub(super) fn judge(
    document: &mut Document,
    id: &ClaimId,
    verdict: Option<Verdict>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    document.check_takes_verdicts()?;
    let Some(verdict) = verdict else {
        take_back(document, id, given.author.name())?;
        return Ok(Outcome::DONE);
    };
    // To say it again after the correction is to say it of the correction.
    let is_repeated = |own: &Opinion| own.is_of(id, given.author.name()) && own.stance == Stance::from(verdict);
    if document.opinions().iter().any(is_repeated) {
        document.forget_correction(id);
    }
    let judged = visible_subject(document, id, verdict, given)?;
    record(document, verdict, judged, given)
}

pub(super) fn record(
    document: &mut Document,
    verdict: Verdict,
    judged: Claim,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let id = &judged.id.clone();
    check_is_of_this_commit(document, &judged)?;
    if verdict == Verdict::Supports {
        document.forget_correction(id);
    }
    let Some(signed) = given.signature() else { return Ok(Outcome::NeedsName) };

    document.extras.opinions.retain(|opinion| !opinion.is_of(id, &signed.reviewer));
    if document.audit.review.is_none() {
        document.extras.opinions.push(Opinion { stance: verdict.into(), signed, judged });
        return Ok(Outcome::DONE);
    }
    let note = std::mem::take(own_note(document, id, &signed.reviewer)?);
    let is_colleagues = |earlier: &Opinion| !["", signed.reviewer.as_str()].contains(&earlier.signed.reviewer.as_str());
    let earlier = remove_leading(document, id)?.filter(is_colleagues);
    document.extras.opinions.extend(earlier);
    document.review_mut()?.give_verdict(id, verdict, &note, signed);
    document.extras.judged.insert(id.clone(), judged);
    drop_empty_notes(document);
    Ok(Outcome::DONE)
}

/// Bringing the evidence to the new commit would make support lapse, and make a fault look mended.
fn check_is_of_this_commit(document: &Document, claim: &Claim) -> Result<()> {
    let Some(carry) = &document.audit.carry else { return Ok(()) };
    let all = document.claims();
    if claim.grounds(&all).iter().flat_map(|it| &it.evidence).any(|item| is_stale_evidence(carry, item)) {
        let cause = format!("{} still has evidence of the old commit", claim.title());
        return Err(refuse(cause, "Settle its steps in the queue first."));
    }
    Ok(())
}

pub(super) fn doubt(document: &mut Document, id: &ClaimId, given: &Circumstances<'_>) -> Result<Outcome> {
    document.check_takes_verdicts()?;
    // Like support, doubt is about the claim as it stands.
    let judged = visible_subject(document, id, Verdict::Supports, given)?;
    check_is_of_this_commit(document, &judged)?;
    let Some(signed) = given.signature() else { return Ok(Outcome::NeedsName) };

    document.extras.opinions.retain(|opinion| !opinion.is_of(id, &signed.reviewer));
    take_back(document, id, &signed.reviewer)?;
    document.extras.opinions.push(Opinion { stance: Stance::Unsure, signed, judged });
    Ok(Outcome::DONE)
}

pub(super) fn visible_subject(
    document: &Document,
    id: &ClaimId,
    verdict: Verdict,
    given: &Circumstances<'_>,
) -> Result<Claim> {
    let subject = document.subject_of_verdict(id, verdict, given.author.name());
    let subject = subject.ok_or_else(|| gone(&format!("the claim {id}")))?;
    if Blindfold::new(document, given.is_blind).hides_at(&subject.place) {
        return Err(still_hidden());
    }
    Ok(subject)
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

/// A colleague's verdict stays, however often this is asked for.
fn take_back(document: &mut Document, id: &ClaimId, reviewer: &str) -> Result<()> {
    if document.extras.opinions.extract_if(.., |opinion| opinion.is_of(id, reviewer)).count() > 0 {
        return Ok(());
    }
    let leading = document.audit.review.as_ref().and_then(|review| review.verdicts.get(id));
    if leading.is_some_and(|judgement| judgement.is_by(reviewer)) { take_back_leading(document, id) } else { Ok(()) }
}

/// The newest of the others then leads.
pub(super) fn take_back_leading(document: &mut Document, id: &ClaimId) -> Result<()> {
    remove_leading(document, id)?;
    let others = document.extras.opinions.iter().enumerate().filter(|(_, opinion)| opinion.judged.id == *id);
    let able = others.filter_map(|(index, it)| Some((&it.signed.time, index, it.stance.as_verdict()?)));
    let Some((_, index, verdict)) = able.max_by_key(|(time, index, _)| (*time, *index)) else { return Ok(()) };
    let Opinion { signed, judged, .. } = document.extras.opinions.remove(index);
    let note = document.extras.pending_notes.get_mut(id).and_then(|notes| notes.remove(&signed.reviewer));
    document.review_mut()?.give_verdict(id, verdict, &note.unwrap_or_default(), signed);
    document.extras.judged.insert(id.clone(), judged);
    drop_empty_notes(document);
    Ok(())
}

/// The verdict's note stays, under the name of whoever wrote it.
fn remove_leading(document: &mut Document, id: &ClaimId) -> Result<Option<Opinion>> {
    let removed = document.review_mut()?.verdicts.remove(id);
    let opinion = removed.as_ref().and_then(|judgement| document.as_opinion(id, judgement));
    document.extras.judged.remove(id);
    if let Some(judgement) = removed.filter(|judgement| !judgement.note.is_empty()) {
        let notes = document.extras.pending_notes.entry(id.clone()).or_default();
        let kept = notes.entry(judgement.signed.reviewer).or_default();
        *kept = format!("{} {kept}", judgement.note).trim().to_owned();
    }
    Ok(opinion)
}

/// The text that [`Document::note_of`] shows, to be written to. It is in the reviewer's verdict if they have one, so
/// typing never changes what a colleague has signed.
pub(super) fn own_note<'a>(document: &'a mut Document, id: &ClaimId, reviewer: &str) -> Result<&'a mut String> {
    document.check_takes_verdicts()?;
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
