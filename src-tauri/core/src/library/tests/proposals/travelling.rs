//! Proposals in portable audits and merges.

use super::*;
use ProposalState::*;

#[test]
fn proposals_and_decisions_travel_both_ways() {
    let (mine, theirs, repo) = (Desk::of("Kim"), Desk::of("Sam"), repository());
    let work = blank_audit(&mine, &repo);
    work.call("propose_rating", proposed_rating("C4", "S", 1));
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.handle().attach(repo.path(), None).unwrap();
    copy.edit(decision(&[1], Choice::Accept));
    copy.call("propose_rating", proposed_rating("C5", "S", 1));
    work.call("propose_rating", proposed_rating("C6", "S", 1));

    assert_eq!((copy.send_to(&mine).arrival, work.states()), (Arrival::Merged, vec![Accepted, Open, Open]));
    assert_eq!(work.handle().proposals_as_json().unwrap()[0]["decision"]["by"], "Sam");
    work.send_to(&theirs);
    assert_eq!((work.send_to(&theirs).arrival, copy.states().len()), (Arrival::Known, 3));
}

#[test]
fn two_colleagues_who_accept_one_proposal_add_it_once() {
    let (mine, theirs, repo) = (Desk::of("Kim"), Desk::of("Sam"), repository());
    let work = blank_audit(&mine, &repo);
    work.call("propose_gap", json!({ "criterion": "C2", "summary": "Nothing asks.", "evidence": [shell_line()] }));
    work.call("propose_text", json!({ "field": "limitation", "text": "Read, not run." }));
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.handle().attach(repo.path(), None).unwrap();
    [work, copy].into_iter().for_each(|it| it.edit(decision(&[1, 2], Choice::Accept)));

    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);
    let added = work.card().limitations.into_iter().filter(|it| it == "Read, not run.");
    assert_eq!((work.card().critical_findings.len(), added.count()), (1, 1));
}

#[test]
fn false_evidence_in_a_colleagues_file_cannot_be_accepted() {
    let (mine, theirs, repo) = (Desk::of("Kim"), Desk::of("Sam"), repository());
    let work = blank_audit(&mine, &repo);
    work.call("propose_rating", proposed_rating("C4", "S", 1));
    let copy = theirs.work(theirs.import(&work.export(ExportKind::Audit).replace("subprocess.run", "sandbox")).id);
    copy.handle().attach(repo.path(), None).unwrap();
    assert!(!copy.try_edit(decision(&[1], Choice::Accept)).is_done());
    assert_eq!(copy.view().scores.rated, 0);
}

#[test]
fn a_proposal_about_hidden_evidence_reaches_no_model_and_no_export() {
    let (desk, repo, place) = (Desk::of("Kim"), repository(), Place::Rating(rating("C4", Parameter::S)));
    let work = verification_of(&desk, &repo, |_| {});
    let verdict = json!({ "criterion": "C9", "parameter": "B", "verdict": "wrong", "reason": "MARKER", "evidence": [shell_line()] });
    work.call("propose_verdict", verdict);
    work.call("propose_private_note", json!({ "criterion": "C3", "text": "MARKER note" }));
    assert_has(&work.export(ExportKind::Verification), &["MARKER"]);

    work.edit(Edit::MakePrivate { at: work.cite(&place, "tools/shell.py", "4", "") });
    for (kind, text) in work.public_outputs() {
        assert!(!text.contains("MARKER") && !text.contains("shell.py"), "{kind:?}:\n{text}");
    }
    assert!(!work.call("audit", json!({})).contains("Earlier proposals"));
    assert_eq!(work.view().proposals.list.len(), 2);
}
