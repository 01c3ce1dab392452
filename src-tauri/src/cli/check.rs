//! `rubricator check`: the mechanical checks on stored audits, with the results kept.

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::store::AuditId;
use rubricator_core::wording::counted;

use super::selection::{Selection, show_batch};
use super::{Outcome, emit, open_library};

#[derive(clap::Args)]
pub struct Arguments {
    /// The audits' numbers, as `rubricator list` shows them [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<AuditId>,
}

/// Ctrl+C needs no handling, since each result is stored as it comes.
pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let ids = Selection::of(&library, &arguments.ids)?.with_clones();
    let ending = library.check_many(&ids, &Cancel::default(), show_batch);
    let checked = Selection::of(&library, &arguments.ids)?;
    let mut lines = String::new();
    for row in checked.rows() {
        let (id, summary) = (row.audit().id, &row.audit().summary);
        let evidence = match row.evidence().filter(|_| ending.done.contains(&id)) {
            Some(tally) => format!("{} ok, {} failed, {} unchecked", tally.ok, tally.failed, tally.unchecked),
            None => "not checked".to_owned(),
        };
        let (errors, warnings) = (counted(summary.errors, "error"), counted(summary.warnings, "warning"));
        lines += &format!("{}: evidence {evidence}; {errors}, {warnings}\n", checked.name(id));
    }
    emit(&lines, None)?;
    let has_errors = checked.audits().any(|audit| audit.summary.errors > 0);
    Ok(checked.report_failures(&ending).max(if has_errors { Outcome::Findings } else { Outcome::Fine }))
}
