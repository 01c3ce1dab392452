//! Awkward inputs for each reader, where the fuzzer also puts what it finds, and inputs past the stated limits.

#[path = "fuzz/exercise.rs"]
mod exercise;

use std::path::Path;

#[test]
fn no_kept_input_panics() {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/inputs");
    let mut replayed = 0;
    for reader in ["card", "search", "rubric"] {
        for input in std::fs::read_dir(inputs.join(reader)).into_iter().flatten() {
            exercise::exercise(reader, &std::fs::read(input.unwrap().path()).unwrap());
            replayed += 1;
        }
    }
    assert!(replayed > 0);
}

/// The caps are far above what a refusal needs, and far below what reading these in full would take.
#[cfg(target_os = "linux")]
#[test]
fn a_card_past_a_limit_is_refused_under_a_cap_on_cpu_time_and_memory() {
    let dir = tempfile::tempdir().unwrap();
    let report = include_str!("fixtures/cards/courier.md");
    let oversized = [
        ("nested.md", format!("{report}\n{}x", "> ".repeat(100_000))),
        ("nested.json", format!("{{\"criteria\": {}", "[".repeat(1_000_000))),
        ("long.md", report.to_owned() + &"- x\n".repeat(500_000)),
    ];
    let paths = oversized.map(|(name, text)| {
        std::fs::write(dir.path().join(name), text).unwrap();
        dir.path().join(name)
    });
    for path in paths.iter().map(AsRef::as_ref).chain([Path::new("/dev/zero")]) {
        let capped = r#"ulimit -t 30 && ulimit -d 500000 && exec "$0" export "$1" --to json"#;
        let output = std::process::Command::new("sh")
            .args(["-c", capped, env!("CARGO_BIN_EXE_rubricator")])
            .arg(path)
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains("hint: "), "{}: {message}", path.display());
    }
}
