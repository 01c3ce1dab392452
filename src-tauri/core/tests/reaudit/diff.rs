//! Comparing two cards.

use rubricator_core::reaudit::CardDiff;

use super::*;

fn bare(before: &[&str], after: &[&str]) -> CardDiff {
    reaudit::diff(rubric(), &card_citing(&"a".repeat(40), before), &card_citing(&"b".repeat(40), after), None)
}

fn evidence_changes(diff: &CardDiff) -> Vec<String> {
    let labels = |change: &reaudit::EvidenceChange| {
        change.old.iter().chain(&change.new).map(|link| format!(" {}", link.label)).collect::<String>()
    };
    diff.evidence.iter().map(|change| format!("{:?}{}", change.kind, labels(change))).collect()
}

fn gap(criterion: &str, summary: &str, place: &str) -> CriticalFinding {
    CriticalFinding {
        summary: summary.into(),
        criterion: criterion.into(),
        owasp: Vec::new(),
        evidence: vec![cited(place)],
    }
}

#[test]
fn the_markdown_tells_the_whole_change() {
    let mut old = card_citing(&"a".repeat(40), &["box.yml:16", "run.py:3"]);
    old.criterion_mut("C4")
        .unwrap()
        .default
        .caps
        .push(Cap { id: "C4-HOSTROOT".into(), reason: "It is privileged.".into() });
    old.critical_findings =
        vec![gap("C4", "The sandbox is privileged.", "box.yml:16"), gap("C2", "No gate.", "run.py:3")];
    old.fixes.push(Fix {
        summary: "Drop the privileges.".into(),
        criterion: "C4".into(),
        parameter: Parameter::S,
        from_level: Level::L1,
        to_level: Level::L4,
        playbook: String::new(),
    });
    let mut new = card_citing(&"b".repeat(40), &["box.yml:16-18", "run.py:5", "__init__.py:2"]);
    new.fixes = old.fixes.clone();
    new.critical_findings = vec![gap("C2", "No gate.", "run.py:5"), gap("C7", "Plugins load unasked.", "load.py:9")];
    new.rating_mut(&strength()).unwrap().level = Some(Level::L3);
    new.reaudit_log.push(LogEntry {
        criterion: "C4".into(),
        parameter: Parameter::S,
        from_level: Level::L1,
        to_level: Level::L3,
        reason: "It runs unprivileged.".into(),
    });
    new.headline = "Better now.".into();

    let markdown = reaudit::diff(rubric(), &old, &new, None).to_markdown();
    let markdown = markdown.replace("https://github.com/example/tiny/blob/", "").replace(&"a".repeat(40), "OLD");
    assert_eq!(markdown.replace(&"b".repeat(40), "NEW"), include_str!("diff.md"));
}

#[test]
fn bare_citations_that_only_moved_are_one_count() {
    let diff = bare(&["a.py:10", "a.py:20", "b.py:5-7"], &["a.py:20", "a.py:30", "b.py:6-8"]);
    assert_eq!((diff.differs, diff.moved, diff.moved_unverified), (false, 3, 3));
    let renamed = bare(&["a.py:10", "a.py:20", "src/b.py:1"], &["x.py:11", "x.py:22", "lib/b.py:4"]);
    assert_eq!((renamed.differs, renamed.moved), (false, 3));
}

#[test]
fn bare_citations_of_another_length_or_file_are_listed() {
    let diff = bare(&["a.py:10", "a.py:50", "b.py:5", "c.py:1"], &["a.py:52", "b.py:5-7", "d.py:9"]);
    assert_eq!(
        evidence_changes(&diff),
        ["Edited b.py:5 b.py:5-7", "Added d.py:9", "Removed a.py:10", "Removed c.py:1"]
    );
}

#[test]
fn at_one_commit_other_lines_are_other_evidence() {
    let card = |place| card_citing(&"a".repeat(40), &[place]);
    let diff = reaudit::diff(rubric(), &card("a.py:10"), &card("a.py:30"), None);
    assert_eq!(evidence_changes(&diff), ["Added a.py:30", "Removed a.py:10"]);
}

#[test]
fn another_quote_is_an_edit_and_not_a_move() {
    let card = |commit: &str, lines, quote| {
        let mut card = card_citing(&commit.repeat(40), &[]);
        evidence_mut(&mut card, &strength()).push(support::citation("a.py", lines, quote));
        card
    };
    let diff = reaudit::diff(rubric(), &card("a", "3", "shell=True"), &card("b", "4", "shell=False"), None);
    assert_eq!((evidence_changes(&diff), diff.moved), (vec!["Edited a.py:3 a.py:4".to_owned()], 0));
}

#[test]
fn the_record_shows_an_edit_in_place_and_never_links_a_stale_citation() {
    let mut done = Reaudit::of(&[("a.py", RUNNER)], &[("a.py", &RUNNER.replace("300", "30"))], &["a.py:3"]);
    let diff = |done: &Reaudit| reaudit::diff(rubric(), &done.carry.old_card, &done.card, Some(&done.carry));
    assert_eq!(evidence_changes(&diff(&done)), ["Unreviewed a.py:3"]);
    assert!(diff(&done).to_markdown().contains("> This re-audit is unfinished: 1 unresolved citation left out."));
    done.decide("a.py:3", Decision::Confirm).unwrap();
    assert_eq!(evidence_changes(&diff(&done)), ["Edited a.py:3 a.py:3"]);
}

#[test]
fn withheld_evidence_leaves_no_trace() {
    for withheld in [[true, true], [false, true]] {
        let mut cards = [
            card_citing(&"a".repeat(40), &["secret.py:1"]),
            card_citing(&"b".repeat(40), &["secret.py:2", "secret.py:9"]),
        ];
        cards.iter_mut().zip(withheld).for_each(|(card, is)| card.rating_mut(&strength()).unwrap().withheld = is);
        cards[1].rating_mut(&strength()).unwrap().level = Some(Level::L0);
        cards[1].criterion_mut("C4").unwrap().default.caps.push(Cap { id: "G2".into(), reason: "Private.".into() });
        let diff = reaudit::diff(rubric(), &cards[0], &cards[1], None);
        assert_eq!((diff.levels.len(), diff.caps.len(), diff.moved), (1, 1, 0));
        assert!(!serde_json::to_string(&diff).unwrap().contains("secret.py"));
    }
}

#[test]
fn a_criterion_that_became_absent_and_an_automatic_cap_are_reported() {
    let old = card_citing(&"a".repeat(40), &[]);
    let mut new = old.clone();
    new.criterion_mut("C7").unwrap().structural_absence = true;
    new.rating_mut(&rating("C5", Parameter::B)).unwrap().level = Some(Level::L0);
    let diff = reaudit::diff(rubric(), &old, &new, None);
    let gains: Vec<_> = diff.criteria.iter().map(|criterion| format!("{} {}", criterion.id, criterion.gain)).collect();
    assert_eq!(gains, ["C5 -0.050", "C7 +0.750"]);
    assert_eq!((diff.levels.len(), &*diff.caps[0].cap, diff.caps[0].added), (5, "C5-WORSTCASE", true));
}
