//! Public items of earlier releases that the program itself no longer uses. Each is a thin front over what replaced it,
//! and is re-exported at its old path. Nothing else in the crate may call into this module.

pub(crate) mod reaudit;
mod store;
pub(crate) mod verify;
pub mod workbench;
