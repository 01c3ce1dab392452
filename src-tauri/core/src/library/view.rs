//! An audit as the window shows it: prose as typed, and without what blind mode hides.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use super::proposal_view::{ProposalViewer, ProposalsView};
use super::reauditing::CarryQueue;
use crate::audit::blind::Blindfold;
use crate::audit::carried_verdicts::CarriedVerdict;
use crate::audit::challenge::ChallengeStep;
use crate::audit::holding::{CapRef, caps_in_force};
use crate::audit::offers::{self, ProposedFix};
use crate::audit::opinions::GivenVerdict;
use crate::audit::outdated::OutdatedWording;
use crate::audit::pins::{Pin, PinId};
use crate::audit::proposals::Doubt;
use crate::audit::proposed_gaps::{ProposedGap, proposed_gaps};
use crate::audit::stale_prose::ProseStep;
use crate::audit::verdicts::QueuedClaim;
use crate::audit::{Document, EvidencePlace, Job, Sheet};
use crate::inventory::Amendments;
use crate::inventory::scans::ScanChoices;
use crate::reaudit::{self, Carry};
use crate::rubric::{ProjectKind, Rubric};
use crate::scorecard::*;
use crate::store::UndoLabels;
use crate::verify::{ClaimKind, gain_with_lifted_caps};

#[derive(Debug, Clone, Serialize, TS)]
pub struct AuditView {
    /// It rises with every change.
    pub(crate) revision: i64,
    /// The problems need to be asked for again only when this changes.
    pub(crate) checks_key: String,
    pub(crate) sheet: Sheet,
    pub(crate) item_ids: ItemIds,
    pub(crate) job: Job,
    pub(crate) scores: Scores,
    /// The folders that suggestions and searches start from.
    pub(crate) scope: Vec<String>,
    pub(crate) style: Option<Style>,
    pub(crate) host: Option<HostKind>,
    /// The id that a JSON export writes, which is made from the name while the card has none.
    pub(crate) exported_id: String,
    /// One for each of the card's improvements.
    pub(crate) fix_gains: Vec<FixGain>,
    pub(crate) proposed_gaps: Vec<ProposedGap>,
    pub(crate) proposed_fixes: Vec<ProposedFix>,
    /// The ratings whose level blind mode has taken out.
    pub(crate) hidden: Vec<RatingRef>,
    pub(crate) history: UndoLabels,
    /// The queue of a verification.
    pub(crate) claims: Vec<ShownClaim>,
    /// The queue of a re-audit.
    pub(crate) carry: Option<CarryQueue>,
    /// The rest of that queue.
    pub(crate) prose_steps: Vec<ProseStep>,
    /// Every reviewer's, the leading ones first.
    pub(crate) verdicts: Vec<GivenVerdict>,
    /// In a re-audit, those of the audit before it, carried or not.
    pub(crate) earlier_verdicts: Vec<CarriedVerdict>,
    /// In a re-audit, the claims that can be judged again.
    pub(crate) once_judged: Vec<OnceJudgedClaim>,
    pub(crate) proposals: ProposalsView,
    pub(crate) amendments: Amendments,
    pub(crate) scans: ScanChoices,
    pub(crate) project_kind: Option<ProjectKind>,
    pub(crate) pins: Vec<ShownPin>,
    pub(crate) read_files: Vec<String>,
    /// One for each cap in force.
    pub(crate) cap_evidence: Vec<ShownCapEvidence>,
    /// The queue of the challenge pass.
    pub(crate) challenges: Vec<ChallengeStep>,
    pub(crate) outdated: Vec<OutdatedWording>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ShownPin {
    pub id: PinId,
    pub evidence: Evidence,
    /// The earlier commit that it belongs to, if a re-audit could not follow it. It cannot be cited then.
    pub left_at: Option<String>,
    pub cited_at: Vec<EvidencePlace>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ShownCapEvidence {
    #[serde(flatten)]
    pub at: CapRef,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ShownClaim {
    #[serde(flatten)]
    pub queued: QueuedClaim,
    /// What this reviewer has written on the claim.
    pub note: String,
    /// What else has been written on it, by name: a colleague's notes, or one that this reviewer's has replaced.
    pub other_notes: BTreeMap<String, String>,
    /// The claim before this reviewer corrected it, which is what they would be finding fault with.
    pub as_found: Option<Claim>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct OnceJudgedClaim {
    #[serde(flatten)]
    pub claim: Claim,
    pub title: String,
    /// What this reviewer has written on the claim.
    pub note: String,
}

impl AuditHandle<'_> {
    pub fn view(self) -> Result<AuditView> {
        // Read first: if the audit changes in between, the view seems older than it is, and is only fetched again.
        let revision = self.library.store.revision(self.id)?;
        let document = self.document()?;
        let blindfold = self.blindfold(&document)?;
        self.view_of(&document, blindfold, revision)
    }

    /// `None` unless the audit has changed since that revision.
    pub fn view_since(self, revision: i64) -> Result<Option<AuditView>> {
        (self.library.store.revision(self.id)? != revision).then(|| self.view()).transpose()
    }

    pub(crate) fn view_of(self, document: &Document, blindfold: Blindfold, revision: i64) -> Result<AuditView> {
        let rubric = &self.library.method().rubric;
        let mut sheet = typed_sheet(document);
        let rated = score(rubric, &sheet.card).rated;
        blindfold.cover_card(&mut sheet.card);
        let card = &sheet.card;
        let reviewer = self.library.reviewer()?.unwrap_or_default();
        let standings = document.standings();
        let queue = doubts_first(document.claim_queue(rubric), &document.doubted_claims(&standings), &blindfold);
        let hides_levels = self.library.hides_proposed_levels()?;
        let may_propose = !blindfold.hides_any();
        let cap_evidence = shown_cap_evidence(rubric, document, card);
        Ok(AuditView {
            revision,
            checks_key: format!("{} {}", document.checks_key(), blindfold.hidden.len()),
            item_ids: document.extras.item_ids.clone(),
            job: document.audit.job(),
            scores: Scores { rated, ..score(rubric, card) },
            scope: sheet.effective_scope(),
            style: card.layout.style(),
            host: card.layout.host_kind(),
            exported_id: document.card().exported_id(),
            fix_gains: card.fixes.iter().map(|fix| gain_with_lifted_caps(rubric, card, fix)).collect(),
            proposed_gaps: if may_propose { proposed_gaps(rubric, document) } else { Vec::new() },
            proposed_fixes: if may_propose { offers::proposed_fixes(rubric, card) } else { Vec::new() },
            history: self.library.store.undo_labels(self.id)?,
            claims: queue.map(|queued| shown_claim(queued, document, &blindfold, &reviewer)).collect(),
            carry: document.audit.carry.as_ref().map(|carry| carry_queue(rubric, document.card(), carry)),
            prose_steps: document.prose_steps(),
            verdicts: document.standing_verdicts().into_iter().map(typed_verdict).collect(),
            earlier_verdicts: document.carried_verdicts().into_iter().map(typed_carried_verdict).collect(),
            once_judged: once_judged(document, &reviewer),
            proposals: ProposalViewer { rubric, document, blindfold: &blindfold, hides_levels }.view(&standings),
            amendments: document.extras.amendments.clone(),
            scans: document.extras.scans.clone(),
            project_kind: document.project_kind(),
            pins: document.extras.pins.iter().map(|pin| shown_pin(rubric, document, pin, &cap_evidence)).collect(),
            read_files: document.extras.read_files.iter().map(|read| read.file.clone()).collect(),
            cap_evidence,
            challenges: document.challenge_queue(),
            outdated: document.outdated_wording().into_iter().filter(|it| !blindfold.hides(&it.at)).collect(),
            hidden: blindfold.hidden,
            sheet,
        })
    }
}

/// A doubted claim leaves its group. In blind mode nothing moves, since the order would tell of the hidden levels.
fn doubts_first(
    mut queue: Vec<QueuedClaim>,
    doubted: &HashMap<ClaimId, Doubt>,
    blindfold: &Blindfold,
) -> impl Iterator<Item = QueuedClaim> + use<> {
    let unused_groups = queue.len()..;
    let moves = |claim: &mut QueuedClaim| !blindfold.hides_any() && doubted.contains_key(&claim.step.id);
    let mut first: Vec<_> = queue.extract_if(.., moves).collect();
    first.sort_by_key(|claim| doubted[&claim.step.id]);
    for (claim, group) in first.iter_mut().zip(unused_groups) {
        (claim.step.group, claim.step.shared) = (group, None);
    }
    first.into_iter().chain(queue)
}

fn make_typed(text: &mut String) {
    *text = prose::to_typed(text);
}

fn typed_verdict(verdict: GivenVerdict) -> GivenVerdict {
    GivenVerdict { note: prose::to_typed(&verdict.note), ..verdict }
}

fn typed_carried_verdict(carried: CarriedVerdict) -> CarriedVerdict {
    CarriedVerdict { text: prose::to_typed(&carried.text), verdict: typed_verdict(carried.verdict), ..carried }
}

fn typed_evidence(item: &Evidence) -> Evidence {
    let mut item = item.clone();
    make_typed(item.note_mut());
    item
}

/// `shown` is the card as blind mode has left it, since a cap that applies by itself tells a level.
fn shown_cap_evidence(rubric: &Rubric, document: &Document, shown: &Scorecard) -> Vec<ShownCapEvidence> {
    let with_evidence = |(at, _): (CapRef, _)| {
        let evidence = document.evidence_of_cap(&at).iter().map(typed_evidence).collect();
        ShownCapEvidence { at, evidence }
    };
    caps_in_force(rubric, shown).into_iter().map(with_evidence).collect()
}

fn shown_pin(rubric: &Rubric, document: &Document, pin: &Pin, caps: &[ShownCapEvidence]) -> ShownPin {
    let mut cited_at = document.places_citing(rubric, pin);
    cited_at.retain(|place| place.as_cap().is_none_or(|at| caps.iter().any(|shown| shown.at == at)));
    ShownPin { id: pin.id(), evidence: typed_evidence(&pin.evidence), left_at: pin.left_at.clone(), cited_at }
}

pub(crate) fn typed_sheet(document: &Document) -> Sheet {
    let mut sheet = document.audit.sheet.clone();
    sheet.card.for_each_prose(|_, text| make_typed(text));
    for note in &mut sheet.private {
        make_typed(&mut note.text);
        note.evidence.iter_mut().map(Evidence::note_mut).for_each(make_typed);
    }
    sheet
}

pub(crate) fn shown_claim(
    mut queued: QueuedClaim,
    document: &Document,
    blindfold: &Blindfold,
    reviewer: &str,
) -> ShownClaim {
    let step = &mut queued.step;
    blindfold.cover_text(&step.place, &mut step.claim);
    make_typed(&mut step.claim);
    step.evidence.iter_mut().for_each(|item| make_typed(item.evidence.note_mut()));
    step.verdict.iter_mut().for_each(|verdict| make_typed(&mut verdict.note));
    if blindfold.hides_at(&step.place) {
        step.kind = ClaimKind::Rating { level: None, status: Status::Verified };
    }
    if blindfold.hides_any() {
        step.stake = Points(0);
    }
    let mut as_found = document.before_correction_by(&step.id, reviewer).cloned();
    for claim in queued.judged.iter_mut().chain(&mut queued.imported).chain(&mut as_found) {
        blindfold.cover_claim(claim);
        make_claim_typed(claim);
    }

    let note = prose::to_typed(document.note_of(&step.id, reviewer));
    let pending = document.extras.pending_notes.get(&step.id).into_iter().flatten();
    let mut other_notes: BTreeMap<_, _> = pending.map(|(name, text)| (name.clone(), prose::to_typed(text))).collect();
    other_notes.extend(step.verdict.iter().map(|verdict| (verdict.signed.reviewer.clone(), verdict.note.clone())));
    other_notes.retain(|_, text| !text.is_empty() && *text != note);
    ShownClaim { queued, note, other_notes, as_found }
}

fn make_claim_typed(claim: &mut Claim) {
    make_typed(&mut claim.text);
    claim.evidence.iter_mut().map(Evidence::note_mut).for_each(make_typed);
}

fn once_judged(document: &Document, reviewer: &str) -> Vec<OnceJudgedClaim> {
    let shown = |mut claim: Claim| {
        make_claim_typed(&mut claim);
        OnceJudgedClaim { title: claim.title(), note: prose::to_typed(document.note_of(&claim.id, reviewer)), claim }
    };
    document.once_judged_claims().into_iter().map(shown).collect()
}

pub(crate) fn carry_queue(rubric: &Rubric, card: &Scorecard, carry: &Carry) -> CarryQueue {
    let mut steps = reaudit::queue(rubric, card, carry);
    for claim in steps.iter_mut().flat_map(|step| &mut step.claims) {
        make_typed(&mut claim.text);
        make_typed(&mut claim.note);
    }
    let old_commit = carry.old_card.pinned_commit.clone();
    CarryQueue { old_commit, steps, more_leads: carry.more_leads, missing: carry.missing.clone() }
}
