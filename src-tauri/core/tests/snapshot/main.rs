//! Reading real clones, made with the git command.

mod against_ripgrep;
mod clones;
mod git_settings;
mod hidden_code;
mod recorded_searches;
mod search;
#[path = "../support/mod.rs"]
mod support;
