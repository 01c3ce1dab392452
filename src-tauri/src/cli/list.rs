//! `rubricator list`: the audits in the library.

use std::collections::HashSet;

use anyhow::Result;
use rubricator_core::store::{LibraryRow, ListedAudit};

use super::{Outcome, emit, open_library, printable, tell};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only audits whose text has all of these words
    words: Vec<String>,
    /// List the deleted audits instead
    #[arg(long)]
    deleted: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let found: HashSet<_> = library.find_audits(&arguments.words.join(" "))?.into_iter().collect();
    let mut audits = library.rows()?;
    audits.retain(|row| {
        let audit = row.audit();
        audit.deleted == arguments.deleted && (arguments.words.is_empty() || found.contains(&audit.id))
    });
    if arguments.json {
        emit(&format!("{:#}\n", serde_json::json!({ "audits": audits })), None)?;
    } else if audits.is_empty() {
        tell("No audits. `rubricator import CARD` adds one, and so does opening a clone in the window.");
    } else {
        let rows: String = audits.iter().map(LibraryRow::audit).map(row).collect();
        emit(&format!("   ID  SCORE  BAND      STATE       ERRORS  COMMIT    NAME\n{rows}"), None)?;
    }
    Ok(Outcome::Fine)
}

fn row(ListedAudit { id, summary, .. }: &ListedAudit) -> String {
    let state = format!("{:?}", summary.state).to_lowercase();
    let (commit, name) = (printable(&summary.commit), printable(&summary.name));
    format!(
        "{id:>5}  {:>5}  {:<8}  {state:<10}  {:>6}  {commit:<8.8}  {name}\n",
        summary.total, summary.band, summary.errors
    )
}
