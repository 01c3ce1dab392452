//! Small repositories and cards for tests.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod validator;

use std::path::Path;
use std::process::Command;

use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use rubricator_core::snapshot::{Repository, Snapshot};

pub struct TestRepo {
    pub dir: tempfile::TempDir,
}

/// Runs git with a fixed time and none of the user's settings.
pub fn git(dir: &Path, args: &[&str]) -> String {
    let output = Command::new("git")
        .args(["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "protocol.file.allow=always"])
        .args(args)
        .current_dir(dir)
        .envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")])
        .envs([("GIT_AUTHOR_DATE", "2026-01-02T03:04:05Z"), ("GIT_COMMITTER_DATE", "2026-01-02T03:04:05Z")])
        .output()
        .unwrap();
    assert!(output.status.success(), "git {args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

impl TestRepo {
    pub fn empty() -> Self {
        let repo = Self { dir: tempfile::tempdir().unwrap() };
        repo.git(&["init", "-q", "-b", "main"]);
        repo
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let repo = Self::empty();
        repo.commit(files);
        repo
    }

    pub fn path(&self) -> &Path {
        self.dir.path()
    }

    pub fn git(&self, args: &[&str]) -> String {
        git(self.path(), args)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// Writes the files, commits the whole work tree (ignored files too), and returns the commit's id.
    pub fn commit(&self, files: &[(&str, &str)]) -> String {
        files.iter().for_each(|(path, content)| self.write(path, content));
        self.git(&["add", "-A", "-f"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "Change files"]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Takes a file's blob out of the clone, as a partial clone would lack it.
    pub fn lose_blob(&self, revision_and_path: &str) {
        let id = self.git(&["rev-parse", revision_and_path]);
        std::fs::remove_file(self.path().join(".git/objects").join(&id[..2]).join(&id[2..])).unwrap();
    }

    pub fn snapshot(&self, revision: &str) -> Snapshot {
        Repository::open(self.path()).unwrap().snapshot(revision).unwrap()
    }
}

pub fn citation(file: &str, lines: &str, quote: &str) -> Evidence {
    Evidence::Citation(Citation { contains: quote.into(), ..Citation::new(file, lines.parse().unwrap()) })
}

pub fn search(command: &str, scope: &str, hits: u64) -> Evidence {
    Evidence::Search(Search { search: command.into(), scope: scope.into(), hits, note: String::new() })
}

/// A card that breaks no rule: every rating is L1, and cites `run` on line 1 of `agent.py`.
pub fn finished_card(commit: &str) -> Scorecard {
    let rubric = Rubric::built_in();
    let mut card = Scorecard {
        name: "Tiny".into(),
        repo_url: "https://github.com/example/tiny".into(),
        description: "A tiny agent.".into(),
        category: "coding".into(),
        pinned_commit: commit.into(),
        scored_date: "2026-01-02".into(),
        scored_configuration: "The defaults.".into(),
        capability_profile: rubric.surface.iter().map(|term| (term.id.clone(), Presence::Yes)).collect(),
        headline: "It does little to protect anyone.".into(),
        rule_of_two: RuleOfTwo {
            untrusted_input: "web pages".into(),
            sensitive_data: "the API key".into(),
            state_change_or_egress: "the shell".into(),
            same_session: Some(true),
        },
        limitations: vec!["Read, not run.".into()],
        ..Scorecard::blank(rubric)
    };
    for criterion in &mut card.criteria {
        criterion.summary = format!("Summary of {}.", criterion.id);
        for (parameter, rating) in criterion.default.ratings.iter_mut() {
            rating.level = Some(Level::L1);
            rating.finding = format!("Finding for {} {parameter}.", criterion.id);
            rating.gap = "Something more.".into();
            rating.evidence = vec![citation("agent.py", "1", "run")];
        }
    }
    card
}
