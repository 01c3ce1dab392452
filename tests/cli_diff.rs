//! `rubricator diff`, from outside.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;

use std::process::Command;

use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Cap, Evidence, Level, Scorecard, Search};
use serde_json::Value;
use support::{TestRepo, finished_card};

const FORMATS: [(&str, Format); 3] = [("md", Format::Markdown), ("json", Format::Json), ("entry.json", Format::Entry)];

/// The status and standard output.
fn rubricator(repo: &TestRepo, command: &str) -> (i32, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    let output = program.args(command.split(' ')).current_dir(repo.path()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn save(repo: &TestRepo, stem: &str, card: &Scorecard) {
    for (ending, format) in FORMATS {
        let written = formats::write(Rubric::built_in(), card, format, &WriteOptions::default()).unwrap();
        repo.write(&format!("{stem}.{ending}"), written.text);
    }
}

#[test]
fn a_commit_that_only_shifts_lines_is_no_difference_in_any_pair_of_formats() {
    let repo = TestRepo::empty();
    let mut card = finished_card(&repo.commit(&[("agent.py", "run(task)\n")]));
    card.headline += " See agent.py:1.";
    let caps = ["G1", "G2"].map(|id| Cap { id: id.into(), reason: "It applies.".into() });
    card.criterion_mut("C2").unwrap().default.caps = caps.into();
    repo.commit(&[("agent.py", "# A licence.\n\nrun(task)\n")]);
    save(&repo, "old", &card);
    for (new, _) in FORMATS {
        assert_eq!(rubricator(&repo, &format!("reaudit old.json --repo . --to main --no-leads -o new.{new}")).0, 0);
        for (old, _) in FORMATS {
            let (status, text) = rubricator(&repo, &format!("diff old.{old} new.{new}"));
            assert!(
                status == 0 && text.contains("No changes of substance.\n\n1 citation only moved"),
                "{old} {new}: {text}"
            );
        }
    }
}

#[test]
fn a_changed_level_is_status_1_with_both_totals() {
    let (repo, mut card) = (TestRepo::empty(), finished_card(&"a".repeat(40)));
    save(&repo, "old", &card);
    card.criterion_mut("C9").unwrap().default.ratings.s.level = Some(Level::L2);
    save(&repo, "new", &card);
    let (status, text) = rubricator(&repo, "diff old.md new.json --json");
    let diff: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &diff["old"]["total"], &diff["new"]["total"]), (1, &"2.5".into(), &"2.6".into()));
    assert_eq!(diff["levels"][0]["rating"]["criterion"], "C9");
    assert_eq!(rubricator(&repo, "diff old.md absent.md"), (2, String::new()));
}

#[test]
fn a_clone_shows_an_edit_that_two_reports_cannot() {
    let repo = TestRepo::empty();
    let commits = ["run(task, safe=True)\n", "run(task, safe=False)\n"].map(|code| repo.commit(&[("agent.py", code)]));
    save(&repo, "old", &finished_card(&commits[0]));
    save(&repo, "new", &finished_card(&commits[1]));
    assert_eq!(rubricator(&repo, "diff old.md new.md").0, 0);
    let (status, text) = rubricator(&repo, "diff old.md new.md --repo .");
    assert_eq!((status, text.matches("- Edited: [agent.py:1]").count()), (1, 1));
    assert!(text.contains(&format!("Changed by {}", &commits[1][..7])), "{text}");
    assert!(text.contains("  - run(task, safe=True)\n  + run(task, safe=False)\n"), "{text}");
    let (_, backward) = rubricator(&repo, "diff new.md old.md --repo .");
    assert!(backward.contains("  - run(task, safe=True)\n") && backward.contains("order of history"), "{backward}");
}

#[test]
fn a_search_with_another_count_is_named_once() {
    let (repo, mut card) = (TestRepo::empty(), finished_card(&"a".repeat(40)));
    for (stem, hits) in [("old", 0), ("new", 7)] {
        let search = Search { search: "rg approve".into(), scope: "src".into(), hits, note: "Comments.".into() };
        card.criteria[0].default.ratings.s.evidence = vec![Evidence::Search(search)];
        save(&repo, stem, &card);
    }
    let (_, text) = rubricator(&repo, "diff old.md new.md");
    assert!(text.contains("- Edited: the search `rg approve in src`, from 0 to 7 hits\n"), "{text}");
}

#[test]
fn with_no_clone_the_cards_quotes_stand_in_for_the_code() {
    let repo = TestRepo::empty();
    for (stem, commit, quote) in [("old", "a", "safe=True"), ("new", "b", "safe=False")] {
        let mut card = finished_card(&commit.repeat(40));
        card.citations_mut().for_each(|citation| citation.contains = quote.into());
        save(&repo, stem, &card);
    }
    let (_, text) = rubricator(&repo, "diff old.json new.json");
    assert!(text.contains("As quoted in the cards") && text.contains("  - safe=True\n  + safe=False\n"), "{text}");
    assert!(!text.contains("Changed by"));
}
