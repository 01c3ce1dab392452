//! The library of audits, and a handle for working on any one of them. The window and the subcommands both call this.

mod code_cache;
mod comparing;
mod connecting;
mod editing;
mod exporting;
mod failure;
mod handle;
mod importing;
mod inventorying;
mod likeness;
mod listing;
mod method;
mod navigating;
mod opening;
mod portable;
mod precedent;
mod programme;
mod proposal_view;
mod proposing;
mod rankings;
mod reading;
mod reauditing;
mod sample;
mod scanning;
mod scoping;
mod settings;
mod suggesting;
#[cfg(test)]
mod tests;
mod uncited;
mod unread;
pub(crate) mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

pub use comparing::{Agreement, Comparison, Reconciled};
pub use connecting::Connection;
pub use editing::{EditRequest, EditResult, Rewound};
pub use exporting::{Export, ExportOrder, ExportRequest, SavedFile};
pub use failure::Failure;
pub use handle::{AuditHandle, CodeStatus};
pub use importing::{Arrival, Arrived, FolderImport, Imported};
pub use method::Method;
pub use navigating::Trace;
pub use opening::{Launch, OpenRequest, OpenedAudit, RepositoryInfo, Target, inspect, typed_path};
pub use precedent::{LevelPrecedents, MarkedPrecedents, Precedent, Precedents};
pub use programme::*;
pub use rankings::{RankingCache, Rankings};
pub use reading::{FileView, SearchResult, ShownFile, TreeItem};
pub use reauditing::{CarryDetail, CarryQueue};
pub use scanning::LeadList;
pub use scoping::PartList;
pub use settings::{Settings, Theme};
pub use uncited::UncitedGroup;
pub use unread::UnreadFile;
pub use view::AuditView;

pub use crate::audit::problems::ProblemList;
use crate::error::refuse;
use crate::store::Store;
use code_cache::CodeCache;

/// Any number of threads can work on any number of its audits at once.
pub struct Library {
    home: PathBuf,
    pub(crate) store: Store,
    method: Mutex<Arc<Method>>,
    code: CodeCache,
}

const HOME_REMEDY: &str = "Set RUBRICATOR_HOME to a folder that you may write to.";

/// `RUBRICATOR_HOME`, or else the user's data folder.
pub fn default_home() -> Result<PathBuf> {
    let chosen = std::env::var_os("RUBRICATOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join("rubricator"));
    chosen.or_else(usual).ok_or_else(|| refuse("this user has no home folder to keep audits in", HOME_REMEDY))
}

impl Library {
    /// `home` holds the store, the clones that Rubricator made, and the sample.
    pub fn open(home: &Path) -> Result<Self> {
        let created = std::fs::create_dir_all(home).and_then(|()| std::fs::canonicalize(home));
        let home = created.map_err(|error| refuse(format!("cannot use {}: {error}", home.display()), HOME_REMEDY))?;
        let store = Store::open(&home.join("audits.sqlite"))?;
        let method = Method::in_use(&store)?;
        Ok(Self { home, store, method: Mutex::new(Arc::new(method)), code: CodeCache::default() })
    }
}
