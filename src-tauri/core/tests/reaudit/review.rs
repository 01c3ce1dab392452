//! The queue, the reviewer's decisions, and what an export makes of those still open.

use rubricator_core::reaudit::{ChangedBy, FileLines, Stake, StepState};

use super::*;

const SEARCH: &str = "rg -n check_allowed in a.py";

/// Line 3 is edited, line 6 is gone, line 7 moves within a changed function, and lines 12 and 13 only move.
fn reaudit() -> Reaudit {
    let after =
        format!("# v2\n# and more\n{}", RUNNER.replace("300", "30").replacen("    check_allowed(command)\n", "", 1));
    Reaudit::with(&[("a.py", RUNNER)], &[("a.py", &after)], &["a.py:12", "a.py:3", "a.py:7"], |card| {
        let quoted =
            Citation { note: "the guard".into(), contains: "check".into(), ..Citation::new("a.py", Lines::single(6)) };
        *evidence_mut(card, &rating("C2", Parameter::C)) = vec![Evidence::Citation(quoted)];
        card.criterion_mut("C2").unwrap().default.caps.push(Cap { id: "G2".into(), reason: "Bypassed.".into() });
        *evidence_mut(card, &rating("C3", Parameter::S)) = vec![support::search("rg -n check_allowed", "a.py", 2)];
        card.critical_findings.push(CriticalFinding {
            summary: "A shell.".into(),
            criterion: "C4".into(),
            owasp: Vec::new(),
            evidence: vec![cited("a.py:7")],
        });
        card.rule_of_two.sensitive_data = "a limit (a.py:3, :13) on localhost:8080".into();
    })
}

fn lines(written: &str) -> Decision {
    Decision::Repoint { to: FileLines { file: "a.py".into(), lines: written.parse().unwrap() } }
}

#[test]
fn the_new_card_moves_what_stands_and_leaves_the_rest_at_the_old_commit() {
    let done = reaudit();
    let (old, new) = (&done.old.commit().id, &done.new.commit().id);
    assert_eq!(&done.card.pinned_commit, new);
    assert_eq!(places(&done.card), ["a.py:13", "a.py:3", "a.py:8"]);
    let evidence = &done.card.rating(&strength()).unwrap().evidence;
    let commits: Vec<_> =
        evidence.iter().map(|item| &item.citation().unwrap().captured.as_ref().unwrap().commit).collect();
    assert_eq!(commits, [new, old, new]);
    assert_eq!(
        done.card.rule_of_two.sensitive_data,
        format!("a limit (a.py line 3 at {}, a.py:14) on localhost:8080", &old[..7])
    );
    let stored = serde_json::to_string(&done.carry).unwrap();
    assert_eq!(serde_json::from_str::<Carry>(&stored).unwrap(), done.carry);
}

#[test]
fn the_queue_goes_by_stake_and_keeps_its_order() {
    let mut done = reaudit();
    let order = |done: &Reaudit| done.queue().into_iter().map(|step| (step.title, step.stake)).collect::<Vec<_>>();
    let before = order(&done);
    let expected = [
        ("a.py:6", Stake::Cap),
        ("a.py:7", Stake::CriticalGap),
        (SEARCH, Stake::Rating),
        ("a.py:3", Stake::Rating),
        ("a.py:12", Stake::Rating),
        ("a.py:13", Stake::Other),
    ];
    assert_eq!(before, expected.map(|(title, stake)| (title.to_owned(), stake)));
    let claims: Vec<_> = done.step("a.py:3").claims.into_iter().map(|claim| claim.label).collect();
    assert_eq!(claims, ["C4 S", "Rule of Two"]);

    done.decide("a.py:6", Decision::Drop).unwrap();
    done.card.critical_findings.clear();
    assert_eq!(order(&done), before);
}

#[test]
fn bulk_acceptance_takes_only_the_unchanged_and_is_not_confirmation() {
    let mut done = reaudit();
    done.decide("a.py:13", Decision::Confirm).unwrap();
    assert_eq!(reaudit::accept_unchanged(rubric(), &done.card, &mut done.carry), 1);
    let states = ["a.py:12", "a.py:13", "a.py:7", "a.py:3"].map(|title| done.step(title).state);
    assert_eq!(states, [StepState::CarriedOver, StepState::Confirmed, StepState::Open, StepState::Stale]);
    assert_eq!(reaudit::unresolved(rubric(), &done.card, &done.carry).len(), 4);
}

#[test]
fn decisions_reach_every_use_after_the_card_was_edited_by_hand() {
    let mut done = reaudit();
    evidence_mut(&mut done.card, &strength()).reverse();
    evidence_mut(&mut done.card, &strength()).pop();
    assert_eq!(done.step("a.py:12").state, StepState::Dropped);

    done.decide("a.py:3", Decision::Confirm).unwrap();
    assert_eq!(places(&done.card), ["a.py:8", "a.py:5"]);
    assert_eq!(done.card.rule_of_two.sensitive_data, "a limit (a.py:5, a.py:14) on localhost:8080");

    done.decide("a.py:3", lines("4-5")).unwrap();
    done.decide("a.py:7", lines("7-8")).unwrap();
    assert_eq!(places(&done.card), ["a.py:7-8", "a.py:4-5"]);
    assert_eq!(done.card.critical_findings[0].evidence[0].citation().unwrap().to_string(), "a.py:7-8");
    assert_eq!(done.card.rule_of_two.sensitive_data, "a limit (a.py:4-5, a.py:14) on localhost:8080");
    assert_eq!(done.step("a.py:3").state, StepState::Repointed);
}

#[test]
fn repointing_keeps_the_note_and_a_quote_that_still_holds() {
    let mut done = reaudit();
    done.decide("a.py:6", lines("12")).unwrap();
    let citation = evidence_mut(&mut done.card, &rating("C2", Parameter::C))[0].citation().unwrap().clone();
    assert_eq!((&*citation.note, &*citation.contains), ("the guard", "check"));
    assert_eq!(citation.captured.unwrap().text, "    check_allowed(path)");
}

#[test]
fn a_refused_decision_changes_nothing() {
    let mut done = reaudit();
    let before = (done.card.clone(), done.carry.clone());
    let refusal = done.decide("a.py:6", Decision::Confirm).unwrap_err();
    assert_eq!(refusal.to_string(), "a.py:6 is gone, so there are no lines to confirm");
    assert!(done.decide("a.py:6", lines("99")).is_err());
    assert!(done.decide(SEARCH, lines("1")).is_err());
    assert_eq!((done.card, done.carry), before);
}

#[test]
fn a_search_lists_what_vanished_and_takes_its_new_count_only_when_accepted() {
    let mut done = reaudit();
    let hits = |card: &Scorecard| card.rating(&rating("C3", Parameter::S)).unwrap().evidence[0].search().unwrap().hits;
    let carried = &done.carry.searches[SEARCH];
    assert_eq!((carried.new_hits, carried.appeared.len()), (Some(1), 0));
    assert_eq!((carried.vanished[0].line, &*carried.vanished[0].text), (Some(6), "check_allowed(command)"));
    assert_eq!(hits(&done.card), 2);
    done.decide(SEARCH, Decision::Confirm).unwrap();
    assert_eq!((hits(&done.card), done.step(SEARCH).state), (1, StepState::Confirmed));
}

#[test]
fn a_search_follows_a_renamed_folder_and_is_unchecked_when_its_scope_is_gone() {
    let done = Reaudit::with(&[("src/a.py", RUNNER), ("x.md", "eval\n")], &[("lib/a.py", RUNNER)], &[], |card| {
        *evidence_mut(card, &strength()) =
            vec![support::search("rg shell", "src", 1), support::search("rg y", "x.md", 0)];
    });
    assert!(done.step("rg shell in src").unchanged);
    assert_eq!(done.step("rg y in x.md").state, StepState::Stale);
    let (exported, _) = reaudit::exportable(&done.card, &done.carry);
    assert_eq!(exported.rating(&strength()).unwrap().evidence, [support::search("rg shell", "lib", 1)]);
}

#[test]
fn a_search_follows_a_folder_whose_files_kept_only_their_names() {
    let before = [("old/a.py", "one\n"), ("old/b.py", "two\n"), ("old/sub/c.py", "three\n")];
    let after = [("new/a.py", "uno\n"), ("new/b.py", "dos\n"), ("new/sub/c.py", "tres\n")];
    let done = Reaudit::with(&before, &after, &[], |card| {
        *evidence_mut(card, &strength()) = vec![support::search("rg dos", "old", 0)];
    });
    let carried = &done.carry.searches["rg dos in old"];
    assert_eq!((&*carried.new_scope, carried.new_hits), ("new", Some(1)));
}

#[test]
fn nothing_stale_is_exported_as_if_it_held() {
    let mut done = reaudit();
    let (exported, warnings) = reaudit::exportable(&done.card, &done.carry);
    assert_eq!(places(&exported), ["a.py:13", "a.py:8"]);
    let search = exported.rating(&rating("C3", Parameter::S)).unwrap().evidence[0].search().unwrap();
    assert!(search.hits == 1 && search.note.starts_with("Not yet reviewed; 2 at commit"));
    assert!(exported.limitations[1].ends_with("has not been replaced for: C2 C, C3 S, C4 S."));
    assert_eq!((warnings.len(), &*warnings[0]), (3, "2 unresolved citations left out"));

    done.decide("a.py:6", Decision::Drop).unwrap();
    [SEARCH, "a.py:3"].into_iter().for_each(|title| done.decide(title, Decision::Confirm).unwrap());
    assert_eq!(reaudit::exportable(&done.card, &done.carry), (done.card, Vec::new()));
}

#[test]
fn a_citation_left_unresolved_is_not_read_as_lines_of_the_commit_between() {
    let first = reaudit();
    first.repo.commit(&[("other.py", "pass\n")]);
    let second = Reaudit::carrying(first.repo, &first.card, "HEAD");
    assert_eq!(second.outcome("a.py:3"), "edited a.py:5");
    assert_eq!(second.step("a.py:3").state, StepState::Stale);
}

#[test]
fn references_in_prose_keep_their_form_where_they_can() {
    let (moved, rest) = RUNNER.split_at(RUNNER.find("def read_file").unwrap());
    let before = [("src/a.py", RUNNER), ("x/b.py", "one()\n"), ("y/b.py", "two()\n")];
    let after = [("src/a.py", &*format!("\n{moved}")), ("io.py", rest), ("x/b.py", "one()\n"), ("y/b.py", "\ntwo()\n")];
    let done = Reaudit::with(&before, &after, &[], |card| {
        card.limitations = ["`a.py:3` and src/a.py:5-6,7", "a.py:12,3", "b.py:1", "[a.py:3](https://example.org/a.py)"]
            .map(String::from)
            .into();
    });
    let unclear = format!("b.py line 1 at {:.7}", done.old.commit().id);
    let expected = ["`a.py:4` and src/a.py:6-7,8", "io.py:3, a.py:4", &unclear, "[a.py:3](https://example.org/a.py)"];
    assert_eq!(done.card.limitations, expected);
    assert_eq!(done.outcome("b.py:1"), "unchecked [x/b.py:1] [y/b.py:2]");
    assert!(!reaudit::diff(rubric(), &done.carry.old_card, &done.card, None).differs);
}

#[test]
fn a_change_of_level_needs_a_reason_and_leaves_one_log_entry() {
    let Reaudit { mut card, carry, .. } = reaudit();
    assert!(reaudit::change_level(&mut card, &carry, &strength(), Level::L2, " ").is_err());
    reaudit::change_level(&mut card, &carry, &strength(), Level::L2, "First thought.").unwrap();
    reaudit::change_level(&mut card, &carry, &strength(), Level::L3, "A <real> sandbox.").unwrap();
    let log: Vec<_> = card.reaudit_log.iter().map(|entry| (entry.from_level, entry.to_level, &*entry.reason)).collect();
    assert_eq!(log, [(Level::L1, Level::L3, "A <real> sandbox.")]);
    reaudit::change_level(&mut card, &carry, &strength(), Level::L1, "").unwrap();
    assert_eq!(card.reaudit_log, []);
}

#[test]
fn old_and_new_code_face_each_other_with_a_word_diff() {
    let done = reaudit();
    let changed_rows = |title: &str| {
        let id = done.step(title).id;
        let view = reaudit::side_by_side(&done.carry, &id, Some(&done.old), &done.new, None).unwrap();
        let side = |line: &Option<reaudit::AlignedLine>| {
            line.as_ref().map_or("-".into(), |line| {
                let runs =
                    line.runs.iter().map(|run| if run.changed { format!("«{}»", run.text) } else { run.text.clone() });
                format!("{}{} {}", line.number, if line.cited { "*" } else { "" }, runs.collect::<String>().trim())
            })
        };
        view.rows
            .iter()
            .filter(|row| row.changed)
            .map(|row| format!("{} | {}", side(&row.old), side(&row.new)))
            .collect::<Vec<_>>()
    };
    assert!(changed_rows("a.py:3").contains(&"3* TIMEOUT_SECONDS = «300» | 5* TIMEOUT_SECONDS = «30»".to_owned()));
    assert!(changed_rows("a.py:6").contains(&"6* check_allowed(command) | -".to_owned()));
    assert!(changed_rows("a.py:7").contains(&"6 check_allowed(command) | -".to_owned()));
}

#[test]
fn the_commit_that_changed_the_lines_is_found_in_either_direction_and_through_a_rename() {
    let repo = TestRepo::empty();
    let first = repo.commit(&[("a.py", RUNNER)]);
    commit_tree(&repo, &[("b.py", &format!("# moved\n{RUNNER}"))]);
    let culprit = repo.commit(&[("b.py", &RUNNER.replace("True", "False"))]);
    let last = repo.commit(&[("b.py", &format!("# later\n{}", RUNNER.replace("True", "False")))]);
    let blamed = |done: &Reaudit, title: &str| {
        let id = done.step(title).id;
        match reaudit::changed_by(&done.carry, &id, Some(&done.old), &done.new, &Cancel::default()).unwrap() {
            ChangedBy::Commit { commit } => commit.id,
            other => format!("{other:?}"),
        }
    };
    let forwards = Reaudit::carrying(repo, &card_citing(&first, &["a.py:7", "a.py:6"]), &last);
    assert_eq!([blamed(&forwards, "a.py:7"), blamed(&forwards, "a.py:6")], [&*culprit; 2]);
    let backwards = Reaudit::carrying(forwards.repo, &card_citing(&last, &["b.py:8"]), &first);
    assert_eq!(blamed(&backwards, "b.py:8"), culprit);
}

#[test]
fn a_merge_gives_way_to_the_commit_that_it_brought_in() {
    let repo = TestRepo::empty();
    let card = card_citing(&repo.commit(&[("a.py", RUNNER)]), &["a.py:3"]);
    repo.git(&["checkout", "-qb", "fix"]);
    let culprit = repo.commit(&[("a.py", &RUNNER.replace("300", "30"))]);
    repo.commit(&[("notes.md", "Shorter now.\n")]);
    repo.git(&["checkout", "-q", "main"]);
    repo.git(&["merge", "-q", "--no-ff", "-m", "Merge", "fix"]);
    let done = Reaudit::carrying(repo, &card, "main");
    let by = reaudit::changed_by(&done.carry, &done.step("a.py:3").id, Some(&done.old), &done.new, &Cancel::default());
    assert!(matches!(by.unwrap(), ChangedBy::Commit { commit } if commit.id == culprit));
}
