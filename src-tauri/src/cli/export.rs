//! `rubricator export`: a card in another format.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::scorecard::{Severity, Style, rules};
use rubricator_core::snapshot::Repository;
use rubricator_core::verify;
use rubricator_core::workbench::{html_page, secret_warnings};

use super::verify::{describe, pinned_snapshot};
use super::{Outcome, RubricChoice, emit, warn};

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
    let rubric = &arguments.method.load()?.rubric;
    let reading = formats::read_file(rubric, &arguments.card)?;
    let mut card = reading.card.clone();
    let remedy = "Fetch that commit into the clone, or leave out --repo.";
    let snapshot =
        arguments.repo.map(|folder| pinned_snapshot(&Repository::open(&folder)?, &card, remedy)).transpose()?;
    if let Some(snapshot) = &snapshot {
        verify::capture_citations(&mut card, snapshot);
    }
    match arguments.style {
        Some(StyleName::Dash) => card.layout.set_style(Style::Dash),
        Some(StyleName::Colon) => card.layout.set_style(Style::Colon),
        None => {}
    }

    let broken_rules = rules::check(rubric, &card, reading.strictness());
    let broken_rules = broken_rules.iter().filter(|problem| problem.severity == Severity::Error);
    let mut findings = reading.findings(rubric);
    findings.extend(broken_rules.filter(|problem| problem.code != "quote").map(|problem| reading.locate(problem)));
    // Only a missing part spoils the export: figures are recomputed, and judging the ratings is for `verify`.
    let is_incomplete = findings.iter().any(|finding| finding.code == "incomplete");
    for finding in &mut findings {
        finding.severity = if finding.code == "incomplete" { Severity::Error } else { Severity::Warning };
        eprintln!("{}", describe(&arguments.card, finding));
    }

    let draft = reading.draft || card.ratings().any(|(_, rating)| rating.level.is_none());
    let write = |format| formats::write(rubric, &card, format, &WriteOptions { draft });
    let mut written = match arguments.to {
        Target::Md => write(Format::Markdown),
        Target::Json => write(Format::Json),
        Target::Entry => write(Format::Entry),
        Target::Html => html_page(rubric, &card, snapshot.as_ref(), draft),
    }?;
    written.warnings.extend(secret_warnings(&written.text));
    warn(&written.warnings);
    emit(&written.text, arguments.output.as_deref())?;
    Ok(if is_incomplete { Outcome::Findings } else { Outcome::Fine })
}
