//! `rubricator reaudit`, from outside.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;

use std::process::Command;

use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::Rubric;
use serde_json::{Value, json};
use support::{TestRepo, citation, finished_card, search};

const AGENT: &str = "run(task)\n\nLIMIT = 10\n\ndef shell(line):\n    ask_first(line)\n    return os.system(line)\n";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn rubricator(repo: &TestRepo, command: &str) -> Run {
    let mut program = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    let output = program.args(command.split(' ')).current_dir(repo.path()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

/// Two commits, and `card.md` for the first.
fn project() -> TestRepo {
    let repo = TestRepo::empty();
    let mut card = finished_card(&repo.commit(&[("agent.py", AGENT)]));
    let ratings = &mut card.criterion_mut("C4").unwrap().default.ratings;
    ratings.s.evidence = ["3", "6", "7"].map(|line| citation("agent.py", line, "")).into();
    ratings.c.evidence = vec![search("rg -n eval", ".", 0)];
    let changed = format!("import os\n{}", AGENT.replace("10", "99").replace("    ask_first(line)\n", ""));
    repo.commit(&[("agent.py", &changed), ("calc.py", "def add(text):\n    return eval(text)\n")]);
    let written = formats::write(Rubric::built_in(), &card, Format::Markdown, &WriteOptions::default()).unwrap();
    repo.write("card.md", written.text);
    repo
}

#[test]
fn the_text_says_what_to_review() {
    let run = rubricator(&project(), "reaudit card.md --repo . --to main");
    let expected = "
Citations  1 same, 1 moved, 1 edited, 1 gone
Searches   1 changed

Citations to review, most at stake first
  edited     agent.py:3 → :4  (C4 S)
  gone       agent.py:6  (C4 S)
  moved      agent.py:1 → :2  (C1 S, C1 C, C1 D, C1 B and 34 more)
             The text stands, but the code around it changed.
  same       agent.py:7  (C4 S)
             The text stands, but shell around it changed.

Searches to review
  rg -n eval in .  (C4 C)
             0 → 1 hits
             + calc.py:2  return eval(text)

Not in the old card
  new        calc.py:2  ";
    let (_title, rest) = run.stdout.split_once('\n').unwrap();
    assert!(rest.starts_with(expected), "{rest}");
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn the_json_has_each_distinct_citation_and_search() {
    let run = rubricator(&project(), "reaudit card.md --repo . --to main --json");
    let answer: Value = serde_json::from_str(&run.stdout).unwrap();
    let rows = |list: &str, keys: &[&str]| -> Value {
        let row = |entry: &Value| keys.iter().map(|key| entry[key].clone()).collect::<Value>();
        answer[list].as_array().unwrap().iter().map(row).collect()
    };
    let citations = json!([
        ["agent.py", "1", "moved", "agent.py", "2"],
        ["agent.py", "3", "edited", "agent.py", "4"],
        ["agent.py", "6", "gone", null, null],
        ["agent.py", "7", "same", "agent.py", "7"],
    ]);
    assert_eq!(rows("citations", &["file", "lines", "status", "new_file", "new_lines"]), citations);
    assert_eq!(rows("searches", &["search", "scope", "hits", "new_hits"]), json!([["rg -n eval", ".", 0, 1]]));
}

#[test]
fn the_written_card_is_a_draft_whose_evidence_holds_and_says_what_it_left_out() {
    let repo = project();
    let old_commit = repo.git(&["rev-parse", "HEAD~"]);
    for name in ["new.md", "new.json"] {
        let run = rubricator(&repo, &format!("reaudit card.md --repo . --to main -o {name}"));
        assert!(run.stderr.contains("warning: 2 unresolved citations left out"), "{}", run.stderr);
        let written = std::fs::read_to_string(repo.path().join(name)).unwrap();
        assert_eq!(written.starts_with('{'), name == "new.json");
        assert!(written.contains("This re-audit is unfinished") && !written.contains(&old_commit));
        let verified = rubricator(&repo, &format!("verify {name} --repo ."));
        assert!(
            verified.stdout.contains("says that it is a draft") && verified.stdout.contains("1 error,"),
            "{}",
            verified.stdout
        );
    }
}

#[test]
fn the_written_card_is_finished_where_a_commit_only_renames_a_file() {
    let repo = TestRepo::empty();
    let card = finished_card(&repo.commit(&[("agent.py", "run(task)\n")]));
    repo.git(&["mv", "agent.py", "main.py"]);
    repo.commit(&[]);
    repo.write(
        "card.md",
        formats::write(Rubric::built_in(), &card, Format::Markdown, &WriteOptions::default()).unwrap().text,
    );
    let run = rubricator(&repo, "reaudit card.md --repo . --to main -o new.md");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert_eq!(rubricator(&repo, "verify new.md --repo .").status, 0);
}

#[test]
fn a_clone_without_the_cards_commit_says_so_and_another_clone_can_supply_it() {
    let repo = project();
    repo.git(&["clone", "-q", "--depth=1", &format!("file://{}", repo.path().display()), "shallow"]);
    let alone = rubricator(&repo, "reaudit card.md --repo shallow --to HEAD");
    assert!(alone.stdout.contains("Citations  4 unchecked") && alone.stderr.contains("is not in this clone"));
    let helped = rubricator(&repo, "reaudit card.md --repo shallow --old-repo . --to HEAD");
    assert!(helped.stdout.contains("1 same, 1 moved, 1 edited, 1 gone"), "{}", helped.stderr);
}

#[test]
fn an_unknown_revision_is_status_2_with_a_hint() {
    let run = rubricator(&project(), "reaudit card.md --repo . --to v9");
    assert_eq!((run.status, &*run.stdout), (2, ""));
    assert!(run.stderr.contains("\"v9\"") && run.stderr.contains("hint:"));
}

#[test]
fn a_card_that_cannot_be_read_whole_is_status_1() {
    let repo = project();
    let card = std::fs::read_to_string(repo.path().join("card.md")).unwrap();
    repo.write("card.md", &card[..card.find("### C9").unwrap()]);
    let run = rubricator(&repo, "reaudit card.md --repo . --to HEAD");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("error[incomplete]") && run.stdout.contains("1 moved"));
}
