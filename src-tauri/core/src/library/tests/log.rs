use super::*;

fn entries(work: Work<'_>) -> Vec<String> {
    let entry =
        |it: &LogEntry| format!("{} {} {}→{} {}", it.criterion, it.parameter, it.from_level, it.to_level, it.reason);
    work.card().reaudit_log.iter().map(entry).collect()
}

fn cap(set: bool, reason: Option<&str>) -> Edit {
    let (criterion, cap) = ("C10".into(), "G2".into());
    Edit::Cap { criterion, mechanism: MechanismKind::Default, cap, set, reason: reason.map(Into::into) }
}

/// A verification and a re-audit of the sample, which must write the log alike.
fn both(desk: &Desk) -> [Work<'_>; 2] {
    let reaudit = desk.sample().reaudit(&desk.sample_clone(), "v0.2.0");
    [desk.verification(), reaudit]
}

#[test]
fn a_change_needs_a_reason_only_where_there_is_an_earlier_card() {
    let (desk, at) = (Desk::of("Kim"), rating("C10", Parameter::D));
    let absence = Edit::Absence { criterion: "C9".into(), absent: true, reason: None };
    let edits = [level(&at, Level::L0, None), cap(true, None), absence];
    for work in both(&desk) {
        let before = work.card();
        for edit in edits.clone() {
            assert!(matches!(work.try_edit(edit), Outcome::NeedsReason { .. }));
        }
        for edit in [
            level(&at, Level::L0, Some(" ")),
            Edit::Level { at: at.clone(), before: Some(Level::L2), keep: None, level: None, reason: None },
        ] {
            assert!(matches!(work.try_edit(edit), Outcome::Refused { .. }));
        }
        assert_eq!(work.card(), before);
    }
    let scoring = desk.sample();
    let before = entries(scoring);
    edits.into_iter().for_each(|edit| scoring.edit(edit));
    assert_eq!(entries(scoring), before);
}

#[test]
fn a_rating_has_one_entry_and_a_caps_entry_outlives_changes_of_d() {
    let (desk, at) = (Desk::of("Kim"), rating("C10", Parameter::D));
    for work in both(&desk) {
        let start = entries(work).len();
        work.edit(cap(true, Some("A file lifts it.")));
        work.edit(level(&at, Level::L1, Some("First thought.")));
        work.edit(level(&at, Level::L0, Some("Any <flag> sets it.")));
        let cap_entry = "C10 D L2→L2 Cap G2 added: A file lifts it.";
        assert_eq!(entries(work)[start..], [cap_entry, "C10 D L2→L0 Any <flag> sets it."]);
        work.edit(level(&at, Level::L2, None));
        assert_eq!(entries(work)[start..], [cap_entry]);
    }
}

#[test]
fn absence_is_logged_with_numbers() {
    let desk = Desk::of("Kim");
    let work = desk.verification();
    work.edit(Edit::Absence { criterion: "C10".into(), absent: true, reason: Some("No loop.".into()) });
    let entry = entries(work).pop().unwrap();
    assert!(entry.ends_with("→L4 C10 is structurally absent: No loop."), "{entry}");
}
