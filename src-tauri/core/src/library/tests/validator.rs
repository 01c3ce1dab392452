//! Whatever a reviewer does, a finished JSON export is one that SafetyCard accepts, or says what it will refuse.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rubric::Rubric;
use crate::snapshot::search::SearchForm;
use crate::test_support::validator::refusals;

const TYPED: [&str; 4] = ["Pass `--max_steps`.", "A <b> | [c](d) *e*", "Two\nlines, `a|b`", "Plain."];
const SEARCHES: [&str; 4] = ["rg -n approve errand", "rg -n import ./errand/tools", "redact", "rg --hidden -i token"];
const IDS: [&str; 4] = ["errand-2", "Not Valid", "", "x"];
const ADDRESSES: [&str; 4] = [
    "https://github.com/example/errand/tree/main/errand",
    "https://gitlab.com/example/errand.git",
    "https://code.example.org/example/errand",
    "https://github.com/example/errand/",
];

fn search(pattern: &str) -> NewEvidence {
    let form = serde_json::json!({
        "pattern": pattern, "literal": false, "case": "smart", "word": false, "hidden": false,
        "globs": "", "types": "", "scope": "",
    });
    NewEvidence::Search { form: serde_json::from_value::<SearchForm>(form).unwrap() }
}

fn act(work: Work<'_>, (kind, criterion, choice): (u8, usize, usize)) {
    let at = rating(&format!("C{}", criterion + 1), Parameter::ALL[choice]);
    let (id, place, reason) = (at.criterion.clone(), Place::Rating(at.clone()), Some("A `reason`.".to_owned()));
    let add_search = |place: &Place| Edit::AddEvidence { evidence: search(SEARCHES[choice]), to: work.holder(place) };
    let has_evidence = work.card().rating(&at).is_some_and(|rating| !rating.evidence.is_empty());
    let edits = match kind {
        0 => vec![level(&at, [Level::L0, Level::L1, Level::L2, Level::L1][criterion % 4], reason.as_deref())],
        1 => vec![add_search(&place), level(&at, Level::SA, reason.as_deref())],
        2 => {
            let absence = Edit::Absence { criterion: id.clone(), absent: choice > 0, reason };
            vec![absence, add_search(&Place::Criterion { criterion: id })]
        }
        3 => vec![Edit::Cap { criterion: id, mechanism: MechanismKind::Default, cap: "G2".into(), set: true, reason }],
        4 => vec![Edit::Withheld { at, withheld: true }],
        5 if has_evidence => vec![Edit::MakePrivate { at: work.evidence(&place, 0) }],
        6 if has_evidence => vec![Edit::RemoveEvidence { at: work.evidence(&place, 0) }],
        7 => vec![add_search(&Place::Setup { index: Some(0) }), add_search(&Place::Gap { index: Some(0) })],
        8 => {
            let gaps = work.view().proposed_gaps.into_iter();
            gaps.map(|it| Edit::AddItem { item: NewItem::Gaps { id: ClaimId::random(), gap: it.gap } }).collect()
        }
        9 => return work.write(TextField::Card { key: CardText::Id }, IDS[choice]),
        10 => return work.write(TextField::Card { key: CardText::RepoUrl }, ADDRESSES[choice]),
        _ => return work.write(finding(&at), TYPED[criterion % 4]),
    };
    // An edit that does not fit the audit as it is may be refused, as it would be in the window.
    edits.into_iter().for_each(|edit| drop(work.try_edit(edit)));
}

/// Says whether the export was finished, and so was checked.
fn check_export(work: Work<'_>, kind: ExportKind) -> Result<bool, TestCaseError> {
    let Ok(export) = work.handle().prepare_export(kind.into(), &Cancel::default()) else { return Ok(false) };
    if export.is_draft {
        return Ok(false);
    }
    for refusal in refusals(&export.text.parse().unwrap(), kind == ExportKind::Entry) {
        let place = refusal.split(':').next().unwrap();
        let mut told = export.warnings.iter().filter_map(|warning| warning.split_once("will refuse "));
        let is_told = told.any(|(_, places)| places.split([',', ':']).any(|named| named.trim() == place));
        prop_assert!(is_told, "{refusal} is not among {:#?}", export.warnings);
    }
    prop_assert!(!export.text.contains("\\\\`"), "a backtick has a backslash");

    // The demands that need the repository.
    let file = crate::jobs::CardFile::read(Rubric::built_in(), &work.desk.file("out.json", &export.text)).unwrap();
    let snapshot = work.handle().snapshot().unwrap();
    let checked = file.verify(Rubric::built_in(), Some(&snapshot), &Cancel::default()).unwrap().checked;
    prop_assert_eq!((checked.citations.failed, checked.searches.failed), (0, 0), "{:#?}", checked.problems);
    Ok(true)
}

#[test]
fn every_finished_export_meets_the_validators_demands_or_says_which_it_does_not() {
    let config = ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Default::default()
    };
    let stories = (any::<bool>(), prop::collection::vec((0..13u8, 0..10usize, 0..4usize), 2..8));
    let finished = std::cell::Cell::new(0);
    let outcome = proptest::test_runner::TestRunner::new(config).run(&stories, |(is_imported, acts)| {
        let desk = Desk::of("Kim");
        let work = if is_imported { desk.verification() } else { desk.sample() };
        acts.into_iter().for_each(|one| act(work, one));
        for kind in [ExportKind::Json, ExportKind::Entry] {
            finished.set(finished.get() + usize::from(check_export(work, kind)?));
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(finished.get() >= 16, "only {} of the exports were finished", finished.get());
}

#[test]
fn the_id_survives_a_re_audit_and_a_new_name() {
    let desk = Desk::of("Kim");
    let work = desk.verification();
    let id = work.view().exported_id;
    let carried = work.reaudit(&desk.sample_clone(), "v0.2.0");
    carried.write(TextField::Card { key: CardText::Name }, "Another Name");
    assert_eq!(carried.export(ExportKind::Json).parse::<serde_json::Value>().unwrap()["id"], id);
}

#[test]
fn a_huge_citation_keeps_its_quote_and_not_its_text() {
    let line = format!("start_here({});\n", "1,".repeat(500_000));
    let (desk, repo) = (Desk::of("Kim"), TestRepo::with(&[("bundle.js", &line)]));
    let work = desk.work(desk.library.start_audit(repo.path(), "HEAD", None).unwrap());
    work.cite(&Place::Rating(rating("C1", Parameter::S)), "bundle.js", "1", "");
    let portable = work.export(ExportKind::Audit);
    assert!(portable.len() < 100_000 && portable.contains("start_here("));
    assert_eq!(work.handle().problems(&Cancel::default()).unwrap().citations.ok, 1);
}

#[test]
fn a_json_export_says_where_typed_marks_have_backslashes() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = desk.sample();
    let warnings_for = |typed| {
        work.write(finding(&at), typed);
        work.prepare(ExportKind::Json).warnings.join("\n")
    };
    assert!(warnings_for("Loads __init__.py").starts_with("In C1 S, marks such as"));
    assert_eq!(warnings_for("Loads `__init__.py`"), "");
}
