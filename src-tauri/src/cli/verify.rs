use anyhow::{Result, bail};

use super::Outcome;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<Outcome> {
    bail!("verify is not available yet")
}
