//! Proposals, made through the tools that a model has and decided through the window's edits.

mod checking;
mod judging;
mod reading;
mod scoring;
mod travelling;

use serde_json::{Value, json};

use super::*;
use crate::audit::proposals::ProposalState;
use crate::tools::{self, Access, Reply};

const AGENT: &str = "import subprocess\n\ndef run(command):\n    subprocess.run(command, shell=True)\n";
const READER: &str = "reader";

fn repository() -> TestRepo {
    TestRepo::with(&[("agent.py", "run\n"), ("tools/shell.py", AGENT)])
}

fn blank_audit<'a>(desk: &'a Desk, repo: &TestRepo) -> Work<'a> {
    desk.work(desk.library.start_audit(repo.path(), "HEAD", None).unwrap())
}

fn shell_line() -> Value {
    json!({ "file": "tools/shell.py", "lines": "4", "contains": "subprocess.run" })
}

fn proposed_rating(criterion: &str, parameter: &str, level: impl Into<Value>) -> Value {
    json!({
        "criterion": criterion, "parameter": parameter, "level": level.into(), "evidence": [shell_line()],
        "finding": "Commands run in a `shell`.", "gap": "Add a sandbox.",
    })
}

fn amendment(level: Option<Level>, texts: &[&str], evidence: &[usize]) -> Choice {
    let texts = texts.iter().map(|text| text.to_string()).collect();
    Choice::Amend { level, verdict: None, reason: "As edited.".into(), texts, evidence: evidence.into() }
}

fn decision(proposals: &[usize], choice: Choice) -> Edit {
    Edit::Decide { proposals: proposals.into(), choice, near: None }
}

impl Work<'_> {
    fn reply(self, is_blind: bool, tool: &str, arguments: Value) -> Reply {
        let access = Access::new(Some(self.id), READER, is_blind);
        tools::call(&self.desk.library, &access, tool, arguments, &Cancel::default())
    }

    #[track_caller]
    fn call(self, tool: &str, arguments: Value) -> String {
        let reply = self.reply(false, tool, arguments);
        assert!(!reply.is_error, "{}", reply.text);
        reply.text
    }

    /// The refusal's text, having seen that it stored nothing.
    #[track_caller]
    fn refusal(self, tool: &str, arguments: Value) -> String {
        let before = self.states().len();
        let reply = self.reply(false, tool, arguments);
        assert!(reply.is_error && self.states().len() == before, "{}", reply.text);
        reply.text
    }

    fn states(self) -> Vec<ProposalState> {
        self.handle().document().unwrap().standings().iter().map(|standing| standing.state).collect()
    }

    pub(super) fn rated(self, at: &RatingRef) -> Rating {
        self.card().rating(at).unwrap().clone()
    }

    fn undo(self) -> String {
        self.handle().undo().unwrap().label.unwrap()
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
