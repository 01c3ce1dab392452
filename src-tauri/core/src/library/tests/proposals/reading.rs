//! The tools that only read.

use super::*;

#[test]
fn a_long_file_comes_in_parts_with_gits_line_numbers() {
    let text: String = (1..=2000).map(|number| format!("def step_{number}(): pass\r\n")).collect();
    let (desk, repo) = (Desk::of("Kim"), TestRepo::with(&[("long.py", &text), ("short.py", "a\rb\nc\n")]));
    let work = blank_audit(&desk, &repo);
    assert_has(&work.call("read_file", json!({ "path": "long.py" })), &["600\tdef step_600()", "[1400 more lines"]);

    let page = |page: u32| work.call("read_file", json!({ "path": "long.py", "lines": "1-2000", "page": page }));
    assert!(page(1).len() < 30_000 && page(1).ends_with("page: 2.]"));
    assert!(page(2).ends_with("2000\tdef step_2000(): pass\n"));

    let several = work.call("read_file", json!({ "path": "short.py", "more": ["gone.py", "long.py:7-8"] }));
    assert_has(&several, &["2\tc\n", "Error: gone.py", "8\tdef step_8()"]);
}

#[test]
fn a_search_gives_its_true_count_in_a_form_that_is_evidence() {
    let (desk, repo) = (Desk::of("Kim"), TestRepo::with(&[("src/a.py", &"hit\n".repeat(2500))]));
    let work = blank_audit(&desk, &repo);
    let found = work.call("search", json!({ "command": "rg -n hit src" }));
    let evidence: Value = found.lines().next().unwrap().parse().unwrap();
    assert_eq!((&evidence["scope"], &evidence["hits"]), (&json!("src"), &json!(2500)));
    assert!(found.lines().count() < 200);
    work.call("propose_evidence", json!({ "criterion": "C4", "reason": "Many.", "evidence": [evidence] }));
}

#[test]
fn a_search_shows_the_context_that_its_flags_ask_for() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let found = blank_audit(&desk, &repo).call("search", json!({ "command": "rg -n -A1 'def run'" }));
    assert!(found.ends_with("shell.py\n3\tdef run(command):\n4\t    subprocess.run(command, shell=True)\n"), "{found}");
}

#[test]
fn a_model_sees_its_draft_as_a_whole() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    assert_has(&work.call("propose_rating", proposed_rating("C4", "S", 1)), &["C4 still needs C, D, B."]);
    let rest = ["C", "D", "B"].map(|parameter| proposed_rating("C4", parameter, 1));
    assert_has(&work.call("propose_rating", json!({ "proposals": rest })), &["C4 would score 0.25."]);
    let told = work.call("audit", json!({}));
    assert_has(&told, &["has set no level yet", "with 4 of 40 rated", "C4 scores 0.25: S L1, C L1, D L1, B L1"]);

    work.edit(decision(&[1, 2, 3, 4], Choice::Accept));
    assert_has(&work.call("propose_rating", proposed_rating("C4", "B", 3)), &["The card has 0.25."]);

    work.call("propose_rating", proposed_rating("C5", "B", 0));
    let told = work.call("audit", json!({}));
    assert_has(&told, &["B L0, cap C5-WORSTCASE", "C3 B, C5 S, C5 C, C5 D, C6 S", "configuration, the headline"]);
    assert_has(&told, &["the summary of C10, a critical gap for C5."]);

    work.call("propose_text", json!({ "field": "headline", "text": "It runs any command." }));
    assert_has(&work.call("audit", json!({})), &["the scored configuration, the category"]);
}

#[test]
fn the_audit_tells_claims_with_their_code_and_what_became_of_proposals() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = verification_of(&desk, &repo, |_| {});
    work.call("propose_rating", proposed_rating("C4", "S", 0));
    work.edit(decision(&[1], Choice::Reject));
    let told = work.call("audit", json!({ "criterion": "C4" }));
    assert_has(
        &told,
        &["### C4 S: L1", "Finding for C4 S.", "agent.py:1\n1\trun", "By you, rejected: C4 S, rating L0"],
    );
    assert!(!told.contains("C5"));
}

#[test]
fn a_model_is_told_the_kind_of_project_and_each_criterions_own_rules() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    work.edit(Edit::ProjectKind { project: Some(crate::rubric::ProjectKind::Framework) });
    for is_blind in [false, true] {
        assert_has(&work.reply(is_blind, "audit", json!({})).text, &["Kind of project: Framework"]);
    }
    let rubric = work.call("rubric", json!({ "criterion": "C5" }));
    assert_has(&rubric, &["- (B) A leak is any way out", "- (Framework, D) Where the official examples"]);
    assert!(!rubric.contains("in-process sandbox"), "{rubric}");
}
