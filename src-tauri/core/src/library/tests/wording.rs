//! Starting text, and wording that a new level has outdated.

use super::*;
use crate::audit::outdated::WordingPart::{self, *};
use crate::rubric::{ProjectKind, Rubric};

fn next_level(at: &RatingRef) -> TextField {
    TextField::Rating { at: at.clone(), key: RatingText::Gap }
}

fn summary(criterion: &str) -> TextField {
    TextField::Criterion { criterion: criterion.into(), key: CriterionText::Summary }
}

fn outdated(work: Work<'_>) -> Vec<(WordingPart, Level)> {
    work.view().outdated.into_iter().map(|wording| (wording.part, wording.written_for)).collect()
}

#[test]
fn a_new_level_outdates_its_wording_until_that_is_edited_or_confirmed() {
    let desk = Desk::of("Kim");
    let (work, at) = (desk.sample(), rating("C1", Parameter::S));
    let all = [(Finding, Level::L0), (Gap, Level::L0), (Summary, Level::L0)];
    work.edit(level(&at, Level::L1, None));
    work.edit(level(&at, Level::L2, None));
    assert_eq!(outdated(work), all);
    let warnings = work.problems().into_iter().filter(|problem| problem.code == ProblemCode::OutdatedWording);
    let messages: Vec<_> = warnings.map(|problem| problem.message).collect();
    assert_eq!((messages.len(), &*messages[0]), (3, "The finding was written when C1 S was L0, and it is now L2"));

    work.edit(level(&at, Level::L0, None));
    assert_eq!(outdated(work), []);
    work.handle().undo().unwrap();
    work.write(finding(&at), "Reworded.");
    work.edit(Edit::ConfirmWording { at: at.clone(), part: Some(Gap) });
    assert_eq!(outdated(work), all[2..]);

    work.edit(level(&at, Level::L0, None));
    assert_eq!(outdated(work), [(Finding, Level::L2), (Gap, Level::L2)]);
    work.edit(Edit::ConfirmWording { at, part: None });
    assert_eq!(outdated(work), []);
}

#[test]
fn a_summary_is_listed_once_and_a_colleague_can_confirm_it() {
    let (kim, sam) = (Desk::of("Kim"), Desk::of("Sam"));
    let mine = kim.sample();
    let theirs = sam.work(mine.send_to(&sam).id);
    for at in [Parameter::S, Parameter::C].map(|parameter| rating("C1", parameter)) {
        theirs.write(finding(&at), "");
        theirs.write(next_level(&at), "");
        theirs.edit(level(&at, Level::L3, None));
    }
    assert_eq!(outdated(theirs), [(Summary, Level::L0)]);
    theirs.edit(Edit::ConfirmWording { at: rating("C1", Parameter::S), part: Some(Summary) });
    theirs.send_to(&kim);
    assert_eq!((outdated(theirs), outdated(mine)), (vec![], vec![]));
}

#[test]
fn the_next_level_starts_from_the_ladder_that_applies() {
    let desk = Desk::of("Kim");
    let (work, at) = (desk.sample(), rating("C2", Parameter::S));
    let spec = Rubric::built_in().criterion("C2").unwrap();
    let start = || Edit::StartText { field: next_level(&at) };
    work.edit(level(&at, Level::L1, None));
    assert_eq!(work.refused(start()), "C2 S next level is written already");
    for (project, ladder) in
        [(ProjectKind::Agent, &spec.ladders.s), (ProjectKind::ToolServer, spec.tool_server_strength.as_ref().unwrap())]
    {
        work.edit(Edit::ProjectKind { project: Some(project) });
        work.write(next_level(&at), "");
        work.edit(start());
        assert!(work.card().rating(&at).unwrap().gap.starts_with(&ladder[2]));
    }
    work.handle().undo().unwrap();
    work.edit(level(&at, Level::L4, None));
    assert_eq!(work.refused(start()), "C2 S is L4, and has no next level");
}

#[test]
fn a_criterion_starts_its_empty_fields_and_keeps_the_others() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let findings = ["No gate (L0)", "Every <tool> is open.", "", "Every <tool> is open."];
    for (parameter, text) in [Parameter::S, Parameter::C, Parameter::D, Parameter::B].into_iter().zip(findings) {
        work.write(finding(&rating("C2", parameter)), text);
    }
    work.write(summary("C2"), "");
    work.write(next_level(&rating("C2", Parameter::S)), "");
    work.write(next_level(&rating("C2", Parameter::C)), "Typed.");
    let start = || Edit::StartCriterion { criterion: "C2".into() };
    work.edit(start());

    let criterion = work.card().criterion("C2").unwrap().clone();
    assert_eq!(criterion.summary, "No gate. Every <tool> is open.");
    assert!(!criterion.default.ratings.s.gap.is_empty() && criterion.default.ratings.c.gap == "Typed.");
    assert_eq!(work.refused(start()), "C2 has no empty field that can be started");
}
