//! Parses the command line, then runs a subcommand or opens the window.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let outcome = match cli::Arguments::parse().command {
        Some(command) => command.run(),
        None => Ok(cli::Outcome::Fine),
    };
    cli::exit_code(outcome)
}
