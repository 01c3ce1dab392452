//! Reading real clones, made with the git command.

mod clones;
mod search;
#[path = "../support/mod.rs"]
mod support;
