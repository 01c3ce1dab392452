use super::*;

fn note_on(at: &RatingRef) -> TextField {
    TextField::VerdictNote { claim: ClaimId::of_rating(at) }
}

/// The report's list under one heading.
fn section(report: &str, heading: &str) -> String {
    report.split_once(heading).unwrap().1.split("\n#").next().unwrap().to_owned()
}

#[test]
fn a_note_is_stored_before_it_has_a_verdict_and_an_undone_one_stays_undone() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let (work, id) = (desk.verification(), ClaimId::of_rating(&at));
    work.write(note_on(&at), "Unsure <yet>.");
    let second_window = Library::open(desk.home.path()).unwrap().audit(work.id).view().unwrap();
    assert!(second_window.claims.iter().any(|claim| claim.note == "Unsure <yet>."));

    work.judge(&at, Verdict::Partly);
    assert_eq!(work.claim(&id).queued.step.verdict.unwrap().note, "Unsure <yet>.");
    work.write(note_on(&at), "Second thoughts.");
    work.handle().undo().unwrap();
    assert_eq!(work.claim(&id).note, "Unsure <yet>.");

    work.edit(Edit::Verdict { claim: id.clone(), verdict: None });
    assert_eq!((work.claim(&id).note.as_str(), work.claim(&id).queued.is_open), ("Unsure <yet>.", true));
}

#[test]
fn a_colleagues_later_verdict_keeps_its_note_and_its_name() {
    let (mine, theirs, at) = (Desk::of("Kim"), Desk::of("Sam"), rating("C1", Parameter::S));
    let (work, id) = (mine.verification(), ClaimId::of_rating(&at));
    work.write(note_on(&at), "Kim's note.");
    work.judge(&at, Verdict::Supports);
    let copy = theirs.work(work.send_to(&theirs).id);
    assert_eq!(copy.claim(&id).note, "");
    copy.write(note_on(&at), "Sam's note.");
    copy.judge(&at, Verdict::Wrong);
    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);

    work.write(note_on(&at), "Kim's new draft.");
    let claim = work.claim(&id);
    let verdict = claim.queued.step.verdict.unwrap();
    assert_eq!((verdict.verdict, &*verdict.note, &*verdict.signed.reviewer), (Verdict::Wrong, "Sam's note.", "Sam"));
    assert_eq!((&*claim.note, &*claim.other_notes["Sam"]), ("Kim's new draft.", "Sam's note."));
}

#[test]
fn the_report_shows_what_was_judged_and_then_the_correction() {
    let repo = TestRepo::with(&[("agent.py", "run\n")]);
    let (desk, at) = (Desk::of("Kim"), rating("C10", Parameter::D));
    let work = verification_of(&desk, &repo, |_| ());
    work.write(finding(&at), "The true sentence.");
    work.edit(level(&at, Level::L0, Some("A flag sets it.")));
    work.judge(&at, Verdict::Wrong);

    let wrong = section(&work.export(ExportKind::Verification), "### Wrong: 1\n\n");
    let lines: Vec<_> = wrong.lines().collect();
    let commit = repo.git(&["rev-parse", "HEAD"]);
    let link = format!("[`agent.py:1`](<https://github.com/example/tiny/blob/{commit}/agent.py#L1>)");
    let judged = format!("  - As judged: L1, citing {link}");
    let corrected = format!("  - Corrected to: The true sentence. L0, citing {link}");
    assert_eq!(lines, ["- **C10 D** (Kim): Finding for C10 D.", &judged, &corrected]);
}

#[test]
fn support_does_not_pass_to_wording_that_nobody_judged() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let (work, id) = (desk.verification(), ClaimId::of_rating(&at));
    work.judge(&at, Verdict::Supports);
    work.write(finding(&at), "A new sentence.");
    assert!(work.claim(&id).queued.is_open);
    let report = work.export(ExportKind::Verification);
    assert!(
        report.contains("Changed since, and not judged again: A new sentence.") && report.contains("person:** 0 of")
    );

    work.judge(&at, Verdict::Supports);
    assert!(work.export(ExportKind::Verification).contains("- **C1 S** (Kim): A new sentence."));
}

#[test]
fn a_verdict_stays_with_a_gap_that_is_moved_and_reworded() {
    let desk = Desk::of("Kim");
    let work = desk.verification();
    let (id, claims) = (work.view().item_ids.gaps[0].clone(), work.view().claims.len());
    work.edit(Edit::Verdict { claim: id.clone(), verdict: Some(Verdict::Wrong) });
    work.edit(Edit::MoveItem { item: work.gap(0), by: 1 });
    work.write(TextField::Item { item: work.gap(1), key: None }, "Wholly other words.");

    let step = work.claim(&id).queued.step;
    assert_eq!((step.place, &*step.claim), (Place::Gap { index: Some(1) }, "Wholly other words."));
    assert_eq!((step.verdict.is_some(), work.view().claims.len()), (true, claims));
}

#[test]
fn a_verdict_needs_a_name_and_unsigned_ones_are_not_put_under_anothers() {
    let desk = Desk::nameless();
    let work = desk.verification();
    let [first, second, third] =
        [Parameter::S, Parameter::C, Parameter::D].map(|it| ClaimId::of_rating(&rating("C1", it)));
    let supports = |claim: &ClaimId| Edit::Verdict { claim: claim.clone(), verdict: Some(Verdict::Supports) };
    assert_eq!(work.try_edit(supports(&first)), Outcome::NeedsName);

    // As the first release signed them, where no name was set.
    let unsigned = [supports(&second), supports(&third)];
    work.handle()
        .change(&"Judge".into(), Author::Person(Some(String::new())), false, &Change::Edits(&unsigned))
        .unwrap();
    desk.library.set_reviewer("Kim").unwrap();
    work.edit(supports(&first));
    assert!(
        work.export(ExportKind::Verification).contains("**Reviewed by:** Kim (1 verdict); nobody signed 2 verdicts\n")
    );
}

#[test]
fn notes_that_waited_in_a_version_1_position_are_moved_into_the_audit() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("audits.sqlite");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/stored/store-v1.sqlite"), &path).unwrap();
    let position = r#"{"side": "step", "draftNotes": {"C9:default:B": "Waits \"here\" <b>", "C9:default:S": ""}}"#;
    let store = rusqlite::Connection::open(&path).unwrap();
    store.execute("UPDATE audits SET position = ? WHERE id = 2", [position]).unwrap();
    store.execute("UPDATE audits SET position = 'cut sho' WHERE id = 1", []).unwrap();
    drop(store);

    let desk = Desk { library: Library::open(home.path()).unwrap(), home };
    let (work, id) = (desk.work(2), ClaimId::of_rating(&rating("C9", Parameter::B)));
    assert_eq!(work.claim(&id).note, "Waits \"here\" <b>");
    work.write(HEADLINE, "An edit of this release.");
    while work.handle().undo().unwrap().label.is_some() {}
    assert_eq!(work.claim(&id).note, "Waits \"here\" <b>");
    while work.handle().redo().unwrap().label.is_some() {}
    assert_eq!(work.card().headline, "An edit of this release.");
}

#[test]
fn in_blind_mode_no_queue_and_no_filter_tells_the_level_that_a_finding_names() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = desk.verification();
    work.write(finding(&at), "Quokkas earn L2.");
    desk.set_blind(true);
    let found = |words: &str| work.found_claims(serde_json::json!({ "state": "any", "words": words }));
    assert_eq!(work.claim(&ClaimId::of_rating(&at)).queued.step.claim, "Quokkas earn L?.");
    assert_eq!((&*found("quokkas")[0].text, found("quokkas L2").len()), ("Quokkas earn L?.", 0));

    work.edit(Edit::BlindLevel { at, level: Level::L1 });
    assert_eq!(found("quokkas L2").len(), 1);
}
