//! Changing and checking a stored audit.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::failure::Failure;
use super::handle::AuditHandle;
use super::view::AuditView;
use crate::audit::edit::{self, Author, Change, Circumstances, Edit, Outcome};
use crate::audit::problems::ProblemList;
use crate::cancel::Cancel;
use crate::error::{refuse, remedy};
use crate::scorecard::Evidence;
use crate::snapshot::Snapshot;
use crate::store::EditLabel;

/// An edit as the window sends it.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct EditRequest {
    pub(crate) edit: Edit,
    /// Successive edits of one gesture, such as the keystrokes in a field, are undone together.
    pub(crate) gesture: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct EditResult {
    pub(crate) outcome: Outcome,
    /// The audit as it is stored now.
    pub(crate) view: AuditView,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Rewound {
    /// Of the edit that was undone or redone, if there was one.
    pub(crate) label: Option<String>,
    pub(crate) view: AuditView,
}

impl AuditHandle<'_> {
    /// An edit that breaks a rule is refused in the outcome. An error means that the store failed, so that the same
    /// edit is worth another try.
    pub fn edit(self, request: &EditRequest) -> Result<EditResult> {
        let author = Author::Person(self.library.reviewer()?);
        let is_about_proposals = !request.edit.proposal_numbers().is_empty();
        let label = if is_about_proposals { self.document()?.label_of(&request.edit) } else { request.edit.label() };
        let label = EditLabel { label, gesture: request.gesture.clone() };
        let is_blind = self.library.settings()?.blind;
        let outcome = self.change(&label, author, is_blind, &Change::Edits(std::slice::from_ref(&request.edit)))?;
        Ok(EditResult { outcome, view: self.view()? })
    }

    /// Every change goes through here: one transaction, one undo step.
    pub(crate) fn change(
        self,
        label: &EditLabel,
        author: Author,
        is_blind: bool,
        change: &Change<'_>,
    ) -> Result<Outcome> {
        let rubric = &self.library.method().rubric;
        let code = self.code_for(change);
        let code = || code.as_deref().map_err(|failure| failure.clone().into());
        let hides_proposed_levels = self.library.hides_proposed_levels()?;
        let given = Circumstances { rubric, author, is_blind, hides_proposed_levels, code: &code };
        self.library.store.change(rubric, self.id, label, given.author.name(), |document| {
            Ok(edit::apply(document, change, &given).unwrap_or_else(refusal))
        })
    }

    /// Opening a commit and running a search can be slow, so both are done before the store is locked.
    fn code_for(self, change: &Change<'_>) -> Result<Arc<Snapshot>, Failure> {
        let edits = if let Change::Edits(edits) = change { *edits } else { &[] };
        if !edits.iter().any(Edit::reads_code) {
            return Err(refuse("this change was not expected to read the code", "Report this as a bug.").into());
        }
        let snapshot = self.snapshot()?;
        let mut searches: Vec<_> = edits.iter().filter_map(Edit::search_to_count).collect();
        for edit in edits.iter().filter(|edit| !edit.proposal_numbers().is_empty()) {
            let document = self.document()?;
            let proposed = document.proposals_in(edit).flat_map(|proposal| &proposal.content.evidence);
            searches.extend(proposed.filter_map(Evidence::search).map(|it| (it.search.clone(), it.scope.clone())));
        }
        for (search, scope) in searches {
            // The result is remembered, and the edit reports any failure.
            let _ = snapshot.replay(&search, &scope);
        }
        Ok(snapshot)
    }

    pub(super) fn capture_citations(self) -> Result<()> {
        let edit = Edit::CaptureCitations;
        let author = Author::Person(self.library.reviewer()?);
        self.change(&edit.label().into(), author, false, &Change::Edits(&[edit]))?.unless_refused().map(drop)
    }

    pub fn undo(self) -> Result<Rewound> {
        let label = self.library.store.undo(&self.library.method().rubric, self.id)?;
        Ok(Rewound { label, view: self.view()? })
    }

    pub fn redo(self) -> Result<Rewound> {
        let label = self.library.store.redo(&self.library.method().rubric, self.id)?;
        Ok(Rewound { label, view: self.view()? })
    }

    /// Runs every check, and lets the library's row count what they find. The first call replays the card's searches,
    /// and can be slow.
    pub fn problems(self, cancel: &Cancel) -> Result<ProblemList> {
        let rubric = &self.library.method().rubric;
        let document = self.document()?;
        let mut problems = document.problem_list(rubric, self.snapshot().ok().as_deref(), cancel)?;
        // The row is only a cache, and a store that cannot be written must not hide the problems.
        let _ = self.library.store.keep_check(rubric, self.id, &document, &problems);
        problems.cover(&self.blindfold(&document)?);
        Ok(problems)
    }
}

fn refusal(error: anyhow::Error) -> Outcome {
    Outcome::Refused { cause: format!("{error:#}"), remedy: remedy(&error).map(str::to_owned) }
}
