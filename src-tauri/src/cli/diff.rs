//! `rubricator diff`: what changed between two cards.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::reaudit::{self, Carry};
use rubricator_core::scorecard::Scorecard;
use rubricator_core::snapshot::Repository;
use rubricator_core::verify::capture_citations;

use super::reaudit::read_card;
use super::verify::pinned_snapshot;
use super::{Outcome, RubricChoice, emit, printable, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier card: a report in Markdown, a scorecard.json or an entry.json
    old_card: PathBuf,
    /// The later card, in any of the formats
    new_card: PathBuf,
    /// A clone with both commits, to tell moved citations from edited ones by their text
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
    let formats = [old.format, new.format];
    let (mut old, mut new) = (old.card, new.card);
    reaudit::keep_comparable_caps(rubric, [&mut old, &mut new], formats);
    if !old.repo_url.eq_ignore_ascii_case(&new.repo_url) {
        warn(&[format!("the cards are of two repositories, {} and {}", old.repo_url, new.repo_url)]);
    }
    let carry = arguments.repo.map(|folder| follow(&old, &mut new, &folder)).transpose()?;
    let diff = reaudit::diff(rubric, &old, &new, carry.as_ref());
    let text = match arguments.json {
        true => serde_json::to_string_pretty(&diff)? + "\n",
        false => diff.to_markdown().lines().map(|line| printable(line) + "\n").collect(),
    };
    emit(&text, arguments.output.as_deref())?;
    Ok(if diff.differs { Outcome::Findings } else { Outcome::Fine })
}

/// Finds the old card's citations at the new card's commit, and reads the text of the new card's own.
fn follow(old: &Scorecard, new: &mut Scorecard, folder: &Path) -> Result<Carry> {
    let repository = Repository::open(folder)?;
    let remedy = "Fetch that commit into the clone, or leave out --repo.";
    let (before, after) = (pinned_snapshot(&repository, old, remedy)?, pinned_snapshot(&repository, new, remedy)?);
    capture_citations(new, &after);
    let (_, mut carry) = reaudit::carry(old, Some(&before), &after, &Cancel::default())?;
    // The new card's counts are compared as it gives them; checking them is for `verify`.
    carry.searches.retain(|_, search| search.holds() && search.new_scope != search.scope);
    warn(&carry.missing);
    Ok(carry)
}
