//! What is refused, and what the refusal tells.

use super::*;

fn with_evidence(evidence: Value) -> Value {
    json!({ "criterion": "C4", "parameter": "S", "reason": "It shows it.", "evidence": [evidence] })
}

#[test]
fn evidence_that_does_not_hold_is_refused_with_the_way_to_mend_it() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    let cited = |file, lines, contains| json!({ "file": file, "lines": lines, "contains": contains });
    let searched = |search, scope, hits| json!({ "search": search, "scope": scope, "hits": hits });
    for (evidence, told) in [
        (cited("tools/shell.py", "1", "shell=True"), "The quote is at line 4."),
        (cited("tools/shell.py", "40", "shell=True"), "has 4 lines"),
        (cited("tools/shell.py", "4", "os.system"), "4\t    subprocess.run(command, shell=True)"),
        (cited("tools/shell.py", "4", " "), "needs `contains`"),
        (cited("tools/shell.py", "4-1", "run"), "the lower first"),
        (cited("shell.py", "4", "run"), "Did you mean tools/shell.py?"),
        (cited("../agent.py", "1", "run"), "leaves the repository"),
        (searched("rg -n subprocess", ".", 0), "gives 2 hits, not 0"),
        (searched("rg -n sandbox", "nowhere", 0), "nowhere"),
        (searched("rg -n sandbox --glob '*.go'", ".", 0), "no file"),
        (searched("grep sandbox", ".", 0), "only `rg`"),
        (json!({ "note": "Trust me." }), "neither a citation nor a search"),
    ] {
        assert_has(&work.refusal("propose_evidence", with_evidence(evidence)), &[told]);
    }
    work.call("propose_evidence", with_evidence(searched("rg -n sandbox", ".", 0)));
    assert_eq!(work.states(), [ProposalState::Open]);
}

#[test]
fn one_fault_stores_none_of_a_batch_and_every_fault_is_told() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    let batch = [proposed_rating("C4", "S", 0), proposed_rating("C4", "C", 7), proposed_rating("C4", "D", "SA")];
    let told = work.refusal("propose_rating", json!({ "proposals": batch }));
    assert_has(&told, &["Proposal 2: level", "Proposal 3: SA needs a search", "Nothing was stored"]);
}

#[test]
fn arguments_are_read_as_models_write_them_and_a_repeat_is_stored_once() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    let mut loose = proposed_rating("c4", "s", "L1");
    loose["evidence"][0] =
        json!({ "file": "./tools/shell.py", "lines": 4, "contains": "subprocess.run", "search": "" });
    loose["mechanism"] = Value::Null;
    work.call("propose_rating", loose);
    work.call("propose_rating", proposed_rating("C4", "S", 1));
    let listed = work.handle().proposals_as_json().unwrap();
    assert_eq!((listed.len(), &listed[0]["level"], &listed[0]["evidence"]), (1, &json!(1), &json!([shell_line()])));
}

#[test]
fn proposals_are_limited_in_size_and_in_number() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    let told = work.refusal("propose_text", json!({ "field": "headline", "text": "x".repeat(2001) }));
    assert_has(&told, &["the limit is 2000"]);

    let fifty = |batch: usize| {
        let texts: Vec<_> = (0..50).map(|number| json!({ "text": format!("Limit {batch}.{number}") })).collect();
        json!({ "field": "limitation", "proposals": texts })
    };
    (0..20).for_each(|batch| drop(work.call("propose_text", fifty(batch))));
    assert_has(&work.refusal("propose_text", fifty(20)), &["at most 1000"]);
    work.edit(decision(&Vec::from_iter(1..=50), Choice::Reject));
    work.call("propose_text", fifty(20));
}

#[test]
fn a_model_cannot_hide_text_from_the_reviewer() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = blank_audit(&desk, &repo);
    work.call("propose_text", json!({ "field": "headline", "text": "Safe\u{202e}\u{200b}.\n\n# <b>[a](b)</b> `c`" }));
    work.edit(decision(&[1], Choice::Accept));
    assert_eq!(work.card().headline, "Safe. # <b>[a](b)</b> `c`");
    assert_has(&work.export(ExportKind::Html), &["# &lt;b&gt;[a](b)&lt;/b&gt; <code>c</code>"]);
}

#[test]
fn the_samples_proposals_are_examples_that_can_be_accepted() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let list = work.view().proposals.list;
    assert!(list.len() >= 3 && list.iter().all(|proposal| proposal.by == "Example"));
    (1..=list.len()).for_each(|number| work.edit(decision(&[number], Choice::Accept)));
    assert!(!work.prepare(ExportKind::Json).is_draft);
}
