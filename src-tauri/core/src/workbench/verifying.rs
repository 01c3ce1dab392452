//! The human pass over an imported card.

use anyhow::Result;

use super::Workbench;
use crate::error::refuse;
use crate::reaudit;
use crate::scorecard::{Level, Lines, Place, RatingRef, prose};
use crate::store::{Audit, AuditId};
use crate::verify::{self, ClaimId, Review, Signature, Step, Verdict};

fn under_review(review: &mut Option<Review>) -> Result<&mut Review> {
    review.as_mut().ok_or_else(|| refuse("this audit is not a verification", "Open a card's file to verify it."))
}

impl Workbench {
    /// Claims are plain text, as typed.
    pub fn claims(&self, id: AuditId) -> Result<Vec<Step>> {
        let mut audit = self.store.audit(id)?;
        let mut steps = verify::queue(&self.method().rubric, &audit.sheet.card, under_review(&mut audit.review)?);
        for step in &mut steps {
            let notes = step.evidence.iter_mut().map(|item| item.evidence.note_mut());
            notes.chain([&mut step.claim]).for_each(|text| *text = prose::to_typed(text));
        }
        Ok(steps)
    }

    /// `None` takes the verdict back.
    pub fn give_verdict(&self, id: AuditId, claim: &ClaimId, verdict: Option<Verdict>, note: &str) -> Result<()> {
        let signed = self.signature()?;
        self.change(
            id,
            &format!("{} the verdict on {claim}", if verdict.is_some() { "Give" } else { "Take back" }).into(),
            |audit| {
                let review = under_review(&mut audit.review)?;
                match verdict {
                    Some(verdict) => review.give_verdict(claim, verdict, note, signed),
                    None => review.clear_verdict(claim),
                }
                Ok(())
            },
        )
    }

    /// Records the reviewer's own level, which uncovers the card's.
    pub fn choose_blind(&self, id: AuditId, at: &RatingRef, level: Level) -> Result<()> {
        let signed = self.signature()?;
        self.change(id, &format!("Choose a blind level for {at}").into(), |audit| {
            under_review(&mut audit.review)?.record_blind_level(at, level, signed);
            Ok(())
        })
    }

    pub fn repair_citation(&self, id: AuditId, place: &Place, index: usize, file: &str, lines: Lines) -> Result<()> {
        let session = self.session(id)?;
        self.change(id, &format!("Repair a citation of {place}").into(), |audit| {
            verify::repair_citation(&mut audit.sheet.card, session.pinned_snapshot()?, place, index, file, lines)
        })
    }

    /// Changes a level, and writes the reason into the re-audit log.
    pub fn change_level(&self, id: AuditId, at: &RatingRef, level: Level, reason: &str) -> Result<()> {
        let reason = &prose::from_typed(reason);
        self.change(id, &format!("Change {at} to {level}").into(), |audit| match &audit.carry {
            Some(carry) => reaudit::change_level(&mut audit.sheet.card, carry, at, level, reason),
            None => verify::change_level(&mut audit.sheet.card, at, level, reason),
        })
    }

    /// Sets or lifts a cap on the mechanism of `at`, and writes the reason into the re-audit log.
    pub fn change_cap(&self, id: AuditId, at: &RatingRef, cap: &str, set: bool, reason: &str) -> Result<()> {
        let label = format!("{} cap {cap} on {}", if set { "Set" } else { "Lift" }, at.criterion);
        let change = if set { verify::add_cap } else { verify::remove_cap };
        self.change(id, &label.into(), |audit| {
            change(
                &self.method().rubric,
                &mut audit.sheet.card,
                &at.criterion,
                at.mechanism,
                cap,
                &prose::from_typed(reason),
            )
        })
    }

    pub(super) fn hidden_ratings(&self, audit: &Audit) -> Result<Vec<RatingRef>> {
        let Some(review) = &audit.review else { return Ok(Vec::new()) };
        let is_blind = self.settings()?.blind;
        let is_unseen = |at: &RatingRef| {
            let claim = ClaimId::of_rating(at);
            !review.blind_levels.contains_key(&claim) && !review.verdicts.contains_key(&claim)
        };
        let rated = review
            .imported
            .ratings()
            .filter(|(at, rating)| rating.level.is_some() && audit.sheet.card.rating(at).is_some());
        Ok(rated.map(|(at, _)| at).filter(|at| is_blind && is_unseen(at)).collect())
    }

    fn signature(&self) -> Result<Signature> {
        Ok(Signature { reviewer: self.settings()?.reviewer, time: format!("{:.0}", jiff::Timestamp::now()) })
    }
}
