//! libgit2's process-wide settings.

use std::path::PathBuf;
use std::sync::Once;

use anyhow::Result;
use git2::opts;
use parking_lot::Mutex;

use super::settings::Settings;
use crate::error::refuse;

/// The system's certificates, if [`start_libgit2`] put off reading them.
static UNREAD_CERTIFICATES: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Starts libgit2 without reading the system's certificates, which takes about 40 ms and only a download needs.
/// A program need not call this.
///
/// # Safety
///
/// It changes the environment, as git2 itself does at its first use, so the process must have only one thread.
pub unsafe fn start_libgit2() {
    #[cfg(target_os = "linux")]
    if let Some(certificates) = openssl_probe::probe().cert_file {
        // SAFETY: the caller promises that no other thread reads the environment.
        unsafe { std::env::set_var(openssl_probe::ENV_CERT_FILE, "/dev/null") };
        configure();
        // SAFETY: as above.
        unsafe { std::env::set_var(openssl_probe::ENV_CERT_FILE, &certificates) };
        *UNREAD_CERTIFICATES.lock() = Some(certificates);
    }
    configure();
}

/// Loads the certificates that a download trusts: the system's, and those that the user's git settings add.
pub(super) fn prepare_download(settings: &Settings) -> Result<()> {
    let mut unread = UNREAD_CERTIFICATES.lock();
    if let Some(certificates) = unread.take() {
        // SAFETY: every download waits for the lock, so none is using the certificates yet.
        // If they cannot be read, the download says that it does not trust the host.
        let _ = unsafe { opts::set_ssl_cert_file(certificates) };
    }
    let own_certificates = [("GIT_SSL_CAINFO", "http.sslCAInfo", true), ("GIT_SSL_CAPATH", "http.sslCAPath", false)];
    for (variable, setting, is_file) in own_certificates {
        let (name, path) = match std::env::var_os(variable) {
            Some(path) => (variable, Some(PathBuf::from(path))),
            None => (setting, settings.path(&setting.to_ascii_lowercase())),
        };
        let Some(path) = path else { continue };
        // SAFETY: OpenSSL locks its store of certificates while it adds to it. Other TLS libraries refuse the call.
        let loaded = unsafe { if is_file { opts::set_ssl_cert_file(&path) } else { opts::set_ssl_cert_dir(&path) } };
        loaded.map_err(|error| {
            refuse(
                format!("cannot use the certificates in {}, which {name} names: {}", path.display(), error.message()),
                format!("Correct {name}, or clone the repository with git and open the folder."),
            )
        })?;
    }
    Ok(())
}

pub(super) fn configure() {
    static CONFIGURED: Once = Once::new();
    CONFIGURED.call_once(|| {
        // SAFETY: these change global settings, and run once, before any repository is opened here.
        // A setting that is refused leaves libgit2's default, so the results are of no interest.
        unsafe {
            // None of these extensions changes how objects are stored.
            let _ = opts::set_extensions(&["partialclone", "refstorage", "relativeworktrees"]);
            // By default whole packs stay mapped, and count as memory long after their text has been read.
            let _ = opts::set_mwindow_size(1 << 20);
            let _ = opts::set_mwindow_mapped_limit(8 << 20);
            // A download from a host that has gone silent could otherwise not be cancelled.
            let _ = opts::set_server_connect_timeout_in_milliseconds(20_000);
            let _ = opts::set_server_timeout_in_milliseconds(120_000);
        }
    });
}
