use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rubricator_core::cancel::Cancel;
use rubricator_core::snapshot::search::SearchError;

use crate::support::TestRepo;

#[test]
fn what_cannot_be_replayed_is_told_apart_from_zero_hits() {
    let snapshot = TestRepo::with(&[("src/a.py", "run\n")]).snapshot("HEAD");
    let failure = |command: &str, scope: &str| snapshot.replay(command, scope).unwrap_err();
    for scope in ["nowhere", "src ../outside", "/tmp", "src/*.py"] {
        assert!(matches!(failure("rg -n run", scope), SearchError::Scope(_)), "{scope}");
    }
    for command in ["rg --pre cat run", "rg -z run", "grep -rn run", "rg run | wc -l", "rg -f patterns"] {
        assert!(matches!(failure(command, "src"), SearchError::Unsupported(_)), "{command}");
    }
    for command in ["rg 'run(", "rg 'run('", "rg -n", "rg run -t nonesuch", r"rg 'a\nb'"] {
        assert!(matches!(failure(command, "src"), SearchError::Invalid(_)), "{command}");
    }
    for huge in [format!("rg {}", "a".repeat(10_001)), r"rg '(\w{1000}){1000}'".to_owned()] {
        assert!(snapshot.replay(&huge, "src").is_err());
    }
}

#[test]
fn a_missing_blob_makes_a_search_unchecked_unless_it_could_not_have_matched() {
    let repo = TestRepo::with(&[("a.py", "run\n"), ("data.json", "{}\n"), ("film.mp4", "x\n")]);
    repo.lose_blob("HEAD:data.json");
    repo.lose_blob("HEAD:film.mp4");
    let snapshot = repo.snapshot("HEAD");
    assert_eq!(snapshot.replay("rg -n run", ".").unwrap().unread, ["data.json is not in this clone"]);
    for command in ["rg -n run -t py", "rg -n run -g !*.json"] {
        let found = snapshot.replay(command, ".").unwrap();
        assert_eq!((found.count, found.unread.len()), (1, 0), "{command}");
    }
}

#[test]
fn a_missing_ignore_file_makes_a_search_unchecked() {
    let repo = TestRepo::with(&[("a.py", "run\n"), (".gitignore", "a.py\n")]);
    repo.lose_blob("HEAD:.gitignore");
    let snapshot = repo.snapshot("HEAD");
    assert!(matches!(snapshot.replay("rg run", "."), Err(SearchError::Unsupported(why)) if why.contains(".gitignore")));
    assert_eq!(snapshot.replay("rg --no-ignore run", ".").unwrap().count, 1);
}

#[test]
fn text_beyond_the_memory_budget_is_read_on_demand() {
    let repo = TestRepo::with(&[("a.py", "run\n"), ("b.py", "run again\n")]);
    let snapshot = repo.snapshot("HEAD").with_memory_budget(5);
    assert_eq!(snapshot.replay("rg run", ".").unwrap().count, 2);
    repo.lose_blob("HEAD:a.py");
    repo.lose_blob("HEAD:b.py");
    assert_eq!(snapshot.replay("rg ru", ".").unwrap().unread, ["b.py is not in this clone"], "only a.py was kept");
}

const WORDS: [&str; 9] = ["key", "KEY", "\u{212A}ey", "api_", "tas", "ta\u{17F}k", "ÉTÉ", "\u{feff}key", " "];
const PIECES: [&str; 14] =
    ["key", "task", "été", "(?i)", "api_", "|", "^", r"\A", r"\b", ".?", "(key)?", "(api|tas)+", "[kK]ey", "[kt]"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 25, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn the_index_changes_no_result(
        words in prop::collection::vec(select(&WORDS[..]), 40),
        patterns in prop::collection::vec((prop::collection::vec(select(&PIECES[..]), 1..4), select(&["", "-i", "-w", "-F", "-v", "-l", "-x", "-o", "-C2", "-m2", "-U", "--heading", "--passthru", "--files-without-match", "--crlf"][..])), 30),
    ) {
        let lines = words.chunks(2).map(|pair| format!("{}{}\n", "........\n".repeat(460), pair.concat()));
        let repo = TestRepo::with(&[("a.txt", &lines.collect::<String>())]);
        let (plain, indexed) = (repo.snapshot("HEAD"), repo.snapshot("HEAD"));
        indexed.preload(&Cancel::default()).unwrap();
        for (pieces, flag) in patterns {
            let command = format!("rg -n {flag} -e '{}'", pieces.concat());
            prop_assert_eq!(indexed.replay(&command, "."), plain.replay(&command, "."), "{}", command);
        }
    }
}
