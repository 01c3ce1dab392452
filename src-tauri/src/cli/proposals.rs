//! `rubricator proposals`: what models have proposed for an audit.

use anyhow::Result;
use rubricator_core::store::AuditId;
use serde_json::Value;

use super::{Outcome, emit, open_library, printable, tell};

#[derive(clap::Args)]
pub struct Arguments {
    /// The audit's number, from `rubricator list`
    id: AuditId,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let proposals = open_library()?.audit(arguments.id).proposals_as_json()?;
    if arguments.json {
        emit(&format!("{:#}\n", serde_json::json!({ "proposals": proposals })), None)?;
    } else if proposals.is_empty() {
        tell("No proposals. A model makes them through `rubricator mcp` or `rubricator assist`.");
    } else {
        let rows: String = proposals.iter().map(row).collect();
        emit(&format!("  ID  STATE     KIND          BY                PROPOSAL\n{rows}"), None)?;
    }
    Ok(Outcome::Fine)
}

fn row(proposal: &Value) -> String {
    let text = |key: &str| match &proposal[key] {
        Value::Null => String::new(),
        Value::String(text) => printable(text),
        Value::Number(level) if key == "level" => format!("L{level}"),
        other => other.to_string(),
    };
    let first_of = |keys: &[&str]| keys.iter().map(|key| text(key)).find(|text| !text.is_empty());
    let opinion = first_of(&["level", "verdict"]).map_or(String::new(), |opinion| format!(" {opinion}"));
    let words =
        first_of(&["finding", "text", "summary", "setup", "reason"]).map_or(String::new(), |it| format!(": {it}"));
    let [id, state, kind, by, title] = ["id", "state", "kind", "by", "title"].map(text);
    format!("{id:>4}  {state:<8}  {kind:<12}  {by:<16.16}  {title}{opinion}{words}\n")
}
