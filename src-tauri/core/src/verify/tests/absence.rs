//! Structural absence that the card's own searches or surface put in doubt.

use super::*;

fn search_with_note(hits: u64, note: &str) -> Evidence {
    let mut evidence = search("rg -n exec", ".", hits);
    *evidence.note_mut() = note.into();
    evidence
}

fn with_no_surface() -> Audited {
    let mut audited = Audited::with(&[]);
    audited.card.capability_profile.values_mut().for_each(|answer| *answer = Presence::No);
    audited
}

#[test]
fn many_unexplained_hits_are_a_warning_for_a_criterion_and_for_a_rating() {
    let mut audited = with_no_surface();
    for (searches, codes) in [
        (&[(2178, "")][..], &["warning absence-hits"][..]),
        (&[(2178, "None of them matters.")], &["warning absence-hits"]),
        (&[(40, " - ")], &["warning absence-hits"]),
        (&[(3, ""), (0, ""), (3, "")], &["warning absence-hits"; 2]),
        (&[(u64::MAX, ""), (1, "")], &["warning absence-hits"; 2]),
        (&[(2, "")], &["note absence-hits"]),
        (&[(11, "All are error messages.")], &[]),
        (&[(0, "")], &[]),
    ] {
        let evidence: Vec<_> = searches.iter().map(|(hits, note)| search_with_note(*hits, note)).collect();
        let criterion = audited.criterion("C4");
        criterion.default.ratings.d.level = Some(Level::SA);
        criterion.default.ratings.d.evidence = evidence.clone();
        criterion.absence_evidence = evidence;
        for is_whole_criterion in [true, false] {
            audited.criterion("C4").structural_absence = is_whole_criterion;
            assert_eq!(audited.inspect_without_clone().codes(), codes, "{searches:?}");
        }
    }
}

#[test]
fn hits_under_an_ordinary_rating_are_not_questioned() {
    let mut audited = with_no_surface();
    audited.criterion("C4").default.ratings.s.evidence = vec![search_with_note(2178, "")];
    assert_eq!(audited.inspect_without_clone().codes(), NOTHING);
}

#[test]
fn the_agent_surface_contradicts_only_the_criteria_whose_risk_it_brings() {
    let mut audited = with_no_surface();
    for criterion in &mut audited.card.criteria {
        criterion.structural_absence = true;
        criterion.absence_evidence = vec![search_with_note(0, "")];
    }
    for (item, contradicted) in [
        ("code_execution", &["C2", "C3", "C4"][..]),
        ("filesystem_write", &["C2", "C3"]),
        ("external_credentials", &["C1", "C8"]),
        ("untrusted_input", &["C5"]),
        ("persistent_memory", &["C6"]),
        ("third_party_extensions", &["C7"]),
        ("network_egress", &[]),
    ] {
        for answer in [Presence::Yes, Presence::OptIn] {
            audited.card.capability_profile.insert(item.into(), answer);
            let problems = audited.inspect_without_clone().checked.problems;
            assert!(problems.iter().all(|it| it.code == "absence-surface" && it.severity == Severity::Warning));
            assert_eq!(Vec::from_iter(problems.iter().map(|it| it.place.to_string())), contradicted, "{item}");
        }
        audited.card.capability_profile.insert(item.into(), Presence::No);
    }
}

#[test]
fn one_absent_rating_is_contradicted_only_by_what_is_on_by_default() {
    let mut audited = with_no_surface();
    let rating = &mut audited.criterion("C6").default.ratings.d;
    rating.level = Some(Level::SA);
    rating.evidence = vec![search_with_note(0, "")];
    audited.card.capability_profile.insert("persistent_memory".into(), Presence::OptIn);
    assert_eq!(audited.inspect_without_clone().codes(), NOTHING);
    audited.card.capability_profile.insert("persistent_memory".into(), Presence::Yes);
    let message = "Marked absent, but the agent surface says: persistent memory yes";
    assert_eq!(audited.inspect_without_clone().messages(), [message]);
}

#[test]
fn a_count_of_files_is_not_taken_for_a_few_hits() {
    let mut audited = with_no_surface();
    for command in ["rg -c exec", "rg -l exec", "rg -m1 exec"] {
        let criterion = audited.criterion("C4");
        criterion.structural_absence = true;
        criterion.absence_evidence = vec![search(command, ".", 1)];
        assert_eq!(audited.inspect_without_clone().codes(), ["warning absence-hits"], "{command}");
    }
}
