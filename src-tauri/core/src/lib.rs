//! Everything Rubricator knows, with no window and no terminal.
//!
//! Each module uses only those listed before it in `docs/architecture.md`.

pub mod cancel;
mod encoding;
pub mod error;
pub mod files;
pub mod formats;
pub mod reaudit;
pub mod rubric;
pub mod scorecard;
pub mod snapshot;
pub mod store;
pub mod suggest;
pub mod verify;
pub mod wording;
pub mod workbench;
