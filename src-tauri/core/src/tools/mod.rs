//! The tools and prompts that a model gets, over MCP or in the built-in assistant.
//!
//! The model may have been taken over by the code that it reads. So a tool sees only a [`Sight`]: one commit and the
//! public part of one audit. All that it can store is proposals.

mod card;
mod catalogue;
mod changes;
mod files;
mod inventorying;
mod lacking;
mod lenient;
mod method;
mod pages;
mod pointers;
mod prompts;
mod proposing;
mod schema;
mod searching;
mod sight;
mod tracing;

use serde_json::{Map, Value};

pub use prompts::{Assignment, Focus, INSTRUCTIONS, prompt};

use crate::cancel::Cancel;
use crate::error::{refuse, remedy};
use crate::library::Library;
use crate::store::AuditId;
use catalogue::{Run, TOOLS};
use sight::Sight;

/// Who is asking, and what they may reach.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Access {
    /// With `None`, each call names a stored audit.
    pub audit: Option<AuditId>,
    /// The name on its proposals.
    pub by: String,
    /// It is not shown the card.
    pub is_blind: bool,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ToolSpec {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// Of its arguments, as JSON Schema.
    pub schema: Map<String, Value>,
    /// If not, it adds proposals.
    pub is_read_only: bool,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Reply {
    /// For the model. It is bounded, and secrets in it are masked.
    pub text: String,
    pub is_error: bool,
    /// For a person who is watching, such as "Reading a.py".
    pub activity: String,
    /// How many proposals the call made.
    pub proposed: usize,
}

/// What a tool has to say, before it is cut into pages.
struct Answer {
    text: String,
    activity: String,
    proposed: usize,
}

impl Access {
    pub fn new(audit: Option<AuditId>, by: impl AsRef<str>, is_blind: bool) -> Self {
        Self { audit, by: crate::audit::edit::model_name(by.as_ref()), is_blind }
    }
}

impl Answer {
    fn new(activity: impl Into<String>, text: impl Into<String>) -> Self {
        Self { text: text.into(), activity: activity.into(), proposed: 0 }
    }
}

pub fn list(access: &Access) -> Vec<ToolSpec> {
    TOOLS.iter().filter(|tool| tool.is_offered(access)).map(|tool| tool.spec(access)).collect()
}

/// A failure is a reply too, which says how to mend the call.
pub fn call(library: &Library, access: &Access, name: &str, arguments: Value, cancel: &Cancel) -> Reply {
    match run(library, access, name, arguments, cancel) {
        Ok(Answer { text, activity, proposed }) => {
            Reply { text, is_error: false, activity: pages::one_line(&activity), proposed }
        }
        Err(failure) => {
            let text = pages::cut_short(&format!("Error: {failure:#}. {}", remedy(&failure).unwrap_or_default()));
            Reply { text, is_error: true, activity: pages::one_line(&format!("Refused: {failure}")), proposed: 0 }
        }
    }
}

fn run(library: &Library, access: &Access, name: &str, arguments: Value, cancel: &Cancel) -> anyhow::Result<Answer> {
    let offered = || TOOLS.iter().filter(|tool| tool.is_offered(access));
    let tool = offered().find(|tool| tool.name == name).ok_or_else(|| {
        let names: Vec<_> = offered().map(|tool| tool.name).collect();
        refuse(format!("there is no tool \"{name}\""), format!("The tools are {}.", names.join(", ")))
    })?;
    let mut arguments = lenient::object(arguments)?;
    let named = lenient::take_number(&mut arguments, "audit")?;
    let page = lenient::take_number(&mut arguments, "page")?.unwrap_or(1);
    let answer = match tool.run {
        Run::OnLibrary(run) => run(library, arguments)?,
        Run::OnAudit(run) | Run::Proposing(run) => run(&Sight::open(library, access, named, cancel)?, arguments)?,
    };
    let text = if answer.proposed > 0 { pages::cut_short(&answer.text) } else { pages::page(&answer.text, page)? };
    Ok(Answer { text, ..answer })
}
