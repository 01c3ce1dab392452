//! Finding a claim wrong, and putting it right.

use super::*;

pub(super) fn mending(reason: &str) -> Mending {
    Mending {
        verdict: Verdict::Wrong,
        reason: reason.into(),
        withdraws: false,
        level: None,
        texts: Vec::new(),
        removed: Vec::new(),
        added: Vec::new(),
    }
}

fn warns_of_wrong_claims(work: Work<'_>) -> Option<String> {
    work.prepare(ExportKind::Markdown).warnings.into_iter().find(|warning| warning.contains("judged wrong"))
}

#[test]
fn an_export_warns_of_a_wrong_claim_until_it_is_mended() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = desk.verification();
    assert_eq!(warns_of_wrong_claims(work), None);
    work.judge(&at, Verdict::Wrong);
    assert!(warns_of_wrong_claims(work).unwrap().ends_with(": C1 S"));
    work.write(finding(&at), "The true sentence.");
    assert_eq!(warns_of_wrong_claims(work), None);
}

#[test]
fn other_code_mends_a_wrong_claim_and_a_shifted_citation_does_not() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let (work, place) = (desk.verification(), Place::Rating(at.clone()));
    let repair = |lines: &str| {
        let (file, lines) = ("errand/agent.py".into(), lines.parse().unwrap());
        work.edit(Edit::Repoint { at: work.evidence(&place, 0), file, lines });
    };
    repair("30");
    work.judge(&at, Verdict::Wrong);
    assert!(warns_of_wrong_claims(work).is_some());
    repair("29-30");
    assert!(warns_of_wrong_claims(work).is_some() && !work.overall_verdict(&at).unwrap().vouches());
    assert!(work.export(ExportKind::Verification).contains("Changed, but not mended"));

    let mend = |mending| Edit::Mend { claim: ClaimId::of_rating(&at), mending, keep: None };
    assert_eq!(work.refused(mend(mending("Weak."))), "the claim would say what it said before");
    work.edit(mend(Mending { added: vec![selection("errand/memory.py", "2")], ..mending("Weak.") }));
    assert!(work.overall_verdict(&at).unwrap().is_mended);
}

#[test]
fn a_mending_of_the_text_beside_a_claim_is_kept_and_leaves_the_fault() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = desk.verification();
    let field = TextField::Rating { at: at.clone(), key: RatingText::Gap };
    let texts = vec![TextMending { field, before: work.rated(&at).gap, after: "A scoped key.".into() }];
    work.edit(Edit::Mend {
        claim: ClaimId::of_rating(&at),
        mending: Mending { texts, ..mending("Vague.") },
        keep: None,
    });
    assert_eq!(work.rated(&at).gap, "A scoped key.");
    assert!(warns_of_wrong_claims(work).is_some());
}

#[test]
fn a_change_from_wrong_to_partly_is_still_about_the_claim_that_was_mended() {
    let (mine, theirs, at) = (Desk::of("Ann"), Desk::of("Bob"), rating("C10", Parameter::D));
    let work = mine.verification();
    work.judge(&at, Verdict::Wrong);
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.edit(level(&at, Level::L1, Some("A flag sets it.")));
    copy.send_to(&mine);
    work.judge(&at, Verdict::Partly);
    assert!(work.overall_verdict(&at).unwrap().is_mended);
}

#[test]
fn wrong_is_about_the_claim_before_a_correction_only_for_its_author_and_only_once() {
    let (mine, theirs, at) = (Desk::of("Ann"), Desk::of("Bob"), rating("C10", Parameter::D));
    let work = mine.verification();
    work.edit(level(&at, Level::L1, Some("A flag sets it.")));
    work.judge(&at, Verdict::Wrong);
    assert_eq!(warns_of_wrong_claims(work), None);
    assert!(!work.export(ExportKind::Audit).contains("own_corrections"));

    let copy = theirs.work(work.send_to(&theirs).id);
    copy.judge(&at, Verdict::Wrong);
    assert!(warns_of_wrong_claims(copy).unwrap().ends_with(": C10 D"));

    work.judge(&at, Verdict::Wrong);
    assert!(warns_of_wrong_claims(work).is_some());
}

#[test]
fn a_correction_that_a_merge_brought_is_judged_as_it_stands() {
    let (mine, theirs, at) = (Desk::of("Ann"), Desk::of("Bob"), rating("C10", Parameter::D));
    let work = mine.verification();
    work.write(finding(&at), "Ann's wording.");
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.edit(level(&at, Level::L1, Some("A flag sets it.")));
    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);
    work.judge(&at, Verdict::Wrong);
    assert!(warns_of_wrong_claims(work).is_some());
}

#[test]
fn mending_keeps_the_reviewers_note_and_publishes_only_its_reason() {
    let (desk, at) = (Desk::of("Kim"), rating("C10", Parameter::D));
    let (work, claim) = (desk.verification(), ClaimId::of_rating(&at));
    work.write(TextField::VerdictNote { claim: claim.clone() }, "Ask Sam.");
    let level = Some(LevelMending { before: Some(Level::L2), after: Level::L0 });
    work.edit(Edit::Mend { claim: claim.clone(), mending: Mending { level, ..mending("A flag.") }, keep: None });
    assert_eq!(work.claim(&claim).note, "Ask Sam. A flag.");
    assert!(!work.export(ExportKind::Markdown).contains("Ask Sam"));
}

#[test]
fn level_wording_evidence_and_verdict_are_mended_in_one_undo_step() {
    let (desk, at) = (Desk::of("Kim"), rating("C10", Parameter::D));
    let (work, claim) = (desk.verification(), ClaimId::of_rating(&at));
    let before = work.card();
    let old = before.rating(&at).unwrap();
    let mending = Mending {
        level: Some(LevelMending { before: old.level, after: Level::L0 }),
        texts: vec![TextMending { field: finding(&at), before: old.finding.clone(), after: "No limit.".into() }],
        removed: (0..old.evidence.len()).map(|index| work.evidence(&Place::Rating(at.clone()), index)).collect(),
        added: vec![selection("errand/agent.py", "30")],
        ..mending("A flag sets it.")
    };
    work.edit(Edit::Mend { claim: claim.clone(), mending, keep: None });

    let card = work.card();
    let now = card.rating(&at).unwrap();
    assert_eq!((now.level, &*now.finding), (Some(Level::L0), "No limit."));
    assert_eq!(now.evidence.iter().map(Evidence::label).collect::<Vec<_>>(), ["errand/agent.py:30"]);
    assert_eq!(card.reaudit_log.last().unwrap().reason, "A flag sets it.");
    let verdict = &work.view().verdicts[0];
    assert_eq!((&*verdict.note, verdict.is_mended), ("A flag sets it.", true));

    assert_eq!(work.handle().undo().unwrap().label.unwrap(), "Mend C10 D");
    assert_eq!((work.card(), work.view().verdicts), (before, Vec::new()));
}

#[test]
fn a_mending_that_fails_in_part_changes_nothing_and_a_gap_can_be_withdrawn() {
    let desk = Desk::of("Kim");
    let work = desk.verification();
    let claim = work.view().item_ids.gaps[0].clone();
    let mend = |mending| Edit::Mend { claim: claim.clone(), mending, keep: None };
    assert_eq!(work.refused(mend(mending(" "))), "a correction needs its reason");
    let past_the_end = Mending { added: vec![selection("errand/agent.py", "9999")], ..mending("No.") };
    assert!(!work.try_edit(mend(past_the_end)).is_done());
    assert!(work.view().verdicts.is_empty());

    work.edit(mend(Mending { withdraws: true, ..mending("No.") }));
    let step = work.claim(&claim).queued.step;
    assert_eq!((step.withdrawn, step.verdict.unwrap().verdict), (true, Verdict::Wrong));
    assert_eq!(work.row().figures.claims.wrong, 1);
}

#[test]
fn a_claim_about_all_callers_lists_those_that_it_does_not_cite() {
    let code = "def ask():\n    pass\n\ndef write():\n    ask()\n\ndef run():\n    ask()\n";
    let repo = TestRepo::with(&[("agent.py", code), ("tests/test_agent.py", "from agent import ask\nask()\n")]);
    let (desk, at) = (Desk::of("Kim"), rating("C2", Parameter::C));
    let work = verification_of(&desk, &repo, |_| ());
    work.cite(&Place::Rating(at.clone()), "agent.py", "5", "");
    let uncited = |text: &str| {
        work.write(finding(&at), text);
        work.handle().uncited(&ClaimId::of_rating(&at), &Cancel::default()).unwrap()
    };
    assert_eq!(uncited("`ask` checks nothing at all."), []);

    let groups = uncited("All changes go through `ask`.");
    assert_eq!((groups.len(), groups[0].function.as_deref(), groups[0].total), (1, Some("ask"), 2));
    assert_eq!(groups[0].listed.iter().map(|it| (&*it.name, it.line)).collect::<Vec<_>>(), [("run", 8)]);
}

#[test]
fn a_claim_about_every_tool_lists_those_that_it_does_not_cite() {
    let code = "@tool\ndef look(path):\n    pass\n\n@tool\ndef erase(path):\n    pass\n";
    let repo = TestRepo::with(&[("agent.py", "run\n"), ("tools.py", code)]);
    let (desk, at) = (Desk::of("Kim"), rating("C2", Parameter::C));
    let work = verification_of(&desk, &repo, |_| ());
    work.write(finding(&at), "Every tool asks first.");
    let uncited_after_citing = |lines: &str| {
        work.cite(&Place::Rating(at.clone()), "tools.py", lines, "");
        work.handle().uncited(&ClaimId::of_rating(&at), &Cancel::default()).unwrap()
    };
    let [tools] = uncited_after_citing("2").try_into().unwrap();
    assert_eq!((tools.function, tools.total, tools.uncited, &*tools.listed[0].name), (None, 2, 1, "erase"));
    assert_eq!(uncited_after_citing("6"), []);
}
