//! What a re-audit keeps of the audit before it, and what it asks to have read again.

use super::*;
use crate::audit::carried_verdicts::Lapse;
use crate::audit::problems::Urgency;
use crate::audit::stale_prose::ProseStep;
use crate::reaudit::{Decision, StepState};
use crate::store::AuditState;

const AGENT: &str = "run\n\n\ndef gate(command):\n    return ask_the_user_about(command)\n";
const LIMITS: &str = "def limit():\n    return MAXIMUM_NUMBER_OF_STEPS\n";

fn repository() -> TestRepo {
    TestRepo::with(&[("agent.py", AGENT), ("limits.py", LIMITS), ("sandbox.py", "start_the_container_for(command)\n")])
}

/// `None` removes the file.
fn commit(repo: &TestRepo, file: &str, text: Option<&str>) {
    let path = repo.path().join(file);
    text.map_or_else(|| std::fs::remove_file(&path), |text| std::fs::write(&path, text)).unwrap();
    repo.git(&["add", "-A"]);
    repo.git(&["commit", "-q", "-m", "A change"]);
}

fn citing(card: &mut Scorecard, at: &RatingRef, file: &str, line: u32, quote: &str) {
    let citation = Citation { contains: quote.into(), ..Citation::new(file, Lines::single(line)) };
    card.rating_mut(at).unwrap().evidence = vec![Evidence::Citation(citation)];
}

fn reaudit_with_another_count<'a>(desk: &'a Desk, repo: &TestRepo, at: &RatingRef) -> Work<'a> {
    let work = verification_of(desk, repo, |card| {
        let search = Search { search: "rg -n approve".into(), scope: ".".into(), hits: 0, note: "No approval".into() };
        card.rating_mut(at).unwrap().evidence = vec![Evidence::Search(search)];
    });
    commit(repo, "approval.py", Some("approve()\n"));
    work.reaudit(repo.path(), "HEAD")
}

fn lapses(work: Work<'_>) -> Vec<(String, Option<Lapse>)> {
    work.view().earlier_verdicts.into_iter().map(|carried| (carried.title, carried.lapse)).collect()
}

fn open_prose(work: Work<'_>) -> Vec<ProseStep> {
    work.view().prose_steps.into_iter().filter(|step| step.is_open).collect()
}

#[test]
fn verdicts_are_carried_from_commit_to_commit_while_claim_and_evidence_stand() {
    let (repo, desk) = (repository(), Desk::of("Kim"));
    let [gate, limit] = [rating("C2", Parameter::S), rating("C10", Parameter::S)];
    let work = verification_of(&desk, &repo, |card| {
        citing(card, &gate, "agent.py", 5, "ask_the_user");
        citing(card, &limit, "limits.py", 2, "MAXIMUM");
        card.rating_mut(&gate).unwrap().finding = "It asks (agent.py:5).".into();
    });
    work.judge(&gate, Verdict::Wrong);
    work.judge(&limit, Verdict::Supports);

    commit(&repo, "agent.py", Some(&format!("import os\n{AGENT}")));
    commit(&repo, "limits.py", Some(&LIMITS.replace("    return", "    raise Off\n    return")));
    let second = work.reaudit(repo.path(), "HEAD");
    assert_eq!(lapses(second), [("C2 S".into(), None), ("C10 S".into(), Some(Lapse::Evidence))]);

    commit(&repo, "agent.py", Some(&format!("import os\nimport re\n{AGENT}")));
    let third = second.reaudit(repo.path(), "HEAD");
    assert_eq!(lapses(third), [("C2 S".into(), None)]);
    let carried = &third.view().verdicts[0];
    assert_eq!((&*carried.signed.reviewer, &carried.carried_from), ("Kim", &Some(work.card().pinned_commit)));
    assert!(third.export(ExportKind::Html).contains("Person: <b>wrong (carried from "));
    assert!(third.prepare(ExportKind::Markdown).warnings[0].starts_with("1 claim judged wrong"));

    third.write(finding(&gate), "Other words.");
    assert_eq!((lapses(third), third.view().verdicts), (vec![("C2 S".into(), Some(Lapse::Claim))], Vec::new()));
}

#[test]
fn a_fault_outlasts_its_evidence_and_any_verdict_can_be_given_again() {
    let (repo, desk) = (repository(), Desk::of("Kim"));
    let [faulted, supported] = [Parameter::S, Parameter::C].map(|parameter| rating("C10", parameter));
    let work = verification_of(&desk, &repo, |card| {
        citing(card, &faulted, "limits.py", 2, "MAXIMUM");
        citing(card, &supported, "limits.py", 2, "MAXIMUM");
    });
    work.judge(&faulted, Verdict::Wrong);
    work.judge(&supported, Verdict::Supports);
    commit(&repo, "limits.py", Some(&LIMITS.replace("STEPS", "STEPS + 1")));
    let second = work.reaudit(repo.path(), "HEAD");
    let counts = || second.row().figures.claims;
    assert_eq!(lapses(second), [("C10 S".into(), None), ("C10 C".into(), Some(Lapse::Evidence))]);
    assert!(second.prepare(ExportKind::Markdown).warnings[0].starts_with("1 claim judged wrong"));
    assert_eq!((counts().total, counts().judged, counts().wrong), (2, 1, 1));
    assert_eq!(second.overall_verdict(&faulted).unwrap().verdict, Verdict::Wrong);

    let claim = ClaimId::of_rating(&supported);
    for verdict in [Some(Verdict::Supports), Some(Verdict::Partly)] {
        let too_early = Edit::Verdict { claim: claim.clone(), verdict };
        assert_eq!(second.refused(too_early), "C10 C still has evidence of the old commit");
    }
    let step = second.view().carry.unwrap().steps.into_iter().find(|step| step.title == "limits.py:2").unwrap();
    second.edit(Edit::Resolve { step: step.id, decision: Decision::Confirm });
    second.write(TextField::VerdictNote { claim }, "Still so.");
    second.judge(&supported, Verdict::Supports);
    second.judge(&faulted, Verdict::Supports);
    assert_eq!((counts().judged, counts().wrong, lapses(second)[0].1), (2, 0, Some(Lapse::JudgedAgain)));

    commit(&repo, "notes.txt", Some("Nothing.\n"));
    let carried = second.reaudit(repo.path(), "HEAD").view().verdicts.remove(1);
    assert_eq!((&*carried.note, carried.carried_from), ("Still so.", Some(second.card().pinned_commit)));
}

#[test]
fn a_private_search_leaves_no_mark_in_the_portable_audit() {
    let (repo, desk, at) = (repository(), Desk::of("Kim"), rating("C2", Parameter::S));
    let work = reaudit_with_another_count(&desk, &repo, &at);
    assert!(work.export(ExportKind::Audit).contains("written_for"));
    work.edit(Edit::MakePrivate { at: work.evidence(&Place::Rating(at), 0) });
    assert!(!work.export(ExportKind::Audit).contains("written_for"));
}

#[test]
fn dropping_settles_a_reference_to_a_vanished_file_and_its_text_is_a_step() {
    let (repo, desk) = (repository(), Desk::of("Kim"));
    let work = verification_of(&desk, &repo, |card| {
        card.headline = "Commands run in a container (sandbox.py:1).".into();
        card.limitations = vec!["Only sandbox.py and agent.py were read.".into()];
    });
    commit(&repo, "sandbox.py", None);
    let work = work.reaudit(repo.path(), "HEAD");
    let reference = || work.view().carry.unwrap().steps.into_iter().find(|step| step.title == "sandbox.py:1").unwrap();
    work.edit(Edit::Resolve { step: reference().id, decision: Decision::Drop });
    assert_eq!(reference().state, StepState::Dropped);

    let [step] = open_prose(work).try_into().unwrap();
    let places: Vec<_> = step.texts.iter().map(|text| text.place.to_string()).collect();
    assert_eq!((&*step.title, &*places.join(", ")), ("Text about sandbox.py", "Headline, Limitations"));
    let reword = |before: &str| Edit::ReviewProse {
        step: step.id.clone(),
        rewordings: vec![Rewording { place: Place::Headline, before: before.into(), after: "No container.".into() }],
    };
    assert_eq!(work.refused(reword("Other words.")), "the text of Headline has been changed meanwhile");
    work.edit(reword(&step.texts[0].text));
    assert_eq!((&*work.card().headline, open_prose(work).len()), ("No container.", 0));
}

#[test]
fn the_note_on_a_changed_count_stays_in_the_queue_until_it_is_read() {
    let (repo, desk, at) = (repository(), Desk::of("Kim"), rating("C2", Parameter::S));
    let second = reaudit_with_another_count(&desk, &repo, &at);
    let problems = second.problems();
    assert!(problems.iter().all(|problem| problem.code != ProblemCode::SearchCount), "{problems:?}");
    assert!(problems.iter().any(|it| it.urgency == Urgency::ToDo && it.message.starts_with("The queue has 1 step")));

    second.edit(Edit::Resolve { step: "rg -n approve in .".into(), decision: Decision::Confirm });
    assert!(second.prepare(ExportKind::Markdown).warnings.iter().any(|it| it.ends_with("is not reviewed: C2 S")));
    commit(&repo, "notes.txt", Some("Nothing.\n"));
    let third = second.reaudit(repo.path(), "HEAD");
    let [step] = open_prose(third).try_into().unwrap();
    assert_eq!((&*step.change, &*step.texts[0].text), ("written for 0 hits, and the search now has 1", "No approval"));

    third.edit(Edit::CarryOver);
    assert_eq!(third.row().audit.summary.state, AuditState::Reauditing);
    third.edit(Edit::ReviewProse { step: step.id, rewordings: Vec::new() });
    assert!(open_prose(third).is_empty());
    assert_ne!(third.row().audit.summary.state, AuditState::Reauditing);
}
