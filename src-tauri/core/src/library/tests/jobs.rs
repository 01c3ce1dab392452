//! A card in a file and the same card in the library get the same answers.

use super::*;
use crate::jobs::CardFile;
use crate::rubric::Rubric;

fn in_file(desk: &Desk, text: &str) -> CardFile {
    CardFile::read(Rubric::built_in(), &desk.file("card", text)).unwrap()
}

#[test]
fn both_agree_on_problems_and_on_what_is_a_draft() {
    let (desk, rubric, cancel) = (Desk::of("Kim"), Rubric::built_in(), Cancel::default());
    let sample = desk.sample();
    let snapshot = sample.handle().snapshot().unwrap();
    let sound: serde_json::Value = sample.export(ExportKind::Json).parse().unwrap();
    for (key, value, is_draft) in [("subpath", "nowhere", false), ("headline", "", true), ("name", "Other", false)] {
        let mut card = sound.clone();
        card[key] = value.into();
        let file = in_file(&desk, &card.to_string());
        let work = desk.work(desk.import(&card.to_string()).id);
        work.handle().attach(&desk.sample_clone(), None).unwrap();

        let checks = file.verify(rubric, Some(&snapshot), &cancel).unwrap();
        let mut of_file: Vec<_> = checks.findings.iter().chain(&checks.notes).map(|it| it.code.clone()).collect();
        let mut stored: Vec<_> = work.problems().iter().map(|it| it.code.as_str().to_owned()).collect();
        of_file.sort();
        stored.sort();
        assert_eq!(of_file, stored, "{key}");
        assert_eq!(stored.contains(&"subpath".to_owned()), key == "subpath");

        let exported = file.export(rubric, Some(&snapshot), ExportKind::Markdown, &cancel).unwrap();
        assert_eq!((exported.is_draft, exported.text), (is_draft, work.export(ExportKind::Markdown)), "{key}");
    }
}

#[test]
fn both_write_the_same_draft_of_a_re_audit() {
    let (desk, method, cancel) = (Desk::of("Kim"), Method::load(None).unwrap(), Cancel::default());
    let work = desk.verification();
    let carried = work.reaudit(&desk.sample_clone(), "v0.2.0");
    carried.edit(Edit::CarryOver);
    let [old, new] = [work, carried].map(|it| it.handle().snapshot().unwrap());

    let file = in_file(&desk, &work.export(ExportKind::Markdown));
    let reaudit = file.reaudit(&method.rubric, Some(method.rules()), Some(&old), &new, &cancel).unwrap();
    let exported = reaudit.export(&method.rubric, &new, ExportKind::Markdown, &cancel).unwrap();
    let stored = carried.prepare(ExportKind::Markdown);
    assert!(exported.is_draft && stored.is_draft);
    assert_eq!((exported.text, exported.warnings), (stored.text, stored.warnings));
}

#[test]
fn a_re_audit_counts_unresolved_citations_as_unchecked() {
    let desk = Desk::of("Kim");
    let carried = desk.sample().reaudit(&desk.sample_clone(), "v0.2.0");
    let card = carried.card();
    let is_of_old_commit = |it: &Citation| it.captured.as_ref().is_some_and(|it| it.commit != card.pinned_commit);
    let unresolved = card.evidence().filter(|(.., item)| item.citation().is_some_and(is_of_old_commit)).count();
    let tally = carried.handle().problems(&Cancel::default()).unwrap().citations;
    assert!(unresolved > 0);
    assert_eq!((tally.unchecked as usize, tally.failed), (unresolved, 0));
}
