use super::*;
use crate::test_support::citation;

const MARKER: &str = "MARKER";

fn numbered_lines(count: usize) -> String {
    (1..=count).map(|line| format!("value_{line} = check({line})\n")).collect()
}

/// A verification whose C1 S cites line 17 of a file, with a telling note.
fn citing_line_17<'a>(desk: &'a Desk, repo: &TestRepo, written: &str) -> Work<'a> {
    verification_of(desk, repo, |card| {
        let mut cited = citation("flaw.py", "17", "value_17");
        *cited.note_mut() = format!("{MARKER} note");
        card.criteria[0].default.ratings.s.evidence.push(cited);
    });
    let work = desk.work(1);
    let respell = |document: &mut crate::audit::Document| {
        let imported = &mut document.audit.review.as_mut().unwrap().imported;
        let cited = imported.citations_mut().chain(document.audit.sheet.card.citations_mut());
        cited.filter(|it| it.file == "flaw.py").for_each(|it| it.file = written.into());
        Ok(Outcome::DONE)
    };
    work.handle().change(&"Respell".into(), Author::Person(None), false, &Change::Front(&respell)).unwrap();
    work
}

fn repository() -> TestRepo {
    TestRepo::with(&[("agent.py", "run\n"), ("flaw.py", &numbered_lines(60))])
}

#[track_caller]
fn assert_nothing_gets_out(work: Work<'_>) {
    for (kind, text) in work.public_outputs() {
        assert!(!text.contains(MARKER) && !text.contains("flaw.py") && !text.contains("value_17"), "{kind:?}:\n{text}");
    }
}

#[test]
fn a_gap_loses_the_evidence_that_its_rating_withholds_and_says_so() {
    let (desk, at) = (Desk::of("Kim"), rating("C5", Parameter::B));
    let work = desk.sample();
    let index = work.card().critical_findings.iter().position(|gap| gap.criterion == "C5").unwrap();
    work.edit(Edit::RemoveItem { item: work.gap(index) });
    work.cite(&Place::Rating(at.clone()), "tests/test_files.py", "2", MARKER);
    let gap = work.view().proposed_gaps.remove(0).gap;
    work.edit(Edit::AddItem { item: NewItem::Gaps { id: ClaimId::random(), gap } });
    assert_eq!(work.export(ExportKind::Markdown).matches(MARKER).count(), 2);

    work.edit(Edit::Withheld { at, withheld: true });
    for (kind, text) in work.public_outputs().into_iter().filter(|(kind, _)| *kind != ExportKind::Audit) {
        assert!(!text.contains(MARKER) && !text.contains("test_files.py"), "{kind:?}");
    }
    let warnings = work.prepare(ExportKind::Markdown).warnings.join("\n");
    assert!(
        warnings.contains("cites tests/test_files.py:2, which a rating withholds, so reports leave it out"),
        "{warnings}"
    );
    assert!(warnings.contains("which another rating withholds"), "{warnings}");
    assert!(work.problems().iter().any(|problem| problem.code == ProblemCode::HiddenEvidence));
}

#[test]
fn a_citation_that_is_pointed_elsewhere_and_locked_hides_where_it_was() {
    for (lines, is_deleted) in [("16-17", false), ("40", false), ("17", true), ("40", true)] {
        let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C1", Parameter::S));
        let (work, place) = (citing_line_17(&desk, &repo, "flaw.py"), Place::Rating(at.clone()));
        work.judge(&at, Verdict::Supports);
        work.edit(Edit::Repoint {
            at: work.evidence(&place, 1),
            file: "flaw.py".into(),
            lines: lines.parse().unwrap(),
        });
        assert!(work.export(ExportKind::DiffMarkdown).contains("flaw.py") || lines == "17");
        work.edit(Edit::MakePrivate { at: work.evidence(&place, 1) });
        if is_deleted {
            work.edit(Edit::RemoveItem { item: work.private_note(0) });
        }
        assert_nothing_gets_out(work);
    }
}

#[test]
fn a_path_with_a_dot_is_hidden_after_a_re_audit() {
    let (desk, repo, place) = (Desk::of("Kim"), repository(), Place::Rating(rating("C1", Parameter::S)));
    let work = citing_line_17(&desk, &repo, "./flaw.py");
    repo.commit(&[("flaw.py", &format!("import os\n{}", numbered_lines(60)))]);
    let carried = work.reaudit(repo.path(), "HEAD");
    carried.edit(Edit::MakePrivate { at: carried.evidence(&place, 1) });
    assert_nothing_gets_out(carried);
    assert!(!desk.library.compare(work.id, carried.id).unwrap().diff.contains("flaw.py"));
}

#[test]
fn evidence_made_public_again_returns_to_its_own_gap() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let cited = work.cite(&Place::Gap { index: Some(0) }, "tests/test_files.py", "2", "*as typed*");
    let before = work.card().critical_findings[0].clone();
    work.edit(Edit::MakePrivate { at: cited.clone() });
    work.edit(Edit::MoveItem { item: work.gap(0), by: 1 });
    work.edit(Edit::MakePublic { note: work.private_note(0), evidence: cited.evidence });
    assert_eq!((&work.card().critical_findings[1], work.view().sheet.private.len()), (&before, 0));
    assert!(work.export(ExportKind::Markdown).contains("tests/test_files.py:2"));
}

#[test]
fn a_public_copy_that_comes_back_takes_nothing_private_away() {
    let (mine, theirs, repo) = (Desk::of("Kim"), Desk::of("Sam"), repository());
    let work = citing_line_17(&mine, &repo, "flaw.py");
    work.edit(Edit::MakePrivate { at: work.evidence(&Place::Rating(rating("C1", Parameter::S)), 1) });
    let whole = work.handle().export(ExportRequest { kind: ExportKind::Audit, with_private: true }).unwrap().text;
    let copy = theirs.work(theirs.import(&whole).id);
    copy.write(HEADLINE, "Sam's headline.");
    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);

    let document = work.handle().document().unwrap();
    assert_eq!((document.audit.sheet.private.len(), &*document.card().headline), (1, "Sam's headline."));
    assert_eq!(document.origin().unwrap().criteria[0].default.ratings.s.evidence.len(), 2);
    assert_nothing_gets_out(work);
}
