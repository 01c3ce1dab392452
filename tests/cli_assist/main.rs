//! The built-in assistant, against a scripted provider on loopback.

mod failures;
mod hostile;
mod provider;
mod runs;
#[path = "../../src-tauri/core/tests/support/mod.rs"]
mod support;
mod wire;

use std::process::Command;

use rubricator_core::assistant::{Assistant, ModelChoice, Provider};
use rubricator_core::library::Library;
use serde_json::Value;

use provider::{Line, Request, Scripted};
use support::TestRepo;

const KEY: &str = "plain-words-as-a-key";
const TOKEN_IN_THE_CODE: &str = "ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

/// A library with audits 1 and 2, of two commits of one small repository.
struct Desk {
    home: tempfile::TempDir,
    library: Library,
    _repository: TestRepo,
}

struct Ran {
    status: i32,
    output: String,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        let repository = TestRepo::with(&[
            ("a.py", "import subprocess\nsubprocess.run(command, shell=True)\n"),
            ("long.py", &"total = total + 1\n".repeat(300)),
            ("keys.py", &format!("GITHUB = \"{TOKEN_IN_THE_CODE}\"\n# {KEY}\nRETRIES = 3\n")),
        ]);
        let home = tempfile::tempdir().unwrap();
        let library = Library::open(home.path()).unwrap();
        library.start_audit(repository.path(), "HEAD", None).unwrap();
        repository.commit(&[("b.py", "pass\n")]);
        library.start_audit(repository.path(), "HEAD", None).unwrap();
        Self { home, library, _repository: repository }
    }

    fn choose(&self, provider: Provider, model: &str, server: &Scripted) {
        Assistant::default().choose(&self.library, Some(&ModelChoice::new(provider, model, &server.address))).unwrap();
    }

    /// With nothing of the user's environment, so that no test can find a real model or key.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rubricator"));
        command.args(arguments).env_clear().env("RUBRICATOR_HOME", self.home.path());
        command
    }

    fn assist_command(&self, address: &str, arguments: &[&str]) -> Command {
        let mut command = self.command(&["assist"]);
        command.args(arguments).env("RUBRICATOR_MODEL_URL", address);
        command.env("RUBRICATOR_MODEL", "scripted").env("RUBRICATOR_MODEL_KEY", KEY);
        command
    }

    fn assist(&self, script: impl IntoIterator<Item = Line>, arguments: &[&str]) -> (Ran, Vec<Request>) {
        let server = Scripted::start(script);
        (run(&mut self.assist_command(&server.address, arguments)), server.requests())
    }

    fn proposals(&self, id: &str) -> Vec<Value> {
        let listed: Value = run(&mut self.command(&["proposals", id, "--json"])).output.parse().unwrap();
        listed["proposals"].as_array().unwrap().clone()
    }
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        status: output.status.code().unwrap(),
        output: String::from_utf8(output.stdout).unwrap(),
        messages: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Ran {
    #[track_caller]
    fn assert_finished(&self) {
        assert!(self.status == 0 && self.output.starts_with("audit 1: finished"), "{}{}", self.output, self.messages);
    }

    #[track_caller]
    fn assert_failed(&self, cause: &str, remedy: &str) {
        let has = |start, words| self.messages.lines().any(|line| line.starts_with(start) && line.contains(words));
        assert!(self.status == 2 && has("error: ", cause) && has("hint: ", remedy), "{}", self.messages);
    }
}
