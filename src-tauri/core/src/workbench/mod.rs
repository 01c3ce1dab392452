//! The API that the window and the command line both call.

mod code;
mod comparing;
mod disclosure;
mod editing;
mod exporting;
mod failure;
mod header;
mod importing;
mod library;
mod method;
mod navigating;
mod opening;
mod page;
mod portable;
mod precedent;
mod preview;
mod rankings;
mod reauditing;
mod sample;
mod secrets;
mod session;
mod settings;
mod suggesting;
mod verifying;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

pub use code::*;
pub use comparing::*;
pub use editing::*;
pub use exporting::*;
pub use failure::Failure;
pub use importing::*;
pub use method::Method;
pub use navigating::Trace;
pub use opening::*;
pub use page::html_page;
pub use precedent::*;
pub use preview::{ReportNode, is_web_link};
pub use rankings::{RankingCache, Rankings};
pub use reauditing::*;
pub use secrets::secret_warnings;
pub use session::CodeStatus;
pub use settings::*;

use crate::error::refuse;
use crate::store::Store;
use session::Session;

pub struct Workbench {
    home: PathBuf,
    store: Store,
    method: Mutex<Arc<Method>>,
    /// The code of the audit that was used last. Keeping more would keep their text in memory.
    session: Mutex<Option<Arc<Session>>>,
}

/// `RUBRICATOR_HOME`, or else the user's data folder.
pub fn default_home() -> Result<PathBuf> {
    let chosen = std::env::var_os("RUBRICATOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("rubricator"))).ok_or_else(|| {
        refuse(
            "this user has no home folder to keep audits in",
            "Set RUBRICATOR_HOME to a folder that you may write to.",
        )
    })
}

impl Workbench {
    /// `home` holds the store, the clones that Rubricator made, and the sample.
    pub fn open(home: &Path) -> Result<Self> {
        let home = std::fs::create_dir_all(home).and_then(|()| std::fs::canonicalize(home)).map_err(|error| {
            refuse(
                format!("cannot use {}: {error}", home.display()),
                "Set RUBRICATOR_HOME to a folder that you may write to.",
            )
        })?;
        let store = Store::open(&home.join("audits.sqlite"))?;
        let method = Method::in_use(&store)?;
        Ok(Self { home, store, method: Mutex::new(Arc::new(method)), session: Mutex::new(None) })
    }
}

/// Each lock here guards a value that is only ever replaced whole, so a panic elsewhere cannot have spoilt it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
