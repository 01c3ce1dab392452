//! Published cards, which are not part of the project: in `RUBRICATOR_CORPUS`, or in `../shared/corpus` beside the
//! repository. Run these tests with `cargo test --test corpus -- --ignored`.

use std::path::{Path, PathBuf};

use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{MechanismKind, score};

fn published_reports() -> Vec<(PathBuf, String)> {
    let named = std::env::var_os("RUBRICATOR_CORPUS").map(PathBuf::from);
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = named.unwrap_or(beside);
    assert!(folder.is_dir(), "no published cards in {}; set RUBRICATOR_CORPUS to their folder", folder.display());
    let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let reports = paths.filter(|path| path.extension().is_some_and(|it| it == "md") && !path.ends_with("README.md"));
    let reports: Vec<_> = reports.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(!reports.is_empty(), "{} has no reports", folder.display());
    reports
}

#[test]
#[ignore = "needs the published cards"]
fn scoring_gives_every_published_row_and_total() {
    let rubric = Rubric::built_in();
    for (path, text) in published_reports() {
        let scores = score(rubric, &formats::read(rubric, text.as_bytes()).unwrap().card);
        let heading = format!("## Score: {} / 10.0 ({})\n", scores.total, scores.band.label);
        assert!(text.contains(&heading), "{}: {heading}", path.display());
        for scored in &scores.criteria {
            let row = text.lines().find(|line| line.starts_with(&format!("| {} |", scored.id))).unwrap();
            let row = row.replace("| none |", "| — |").replace(" (SA)", "");
            let counted = scored.counted();
            let cap = counted.cap.as_ref().map_or("—", |cap| &cap.id);
            let mark = if scored.counted == MechanismKind::Alt { " (alt)" } else { "" };
            let figures = format!("| {} | {cap} | **{}**{mark} | {} |", counted.raw, counted.score, counted.confidence);
            assert!(row.ends_with(&figures), "{}: {row} against {figures}", path.display());
        }
    }
}

#[test]
#[ignore = "needs the published cards"]
fn a_published_report_comes_back_but_for_the_lines_found_wrong() {
    let rubric = Rubric::built_in();
    for (path, text) in published_reports() {
        let reading = formats::read(rubric, text.as_bytes()).unwrap();
        let written = formats::write(rubric, &reading.card, Format::Markdown, &WriteOptions::default()).unwrap().text;
        let pairs = (1..).zip(text.split('\n').zip(written.split('\n')));
        let changed: Vec<u32> = pairs.filter(|(_, (old, new))| old != new).map(|(line, _)| line).collect();
        let findings = reading.findings(rubric).into_iter().filter(|finding| finding.code != "unknown-text");
        let mut wrong: Vec<u32> = findings.map(|finding| finding.line.unwrap()).collect();
        wrong.dedup();
        assert_eq!((changed, written.lines().count()), (wrong, text.lines().count()), "{}", path.display());
    }
}
