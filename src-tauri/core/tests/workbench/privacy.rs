use rubricator_core::cancel::Cancel;
use rubricator_core::reaudit::Decision;
use rubricator_core::scorecard::{Evidence, Place};
use rubricator_core::store::{AuditId, PrivateNote};
use rubricator_core::workbench::ExportKind::*;
use rubricator_core::workbench::ExportRequest;

use crate::Desk;
use crate::support::TestRepo;

const MARKER: &str = "MARKER";

/// Moves C1 S's evidence into a private note, as the window does.
fn make_private(desk: &Desk, id: AuditId) {
    desk.edit(id, |sheet| {
        let evidence = sheet.card.criteria[0].default.ratings.s.evidence.drain(..).collect();
        sheet.private.push(PrivateNote {
            place: Place::Header,
            also: vec![],
            text: format!("{MARKER} text"),
            evidence,
        });
    });
}

#[test]
fn what_is_private_is_in_no_output_but_the_two_that_are_asked_for() {
    let repo = TestRepo::with(&[("agent.py", "run\n"), ("MARKER.py", "secret = check_token(MARKER_CODE)\n")]);
    let first = repo.git(&["rev-parse", "HEAD"]);
    repo.commit(&[("MARKER.py", "\n\nsecret = check_token(MARKER_CODE)\n")]);
    let mut card = crate::support::finished_card(&first);
    let mut cited = Evidence::Citation(repo.snapshot(&first).cite("MARKER.py", "1".parse().unwrap()).unwrap());
    *cited.note_mut() = format!("{MARKER} note");
    card.criteria[0].default.ratings.s.evidence = vec![cited, crate::support::search("rg -n MARKER_CODE", ".", 1)];
    let written = rubricator_core::formats::write(
        rubricator_core::rubric::Rubric::built_in(),
        &card,
        Default::default(),
        &Default::default(),
    );

    let desk = Desk::new();
    let verified = desk.bench.import(&desk.file("card.md", &written.unwrap().text), &Default::default()).unwrap().id;
    desk.bench.attach(verified, repo.path(), None).unwrap();
    let carried = desk.bench.start_reaudit(verified, repo.path(), "HEAD", &Cancel::default()).unwrap();
    for id in [verified, carried] {
        assert!(desk.export(id, Html).contains("MARKER_CODE"), "until it is made private, it is published");
    }

    for step in desk.bench.carry_queue(carried).unwrap().steps {
        desk.bench.resolve_step(carried, &step.id, Decision::Confirm).unwrap();
    }
    make_private(&desk, carried);
    assert!(!desk.bench.compare(verified, carried).unwrap().diff.contains(MARKER));
    make_private(&desk, verified);
    assert!(!desk.export(verified, Verification).contains(MARKER));
    for id in [verified, carried] {
        for kind in [Markdown, Json, Entry, Html, DiffMarkdown, DiffJson, Audit] {
            assert!(!desk.export(id, kind).contains(MARKER), "audit {id}, {kind:?}");
        }
        let asked_for = desk.bench.export(id, ExportRequest { kind: Audit, with_private: true }).unwrap().text;
        for text in [asked_for, desk.export(id, Disclosure)] {
            assert!(["MARKER text", "MARKER note", "MARKER_CODE"].iter().all(|part| text.contains(part)));
        }
    }
}

#[test]
fn prose_that_points_at_private_lines_is_warned_of() {
    let (desk, id) = Desk::with_sample();
    make_private(&desk, id);
    let warnings = desk.bench.prepare_export(id, Markdown.into()).unwrap().warnings;
    assert!(
        warnings.iter().any(|warning| warning.starts_with("Rule of Two points at errand/tools/shell.py:14")),
        "{warnings:?}"
    );
}

#[test]
fn a_copy_that_comes_back_without_private_notes_deletes_none() {
    let ((mine, id), theirs) = (Desk::with_sample(), Desk::new());
    make_private(&mine, id);
    let shared = mine.bench.export(id, ExportRequest { kind: Audit, with_private: true }).unwrap().text;
    let their_id = theirs.bench.import(&theirs.file("in.json", &shared), &Default::default()).unwrap().id;
    theirs.edit(their_id, |sheet| sheet.card.name = "Theirs".into());
    mine.bench.import(&mine.file("in.json", &theirs.export(their_id, Audit)), &Default::default()).unwrap();
    assert_eq!((mine.sheet(id).card.name.as_str(), mine.sheet(id).private.len()), ("Theirs", 1));
}

#[test]
fn withheld_evidence_is_left_out_and_a_quoted_secret_is_warned_of() {
    let (desk, id) = Desk::with_sample();
    let key = format!("ghp_{}", "x1".repeat(18));
    desk.edit(id, |sheet| {
        sheet.card.criteria[0].default.ratings.s.evidence.push(crate::support::citation("a.py", "1", &key))
    });
    let warnings = |desk: &Desk| desk.bench.prepare_export(id, Json.into()).unwrap().warnings;
    assert!(warnings(&desk).iter().any(|warning| warning.contains("looks like a secret")));
    desk.edit(id, |sheet| sheet.card.criteria[0].default.ratings.s.withheld = true);
    let told = warnings(&desk).join("\n");
    assert!(told.contains("refuse C1 S: the evidence is withheld") && !told.contains("secret"), "{told}");
    assert!(desk.export(id, Disclosure).contains(&key));
}

#[test]
fn the_verification_report_tells_nothing_of_withheld_evidence() {
    let (desk, sample) = Desk::with_sample();
    let card = desk.file("card.md", &desk.export(sample, Markdown));
    let id = desk.bench.import(&card, &Default::default()).unwrap().id;
    desk.bench.attach(id, &desk.sample_clone(), None).unwrap();
    desk.edit(id, |sheet| {
        sheet.card.criteria[0].default.ratings.s.evidence = vec![crate::support::citation("MARKER.py", "1", "")];
    });
    assert!(desk.export(id, Verification).contains(MARKER));
    desk.edit(id, |sheet| sheet.card.criteria[0].default.ratings.s.withheld = true);
    let report = desk.export(id, Verification);
    assert!(!report.contains(MARKER) && report.contains("## What changed\n\nNothing."), "{report}");
    assert!(desk.bench.prepare_export(id, Audit.into()).unwrap().warnings[0].contains("withheld"));
}

#[test]
fn private_citations_follow_a_re_audit_and_hide_only_their_own_lines() {
    let code = "def a():\n    return check(1)\n\ndef b():\n    return check(1)\n";
    let (repo, desk) = (TestRepo::with(&[("agent.py", code)]), Desk::new());
    let id = desk.bench.start_audit(repo.path(), "HEAD", Some("https://github.com/example/tiny")).unwrap();
    let cite = |line: &str| vec![desk.bench.cite(id, "agent.py", line.parse().unwrap()).unwrap()];
    desk.edit(id, |sheet| sheet.card.criteria[0].default.ratings.s.evidence = cite("5"));
    make_private(&desk, id);
    desk.edit(id, |sheet| sheet.card.criteria[1].default.ratings.s.evidence = cite("2"));
    assert!(desk.export(id, Markdown).contains("agent.py:2"), "equal text on another line stays public");

    repo.commit(&[("agent.py", &format!("import os\n{code}"))]);
    let carried = desk.bench.start_reaudit(id, repo.path(), "HEAD", &Cancel::default()).unwrap();
    assert!(desk.export(carried, Disclosure).contains("agent.py:6"));
    let report = desk.export(carried, Markdown);
    assert!(report.contains("agent.py:3") && !report.contains("agent.py:6"));
}
