//! `rubricator verify`, from outside.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;
#[path = "../src-tauri/core/tests/verify_support/mod.rs"]
mod verify_support;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use support::TestRepo;
use verify_support::*;

/// Runs `rubricator verify card.md …` in the clone's folder.
fn verify(repo: &TestRepo, card: &str, arguments: &[&str]) -> (i32, String, String) {
    repo.write("card.md", card);
    run(env!("CARGO_BIN_EXE_rubricator"), repo.path(), &[&["verify", "card.md"], arguments].concat())
}

fn with_wrong_count(report: &str) -> (String, Option<u32>) {
    (edited(report, "→ 0 hits", "→ 4 hits"), line_with(report, "→ 0 hits"))
}

#[test]
fn a_sound_card_passes_with_its_warnings() {
    let (repo, report) = courier();
    let expected = format!(
        "card.md: Courier scores 3.8 (Minimal)\n\
         card.md:{}: warning[no-evidence] C8 B: The rating has no evidence\n  \
         commit:    {}\n  \
         citations: {} ok, 0 failed, 0 unchecked\n  \
         searches:  5 ok, 0 failed, 0 unchecked\n  \
         findings:  0 errors, 1 warning\n",
        line_with(&report, "does not expire").unwrap(),
        repo.git(&["rev-parse", "HEAD"]),
        report.matches("](https://").count()
    );
    assert_eq!(verify(&repo, &report, &["--repo", "."]), (0, expected, String::new()));
}

#[test]
fn json_and_sarif_give_each_finding_its_line() {
    let (repo, report) = courier();
    let (card, line) = with_wrong_count(&report);
    let (status, output, _) = verify(&repo, &card, &["--repo", ".", "--json"]);
    let result = &output.parse::<Value>().unwrap()["cards"][0];
    assert_eq!((status, &result["score"]), (1, &json!(3.8)));
    assert_eq!(result["searches"], json!({"ok": 4, "failed": 1, "unchecked": 0}));
    let finding = ["code", "severity", "criterion", "parameter", "line"].map(|key| &result["findings"][0][key]);
    assert_eq!(json!(finding), json!(["search-count", "error", "C2", "S", line]));

    let sarif: Value = verify(&repo, &card, &["--repo", ".", "--sarif"]).1.parse().unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(json!([sarif["version"], result["ruleId"], result["level"]]), json!(["2.1.0", "search-count", "error"]));
    let length = card.lines().find(|line| line.contains("→ 4 hits")).unwrap().chars().count();
    let region = json!({"startLine": line, "startColumn": 1, "endLine": line, "endColumn": length + 1});
    let location = json!({"artifactLocation": {"uri": "card.md"}, "region": region});
    assert_eq!(result["locations"][0]["physicalLocation"], location);
}

fn sarif_run(repo: &TestRepo, card: &str, more_cards: &[&str]) -> Value {
    let output = verify(repo, card, &[more_cards, &["--repo", ".", "--sarif"]].concat()).1;
    output.parse::<Value>().unwrap()["runs"][0].take()
}

#[test]
fn sarif_describes_each_rule_and_keeps_a_cards_text_as_text() {
    let (repo, report) = courier();
    let card = edited(&with_wrong_count(&report).0, "'approv|confirm'", "'z{2}[ab](c)'");
    let run = sarif_run(&repo, &card, &["absent{0}.md"]);
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rules.iter().map(|rule| &rule["id"])), ["no-evidence", "search-count", "unreadable"]);
    for rule in rules {
        for key in ["shortDescription", "fullDescription", "help"] {
            assert!(rule[key]["text"].as_str().unwrap().contains(' '), "{key} of {rule}");
        }
    }
    let text = |holder: &Value| holder["message"]["text"].as_str().unwrap().to_owned();
    assert!(text(&run["results"][0]).contains(r"'z{{2}}\[ab\](c)'"));
    assert!(text(&run["invocations"][0]["toolExecutionNotifications"][0]).contains("absent{{0}}.md"));
    let region = json!({"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1});
    assert_eq!(run["results"][2]["locations"][0]["physicalLocation"]["region"], region);
}

#[test]
fn sarif_repeats_no_token_of_an_address_given_as_a_card() {
    let (repo, card) = courier();
    let run = sarif_run(&repo, &card, &["https://kim:MARKER@example.org/card.md"]).to_string();
    assert!(run.contains("example.org/card.md") && !run.contains("MARKER"), "{run}");
}

#[test]
fn sarif_fingerprints_differ_between_findings_and_survive_a_shift_of_lines() {
    let (repo, report) = courier();
    let wrong = "searched `rg -n absent` in `courier` → 4 hits";
    let card = edited(&report, "→ 0 hits", &format!("→ 0 hits; {wrong}; {wrong}"));
    let card = edited(&card, "## Critical gaps\n", "## Critical gaps\n- One. (T1; C1)\n- Two. (T1; C1)\n");
    repo.write("copy.md", &card);
    let fingerprints = |card: &str| -> BTreeSet<String> {
        let run = sarif_run(&repo, card, &["copy.md"]);
        let results = run["results"].as_array().unwrap().iter();
        results.map(|result| result["partialFingerprints"]["primaryLocationLineHash"].to_string()).collect()
    };
    let before = fingerprints(&card);
    assert_eq!(before.len(), 10, "two searches, two gaps and a rating in each of two cards");
    assert_eq!(fingerprints(&edited(&card, "## Score", "\n\n## Score")), before);
    let after_mending_one = fingerprints(&edited(&card, "- One. (T1; C1)\n", ""));
    let after_mending_two = fingerprints(&edited(&card, "- Two. (T1; C1)\n", ""));
    assert!(after_mending_one.is_subset(&before) && after_mending_one != after_mending_two);
}

#[test]
fn a_missing_commit_is_named_and_another_is_labelled() {
    let (repo, _) = courier();
    let (status, output, message) = verify(&repo, REPORT, &["--repo", "."]);
    assert_eq!(status, 2);
    assert!(
        message.contains(COMMIT)
            && message.contains("--at")
            && output.contains("searches:  0 ok, 0 failed, 5 unchecked")
    );
    let (status, output, _) = verify(&repo, REPORT, &["--repo", ".", "--at", "main"]);
    assert_eq!(status, 0);
    assert!(output.contains("warning[other-commit]") && output.contains("NOT the pinned commit"));
    assert_eq!(verify(&repo, &REPORT.replace(COMMIT, "main"), &["--repo", "."]).0, 2, "a branch pins nothing");
}

#[test]
fn one_bad_file_does_not_stop_the_run() {
    let (repo, report) = courier();
    repo.write("wrong.md", with_wrong_count(&report).0);
    let (status, output, message) = verify(&repo, &report, &["absent.md", "wrong.md", "--repo", "."]);
    assert_eq!(status, 2);
    assert!(output.ends_with("3 cards: 1 without errors, 1 with errors, 1 not checked in full\n"));
    assert!(message.starts_with("error: cannot read absent.md"));
}

#[test]
fn a_card_cannot_run_a_program_or_drive_the_terminal() {
    let (repo, report) = courier();
    let card = edited(&report, "rg -n -i 'approv|confirm'", "touch ran");
    let (status, output, _) = verify(&repo, &edited(&card, "Courier", "Cour\x1b[2Jier"), &["--repo", "."]);
    assert_eq!(status, 0);
    assert!(
        output.contains("4 ok, 0 failed, 1 unchecked") && !output.contains('\x1b') && !repo.path().join("ran").exists()
    );
}
