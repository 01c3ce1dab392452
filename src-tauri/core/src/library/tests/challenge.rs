//! The challenge pass.

use super::*;
use crate::audit::challenge::ChallengeState::{self, *};

fn state(work: Work<'_>, at: &RatingRef) -> Option<ChallengeState> {
    work.view().challenges.into_iter().find(|step| step.at == *at).map(|step| step.state)
}

fn with_an_l3(desk: &Desk) -> (Work<'_>, RatingRef) {
    let (work, at) = (desk.sample(), rating("C10", Parameter::B));
    work.edit(level(&at, Level::L3, None));
    (work, at)
}

#[test]
fn the_queue_has_each_high_level_and_then_each_l0() {
    let desk = Desk::of("Kim");
    let (work, _) = with_an_l3(&desk);
    work.edit(Edit::OptIn { criterion: "C9".into(), present: true, reason: None });
    work.edit(level(&RatingRef { mechanism: MechanismKind::Alt, ..rating("C9", Parameter::S) }, Level::L4, None));
    let card = work.card();
    let with = |levels: &[Level]| -> Vec<_> {
        card.ratings().filter(|(_, it)| it.level.is_some_and(|level| levels.contains(&level))).map(|it| it.0).collect()
    };
    let queued: Vec<_> = work.view().challenges.into_iter().map(|step| step.at).collect();
    assert_eq!(queued, [with(&[Level::L3, Level::L4]), with(&[Level::L0])].concat());
    assert_eq!(desk.verification().view().challenges, []);
}

#[test]
fn a_held_step_reopens_when_its_level_or_evidence_changes() {
    let (desk, colleague) = (Desk::of("Kim"), Desk::of("Sam"));
    let (work, at) = with_an_l3(&desk);
    let theirs = colleague.work(work.send_to(&colleague).id);
    let hold = |held| work.edit(Edit::HoldChallenge { at: at.clone(), held });
    hold(true);
    work.write(finding(&at), "Reworded.");
    work.send_to(&colleague);
    assert_eq!([work, theirs].map(|copy| state(copy, &at)), [Some(Held); 2]);
    assert_eq!(state(work.reaudit(&desk.sample_clone(), "v0.2.0"), &at), None);

    work.cite(&Place::Rating(at.clone()), "errand/agent.py", "1", "");
    assert_eq!(state(work, &at), Some(Open));
    hold(true);
    work.edit(level(&at, Level::L4, None));
    assert_eq!(state(work, &at), Some(Open));
    hold(true);
    hold(false);
    assert_eq!(state(work, &at), Some(Open));
    work.edit(level(&at, Level::L2, None));
    assert!(work.refused(Edit::HoldChallenge { at, held: true }).contains("no step of the challenge pass"));
}

#[test]
fn the_fingerprint_of_private_evidence_is_not_handed_over() {
    let desk = Desk::of("Kim");
    let (work, at) = with_an_l3(&desk);
    let cited = work.cite(&Place::Rating(at.clone()), "errand/agent.py", "1", "");
    work.edit(Edit::HoldChallenge { at, held: true });
    let handed_over = || {
        let file: serde_json::Value = serde_json::from_str(&work.export(ExportKind::Audit)).unwrap();
        file["audit"]["challenges"][0]["cited"].as_str().unwrap().to_owned()
    };
    assert_ne!(handed_over(), "");
    work.edit(Edit::MakePrivate { at: cited });
    assert_eq!(handed_over(), "");
}

#[test]
fn a_change_needs_a_reason_is_logged_and_stays_listed() {
    let desk = Desk::of("Kim");
    let (work, at) = with_an_l3(&desk);
    let change = |reason: Option<&str>| Edit::ChallengeLevel {
        at: at.clone(),
        level: Level::L1,
        reason: reason.map(Into::into),
    };
    assert_eq!(work.try_edit(change(None)), Outcome::NeedsReason { title: "Change C10 B from L3 to L1".into() });
    assert_eq!(work.refused(change(Some(" "))), "the change has no reason");
    work.edit(change(Some("A child outlives the stop.")));
    work.cite(&Place::Rating(at.clone()), "errand/agent.py", "1", "");

    let step = work.view().challenges.into_iter().find(|step| step.at == at).unwrap();
    assert_eq!((step.challenged, step.level, step.state), (Level::L3, Level::L1, Changed));
    assert!(work.export(ExportKind::Markdown).contains("C10 B: L3 → L1. A child outlives the stop."));
}
