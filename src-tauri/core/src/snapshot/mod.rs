//! A read-only view of one commit: files, search, highlighting and the code index.
//!
//! Everything comes from git objects. The work tree is never read, the user's clone is never changed, and nothing from
//! the repository is run. Two parts do more than read: `clone` downloads into Rubricator's own folder, and `reftable`
//! starts `git` to list branches.

mod blame;
mod clone;
mod files;
pub mod highlight;
pub(crate) mod index;
mod libgit2;
mod links;
mod navigate;
mod notebook;
mod parses;
mod quote;
mod reftable;
mod release;
mod remote;
mod repository;
pub mod search;
mod settings;
pub mod syntax;
mod telling;
mod text;

pub use blame::{BlamedLines, HistoryEnd};
pub use clone::{CloneProgress, clone_or_fetch};
pub use files::{Entry, EntryKind, Snapshot, Unreadable};
pub use libgit2::start_libgit2;
pub(crate) use links::{folder_of, name_of};
pub(crate) use notebook::{LARGEST_NOTEBOOK, is_notebook};
pub(crate) use parses::ParseOnDemand;
pub(crate) use release::Releaser;
pub use remote::https_url;
pub(crate) use repository::blob_at;
pub use repository::{CommitInfo, Reference, Repository, is_commit_id};
pub use telling::best_quote;
pub use text::{Encoding, Text};
