//! `rubricator verify`: every mechanical check, on one card or many.

mod json;
mod sarif;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rubricator_core::cancel::Cancel;
use rubricator_core::error::{refuse, remedy};
use rubricator_core::formats::{self, CardFinding};
use rubricator_core::jobs::{CardFile, FileChecks, pinned_snapshot};
use rubricator_core::library::{FoundClones, find_clones};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{ProblemCode, Scorecard, Scores, Severity, score, without_credentials};
use rubricator_core::snapshot::{Repository, Snapshot};
use rubricator_core::verify::Checked;

use super::{Outcome, RubricChoice, emit, printable, report, warn};
pub(super) use text::describe;

#[derive(clap::Args)]
pub struct Arguments {
    /// Reports in Markdown, scorecard.json or entry.json files
    #[arg(required = true, value_name = "CARD")]
    cards: Vec<PathBuf>,
    /// A clone of the audited repository; without it, evidence is unchecked
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// A folder of clones: each card is checked against the one that has its commit
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["repo", "at"])]
    clones: Option<PathBuf>,
    /// Check the evidence at this commit instead of the pinned one
    #[arg(long, value_name = "REV", requires = "repo")]
    at: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Print the results as SARIF 2.1.0
    #[arg(long, conflicts_with = "json")]
    sarif: bool,
    #[command(flatten)]
    method: RubricChoice,
}

/// The results for one file.
struct Verified<'a> {
    path: &'a Path,
    /// `None` if the file could not be read.
    card: Option<(Scorecard, Scores)>,
    checked: Checked,
    /// In order of line.
    findings: Vec<CardFinding>,
    /// Worth knowing, and no fault.
    notes: Vec<CardFinding>,
    /// Why the card was not checked in full.
    failure: Option<anyhow::Error>,
}

impl Verified<'_> {
    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    fn outcome(&self) -> Outcome {
        match (&self.failure, self.count(Severity::Error)) {
            (Some(_), _) => Outcome::Failed,
            (None, 0) => Outcome::Fine,
            (None, _) => Outcome::Findings,
        }
    }
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let rubric = &arguments.method.load()?.rubric;
    let repository = arguments.repo.as_deref().map(Repository::open).transpose()?;
    let snapshot = repository.as_ref().zip(arguments.at.as_ref()).map(|(repository, at)| repository.snapshot(at));
    let clones = arguments.clones.as_deref().map(|folder| clones_of(rubric, &arguments.cards, folder)).transpose()?;
    let mut snapshots =
        Snapshots { repository, clones, follows_cards: arguments.at.is_none(), snapshot: snapshot.transpose()? };
    let results = arguments.cards.iter().map(|path| verify_file(rubric, path, &mut snapshots));
    let results = results.collect::<Result<Vec<_>>>()?;
    let output = match (arguments.json, arguments.sarif) {
        (true, _) => format!("{:#}\n", json::render(&results)),
        (_, true) => format!("{:#}\n", sarif::render(&results)),
        _ => text::render(&results),
    };
    emit(&output, None)?;
    // Last, so that they are not scrolled away.
    results.iter().filter_map(|verified| verified.failure.as_ref()).for_each(report);
    Ok(results.iter().map(Verified::outcome).max().unwrap_or(Outcome::Fine))
}

/// A card that cannot be read is reported in its turn.
fn clones_of(rubric: &Rubric, cards: &[PathBuf], folder: &Path) -> Result<FoundClones> {
    let commits = cards.iter().filter_map(|path| Some(formats::read_file(rubric, path).ok()?.card.pinned_commit));
    let found = find_clones(folder, commits, &Cancel::default())?;
    warn(&Vec::from_iter(found.unreadable.iter().map(|failure| failure.cause.clone())));
    Ok(found)
}

/// Keeps the last snapshot, so that cards of one commit share its text and its searches.
struct Snapshots {
    repository: Option<Repository>,
    clones: Option<FoundClones>,
    follows_cards: bool,
    snapshot: Option<Snapshot>,
}

impl Snapshots {
    fn snapshot_for(&mut self, card: &Scorecard) -> Result<Option<&Snapshot>> {
        let is_at_hand = self.snapshot.as_ref().is_some_and(|snapshot| snapshot.commit().id == card.pinned_commit);
        if let Some(clones) = self.clones.as_ref().filter(|_| !is_at_hand) {
            self.snapshot = None;
            let folder = clones.by_commit.get(&card.pinned_commit).ok_or_else(|| {
                let cause = format!("no clone in that folder has the pinned commit {}", card.pinned_commit);
                refuse(cause, "Clone the repository into it, or check this card with --repo DIR and --at REV.")
            })?;
            self.repository = Some(Repository::open(folder)?);
        }
        if let Some(repository) = self.repository.as_ref().filter(|_| self.follows_cards && !is_at_hand) {
            let remedy =
                "Fetch it with `git fetch origin COMMIT` in the clone, or check at another commit with --at REV.";
            self.snapshot = Some(pinned_snapshot(repository, card, remedy)?);
        }
        Ok(self.snapshot.as_ref())
    }
}

fn verify_file<'a>(rubric: &Rubric, path: &'a Path, snapshots: &mut Snapshots) -> Result<Verified<'a>> {
    let explain =
        |failure: &anyhow::Error| without_credentials(&format!("{failure:#}. {}", remedy(failure).unwrap_or_default()));
    let file = match CardFile::read(rubric, path) {
        Ok(file) => file,
        Err(failure) => {
            let findings = vec![CardFinding::error(ProblemCode::Unreadable.as_str(), None, None, explain(&failure))];
            let (checked, notes) = Default::default();
            return Ok(Verified { path, card: None, checked, findings, notes, failure: Some(failure) });
        }
    };
    let card = &file.reading().card;
    let (snapshot, failure) = match snapshots.snapshot_for(card).with_context(|| path.display().to_string()) {
        Ok(snapshot) => (snapshot, None),
        Err(failure) => (None, Some(failure)),
    };
    let FileChecks { checked, mut findings, notes, .. } = file.verify(rubric, snapshot, &Cancel::default())?;
    if let Some(failure) = &failure {
        let unchecked = findings.iter_mut().filter(|finding| finding.code == ProblemCode::Unchecked);
        unchecked.for_each(|finding| finding.message = format!("All evidence is unchecked: {}", explain(failure)));
    }
    Ok(Verified { path, card: Some((card.clone(), score(rubric, card))), checked, findings, notes, failure })
}
