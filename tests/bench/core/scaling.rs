//! Ten times the files, citations or audits, on generated data. Each size runs in a process of its own, for its memory.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rubricator_core::cancel::Cancel;
use rubricator_core::library::Library;
use rubricator_core::rubric::{Parameter, Rubric};
use rubricator_core::scorecard::{Evidence, Lines, MechanismKind, RatingRef};
use rubricator_core::store::{Audit, CodeLocation, Store};
use rubricator_core::workbench::{ExportKind, Workbench};

use crate::generated::{commit, path_of, sample_card, tool_files, write_card};
use crate::{medians, milliseconds, peak_megabytes, row};

const USUAL: [(&str, usize, &str); 4] = [
    ("files", 1000, "opening and suggesting"),
    ("citations", 100, "checking and exporting"),
    ("audits", 500, "listing, searching and precedents"),
    ("cards", 500, "What next, and every C7 S"),
];

pub fn measure_all() -> Result<()> {
    for (work, usual, doing) in USUAL {
        let measure = |size| -> Result<[f64; 2]> {
            let folder = tempfile::tempdir()?;
            prepare(work, size, folder.path())?;
            medians(|| {
                let _ = std::fs::remove_dir_all(folder.path().join("cache"));
                let output =
                    Command::new(std::env::current_exe()?).args(["scaled", work]).arg(folder.path()).output()?;
                serde_json::from_slice(&output.stdout)
                    .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
            })
        };
        let ([time, memory], [tenfold_time, tenfold_memory]) = (measure(usual)?, measure(10 * usual)?);
        let name = format!("{} {work} against {usual}: {doing}", 10 * usual);
        row(&name, tenfold_time, time, "ms", 12.0);
        row(&format!("{name}, peak memory"), tenfold_memory, memory, "MB", 12.0);
    }
    Ok(())
}

pub fn measure_one(work: &str, home: &Path) -> Result<()> {
    let bench = Workbench::open(home)?;
    let time = milliseconds(|| match work {
        "files" => bench.open_audit(1).and_then(|_| bench.suggestions(1, "C4", 20)).map(drop),
        "citations" => bench.checks(1).and_then(|_| bench.prepare_export(1, ExportKind::Markdown.into())).map(drop),
        "cards" => rank_and_list_claims(home),
        _ => {
            let at = RatingRef { criterion: "C4".into(), mechanism: MechanismKind::Default, parameter: Parameter::S };
            bench.library()?;
            bench.find_audits("shell")?;
            bench.precedents(1, &at)?;
            Ok(())
        }
    })?;
    println!("[{time}, {}]", peak_megabytes()?);
    Ok(())
}

fn rank_and_list_claims(home: &Path) -> Result<()> {
    let (library, cancel) = (Library::open(home)?, Cancel::default());
    let ids: Vec<_> = library.list()?.iter().map(|audit| audit.id).collect();
    ensure!(library.what_next(&cancel)?.len() == ids.len(), "some cards have no claims to judge");
    let filter = serde_json::json!({ "criterion": "C7", "parameter": "S", "state": "open", "words": "" });
    library.find_claims(&ids, &serde_json::from_value(filter)?, &cancel).map(drop)
}

fn prepare(work: &str, size: usize, home: &Path) -> Result<()> {
    if work == "cards" {
        let (card, cards) = (sample_card()?, home.join("cards"));
        (0..size).try_for_each(|number| write_card(card.clone(), number, &cards))?;
        return Library::open(home)?.import_folder(&cards, &Cancel::default(), |_, _| (), |_, _| ()).map(drop);
    }
    let bench = Workbench::open(home)?;
    if work == "audits" {
        let card = bench.view(bench.add_sample()?)?.sheet.card;
        let (store, rubric) = (Store::open(&home.join("audits.sqlite"))?, Rubric::built_in());
        return (1..size).try_for_each(|_| {
            store.create(rubric, &Audit::new(rubric, card.clone()), &CodeLocation::default()).map(drop)
        });
    }
    let clone = home.join("generated.git");
    commit(&clone, tool_files(size))?;
    let id = bench.start_audit(&clone, "HEAD", Some("https://github.com/example/generated"))?;
    let before = bench.view(id)?.sheet;
    let mut after = before.clone();
    for number in (0..size).filter(|_| work == "citations") {
        let cited: Evidence = bench.cite(id, &path_of(number), Lines::single(6))?;
        after.card.criteria[number % 10].default.ratings.s.evidence.push(cited);
    }
    bench.edit(id, &"Cite".into(), &before, &after, &Default::default()).map(drop)
}
