//! The command line. Results go to standard output, messages to standard error.

mod diff;
mod export;
mod reaudit;
mod suggest;
mod verify;

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use rubricator_core::{error, files};

/// Write, verify and re-audit Defense-in-Depth scorecards.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Convert a card to another format
    Export(export::Arguments),
    /// Check cards: arithmetic, rules, citations and searches
    Verify(verify::Arguments),
    /// List the lines worth citing for each criterion
    Suggest(suggest::Arguments),
    /// Carry a card's evidence to another commit
    Reaudit(reaudit::Arguments),
    /// Show what changed between two cards
    Diff(diff::Arguments),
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
            Self::Reaudit(arguments) => reaudit::run(arguments),
            Self::Diff(arguments) => diff::run(arguments),
        }
    }
}

pub fn exit_code(outcome: Result<Outcome>) -> ExitCode {
    ExitCode::from(outcome.inspect_err(report).unwrap_or(Outcome::Failed) as u8)
}

fn report(failure: &anyhow::Error) {
    eprintln!("error: {failure:#}");
    if let Some(remedy) = error::remedy(failure) {
        eprintln!("hint: {remedy}");
    }
}

/// Writes a result to a file, or else to standard output. A reader that stops early, as `head` does, is no failure.
fn emit(text: &str, file: Option<&Path>) -> Result<()> {
    if let Some(file) = file {
        return files::write_atomically(file, text);
    }
    match std::io::stdout().lock().write_all(text.as_bytes()) {
        Err(failure) if failure.kind() != ErrorKind::BrokenPipe => Err(failure.into()),
        _ => Ok(()),
    }
}
