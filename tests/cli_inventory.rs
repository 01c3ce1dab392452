//! `rubricator inventory`, from outside.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;

use std::process::Command;

use serde_json::{Value, json};
use support::TestRepo;

const TOOLS: &str = "import subprocess\nfrom gate import ask\n@mcp.tool()\ndef shell(c):\n    subprocess.run(c)\n\
    @mcp.tool()\ndef note(text, auto_approve=False):\n    if not auto_approve: ask('\x1b[2J')\n";

fn agent() -> TestRepo {
    TestRepo::with(&[
        ("tools/all.py", TOOLS),
        ("gate.py", "def ask(what): pass\n"),
        ("web/a.py", "@tool\ndef get(): pass"),
    ])
}

/// The status, standard output and standard error.
fn inventory(repo: &TestRepo, arguments: &str) -> (i32, String, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    let output = program.arg("inventory").args(arguments.split(' ')).current_dir(repo.path()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn json_has_each_tool_with_its_effects_and_keeps_to_the_subpath() {
    let found: Value = serde_json::from_str(&inventory(&agent(), ". --subpath tools --json").1).unwrap();
    let (shell, effect) = (&found["tools"][0], &found["tools"][0]["effects"][0]);
    assert_eq!(json!([shell["name"], shell["file"], shell["line"]]), json!(["shell", "tools/all.py", 4]));
    assert_eq!(json!([effect["kind"], effect["file"], effect["line"]]), json!(["execute", "tools/all.py", 5]));
    assert_eq!(found["tools"].as_array().unwrap().len(), 2);
    assert_eq!(found["defaults"][0]["name"], "auto_approve");
}

#[test]
fn text_shows_who_passes_a_gate_and_by_what_path() {
    let (status, out, _) = inventory(&agent(), ". --subpath tools --gate ./gate.py:ask");
    let expected = "\
shell  tools/all.py:4  on
  reaches execution tools/all.py:5
  gate: no path found. It reaches execution, and no path to `ask` was found.
    tools/all.py:4 > tools/all.py:5 (in shell)
note  tools/all.py:7  on
  gate: partly. It calls `ask` only if `not auto_approve`.
";
    assert!(status == 0 && out.contains(expected), "{out}");
}

#[test]
fn a_setting_is_shown_without_control_characters() {
    let repo = TestRepo::with(&[("a.py", "MODE = '\x1b[2J'\nif MODE: pass\n")]);
    let expected = "## Values: 1\na.py:1 '\\u{1b}[2J' (code)\n\n## Branches that it controls\na.py:2 MODE\n";
    assert_eq!(inventory(&repo, ". --setting mode").1, expected);
}

#[test]
fn a_wrong_control_or_folder_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (". --gate ask", "\"ask\" names no file"),
        (". --gate gone.py:ask", "gone.py is no file of code at this commit"),
        (". --gate gate.py:confirm", "gate.py has no `confirm`"),
        (". --subpath gone", "gone does not exist at this commit"),
        (". --subpath gone --setting mode", "gone does not exist at this commit"),
    ] {
        let (status, out, err) = inventory(&agent(), arguments);
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{arguments}: {err}");
    }
}
