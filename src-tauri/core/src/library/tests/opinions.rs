//! Several reviewers' verdicts on one claim, and what a merge tells.

use super::*;
use crate::audit::opinions::Stance;

fn stances(work: Work<'_>, at: &RatingRef) -> Vec<String> {
    let on_it = work.view().verdicts.into_iter().filter(|verdict| verdict.claim == ClaimId::of_rating(at));
    on_it.map(|it| format!("{} {} {}", it.signed.reviewer, it.stance, it.note).trim().to_owned()).collect()
}

fn judge_with_note(work: Work<'_>, at: &RatingRef, verdict: Verdict, note: &str) {
    work.write(TextField::VerdictNote { claim: ClaimId::of_rating(at) }, note);
    work.judge(at, verdict);
}

#[test]
fn unsure_replaces_the_reviewers_verdict_keeps_its_note_and_leaves_the_claim_open() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let (work, claim) = (desk.verification(), ClaimId::of_rating(&at));
    judge_with_note(work, &at, Verdict::Supports, "Who calls it?");
    work.edit(Edit::Unsure { claim: claim.clone() });
    assert_eq!(stances(work, &at), ["Kim unsure Who calls it?"]);
    assert!(work.claim(&claim).queued.is_open);
    assert!(work.export(ExportKind::Verification).contains("### Unsure: 1\n\n- **C1 S**, unsure (Kim: Who calls it?)"));

    work.judge(&at, Verdict::Partly);
    assert_eq!(stances(work, &at), ["Kim partly Who calls it?"]);
}

#[test]
fn a_colleagues_verdict_stays_beside_a_later_one_and_leads_again_when_that_is_taken_back() {
    let (mine, theirs, at) = (Desk::of("Kim"), Desk::of("Sam"), rating("C1", Parameter::S));
    let work = mine.verification();
    judge_with_note(work, &at, Verdict::Wrong, "No.");
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.judge(&at, Verdict::Supports);
    assert_eq!(stances(copy, &at), ["Sam supports", "Kim wrong No."]);

    for _click in 0..2 {
        copy.edit(Edit::Verdict { claim: ClaimId::of_rating(&at), verdict: None });
    }
    assert_eq!(copy.claim(&ClaimId::of_rating(&at)).queued.step.verdict.unwrap().note, "No.");
    assert_eq!(stances(copy, &at), ["Kim wrong No."]);
}

#[test]
fn later_support_hides_no_fault_from_the_library() {
    let (mine, theirs, at) = (Desk::of("Kim"), Desk::of("Sam"), rating("C1", Parameter::S));
    let work = mine.verification();
    work.judge(&at, Verdict::Wrong);
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.judge(&at, Verdict::Supports);
    let count = |state: &str| copy.found_claims(serde_json::json!({ "state": state, "words": "" })).len();

    let figures = copy.row().figures;
    assert_eq!((figures.claims.judged, figures.claims.wrong), (1, 1));
    assert_eq!(Vec::from_iter(figures.reviewers), ["Kim", "Sam"]);
    assert_eq!((count("faulted"), count("disputed"), copy.overall_verdict(&at).unwrap().vouches()), (1, 1, false));

    copy.write(finding(&at), "The true sentence.");
    copy.judge(&at, Verdict::Supports);
    assert_eq!((count("faulted"), count("disputed"), copy.overall_verdict(&at).unwrap().vouches()), (1, 0, true));
}

#[test]
fn settling_a_clash_erases_no_dissent_and_agreement_is_no_clash() {
    let (mine, theirs) = (Desk::of("Kim"), Desk::of("Sam"));
    let [disputed, agreed] = [Parameter::S, Parameter::C].map(|parameter| rating("C1", parameter));
    let work = mine.verification();
    let copy = theirs.work(work.send_to(&theirs).id);
    judge_with_note(work, &disputed, Verdict::Supports, "Yes.");
    judge_with_note(copy, &disputed, Verdict::Wrong, "No.");
    for reviewer in [work, copy] {
        reviewer.judge(&agreed, Verdict::Supports);
    }

    let clashes = copy.send_to(&mine).clashes;
    assert_eq!((clashes.len(), &*clashes[0].title()), (1, "Verdict on C1 S"));
    assert_eq!(clashes[0].sides_in_words(), ["Supports, by Kim: Yes.", "Wrong, by Sam: No."]);
    let choices = [(clashes[0].path.clone(), MergeSide::Mine)].into();
    mine.library.import(&mine.file("in", &copy.export(ExportKind::Audit)), &choices).unwrap();
    assert_eq!(stances(work, &disputed), ["Kim supports Yes.", "Sam wrong No."]);
    assert_eq!(stances(work, &agreed), ["Kim supports", "Sam supports"]);
    assert!(work.export(ExportKind::Verification).contains("### Dissent: 1\n\n- **C1 S**, wrong (Sam: No.)"));

    assert_eq!(work.send_to(&theirs).arrival, Arrival::Merged);
    assert_eq!(stances(copy, &disputed), stances(work, &disputed));
}

#[test]
fn a_verdict_that_does_not_lead_gives_no_private_evidence_away() {
    let (desk, at) = (Desk::of("Kim"), rating("C1", Parameter::S));
    let work = desk.verification();
    let cited = work.cite(&Place::Rating(at.clone()), "errand/memory.py", "2", "A secret note.");
    work.edit(Edit::Unsure { claim: ClaimId::of_rating(&at) });
    work.edit(Edit::MakePrivate { at: cited });
    assert_eq!(work.view().verdicts[0].stance, Stance::Unsure);
    for (kind, text) in work.public_outputs() {
        assert!(!text.contains("A secret note."), "{kind:?}");
    }
}

#[test]
fn a_merge_tells_what_it_brought_and_the_score_before_and_after() {
    let (mine, theirs, at) = (Desk::of("Kim"), Desk::of("Sam"), rating("C10", Parameter::D));
    let work = mine.verification();
    let copy = theirs.work(work.send_to(&theirs).id);
    copy.edit(level(&at, Level::L0, Some("A flag sets it.")));
    judge_with_note(copy, &at, Verdict::Wrong, "A flag sets it.");
    copy.judge(&rating("C1", Parameter::S), Verdict::Supports);

    let file = mine.file("in", &copy.export(ExportKind::Audit));
    let account = mine.library.receive(&file, &Default::default()).unwrap().merge.unwrap();
    let (before, after) = account.totals.unwrap();
    assert_eq!(format!("{before} {after}"), "2.6 2.5");
    assert_eq!(account.changes[0], "C10 D: L2 → L0");
    assert_eq!(account.verdicts, ["Sam judged C10 D wrong: A flag sets it.", "Sam supports 1 claim"]);
}
