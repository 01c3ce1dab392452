//! The `inventory` tool.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Answer;
use super::lenient::{Arguments, parse};
use super::sight::Sight;
use crate::inventory::{Anchor, ControlRole, Inventory, MarkedControl, ToolMatrix};
use crate::secrets::masked;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Controls {
    /// The function that asks for approval, as FILE:NAME, such as agent/gate.py:approve.
    gate: Option<String>,
    /// One that checks arguments, as FILE:NAME.
    validator: Option<String>,
    /// One that isolates what runs, as FILE:NAME.
    sandbox: Option<String>,
    /// One that records actions, as FILE:NAME.
    logger: Option<String>,
}

/// A model's controls hold for one call. Only a person's are stored.
pub(super) fn inventory(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let Controls { gate, validator, sandbox, logger } = parse(arguments)?;
    let (code, scope, mut amendments) = (sight.code()?, sight.scope(), sight.public.extras.amendments.clone());
    let roles = [ControlRole::Gate, ControlRole::Validator, ControlRole::Sandbox, ControlRole::Logger];
    let mut asked = Vec::new();
    for (role, written) in roles.into_iter().zip([gate, validator, sandbox, logger]) {
        if let Some(written) = written.filter(|written| !written.trim().is_empty()) {
            asked.push(MarkedControl { role, function: Anchor::named(&code, written.trim(), sight.cancel)? });
        }
    }
    let text = if asked.is_empty() {
        Inventory::with_hints(&code, &scope, &amendments, sight.hints()?, sight.cancel)?.to_string()
    } else {
        amendments.controls = asked;
        ToolMatrix { candidates: Vec::new(), ..ToolMatrix::of(&code, &scope, &amendments, sight.cancel)? }.to_string()
    };
    Ok(Answer::new("Reading the inventory", masked(&text)))
}
