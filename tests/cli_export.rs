//! `rubricator export`, from outside.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;
#[path = "../src-tauri/core/tests/verify_support/mod.rs"]
mod verify_support;

use serde_json::{Value, json};
use support::TestRepo;
use verify_support::*;

/// Runs `rubricator export card.md …` in the clone's folder.
fn export(repo: &TestRepo, card: &str, arguments: &[&str]) -> (i32, String, String) {
    repo.write("card.md", card);
    run(env!("CARGO_BIN_EXE_rubricator"), repo.path(), &[&["export", "card.md"], arguments].concat())
}

#[test]
fn a_wrong_figure_is_mended_with_a_warning() {
    let (repo, report) = courier();
    let warning = "card.md:24: warning[arithmetic] Score: The subtotal is printed as 2.80; recomputed, it is 2.75\n";
    let wrong = edited(&report, "exists: 2.75", "exists: 2.80");
    assert_eq!(export(&repo, &wrong, &["--to", "md"]), (0, report, warning.into()));
}

#[test]
fn the_format_is_told_by_content_and_the_style_can_be_chosen() {
    let (repo, report) = courier();
    let (_, entry, _) = export(&repo, &report, &["--to", "entry"]);
    let (_, colon, _) = export(&repo, &entry, &["--to", "md", "--style", "colon"]);
    assert!(colon.starts_with("# Defense-in-depth score: Courier\n"));
    assert_eq!(export(&repo, &colon, &["--to", "md", "--style", "dash", "-o", "out.md"]), (0, "".into(), "".into()));
    assert_eq!(std::fs::read_to_string(repo.path().join("out.md")).unwrap(), report);
}

#[test]
fn a_clone_gives_the_quotes() {
    let (repo, report) = courier();
    let card: Value = export(&repo, &report, &["--to", "json", "--repo", "."]).1.parse().unwrap();
    let quoted = json!({"file": "README.md", "lines": "1", "contains": "Courier answers mail from anyone."});
    assert_eq!(card["critical_findings"][1]["evidence"][1], quoted);
    let (status, output, message) = export(&repo, REPORT, &["--to", "json", "--repo", "."]);
    assert_eq!((status, &*output), (2, ""));
    assert!(message.contains(&format!("lacks the pinned commit {COMMIT}")));
}

#[test]
fn a_card_with_a_part_missing_goes_out_as_a_draft() {
    let (repo, report) = courier();
    let (status, output, messages) = export(&repo, report.split("### C10").next().unwrap(), &["--to", "md"]);
    assert_eq!(status, 1);
    assert!(output.contains("**Draft.** This audit is not finished: 40 of 44 ratings"));
    assert!(messages.contains("card.md: error[incomplete] C10: The details have no heading"));
    let (status, output, messages) = export(&repo, "Hello.", &["--to", "md"]);
    assert_eq!((status, &*output), (2, ""));
    assert!(messages.starts_with("error: card.md: this is not a scorecard") && messages.contains("\nhint: "));
}
