//! `rubricator import`: files and folders into the library.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::library::{Arrival, Library};
use rubricator_core::snapshot::Repository;
use rubricator_core::store::AuditId;
use rubricator_core::store::merge::Choices;

use super::output::show_progress;
use super::{Outcome, emit, open_library, printable, report, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// Cards, portable audits, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The clone that the cards are about. Of a folder's cards, it is given to those whose commit it has
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let clone = arguments.repo.as_deref().map(Repository::open).transpose()?;
    let mut worst = Outcome::Fine;
    for path in &arguments.paths {
        let import = if path.is_dir() { import_folder } else { import_file };
        let outcome = import(&library, path, clone.as_ref()).inspect_err(report);
        worst = worst.max(outcome.unwrap_or(Outcome::Failed));
    }
    Ok(worst)
}

fn import_file(library: &Library, path: &Path, clone: Option<&Repository>) -> Result<Outcome> {
    let imported = library.import(path, &Choices::new())?;
    if let Some(clone) = clone {
        library.audit(imported.id).attach(clone.root(), None)?;
        if !has_commit(library, imported.id, clone)? {
            warn(&[format!("{}: the clone lacks its commit, so no evidence is checked", path.display())]);
        }
    }
    check(library, imported.id)?;
    let what = match imported.arrival {
        Arrival::New => "added as",
        Arrival::Known => "is already",
        Arrival::Merged => "merged into",
        Arrival::Clashing => "not merged, see `rubricator merge`: it clashes with",
    };
    emit(&format!("{}: {what} audit {}\n", printable(&path.to_string_lossy()), imported.id), None)?;
    Ok(if imported.arrival == Arrival::Clashing { Outcome::Findings } else { Outcome::Fine })
}

fn import_folder(library: &Library, folder: &Path, clone: Option<&Repository>) -> Result<Outcome> {
    let mut arrived = Vec::new();
    let progress = |done, all| show_progress(&format!("{done} of {all}"));
    let done =
        library.import_folder(folder, &Cancel::default(), progress, |path, id| arrived.push((path.to_owned(), id)))?;
    for (path, id) in arrived {
        let Some(clone) = clone else { break };
        if has_commit(library, id, clone)? {
            library.audit(id).attach(clone.root(), None)?;
            check(library, id)?;
        } else {
            warn(&[format!("{}: the clone lacks its commit, so it was not given that clone", path.display())]);
        }
    }
    done.failed.iter().for_each(|(_, failure)| report(&failure.clone().into()));
    let tally = format!(
        "{} added, {} merged, {} already there, {} not read",
        done.added,
        done.merged,
        done.known,
        done.failed.len()
    );
    emit(&format!("{}: {tally}\n", printable(&folder.to_string_lossy())), None)?;
    Ok(if done.failed.is_empty() { Outcome::Fine } else { Outcome::Findings })
}

fn has_commit(library: &Library, id: AuditId, clone: &Repository) -> Result<bool> {
    Ok(clone.resolve(&library.audit(id).pinned_commit()?).is_ok())
}

/// So that the library's count of problems takes in the evidence.
pub(super) fn check(library: &Library, id: AuditId) -> Result<()> {
    library.audit(id).problems(&Cancel::default()).map(drop)
}
