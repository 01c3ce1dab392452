//! Checking many cards: against `verify` on each in turn, and the memory for ten times as many.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rubricator_core::cancel::Cancel;
use rubricator_core::formats::{self, Format};
use rubricator_core::library::{Library, find_clones};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Evidence, Search};
use rubricator_core::snapshot::Repository;

use crate::extremes::card_citing;
use crate::generated::{commit, path_of, tool_files};
use crate::{medians, milliseconds, peak_megabytes, row};

const USUAL: usize = 25;
const FILES: usize = 200;

/// `given` is a folder of real cards and one of their clones. Without them, the first check is of generated ones.
pub fn measure_all(binary: &Path, given: Option<(&Path, &Path)>) -> Result<()> {
    let (usual, tenfold) = (generate(USUAL)?, generate(10 * USUAL)?);
    let (cards, clones) = (usual.path().join("cards"), usual.path().join("clones"));
    let (cards, clones) = given.unwrap_or((&cards, &clones));
    first_check(binary, cards, clones)?;

    let [memory, tenfold_memory] = medians(|| Ok([peak_of_batch(usual.path())?, peak_of_batch(tenfold.path())?]))?;
    let work = format!("Attaching and checking {} cards against {USUAL}, peak memory", 10 * USUAL);
    row(&work, tenfold_memory, memory, "MB", 1.5);
    Ok(())
}

fn first_check(binary: &Path, cards: &Path, clones: &Path) -> Result<()> {
    let pairs = cards_with_clones(cards, clones)?;
    let [check, verify] = medians(|| {
        let home = tempfile::tempdir()?;
        let run = |arguments: &[&Path]| {
            let mut command = Command::new(binary);
            let status = command.args(arguments).env("RUBRICATOR_HOME", home.path()).stdout(Stdio::null()).status()?;
            ensure!(matches!(status.code(), Some(0 | 1)), "{arguments:?} failed");
            Ok(())
        };
        pairs.iter().try_for_each(|(card, _)| run(&["import".as_ref(), card]))?;
        run(&["attach".as_ref(), clones])?;
        let verify = |(card, clone): &(PathBuf, PathBuf)| run(&["verify".as_ref(), card, "--repo".as_ref(), clone]);
        Ok([milliseconds(|| run(&["check".as_ref()]))?, milliseconds(|| pairs.iter().try_for_each(verify))?])
    })?;
    row(&format!("A first check of {} cards, against verify on each in turn", pairs.len()), check, verify, "ms", 1.0);
    Ok(())
}

/// One card for each commit, as the library would keep of a card in two formats.
fn cards_with_clones(cards: &Path, clones: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let paths = std::fs::read_dir(cards)?.flatten().map(|entry| entry.path());
    let with_commit =
        |path: PathBuf| Some((formats::read_file(Rubric::built_in(), &path).ok()?.card.pinned_commit, path));
    let by_commit: std::collections::BTreeMap<_, _> = paths.filter_map(with_commit).collect();
    let mut found = find_clones(clones, by_commit.keys().cloned(), &Cancel::default())?.by_commit;
    Ok(by_commit.into_iter().filter_map(|(commit, card)| Some((card, found.remove(&commit)?))).collect())
}

/// Each card has a clone of its own, and a search that reads all of it.
fn generate(count: usize) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("cards"))?;
    for number in 0..count {
        let clone = folder.path().join(format!("clones/{number}.git"));
        let id = commit(&clone, tool_files(FILES).chain([("NUMBER".to_owned(), number.to_string())]))?;
        let mut card = card_citing(&Repository::open(&clone)?.snapshot(&id)?, (0..10).map(|n| (path_of(n), 6)))?;
        let search = Search { search: "rg -n sandbox".into(), scope: ".".into(), hits: 0, note: "No sandbox".into() };
        card.criteria[0].default.ratings.c.evidence.push(Evidence::Search(search));
        let written = formats::write(Rubric::built_in(), &card, Format::Json, &formats::WriteOptions { draft: true })?;
        std::fs::write(folder.path().join(format!("cards/{number}.json")), written.text)?;
    }
    Ok(folder)
}

fn peak_of_batch(folder: &Path) -> Result<f64> {
    let output = Command::new(std::env::current_exe()?).arg("batch").arg(folder).output()?;
    serde_json::from_slice(&output.stdout).with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

/// In a process of its own, for its memory.
pub fn measure_batch(folder: &Path) -> Result<()> {
    let (home, cancel) = (tempfile::tempdir()?, Cancel::default());
    let library = Library::open(home.path())?;
    let imported = library.import_folder(&folder.join("cards"), &cancel, |_, _| (), |_, _| ())?;
    let attached = library.attach_clones(&folder.join("clones"), &cancel, |_| ())?;
    let checked = library.check_many(&attached.ending.done, &cancel, |_| ());
    ensure!(checked.done.len() == imported.files, "only {} cards were checked", checked.done.len());
    println!("{}", peak_megabytes()?);
    Ok(())
}
