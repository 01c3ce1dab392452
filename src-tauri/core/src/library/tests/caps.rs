//! The evidence that a cap holds.

use super::*;

const SHELL: &str = "errand/tools/shell.py";

/// The sample with G1 and G2 on C9, which is not among its critical gaps.
fn capped(desk: &Desk) -> (Work<'_>, Holder) {
    let work = desk.sample();
    work.edit(switch_cap("C9", "G1", true));
    work.edit(switch_cap("C9", "G2", true));
    (work, cap_holder("C9", "G2"))
}

fn cite(work: Work<'_>, cap: &Holder, file: &str, lines: &str, note: &str) -> EvidenceRef {
    work.edit(Edit::CiteTo { evidence: selection(file, lines), to: vec![cap.clone()], note: Some(note.into()) });
    let mut all = work.evidence_of_cap(cap);
    EvidenceRef { holder: cap.clone(), index: all.len() - 1, evidence: all.pop().unwrap() }
}

fn labels(evidence: &[Evidence]) -> Vec<String> {
    evidence.iter().map(noted_label).collect()
}

fn proposed_evidence(work: Work<'_>) -> Vec<String> {
    labels(&work.view().proposed_gaps.into_iter().find(|it| it.gap.criterion == "C9").unwrap().gap.evidence)
}

#[test]
fn a_caps_evidence_is_edited_like_any_and_outlasts_its_lifting() {
    let desk = Desk::of("Kim");
    let (work, cap) = capped(&desk);
    let [first, second, third] = ["1", "3", "4"].map(|line| cite(work, &cap, SHELL, line, ""));
    work.edit(Edit::MoveEvidence { at: second.clone(), by: -1 });
    work.edit(Edit::RemoveEvidence { at: third });
    work.write(TextField::Evidence { at: second, key: EvidenceText::Note }, "a <note>");
    work.edit(Edit::Repoint { at: first, file: SHELL.into(), lines: Lines::single(14) });

    work.edit(switch_cap("C9", "G2", false));
    let add = Edit::AddEvidence { evidence: selection(SHELL, "1"), to: cap.clone() };
    assert_eq!(work.refused(add), "C9 cap G2 is not set");
    work.edit(switch_cap("C9", "G2", true));
    assert_eq!(labels(&work.evidence_of_cap(&cap)), [format!("{SHELL}:3 a <note>"), format!("{SHELL}:14")]);
}

#[test]
fn the_proposed_gap_takes_its_own_caps_evidence_and_no_other() {
    let desk = Desk::of("Kim");
    let (work, cap) = capped(&desk);
    cite(work, &cap_holder("C9", "G1"), SHELL, "3", "");
    assert_eq!(proposed_evidence(work), [""; 0]);
    cite(work, &cap, SHELL, "1", "the <MARKER>");
    assert_eq!(proposed_evidence(work), [format!("{SHELL}:1 the <MARKER>")]);
    assert!(!work.export(ExportKind::Json).contains("MARKER"));

    let at = rating("C9", Parameter::D);
    work.cite(&Place::Rating(at.clone()), SHELL, "1", "");
    work.edit(Edit::Withheld { at, withheld: true });
    assert_eq!(proposed_evidence(work), [""; 0]);
}

#[test]
fn private_evidence_leaves_a_cap_and_returns_to_the_same_one() {
    let desk = Desk::of("Kim");
    let (work, cap) = capped(&desk);
    let at = cite(work, &cap, SHELL, "1", "MARKER");
    cite(work, &cap, SHELL, "1-3", "MARKER too");
    work.edit(Edit::MakePrivate { at: at.clone() });
    assert_eq!(work.evidence_of_cap(&cap).len(), 1);
    assert!(!work.export(ExportKind::Audit).contains("MARKER"));

    work.edit(Edit::MakePublic { note: work.private_note(0), evidence: at.evidence });
    assert_eq!((work.evidence_of_cap(&cap).len(), work.evidence_of_cap(&cap_holder("C9", "G1")).len()), (2, 0));
    assert_eq!(work.export(ExportKind::Audit).matches("MARKER").count(), 2);
}

#[test]
fn a_merge_pools_a_caps_evidence() {
    let (kim, sam) = (Desk::of("Kim"), Desk::of("Sam"));
    let (mine, cap) = capped(&kim);
    let shared = cite(mine, &cap, SHELL, "1", "");
    let theirs = sam.work(mine.send_to(&sam).id);
    theirs.handle().attach(&kim.sample_clone(), None).unwrap();
    cite(mine, &cap, SHELL, "3", "");
    cite(theirs, &cap, SHELL, "4", "");
    theirs.edit(Edit::RemoveEvidence { at: shared });
    assert_eq!(theirs.send_to(&kim).arrival, Arrival::Merged);
    assert_eq!(labels(&mine.evidence_of_cap(&cap)), [format!("{SHELL}:3"), format!("{SHELL}:4")]);
}

#[test]
fn a_reaudit_moves_a_caps_evidence_and_warns_of_what_it_could_not() {
    let desk = Desk::of("Kim");
    let (first, cap) = capped(&desk);
    cite(first, &cap, "errand/agent.py", "10", "");
    cite(first, &cap, SHELL, "3", "");
    let work = first.reaudit(&desk.sample_clone(), "v0.2.0");

    let [moved, stale] = work.evidence_of_cap(&cap).try_into().unwrap();
    assert_ne!(moved.label(), "errand/agent.py:10");
    assert_eq!(proposed_evidence(work), [moved.label()]);
    let problems = work.problems().into_iter().filter(|problem| problem.place == cap.place);
    assert_eq!(problems.map(|it| (it.code, it.evidence)).collect::<Vec<_>>(), [(ProblemCode::Unchecked, Some(1))]);

    let evidence = NewEvidence::Card { at: EvidenceRef { holder: cap, index: 1, evidence: stale } };
    let reuse = Edit::AddEvidence { evidence, to: work.holder(&Place::Gap { index: Some(0) }) };
    assert!(work.refused(reuse).contains("does not hold at this one"));
}

#[test]
fn the_window_names_a_cap_by_its_mechanism_and_its_id() {
    let place = serde_json::json!({ "at": "mechanism", "criterion": "C9", "mechanism": "default", "cap": "G2" });
    let holder: Holder = serde_json::from_value(serde_json::json!({ "place": place, "id": null })).unwrap();
    assert_eq!(holder.place, cap_holder("C9", "G2").place);
    assert_eq!(serde_json::to_value(holder.place).unwrap(), place);
}
