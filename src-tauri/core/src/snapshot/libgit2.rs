//! libgit2's process-wide settings.

use std::path::PathBuf;
use std::sync::{Mutex, Once, PoisonError};

use git2::opts;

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
        *UNREAD_CERTIFICATES.lock().unwrap_or_else(PoisonError::into_inner) = Some(certificates);
    }
    configure();
}

pub(super) fn prepare_download() {
    configure();
    let mut unread = UNREAD_CERTIFICATES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(certificates) = unread.take() {
        // SAFETY: every download waits for the lock, so none is using the certificates yet.
        // If they cannot be read, the download says that it does not trust the host.
        let _ = unsafe { opts::set_ssl_cert_file(certificates) };
    }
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
