//! A second pass over a card: what a machine can check, and the order in which a person should judge the rest.

mod capture;
mod citations;
mod files;
mod links;
mod references;
mod review;
mod searches;
mod warnings;
mod weak;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use capture::capture_citations;
pub use references::{ProseReference, ReferenceResolver, ReferenceTarget, find_references};
pub use review::*;

use crate::cancel::{Cancel, Cancelled};
use crate::rubric::Rubric;
use crate::scorecard::rules::{self, Strictness};
use crate::scorecard::{Evidence, Lines, Place, Problem, ProblemCode, Scorecard};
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
    let mut checked = Checked { commit, at_other_commit, ..Default::default() };
    checked.problems = rules::check(rubric, card, strictness);
    if !strictness.quotes_required {
        checked.problems.retain(|problem| !warnings::may_be_hidden_by_lower_cap(rubric, card, problem));
    }
    let files = snapshot.map(Files::new);
    checked.evidence(card, files.as_ref(), cancel)?;
    if let Some(files) = &files {
        checked.problems.extend(references::check(card, files.snapshot));
    }
    checked.problems.extend(warnings::check(rubric, card));
    if at_other_commit {
        checked.repairs.clear();
    }
    checked.problems.sort_by_key(|problem| problem.severity);
    Ok(Inspection { checked, notes: Vec::new() })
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

impl Checked {
    fn evidence(&mut self, card: &Scorecard, files: Option<&Files>, cancel: &Cancel) -> Result<(), Cancelled> {
        for (place, index, item) in card.evidence() {
            cancel.check()?;
            let wrong_link = item.citation().and_then(|citation| links::check(card, citation));
            let outcome = files.map(|files| match item {
                Evidence::Citation(citation) => Ok(citations::check(card, files, citation)),
                Evidence::Search(search) => searches::check(files.snapshot, search, cancel),
            });
            let outcome = outcome.transpose()?;
            let tally = if item.citation().is_some() { &mut self.citations } else { &mut self.searches };
            *match outcome {
                None | Some(Outcome::Unchecked(_)) => &mut tally.unchecked,
                Some(Outcome::Holds) if wrong_link.is_none() => &mut tally.ok,
                Some(_) => &mut tally.failed,
            } += 1;
            // A new link is a repair only if the label is right.
            let holds = matches!(outcome, Some(Outcome::Holds));
            let wrong_link = wrong_link.map(|flaw| Flaw { repair: flaw.repair.filter(|_| holds), ..flaw });
            self.note(ProblemCode::error, &place, index, wrong_link);
            match (outcome, files.zip(item.citation())) {
                (Some(Outcome::Fails(flaw)), _) => self.note(ProblemCode::error, &place, index, Some(flaw)),
                (Some(Outcome::Unchecked(why)), _) => {
                    self.note(ProblemCode::warning, &place, index, Some(Flaw::new(ProblemCode::Unchecked, why)));
                }
                (_, Some((files, citation))) => {
                    self.note(ProblemCode::warning, &place, index, weak::check(card, files, &place, citation));
                }
                _ => {}
            }
        }
        let (citations, searches) = (self.citations.unchecked, self.searches.unchecked);
        if files.is_none() && citations + searches > 0 {
            let message =
                format!("With no clone of the repository, {citations} citations and {searches} searches are unchecked");
            self.problems.push(ProblemCode::Unchecked.warning(&Place::Header, message));
        }
        Ok(())
    }

    fn note(
        &mut self,
        problem: fn(ProblemCode, &Place, String) -> Problem,
        place: &Place,
        evidence: usize,
        flaw: Option<Flaw>,
    ) {
        let Some(Flaw { code, message, repair }) = flaw else { return };
        self.problems.push(problem(code, place, message).on_evidence(evidence));
        self.repairs.extend(repair.map(|(file, lines)| CitationRepair { place: place.clone(), evidence, file, lines }));
    }
}
