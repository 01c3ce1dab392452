use super::*;

fn typed(field: TextField, before: &str, after: &str, keep: Option<MergeSide>) -> Edit {
    Edit::Text { field, before: before.into(), after: after.into(), keep }
}

fn limitation(index: usize, text: &str) -> ItemRef {
    ItemRef { list: ItemList::Limitations, index, key: text.into() }
}

#[test]
fn two_windows_clash_only_in_the_same_field() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let before = work.card().headline;
    work.edit(typed(HEADLINE, &before, "First", None));
    work.edit(typed(TextField::Card { key: CardText::Version }, &work.card().version, "9", None));

    let clashes = work.try_edit(typed(HEADLINE, &before, "Second", None)).into_clashes();
    assert_eq!((clashes[0].theirs.as_str(), work.card().headline.as_str()), (Some("First"), "First"));
    work.edit(typed(HEADLINE, &before, "Second", Some(MergeSide::Both)));
    assert_eq!([work.card().headline, work.card().version], ["Second First", "9"]);
}

#[test]
fn an_edit_follows_its_item_when_another_window_has_moved_the_list() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let [first, second] = [0, 1].map(|index| work.card().limitations[index].clone());
    let second_gap = work.gap(1);
    let second_summary = work.card().critical_findings[1].summary.clone();
    work.edit(Edit::RemoveItem { item: limitation(0, &first) });
    work.edit(Edit::RemoveItem { item: work.gap(0) });

    work.edit(typed(TextField::Item { item: limitation(1, &second), key: None }, &second, "Reworded", None));
    work.edit(typed(TextField::Item { item: second_gap, key: None }, &second_summary, "Reworded too", None));
    let card = work.card();
    assert_eq!([&card.limitations[0], &card.critical_findings[0].summary], ["Reworded", "Reworded too"]);

    let again = work.try_edit(Edit::RemoveItem { item: limitation(0, &first) });
    assert!(matches!(again, Outcome::Refused { .. }) && work.card() == card, "{again:?}");
}

#[test]
fn a_token_typed_into_the_address_is_not_stored_and_does_not_clash() {
    let desk = Desk::of("Kim");
    let (work, field) = (desk.sample(), TextField::Card { key: CardText::RepoUrl });
    work.write(field.clone(), "https://me:TOKEN@example.org/o");
    work.edit(typed(field, "https://me:TOKEN@example.org/o", "https://me:TOKEN@example.org/o/r", None));
    assert_eq!(work.card().repo_url, "https://example.org/o/r");
    let stored = std::fs::read(desk.home.path().join("audits.sqlite")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains("TOKEN"));
}

#[test]
fn blind_mode_keeps_levels_out_of_everything_that_the_window_gets() {
    let repo = TestRepo::with(&[("agent.py", "run\n")]);
    let desk = Desk::of("Kim");
    let work = verification_of(&desk, &repo, |card| {
        let ratings = &mut card.criteria[1].default.ratings;
        (ratings.s.level, ratings.c.level, ratings.d.level) = (Some(Level::L4), Some(Level::L0), Some(Level::L4));
    });
    assert!(work.problems().iter().any(|problem| problem.code == ProblemCode::MissingPowerbypass));

    desk.set_blind(true);
    let problems = work.handle().problems(&Cancel::default()).unwrap();
    let shown = serde_json::to_string(&(work.view(), &problems.problems)).unwrap();
    assert!(!regex::Regex::new(r"\bL[0-4]\b").unwrap().is_match(&shown), "{shown}");
    assert!(problems.hidden > 0 && work.handle().preview(ExportKind::Markdown, &Cancel::default()).is_err());

    let at = rating("C2", Parameter::S);
    let verdict = Edit::Verdict { claim: ClaimId::of_rating(&at), verdict: Some(Verdict::Supports) };
    for edit in [verdict, level(&at, Level::L2, Some("Peeking."))] {
        assert!(matches!(work.try_edit(edit), Outcome::Refused { .. }));
    }
    work.edit(Edit::BlindLevel { at: at.clone(), level: Level::L1 });
    assert_eq!(work.card().rating(&at).unwrap().level, Some(Level::L4));
}

#[test]
fn a_dismissed_warning_keeps_its_reason_and_lapses_when_its_claim_changes() {
    let repo = TestRepo::with(&[("agent.py", "run\n\n")]);
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = verification_of(&desk, &repo, |card| {
        card.criteria[0].default.ratings.s.evidence = vec![crate::test_support::citation("agent.py", "2", "")];
    });
    let warning = || work.problems().into_iter().find(|problem| problem.code == ProblemCode::WeakCitation).unwrap();
    let counted = || desk.library.list().unwrap()[0].summary.warnings;
    let key = warning().key.unwrap();
    let before = counted();

    assert!(matches!(
        work.try_edit(Edit::DismissWarning { key: key.clone(), reason: None }),
        Outcome::NeedsReason { .. }
    ));
    work.edit(Edit::DismissWarning { key, reason: Some("The blank <line> is the point.".into()) });
    work.write(HEADLINE, "Something else changed.");
    assert_eq!(warning().dismissal.unwrap().reason, "The blank <line> is the point.");
    assert_eq!(counted(), before - 1);
    assert!(work.export(ExportKind::Verification).contains("(Kim: The blank \\<line> is the point.)"));

    work.write(finding(&at), "Another claim.");
    assert_eq!((warning().dismissal, counted()), (None, before));
}

#[test]
fn the_library_counts_problems_as_the_audit_does() {
    let repo = TestRepo::with(&[("agent.py", "run\n")]);
    let desk = Desk::of("Kim");
    let work = verification_of(&desk, &repo, |card| {
        card.criteria[0].default.ratings.s.evidence = vec![crate::test_support::citation("agent.py", "9", "run")];
    });
    let own = work.handle().problems(&Cancel::default()).unwrap().counts;
    assert_eq!(own.broken, 1);
    work.judge(&rating("C1", Parameter::S), Verdict::Wrong);
    let row = desk.library.rows().unwrap().remove(0);
    assert_eq!((row.counts, row.audit.summary.errors), (own, own.errors));
}

#[test]
fn checks_can_be_cancelled_and_one_audits_work_survives_reading_another() {
    let desk = Desk::of("Kim");
    let (first, stopped) = (desk.sample(), Cancel::default());
    stopped.cancel();
    assert!(Failure::from(first.handle().problems(&stopped).unwrap_err()).cancelled);

    let code = first.handle().snapshot().unwrap();
    let second = first.reaudit(&desk.sample_clone(), "v0.2.0");
    assert!(!second.handle().suggestions("C4", 5, &Cancel::default()).unwrap().is_empty());
    assert!(Arc::ptr_eq(&code, &first.handle().snapshot().unwrap()));
}

#[test]
fn only_the_last_few_commits_stay_in_memory() {
    let (repo, desk) = (TestRepo::with(&[("agent.py", "run\n")]), Desk::of("Kim"));
    let mut read = Vec::new();
    for _ in 0..6 {
        let id = desk.library.start_audit(repo.path(), &repo.commit(&[]), None).unwrap();
        read.push(Arc::downgrade(&desk.library.audit(id).snapshot().unwrap()));
    }
    let is_kept: Vec<_> = read.iter().map(|snapshot| snapshot.upgrade().is_some()).collect();
    assert_eq!(is_kept, [false, false, true, true, true, true]);
}

#[test]
fn a_write_by_another_process_is_noticed() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let revision = work.view().revision;
    assert!(work.handle().view_since(revision).unwrap().is_none());

    let (other, stop) = (Library::open(desk.home.path()).unwrap(), Cancel::default());
    let mut calls = 0;
    desk.library.watch(&stop, || {
        calls += 1;
        match calls {
            1 => drop(
                other
                    .audit(work.id)
                    .edit(&EditRequest { edit: Edit::ToolServer { is_tool_server: true }, gesture: None }),
            ),
            _ => stop.cancel(),
        }
    });
    assert!(work.handle().view_since(revision).unwrap().unwrap().sheet.tool_server);
}

#[test]
fn a_token_in_a_typed_address_is_not_stored() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = desk.verification();
    let typed = "See https://kim:ghp_s3cr3t@example.org/o/r for it.";
    work.write(finding(&at), typed);
    work.write(TextField::VerdictNote { claim: ClaimId::of_rating(&at) }, typed);
    work.edit(level(&at, Level::L1, Some(typed)));
    assert_eq!(work.card().rating(&at).unwrap().finding, "See https://example.org/o/r for it.");
    for file in std::fs::read_dir(desk.home.path()).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains("s3cr3t"));
    }
}

#[test]
fn a_search_that_reads_no_file_is_not_recorded() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let record = |pattern: &str| {
        let form = crate::snapshot::search::SearchForm { pattern: pattern.into(), ..Default::default() };
        let to = work.holder(&Place::Rating(rating("C1", Parameter::S)));
        let edit = Edit::AddEvidence { evidence: NewEvidence::Search { form }, to };
        format!("{:?}", work.handle().edit(&EditRequest { edit, gesture: None }).map(|edited| edited.outcome))
    };
    assert!(record("rg -n sandbox -g '*.nothing'").contains("proves nothing"));
    assert!(record("rg -n sandbox -g '*.py'").contains("recorded"));
}
