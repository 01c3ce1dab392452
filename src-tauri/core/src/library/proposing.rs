//! Storing a model's proposals, and listing them for other programs.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::Library;
use super::handle::AuditHandle;
use crate::audit::Document;
use crate::audit::edit::{Author, Change};
use crate::audit::proposals::*;
use crate::scorecard::{Claim, Evidence, Level, Place};

const HIDES_LEVELS: &str = "hides_proposed_levels";

impl Library {
    /// Whether a proposed level is hidden until the reviewer has chosen their own.
    pub fn hides_proposed_levels(&self) -> Result<bool> {
        self.store.setting(HIDES_LEVELS)
    }

    pub fn hide_proposed_levels(&self, hidden: bool) -> Result<()> {
        self.store.set_setting(HIDES_LEVELS, &hidden)
    }
}

impl AuditHandle<'_> {
    /// All are stored, or none. Their evidence must have been checked.
    pub(crate) fn propose(self, by: &str, is_blind: bool, contents: &[Content]) -> Result<()> {
        let author = Author::Model { name: by.to_owned(), is_blind };
        self.change(&"Propose".into(), author, false, &Change::Propose(contents))?.unless_refused().map(drop)
    }

    /// In the order proposed, in the form that `docs/models.md` gives.
    pub fn proposals_as_json(self) -> Result<Vec<Value>> {
        let document = self.document()?;
        let claims = document.claims();
        Ok(document.standings().iter().map(|standing| listed(&document, standing, &claims)).collect())
    }
}

fn listed(document: &Document, standing: &Standing<'_>, claims: &[Claim]) -> Value {
    let Proposal { by, time, is_blind, content, .. } = standing.proposal;
    let change = &content.change;
    let kind = if let Proposed::Absence { .. } = change { ProposalKind::Rating } else { change.into() };
    let place = document.place_of_proposal(change, claims);
    let mechanism = match (&place, change) {
        (Place::Rating(at), _) => Some(at.mechanism),
        (Place::Mechanism { mechanism, .. }, _) | (_, Proposed::Evidence { mechanism, .. }) => Some(*mechanism),
        _ => None,
    };
    let common = json!({
        "id": standing.number,
        "kind": kind,
        "state": standing.state,
        "by": by,
        "time": time,
        "title": document.title_of_proposal(change, claims),
        "criterion": place.criterion(),
        "parameter": place.parameter(),
        "mechanism": mechanism,
        "blind": is_blind.then_some(true),
        "reason": content.reason,
        "evidence": content.evidence.iter().map(evidence_json).collect::<Vec<_>>(),
        "decision": standing.ruling.map(|Ruling { how, signed, at_once }| {
            json!({ "how": how, "by": signed.reviewer, "time": signed.time, "at_once": at_once })
        }),
    });
    joined([common, particulars(change)])
}

/// The fields of one kind of proposal.
fn particulars(change: &Proposed) -> Value {
    let corrections: Vec<_> = change.corrections().iter().map(correction_json).collect();
    match change {
        Proposed::Rating { level, status, finding, gap, .. } => {
            json!({ "level": level_json(*level), "status": status, "finding": finding, "gap": gap })
        }
        Proposed::Absence { summary, .. } => json!({ "level": "SA", "finding": summary }),
        Proposed::Verdict { verdict, .. } => json!({ "verdict": verdict, "correction": corrections.first() }),
        Proposed::Step { step, holds, action, .. } => {
            json!({ "step": step, "holds": holds, "action": action, "corrections": corrections })
        }
        Proposed::RuleOfTwo { rule } => json!(rule),
        Proposed::Fix { fix } => joined([
            json!({ "from_level": level_json(fix.from_level), "to_level": level_json(fix.to_level) }),
            json!(fix),
        ]),
        Proposed::PrivateNote { text, .. } => json!({ "text": text }),
        _ => json!(change),
    }
}

fn correction_json(Correction { claim, level, status, text, gap, dropped, withdraws }: &Correction) -> Value {
    joined([json!({
        "claim": claim.to_string(),
        "level": level.map(level_json),
        "status": status,
        "finding": text,
        "gap": gap,
        "drop_evidence": dropped.iter().map(evidence_json).collect::<Vec<_>>(),
        "withdraw": withdraws.then_some(true),
    })])
}

fn evidence_json(item: &Evidence) -> Value {
    joined([match item {
        Evidence::Citation(it) => {
            json!({ "file": it.file, "lines": it.lines.to_string(), "contains": it.contains, "note": it.note })
        }
        Evidence::Search(search) => json!(search),
    }])
}

fn level_json(level: Level) -> Value {
    if level == Level::SA { json!("SA") } else { json!(level.number()) }
}

/// One object with the fields that apply. Of two with one name, the first wins.
fn joined<const N: usize>(objects: [Value; N]) -> Value {
    let applies = |value: &Value| !value.is_null() && value != "" && value.as_array().is_none_or(|it| !it.is_empty());
    let mut all = Map::new();
    for (key, value) in objects.iter().filter_map(Value::as_object).flatten().filter(|(_, value)| applies(value)) {
        all.entry(key).or_insert_with(|| value.clone());
    }
    all.into()
}
