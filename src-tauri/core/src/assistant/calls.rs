//! The calls in a model's answers: mending their form, and noticing when they lead nowhere.

use std::collections::HashSet;

use anyhow::Result;
use genai::chat::ToolCall;
use serde_json::{Map, Value};

use crate::error::refuse;

const MOST_REPEATING_STEPS: usize = 8;
const MOST_FAILING_STEPS: usize = 25;

/// Gives a call a form that providers accept when it is sent back. Says what is wrong if it cannot be run.
pub(super) fn mend(call: &mut ToolCall) -> Result<(), String> {
    if call.call_id.is_empty() {
        call.call_id = format!("call_{}", uuid::Uuid::new_v4().simple());
    }
    if call.fn_name.is_empty() {
        call.fn_name = "unnamed".to_owned();
    }
    let arguments = match std::mem::replace(&mut call.fn_arguments, Map::new().into()) {
        Value::Null => Ok(Map::new()),
        Value::String(text) if text.trim().is_empty() => Ok(Map::new()),
        Value::String(text) => serde_json::from_str(&text),
        other => serde_json::from_value(other),
    };
    let complaint = |error| format!("Not run: the arguments are not a valid JSON object ({error}). Call it again.");
    call.fn_arguments = arguments.map_err(complaint)?.into();
    Ok(())
}

/// Notices a model that goes round in circles.
#[derive(Default)]
pub(super) struct Headway {
    calls_made: HashSet<String>,
    steps_since_new_call: usize,
    steps_since_success: usize,
}

impl Headway {
    pub fn start_step(&mut self) {
        self.steps_since_new_call += 1;
        self.steps_since_success += 1;
    }

    pub fn note(&mut self, call: &ToolCall, is_error: bool) {
        if self.calls_made.insert(format!("{} {}", call.fn_name, call.fn_arguments)) {
            self.steps_since_new_call = 0;
        }
        if !is_error {
            self.steps_since_success = 0;
        }
    }

    pub fn check(&self, model: &str) -> Result<()> {
        if self.steps_since_new_call < MOST_REPEATING_STEPS && self.steps_since_success < MOST_FAILING_STEPS {
            return Ok(());
        }
        let cause = match self.steps_since_success {
            0 => format!("{model} keeps repeating the same tool calls"),
            _ => format!("{model} keeps making tool calls that are malformed or refused"),
        };
        Err(refuse(cause, "Ask about less at a time, or choose a model that is better at calling tools."))
    }
}
