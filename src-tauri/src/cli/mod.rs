//! The command line. Results go to standard output, messages to standard error.

mod assist;
mod attach;
mod check;
mod code;
mod completions;
mod diff;
mod drift;
mod export;
mod extract;
mod import;
mod inventory;
mod list;
mod mcp;
mod merge;
mod output;
mod proposals;
mod reaudit;
mod rubric;
mod selection;
mod suggest;
mod verify;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use rubricator_core::library::{Library, Method, default_home};

use output::{emit, printable, report, tell, warn};

/// Write, verify and re-audit Defense-in-Depth scorecards.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: crate::window::Arguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Convert a card to another format
    Export(export::Arguments),
    /// Check cards: arithmetic, rules, citations and searches
    Verify(verify::Arguments),
    /// List the lines worth citing for each criterion
    Suggest(suggest::Arguments),
    /// List an agent's tools, the controls that they pass through, and its defaults
    Inventory(inventory::Arguments),
    /// Carry a card's evidence to another commit
    Reaudit(reaudit::Arguments),
    /// Show what changed between two cards
    Diff(diff::Arguments),
    /// List the audits in the library
    List(list::Arguments),
    /// Add cards, portable audits or folders of them to the library
    Import(import::Arguments),
    /// Give each audit in the library the clone below a folder that has its commit
    Attach(attach::Arguments),
    /// Check audits in the library against their clones, and keep the results
    Check(check::Arguments),
    /// Show how much of each audit's evidence has changed in its clone
    Drift(drift::Arguments),
    /// Export an audit from the library
    Extract(extract::Arguments),
    /// Merge a colleague's portable audit into the library's copy
    Merge(merge::Arguments),
    /// Serve the tools for models to an MCP client, on standard input and output
    Mcp(mcp::Arguments),
    /// List what models have proposed for an audit
    Proposals(proposals::Arguments),
    /// Have a model read stored audits' code and make proposals
    Assist(assist::Arguments),
    /// Copy, check or choose a rubric folder
    #[command(subcommand)]
    Rubric(rubric::Action),
    /// Print completions for a shell
    Completions(completions::Arguments),
}

/// For the commands that work on files, and so do not follow the library's choice of rubric.
#[derive(clap::Args)]
struct RubricChoice {
    /// A team's rubric folder [default: the built-in rubric]
    #[arg(long, value_name = "DIR")]
    rubric: Option<PathBuf>,
}

impl RubricChoice {
    fn load(&self) -> Result<Method> {
        Method::load(self.rubric.as_deref())
    }
}

/// How a command ended. An `Err` is `Failed` with a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Fine = 0,
    /// The input has errors, or the two inputs differ.
    Findings = 1,
    /// The command could not do all of its work.
    Failed = 2,
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Export(arguments) => export::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Suggest(arguments) => suggest::run(arguments),
            Self::Inventory(arguments) => inventory::run(arguments),
            Self::Reaudit(arguments) => reaudit::run(arguments),
            Self::Diff(arguments) => diff::run(arguments),
            Self::List(arguments) => list::run(arguments),
            Self::Import(arguments) => import::run(arguments),
            Self::Attach(arguments) => attach::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Drift(arguments) => drift::run(arguments),
            Self::Extract(arguments) => extract::run(arguments),
            Self::Merge(arguments) => merge::run(arguments),
            Self::Mcp(arguments) => mcp::run(arguments),
            Self::Proposals(arguments) => proposals::run(arguments),
            Self::Assist(arguments) => assist::run(arguments),
            Self::Rubric(action) => rubric::run(action),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}

pub fn exit_code(outcome: Result<Outcome>) -> ExitCode {
    ExitCode::from(outcome.inspect_err(report).unwrap_or(Outcome::Failed) as u8)
}

/// A mistake in the arguments is told like any other message, since it quotes them.
pub fn parse() -> Result<Arguments, ExitCode> {
    Arguments::try_parse().map_err(|mistake| {
        if !mistake.use_stderr() {
            mistake.exit();
        }
        mistake.render().to_string().lines().for_each(tell);
        ExitCode::from(Outcome::Failed as u8)
    })
}

fn open_library() -> Result<Library> {
    open_library_at(&default_home()?)
}

fn open_library_at(home: &Path) -> Result<Library> {
    let library = Library::open(home)?;
    if let Some(failure) = &library.method().failure {
        warn(&[format!("{}; the built-in rubric stands in for it", failure.cause)]);
    }
    Ok(library)
}
