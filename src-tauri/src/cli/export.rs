//! `rubricator export`: a card in another format.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use rubricator_core::cancel::Cancel;
use rubricator_core::jobs::{CardFile, ExportKind, pinned_snapshot};
use rubricator_core::scorecard::{Severity, Style};
use rubricator_core::snapshot::Repository;

use super::verify::describe;
use super::{Outcome, RubricChoice, emit, tell, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// A report in Markdown, a scorecard.json or an entry.json
    card: PathBuf,
    /// The format to write
    #[arg(long)]
    to: Target,
    /// The style of Markdown [default: that of the report, or dash]
    #[arg(long)]
    style: Option<StyleName>,
    /// A clone with the pinned commit, from which citations without a quote get one
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    method: RubricChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// The report in Markdown
    #[value(alias = "markdown")]
    Md,
    /// scorecard.json, the authored form
    Json,
    /// entry.json, with every computed figure
    Entry,
    /// One self-contained page, with each citation's code if --repo is given
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    Dash,
    Colon,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let (rubric, cancel) = (&arguments.method.load()?.rubric, Cancel::default());
    let mut file = CardFile::read(rubric, &arguments.card)?;
    let remedy = "Fetch that commit into the clone, or leave out --repo.";
    let clone = arguments.repo.as_deref().map(Repository::open).transpose()?;
    let snapshot = clone.map(|clone| pinned_snapshot(&clone, &file.reading().card, remedy)).transpose()?;
    if let Some(snapshot) = &snapshot {
        file.capture_citations(snapshot);
    }
    match arguments.style {
        Some(StyleName::Dash) => file.set_style(Style::Dash),
        Some(StyleName::Colon) => file.set_style(Style::Colon),
        None => {}
    }
    let faults = file.faults(rubric, snapshot.as_ref(), &cancel)?;
    faults.iter().for_each(|fault| tell(&describe(&arguments.card, fault)));

    let kind = match arguments.to {
        Target::Md => ExportKind::Markdown,
        Target::Json => ExportKind::Json,
        Target::Entry => ExportKind::Entry,
        Target::Html => ExportKind::Html,
    };
    let export = file.export(rubric, snapshot.as_ref(), kind, &cancel)?;
    warn_of_export(export.is_draft, &export.warnings);
    emit(&export.text, arguments.output.as_deref())?;
    let is_incomplete = faults.iter().any(|fault| fault.severity == Severity::Error);
    Ok(if is_incomplete { Outcome::Findings } else { Outcome::Fine })
}

pub(super) fn warn_of_export(is_draft: bool, warnings: &[String]) {
    if is_draft {
        tell("warning: the audit is unfinished, so this is a draft");
    }
    warn(warnings);
}
