//! `rubricator import`: files and folders into the library.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::store::merge::Choices;
use rubricator_core::workbench::{Arrival, Workbench};

use super::{Outcome, emit, open_library, printable, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// Cards, portable audits, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The clone that the named files are about
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let workbench = open_library()?;
    let outcomes = arguments.paths.iter().map(|path| match path.is_dir() {
        true => import_folder(&workbench, path),
        false => import_file(&workbench, path, arguments.repo.as_deref()),
    });
    Ok(outcomes.map(|outcome| outcome.inspect_err(report).unwrap_or(Outcome::Failed)).max().unwrap_or(Outcome::Fine))
}

fn import_file(workbench: &Workbench, path: &Path, clone: Option<&Path>) -> Result<Outcome> {
    let imported = workbench.import(path, &Choices::new())?;
    if let Some(clone) = clone {
        workbench.attach(imported.id, clone, None)?;
    }
    let what = match imported.arrival {
        Arrival::New => "added as",
        Arrival::Known => "is already",
        Arrival::Merged => "merged into",
        Arrival::Clashing => "not merged, see `rubricator merge`: it clashes with",
    };
    emit(&format!("{}: {what} audit {}\n", printable(&path.to_string_lossy()), imported.id), None)?;
    Ok(if imported.arrival == Arrival::Clashing { Outcome::Findings } else { Outcome::Fine })
}

fn import_folder(workbench: &Workbench, folder: &Path) -> Result<Outcome> {
    let shows_progress = std::io::stderr().is_terminal();
    let done = workbench.import_folder(folder, &Cancel::default(), |done, all| {
        if shows_progress {
            eprint!("{done} of {all}\r");
        }
    })?;
    done.failed.iter().for_each(|(_, failure)| report(&failure.clone().into()));
    let tally = format!(
        "{} added, {} merged, {} already there, {} not read",
        done.added,
        done.merged,
        done.known,
        done.failed.len()
    );
    emit(&format!("{}: {tally}\n", folder.display()), None)?;
    Ok(if done.failed.is_empty() { Outcome::Fine } else { Outcome::Findings })
}
