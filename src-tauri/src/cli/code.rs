//! The arguments that choose some code to read.

use std::path::PathBuf;

use anyhow::Result;
use rubricator_core::snapshot::{Repository, Snapshot};
use rubricator_core::wording::counted;

use super::tell;

#[derive(clap::Args)]
pub struct CodeChoice {
    /// A git clone, bare or not
    #[arg(value_name = "DIR")]
    repository: PathBuf,
    /// The commit, branch or tag to read
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    commit: String,
    /// Look only in this folder, named from the repository's root (may be repeated)
    #[arg(long, value_name = "PATH")]
    subpath: Vec<String>,
}

impl CodeChoice {
    /// The commit, and the scope in it.
    pub fn open(&self) -> Result<(Snapshot, Vec<String>)> {
        let repository = Repository::open(&self.repository)?;
        let snapshot = repository.snapshot(&self.commit)?;
        let scope =
            if self.subpath.is_empty() { vec![repository.subfolder().to_owned()] } else { self.subpath.clone() };
        let scope = snapshot.checked_scope(&scope)?;
        let missing = snapshot.count_missing_files(&scope)?;
        if missing > 0 {
            tell(&format!(
                "warning: {} could not be read, since this clone is partial. The result covers only the rest. \
                 Check out the commit, or run `git fetch --refetch --no-filter` in the clone",
                counted(missing, "file")
            ));
        }
        Ok((snapshot, scope))
    }
}
