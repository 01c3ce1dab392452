//! Everything that the checks say of an audit. The window, the library's list and the subcommands all ask here.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::blind::Blindfold;
use super::document::{Document, WarningDismissal};
use super::holding::EvidencePlace;
use super::model::Job;
use super::privacy::Exposure;
use crate::cancel::{Cancel, Cancelled};
use crate::fingerprint::fingerprint_of;
use crate::reaudit::is_stale_evidence;
use crate::rubric::Rubric;
use crate::scorecard::{Claim, Place, Problem, ProblemCode, RepoPath, Severity, prose};
use crate::snapshot::Snapshot;
use crate::verify::{self, CitationRepair, EvidenceTally, Inspection};
use crate::wording::counted;

/// How much a problem matters, the most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Urgency {
    Error,
    Warning,
    /// Something is not written yet, as against wrong.
    ToDo,
    /// Worth knowing, and no fault.
    Note,
    Dismissed,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ListedProblem {
    pub code: ProblemCode,
    pub severity: Severity,
    pub urgency: Urgency,
    pub place: EvidencePlace,
    /// The position in the place's evidence, if one piece is at fault.
    pub evidence: Option<usize>,
    pub message: String,
    /// It is about the imported file, and not about the card as it is now.
    pub in_file: bool,
    /// What it is dismissed by. Only a warning has one, and it changes when the claim does.
    pub key: Option<String>,
    pub dismissal: Option<WarningDismissal>,
}

/// Notes and dismissed warnings are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct ProblemCounts {
    /// By severity, with what is still to do among them.
    pub errors: usize,
    pub warnings: usize,
    pub to_do: usize,
    /// Errors that are not merely something to do.
    pub broken: usize,
}

/// The results of checking an audit, as the window lists them.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ProblemList {
    /// The most urgent first.
    pub(crate) problems: Vec<ListedProblem>,
    pub(crate) counts: ProblemCounts,
    /// How many of the counted problems blind mode keeps back.
    pub(crate) hidden: usize,
    pub(crate) citations: EvidenceTally,
    pub(crate) searches: EvidenceTally,
    pub(crate) repairs: Vec<CitationRepair>,
    /// The commit that the evidence was checked against, if any.
    pub(crate) commit: Option<String>,
    pub(crate) at_other_commit: bool,
}

impl Document {
    /// The checks of the card, and those that need the audit around it.
    pub fn inspect(
        &self,
        rubric: &Rubric,
        snapshot: Option<&Snapshot>,
        cancel: &Cancel,
    ) -> Result<Inspection, Cancelled> {
        let card = self.card();
        let mut inspection = verify::inspect(rubric, card, snapshot, self.audit.strictness(), cancel)?;
        let problems = &mut inspection.checked.problems;
        for (at, change) in self.audit.ladder_changes(rubric) {
            let message = if change.is_empty() {
                format!("Its ladder has changed since it was rated under rubric {}", self.audit.rubric.version)
            } else {
                format!("Its ladder has changed since it was rated. {change}")
            };
            problems.push(ProblemCode::LadderChanged.warning(&Place::Rating(at), message));
        }
        for Exposure { place, evidence, message, .. } in self.exposures() {
            problems.push(Problem { evidence, ..ProblemCode::HiddenEvidence.warning(&place, format!("It {message}")) });
        }
        let Some(snapshot) = snapshot else { return Ok(inspection) };
        let subpath = RepoPath::typed(&card.subpath);
        if snapshot.entries_under(&subpath).is_empty() && !subpath.is_empty() {
            problems.push(ProblemCode::Subpath.warning(&Place::Header, format!("This commit has no folder {subpath}")));
        }
        if inspection.checked.at_other_commit {
            let message = format!(
                "Evidence was checked at {}, not at the pinned commit {}: a failure may only mean that the code differs",
                snapshot.commit().id,
                card.pinned_commit
            );
            problems.push(ProblemCode::OtherCommit.warning(&Place::Header, message));
        }
        Ok(inspection)
    }

    pub fn problem_list(
        &self,
        rubric: &Rubric,
        snapshot: Option<&Snapshot>,
        cancel: &Cancel,
    ) -> Result<ProblemList, Cancelled> {
        let Inspection { mut checked, notes } = self.inspect(rubric, snapshot, cancel)?;
        let mut problems = self.problems_of_file();
        problems.extend(checked.problems.into_iter().map(listed));
        let of_caps = self.problems_of_cap_evidence(rubric, snapshot, cancel)?;
        problems.extend(of_caps.into_iter().map(|(place, problem)| ListedProblem { place, ..listed(problem) }));
        problems.extend(self.outdated_wording().iter().map(|wording| listed(wording.as_problem(self.card()))));
        let claims = self.claims();
        for problem in problems.iter_mut().filter(|problem| problem.severity == Severity::Warning) {
            let key = self.warning_key(problem, &claims);
            problem.dismissal = self.extras.dismissed_warnings.get(&key).cloned();
            problem.key = Some(key);
            if let Some(dismissal) = &mut problem.dismissal {
                dismissal.reason = prose::to_typed(&dismissal.reason);
                problem.urgency = Urgency::Dismissed;
            }
        }
        self.leave_to_queue(&mut problems, &mut checked.searches);
        problems.extend(notes.into_iter().map(|note| ListedProblem { urgency: Urgency::Note, ..listed(note) }));
        problems.sort_by_key(|problem| problem.urgency);
        Ok(ProblemList {
            counts: counts(&problems),
            problems,
            hidden: 0,
            citations: checked.citations,
            searches: checked.searches,
            repairs: checked.repairs,
            commit: checked.commit,
            at_other_commit: checked.at_other_commit,
        })
    }

    /// Changes whenever the problem list could, the code aside.
    pub fn checks_key(&self) -> String {
        let Document { audit, extras, .. } = self;
        let of_file = audit.review.as_ref().map(|review| &review.findings);
        let beside_card = (audit.sheet.tool_server, &extras.dismissed_warnings, &extras.cap_evidence, &extras.outdated);
        fingerprint_of(&(self.card(), &audit.sheet.private, &audit.rubric, of_file, beside_card))
    }

    /// In a re-audit, evidence that is still of the old commit is a step of the queue, and no fault of the card.
    fn leave_to_queue(&self, problems: &mut Vec<ListedProblem>, searches: &mut EvidenceTally) {
        let Some(carry) = &self.audit.carry else { return };
        let stale: Vec<_> = self.card().evidence().filter(|(.., item)| is_stale_evidence(carry, item)).collect();
        let steps: BTreeSet<_> = stale.iter().map(|(.., item)| carry.step_of(item)).collect();
        if steps.is_empty() {
            return;
        }
        let queued = problems.extract_if(.., |problem| {
            stale.iter().any(|(place, index, _)| *problem.place == *place && problem.evidence == Some(*index))
        });
        let is_failed_search = |problem: &ListedProblem| {
            problem.severity == Severity::Error
                && matches!(problem.code, ProblemCode::SearchCount | ProblemCode::SearchScope)
        };
        // The queue's citations count as unchecked already.
        let waiting = (queued.filter(is_failed_search).count() as u32).min(searches.failed);
        searches.failed -= waiting;
        searches.unchecked += waiting;
        let message = format!("The queue has {} whose evidence is of the old commit", counted(steps.len(), "step"));
        let summary = listed(ProblemCode::Unchecked.warning(&Place::Header, message));
        problems.push(ListedProblem { urgency: Urgency::ToDo, ..summary });
    }

    fn problems_of_file(&self) -> Vec<ListedProblem> {
        let findings = self.audit.review.iter().flat_map(|review| &review.findings);
        let listed = findings.map(|finding| {
            let whereabouts =
                finding.line.map_or("The imported file".into(), |line| format!("Line {line} of the imported file"));
            ListedProblem {
                // A later release may have stored a code that this one does not know.
                code: finding.code.parse().unwrap_or(ProblemCode::Unreadable),
                severity: finding.severity,
                urgency: if finding.severity == Severity::Error { Urgency::Error } else { Urgency::Warning },
                place: finding.place.clone().unwrap_or(Place::Header).into(),
                evidence: None,
                message: format!("{whereabouts}: {}", finding.message),
                in_file: true,
                key: None,
                dismissal: None,
            }
        });
        listed.collect()
    }

    /// A fingerprint of the warning and of what it is about. Positions are left out, so reordering keeps a dismissal.
    fn warning_key(&self, problem: &ListedProblem, claims: &[Claim]) -> String {
        let place = &*problem.place;
        let bears_on = |claim: &&Claim| match place {
            Place::Criterion { criterion } | Place::Mechanism { criterion, .. } => {
                claim.place.criterion() == Some(criterion)
            }
            // A criterion that is missing from the gaps is named in the message.
            Place::Gap { index: None } => problem.message.starts_with(&format!("{} ", claim.criterion)),
            _ => claim.place == *place,
        };
        let about: Vec<_> = claims.iter().filter(bears_on).map(|claim| (&claim.id, claim.fingerprint())).collect();
        let card = self.card();
        let other = match place {
            Place::Fix { index: Some(index) } => fingerprint_of(&card.fixes.get(*index)),
            Place::Log { index: Some(index) } => fingerprint_of(&card.reaudit_log.get(*index)),
            Place::Gap { .. } | Place::Setup { index: Some(_) } => String::new(),
            _ => place.to_string(),
        };
        fingerprint_of(&(problem.code, &problem.message, about, other))
    }
}

impl ProblemList {
    /// Whether an export must say that it is a draft. A card under verification was finished by its author, so only a
    /// missing part counts there: its other faults are for the verification report to tell.
    pub(crate) fn makes_draft(&self, job: Job) -> bool {
        let mut errors = self.problems.iter().filter(|problem| problem.severity == Severity::Error && !problem.in_file);
        errors.any(|error| job != Job::Verify || error.code == ProblemCode::Incomplete)
    }

    pub(crate) fn cover(&mut self, blindfold: &Blindfold) {
        let covered = self.problems.extract_if(.., |problem| !blindfold.allows(problem.code, &problem.place));
        self.hidden = covered.filter(|problem| problem.urgency <= Urgency::ToDo).count();
    }
}

fn listed(problem: Problem) -> ListedProblem {
    let Problem { code, severity, place, evidence, message } = problem;
    let code = code.parse().expect("every check names its code with ProblemCode");
    let urgency = match (code, severity) {
        (ProblemCode::SetupEvidence, Severity::Error) if evidence.is_some() => Urgency::Error,
        (ProblemCode::Incomplete | ProblemCode::NoGap | ProblemCode::MissingCriticalGap, _) => Urgency::ToDo,
        (ProblemCode::NoEvidence | ProblemCode::GapEvidence | ProblemCode::SetupEvidence, Severity::Error) => {
            Urgency::ToDo
        }
        (_, Severity::Error) => Urgency::Error,
        (_, Severity::Warning) => Urgency::Warning,
    };
    let place = place.into();
    ListedProblem { code, severity, urgency, place, evidence, message, in_file: false, key: None, dismissal: None }
}

fn counts(problems: &[ListedProblem]) -> ProblemCounts {
    let mut counts = ProblemCounts::default();
    for problem in problems.iter().filter(|problem| problem.urgency <= Urgency::ToDo) {
        match problem.severity {
            Severity::Error => counts.errors += 1,
            Severity::Warning => counts.warnings += 1,
        }
        counts.to_do += usize::from(problem.urgency == Urgency::ToDo);
        counts.broken += usize::from(problem.urgency == Urgency::Error);
    }
    counts
}
