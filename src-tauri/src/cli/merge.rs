//! `rubricator merge`: a colleague's portable audit into the library's copy.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use rubricator_core::library::Arrival;
use rubricator_core::store::merge::{Choices, MergeSide};

use super::{Outcome, emit, open_library, printable, tell};

#[derive(clap::Args)]
pub struct Arguments {
    /// A portable audit
    file: PathBuf,
    /// Settle every clash this way [default: list the clashes and store nothing]
    #[arg(long, value_name = "SIDE")]
    prefer: Option<Side>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Mine,
    Theirs,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let mut imported = library.import(&arguments.file, &Choices::new())?;
    if let (Arrival::Clashing, Some(side)) = (imported.arrival, arguments.prefer) {
        let side = if matches!(side, Side::Mine) { MergeSide::Mine } else { MergeSide::Theirs };
        imported =
            library.import(&arguments.file, &imported.clashes.into_iter().map(|clash| (clash.path, side)).collect())?;
    }
    let id = imported.id;
    if imported.arrival == Arrival::Merged {
        super::import::check(&library, id)?;
    }
    let text = match imported.arrival {
        _ if arguments.json => serde_json::to_string_pretty(&imported)? + "\n",
        Arrival::New => format!("The library had no copy of it. Added as audit {id}.\n"),
        Arrival::Known => format!("Audit {id} already has everything in it.\n"),
        Arrival::Merged => format!("Merged into audit {id}.\n"),
        Arrival::Clashing => {
            tell("Nothing was stored. Open the file in the window to settle each clash, or pass --prefer.");
            let clashes = imported.clashes.iter();
            clashes
                .map(|clash| {
                    let [path, mine, theirs] =
                        [clash.path.clone(), clash.mine.to_string(), clash.theirs.to_string()].map(|it| printable(&it));
                    format!("{path}\n  mine:   {mine}\n  theirs: {theirs}\n")
                })
                .collect()
        }
    };
    emit(&text, None)?;
    Ok(if imported.arrival == Arrival::Clashing { Outcome::Findings } else { Outcome::Fine })
}
