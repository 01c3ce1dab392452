//! Searching, suggesting, indexing and verifying, each beside ripgrep on a checkout of the same commit.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use rubricator_core::cancel::Cancel;
use rubricator_core::formats;
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Evidence, Scorecard, Search};
use rubricator_core::snapshot::search::Query;
use rubricator_core::snapshot::{EntryKind, Repository, Snapshot};
use rubricator_core::verify;

use crate::{medians, milliseconds, row};

/// One search for each criterion, of the kind that an auditor starts with.
const PATTERNS: [&str; 10] = [
    r"credential|oauth|environ\b|process\.env",
    "approv|confirm|dry.?run",
    "allow.?list|realpath|validat",
    r"sandbox|docker|subprocess|child_process|\bexec\(",
    r"untrusted|inject|requests\.get|fetch",
    "dotenv|memory|vector",
    "plugin|mcp|pip install|trust_remote_code",
    "secret|redact|telemetry|api.?key",
    "logger|audit|transcript",
    "timeout|budget|abort|max_(steps|turns|iter)",
];

pub fn measure(binary: &Path, clone: &Path, commit: &str, card: Option<&str>) -> Result<()> {
    let repository = Repository::open(clone)?;
    let checkout = tempfile::tempdir()?;
    let snapshot = opened(&repository, commit)?;
    write_out(&snapshot, checkout.path())?;
    let text: usize = snapshot
        .entries()
        .iter()
        .filter_map(|entry| snapshot.text_of(entry).ok())
        .map(|text| text.as_str().len())
        .sum();
    println!("{}", serde_json::json!({ "textBytes": text, "files": snapshot.entries().len() }));

    let searches = PATTERNS.map(|pattern| Search {
        search: format!("rg -n -i '{pattern}'"),
        scope: ".".into(),
        hits: 0,
        note: String::new(),
    });
    let ripgrep = |searches: &[Search]| {
        milliseconds(|| searches.iter().try_for_each(|search| run_ripgrep(search, checkout.path())))
    };
    let search_all = || {
        searches.iter().try_for_each(|search| {
            Ok(snapshot.search(&Query::parse(&search.search, &search.scope)?, &Cancel::default()).map(drop)?)
        })
    };
    let [ours, ten_searches] = medians(|| Ok([milliseconds(search_all)?, ripgrep(&searches)?]))?;
    row("A search in an open audit, against rg", ours / 10.0, ten_searches / 10.0, "ms", 1.0 / 3.0);

    let [first, again] = medians(|| {
        let home = tempfile::tempdir()?;
        let mut suggest = Command::new(binary);
        suggest.arg("suggest").arg(clone).args(["--commit", commit, "--json"]).env("RUBRICATOR_HOME", home.path());
        Ok([milliseconds(|| succeed(&mut suggest, 0))?, milliseconds(|| succeed(&mut suggest, 0))?])
    })?;
    row("All suggestions with nothing cached, against ten rg searches", first, ten_searches, "ms", 1.5);
    row("Suggestions on reopening, against the first time", again, first, "ms", 0.2);

    let mut inventory = Command::new(binary);
    inventory.arg("inventory").arg(clone).args(["--commit", commit, "--json"]);
    let [indexed] = medians(|| Ok([milliseconds(|| succeed(&mut inventory, 0))?]))?;
    row("The full index and the inventory, against ten rg searches", indexed, ten_searches, "ms", 5.0);

    let rubric = Rubric::built_in();
    let card = match card {
        Some(path) => formats::read_file(rubric, Path::new(path))?.card,
        None => card_with(searches.to_vec()),
    };
    let recorded: Vec<Search> = card.evidence().filter_map(|(_, _, item)| item.search().cloned()).collect();
    // An open audit has its cited files parsed. Snapshots share a parse for as long as one of them holds it.
    let strictness = formats::Format::Markdown.strictness();
    verify::check(rubric, &card, Some(&snapshot), strictness);
    let [ours, theirs] = medians(|| {
        // A fresh snapshot, so that no count is remembered from the run before.
        let snapshot = opened(&repository, commit)?;
        Ok([milliseconds(|| Ok(_ = verify::check(rubric, &card, Some(&snapshot), strictness)))?, ripgrep(&recorded)?])
    })?;
    row("Verifying a card in an open audit, against its rg commands", ours, theirs, "ms", 1.0 / 3.0);
    Ok(())
}

/// With its text in memory, as it is soon after an audit is opened.
fn opened(repository: &Repository, commit: &str) -> Result<Snapshot> {
    let snapshot = repository.snapshot(commit)?;
    snapshot.preload(&Cancel::default())?;
    Ok(snapshot)
}

fn card_with(searches: Vec<Search>) -> Scorecard {
    let mut card = Scorecard::blank(Rubric::built_in());
    for (criterion, search) in card.criteria.iter_mut().zip(searches) {
        criterion.default.ratings.s.evidence.push(Evidence::Search(search));
    }
    card
}

/// Straight from the objects, so that no filter or hook of the clone runs.
fn write_out(snapshot: &Snapshot, folder: &Path) -> Result<()> {
    git2::Repository::init(folder)?;
    let git = git2::Repository::open(snapshot.repository().root())?;
    let tree = git.revparse_single(&snapshot.commit().id)?.peel_to_tree()?;
    let is_safe = |path: &str| path.split('/').all(|part| !["", ".", "..", ".git"].contains(&part));
    for entry in snapshot.entries().iter().filter(|entry| entry.kind == EntryKind::File && is_safe(&entry.path)) {
        let Ok(blob) = tree.get_path(Path::new(&entry.path)).and_then(|found| git.find_blob(found.id())) else {
            continue;
        };
        let path = folder.join(&entry.path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, blob.content())?;
    }
    Ok(())
}

/// Only a command that Rubricator itself understands is handed to ripgrep, which keeps out `--pre` and its like.
fn run_ripgrep(search: &Search, checkout: &Path) -> Result<()> {
    if Query::parse(&search.search, &search.scope).is_err() {
        return Ok(());
    }
    let words = shell_words::split(&format!("{} {}", search.search, search.scope))?;
    // Status 2 is a path that this commit does not have.
    succeed(Command::new("rg").args(&words[1..]).current_dir(checkout), 2)
}

/// The output is read, since ripgrep stops early when it sees that it goes to /dev/null.
fn succeed(command: &mut Command, worst_status: i32) -> Result<()> {
    let status = command.stdin(Stdio::null()).output()?.status;
    ensure!(status.code().is_some_and(|code| code <= worst_status), "{command:?} ended with {status}");
    Ok(())
}
