//! Changing an audit, and everything that the window derives from it.

use anyhow::{Result, ensure};
use serde::Serialize;
use ts_rs::TS;

use super::Workbench;
use crate::error::refuse;
use crate::formats::CardFinding;
use crate::rubric::Rubric;
use crate::scorecard::rules::{self, MOST_FIXES};
use crate::scorecard::*;
use crate::store::merge::{Choices, Clash, merge};
use crate::store::{Audit, AuditId, EditLabel, Job, Sheet, UndoLabels};
use crate::verify;

/// An audit for the window. All prose in it is plain text, as typed.
#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct AuditView {
    pub sheet: Sheet,
    pub job: Job,
    pub scores: Scores,
    /// The folders that suggestions and searches start from.
    pub scope: Vec<String>,
    pub style: Option<Style>,
    /// One for each of the card's improvements.
    pub fix_gains: Vec<FixGain>,
    pub proposed_gaps: Vec<ProposedGap>,
    pub proposed_fixes: Vec<ProposedFix>,
    /// The ratings whose level blind mode keeps from the reviewer.
    pub hidden: Vec<RatingRef>,
    pub history: UndoLabels,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProposedGap {
    pub reason: String,
    pub gap: CriticalFinding,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProposedFix {
    pub fix: Fix,
    pub gain: FixGain,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct EditOutcome {
    pub view: AuditView,
    /// If there are any, nothing was stored. Send the edit again with a choice for each.
    pub clashes: Vec<Clash>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Checks {
    pub checked: verify::Checked,
    /// What was wrong with the imported file itself.
    pub of_file: Vec<CardFinding>,
}

impl Workbench {
    pub fn view(&self, id: AuditId) -> Result<AuditView> {
        let rubric = &self.method().rubric;
        let audit = self.store.audit(id)?;
        let sheet = typed(&audit.sheet);
        let card = &sheet.card;
        Ok(AuditView {
            job: audit.job(),
            scores: score(rubric, card),
            scope: sheet.effective_scope(),
            style: card.layout.style(),
            fix_gains: card.fixes.iter().map(|fix| fix_gain(rubric, card, fix)).collect(),
            proposed_gaps: proposed_gaps(rubric, card),
            proposed_fixes: proposed_fixes(rubric, card),
            hidden: self.hidden_ratings(&audit)?,
            history: self.store.undo_labels(id)?,
            sheet,
        })
    }

    /// Stores the difference between two states of [`AuditView::sheet`]. What another window has stored
    /// meanwhile is kept, unless both changed the same field.
    pub fn edit(
        &self,
        id: AuditId,
        label: &EditLabel,
        before: &Sheet,
        after: &Sheet,
        choices: &Choices,
    ) -> Result<EditOutcome> {
        ensure!(before.card.pinned_commit == after.card.pinned_commit, "an edit cannot change the pinned commit");
        let clashes = self.change(id, label, |audit| {
            let merged = merge(before, after, &typed(&audit.sheet), choices)?;
            if merged.clashes.is_empty() {
                let mut card = prose::card_from_typed(merged.value.card, &audit.sheet.card);
                card.repo_url = without_credentials(card.repo_url.trim());
                audit.sheet = Sheet { card, ..merged.value };
            }
            Ok(merged.clashes)
        })?;
        Ok(EditOutcome { view: self.view(id)?, clashes })
    }

    /// Every edit goes through here: one transaction, one undo step.
    pub(super) fn change<T>(
        &self,
        id: AuditId,
        label: &EditLabel,
        change: impl FnOnce(&mut Audit) -> Result<T>,
    ) -> Result<T> {
        let rubric = &self.method().rubric;
        self.store.edit(rubric, id, label, &self.settings()?.reviewer, |audit| {
            let before = audit.sheet.card.clone();
            let result = change(audit)?;
            for (at, rating) in audit.sheet.card.ratings() {
                if before.rating(&at).map(|before| before.level) != Some(rating.level) {
                    audit.rubric.record(rubric, &at);
                }
            }
            Ok(result)
        })
    }

    pub fn undo(&self, id: AuditId) -> Result<Option<String>> {
        self.store.undo(&self.method().rubric, id)
    }

    pub fn redo(&self, id: AuditId) -> Result<Option<String>> {
        self.store.redo(&self.method().rubric, id)
    }

    pub fn set_style(&self, id: AuditId, style: Style) -> Result<()> {
        self.change(id, &"Set the report's style".into(), |audit| {
            audit.sheet.card.layout.set_style(style);
            Ok(())
        })
    }

    /// A path that the commit does not have is refused.
    pub fn set_scope(&self, id: AuditId, scope: Vec<String>) -> Result<()> {
        let snapshot = self.snapshot(id)?;
        if let Some(path) = scope.iter().find(|path| !snapshot.has_path(path)) {
            return Err(refuse(format!("this commit has no {path}"), "Give each path from the repository's root."));
        }
        self.change(id, &"Set the scope".into(), |audit| {
            audit.sheet.scope = scope;
            Ok(())
        })
    }

    /// Records that a level stands under the present wording of its ladder.
    pub fn confirm_ladder(&self, id: AuditId, at: &RatingRef) -> Result<()> {
        self.change(id, &format!("Confirm {at} against its new ladder").into(), |audit| {
            audit.rubric.record(&self.method().rubric, at);
            Ok(())
        })
    }

    /// Every broken rule. The first call replays the card's searches, and can be slow.
    pub fn checks(&self, id: AuditId) -> Result<Checks> {
        let rubric = &self.method().rubric;
        let audit = self.store.audit(id)?;
        let snapshot = self.snapshot(id).ok();
        let mut checked = verify::check(rubric, &audit.sheet.card, snapshot.as_deref(), audit.strictness());
        checked.problems.extend(audit.outdated_ratings(rubric).map(|at| {
            let message = format!("Its ladder has changed since it was rated under rubric {}", audit.rubric.version);
            ProblemCode::LadderChanged.warning(&Place::Rating(at), message)
        }));
        let subpath = &audit.sheet.card.subpath;
        if snapshot.is_some_and(|snapshot| snapshot.entries_under(subpath).is_empty() && !subpath.is_empty()) {
            checked
                .problems
                .push(ProblemCode::Subpath.warning(&Place::Header, format!("This commit has no folder {subpath}")));
        }
        Ok(Checks { checked, of_file: audit.review.map(|review| review.findings).unwrap_or_default() })
    }
}

fn typed(sheet: &Sheet) -> Sheet {
    Sheet { card: prose::card_to_typed(&sheet.card), ..sheet.clone() }
}

/// Each starts from what the reviewer wrote about the cap, or else about the blast radius.
fn proposed_gaps(rubric: &Rubric, card: &Scorecard) -> Vec<ProposedGap> {
    let propose = |(criterion, reason): (&Criterion, String)| {
        let blast_radius = &criterion.default.ratings.b;
        let cap = criterion.default.caps.iter().find(|cap| cap.id != rules::OFF_BY_DEFAULT && !cap.reason.is_empty());
        let gap = CriticalFinding {
            summary: cap.map_or(&blast_radius.finding, |cap| &cap.reason).clone(),
            criterion: criterion.id.clone(),
            owasp: rubric.criterion(&criterion.id).iter().flat_map(|spec| spec.owasp.first().cloned()).collect(),
            evidence: blast_radius.published_evidence().to_vec(),
        };
        ProposedGap { reason, gap }
    };
    rules::missing_critical_gaps(rubric, card).map(propose).collect()
}

/// The single steps up a ladder that would move the score most, while there is room for another improvement.
fn proposed_fixes(rubric: &Rubric, card: &Scorecard) -> Vec<ProposedFix> {
    let mut proposed = Vec::new();
    for (at, rating) in card.ratings() {
        let is_listed = |fix: &Fix| fix.criterion == at.criterion && fix.parameter == at.parameter;
        let next = rating.level.and_then(|level| Some((level, Level::from_number(u64::from(level.number()) + 1)?)));
        let (Some((from_level, to_level)), Some(spec)) = (next, rubric.criterion(&at.criterion)) else { continue };
        if card.fixes.iter().any(is_listed) || proposed.iter().any(|other: &ProposedFix| is_listed(&other.fix)) {
            continue;
        }
        let playbook = format!("Playbook {}", spec.playbook);
        let fix = Fix {
            summary: rating.gap.clone(),
            criterion: at.criterion,
            parameter: at.parameter,
            from_level,
            to_level,
            playbook,
        };
        proposed.push(ProposedFix { gain: fix_gain(rubric, card, &fix), fix });
    }
    proposed.retain(|proposal| proposal.gain.after_caps > Gain(0));
    proposed.sort_by_key(|proposal| (std::cmp::Reverse(proposal.gain.after_caps), proposal.fix.from_level));
    proposed.truncate(if card.fixes.len() < MOST_FIXES { MOST_FIXES } else { 0 });
    proposed
}
