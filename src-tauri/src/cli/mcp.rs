//! `rubricator mcp`: the model's tools, over standard input and output.

use std::path::PathBuf;

use anyhow::Result;
use rubricator_core::library::{OpenRequest, default_home};
use rubricator_core::store::AuditId;

use super::{Outcome, open_library_at, tell};

#[derive(clap::Args)]
pub struct Arguments {
    /// The one audit that the client may reach: a clone's folder, a card or a portable audit [default: every stored audit]
    #[arg(value_name = "DIR | CARD")]
    target: Option<String>,
    /// The clone that a card is about
    #[arg(long, value_name = "DIR", requires = "target")]
    repo: Option<String>,
    /// The commit, branch or tag to audit [default: HEAD]
    #[arg(long, value_name = "REV", requires = "target")]
    commit: Option<String>,
    /// The one audit that the client may reach, by its number in `rubricator list`
    #[arg(long, value_name = "ID", conflicts_with = "target")]
    audit: Option<AuditId>,
    /// Hide the card from the client, so that it rates the code by itself
    #[arg(long)]
    blind: bool,
    /// Where the audits are kept, for a client that passes on no environment [default: as RUBRICATOR_HOME]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
}

pub fn run(Arguments { target, repo, commit, audit, blind, home }: Arguments) -> Result<Outcome> {
    let library = open_library_at(&home.map_or_else(default_home, Ok)?)?;
    let opened = target.map(|target| library.audit_for(&OpenRequest { target, repo, commit })).transpose()?;
    let audit = opened.or(audit);
    if let Some(id) = audit {
        if let Some(failure) = library.audit(id).code_status()?.failure {
            tell(&format!("warning: {}, so the model can read no code", failure.cause));
        }
        tell(&format!("Serving audit {id}. `rubricator proposals {id}` lists what the model proposes."));
    }
    crate::mcp::serve(library, audit, blind)?;
    Ok(Outcome::Fine)
}
