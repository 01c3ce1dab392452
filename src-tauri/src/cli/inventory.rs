//! `rubricator inventory`: an agent's tools, the controls that they pass through, and its defaults.

use std::sync::Arc;

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::inventory::{Amendments, Anchor, ControlRole, Inventory, MarkedControl, SettingTrail};
use serde::Serialize;

use super::code::CodeChoice;
use super::{Outcome, RubricChoice, emit, printable};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    code: CodeChoice,
    /// Show which tools pass through this function, such as agent/gate.py:approve (may be repeated)
    #[arg(long, value_name = "FILE:NAME")]
    gate: Vec<String>,
    /// The same, for a function that checks arguments
    #[arg(long, value_name = "FILE:NAME")]
    validator: Vec<String>,
    /// The same, for a function that isolates
    #[arg(long, value_name = "FILE:NAME")]
    sandbox: Vec<String>,
    /// The same, for a function that logs
    #[arg(long, value_name = "FILE:NAME")]
    logger: Vec<String>,
    /// Show only this setting: where it gets a value, and the branches that it controls
    #[arg(long, value_name = "NAME", conflicts_with_all = ["gate", "validator", "sandbox", "logger"])]
    setting: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: RubricChoice,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let (method, cancel) = (arguments.method.load()?, Cancel::default());
    let (snapshot, scope) = arguments.code.open()?;
    if let Some(name) = &arguments.setting {
        return print(&SettingTrail::of(&Arc::new(snapshot), &scope, name), arguments.json);
    }
    let marked = [
        (ControlRole::Gate, &arguments.gate),
        (ControlRole::Validator, &arguments.validator),
        (ControlRole::Sandbox, &arguments.sandbox),
        (ControlRole::Logger, &arguments.logger),
    ];
    let mut amendments = Amendments::default();
    for (role, written) in marked.into_iter().flat_map(|(role, all)| all.iter().map(move |written| (role, written))) {
        amendments.controls.push(MarkedControl { role, function: Anchor::named(&snapshot, written, &cancel)? });
    }
    print(&Inventory::of(&snapshot, method.rules(), &scope, &amendments, &cancel)?, arguments.json)
}

fn print(found: &(impl Serialize + ToString), as_json: bool) -> Result<Outcome> {
    let text = match as_json {
        true => serde_json::to_string_pretty(found)? + "\n",
        false => found.to_string().lines().map(|line| printable(line) + "\n").collect(),
    };
    emit(&text, None)?;
    Ok(Outcome::Fine)
}
