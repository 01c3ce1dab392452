//! `rubricator merge`: a colleague's portable audit into the library's copy.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use rubricator_core::library::{Arrival, Imported};
use rubricator_core::store::merge::{Choices, Clash, MergeSide};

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
    let mut arrived = library.receive(&arguments.file, &Choices::new())?;
    if let (Arrival::Clashing, Some(side)) = (arrived.imported().arrival, arguments.prefer) {
        let side = if matches!(side, Side::Mine) { MergeSide::Mine } else { MergeSide::Theirs };
        let choices = arrived.imported().clashes.iter().map(|clash| (clash.path.clone(), side)).collect();
        arrived = library.receive(&arguments.file, &choices)?;
    }
    let &Imported { id, arrival, ref clashes } = arrived.imported();
    if arrival == Arrival::Merged {
        super::import::check(&library, id)?;
    }
    let account: String = arrived.account().iter().map(|sentence| format!("  {}\n", printable(sentence))).collect();
    let text = match arrival {
        _ if arguments.json => serde_json::to_string_pretty(&arrived)? + "\n",
        Arrival::New => format!("The library had no copy of it. Added as audit {id}.\n"),
        Arrival::Known => format!("Audit {id} already has everything in it.\n"),
        Arrival::Merged => format!("Merged into audit {id}.\n{account}"),
        Arrival::Clashing => {
            tell("Nothing was stored. Open the file in the window to settle each clash, or pass --prefer.");
            let rest = if account.is_empty() { account } else { format!("Apart from the clashes:\n{account}") };
            clashes.iter().map(both_sides).chain([rest]).collect()
        }
    };
    emit(&text, None)?;
    Ok(if arrival == Arrival::Clashing { Outcome::Findings } else { Outcome::Fine })
}

fn both_sides(clash: &Clash) -> String {
    let row = |label: &str, text: &str| {
        let lines: Vec<_> = text.lines().map(printable).collect();
        format!("  {label:<8}{}\n", lines.join("\n          "))
    };
    let claim = clash.claim_text().map(|text| row("claim:", &text)).unwrap_or_default();
    let [mine, theirs] = clash.sides_in_words();
    format!("{}\n{claim}{}{}", printable(&clash.title()), row("mine:", &mine), row("theirs:", &theirs))
}
