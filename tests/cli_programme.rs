//! Many cards at once, from outside: `verify --clones`, `attach`, `check`, `drift` and `list --json`.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;
#[path = "../src-tauri/core/tests/verify_support/mod.rs"]
mod verify_support;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use support::{TestRepo, git};
use verify_support::{courier, edited};

/// Three cards, imported as audits 1 to 3: a sound one, one with a wrong count, and one whose commit no clone has.
struct Programme {
    folder: tempfile::TempDir,
    repo: TestRepo,
}

impl Programme {
    fn new() -> Self {
        let (repo, report) = courier();
        let programme = Self { folder: tempfile::tempdir().unwrap(), repo };
        let commit = programme.repo.git(&["rev-parse", "HEAD"]);
        let cards = [
            ("a.md", report.clone()),
            ("b.md", edited(&report, "→ 0 hits", "→ 4 hits")),
            ("c.md", report.replace(&commit, &"7".repeat(40))),
        ];
        for (name, text) in cards {
            std::fs::write(programme.path().join(name), text).unwrap();
        }
        let other = TestRepo::with(&[("other.py", "pass\n")]);
        git(programme.path(), &["clone", "-q", other.path().to_str().unwrap(), "clones/another"]);
        programme.clone_to("clones/host/owner/courier.git");
        assert_eq!(programme.run(&["import", "a.md", "b.md", "c.md"]).0, 0);
        programme
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn clone_to(&self, path: &str) {
        git(self.path(), &["clone", "-q", "--bare", self.repo.path().to_str().unwrap(), path]);
    }

    fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rubricator"));
        let output = command.args(arguments).current_dir(self.path()).env("RUBRICATOR_HOME", "home").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn row(&self, id: i64) -> Value {
        let listed: Value = self.run(&["list", "--json"]).1.parse().unwrap();
        listed["audits"].as_array().unwrap().iter().find(|audit| audit["id"] == id).unwrap().clone()
    }
}

#[test]
fn each_card_is_verified_against_the_clone_that_has_its_commit() {
    let programme = Programme::new();
    assert_eq!(programme.run(&["verify", "a.md", "--clones", "clones"]).0, 0);
    let (status, output, messages) = programme.run(&["verify", "a.md", "c.md", "b.md", "--clones", "clones", "--json"]);
    let cards = &output.parse::<Value>().unwrap()["cards"];
    assert_eq!(cards[0]["searches"], json!({ "ok": 5, "failed": 0, "unchecked": 0 }));
    assert_eq!(cards[1]["searches"], json!({ "ok": 0, "failed": 0, "unchecked": 5 }));
    assert_eq!(cards[2]["searches"], json!({ "ok": 4, "failed": 1, "unchecked": 0 }));
    assert!(status == 2 && messages.contains("c.md: no clone in that folder has the pinned commit 777"), "{messages}");
}

#[test]
fn audits_are_attached_and_checked_and_the_results_are_kept() {
    let programme = Programme::new();
    let (status, output, _) = programme.run(&["attach", "clones"]);
    assert!(status == 0 && output.ends_with("2 clones found, 2 audits attached, 1 without a clone\n"), "{output}");
    assert_eq!(programme.row(1)["evidence"], Value::Null);

    assert_eq!(programme.run(&["check", "1"]).0, 0);
    let (status, _, messages) = programme.run(&["check"]);
    assert!(status == 1 && messages.contains("audit 3 (Courier) has no clone"), "{messages}");
    let failed = [1, 2, 3].map(|id| programme.row(id)["evidence"]["failed"].clone());
    assert_eq!(failed, [json!(0), json!(1), Value::Null]);
    let claims = &programme.row(1)["claims"];
    assert!(claims["total"].as_u64() > Some(30) && claims["judged"] == 0 && claims["wrong"] == 0, "{claims}");
}

#[test]
fn a_clone_that_has_moved_fails_on_its_row_and_is_found_again() {
    let programme = Programme::new();
    programme.run(&["attach", "clones"]);
    programme.run(&["import", "b.md", "--repo", programme.repo.path().to_str().unwrap()]);
    std::fs::rename(programme.path().join("clones"), programme.path().join("moved")).unwrap();

    let (status, output, messages) = programme.run(&["check"]);
    assert!(status == 2 && messages.contains("error: audit 1 (Courier): cannot open"), "{messages}");
    assert!(output.contains("1 failed"), "{output}");
    assert!(programme.row(1)["failure"].as_str().unwrap().starts_with("cannot open"));

    assert!(programme.run(&["attach", "moved"]).1.contains("1 audit attached"));
    assert_eq!(programme.row(1)["failure"], Value::Null);
}

#[test]
fn drift_is_measured_without_a_new_audit() {
    let programme = Programme::new();
    let pinned = programme.repo.git(&["rev-parse", "HEAD"]);
    let newest = programme.repo.commit(&[("courier/agent.py", "Nothing is left.\n")]);
    programme.clone_to("newer/courier.git");
    programme.run(&["attach", "newer"]);
    let drift = |arguments: &[&str]| {
        let (status, output, messages) = programme.run(&[&["drift", "--json"], arguments].concat());
        assert_eq!(status, 0, "{messages}");
        output.parse::<Value>().unwrap()["audits"][0]["drift"].clone()
    };

    let (later, same) = (drift(&[]), drift(&["1", "--to", &pinned]));
    assert!(later["to"] == newest && later["changed"].as_u64() > Some(0), "{later}");
    assert_eq!((&same["changed"], &same["total"]), (&json!(0), &later["total"]));
    assert_eq!(programme.row(1)["drift"], later);
    assert_eq!(programme.run(&["list"]).1.lines().count(), 4);
}

#[test]
fn bad_arguments_name_a_cause_and_a_remedy() {
    let programme = Programme::new();
    programme.run(&["attach", "clones"]);
    let cases: [(&[&str], &str); 5] = [
        (&["attach", "nowhere"], "cannot read the folder nowhere"),
        (&["attach", "home"], "there is no git clone in home"),
        (&["check", "9"], "there is no audit 9"),
        (&["drift", "3"], "no clone yet"),
        (&["drift", "1", "--to", "v9"], "no commit, branch or tag \"v9\""),
    ];
    for (arguments, cause) in cases {
        let (status, _, messages) = programme.run(arguments);
        assert!(status == 2 && messages.contains(cause) && messages.contains("hint: "), "{messages}");
    }
}
