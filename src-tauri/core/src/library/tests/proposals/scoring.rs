use super::*;
use ProposalState::*;

#[test]
fn each_decision_is_one_undo_step_that_names_the_model() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C4", Parameter::S));
    let work = blank_audit(&desk, &repo);
    let blank = work.card();
    work.call("propose_rating", proposed_rating("C4", "S", 1));
    assert_eq!(work.card(), blank);
    assert_eq!(work.view().proposals.would_score.unwrap().rated, 1);

    for (choice, state, level, finding, cited) in [
        (Choice::Accept, Accepted, Some(Level::L1), "Commands run in a `shell`.", 1),
        (amendment(Some(Level::L0), &["Mine.", ""], &[]), Accepted, Some(Level::L0), "Mine.", 0),
        (Choice::EvidenceOnly, Rejected, None, "", 1),
        (Choice::Reject, Rejected, None, "", 0),
    ] {
        work.edit(decision(&[1], choice));
        let rated = work.rated(&at);
        assert_eq!(
            (work.states()[0], rated.level, &*rated.finding, rated.evidence.len()),
            (state, level, finding, cited)
        );
        assert!(!work.try_edit(decision(&[1], Choice::Accept)).is_done());
        assert_has(&work.undo(), &["the proposal by reader for C4 S"]);
        assert_eq!((work.card(), work.states()), (blank.clone(), vec![Open]));
    }
}

#[test]
fn the_history_names_the_person_and_the_model() {
    let (desk, repo) = (Desk::nameless(), repository());
    let work = blank_audit(&desk, &repo);
    work.call("propose_rating", proposed_rating("C4", "S", 1));
    assert!(matches!(work.try_edit(decision(&[1], Choice::Accept)), Outcome::NeedsName));
    desk.library.set_reviewer("Kim").unwrap();
    work.edit(decision(&[1], Choice::Accept));
    let portable: Value = work.export(ExportKind::Audit).parse().unwrap();
    assert_has(&portable["audit"]["history"].to_string(), &["Kim", READER]);
}

#[test]
fn a_proposal_is_outdated_while_what_it_would_replace_is_changed() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C4", Parameter::S));
    let work = blank_audit(&desk, &repo);
    work.call("propose_rating", json!({ "proposals": [proposed_rating("C4", "S", 1), proposed_rating("C4", "C", 1)] }));
    work.cite(&Place::Rating(at.clone()), "agent.py", "1", "");
    assert_eq!(work.states(), [Open, Open]);

    work.edit(level(&at, Level::L3, None));
    assert_eq!(work.states(), [Outdated, Open]);
    assert!(!work.try_edit(decision(&[1], Choice::Accept)).is_done());
    assert_eq!(work.rated(&at).level, Some(Level::L3));
    work.undo();
    assert_eq!(work.states(), [Open, Open]);

    work.call("propose_rating", proposed_rating("C4", "S", 2));
    assert_eq!((work.states(), work.view().proposals.list.len()), (vec![Outdated, Open, Open], 2));
}

#[test]
fn hidden_levels_are_not_in_the_view_until_the_reviewer_has_chosen() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    desk.library.hide_proposed_levels(true).unwrap();
    work.call("propose_rating", proposed_rating("C4", "S", 3));
    let shown = || serde_json::to_string(&work.view().proposals).unwrap();
    assert!(
        !shown().contains("L3") && !shown().contains("Add a sandbox") && work.view().proposals.would_score.is_none()
    );
    assert!(!work.try_edit(decision(&[1], Choice::Accept)).is_done());

    work.edit(level(&rating("C4", Parameter::S), Level::L0, None));
    assert_has(&shown(), &["L3", "Add a sandbox"]);
}

#[test]
fn a_whole_report_can_be_proposed_and_accepted_at_once() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    repo.git(&["remote", "add", "origin", "https://github.com/example/tiny"]);
    let work = blank_audit(&desk, &repo);
    let (cited, nothing) = (json!([shell_line()]), json!([{ "search": "rg -n plugin", "scope": ".", "hits": 0 }]));
    for criterion in ["C1", "C2", "C3", "C4", "C5", "C6", "C8", "C9", "C10"] {
        let four = ["S", "C", "D", "B"].map(|parameter| proposed_rating(criterion, parameter, 1));
        work.call("propose_rating", json!({ "proposals": four }));
        work.call("propose_text", json!({ "field": "summary", "criterion": criterion, "text": "Little is there." }));
    }
    work.call("propose_rating", json!({ "criterion": "C7", "level": "SA", "finding": "None.", "evidence": nothing }));
    work.call("propose_opt_in", json!({ "criterion": "C4", "label": "A container" }));
    let four = ["S", "C", "D", "B"].map(|parameter| proposed_rating("C4", parameter, 2));
    work.call("propose_rating", json!({ "mechanism": "alt", "proposals": four }));
    work.call("propose_cap", json!({ "criterion": "C2", "cap": "G2", "reason": "It can be skipped." }));
    work.call("propose_gap", json!({ "criterion": "C2", "summary": "Nothing asks.", "evidence": cited }));
    let fields = ["description", "scored_configuration", "headline", "limitation", "setup_intro", "tip_on_data"];
    work.call("propose_text", json!({ "text": "Some words.", "proposals": fields.map(|it| json!({ "field": it })) }));
    let rubric = crate::rubric::Rubric::built_in();
    let surface: Vec<_> = rubric.surface.iter().map(|term| json!({ "term": term.id, "answer": "yes" })).collect();
    let rule =
        json!({ "untrusted_input": "a", "sensitive_data": "b", "state_change_or_egress": "c", "same_session": true });
    work.call("propose_profile", json!({ "category": "coding", "surface": surface, "rule_of_two": rule }));
    let fix = json!({ "criterion": "C2", "parameter": "S", "from_level": 1, "to_level": 2, "summary": "Ask." });
    work.call("propose_improvement", fix);
    let steps = json!([{ "setup": "Use a VM", "source": "operator" }, { "setup": "Ask", "source": "opt_in", "evidence": cited }]);
    work.call(
        "propose_setup_step",
        json!({ "criterion": "C4", "how": "So.", "gives_you": "Much.", "proposals": steps }),
    );

    let (count, would_score) = (work.states().len(), work.view().proposals.would_score.unwrap().total);
    work.edit(decision(&Vec::from_iter(1..=count), Choice::Accept));
    assert_eq!((work.states(), work.view().scores.total), (vec![Accepted; count], would_score));
    assert_eq!(work.handle().proposals_as_json().unwrap()[0]["decision"]["at_once"], count);
    let export = work.prepare(ExportKind::Json);
    assert!(!export.is_draft, "{:#?}", work.problems());
    assert_eq!(crate::test_support::validator::refusals(&export.text.parse().unwrap(), false), [""; 0]);

    work.undo();
    assert_eq!((work.states(), work.view().scores.rated), (vec![Open; count], 0));
}

#[test]
fn proposed_evidence_reaches_a_cap_and_so_its_gap() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    let cap = json!({ "criterion": "C2", "cap": "G2", "reason": "It can be skipped.", "evidence": [shell_line()] });
    work.call("propose_cap", cap);
    let import = json!({ "file": "tools/shell.py", "lines": "1", "contains": "import" });
    work.call("propose_evidence", json!({ "criterion": "C2", "reason": "The import.", "evidence": [import] }));
    work.edit(decision(&[1], Choice::Accept));
    work.edit(Edit::Decide { proposals: vec![2], choice: Choice::Accept, near: Some(cap_holder("C2", "G2")) });

    let labels = |evidence: &[Evidence]| evidence.iter().map(Evidence::label).collect::<Vec<_>>();
    assert_eq!(labels(&work.view().proposed_gaps[0].gap.evidence), ["tools/shell.py:4", "tools/shell.py:1"]);
    assert_eq!(labels(&work.rated(&rating("C2", Parameter::D)).evidence), ["tools/shell.py:4"]);
}
