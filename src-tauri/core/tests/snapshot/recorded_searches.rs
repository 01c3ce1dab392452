//! A recorded search counts as ok only if it shows something.

use rubricator_core::cancel::Cancel;
use rubricator_core::formats::Format;
use rubricator_core::reaudit::carry;
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::Scorecard;
use rubricator_core::snapshot::Snapshot;
use rubricator_core::verify;

use crate::support::{TestRepo, finished_card, search};

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";

fn repository() -> TestRepo {
    let repo = TestRepo::with(&[("agent.py", "run\n"), ("src/a.py", "run\nrun\n"), ("src/b.py", "say('“hi”')\n")]);
    let commit = repo.commit(&[("data/table.csv", POINTER), ("art/logo.png", "\0run"), ("empty/.gitkeep", "")]);
    repo.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{commit},vendor/lib")]);
    repo.git(&["commit", "-q", "-m", "Add a submodule"]);
    repo
}

fn card_with(snapshot: &Snapshot, command: &str, scope: &str, hits: u64) -> Scorecard {
    let mut card = finished_card(&snapshot.commit().id);
    card.criteria[0].default.ratings.s.evidence = vec![search(command, scope, hits)];
    card
}

/// `ok`, `failed` or `unchecked`, and what is said about the search.
fn verdict(snapshot: &Snapshot, command: &str, scope: &str, hits: u64) -> (&'static str, String) {
    let card = card_with(snapshot, command, scope, hits);
    let checked = verify::check(Rubric::built_in(), &card, Some(snapshot), Format::Markdown.strictness());
    let tally = checked.searches;
    let counts = [("ok", tally.ok), ("failed", tally.failed), ("unchecked", tally.unchecked)];
    let (counted_as, _) = counts.into_iter().find(|(_, count)| *count == 1).unwrap();
    let messages = checked.problems.iter().map(|problem| problem.message.as_str());
    (counted_as, messages.filter(|message| message.contains(command)).collect())
}

#[test]
fn a_search_that_could_find_nothing_proves_nothing() {
    let repo = repository();
    let snapshot = repo.snapshot("HEAD");
    for (command, scope, cause) in [
        ("rg -n run -g '*.rs'", "src", "reads no file"),
        ("rg -n run -t go", ".", "reads no file"),
        ("rg -n run -g '!*.py'", "src", "reads no file"),
        ("rg -l run --max-depth 0", "src", "no file"),
        ("rg -n run", "empty", "reads no file"),
        ("rg -n run", "vendor", "submodule vendor/lib"),
        ("rg --files", "vendor", "submodule vendor/lib"),
        ("rg -n run", "vendor/lib", "submodule vendor/lib"),
        ("rg -n run", "vendor/lib/src", "submodule vendor/lib"),
        ("rg -n run", "data", "LFS"),
        ("rg -n run", "data/table.csv vendor", "LFS"),
        ("rg -n run", "art", "binary"),
        ("rg -q run", "src", "-q"),
        ("rg -m0 run", "src", "-m 0"),
        ("rg -n ‘run’", "src", "straight quotes"),
        ("rg -n “run”", "src", "straight quotes"),
        ("rg -n -e x -e «run»", "src", "straight quotes"),
        ("rg -n --regexp=„run“", "src", "straight quotes"),
        ("rg -n '‘run’'", "src", "straight quotes"),
        ("rg -n `run`", "src", "straight quotes"),
        ("rg -n &quot;run&quot;", "src", "straight quotes"),
        ("rg -n absent -g '*.py' -g ‘*.ts’", "src", "straight quotes"),
        ("rg –n", "src", "hyphens"),
        ("rg -n 'ru\u{200B}n'", "src", "U+200B"),
    ] {
        let (counted_as, message) = verdict(&snapshot, command, scope, 0);
        assert_eq!(counted_as, "unchecked", "{command} {scope}");
        assert!(message.contains("proves nothing") && message.contains(cause), "{message}");
    }
    assert_eq!(
        verdict(&snapshot, "rg -n ‘exec|run|eval’", "src", 2).0,
        "unchecked",
        "two of the three words can never match"
    );
    assert_eq!(verdict(&snapshot, "rg -n run -t go", "src", 2).0, "failed");
}

#[test]
fn a_sound_search_is_not_doubted() {
    let repo = repository();
    let snapshot = repo.snapshot("HEAD");
    for (command, scope, hits) in [
        ("rg -n absent", ".", 0),
        ("rg -n #todo", "src", 0),
        ("rg --files -g 'Dockerfile*'", ".", 0),
        ("rg -n '“hi”'", "src", 1),
        ("rg -n '‘|’'", "src", 0),
        ("rg -n \"don’t\"", "src", 0),
        ("rg -n '`run`'", "src", 0),
    ] {
        assert_eq!(verdict(&snapshot, command, scope, hits), ("ok", String::new()), "{command}");
    }
}

#[test]
fn a_count_that_the_readable_files_disprove_is_an_error() {
    let repo = repository();
    repo.lose_blob("HEAD:src/b.py");
    let snapshot = repo.snapshot("HEAD");
    let (counted_as, message) = verdict(&snapshot, "rg -n run", "src", 1);
    assert!(counted_as == "failed" && message.contains("at least 2 hits"), "{message}");
    assert_eq!(verdict(&snapshot, "rg -n run", "agent.py vendor/lib", 0).0, "failed");
    assert_eq!(verdict(&snapshot, "rg -l run", "src", 3).0, "failed", "there are only two files");
    for (command, hits) in [("rg -n run", 2), ("rg -n run", 9), ("rg -l run", 2)] {
        assert_eq!(verdict(&snapshot, command, "src", hits).0, "unchecked");
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_repository_is_not_followed() {
    let repo = TestRepo::with(&[("agent.py", "run\n")]);
    let outside = TestRepo::with(&[("b.py", "run\n")]);
    std::os::unix::fs::symlink(outside.path(), repo.path().join("absolute")).unwrap();
    std::os::unix::fs::symlink("..", repo.path().join("relative")).unwrap();
    repo.commit(&[]);
    let snapshot = repo.snapshot("HEAD");
    let found = snapshot.replay("rg -L run", ".").unwrap();
    assert_eq!((found.count, found.unread.len()), (1, 2));
    assert_eq!(verdict(&snapshot, "rg run", "absolute", 0).0, "unchecked");
    assert_eq!(verdict(&snapshot, "rg run", ".", 1).0, "ok");
}

#[test]
fn a_search_whose_files_are_gone_is_not_carried_as_unchanged() {
    let repo = TestRepo::with(&[("agent.py", "run\n"), ("src/a.py", "pass\n")]);
    let old = repo.snapshot("HEAD");
    repo.git(&["mv", "src/a.py", "src/a.ts"]);
    repo.commit(&[]);
    let card = card_with(&old, "rg -n exec -t py", "src", 0);
    let (_, record) = carry(&card, Some(&old), &repo.snapshot("HEAD"), &Cancel::default()).unwrap();
    let carried = record.searches.values().next().unwrap();
    assert_eq!(carried.new_hits, None);
    assert!(carried.remark.contains("reads no file"), "{}", carried.remark);
}
