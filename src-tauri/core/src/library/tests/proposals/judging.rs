//! Verdicts, blind passes and the steps of a re-audit.

use super::*;
use ProposalState::*;

fn doubt(criterion: &str) -> Value {
    json!({
        "criterion": criterion, "parameter": "B", "verdict": "wrong", "reason": "It runs on the host.",
        "evidence": [shell_line()], "correction": { "level": 0, "finding": "No sandbox.", "drop_evidence": [1] },
    })
}

fn judged_count(work: Work<'_>) -> usize {
    work.view().claims.iter().filter(|claim| claim.queued.step.verdict.is_some()).count()
}

#[test]
fn a_doubt_comes_first_and_is_no_persons_verdict() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = verification_of(&desk, &repo, |_| {});
    let agreement = json!({ "criterion": "C8", "parameter": "S", "verdict": "supports", "reason": "It does." });
    let quibble = json!({ "criterion": "C1", "parameter": "S", "verdict": "partly", "reason": "Nearly." });
    work.call("propose_verdict", json!({ "proposals": [agreement, quibble, doubt("C9")] }));
    let first: Vec<_> = work.view().claims.into_iter().take(2).map(|claim| claim.queued.step.id).collect();
    assert_eq!(first, [rating("C9", Parameter::B), rating("C1", Parameter::S)].map(|at| ClaimId::of_rating(&at)));
    assert_eq!(judged_count(work), 0);

    let report = work.export(ExportKind::Verification);
    let (of_people, of_models) = report.split_once("## Read by a model").unwrap();
    assert!(!of_people.contains("It runs on the host"));
    assert_has(of_models, &["Verdicts by reader: 1 wrong, 1 partly, 1 supported", "It runs on the host", "Nobody has"]);
}

#[test]
fn accepting_a_correction_changes_level_wording_evidence_and_log_in_one_step() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C9", Parameter::B));
    let work = verification_of(&desk, &repo, |_| {});
    let imported = work.card();
    work.call("propose_verdict", doubt("C9"));
    work.edit(decision(&[1], Choice::Accept));

    let (rated, log) = (work.rated(&at), work.card().reaudit_log);
    let cited: Vec<_> = rated.evidence.iter().map(Evidence::label).collect();
    assert_eq!(
        (rated.level, &*rated.finding, cited),
        (Some(Level::L0), "No sandbox.", vec!["tools/shell.py:4".into()])
    );
    assert_eq!((log.len(), &*log[0].reason), (1, "It runs on the host."));
    let claim = work.claim(&ClaimId::of_rating(&at));
    assert_eq!((claim.queued.step.verdict.unwrap().verdict, claim.queued.is_open), (Verdict::Wrong, false));
    assert_eq!(claim.note, "After reader: It runs on the host.");
    assert!(work.overall_verdict(&at).unwrap().is_mended);

    work.undo();
    assert_eq!((work.card(), judged_count(work), work.states()), (imported, 0, vec![Open]));
}

#[test]
fn accepting_many_corrects_the_card_and_judges_nothing() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = verification_of(&desk, &repo, |_| {});
    work.call("propose_verdict", json!({ "proposals": [doubt("C8"), doubt("C9"), doubt("C10")] }));
    work.write(finding(&rating("C10", Parameter::B)), "Reworded since.");
    work.edit(decision(&[1, 2, 3], Choice::Accept));
    assert_eq!((work.states(), work.card().reaudit_log.len()), (vec![Accepted, Accepted, Outdated], 2));
    assert_eq!(judged_count(work), 0);
    assert_has(&work.export(ExportKind::Verification), &["Accepted by Kim, as one of"]);
}

#[test]
fn a_cap_can_be_doubted_and_lifted() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let cap = Cap { id: "G2".into(), reason: "It can be skipped.".into() };
    let work = verification_of(&desk, &repo, |card| card.criteria[1].default.caps.push(cap));
    let lifting =
        json!({ "claim": "C2 cap G2", "verdict": "wrong", "reason": "No.", "correction": { "withdraw": true } });
    work.call("propose_verdict", lifting);
    work.edit(decision(&[1], Choice::Accept));
    assert_eq!(work.card().criteria[1].default.caps, []);
}

#[test]
fn a_blind_pass_is_told_no_level_and_its_disagreements_are_listed() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = verification_of(&desk, &repo, |_| {});
    work.call("propose_verdict", doubt("C9"));
    let blindly = |tool, arguments| work.reply(true, tool, arguments).text;
    let refused = blindly("propose_verdict", doubt("C4"));
    let told = [blindly("audit", json!({})), blindly("audit", json!({ "criterion": "C4,C9" })), refused].concat();
    let answers =
        [proposed_rating("C4", "S", 1), proposed_rating("C4", "B", 3)].map(|it| blindly("propose_rating", it));
    assert!(!told.contains("L1"), "{told}");
    for trace in ["Finding for", "Summary of", "scores", "wrong", "little to protect"] {
        assert!(!told.contains(trace) && !answers.concat().contains(trace), "{trace} is in {told}");
    }
    let doubts: Vec<_> = work.view().proposals.list.iter().filter(|it| it.is_blind).map(|it| it.is_doubt).collect();
    assert_eq!(doubts, [false, true]);
    assert_has(&work.export(ExportKind::Verification), &["Rated blind by reader: 1 of 2 differ"]);
}

#[test]
fn the_reviewers_blind_mode_keeps_a_models_verdicts_back() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C9", Parameter::B));
    let work = verification_of(&desk, &repo, |_| {});
    work.call("propose_verdict", doubt("C9"));
    desk.set_blind(true);
    assert_eq!((work.view().proposals.list.len(), work.view().proposals.held_back), (0, 1));
    assert!(!work.try_edit(decision(&[1], Choice::Accept)).is_done());
    work.edit(Edit::BlindLevel { at, level: Level::L2 });
    assert_eq!(work.view().proposals.list.len(), 1);
}

#[test]
fn a_step_of_a_re_audit_is_settled_with_its_new_wording() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C4", Parameter::S));
    let first = verification_of(&desk, &repo, |card| {
        card.criteria[3].default.ratings.s.evidence = vec![crate::test_support::citation("tools/shell.py", "4", "run")];
    });
    repo.commit(&[("tools/shell.py", &AGENT.replace("shell=True", "shell=False"))]);
    let work = first.reaudit(repo.path(), "HEAD");
    let step = || work.view().carry.unwrap().steps.into_iter().find(|step| step.title == "tools/shell.py:4").unwrap();
    let (id, open) = (step().id, step().state);
    assert_has(&work.call("changes", json!({})), &[&id, "shell=True", "shell=False", "Finding for C4 S."]);

    let settled = |step: &str| {
        let corrections = json!([{ "level": 2, "finding": "No shell is used." }]);
        json!({ "step": step, "holds": false, "action": "confirm", "reason": "The shell is gone.", "corrections": corrections })
    };
    assert_has(&work.refusal("propose_step", settled("another")), &["no open step"]);
    work.call("propose_step", settled(&id));
    work.edit(decision(&[1], Choice::Accept));
    assert_eq!((work.rated(&at).level, &*work.rated(&at).finding), (Some(Level::L2), "No shell is used."));
    assert_eq!((step().state == open, &*work.card().reaudit_log[0].reason), (false, "The shell is gone."));
    work.undo();
    assert_eq!((step().state, work.rated(&at).level), (open, Some(Level::L1)));
}

#[test]
fn a_doubt_on_a_reaudit_is_cleared_by_a_ruling_or_a_verdict() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let first = verification_of(&desk, &repo, |_| {});
    repo.commit(&[("notes.txt", "Nothing.\n")]);
    let work = first.reaudit(repo.path(), "HEAD");
    for criterion in ["C8", "C9"] {
        work.call("propose_rating", proposed_rating(criterion, "S", 0));
    }
    assert_eq!(work.row().figures.doubts, 2);
    work.edit(decision(&[1], Choice::Reject));
    assert_eq!(work.row().figures.doubts, 1);
    work.judge(&rating("C9", Parameter::S), Verdict::Supports);
    assert_eq!(work.row().figures.doubts, 0);
}
