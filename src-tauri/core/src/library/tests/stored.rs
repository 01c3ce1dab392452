//! Files of format version 2, which are never regenerated. The tests of version 1 go through the released front.

use super::*;

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/stored").join(name)
}

fn assert_is_whole(work: Work<'_>) {
    let report = work.export(ExportKind::Verification);
    assert!(report.contains("As judged: L0") && report.contains("Corrected to: The `true` sentence. L1"), "{report}");
    assert_eq!(work.claim(&ClaimId::of_rating(&rating("C2", Parameter::S))).note, "No verdict <yet>.");

    let view = work.view();
    let added_gap = view.item_ids.gaps.last().unwrap();
    assert_eq!(work.claim(added_gap).queued.step.verdict.unwrap().verdict, Verdict::Supports);
    assert_eq!(view.sheet.private[0].evidence.len(), 1);

    let dismissed: Vec<_> = work.problems().into_iter().filter_map(|problem| problem.dismissal).collect();
    assert_eq!((dismissed.len(), dismissed[0].reason.as_str()), (1, "A reason to dismiss."));
}

fn attach_sample(work: Work<'_>) {
    work.desk.sample();
    work.handle().attach(&work.desk.sample_clone(), None).unwrap();
}

#[test]
fn a_store_of_version_2_opens_with_its_audits_and_their_history() {
    let home = tempfile::tempdir().unwrap();
    std::fs::copy(fixture("store-v2.sqlite"), home.path().join("audits.sqlite")).unwrap();
    let desk = Desk { library: Library::open(home.path()).unwrap(), home };
    let work = desk.work(2);
    attach_sample(work);
    assert_is_whole(work);
    while work.handle().undo().unwrap().label.is_some() {}
    assert_eq!(work.card().rating(&rating("C1", Parameter::S)).unwrap().level, Some(Level::L0));
}

#[test]
fn a_portable_audit_of_version_2_opens() {
    let desk = Desk::of("first reviewer");
    let work = desk.work(desk.import(&std::fs::read_to_string(fixture("verification-v2.audit.json")).unwrap()).id);
    attach_sample(work);
    assert_is_whole(work);
}
