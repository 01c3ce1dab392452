//! `rubricator completions`: a completion script for a shell.

use anyhow::Result;
use clap::CommandFactory;

use super::{Outcome, emit};

#[derive(clap::Args)]
pub struct Arguments {
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "rubricator", &mut script);
    emit(&String::from_utf8(script)?, None)?;
    Ok(Outcome::Fine)
}
