//! Parses the command line, then runs a subcommand or opens the window.

mod cli;
mod mcp;
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = match cli::parse() {
        Ok(arguments) => arguments,
        Err(status) => return status,
    };
    // SAFETY: no other thread exists yet.
    unsafe { rubricator_core::snapshot::start_libgit2() };
    cli::exit_code(match arguments.command {
        Some(command) => command.run(),
        None => window::run(arguments.window).map(|()| cli::Outcome::Fine),
    })
}
