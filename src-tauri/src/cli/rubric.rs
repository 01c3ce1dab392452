//! `rubricator rubric`: a team's own rubric folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rubricator_core::error::refuse;
use rubricator_core::files::write_atomically;
use rubricator_core::library::Method;
use rubricator_core::rubric::RubricFolder;

use super::{Outcome, emit, open_library, printable, report};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write the built-in rubric into a new folder, to be edited
    Copy { dir: PathBuf },
    /// Report the first mistake in a rubric folder, with its file and line
    Check { dir: PathBuf },
    /// Use a rubric folder from now on; with none, the built-in rubric
    Use { dir: Option<PathBuf> },
}

pub fn run(action: Action) -> Result<Outcome> {
    let done = match action {
        Action::Copy { dir } => copy(&dir).map(|()| format!("The rubric is in {}.", dir.display()))?,
        Action::Check { dir } => match Method::load(Some(&dir)) {
            Ok(method) => format!("Rubric {} has no mistakes.", method.rubric.version),
            Err(mistake) => {
                report(&mistake);
                return Ok(Outcome::Findings);
            }
        },
        Action::Use { dir } => {
            format!("Rubric {} is in use.", open_library()?.use_rubric(dir.as_deref())?.rubric.version)
        }
    };
    emit(&(printable(&done) + "\n"), None)?;
    Ok(Outcome::Fine)
}

fn copy(dir: &Path) -> Result<()> {
    if std::fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(refuse(
            format!("{} is not empty", dir.display()),
            "Name a new folder, so that nothing is overwritten.",
        ));
    }
    for file in RubricFolder::built_in().files_in("") {
        let path = dir.join(&file.path);
        std::fs::create_dir_all(path.parent().unwrap_or(dir))
            .with_context(|| format!("cannot create {}", dir.display()))?;
        write_atomically(&path, &file.text)?;
    }
    Ok(())
}
