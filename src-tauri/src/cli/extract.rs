//! `rubricator extract`: an audit of the library, as the window would export it.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use rubricator_core::jobs::ExportKind;
use rubricator_core::library::{ExportOrder, ExportRequest};
use rubricator_core::store::AuditId;

use super::export::warn_of_export;
use super::{Outcome, emit, open_library};

#[derive(clap::Args)]
pub struct Arguments {
    /// The audit's number, as `rubricator list` shows it
    id: AuditId,
    /// What to write
    #[arg(long)]
    to: Target,
    /// Put the private notes into the portable audit
    #[arg(long)]
    with_private: bool,
    /// Put the picture of the agent into the page. A way past its controls can be an undisclosed defect
    #[arg(long)]
    with_picture: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// The report in Markdown
    Md,
    /// scorecard.json
    Json,
    /// entry.json
    Entry,
    /// One self-contained page
    Html,
    /// The portable audit, for a colleague
    Audit,
    /// The verification report
    Verification,
    /// What changed since the card that it follows, in Markdown
    Diff,
    /// The same in JSON
    DiffJson,
    /// A private disclosure for the maintainers
    Disclosure,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let kind = match arguments.to {
        Target::Md => ExportKind::Markdown,
        Target::Json => ExportKind::Json,
        Target::Entry => ExportKind::Entry,
        Target::Html => ExportKind::Html,
        Target::Audit => ExportKind::Audit,
        Target::Verification => ExportKind::Verification,
        Target::Diff => ExportKind::DiffMarkdown,
        Target::DiffJson => ExportKind::DiffJson,
        Target::Disclosure => ExportKind::Disclosure,
    };
    let mut order = ExportOrder::from(ExportRequest { kind, with_private: arguments.with_private });
    order.with_picture = arguments.with_picture;
    let export = open_library()?.audit(arguments.id).deliver(order)?;
    warn_of_export(export.is_draft, &export.warnings);
    emit(&export.text, arguments.output.as_deref())?;
    Ok(Outcome::Fine)
}
