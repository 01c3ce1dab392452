//! `rubricator attach`: a folder of clones, matched to the stored audits by commit.

use std::path::PathBuf;

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::wording::{counted, short_commit};

use super::selection::{Selection, show_batch};
use super::{Outcome, emit, open_library, printable, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with git clones in it or below it, bare or not
    folder: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let attached = library.attach_clones(&arguments.folder, &Cancel::default(), show_batch)?;
    warn(&Vec::from_iter(attached.unreadable.iter().map(|failure| failure.cause.clone())));
    let all = Selection::of(&library, &[])?;
    let mut lines = String::new();
    for audit in all.audits() {
        let news = match &audit.folder {
            _ if attached.unmatched.contains(&audit.id) => {
                format!("no clone has {}", short_commit(&audit.summary.commit))
            }
            Some(folder) if attached.ending.done.contains(&audit.id) => folder.clone(),
            _ => continue,
        };
        lines += &format!("{}: {}\n", all.name(audit.id), printable(&news));
    }
    let (found, done) = (counted(attached.clones, "clone"), counted(attached.ending.done.len(), "audit"));
    emit(&format!("{lines}{found} found, {done} attached, {} without a clone\n", attached.unmatched.len()), None)?;
    Ok(all.report_failures(&attached.ending))
}
