//! `rubricator drift`: how much of each stored audit's evidence has changed, without starting a re-audit.

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::reaudit::Drift;
use rubricator_core::store::{AuditId, ListedAudit};
use rubricator_core::wording::short_commit;
use serde_json::{Value, json};

use super::selection::{Selection, show_batch};
use super::{Outcome, emit, open_library};

#[derive(clap::Args)]
pub struct Arguments {
    /// The audits' numbers, as `rubricator list` shows them [default: all that have a clone]
    #[arg(value_name = "ID")]
    ids: Vec<AuditId>,
    /// The commit, branch or tag to compare with, in each audit's clone
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    to: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let chosen = Selection::of(&library, &arguments.ids)?;
    let ids = if arguments.ids.is_empty() { chosen.with_clones() } else { chosen.audits().map(|it| it.id).collect() };
    let (ending, drifts) = library.drift_of_many(&ids, Some(&arguments.to), &Cancel::default(), show_batch);
    let output = if arguments.json {
        let drift_of = |id| drifts.iter().find(|(other, _)| *other == id).map(|(_, drift)| drift);
        let audits: Vec<_> = chosen.audits().map(|audit| as_json(audit, drift_of(audit.id))).collect();
        format!("{:#}\n", json!({ "audits": audits }))
    } else {
        drifts.iter().map(|(id, drift)| format!("{}: {}\n", chosen.name(*id), in_words(drift))).collect()
    };
    emit(&output, None)?;
    Ok(chosen.report_failures(&ending))
}

fn as_json(ListedAudit { id, summary, .. }: &ListedAudit, drift: Option<&Drift>) -> Value {
    json!({ "id": id, "name": summary.name, "commit": summary.commit, "drift": drift })
}

fn in_words(Drift { to, to_date, total, changed, moved, unchecked, .. }: &Drift) -> String {
    format!("{changed} of {total} changed, {moved} moved, {unchecked} unchecked, at {} ({to_date})", short_commit(to))
}
