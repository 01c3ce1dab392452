//! The library's subcommands, and the window's arguments where there is no display.

#[path = "../src-tauri/core/tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const CARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/cards/courier.md");

/// Runs in `folder`, with the library in its subfolder `home`.
fn run(folder: &Path, home: &str, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    command
        .args(arguments)
        .current_dir(folder)
        .env("RUBRICATOR_HOME", home)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_folder_is_imported_past_a_bad_file_then_listed_and_extracted() {
    let dir = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| run(dir.path(), "home", arguments);
    std::fs::create_dir(dir.path().join("cards")).unwrap();
    std::fs::write(dir.path().join("cards/a-bad.json"), "{").unwrap();
    std::fs::copy(CARD, dir.path().join("cards/b-good.md")).unwrap();

    let (status, output, messages) = run(&["import", "cards"]);
    assert_eq!((status, &*output), (1, "cards: 1 added, 0 merged, 0 already there, 1 not read\n"));
    assert!(messages.contains("a-bad.json") && messages.contains("hint: "), "{messages}");
    assert!(run(&["import", CARD]).1.ends_with("is already audit 1\n"));

    let listed: Value = run(&["list", "cour", "--json"]).1.parse().unwrap();
    assert_eq!([&listed["audits"][0]["name"], &listed["audits"][0]["state"]], ["Courier", "unverified"]);
    assert_eq!(run(&["list", "nowhere"]).1, "");
    assert_eq!(run(&["extract", "1", "--to", "md"]).1, std::fs::read_to_string(CARD).unwrap());
    assert_eq!(run(&["extract", "7", "--to", "md"]).0, 2);
}

#[test]
fn a_clash_stores_nothing_until_a_side_is_preferred() {
    let dir = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| run(dir.path(), "home", arguments);
    run(&["import", CARD]);
    let original: Value = run(&["extract", "1", "--to", "audit"]).1.parse().unwrap();
    for name in ["Ours", "Theirs"] {
        let mut copy = original.clone();
        copy["audit"]["sheet"]["card"]["name"] = name.into();
        std::fs::write(dir.path().join(name), copy.to_string()).unwrap();
    }
    let merged = "Merged into audit 1.\n  The score stays at 3.8.\n  Text edited: Header\n";
    assert_eq!(run(&["merge", "Ours"]), (0, merged.into(), "".into()));
    let (status, clashes, _) = run(&["merge", "Theirs"]);
    assert_eq!(status, 1);
    assert!(clashes.starts_with("name\n  mine:   Ours\n  theirs: Theirs\nApart from the clashes:\n"), "{clashes}");
    let json: Value = run(&["merge", "Theirs", "--json"]).1.parse().unwrap();
    let clash = &json["clashes"][0];
    assert_eq!([&json["arrival"], &clash["path"], &clash["theirs"]], ["clashing", "sheet/card/name", "Theirs"]);
    assert!(run(&["list"]).1.ends_with("Ours\n"));
    assert_eq!(run(&["merge", "Theirs", "--prefer", "theirs"]).0, 0);
    assert!(run(&["list"]).1.ends_with("Theirs\n"));
}

#[test]
fn a_copied_rubric_can_be_checked_and_given_to_a_command() {
    let dir = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| run(dir.path(), "home", arguments);
    assert_eq!([run(&["rubric", "copy", "ours"]).0, run(&["rubric", "copy", "ours"]).0], [0, 2]);
    let path = dir.path().join("ours/rubric.toml");
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace("\"Minimal\"", "\"Frail\"").replace("\"Moderate\"", "\"Frail\"")).unwrap();
    assert!(run(&["export", CARD, "--to", "md", "--rubric", "ours"]).1.contains("(Frail)"));

    std::fs::write(&path, text.replace("version =", "version")).unwrap();
    let (status, _, message) = run(&["rubric", "check", "ours"]);
    assert!(status == 1 && message.contains("rubric.toml:3: "), "{message}");
}

#[test]
fn the_page_is_self_contained_and_completions_name_the_subcommands() {
    let dir = tempfile::tempdir().unwrap();
    let (status, page, _) = run(dir.path(), "home", &["export", CARD, "--to", "html"]);
    assert!(status == 0 && page.contains("<svg") && !page.contains("<script") && !page.contains(" src="));
    assert!(run(dir.path(), "home", &["completions", "bash"]).1.contains("reaudit"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_points_to_the_subcommands() {
    let dir = tempfile::tempdir().unwrap();
    let (status, _, message) = run(dir.path(), "home", &[]);
    assert!(status == 2 && message.contains("no display") && message.contains("verify"), "{message}");
    assert!(run(dir.path(), "home", &["verfy"]).2.contains("cannot open verfy"));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn with_no_room_the_failure_is_shown_and_the_store_and_the_file_keep_their_old_state() {
    let dir = tempfile::tempdir().unwrap();
    run(dir.path(), "home", &["import", CARD]);
    std::fs::write(dir.path().join("other.md"), std::fs::read_to_string(CARD).unwrap().replace("Courier", "Other"))
        .unwrap();
    std::fs::write(dir.path().join("out.md"), "the old export").unwrap();
    for arguments in ["import other.md", "extract 1 --to md -o out.md"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_rubricator")]).current_dir(&dir).env("RUBRICATOR_HOME", "home");
        let output = shell.output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("room"),
            "{output:?}"
        );
    }
    assert!(run(dir.path(), "home", &["list"]).1.lines().skip(1).map(|line| line.ends_with("Courier")).eq([true]));
    assert_eq!(std::fs::read_to_string(dir.path().join("out.md")).unwrap(), "the old export");
}

#[test]
fn no_message_carries_an_escape_character_or_a_token() {
    let dir = tempfile::tempdir().unwrap();
    let (escaped, address) = ("a\u{1b}[2Jb", "https://user:MARK/ER@example.org/o/r?a=1&token=MARKER");
    std::fs::create_dir(dir.path().join(escaped)).unwrap();
    std::fs::write(dir.path().join(escaped).join(format!("{escaped}.md")), "Not a card.").unwrap();
    let card = format!("{escaped}/{escaped}.md");
    let commands: [&[&str]; 9] = [
        &["verify", &card],
        &["export", &card, "--to", "md"],
        &["export", CARD, "--to", escaped],
        &["import", escaped],
        &["rubric", "copy", escaped],
        &["verify", address],
        &["import", address],
        &["export", CARD, "--to", "md", "--repo", address],
        &["list", "--deleted", "--json", &format!("--{address}")],
    ];
    for arguments in commands {
        let (status, output, messages) = run(dir.path(), "home", arguments);
        let said = output + &messages;
        assert!(status > 0 && !said.contains('\u{1b}') && !said.contains("MARK"), "{arguments:?}: {said}");
    }
}

#[test]
fn the_work_is_done_with_standard_error_closed() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(
        dir.path().join("card.md"),
        std::fs::read_to_string(CARD).unwrap().replace("Score: 3.8", "Score: 9.9"),
    )
    .unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut export = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    export.args(["export", "card.md", "--to", "md", "-o", "out.md"]).current_dir(&dir).stderr(writer);
    assert!(export.status().unwrap().success());
    assert_eq!(std::fs::read_to_string(dir.path().join("out.md")).unwrap(), std::fs::read_to_string(CARD).unwrap());
}

#[test]
fn a_clone_given_with_a_folder_goes_to_the_cards_whose_commit_it_has() {
    let (repo, dir) = (support::TestRepo::with(&[("agent.py", "run\n")]), tempfile::tempdir().unwrap());
    let own = std::fs::read_to_string(CARD).unwrap();
    let pinned = own.split("**Commit:** `").nth(1).unwrap().split('`').next().unwrap();
    std::fs::create_dir(dir.path().join("cards")).unwrap();
    std::fs::write(dir.path().join("cards/a.md"), own.replace(pinned, &repo.git(&["rev-parse", "HEAD"]))).unwrap();
    std::fs::write(dir.path().join("cards/b.md"), &own).unwrap();

    let (_, _, messages) = run(dir.path(), "home", &["import", "cards", "--repo", repo.path().to_str().unwrap()]);
    assert!(messages.contains("b.md: the clone lacks its commit") && !messages.contains("a.md"), "{messages}");
    let listed: Value = run(dir.path(), "home", &["list", "--json"]).1.parse().unwrap();
    let attached: Vec<_> = listed["audits"].as_array().unwrap().iter().filter(|it| it["folder"].is_string()).collect();
    assert!(attached.len() == 1 && attached[0]["errors"].as_u64() > Some(0), "its citations were checked: {listed}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_clone_whose_path_is_not_unicode_is_refused_by_name() {
    use std::os::unix::ffi::OsStrExt;

    let (repo, dir) = (support::TestRepo::with(&[("agent.py", "run\n")]), tempfile::tempdir().unwrap());
    let odd = dir.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    std::fs::rename(repo.path().join(".git"), &odd).unwrap();
    let mut import = Command::new(env!("CARGO_BIN_EXE_rubricator"));
    let output = import
        .args(["import", CARD, "--repo"])
        .arg(&odd)
        .env("RUBRICATOR_HOME", dir.path().join("home"))
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("not valid Unicode"),
        "{output:?}"
    );
}
