//! The released ways to change an audit, as typed edits.

use anyhow::{Result, bail};

use super::Workbench;
use super::views::EditOutcome;
use crate::audit::Document;
use crate::audit::edit::*;
use crate::compat::store::replace_audit;
use crate::library::view::typed_sheet;
use crate::reaudit::{self, Decision};
use crate::scorecard::log::{self, gone};
use crate::scorecard::{ClaimId, Evidence, Level, Lines, Place, RatingRef, Style, prose, without_credentials};
use crate::snapshot::search::SearchForm;
use crate::store::merge::{Choices, MergeSide, merge};
use crate::store::{Audit, AuditId, EditLabel, Sheet};
use crate::verify::Verdict;

impl Workbench {
    /// Stores the difference between two states of the view's sheet. What another window has stored meanwhile is
    /// kept, unless both changed the same field.
    pub fn edit(
        &self,
        id: AuditId,
        label: &EditLabel,
        before: &Sheet,
        after: &Sheet,
        choices: &Choices,
    ) -> Result<EditOutcome> {
        let change = |document: &mut Document| merge_sheet(document, before, after, choices);
        let clashes = self.change(id, label, &Change::Front(&change))?.into_clashes();
        Ok(EditOutcome { view: self.view(id)?, clashes })
    }

    pub fn undo(&self, id: AuditId) -> Result<Option<String>> {
        self.library.store.undo(&self.method().rubric, id)
    }

    pub fn redo(&self, id: AuditId) -> Result<Option<String>> {
        self.library.store.redo(&self.method().rubric, id)
    }

    pub fn set_style(&self, id: AuditId, style: Style) -> Result<()> {
        self.make(id, Edit::Style { style })
    }

    pub fn set_scope(&self, id: AuditId, scope: Vec<String>) -> Result<()> {
        self.make(id, Edit::Scope { paths: scope })
    }

    pub fn confirm_ladder(&self, id: AuditId, at: &RatingRef) -> Result<()> {
        self.make(id, Edit::ConfirmLadder { at: at.clone() })
    }

    /// Lines as evidence, ready to be added to the sheet.
    pub fn cite(&self, id: AuditId, path: &str, lines: Lines) -> Result<Evidence> {
        self.evidence(id, &NewEvidence::Lines { file: path.to_owned(), lines, quote: None })
    }

    /// A search as evidence, ready to be added to the sheet.
    pub fn record_search(&self, id: AuditId, form: &SearchForm) -> Result<Evidence> {
        self.evidence(id, &NewEvidence::Search { form: form.clone() })
    }

    pub fn recount_search(&self, id: AuditId, place: &Place, index: usize) -> Result<()> {
        self.make(id, Edit::Recount { at: self.evidence_ref(id, place, index)? })
    }

    pub fn repair_citation(&self, id: AuditId, place: &Place, index: usize, file: &str, lines: Lines) -> Result<()> {
        self.make(id, Edit::Repoint { at: self.evidence_ref(id, place, index)?, file: file.to_owned(), lines })
    }

    /// `None` takes the verdict back.
    pub fn give_verdict(&self, id: AuditId, claim: &ClaimId, verdict: Option<Verdict>, note: &str) -> Result<()> {
        let judge = match verdict {
            Some(_) => Edit::Verdict { claim: claim.clone(), verdict },
            None => Edit::TakeBackLeading { claim: claim.clone() },
        };
        let label = judge.label().into();
        let write_note = Edit::Text {
            field: TextField::VerdictNote { claim: claim.clone() },
            before: String::new(),
            after: note.to_owned(),
            keep: Some(MergeSide::Mine),
        };
        // This is also the way to change a note, which must not turn a fault on the claim's correction.
        let (document, reviewer) = (self.library.audit(id).document()?, self.library.reviewer()?.unwrap_or_default());
        let leading = document.audit.review.as_ref().and_then(|review| review.verdicts.get(claim));
        let is_repeated = leading.is_some_and(|it| Some(it.verdict) == verdict && it.signed.reviewer == reviewer);
        let edits =
            if is_repeated && verdict != Some(Verdict::Supports) { vec![write_note] } else { vec![write_note, judge] };
        self.change(id, &label, &Change::Edits(&edits)).map(drop)
    }

    /// Records the reviewer's own level, which uncovers the card's.
    pub fn choose_blind(&self, id: AuditId, at: &RatingRef, level: Level) -> Result<()> {
        self.make(id, Edit::BlindLevel { at: at.clone(), level })
    }

    /// Changes a level, and writes the reason into the re-audit log.
    pub fn change_level(&self, id: AuditId, at: &RatingRef, level: Level, reason: &str) -> Result<()> {
        let (keep, reason) = (Some(MergeSide::Mine), Some(reason.to_owned()));
        let edit = Edit::Level { at: at.clone(), before: None, keep, level: Some(level), reason };
        self.change(id, &format!("Change {at} to {level}").into(), &Change::Edits(&[edit])).map(drop)
    }

    /// Sets or lifts a cap on the mechanism of `at`, and writes the reason into the re-audit log.
    pub fn change_cap(&self, id: AuditId, at: &RatingRef, cap: &str, set: bool, reason: &str) -> Result<()> {
        let (criterion, cap, reason) = (at.criterion.clone(), cap.to_owned(), Some(reason.to_owned()));
        self.make(id, Edit::Cap { criterion, mechanism: at.mechanism, cap, set, reason })
    }

    pub fn resolve_step(&self, id: AuditId, step: &str, decision: Decision) -> Result<()> {
        self.make(id, Edit::Resolve { step: step.to_owned(), decision })
    }

    /// Records every open step where nothing changed as carried over, and says how many there were.
    pub fn accept_unchanged(&self, id: AuditId) -> Result<usize> {
        let mut preview = self.library.audit(id).document()?;
        let (card, carry) = preview.card_and_carry_mut()?;
        let accepted = reaudit::accept_unchanged(&self.method().rubric, card, carry);
        self.make(id, Edit::CarryOver).map(|()| accepted)
    }

    fn make(&self, id: AuditId, edit: Edit) -> Result<()> {
        self.change(id, &edit.label().into(), &Change::Edits(&[edit])).map(drop)
    }

    /// These callers cannot be asked for a name, so they sign with the setting as it is.
    fn change(&self, id: AuditId, label: &EditLabel, change: &Change<'_>) -> Result<Outcome> {
        let author = Author::Person(Some(self.settings()?.reviewer));
        match self.library.audit(id).change(label, author, false, change)?.unless_refused()? {
            Outcome::NeedsReason { title } => bail!("{title} needs a reason"),
            outcome => Ok(outcome),
        }
    }

    fn evidence(&self, id: AuditId, wanted: &NewEvidence) -> Result<Evidence> {
        let audit = self.library.audit(id);
        let snapshot = audit.snapshot()?;
        let code = || Ok(&*snapshot);
        let given = Circumstances {
            rubric: &self.method().rubric,
            author: Author::Person(None),
            is_blind: false,
            hides_proposed_levels: false,
            code: &code,
        };
        Ok(take_evidence(&mut audit.document()?, wanted, &given)?.remove(0))
    }

    fn evidence_ref(&self, id: AuditId, place: &Place, index: usize) -> Result<EvidenceRef> {
        let mut document = self.library.audit(id).document()?;
        let evidence = document.card_mut().evidence_at_mut(place).and_then(|list| list.get(index)).cloned();
        let evidence = evidence.ok_or_else(|| gone(&format!("evidence {} of {place}", index + 1)))?;
        Ok(EvidenceRef { holder: Holder { place: place.clone().into(), id: None }, index, evidence })
    }
}

fn merge_sheet(document: &mut Document, before: &Sheet, after: &Sheet, choices: &Choices) -> Result<Outcome> {
    let merged = merge(before, after, &typed_sheet(document), choices)?;
    if !merged.clashes.is_empty() {
        return Ok(Outcome::Clashes { clashes: merged.clashes });
    }
    let earlier = document.clone();
    let mut card = prose::card_from_typed(merged.value.card, earlier.card());
    card.repo_url = without_credentials(card.repo_url.trim());
    let (stored, _) = earlier.clone().into_stored();
    replace_audit(document, Audit { sheet: Sheet { card, ..merged.value }, ..stored });
    log_unexplained_levels(document, &earlier)?;
    Ok(Outcome::DONE)
}

/// A sheet has no place for a reason. Refusing would break its callers, so the log says that none was given.
fn log_unexplained_levels(document: &mut Document, earlier: &Document) -> Result<()> {
    let Some(origin) = earlier.origin().filter(|_| document.card().reaudit_log == earlier.card().reaudit_log) else {
        return Ok(());
    };
    for (at, was) in earlier.card().ratings() {
        let Some(rating) = document.card_mut().rating_mut(&at) else { continue };
        if let Some(level) = rating.level.filter(|_| rating.level != was.level) {
            rating.level = was.level;
            log::change_level(document.card_mut(), Some(origin), &at, level, "No reason was given.")?;
        }
    }
    Ok(())
}
