//! The released shapes of an audit and its checks. They show every level: blind mode was the caller's to apply.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::{CarryQueue, CodeStatus, Method, OpenRequest, ProposedFix, ProposedGap, Settings, TreeItem, Workbench};
use crate::audit::blind::Blindfold;
use crate::cancel::Cancel;
use crate::formats::CardFinding;
use crate::library::{self, view};
use crate::scorecard::{FixGain, RatingRef, Scores, Style};
use crate::store::merge::Clash;
use crate::store::{AuditId, Job, Sheet, UndoLabels};
use crate::verify::{Checked, ClaimStep};

/// All prose in it is plain text, as typed.
#[derive(Debug, Clone, Serialize, TS)]
pub struct AuditView {
    pub sheet: Sheet,
    pub job: Job,
    pub scores: Scores,
    pub scope: Vec<String>,
    pub style: Option<Style>,
    pub fix_gains: Vec<FixGain>,
    pub proposed_gaps: Vec<ProposedGap>,
    pub proposed_fixes: Vec<ProposedFix>,
    /// The ratings whose level blind mode keeps from the reviewer.
    pub hidden: Vec<RatingRef>,
    pub history: UndoLabels,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct EditOutcome {
    pub view: AuditView,
    /// If there are any, nothing was stored. Send the edit again with a choice for each.
    pub clashes: Vec<Clash>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Checks {
    pub checked: Checked,
    /// What was wrong with the imported file itself.
    pub of_file: Vec<CardFinding>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct OpenedAudit {
    pub id: AuditId,
    pub root: Vec<TreeItem>,
    pub view: AuditView,
    pub code: CodeStatus,
    pub position: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Launch {
    pub method: Method,
    pub settings: Settings,
    pub request: Option<OpenRequest>,
    pub opened: Option<OpenedAudit>,
}

impl Workbench {
    pub fn launch(&self, request: Option<OpenRequest>) -> Result<Launch> {
        let library::Launch { method, settings, request, opened, .. } = self.library.launch(request)?;
        Ok(Launch { method, settings, request, opened: opened.map(|opened| self.released(opened)).transpose()? })
    }

    pub fn open_audit(&self, id: AuditId) -> Result<OpenedAudit> {
        self.released(self.library.audit(id).open()?)
    }

    fn released(
        &self,
        library::OpenedAudit { id, root, code, position, .. }: library::OpenedAudit,
    ) -> Result<OpenedAudit> {
        Ok(OpenedAudit { id, root, view: self.view(id)?, code, position })
    }

    pub fn view(&self, id: AuditId) -> Result<AuditView> {
        let audit = self.library.audit(id);
        let document = audit.document()?;
        let library::AuditView {
            sheet,
            job,
            scores,
            scope,
            style,
            fix_gains,
            proposed_gaps,
            proposed_fixes,
            history,
            ..
        } = audit.view_of(&document, Blindfold::default(), 0)?;
        let hidden = audit.blindfold(&document)?.hidden;
        Ok(AuditView { sheet, job, scores, scope, style, fix_gains, proposed_gaps, proposed_fixes, hidden, history })
    }

    pub fn checks(&self, id: AuditId) -> Result<Checks> {
        let (audit, cancel) = (self.library.audit(id), Cancel::default());
        // For the library's row, which counts what was found.
        audit.problems(&cancel)?;
        let document = audit.document()?;
        let checked = document.inspect(&self.method().rubric, audit.snapshot().ok().as_deref(), &cancel)?.checked;
        Ok(Checks { checked, of_file: document.audit.review.map(|review| review.findings).unwrap_or_default() })
    }

    /// Claims are plain text, as typed.
    pub fn claims(&self, id: AuditId) -> Result<Vec<ClaimStep>> {
        let document = self.library.audit(id).document()?;
        document.review()?;
        let queue = document.claim_queue(&self.method().rubric).into_iter();
        Ok(queue.map(|queued| view::shown_claim(queued, &document, &Blindfold::default(), "").queued.step).collect())
    }

    pub fn carry_queue(&self, id: AuditId) -> Result<CarryQueue> {
        let document = self.library.audit(id).document()?;
        Ok(view::carry_queue(&self.method().rubric, document.card(), document.carry()?))
    }
}
