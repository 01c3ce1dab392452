//! `rubricator suggest`, from outside.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;

use std::process::Command;

use serde_json::{Value, json};
use support::TestRepo;

const RUNNER: &str = "def go(line):\n    subprocess.run(\n        line, shell=True)\n";

/// The status, standard output and standard error.
fn suggest(repo: &TestRepo, arguments: &str) -> (i32, String, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    program.env("RUBRICATOR_HOME", repo.path().join(".git/home"));
    let output = program.arg("suggest").args(arguments.split(' ')).current_dir(repo.path()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn json_of(repo: &TestRepo, arguments: &str) -> Value {
    serde_json::from_str(&suggest(repo, &format!("{arguments} --json")).1).unwrap()
}

#[test]
fn json_lists_every_criterion_in_order() {
    let repo = TestRepo::with(&[("compose.yml", "box:\n  privileged: true\n")]);
    let answer = json_of(&repo, ".");
    let ids: Vec<_> = answer.as_object().unwrap().keys().cloned().collect();
    assert_eq!(ids, (1..=10).map(|number| format!("C{number}")).collect::<Vec<_>>());
    let fields = ["file", "line", "lines", "parameter", "cap"].map(|field| answer["C4"][0][field].clone());
    assert_eq!(json!(fields), json!(["compose.yml", 2, "2", "B", "C4-HOSTROOT"]));
}

#[test]
fn text_shows_place_reason_and_code_without_control_characters() {
    let repo = TestRepo::with(&[("run.py", "eval(reply)  # \x1b[2J\n")]);
    let expected = "C4 Code-execution isolation\n  S  run.py:1  Evaluates a string as code, inside this process\n       \
        eval(reply)  # \\u{1b}[2J\n";
    assert_eq!(suggest(&repo, ". --criterion c4"), (0, expected.into(), String::new()));
}

#[test]
fn flags_choose_the_commit_the_scope_and_the_feedback() {
    let repo = TestRepo::with(&[("a/run.py", RUNNER)]);
    repo.commit(&[("b/run.py", RUNNER)]);
    repo.write("a/run.py", "uncommitted\n");
    let files = |arguments: &str| {
        let answer = json_of(&repo, &format!("{arguments} --criterion C4"));
        answer["C4"].as_array().unwrap().iter().map(|row| row["file"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(files("."), ["a/run.py", "b/run.py"]);
    assert_eq!(files(". --top 1 --cited b/run.py:2-3"), ["b/run.py"]);
    assert_eq!(files(". --dismissed a/run.py:1-3"), ["b/run.py"]);
    assert_eq!(files(". --commit HEAD~1"), ["a/run.py"]);
    assert_eq!(files(". --subpath b"), ["b/run.py"]);
    assert_eq!(files("b"), ["b/run.py"]);
}

#[test]
fn at_most_four_of_twenty_are_cited_already() {
    let names: Vec<_> = (0..30).map(|number| format!("run{number}.py")).collect();
    let repo = TestRepo::with(&names.iter().map(|name| (name.as_str(), RUNNER)).collect::<Vec<_>>());
    let cited: String = names[..10].iter().map(|name| format!(" --cited {name}:2-3")).collect();
    let answer = json_of(&repo, &format!(".{cited}"));
    let rows = answer["C4"].as_array().unwrap();
    let reused = rows.iter().filter(|row| names[..10].iter().any(|name| row["file"] == **name));
    assert_eq!((rows.len(), reused.count()), (20, 4));
}

#[test]
fn bad_requests_are_explained() {
    let repo = TestRepo::with(&[("run.py", RUNNER)]);
    for (arguments, status, message) in [
        (". --criterion C11", 2, "no criterion C11\nhint: Choose one of C1, C2"),
        (". --subpath nowhere", 2, "nowhere does not exist at this commit\nhint: "),
        (". --cited run.py", 2, "such as agent.py:12-14"),
        (". --cited gone.py:3", 0, "warning: gone.py does not exist at this commit"),
    ] {
        let (code, _, errors) = suggest(&repo, arguments);
        assert!(code == status && errors.contains(message), "{arguments}: {code} {errors}");
    }
}

#[test]
fn a_second_run_is_served_from_the_cache_unless_its_inputs_differ() {
    let repo = TestRepo::with(&[("agent.py", RUNNER)]);
    let first = json_of(&repo, ".");
    repo.lose_blob("HEAD:agent.py");
    assert_eq!(json_of(&repo, "."), first);
    assert_ne!(json_of(&repo, ". --cited agent.py:1"), first);
}

#[test]
fn files_that_the_clone_lacks_are_counted_on_every_run() {
    let repo = TestRepo::with(&[("a.py", RUNNER), ("b.py", "b\n"), ("pkg/c.ts", "c\n"), ("film.mp4", "x\n")]);
    for path in ["b.py", "pkg/c.ts", "film.mp4"] {
        repo.lose_blob(&format!("HEAD:{path}"));
    }
    // The second run takes its ranking from the cache.
    for (arguments, said) in [(".", "2 files"), (".", "2 files"), (". --subpath ./pkg/", "1 file")] {
        let (status, _, warnings) = suggest(&repo, arguments);
        assert!(status == 0 && warnings.contains(&format!("{said} could not be read")), "{warnings}");
    }
}
