//! Putting a proposal into the card, by the edits that a person would make by hand.

use anyhow::{Result, bail};

use super::address::*;
use super::apply::apply_edit;
use super::author::{Circumstances, Outcome};
use super::evidence::{count_search, pinned_code};
use super::kinds::{Edit, NewItem};
use super::reviewing;
use crate::audit::holding::CapRef;
use crate::audit::merge::MergeSide;
use crate::audit::proposals::*;
use crate::audit::{Document, EvidencePlace, PrivateNote};
use crate::error::refuse;
use crate::reaudit::{Decision, FileLines};
use crate::rubric::Parameter;
use crate::scorecard::log::gone;
use crate::scorecard::*;
use crate::verify::Verdict;

pub(super) struct Acceptance<'a, 'b> {
    pub document: &'a mut Document,
    pub given: &'a Circumstances<'b>,
}

impl Acceptance<'_, '_> {
    /// `near` is where evidence goes that names no rating.
    pub fn take_whole(&mut self, uid: &str, content: &Content, near: Option<&EvidencePlace>) -> Result<()> {
        let Content { change, reason, evidence } = content;
        // Made from the proposal, so that two colleagues who accept it add one item and not two.
        let id = ClaimId::from_proposal(uid);
        match change.clone() {
            Proposed::Evidence { .. } => {}
            Proposed::Rating { at, level, status, finding, gap } => {
                let why = if reason.is_empty() { &finding } else { reason };
                self.make_ratable(&at.criterion, at.mechanism, why)?;
                self.set_level(&at, level, if reason.is_empty() { self.for_log(why) } else { Some(why.clone()) })?;
                self.edit(Edit::Status { at: at.clone(), status })?;
                self.write(TextField::Rating { at: at.clone(), key: RatingText::Finding }, &finding)?;
                self.write(TextField::Rating { at, key: RatingText::Gap }, &gap)?;
            }
            Proposed::Absence { criterion, summary } => {
                let reason = self.for_log(if reason.is_empty() { &summary } else { reason });
                self.edit(Edit::Absence { criterion: criterion.clone(), absent: true, reason })?;
                self.write(TextField::Criterion { criterion, key: CriterionText::Summary }, &summary)?;
            }
            Proposed::Cap { criterion, mechanism, cap, set } => {
                self.make_ratable(&criterion, mechanism, reason)?;
                let logged = self.for_log(reason);
                self.edit(Edit::Cap {
                    criterion: criterion.clone(),
                    mechanism,
                    cap: cap.clone(),
                    set,
                    reason: logged,
                })?;
                if set {
                    self.add_evidence(
                        evidence,
                        &CapRef { criterion: criterion.clone(), mechanism, cap: cap.clone() }.place(),
                    )?;
                    self.write(TextField::CapReason { criterion, mechanism, cap }, reason)?;
                }
            }
            Proposed::OptIn { criterion, label } => {
                self.edit(Edit::OptIn { criterion: criterion.clone(), present: true, reason: None })?;
                self.write(TextField::OptInLabel { criterion }, &label)?;
            }
            Proposed::Verdict { correction: None, .. } => return Ok(()),
            Proposed::Verdict { correction: Some(correction), .. } => {
                if !correction.withdraws {
                    self.take_evidence(content, near)?;
                }
                return self.correct(&correction, reason);
            }
            Proposed::Step { step, action, corrections, .. } => {
                return self.settle_step(step, action, &corrections, content);
            }
            Proposed::Text { field, criterion, text } => self.write_report_text(field, criterion, &text)?,
            Proposed::Category { category } => self.edit(Edit::Category { category })?,
            Proposed::ToolServer { is_tool_server } => self.edit(Edit::ToolServer { is_tool_server })?,
            Proposed::Surface { answers } => {
                answers.into_iter().try_for_each(|(term, answer)| self.edit(Edit::Surface { term, answer }))?;
            }
            Proposed::RuleOfTwo { rule } => self.write_rule_of_two(&rule)?,
            Proposed::Gap { criterion, owasp, summary } => {
                let gap = CriticalFinding { summary, criterion, owasp, evidence: Vec::new() };
                return self.add_claim(NewItem::Gaps { id: id.clone(), gap }, &id, evidence);
            }
            Proposed::SetupStep { criterion, source, setup, how, gives_you } => {
                self.edit(Edit::SafeSetup { present: true })?;
                let step = SetupStep { setup, how, gives_you, criterion, source, evidence: Vec::new() };
                return self.add_claim(NewItem::Steps { id: id.clone(), step }, &id, evidence);
            }
            Proposed::Fix { fix } => self.edit(Edit::AddItem { item: NewItem::Fixes { fix } })?,
            Proposed::Limitation { text } => self.document.card_mut().limitations.push(prose::from_typed(&text)),
            Proposed::Tip { topic, text } => {
                let setup = self.document.card_mut().safe_setup.get_or_insert_default();
                let tips = if topic == TipTopic::Approving { &mut setup.approving } else { &mut setup.handling };
                tips.push(prose::from_typed(&text));
            }
            Proposed::PrivateNote { place, text } => return self.add_private_note(place, &text, evidence),
        }
        if evidence.is_empty() { Ok(()) } else { self.take_evidence(content, near) }
    }

    pub fn take_evidence(&mut self, content: &Content, near: Option<&EvidencePlace>) -> Result<()> {
        let place = self.document.place_of_proposal(&content.change, &self.document.claims());
        let place = match (&content.change, place) {
            (Proposed::PrivateNote { .. }, place) => return self.add_private_note(place, "", &content.evidence),
            // Under D, where the cap is logged as well, since no report has the evidence of a cap itself.
            (_, Place::Mechanism { criterion, mechanism }) => {
                Place::Rating(RatingRef { criterion, mechanism, parameter: Parameter::D }).into()
            }
            (Proposed::Evidence { .. } | Proposed::Absence { .. }, Place::Criterion { criterion })
                if !self.is_absent(&criterion) =>
            {
                near.filter(|near| near.criterion() == Some(&criterion)).cloned().ok_or_else(names_no_rating)?
            }
            (_, place @ (Place::Rating(_) | Place::Criterion { .. } | Place::Gap { index: Some(_) })) => place.into(),
            _ => near.cloned().ok_or_else(names_no_rating)?,
        };
        self.add_evidence(&content.evidence, &place)
    }

    pub fn add_evidence(&mut self, proposed: &[Evidence], place: &EvidencePlace) -> Result<()> {
        if let Place::Rating(RatingRef { criterion, mechanism: MechanismKind::Alt, .. }) = &place.place {
            self.edit(Edit::OptIn { criterion: criterion.clone(), present: true, reason: None })?;
        }
        for item in proposed {
            super::evidence::check_fits(place, item)?;
            let item = self.taken_afresh(item)?;
            let list = self.document.evidence_at_mut(place);
            let list = list.ok_or_else(|| gone(&format!("evidence at {place}")))?;
            if !list.iter().any(|other| other.has_same_target(&item)) {
                list.push(item);
            }
        }
        Ok(())
    }

    /// Signs the verdict as the reviewer's own. A verdict that they or a colleague have given stays.
    /// `proposed_on` is the claim before the proposal's correction, which is what a fault was found with.
    pub fn adopt_verdict(&mut self, proposed_on: Claim, verdict: Verdict, note: &str) -> Result<()> {
        let claim = &proposed_on.id;
        if self.document.review().is_ok_and(|review| !review.verdicts.contains_key(claim)) {
            if self.document.note_of(claim, self.given.author.name()).is_empty() {
                self.write(TextField::VerdictNote { claim: claim.clone() }, note)?;
            }
            match verdict {
                Verdict::Supports => self.edit(Edit::Verdict { claim: claim.clone(), verdict: Some(verdict) })?,
                _ => drop(reviewing::record(self.document, verdict, proposed_on, self.given)?),
            }
        }
        Ok(())
    }

    /// A colleague's file can say anything, so evidence is checked again on its way into the card.
    fn taken_afresh(&self, proposed: &Evidence) -> Result<Evidence> {
        let snapshot = pinned_code(self.document, self.given)?;
        let (mut fresh, holds) = match proposed {
            Evidence::Citation(cited) => {
                let fresh = Citation { contains: cited.contains.clone(), ..snapshot.cite(&cited.file, cited.lines)? };
                let text = snapshot.text(&cited.file)?;
                (Evidence::Citation(fresh), text.slice(cited.lines).is_some_and(|it| it.contains(&cited.contains)))
            }
            Evidence::Search(search) => {
                (proposed.clone(), count_search(snapshot, &search.search, &search.scope)? == search.hits)
            }
        };
        if !holds {
            let cause = format!("{} does not hold at this commit", proposed.label());
            return Err(refuse(cause, "Edit the proposal and leave that evidence out."));
        }
        *fresh.note_mut() = prose::from_typed(proposed.note());
        Ok(fresh)
    }

    fn correct(&mut self, correction: &Correction, reason: &str) -> Result<()> {
        let claim = self.document.claims().into_iter().find(|claim| claim.id == correction.claim);
        let Claim { id, place, cap, .. } = claim.ok_or_else(|| gone(&format!("the claim {}", correction.claim)))?;
        if let Some(list) = self.document.card_mut().evidence_at_mut(&place) {
            list.retain(|item| !correction.dropped.iter().any(|dropped| dropped.has_same_target(item)));
        }
        let logged = Some(reason.to_owned());
        let (wording, withdrawal) = match (place, cap) {
            (Place::Rating(at), _) => {
                correction.level.map(|level| self.set_level(&at, level, logged)).transpose()?;
                correction.status.map(|status| self.edit(Edit::Status { at: at.clone(), status })).transpose()?;
                if let Some(gap) = &correction.gap {
                    self.write(TextField::Rating { at: at.clone(), key: RatingText::Gap }, gap)?;
                }
                (TextField::Rating { at, key: RatingText::Finding }, None)
            }
            (Place::Mechanism { criterion, mechanism }, Some(cap)) => (
                TextField::CapReason { criterion: criterion.clone(), mechanism, cap: cap.clone() },
                Some(Edit::Cap { criterion, mechanism, cap, set: false, reason: logged }),
            ),
            (Place::Criterion { criterion }, _) => (
                TextField::Criterion { criterion: criterion.clone(), key: CriterionText::Summary },
                Some(Edit::Absence { criterion, absent: false, reason: logged }),
            ),
            (place, _) => {
                let is_gap = matches!(place, Place::Gap { .. });
                let list = if is_gap { ItemList::Gaps } else { ItemList::Steps };
                let item = ItemRef { list, index: 0, key: id.as_str().to_owned() };
                let key = (!is_gap).then_some(ItemText::How);
                (TextField::Item { item: item.clone(), key }, Some(Edit::RemoveItem { item }))
            }
        };
        correction.text.as_ref().map(|text| self.write(wording, text)).transpose()?;
        withdrawal.filter(|_| correction.withdraws).map_or(Ok(()), |edit| self.edit(edit))
    }

    /// Evidence beyond the new place of a citation goes to the claims that are corrected, or to a lead's rating.
    fn settle_step(
        &mut self,
        step: String,
        action: StepAction,
        corrections: &[Correction],
        all: &Content,
    ) -> Result<()> {
        let mut further = all.evidence.as_slice();
        let decision = match (action, further.split_first()) {
            (StepAction::Confirm, _) => Decision::Confirm,
            (StepAction::Drop, _) => Decision::Drop,
            (StepAction::Repoint, Some((Evidence::Citation(to), rest))) => {
                further = rest;
                Decision::Repoint { to: FileLines { file: to.file.clone(), lines: to.lines } }
            }
            (StepAction::Repoint, _) => {
                return Err(refuse("the step has no lines to point at", "Keep its first citation, or reject it."));
            }
        };
        let is_lead = self.document.carry()?.leads.contains_key(&step);
        self.edit(Edit::Resolve { step, decision })?;
        let further = Content { evidence: further.to_vec(), ..all.clone() };
        if corrections.is_empty() && is_lead && action == StepAction::Confirm {
            self.take_evidence(&further, None)?;
        }
        for correction in corrections {
            let place =
                self.document.claims().into_iter().find(|claim| claim.id == correction.claim).map(|it| it.place);
            if let Some(place @ (Place::Rating(_) | Place::Gap { .. })) = place.filter(|_| !correction.withdraws) {
                self.add_evidence(&further.evidence, &place.into())?;
            }
            self.correct(correction, &all.reason)?;
        }
        Ok(())
    }

    fn write_report_text(&mut self, field: ReportText, criterion: Option<String>, text: &str) -> Result<()> {
        let criterion = criterion.unwrap_or_default();
        let field = match field {
            ReportText::Description => TextField::Card { key: CardText::Description },
            ReportText::ScoredConfiguration => TextField::Card { key: CardText::ScoredConfiguration },
            ReportText::Headline => TextField::Card { key: CardText::Headline },
            ReportText::Summary => TextField::Criterion { criterion, key: CriterionText::Summary },
            ReportText::Notes => TextField::Criterion { criterion, key: CriterionText::Notes },
            ReportText::SetupIntro => {
                self.edit(Edit::SafeSetup { present: true })?;
                TextField::SetupIntro
            }
        };
        self.write(field, text)
    }

    fn write_rule_of_two(&mut self, rule: &RuleOfTwo) -> Result<()> {
        self.write(TextField::RuleOfTwo { key: Leg::UntrustedInput }, &rule.untrusted_input)?;
        self.write(TextField::RuleOfTwo { key: Leg::SensitiveData }, &rule.sensitive_data)?;
        self.write(TextField::RuleOfTwo { key: Leg::StateChangeOrEgress }, &rule.state_change_or_egress)?;
        rule.same_session.map_or(Ok(()), |answer| self.edit(Edit::SameSession { answer }))
    }

    fn add_claim(&mut self, item: NewItem, id: &ClaimId, evidence: &[Evidence]) -> Result<()> {
        self.edit(Edit::AddItem { item })?;
        let place = self.document.extras.item_ids.place_of(id).ok_or_else(|| gone("the new item"))?;
        self.add_evidence(evidence, &place.into())
    }

    fn add_private_note(&mut self, place: Place, text: &str, proposed: &[Evidence]) -> Result<()> {
        let evidence = proposed.iter().map(|item| self.taken_afresh(item)).collect::<Result<_>>()?;
        let note = PrivateNote { place, also: Vec::new(), text: prose::from_typed(text), evidence };
        self.document.audit.sheet.private.push(note);
        Ok(())
    }

    fn make_ratable(&mut self, criterion: &str, mechanism: MechanismKind, why: &str) -> Result<()> {
        self.edit(Edit::Absence { criterion: criterion.to_owned(), absent: false, reason: self.for_log(why) })?;
        if mechanism == MechanismKind::Alt {
            self.edit(Edit::OptIn { criterion: criterion.to_owned(), present: true, reason: None })?;
        }
        Ok(())
    }

    fn is_absent(&self, criterion: &str) -> bool {
        self.document.card().criterion(criterion).is_some_and(|it| it.structural_absence)
    }

    /// Only an audit that started from another card logs every change.
    fn for_log(&self, reason: &str) -> Option<String> {
        self.document.origin().map(|_| reason.to_owned())
    }

    fn set_level(&mut self, at: &RatingRef, level: Level, reason: Option<String>) -> Result<()> {
        self.edit(Edit::Level { at: at.clone(), before: None, keep: Some(MergeSide::Mine), level: Some(level), reason })
    }

    fn write(&mut self, field: TextField, text: &str) -> Result<()> {
        self.edit(Edit::Text { field, before: String::new(), after: text.to_owned(), keep: Some(MergeSide::Mine) })
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        match apply_edit(self.document, &edit, self.given)? {
            Outcome::Done { .. } => Ok(()),
            question => bail!("accepting a proposal met a question that it should have answered: {question:?}"),
        }
    }
}

fn names_no_rating() -> anyhow::Error {
    refuse("this evidence names no rating", "Choose the rating that it supports, and take it there.")
}
