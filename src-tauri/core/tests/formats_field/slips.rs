//! Evidence with a slip is never passed over in silence.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rubricator_core::formats::{self, Format};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use rubricator_core::snapshot::Snapshot;
use rubricator_core::verify;

use crate::support::{citation, search};
use crate::verify_support::*;

const MARK: &str = "marked.py";

/// Courier's report with this text as the evidence of a rating, a gap, a step and an absence in turn, and its line.
fn reports_with(evidence: &str) -> Vec<(String, Option<u32>)> {
    let card = Scorecard { repo_url: "https://git.example.org/o/r".into(), ..read(REPORT).card };
    let report = |place: Place| {
        let mut card = card.clone();
        *card.evidence_at_mut(&place).unwrap() = vec![citation(MARK, "1", "")];
        let text = write(&card, Format::Markdown);
        (edited(&text, &format!("`{MARK}:1`"), evidence), line_with(&text, MARK))
    };
    places(&card).map(report).into()
}

fn places(card: &Scorecard) -> [Place; 4] {
    [
        Place::Rating(card.ratings().next().unwrap().0),
        Place::Gap { index: Some(0) },
        Place::Setup { index: Some(0) },
        Place::Criterion { criterion: "C7".into() },
    ]
}

#[test]
fn a_slip_is_an_error_at_its_line_wherever_evidence_stands() {
    let link = "[a.py:9](https://git.example.org/o/r/blob/c/a.py#L9)";
    let search = "searched `rg -n x` in `src` → 0 hits";
    for slip in [
        format!("{link} (a), {search} (b)"),
        format!("{link} (a) {link} (b)"),
        format!("{search} (a; {link} (b)"),
        format!("{link} (see also {search})"),
        format!("{link} (a); searched `rg -n x` in `src` → 0 matches (b)"),
        format!("{link} (a); searched `rg -n x` → 0 hits (b)"),
        format!("{link} (a); [a.py:L9](https://git.example.org/o/r/blob/c/a.py#L9) (b)"),
        format!("searched `rg -n y in `src` → 0 hits; {search}"),
        format!("{link} and {link}"),
        format!("{link} (`rg -n x` in src → 0 hits)"),
        format!("{link} (a; searched `grep -rn x` in `src` → no hits)"),
        format!("{link}."),
        "`a.py:9` (a), `b.py:2` (b)".into(),
        "`a.py:9`, `b.py:2`".into(),
        "`a.py:L9`".into(),
        "[a.py:L9](https://git.example.org/o/r/blob/c/a.py#L9)".into(),
        "[a.py:9] (https://git.example.org/o/r/blob/c/a.py#L9)".into(),
        "[a.py:9][1]".into(),
        "https://git.example.org/o/r/blob/c/a.py#L9".into(),
        "searched `rg -n x` → 0 hits".into(),
        "searched `rg -n x` in src → 0 hits".into(),
        "searched rg -n x in src → 0 hits".into(),
        "ran `rg -n x` in `src`: no hits".into(),
    ] {
        for (report, line) in reports_with(&slip) {
            let problems = read(&report).problems;
            let is_told = problems.iter().any(|problem| problem.severity == Severity::Error && problem.line == line);
            assert!(is_told, "{slip} at line {line:?}: {problems:?}");
        }
    }
}

#[test]
fn evidence_outside_its_list_is_an_error() {
    let search = "searched `rg -n x` in `src` → 0 hits";
    for (old, new) in [
        ("Both tools can read it.", format!("Both tools can read it: {search}")),
        ("  - *To reach the next level:* Make it expire.", format!("  - {search}")),
        ("does not expire. (verified)", "does not expire. — agent.py:4 (verified)".into()),
        ("does not expire. (verified)", "does not expire. Evidence: see above (verified)".into()),
    ] {
        let problems = read(edited(REPORT, old, &new)).problems;
        assert_eq!((problems[0].severity, problems[0].line), (Severity::Error, line_with(REPORT, old)), "{new}");
    }
}

#[test]
fn prose_and_notes_may_still_speak_of_lines_and_searches() {
    for (old, new) in [
        ("(the loop)", "(the loop; called from `agent.py:8` (twice) and agent.py:9)"),
        ("(the loop)", "(it 1) plans and 2) acts)"),
        ("(the loop)", "(we searched the docs too; `rg` finds 2 hits in tests)"),
        ("Both tools can", "Output is cut (`max_results` → 50 matches), and both tools can"),
        ("Both tools can", "It runs a search `rg --pre` unguarded, and both tools can"),
        ("Both tools can", "As [agent.py:4](https://github.com/example/courier/blob/c/agent.py#L4) shows, both can"),
        ("does not expire.", "does not expire — `agent.py:4` never renews `[a.py:1](https://b.example#L1)`."),
        ("Make a new account", "Bind it (`localhost:80`, not `0.0.0.0:80`) in the settings (config.py:3)"),
    ] {
        let text = edited(REPORT, old, new);
        let reading = read(&text);
        assert_eq!(reading.problems, [], "{new}");
        assert_eq!(write(&reading.card, Format::Markdown), text);
    }
}

/// Courier's card, with lists in which each kind of evidence follows each kind, with a note and without.
fn card_with_long_lists(report: &str, snapshot: &Snapshot) -> Scorecard {
    let mut card = read(report).card;
    let noted = |mut item: Evidence, note: &str| {
        *item.note_mut() = note.into();
        item
    };
    let cited = || citation("courier/agent.py", "9-11", "");
    let searched = || search("rg -n confirm", "courier", 0);
    let [rating, gap, step, absence] = places(&card);
    for place in [rating, gap, absence] {
        let list = [noted(cited(), "a"), noted(searched(), "b (c)"), searched(), noted(cited(), "d; e"), cited()];
        *card.evidence_at_mut(&place).unwrap() = list.into();
    }
    *card.evidence_at_mut(&step).unwrap() = vec![noted(cited(), "a"), cited(), noted(cited(), "b")];
    verify::capture_citations(&mut card, snapshot);
    card
}

/// Evidence without notes, links or quotes.
type BareEvidence = Vec<(Place, String)>;

/// All that `verify` says of a file, and the evidence that it reads there.
fn verified(text: &str, snapshot: &Snapshot) -> Option<(BTreeSet<String>, BareEvidence)> {
    let rubric = Rubric::built_in();
    let reading = formats::read(rubric, text.as_bytes()).ok()?;
    let checked = verify::check(rubric, &reading.card, Some(snapshot), reading.strictness());
    let findings = reading.findings(rubric).into_iter().chain(checked.problems.iter().map(|it| reading.locate(it)));
    let said = findings.map(|finding| format!("{:?} {} {}", finding.place, finding.code, finding.message));
    let evidence = reading.card.evidence().map(|(place, _, item)| match item {
        Evidence::Citation(citation) => (place, citation.to_string()),
        // Another pattern or folder with the same count is sound evidence, and was replayed.
        Evidence::Search(search) => (place, format!("{} hits", search.hits)),
    });
    Some((said.collect(), evidence.collect()))
}

/// The byte ranges of a file that hold evidence.
fn evidence_ranges(text: &str, format: Format) -> Vec<std::ops::Range<usize>> {
    let pattern = match format {
        Format::Markdown => r"(?m)(?: — | \(|\*\* )(?:\[courier|searched `).*?(?:\) \|| \(verified\)|$)",
        _ => r#"(?s)\{\s*"(?:file|search)".*?\},?"#,
    };
    let pattern = regex::Regex::new(pattern).unwrap();
    let all = pattern.find_iter(text);
    // Most of a report's lists are one plain link. A few of those will do.
    let varied = all
        .enumerate()
        .filter(|(index, found)| index % 8 == 0 || found.as_str().contains("(a)") || format != Format::Markdown);
    varied.map(|(_, found)| found.range()).collect()
}

#[test]
fn damaged_evidence_is_read_the_same_or_verification_says_something() {
    let (repo, report) = courier();
    let snapshot = repo.snapshot("HEAD");
    let card = card_with_long_lists(&report, &snapshot);
    let inserts =
        ["", "", "", " ", ",", ";", ":", ".", "(", ")", "[", "]", "`", "\"", "*", "\\", "L", "x", "-", " — ", "\n"];
    let cases: u32 = std::env::var("PROPTEST_CASES").map_or(150, |cases| cases.parse().unwrap());

    for (format, cases) in [(Format::Markdown, cases), (Format::Json, cases / 3), (Format::Entry, cases / 6)] {
        let text = write(&card, format);
        let (said_before, evidence_before) = verified(&text, &snapshot).unwrap();
        // Damage in the middle of a word or an address tells little, so it goes beside the marks between them.
        let is_mark = |at: &usize| text[*at..].starts_with(|c: char| !c.is_alphanumeric() && !" /\n".contains(c));
        let inside = evidence_ranges(&text, format).into_iter().flatten().filter(|at| text.is_char_boundary(*at));
        let marks: Vec<usize> = inside.filter(is_mark).collect();
        assert!(marks.len() > 200);

        let damage = (any::<Index>(), 0..5usize, select(vec![0, 1, 1, 1, 2, 5]), select(inserts.to_vec()));
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(11),
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&damage, |(mark, offset, removed, inserted)| {
            let start = text.floor_char_boundary(mark.get(&marks) + offset - 2);
            let end = text.ceil_char_boundary(start + removed);
            let damaged = format!("{}{inserted}{}", &text[..start], &text[end..]);
            // A file that is refused has been spoken of.
            let Some((said, evidence)) = verified(&damaged, &snapshot) else { return Ok(()) };
            let around = &damaged[damaged.floor_char_boundary(start - 40)..damaged.floor_char_boundary(start + 40)];
            prop_assert!(evidence == evidence_before || !said.is_subset(&said_before), "{format:?}: {around}");
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn every_copy_of_an_entrys_evidence_must_agree() {
    for pointer in [
        "/criteria/1/parameters/S/evidence/0/hits",
        "/criteria/6/parameters/B/evidence/0/hits",
        "/criteria/6/mechanisms/0/parameters/C/evidence/0/hits",
    ] {
        let mut entry: serde_json::Value = write(&read(REPORT).card, Format::Entry).parse().unwrap();
        *entry.pointer_mut(pointer).unwrap() = 7.into();
        assert_eq!(read(entry.to_string()).problems[0].code, "table-mismatch", "{pointer}");
    }
}

#[test]
fn a_search_in_json_with_no_scope_is_pointed_out() {
    let text = edited(&write(&read(REPORT).card, Format::Json), "\"scope\": \"courier\",", "");
    assert_eq!(read(text).problems[0].code, "search-scope");
}
