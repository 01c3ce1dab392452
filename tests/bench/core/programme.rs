//! Checking many cards: against `verify` on each in turn, and the memory for ten times as many.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rubricator_core::cancel::Cancel;
use rubricator_core::formats;
use rubricator_core::jobs::ExportKind;
use rubricator_core::library::{Library, find_clones};
use rubricator_core::rubric::Rubric;
use rubricator_core::snapshot::Repository;

use crate::generated::{cite_tool_files, commit, sample_card, tool_files, write_card};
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
    let work = format!("Attaching, checking, ranking and exporting {} cards against {USUAL}, peak memory", 10 * USUAL);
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
        let check = || run(&["attach".as_ref(), clones]).and_then(|()| run(&["check".as_ref()]));
        let verify = |(card, clone): &(PathBuf, PathBuf)| run(&["verify".as_ref(), card, "--repo".as_ref(), clone]);
        Ok([milliseconds(check)?, milliseconds(|| pairs.iter().try_for_each(verify))?])
    })?;
    row(
        &format!("Attaching and checking {} cards, against verify on each in turn", pairs.len()),
        check,
        verify,
        "ms",
        1.0,
    );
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

/// Finished cards, each with a clone of its own.
fn generate(count: usize) -> Result<tempfile::TempDir> {
    let (folder, mut card) = (tempfile::tempdir()?, sample_card()?);
    for number in 0..count {
        let clone = folder.path().join(format!("clones/{number}.git"));
        let id = commit(&clone, tool_files(FILES).chain([("NUMBER".to_owned(), number.to_string())]))?;
        cite_tool_files(&mut card, &Repository::open(&clone)?.snapshot(&id)?)?;
        write_card(card.clone(), number, &folder.path().join("cards"))?;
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
    ensure!(library.what_next(&cancel)?.len() == imported.files, "some cards have no claims to judge");
    let pages = home.path().join("pages");
    library.export_many(&checked.done, ExportKind::Html, &pages, &cancel, |_| ())?;
    ensure!(pages.read_dir()?.count() == imported.files + 1, "some pages were not written");
    println!("{}", peak_megabytes()?);
    Ok(())
}
