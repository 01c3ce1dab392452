//! Everything Rubricator knows, with no window and no terminal.
//!
//! Each module uses only those listed before it in `docs/architecture.md`.

// Lets unit tests share the helpers in `tests/`, which name this crate from outside.
#[cfg(test)]
extern crate self as rubricator_core;

pub mod assistant;
mod audit;
pub mod cancel;
mod compat;
mod encoding;
pub mod error;
pub mod files;
mod fingerprint;
pub mod formats;
pub mod inventory;
pub mod jobs;
pub mod library;
mod parts;
pub mod reaudit;
pub mod rubric;
pub mod scorecard;
mod secrets;
pub mod snapshot;
pub mod store;
pub mod suggest;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod test_support;
pub mod tools;
mod toolset;
pub mod verify;
pub mod wording;

pub use compat::workbench;
