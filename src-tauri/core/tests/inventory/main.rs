//! The inventory: tools, their effects and defaults, coverage, call chains and settings.

mod chains;
mod coverage;
mod declared;
mod defaults;
mod effects;
mod siblings;
#[path = "../support/mod.rs"]
mod support;

use rubricator_core::cancel::Cancel;
use rubricator_core::inventory::{Amendments, ToolMatrix};
use serde_json::Value;
use support::TestRepo;

type Files<'a> = &'a [(&'a str, &'a str)];

/// As JSON, which is how the window and the command line give it.
fn matrix(repo: &TestRepo, amendments: &Amendments) -> Value {
    serde_json::to_value(ToolMatrix::of(&repo.snapshot("HEAD"), &[], amendments, &Cancel::default()).unwrap()).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn each<T>(list: &Value, describe: impl Fn(&Value) -> T) -> Vec<T> {
    list.as_array().unwrap().iter().map(describe).collect()
}

fn place(value: &Value) -> String {
    format!("{}:{}", text(&value["file"]), value["line"])
}

fn tool_names(files: Files<'_>, amendments: &Amendments) -> Vec<String> {
    each(&matrix(&TestRepo::with(files), amendments)["tools"], |tool| text(&tool["name"]).to_owned())
}
