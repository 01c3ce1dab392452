//! The checks as the rest of the core sees them, notes included.

mod absence;
mod caps;
mod citations;
mod closing_sections;
mod prose_evidence;
mod weak;

use super::*;
use crate::scorecard::*;
use crate::test_support::{TestRepo, citation, finished_card, search};

const PUBLISHED: Strictness = Strictness { evidence_required: false, quotes_required: true };
const MARKDOWN: Strictness = Strictness { evidence_required: false, quotes_required: false };
const NOTHING: [&str; 0] = [];

/// A repository, and a card for it of which the checks say nothing.
struct Audited {
    repo: TestRepo,
    snapshot: Snapshot,
    card: Scorecard,
}

impl Audited {
    fn with(files: &[(&str, &str)]) -> Self {
        Self::of(TestRepo::with(&[&[("agent.py", "run()\n")], files].concat()))
    }

    fn of(repo: TestRepo) -> Self {
        let snapshot = repo.snapshot("HEAD");
        let card = finished_card(&snapshot.commit().id);
        Self { repo, snapshot, card }
    }

    fn criterion(&mut self, id: &str) -> &mut Criterion {
        self.card.criterion_mut(id).unwrap()
    }

    /// Gives C1 S this finding and this evidence, and inspects the card.
    fn claim(&mut self, finding: &str, evidence: Evidence) -> Inspection {
        let rating = &mut self.criterion("C1").default.ratings.s;
        rating.finding = finding.into();
        rating.evidence = vec![evidence];
        self.inspect(PUBLISHED)
    }

    fn inspect(&self, strictness: Strictness) -> Inspection {
        inspect(Rubric::built_in(), &self.card, Some(&self.snapshot), strictness, &Cancel::default()).unwrap()
    }

    /// Without the warning that there is no clone.
    fn inspect_without_clone(&self) -> Inspection {
        let mut inspection = inspect(Rubric::built_in(), &self.card, None, PUBLISHED, &Cancel::default()).unwrap();
        inspection.checked.problems.retain(|problem| !problem.message.starts_with("With no clone"));
        inspection
    }
}

impl Inspection {
    fn entries(&self) -> impl Iterator<Item = (&str, &Problem)> {
        let grade = |problem: &Problem| if problem.severity == Severity::Error { "error" } else { "warning" };
        let problems = self.checked.problems.iter().map(move |problem| (grade(problem), problem));
        problems.chain(self.notes.iter().map(|note| ("note", note)))
    }

    /// Such as `error quote`, or `note missing-g1`.
    fn codes(&self) -> Vec<String> {
        self.entries().map(|(grade, problem)| format!("{grade} {}", problem.code)).collect()
    }

    fn messages(&self) -> Vec<&str> {
        self.entries().map(|(_, problem)| problem.message.as_str()).collect()
    }

    fn repairs(&self) -> Vec<String> {
        self.checked.repairs.iter().map(|repair| format!("{}:{}", repair.file, repair.lines)).collect()
    }

    /// Citations that are ok, failed and unchecked.
    fn tally(&self) -> [u32; 3] {
        let EvidenceTally { ok, failed, unchecked } = self.checked.citations;
        [ok, failed, unchecked]
    }
}

#[test]
fn a_cancelled_inspection_gives_no_result() {
    let audited = Audited::with(&[]);
    assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), NOTHING);
    let cancel = Cancel::default();
    cancel.cancel();
    assert!(inspect(Rubric::built_in(), &audited.card, Some(&audited.snapshot), PUBLISHED, &cancel).is_err());
}
