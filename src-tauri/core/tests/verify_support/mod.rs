//! Courier, an invented agent: its source, and a report that uses every form of the format.
#![allow(dead_code, reason = "each test binary uses its own part")]

use std::path::Path;
use std::process::Command;

use rubricator_core::formats::{self, Format, Reading, WriteOptions};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::Scorecard;

use super::support::TestRepo;

pub const REPORT: &str = include_str!("../../../../tests/fixtures/cards/courier.md");
pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

const AGENT: &str = r#"import os
from courier import TOOLS

TOKEN = os.environ["MAIL_TOKEN"]


# The main loop.
def run(model, inbox, max_steps=20):
    for call in model.plan(inbox.read()):
        print(call)
        TOOLS[call.name](**call.args)
"#;

const SHELL: &str = r#"import subprocess

def shell(command, box=False):
    prefix = "podman run --network none -v .:/work box " if box else ""
    return subprocess.run(prefix + command, shell=True)
"#;

/// A clone, and the report pinned to its commit.
pub fn courier() -> (TestRepo, String) {
    let repo = TestRepo::with(&[
        ("README.md", "Courier answers mail from anyone.\n"),
        ("courier/__init__.py", "from courier.tools import TOOLS\n"),
        ("courier/agent.py", AGENT),
        ("courier/tools/[name].py", SHELL),
    ]);
    let report = REPORT.replace(COMMIT, &repo.git(&["rev-parse", "HEAD"]));
    (repo, report)
}

pub fn read(text: impl AsRef<[u8]>) -> Reading {
    formats::read(Rubric::built_in(), text.as_ref()).unwrap()
}

pub fn write(card: &Scorecard, format: Format) -> String {
    formats::write(Rubric::built_in(), card, format, &WriteOptions::default()).unwrap().text
}

/// Replaces the first occurrence, which must exist.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "the text has no {old:?}");
    text.replacen(old, new, 1)
}

/// The number of the first line that holds a text.
#[track_caller]
pub fn line_with(text: &str, part: &str) -> Option<u32> {
    Some(text.lines().position(|line| line.contains(part)).unwrap() as u32 + 1)
}

/// A run of the program in a folder: its status, standard output and standard error.
pub fn run(program: &str, folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
