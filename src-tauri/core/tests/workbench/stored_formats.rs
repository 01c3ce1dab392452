//! Files that released versions wrote. Each must open whole in every later one, so none is ever regenerated.

use std::path::{Path, PathBuf};

use rubricator_core::store::{AuditId, Job};
use rubricator_core::workbench::{Arrival, ExportKind};

use crate::Desk;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/stored").join(name)
}

fn assert_verification_is_whole(desk: &Desk, id: AuditId) {
    let view = desk.bench.view(id).unwrap();
    assert_eq!((view.job, view.scores.total.to_string()), (Job::Verify, "2.7".into()));
    assert_eq!(view.sheet.private[0].text, "A private note.");
    let verdicts: Vec<_> = desk.bench.claims(id).unwrap().into_iter().filter_map(|step| step.verdict).collect();
    assert_eq!((verdicts.len(), verdicts[0].signed.reviewer.as_str()), (1, "first reviewer"));
    assert!(desk.export(id, ExportKind::Markdown).contains("- C1 S: L0 → L1. A reason."));
}

fn assert_reaudit_is_whole(desk: &Desk, id: AuditId) {
    let queue = desk.bench.carry_queue(id).unwrap();
    assert!(queue.steps.len() > 20 && desk.export(id, ExportKind::DiffMarkdown).contains("moved"));
}

#[test]
fn a_store_of_version_1_opens_with_its_audits_and_their_history() {
    let mut desk = Desk::new();
    std::fs::copy(fixture("store-v1.sqlite"), desk.home.path().join("audits.sqlite")).unwrap();
    desk.restart();
    assert_eq!(desk.bench.library().unwrap().len(), 3);
    assert_eq!(desk.bench.settings().unwrap().reviewer, "first reviewer");
    assert_eq!(desk.sheet(1).card.headline, "Typed <text> | with\ntwo lines.");
    assert_verification_is_whole(&desk, 2);
    assert_reaudit_is_whole(&desk, 3);

    desk.bench.redo(1).unwrap();
    assert!(desk.sheet(1).tool_server);
    for id in 1..=3 {
        while desk.bench.undo(id).unwrap().is_some() {}
    }
    assert!(desk.sheet(1).card.headline.starts_with("Errand runs"));
}

#[test]
fn portable_audits_of_version_1_open() {
    let desk = Desk::new();
    let [verification, reaudit] = ["verification-v1.audit.json", "reaudit-v1.audit.json"].map(|name| {
        let imported = desk.bench.import(&fixture(name), &Default::default()).unwrap();
        assert_eq!(imported.arrival, Arrival::New);
        imported.id
    });
    assert_verification_is_whole(&desk, verification);
    assert_reaudit_is_whole(&desk, reaudit);
}

#[test]
fn a_newer_or_damaged_portable_audit_is_refused_by_name() {
    let (desk, text) = (Desk::new(), std::fs::read_to_string(fixture("verification-v1.audit.json")).unwrap());
    let refusal =
        |text: &str| format!("{:#}", desk.bench.import(&desk.file("in.json", text), &Default::default()).unwrap_err());
    assert!(refusal(&text.replacen("\"version\": 1", "\"version\": 99", 1)).contains("a newer Rubricator"));
    assert!(refusal(&text[..text.floor_char_boundary(3000)]).contains("is damaged"));
    assert!(refusal(&text.replacen("\"level\": \"L1\"", "\"level\": \"L9\"", 1)).contains("ratings.S.level"));
}
