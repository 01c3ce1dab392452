//! Carrying a card to another commit, reviewing it, and comparing the two.

mod clones;
mod diff;
mod leads;
mod locating;
mod properties;
mod review;
#[path = "../support/mod.rs"]
mod support;

use rubricator_core::cancel::Cancel;
use rubricator_core::reaudit::{self, CarriedCitation, Carry, Decision, Step};
use rubricator_core::rubric::{Parameter, Rubric};
use rubricator_core::scorecard::*;
use rubricator_core::snapshot::Snapshot;
use support::TestRepo;

type Files<'a> = &'a [(&'a str, &'a str)];

/// A card written at one commit and carried to the next.
struct Reaudit {
    repo: TestRepo,
    old: Snapshot,
    new: Snapshot,
    card: Scorecard,
    carry: Carry,
}

fn rubric() -> &'static Rubric {
    Rubric::built_in()
}

fn rating(criterion: &str, parameter: Parameter) -> RatingRef {
    RatingRef { criterion: criterion.into(), mechanism: MechanismKind::Default, parameter }
}

/// C4 S, where most tests put their evidence.
fn strength() -> RatingRef {
    rating("C4", Parameter::S)
}

fn evidence_mut<'a>(card: &'a mut Scorecard, at: &RatingRef) -> &'a mut Vec<Evidence> {
    &mut card.rating_mut(at).unwrap().evidence
}

/// `path:lines`, with no quote.
fn cited(place: &str) -> Evidence {
    let (file, lines) = place.rsplit_once(':').unwrap();
    support::citation(file, lines, "")
}

fn card_citing(commit: &str, places: &[&str]) -> Scorecard {
    let mut card = support::finished_card(commit);
    let ratings: Vec<_> = card.ratings().map(|(at, _)| at).collect();
    ratings.iter().for_each(|at| evidence_mut(&mut card, at).clear());
    *evidence_mut(&mut card, &strength()) = places.iter().copied().map(cited).collect();
    card
}

/// Commits `files` as the whole tree.
fn commit_tree(repo: &TestRepo, files: Files<'_>) -> String {
    repo.git(&["rm", "-rq", "--ignore-unmatch", "."]);
    repo.commit(files)
}

impl Reaudit {
    fn of(before: Files<'_>, after: Files<'_>, places: &[&str]) -> Self {
        Self::with(before, after, places, |_| {})
    }

    fn with(before: Files<'_>, after: Files<'_>, places: &[&str], edit: impl FnOnce(&mut Scorecard)) -> Self {
        let repo = TestRepo::empty();
        let mut card = card_citing(&repo.commit(before), places);
        edit(&mut card);
        commit_tree(&repo, after);
        Self::carrying(repo, &card, "HEAD")
    }

    fn carrying(repo: TestRepo, card: &Scorecard, to: &str) -> Self {
        let (old, new) = (repo.snapshot(&card.pinned_commit), repo.snapshot(to));
        let (card, carry) = reaudit::carry(card, Some(&old), &new, &Cancel::default()).unwrap();
        Self { repo, old, new, card, carry }
    }

    fn queue(&self) -> Vec<Step> {
        reaudit::queue(rubric(), &self.card, &self.carry)
    }

    fn step(&self, title: &str) -> Step {
        self.queue().into_iter().find(|step| step.title == title).unwrap()
    }

    fn decide(&mut self, title: &str, decision: Decision) -> anyhow::Result<()> {
        let id = self.step(title).id;
        reaudit::resolve(&mut self.card, &mut self.carry, &self.new, &id, decision)
    }

    fn outcome(&self, place: &str) -> String {
        outcome(carried(&self.carry, place))
    }
}

fn carried<'a>(carry: &'a Carry, place: &str) -> &'a CarriedCitation {
    carry.citations.values().find(|carried| carried.old.to_string() == place).unwrap()
}

/// The status, the new place, and the candidates in brackets.
fn outcome(carried: &CarriedCitation) -> String {
    let new = carried.new.iter().map(|new| format!(" {new}"));
    let candidates = carried.candidates.iter().map(|candidate| format!(" [{candidate}]"));
    [carried.status.to_string()].into_iter().chain(new).chain(candidates).collect()
}

/// The citations of C4 S, as `path:lines`.
fn places(card: &Scorecard) -> Vec<String> {
    let evidence = &card.rating(&strength()).unwrap().evidence;
    evidence.iter().filter_map(|item| Some(item.citation()?.to_string())).collect()
}

const RUNNER: &str = "\
import subprocess

TIMEOUT_SECONDS = 300

def run_command(command):
    check_allowed(command)
    result = subprocess.run(command, shell=True)
    return result

def read_file(path):
    check_allowed(path)
    result = open(path).read()
    return result
";
