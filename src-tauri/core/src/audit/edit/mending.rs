//! Putting a claim right in one step, and rewording what a re-audit has outdated.

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use super::address::{EvidenceRef, Holder, ItemList, ItemRef, TextField};
use super::apply::apply_edit;
use super::author::{Circumstances, Outcome};
use super::kinds::{Edit, NewEvidence};
use super::reviewing;
use crate::audit::Document;
use crate::audit::merge::MergeSide;
use crate::audit::opinions::Stance;
use crate::error::refuse;
use crate::scorecard::log::gone;
use crate::scorecard::{Claim, ClaimId, Level, Place, prose, prose_without_credentials};
use crate::verify::Verdict;

/// Each `before` is what its author saw.
#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct Mending {
    pub verdict: Verdict,
    /// It is added to the verdict's note, and is the log's reason for a change of level or cap.
    pub reason: String,
    /// Lifts the cap, removes the gap or ends the absence. Nothing else is changed then.
    pub withdraws: bool,
    pub level: Option<LevelMending>,
    pub texts: Vec<TextMending>,
    pub removed: Vec<EvidenceRef>,
    pub added: Vec<NewEvidence>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct LevelMending {
    pub before: Option<Level>,
    pub after: Level,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct TextMending {
    pub field: TextField,
    pub before: String,
    pub after: String,
}

/// A text is found by what it says, which is also how another window's change to it is noticed.
#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct Rewording {
    pub place: Place,
    pub before: String,
    pub after: String,
}

pub(super) fn mend(
    document: &mut Document,
    id: &ClaimId,
    mending: &Mending,
    keep: Option<MergeSide>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let claim = document.claims().into_iter().find(|claim| claim.id == *id);
    let claim = claim.ok_or_else(|| gone(&format!("the claim {id}")))?;
    let reason = mending.reason.trim();
    if reason.is_empty() {
        return Err(refuse("a correction needs its reason", "Say what was wrong with the claim."));
    }
    let as_found = reviewing::visible_subject(document, id, mending.verdict, given)?;
    if given.signature().is_none() {
        return Ok(Outcome::NeedsName);
    }
    let note = prose::to_typed(document.note_of(id, given.author.name()));
    let note = Edit::Text {
        field: TextField::VerdictNote { claim: id.clone() },
        after: if note.contains(reason) { note.clone() } else { format!("{note} {reason}").trim().to_owned() },
        before: note,
        keep: Some(MergeSide::Mine),
    };
    let changes = match mending.withdraws {
        true => vec![withdrawal(&claim, reason)?],
        false => corrections(document, &claim, mending, keep),
    };
    for edit in [&note].into_iter().chain(&changes) {
        let outcome = apply_edit(document, edit, given)?;
        if !outcome.is_done() {
            return Ok(outcome);
        }
    }
    let now = document.claims().into_iter().find(|now| now.id == *id);
    let is_mended = |old: &Claim| now.as_ref().is_none_or(|now| Stance::from(mending.verdict).is_mended_by(now, old));
    if let Some(judged) = [&as_found, &claim].into_iter().find(|old| is_mended(old)) {
        return reviewing::record(document, mending.verdict, judged.clone(), given);
    }
    if changes.is_empty() {
        return Err(refuse("the claim would say what it said before", "Change its level, wording or evidence."));
    }
    reviewing::record(document, mending.verdict, claim, given)?;
    Ok(Outcome::remarking("That is saved. The claim itself says what it said, so it does not count as mended."))
}

fn corrections(document: &Document, claim: &Claim, mending: &Mending, keep: Option<MergeSide>) -> Vec<Edit> {
    let mut edits = Vec::new();
    if let (Place::Rating(at), Some(LevelMending { before, after })) = (&claim.place, &mending.level) {
        let reason = Some(mending.reason.clone());
        edits.push(Edit::Level { at: at.clone(), before: *before, keep, level: Some(*after), reason });
    }
    for TextMending { field, before, after } in mending.texts.iter().cloned() {
        edits.push(Edit::Text { field, before, after, keep });
    }
    edits.extend(mending.removed.iter().map(|at| Edit::RemoveEvidence { at: at.clone() }));
    let to = Holder { place: claim.place.clone().into(), id: document.extras.item_ids.id_at(&claim.place).cloned() };
    edits.extend(mending.added.iter().map(|evidence| Edit::AddEvidence { evidence: evidence.clone(), to: to.clone() }));
    edits
}

fn withdrawal(claim: &Claim, reason: &str) -> Result<Edit> {
    let (criterion, reason) = (claim.criterion.clone(), Some(reason.to_owned()));
    Ok(match (&claim.place, claim.cap.clone()) {
        (Place::Mechanism { mechanism, .. }, Some(cap)) => {
            Edit::Cap { criterion, mechanism: *mechanism, cap, set: false, reason }
        }
        (Place::Criterion { .. }, _) => Edit::Absence { criterion, absent: false, reason },
        (Place::Gap { index: Some(index) }, _) => {
            Edit::RemoveItem { item: ItemRef { list: ItemList::Gaps, index: *index, key: claim.id.as_str().into() } }
        }
        _ => return Err(refuse(format!("{} cannot be withdrawn", claim.title()), "Give it another level instead.")),
    })
}

/// The texts that are not reworded are taken to be true still.
pub(super) fn review_prose(document: &mut Document, step: &str, rewordings: &[Rewording]) -> Result<()> {
    let mark = document.extras.stale_prose.iter_mut().find(|mark| mark.id() == step);
    mark.ok_or_else(|| gone("that step"))?.is_reviewed = true;
    for Rewording { place, before, after } in rewordings {
        let mut is_found = false;
        document.card_mut().for_each_prose(|at, text| {
            if at == place && prose::to_typed(text) == *before {
                *text = prose::retyped(&prose_without_credentials(after.trim()), text);
                is_found = true;
            }
        });
        if !is_found {
            return Err(refuse(format!("the text of {place} has been changed meanwhile"), "Read it again."));
        }
    }
    Ok(())
}
