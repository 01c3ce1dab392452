//! The only use of the network: a clone or fetch that the user asked for, into Rubricator's own folder.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use git2::{AutotagOption, Cred, ErrorCode, FetchOptions, ProxyOptions, RemoteCallbacks};
use serde::Serialize;
use ts_rs::TS;

use super::settings::{Settings, follow_environment};
use super::{Repository, https_url, libgit2};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::scorecard::without_credentials;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[ts(export)]
pub struct CloneProgress {
    pub objects: usize,
    pub total_objects: usize,
    pub bytes: usize,
}

/// Brings a bare clone of `url` under `clones` up to date, making it if need be.
/// `commit` is fetched by id as well, in case no branch leads to it any more.
pub fn clone_or_fetch(
    url: &str,
    commit: Option<&str>,
    clones: &Path,
    cancel: &Cancel,
    mut progress: impl FnMut(CloneProgress),
) -> Result<Repository> {
    libgit2::configure();
    let settings = Settings::of_user().context("cannot read your git settings")?;
    let typed = url.trim();
    // Anything else may be a short form that `url.<base>.insteadOf` expands.
    let url = &if typed.starts_with("https://") { typed.to_owned() } else { settings.rewritten(typed) };
    let address = https_url(url).filter(|_| url.starts_with("https://")).ok_or_else(|| {
        // It is not repeated, since there is no telling which part of a malformed address is a token.
        refuse(
            "that is not an https address of a repository",
            "Give an address such as https://github.com/owner/name, or clone it yourself and open the folder.",
        )
    })?;
    libgit2::prepare_download(&settings)?;
    let folder = clones.join(folder_name(&address));
    let mut download = Download { address: &address, login: login(url), cancel, progress: &mut progress };
    if folder.exists() {
        download.update(&git2::Repository::open_bare(&folder)?, commit)?;
    } else {
        // A clone that fails or is cancelled half way leaves nothing behind.
        std::fs::create_dir_all(clones).with_context(|| format!("cannot create {}", clones.display()))?;
        let unfinished = tempfile::tempdir_in(clones)?;
        let git = git2::Repository::init_bare(unfinished.path())?;
        git.remote("origin", &address)?;
        download.update(&git, commit)?;
        drop(git);
        std::fs::rename(unfinished.path(), &folder).with_context(|| format!("cannot create {}", folder.display()))?;
    }
    Repository::open(&folder)
}

fn folder_name(address: &str) -> PathBuf {
    let safe = |c: char| if c.is_alphanumeric() || "._-".contains(c) { c } else { '+' };
    address.trim_start_matches("https://").chars().map(safe).collect::<String>().into()
}

/// The user and password in a URL. They are used for this download and kept nowhere.
fn login(url: &str) -> Option<(String, String)> {
    let url = gix_url::parse(url).ok()?;
    Some((url.user?, url.password.unwrap_or_default()))
}

struct Download<'a> {
    address: &'a str,
    login: Option<(String, String)>,
    cancel: &'a Cancel,
    progress: &'a mut dyn FnMut(CloneProgress),
}

impl Download<'_> {
    fn update(&mut self, git: &git2::Repository, commit: Option<&str>) -> Result<()> {
        follow_environment(&mut git.config()?)?;
        let mut remote = git.remote_anonymous(self.address)?;
        self.fetch(&mut remote, &["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"])?;
        if let Ok(default_branch) = remote.default_branch() {
            git.reference_symbolic("HEAD", &String::from_utf8_lossy(&default_branch), true, "default branch")?;
        }
        if let Some(id) = commit.filter(|id| id.len() == 40 && git.revparse_single(id).is_err()) {
            // Not every host serves a commit by id. The caller finds it missing, and says so.
            let _ = self.fetch(&mut remote, &[&format!("+{id}:refs/pinned/{id}")]);
        }
        Ok(self.cancel.check()?)
    }

    fn fetch(&mut self, remote: &mut git2::Remote<'_>, refspecs: &[&str]) -> Result<()> {
        let cancel = self.cancel;
        let is_rewritten = remote.url_bytes() != self.address.as_bytes();
        // The login was given for the typed host, and goes to no other.
        let mut login = self.login.clone().filter(|_| !is_rewritten);
        let mut next_report = Instant::now();
        let mut callbacks = RemoteCallbacks::new();
        callbacks.sideband_progress(|_| cancel.check().is_ok());
        callbacks.transfer_progress(|so_far| {
            let (objects, total_objects) = (so_far.received_objects(), so_far.total_objects());
            // libgit2 reports every object, which is far more than a progress bar needs.
            if Instant::now() >= next_report {
                next_report = Instant::now() + REPORT_INTERVAL;
                (self.progress)(CloneProgress { objects, total_objects, bytes: so_far.received_bytes() });
            }
            cancel.check().is_ok()
        });
        // Offered once: libgit2 asks again for as long as it gets an answer.
        callbacks.credentials(move |_, _, _| match login.take() {
            Some((user, password)) => Cred::userpass_plaintext(&user, &password),
            None => Err(git2::Error::new(ErrorCode::Auth, git2::ErrorClass::Http, "the host asks for a login")),
        });
        let mut proxy = ProxyOptions::new();
        proxy.auto();
        let mut options = FetchOptions::new();
        options.remote_callbacks(callbacks).proxy_options(proxy).download_tags(AutotagOption::None);
        let fetched = remote.fetch(refspecs, Some(&mut options), None);
        cancel.check()?;
        fetched.map_err(|error| explain_failure(self.address, is_rewritten, &error))
    }
}

fn explain_failure(address: &str, is_rewritten: bool, error: &git2::Error) -> anyhow::Error {
    let mut cause = format!("cannot fetch {address}: {}", without_credentials(error.message()));
    if is_rewritten {
        cause.push_str(" (your git setting url.<base>.insteadOf sends this address elsewhere)");
    }
    let remedy = match error.code() {
        ErrorCode::Certificate => {
            "Name the host's certificate authority in the git setting http.sslCAInfo, or clone it with git and open the \
             folder. http.sslVerify and http.<url>.sslCAInfo are not used here."
        }
        _ if is_rewritten => "Check url.<base>.insteadOf. If it leads to SSH, clone with git and open the folder.",
        ErrorCode::Auth => {
            "The address may be wrong, or the repository private. Clone a private one with git, then open the folder."
        }
        _ => "Check the address and your connection, or clone it with git and open the folder.",
    };
    refuse(cause, remedy)
}
