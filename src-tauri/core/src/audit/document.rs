//! Everything that is stored of one audit.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::carried_verdicts::EarlierVerdict;
use super::challenge::Challenge;
use super::corrections::OwnCorrection;
use super::holding::CapEvidence;
use super::model::{Audit, Job};
use super::opinions::Opinion;
use super::outdated::OutdatedMark;
use super::pins::Pin;
use super::proposals::{Proposal, Ruling};
use super::stale_prose::ProseMark;
use crate::error::refuse;
use crate::formats::Reading;
use crate::inventory::Amendments;
use crate::inventory::scans::ScanChoices;
use crate::reaudit::Carry;
use crate::rubric::{ProjectKind, Rubric};
use crate::scorecard::{Claim, ClaimId, Evidence, ItemIds, Place, Scorecard, prose};
use crate::verify::{Review, Signature};

/// All prose in a document is inline Markdown, in the card and outside it.
///
/// It is turned into text as typed in two places: for the window, and where the stored form has always had typed text.
#[derive(Debug, Clone)]
pub(crate) struct Document {
    pub audit: Audit,
    pub extras: Extras,
    /// Stored apart from the rest, so they are not in [`Self::to_json`]. Their text is as typed.
    pub proposals: Vec<Proposal>,
}

/// Stored in one JSON object with the audit's own fields. A new field goes here, and must have a default, so that
/// stored audits and their undo patches still read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Extras {
    pub item_ids: ItemIds,
    /// For each verdict, the claim as it was judged.
    pub judged: BTreeMap<ClaimId, Claim>,
    /// Notes that are in no leading verdict, by claim and then by reviewer. A reviewer who has given no name is "".
    pub pending_notes: BTreeMap<ClaimId, BTreeMap<String, String>>,
    /// Evidence that was once private. Earlier cards never show it, even after its note is deleted.
    pub sealed: Vec<Evidence>,
    /// By the key of the warning, which changes with the claim that it is about.
    pub dismissed_warnings: BTreeMap<String, WarningDismissal>,
    /// What people made of proposals, by the proposal's uid.
    pub rulings: BTreeMap<String, Ruling>,
    /// Left out while empty, so that the versions of an earlier release's portable audit keep their names.
    #[serde(skip_serializing_if = "Amendments::is_empty")]
    pub amendments: Amendments,
    /// These never leave the store, since a scanner's finding can be a secret or an exploit.
    #[serde(skip_serializing_if = "ScanChoices::is_empty")]
    pub scans: ScanChoices,
    /// Read it with [`Document::project_kind`], since the sheet says whether the project is a tool server.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_kind: Option<ProjectKind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<Pin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read_files: Vec<ReadFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cap_evidence: Vec<CapEvidence>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<Challenge>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outdated: Vec<OutdatedMark>,
    /// The verdicts that do not lead, and all that are given in a re-audit. Read them with [`Document::opinions`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opinions: Vec<Opinion>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_verdicts: Vec<EarlierVerdict>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stale_prose: Vec<ProseMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub own_corrections: Vec<OwnCorrection>,
}

impl Extras {
    /// What each verdict was given on.
    pub fn judged_claims_mut(&mut self) -> impl Iterator<Item = &mut Claim> {
        self.judged.values_mut().chain(self.opinions.iter_mut().map(|opinion| &mut opinion.judged))
    }
}

/// A file that the reviewer has marked as read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ReadFile {
    pub file: String,
    /// The id of what was read, so that a re-audit can tell a changed file without the old commit.
    pub blob: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct WarningDismissal {
    pub reason: String,
    pub signed: Signature,
}

impl Document {
    pub fn new(rubric: &Rubric, card: Scorecard) -> Self {
        Self::from_audit(Audit::new(rubric, card))
    }

    /// A finished card becomes a verification, and a draft an audit to go on with.
    pub fn imported(rubric: &Rubric, reading: &Reading) -> Self {
        let review = (!reading.draft).then(|| Review::new(rubric, reading));
        let imported_as = review.as_ref().map(|review| review.format);
        Self::from_audit(Audit { imported_as, review, ..Audit::new(rubric, reading.card.clone()) })
    }

    /// `audit` is in its stored form.
    pub fn from_audit(audit: Audit) -> Self {
        Self::from_stored(audit, Extras::default())
    }

    pub fn from_json(json: &Value) -> Result<Self, serde_path_to_error::Error<serde_json::Error>> {
        Ok(Self::from_stored(serde_path_to_error::deserialize(json)?, serde_path_to_error::deserialize(json)?))
    }

    fn from_stored(audit: Audit, extras: Extras) -> Self {
        let mut document = Self { audit, extras, proposals: Vec::new() };
        if !document.extras.item_ids.fits(document.card()) {
            document.extras.item_ids = document.first_ids();
        }
        document.for_each_note(|text| *text = prose::from_typed(text));
        // Version 1 of the store had private notes and no seals.
        document.renew_seals();
        document
    }

    pub fn into_stored(mut self) -> (Audit, Extras) {
        self.for_each_note(|text| *text = prose::to_typed(text));
        (self.audit, self.extras)
    }

    pub fn to_json(&self) -> Value {
        #[derive(Serialize)]
        struct Stored {
            #[serde(flatten)]
            audit: Audit,
            #[serde(flatten)]
            extras: Extras,
        }
        let (audit, extras) = self.clone().into_stored();
        serde_json::to_value(Stored { audit, extras }).expect("every map in a document has text for keys")
    }

    pub fn card(&self) -> &Scorecard {
        &self.audit.sheet.card
    }

    pub fn card_mut(&mut self) -> &mut Scorecard {
        &mut self.audit.sheet.card
    }

    /// Older audits, models and released callers set only `Sheet::tool_server`, so that has the last word.
    pub fn project_kind(&self) -> Option<ProjectKind> {
        let other = self.extras.project_kind.filter(|kind| *kind != ProjectKind::ToolServer);
        self.audit.sheet.tool_server.then_some(ProjectKind::ToolServer).or(other)
    }

    pub fn set_project_kind(&mut self, kind: Option<ProjectKind>) {
        self.audit.sheet.tool_server = kind == Some(ProjectKind::ToolServer);
        self.extras.project_kind = kind.filter(|kind| *kind != ProjectKind::ToolServer);
    }

    /// The card that a re-audit or a verification started from.
    pub fn origin(&self) -> Option<&Scorecard> {
        let carried = self.audit.carry.as_ref().map(|carry| &carry.old_card);
        carried.or(self.audit.review.as_ref().map(|review| &review.imported))
    }

    pub fn review(&self) -> anyhow::Result<&Review> {
        self.audit.review.as_ref().ok_or_else(not_a_verification)
    }

    pub fn review_mut(&mut self) -> anyhow::Result<&mut Review> {
        self.audit.review.as_mut().ok_or_else(not_a_verification)
    }

    /// Refuses an audit that follows no earlier card, since its claims are the reviewer's own.
    pub fn check_takes_verdicts(&self) -> anyhow::Result<()> {
        self.origin().map(drop).ok_or_else(not_a_verification)
    }

    pub fn carry(&self) -> anyhow::Result<&Carry> {
        self.audit.carry.as_ref().ok_or_else(not_a_reaudit)
    }

    pub fn card_and_carry_mut(&mut self) -> anyhow::Result<(&mut Scorecard, &mut Carry)> {
        Ok((&mut self.audit.sheet.card, self.audit.carry.as_mut().ok_or_else(not_a_reaudit)?))
    }

    /// What two copies can differ in: the audit without its history, its list of merged versions and who corrected what.
    pub fn content(&self) -> Self {
        let mut content = self.clone();
        content.audit.history.clear();
        content.audit.merged.clear();
        content.extras.own_corrections.clear();
        content
    }

    pub fn claims(&self) -> Vec<Claim> {
        self.card().claims(&self.extras.item_ids)
    }

    /// The claims of [`Self::origin`], under the ids that they have in this audit.
    pub fn original_claims(&self) -> Vec<Claim> {
        self.origin().map_or(Vec::new(), |origin| origin.claims(&ItemIds::first_of(origin)))
    }

    /// Ids for a card that has none yet.
    pub fn first_ids(&self) -> ItemIds {
        let ids = ItemIds::first_of(self.card());
        if self.audit.job() == Job::Score { ids.without_wording() } else { ids }
    }

    /// Keeps private notes on their gaps and setup steps, after those were moved or removed.
    pub fn follow_items(&mut self, before: &ItemIds) {
        let ids = &self.extras.item_ids;
        for note in &mut self.audit.sheet.private {
            let places = [&mut note.place].into_iter().chain(&mut note.also);
            places.for_each(|place: &mut Place| *place = ids.follow(place, before));
        }
    }

    /// The prose that is stored as typed: private notes, and notes on verdicts.
    pub fn for_each_note(&mut self, mut visit: impl FnMut(&mut String)) {
        for note in &mut self.audit.sheet.private {
            visit(&mut note.text);
            note.evidence.iter_mut().for_each(|item| visit(item.note_mut()));
        }
        for judgement in self.audit.review.iter_mut().flat_map(|review| review.verdicts.values_mut()) {
            visit(&mut judgement.note);
        }
        self.extras.pending_notes.values_mut().flat_map(BTreeMap::values_mut).for_each(visit);
    }
}

fn not_a_verification() -> anyhow::Error {
    refuse("this audit is not a verification", "Open a card's file to verify it.")
}

fn not_a_reaudit() -> anyhow::Error {
    refuse("this audit is not a re-audit", "Start one from the audit that it should follow.")
}
