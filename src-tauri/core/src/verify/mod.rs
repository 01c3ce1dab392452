//! A second pass over a card: what a machine can check, and the order in which a person should judge the rest.

mod absence;
mod caps;
mod capture;
mod citations;
mod evidence;
mod files;
mod improvements;
mod links;
mod note_counts;
mod prose_evidence;
mod references;
mod repair;
mod review;
mod searches;
mod setup;
mod submodules;
#[cfg(test)]
mod tests;
mod weak;
mod words;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use capture::capture_citations;
pub(crate) use improvements::{gain_with_lifted_caps, names_cap};
pub use references::{ProseReference, ReferenceResolver, ReferenceTarget, find_references};
pub use review::*;
pub(crate) use submodules::unlink_submodule_citations;

pub use crate::compat::verify::*;

use crate::cancel::{Cancel, Cancelled};
use crate::rubric::Rubric;
use crate::scorecard::rules::{self, Strictness};
use crate::scorecard::{Lines, Place, Problem, ProblemCode, Scorecard};
use crate::snapshot::Snapshot;
use files::Files;

/// Occurrences of one kind of evidence. "Could not check" is neither right nor wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct EvidenceTally {
    pub ok: u32,
    pub failed: u32,
    pub unchecked: u32,
}

/// Where a weak or broken citation probably meant to point.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct CitationRepair {
    pub place: Place,
    /// The citation's position in the place's evidence.
    pub evidence: usize,
    pub file: String,
    pub lines: Lines,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Checked {
    /// Errors first.
    pub problems: Vec<Problem>,
    pub citations: EvidenceTally,
    pub searches: EvidenceTally,
    /// Each belongs to a problem with the same place and evidence. Only the pinned commit can offer any.
    pub repairs: Vec<CitationRepair>,
    /// The commit that the evidence was checked against, if any.
    pub commit: Option<String>,
    /// That commit is not the pinned one, so a failure may only mean that the code has changed.
    pub at_other_commit: bool,
}

/// What the checks say of a card.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inspection {
    pub checked: Checked,
    /// Worth knowing, but no fault of the card. Notes are never counted as problems.
    pub notes: Vec<Problem>,
}

/// [`inspect`] without its notes, for a caller that never cancels.
pub fn check(rubric: &Rubric, card: &Scorecard, snapshot: Option<&Snapshot>, strictness: Strictness) -> Checked {
    let inspection = inspect(rubric, card, snapshot, strictness, &Cancel::default());
    inspection.expect("nobody holds this Cancel").checked
}

/// Checks the rules, the links, the evidence, and what needs a person's eye. With no snapshot, evidence is unchecked.
///
/// Searches and parses are cached, so it is cheap enough to call after every edit.
pub(crate) fn inspect(
    rubric: &Rubric,
    card: &Scorecard,
    snapshot: Option<&Snapshot>,
    strictness: Strictness,
    cancel: &Cancel,
) -> Result<Inspection, Cancelled> {
    let commit = snapshot.map(|snapshot| snapshot.commit().id.clone());
    let at_other_commit = snapshot.is_some_and(|snapshot| !snapshot.is_at(&card.pinned_commit));
    let checked = Checked { commit, at_other_commit, ..Default::default() };
    let mut inspection = Inspection { checked, notes: Vec::new() };
    let files = snapshot.map(Files::new);

    for problem in rules::check(rubric, card, strictness) {
        if problem.code == ProblemCode::MissingG1 {
            caps::weigh_missing_g1(rubric, card, strictness, problem, &mut inspection);
        } else {
            inspection.report(problem);
        }
    }
    evidence::check(card, files.as_ref(), cancel, &mut inspection)?;
    if let Some(files) = &files {
        inspection.checked.problems.extend(references::check(card, files.snapshot, cancel)?);
        inspection.checked.problems.extend(prose_evidence::check(card, files, cancel)?);
    }
    setup::check(card, files.as_ref(), &mut inspection);
    note_counts::check(card, &mut inspection);
    absence::check(rubric, card, &mut inspection);
    improvements::check(rubric, card, &mut inspection);
    caps::check_ungated_power(rubric, card, &mut inspection);

    if at_other_commit {
        inspection.checked.repairs.clear();
    }
    inspection.checked.problems.sort_by_key(|problem| problem.severity);
    Ok(inspection)
}

impl Inspection {
    fn report(&mut self, problem: Problem) {
        self.checked.problems.push(problem);
    }

    fn note(&mut self, note: Problem) {
        self.notes.push(note);
    }
}

/// What is wrong or doubtful about one piece of evidence.
struct Flaw {
    code: ProblemCode,
    message: String,
    repair: Option<(String, Lines)>,
}

impl Flaw {
    fn new(code: ProblemCode, message: String) -> Self {
        Self { code, message, repair: None }
    }
}

enum Outcome {
    Holds,
    Fails(Flaw),
    Unchecked(String),
}
