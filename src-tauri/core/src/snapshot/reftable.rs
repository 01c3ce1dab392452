//! Names in a reftable clone, which libgit2 cannot read. Objects are still read in process.

use std::process::{Command, Stdio};

pub fn is_used(git: &git2::Repository) -> bool {
    git.commondir().join("reftable").is_dir()
}

pub fn git_is_installed() -> bool {
    Command::new("git").arg("--version").output().is_ok()
}

pub fn resolve(git: &git2::Repository, revision: &str) -> Option<String> {
    let id = ask_git(git, &["rev-parse", "--verify", "--quiet", "--end-of-options", revision])?;
    Some(id.trim().to_owned())
}

/// Full names, each with the id that it points at.
pub fn references(git: &git2::Repository) -> Vec<(String, String)> {
    let listed = ask_git(git, &["for-each-ref", "--format=%(refname) %(objectname)"]).unwrap_or_default();
    listed.lines().filter_map(|line| line.split_once(' ')).map(|(name, id)| (name.into(), id.into())).collect()
}

/// The settings keep the clone's own configuration from starting a program or a fetch.
fn ask_git(git: &git2::Repository, arguments: &[&str]) -> Option<String> {
    if !is_used(git) {
        return None;
    }
    let output = Command::new("git")
        .args(["--no-pager", "-c", "core.fsmonitor=false", "--git-dir"])
        .arg(git.path())
        .args(arguments)
        .envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_OPTIONAL_LOCKS", "0"), ("GIT_ALLOW_PROTOCOL", "none")])
        .stdin(Stdio::null())
        .output()
        .ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
