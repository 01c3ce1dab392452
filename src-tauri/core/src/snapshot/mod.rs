//! A read-only view of one commit: files, search, highlighting and symbols.
//!
//! Everything comes from git objects. The work tree is never read, and nothing is written or run.

mod clone;
mod files;
pub mod highlight;
mod libgit2;
mod quote;
mod reftable;
mod remote;
mod repository;
pub mod search;
pub mod syntax;
mod text;

pub use clone::{CloneProgress, clone_or_fetch};
pub use files::{Entry, EntryKind, Snapshot, Unreadable};
pub use libgit2::start_libgit2;
pub use quote::best_quote;
pub use remote::https_url;
pub use repository::{CommitInfo, Reference, Repository, is_commit_id};
pub use text::{Encoding, Text};
