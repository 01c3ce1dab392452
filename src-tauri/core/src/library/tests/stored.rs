//! Files of format versions 2 to 4, which are never regenerated. The tests of version 1 go through the released front.

use super::*;
use crate::audit::challenge::ChallengeState;
use crate::inventory::{Amendments, ControlRole};
use crate::rubric::ProjectKind;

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

fn desk_with_store(name: &str) -> Desk {
    let home = tempfile::tempdir().unwrap();
    std::fs::copy(fixture(name), home.path().join("audits.sqlite")).unwrap();
    Desk { library: Library::open(home.path()).unwrap(), home }
}

/// An open proposal must stay open: its fingerprint is part of the format.
fn assert_has_its_proposals(work: Work<'_>) {
    let listed = work.handle().proposals_as_json().unwrap();
    let column = |key: &str| listed.iter().take(19).map(|it| it[key].as_str().unwrap()).collect::<Vec<_>>().join(" ");
    assert_eq!(column("state"), format!("accepted rejected outdated{}", " open".repeat(16)));
    assert_eq!(
        column("kind"),
        "verdict verdict verdict verdict rating evidence rating opt_in cap gap text limitation tip category \
         tool_server surface rule_of_two fix setup_step"
    );
    assert_eq!((&listed[0]["decision"]["by"], &listed[4]["blind"]), (&"first reviewer".into(), &true.into()));

    work.edit(Edit::Decide { proposals: vec![4], choice: Choice::Accept, near: None });
    assert_eq!(work.card().rating(&rating("C6", Parameter::B)).unwrap().finding, "No `sandbox`.");
}

fn assert_has_its_amendments(work: Work<'_>) {
    let Amendments { controls, added, struck } = work.view().amendments;
    assert_eq!((controls[0].role, &*controls[0].function.name), (ControlRole::Gate, "approve"));
    assert_eq!((&*added[0].at.name, added[0].with_siblings), ("shell", true));
    assert_eq!((&*struck[0].file, struck[0].line), ("errand/agent.py", 9));
}

/// A held step must stay held, and outdated wording outdated: their fingerprints are part of the format.
fn assert_has_its_working_notes(work: Work<'_>) {
    let view = work.view();
    assert_eq!(view.project_kind, Some(ProjectKind::Framework));
    assert_eq!(work.pins(), ["errand/agent.py:30-31 A <pin>."]);
    assert_eq!(view.read_files, ["errand/memory.py"]);
    assert_eq!(noted_label(&work.evidence_of_cap(&cap_holder("C9", "G2"))[0]), "errand/agent.py:30-31 A <pin>.");
    let settled = view.challenges.iter().map(|step| step.state).filter(|state| *state != ChallengeState::Open);
    assert_eq!(settled.collect::<Vec<_>>(), [ChallengeState::Held, ChallengeState::Changed]);
    assert_eq!(view.outdated.iter().filter(|wording| wording.at == rating("C2", Parameter::S)).count(), 3);
}

#[test]
fn a_store_of_version_4_opens_with_its_working_notes() {
    assert_has_its_working_notes(desk_with_store("store-v4.sqlite").work(1));
}

#[test]
fn a_portable_audit_of_version_4_opens_with_its_working_notes() {
    let desk = Desk::of("second reviewer");
    let imported = desk.import(&std::fs::read_to_string(fixture("score-v4.audit.json")).unwrap());
    assert_has_its_working_notes(desk.work(imported.id));
}

#[test]
fn a_portable_audit_of_version_4_opens_with_every_reviewers_verdict() {
    let desk = Desk::of("third reviewer");
    let work = desk.work(desk.import(&std::fs::read_to_string(fixture("dissent-v4.audit.json")).unwrap()).id);
    let verdicts = work.view().verdicts;
    let told: Vec<_> = verdicts.iter().map(|it| format!("{} {} {}", it.claim, it.stance, it.note)).collect();
    assert_eq!(told, ["C1 S supports ", "C1 S wrong A <note>.", "C1 C unsure "]);
}

/// An outdated note must stay in the queue: its fingerprint is part of the format.
#[test]
fn a_portable_audit_of_version_4_opens_with_its_carried_verdicts_and_outdated_text() {
    let desk = Desk::of("third reviewer");
    let view = desk.work(desk.import(&std::fs::read_to_string(fixture("reaudit-v4.audit.json")).unwrap()).id).view();
    let carried: Vec<_> = view.earlier_verdicts.iter().map(|it| (&*it.title, it.lapse.is_none())).collect();
    assert_eq!(carried, [("C1 S", true), ("C1 S", true), ("C1 C", false)]);
    let steps: Vec<_> = view.prose_steps.iter().map(|step| (&*step.title, step.is_open)).collect();
    assert_eq!(steps, [("Note on a search", true), ("Text about sandbox.py", false)]);
}

/// A dismissed lead must stay dismissed: its key is part of the format.
#[test]
fn a_store_of_version_4_opens_with_its_amendments_and_leads() {
    let desk = desk_with_store("store-v4.sqlite");
    let work = desk.work(2);
    assert_has_its_amendments(work);
    let (leads, dismissed) = (work.handle().leads().unwrap().leads, work.view().scans.dismissed);
    let states: Vec<_> = leads.iter().map(|it| (dismissed.contains(&it.key), it.lead.is_suppressed)).collect();
    assert_eq!(states, [(true, false), (false, true)]);
}

#[test]
fn a_portable_audit_of_version_4_opens_with_its_amendments() {
    let desk = Desk::of("second reviewer");
    let imported = desk.import(&std::fs::read_to_string(fixture("verification-v4.audit.json")).unwrap());
    assert_has_its_amendments(desk.work(imported.id));
}

#[test]
fn a_store_of_version_3_opens_with_its_proposals() {
    let desk = desk_with_store("store-v3.sqlite");
    attach_sample(desk.work(2));
    assert_has_its_proposals(desk.work(2));
    let last = |id| desk.work(id).handle().proposals_as_json().unwrap().pop().unwrap();
    assert_eq!((&last(2)["kind"], &last(2)["state"]), (&"private_note".into(), &"open".into()));
    assert_eq!((&last(3)["kind"], &last(3)["state"]), (&"step".into(), &"open".into()));
}

#[test]
fn a_portable_audit_of_version_3_opens_with_its_proposals() {
    let desk = Desk::of("second reviewer");
    let work = desk.work(desk.import(&std::fs::read_to_string(fixture("verification-v3.audit.json")).unwrap()).id);
    attach_sample(work);
    assert_has_its_proposals(work);
}

#[test]
fn a_store_of_version_2_opens_with_its_audits_and_their_history() {
    let desk = desk_with_store("store-v2.sqlite");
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
