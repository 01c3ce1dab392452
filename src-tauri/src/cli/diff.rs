//! `rubricator diff`: what changed between two cards.

use std::path::PathBuf;

use anyhow::Result;
use rubricator_core::jobs::secret_warnings;
use rubricator_core::snapshot::Repository;

use super::reaudit::read_card;
use super::{Outcome, RubricChoice, emit, printable, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier card: a report in Markdown, a scorecard.json or an entry.json
    old_card: PathBuf,
    /// The later card, in any of the formats
    new_card: PathBuf,
    /// A clone with both commits, to show the changed code and the commits that changed it
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// Print JSON instead of Markdown
    #[arg(long)]
    json: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    method: RubricChoice,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let rubric = &arguments.method.load()?.rubric;
    let (old, new) = (read_card(rubric, &arguments.old_card)?, read_card(rubric, &arguments.new_card)?);
    let [old_url, new_url] = [&old, &new].map(|file| &file.reading().card.repo_url);
    if !old_url.eq_ignore_ascii_case(new_url) {
        warn(&[format!("the cards are of two repositories, {old_url} and {new_url}")]);
    }
    let clone = arguments.repo.as_deref().map(Repository::open).transpose()?;
    let (explained, missing) = old.explained_diff(rubric, new, clone.as_ref())?;
    warn(&missing);
    let text = match arguments.json {
        true => explained.to_json()?,
        false => explained.to_markdown().lines().map(|line| printable(line) + "\n").collect(),
    };
    warn(&secret_warnings(&text));
    emit(&text, arguments.output.as_deref())?;
    Ok(if explained.diff.differs { Outcome::Findings } else { Outcome::Fine })
}
