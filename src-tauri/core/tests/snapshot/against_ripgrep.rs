//! Counts must equal those of the real `rg` on a checkout.
#![cfg(unix)]

use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use rubricator_core::snapshot::Snapshot;

use crate::support::TestRepo;

const PATHS: [&str; 13] = [
    "a.py",
    "b.ts",
    "notes.md",
    ".hidden.py",
    ".config/c.py",
    "src/a.py",
    "src/gen.log",
    "src/deep/d.py",
    "src/deep/keep.log",
    "src/.env",
    "build/out.py",
    "tests/t.py",
    "src/with space.py",
];
const IGNORE_RULES: [&str; 7] =
    ["*.log\n", "build/\n", "*.log\n!keep.log\n", "/a.py\n", "deep\n", "!.env\n", "!*.log\n"];
/// Each with its target: a file, a folder, a loop, and nothing.
const LINKS: [(&str, &str); 4] =
    [("src/link.py", "../a.py"), ("tests/deep", "../src/deep"), ("src/deep/up", ".."), ("broken.py", "no")];
const CONTENTS: [&[u8]; 10] = [
    b"run(x)\nRun\n\nrerun run\n",
    b"one\ntwo\nrun #todo\n\nfive\nsix\nseven\n  run\nrun\nten\n \n",
    b"nothing\r\nrun\r\n",
    b"no final newline, run",
    b"run\0binary\n",
    b"caf\xe9 run\n",
    b"\xff\xfer\0u\0n\0\n\0",
    b"\xef\xbb\xbfrun first\n",
    b"nothing\n",
    b"",
];

/// Flags that choose files.
const FILTERS: &[&str] = &[
    "--hidden",
    "--no-ignore",
    "-t py",
    "-T ts",
    "-g *.log",
    "--glob '!**/deep/**'",
    "-g 'src/*.py'",
    "--iglob '*.PY'",
    "--glob-case-insensitive -g *.TS",
    "--type-add 'mine:*.md' -t mine",
    "--type-clear py --type-add py:*.ts -tpy",
    "-L",
    "--follow",
    "--max-depth 1",
    "--max-depth=2",
    "--maxdepth 0",
    "--no-ignore-vcs",
    "--no-ignore-dot",
    "--no-ignore-parent",
    "--ignore-file-case-insensitive",
    "--max-filesize 20",
];
/// Flags that any others may go with.
const SWITCHES: &[&str] = &[
    "-n",
    "-i",
    "-S",
    "-w",
    "-x",
    "-F",
    "-N",
    "-I",
    "--no-filename",
    "-H",
    "--color never",
    "--color=always",
    "--sort path",
    "--sortr=modified",
    "--sort-files",
    "-j1",
    "--trim",
    "-b",
    "--no-messages",
    "--no-mmap",
    "--no-unicode",
];
/// A command takes at most one of these, since versions of ripgrep differ in how some of them combine.
const MODES: &[&str] = &[
    "",
    "-l",
    "-c",
    "--count-matches",
    "-c --include-zero",
    "--files-without-match",
    "-v",
    "-vc",
    "-o",
    "--only-matching",
    "-A1",
    "--after-context 2",
    "-B1",
    "--before-context=3",
    "-C 1",
    "--context 2",
    "-A2 -B1",
    "-v -C1",
    "-o -A1",
    "-C1 --no-context-separator",
    "-C1 --context-separator ==",
    "--passthru",
    "-m1",
    "--max-count 2",
    "-m0",
    "-m1 -B1",
    "-M3",
    "--max-columns=5 --max-columns-preview",
    "--heading",
    "--heading -C1",
    "-p",
    "--column",
    "--vimgrep",
    "-r ''",
    "-o -r '$0'",
    "-q",
    "-a",
    "-a -C1",
    "--binary",
    "-u",
    "-uu",
    "-uuu",
    "-uuu -c",
    "-uuu -l",
    "--crlf",
    "-E latin1",
    "-E none",
    "-U",
    "--multiline",
];
const PATTERNS: [&str; 8] = ["run", "Run", "'^run'", "'run$'", "-e run -e nothing", "'^$'", "#todo", "--files"];
const SCOPES: [&str; 9] = [
    "src",
    "./src/",
    "src/deep tests",
    "a.py",
    "src/gen.log .config",
    "build src/a.py",
    ".",
    "src/link.py",
    "tests/deep",
];

/// What ripgrep prints on the checkout.
fn real_count(repo: &TestRepo, command: &str, scope: &str) -> u64 {
    let line = format!("{command} {scope}").replace(" #", r" \#");
    let mut words = shell_words::split(&line).unwrap();
    // The commit has no .git folder, and the user's own ignore files are no part of it.
    words.splice(..1, ["--no-config", "--no-ignore-global", "--no-ignore-exclude"].map(String::from));
    words.extend(["-g".into(), "!.git/".into()]);
    let mut ripgrep = Command::new("rg");
    let output =
        ripgrep.args(words).current_dir(repo.path()).stdin(Stdio::null()).output().expect("this test needs ripgrep");
    output.stdout.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).count() as u64
}

/// Each search whose count differs.
fn differences(repo: &TestRepo, searches: impl IntoIterator<Item = (String, &'static str)>) -> Vec<String> {
    let snapshot: Snapshot = repo.snapshot("HEAD");
    let compare = |(command, scope): (String, &str)| {
        let ours = snapshot.replay(&command, scope).map(|found| found.count);
        let real = real_count(repo, &command, scope);
        (ours != Ok(real)).then(|| format!("{command} {scope}: {ours:?}, not {real}"))
    };
    searches.into_iter().filter_map(compare).collect()
}

fn repository<'a>(contents: impl IntoIterator<Item = &'a [u8]>, ignore_files: &[(&str, &str)]) -> TestRepo {
    let repo = TestRepo::empty();
    for (path, content) in PATHS.iter().zip(contents) {
        repo.write(path, content);
    }
    for (link, target) in LINKS {
        std::os::unix::fs::symlink(target, repo.path().join(link)).unwrap();
    }
    repo.commit(ignore_files);
    repo
}

#[test]
fn each_flag_gives_the_count_of_ripgrep() {
    let repo =
        repository(CONTENTS.into_iter().cycle(), &[(".gitignore", "BUILD/\ntests/t.py\n"), (".ignore", "*.log\n")]);
    let flags = FILTERS.iter().chain(SWITCHES).chain(MODES);
    let searches = flags.flat_map(|flag| [".", "src", "b.ts"].map(|scope| (format!("rg {flag} run"), scope)));
    assert_eq!(differences(&repo, searches), [""; 0]);
}

#[test]
fn a_match_of_several_lines_counts_each_of_them() {
    let repo = repository(CONTENTS.into_iter().cycle(), &[]);
    let flags = ["-U", "-Un", "-U -I", "-U -o", "-U -A1", "-U -c", "-U -l", "-U --multiline-dotall", "-U --vimgrep"];
    let patterns = [r"'two\nrun'", r"'todo\s+five'", "'seven.*run'"];
    let searches = flags.iter().flat_map(|flag| patterns.map(|pattern| (format!("rg {flag} {pattern}"), ".")));
    assert_eq!(differences(&repo, searches), [""; 0]);
}

#[test]
fn a_late_nul_is_met_where_ripgrep_meets_it() {
    let repo = TestRepo::empty();
    for (name, lines) in [("soon", 2000), ("late", 40_000)] {
        repo.write(&format!("src/{name}.txt"), format!("run\n{}\0\nrun\n", "line\n".repeat(lines)));
    }
    repo.commit(&[]);
    let flags =
        ["-n", "-c", "-l", "--count-matches", "-m1", "-A1", "-a", "-ac", "--binary", "--binary -c", "--no-mmap"];
    let scopes = ["src", "src/soon.txt", "src/late.txt"];
    let searches = flags.iter().flat_map(|flag| scopes.map(|scope| (format!("rg {flag} run"), scope)));
    assert_eq!(differences(&repo, searches), [""; 0]);
}

#[test]
fn paths_in_the_command_and_in_the_scope_are_both_searched() {
    let repo = TestRepo::with(&[("src/a.py", "run\n"), ("lib/b.py", "run\nrun\n"), ("other.py", "run\n")]);
    assert_eq!(repo.snapshot("HEAD").replay("rg -n run src", "lib").unwrap().count, 3);
    assert_eq!(differences(&repo, [("rg -n run src".to_owned(), "."), ("rg run src -c".to_owned(), "lib")]), [""; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 25, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn flags_in_any_combination_give_the_count_of_ripgrep(
        contents in prop::collection::vec(select(&CONTENTS[..]), PATHS.len()),
        ignore_files in prop::collection::vec((select(&[".gitignore", ".ignore", "src/.gitignore"][..]), select(&IGNORE_RULES[..])), 0..3),
        searches in prop::collection::vec(
            (subsequence(FILTERS, 0..3), subsequence(SWITCHES, 0..3), select(MODES), select(&PATTERNS[..]), select(&SCOPES[..])),
            30,
        ),
    ) {
        let repo = repository(contents, &ignore_files);
        let searches = searches.into_iter().map(|(filters, switches, mode, pattern, scope)| {
            (format!("rg {} {} {mode} {pattern}", filters.join(" "), switches.join(" ")), scope)
        });
        prop_assert_eq!(differences(&repo, searches), [""; 0]);
    }
}
