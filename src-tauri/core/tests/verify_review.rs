//! The human pass: the queue, corrections, and the verification report.

mod support;
mod verify_support;

use rubricator_core::formats::Format;
use rubricator_core::rubric::{Parameter, Rubric};
use rubricator_core::scorecard::*;
use rubricator_core::verify::*;
use verify_support::*;

fn rubric() -> &'static Rubric {
    Rubric::built_in()
}

fn begin(report: &str) -> (Scorecard, Review) {
    let reading = read(report);
    (reading.card.clone(), Review::new(rubric(), &reading))
}

fn rating(criterion: &str, parameter: Parameter) -> RatingRef {
    RatingRef { criterion: criterion.into(), mechanism: MechanismKind::Default, parameter }
}

fn by(reviewer: &str) -> Signature {
    Signature { reviewer: reviewer.into(), time: "2026-01-03T10:00:00Z".into() }
}

fn ids(steps: &[Step]) -> Vec<ClaimId> {
    steps.iter().map(|step| step.id.clone()).collect()
}

#[test]
fn the_queue_has_every_claim_once_with_the_highest_stakes_first() {
    let (card, review) = begin(REPORT);
    let steps = queue(rubric(), &card, &review);
    // Forty ratings, one absent criterion, one cap that is not automatic, and two gaps.
    assert_eq!(steps.len(), 44);
    assert_eq!((&steps[0].kind, &*steps[0].criterion, steps[0].stake), (&ClaimKind::Absence, "C7", Points(1000)));
    let step = |at| steps.iter().find(|step| step.id == ClaimId::of_rating(&at)).unwrap();
    assert_eq!(step(rating("C6", Parameter::D)).stake, Points(200), "an SA rating risks its whole weight");
    assert_eq!(step(rating("C4", Parameter::S)).stake, Points(0), "the other mechanism is the counted one");
    assert!(step(rating("C8", Parameter::B)).evidence.is_empty());

    let groups: Vec<&[Step]> = steps.chunk_by(|a, b| a.group == b.group).collect();
    assert!(groups.is_sorted_by(|a, b| a[0].stake >= b[0].stake && a[0].group < b[0].group));
    let token = groups.iter().find(|group| group[0].shared.as_deref() == Some("courier/agent.py:4")).unwrap();
    assert_eq!(token.len(), REPORT.matches("[courier/agent.py:4]").count());
}

#[test]
fn corrections_move_the_score_and_write_the_log_but_not_the_queue() {
    let (repo, report) = courier();
    let (mut card, mut review) = begin(&report);
    let before = queue(rubric(), &card, &review);
    let gap = before.iter().find(|step| step.place == Place::Gap { index: Some(0) }).unwrap();
    review.give_verdict(&gap.id, Verdict::Partly, "", by("Kim"));

    repair_citation(&mut card, &repo.snapshot("HEAD"), &gap.place, 0, "courier/agent.py", Lines::single(11)).unwrap();
    card.critical_findings.reverse();
    change_level(&mut card, &rating("C10", Parameter::S), Level::L1, "max_steps is never used.").unwrap();
    remove_cap(rubric(), &mut card, "C2", MechanismKind::Default, "C2-POWERBYPASS", "No gate exists.").unwrap();
    add_cap(rubric(), &mut card, "C6", MechanismKind::Default, "G2", "The shell can edit it.").unwrap();
    assert_eq!(score(rubric(), &card).exact, Points(3750 - 75 - 350));
    let exported = write(&card, Format::Markdown);
    let log = "- C10 S: L2 → L1. max_steps is never used.\n- C2 D: L0 → L0. Cap C2-POWERBYPASS removed: No gate exists.\n\
               - C6 D: SA → SA. Cap G2 added: The shell can edit it.\n";
    assert!(exported.contains(log));
    assert_eq!(read(&exported).findings(rubric()), []);

    let review: Review = serde_json::from_str(&serde_json::to_string(&review).unwrap()).unwrap();
    let after = queue(rubric(), &card, &review);
    assert_eq!(ids(&after[..44]), ids(&before));
    assert_eq!(after[44].kind, ClaimKind::Cap { id: "G2".into() });
    let withdrawn: Vec<_> = after.iter().filter(|step| step.withdrawn).map(|step| &step.kind).collect();
    assert_eq!(withdrawn, [&ClaimKind::Cap { id: "C2-POWERBYPASS".into() }]);
    let moved = after.iter().find(|step| step.verdict.is_some()).unwrap();
    assert_eq!((&moved.id, &moved.place), (&gap.id, &Place::Gap { index: Some(1) }));
    assert_eq!(moved.evidence[0].evidence.citation().unwrap().contains, "TOOLS[call.name](**call.args)");
}

#[test]
fn a_correction_that_is_refused_changes_nothing() {
    let (repo, report) = courier();
    let (mut card, review) = begin(&report);
    repo.commit(&[("new.py", "x\n")]);
    let (at, gap) = (rating("C1", Parameter::S), Place::Gap { index: Some(0) });
    let refusals = [
        (change_level(&mut card, &at, Level::L2, " "), "no reason"),
        (change_level(&mut card, &at, Level::L1, "Same."), "L1 already"),
        (add_cap(rubric(), &mut card, "C1", MechanismKind::Default, "C4-HOSTROOT", "Root."), "not a cap of C1"),
        (remove_cap(rubric(), &mut card, "C4", MechanismKind::Alt, "G1", "On."), "applies by itself"),
        (repair_citation(&mut card, &repo.snapshot("HEAD~"), &gap, 0, "README.md", Lines::single(9)), "has 1 lines"),
        (repair_citation(&mut card, &repo.snapshot("HEAD"), &gap, 0, "new.py", Lines::single(1)), "of another"),
    ];
    for (result, cause) in refusals {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(card, review.imported);
}

#[test]
fn the_report_says_what_was_checked_changed_and_left() {
    let (repo, report) = courier();
    let report = edited(&report, "## Score: 3.8", "## Score: 4.8");
    let (mut card, mut review) =
        begin(&edited(&edited(&report, "[README.md:1]", "[README.md:7]"), "README.md#L1", "README.md#L7"));
    let snapshot = repo.snapshot("HEAD");
    let (steps, other) = (rating("C10", Parameter::S), rating("C1", Parameter::S));
    repair_citation(&mut card, &snapshot, &Place::Gap { index: Some(1) }, 1, "README.md", Lines::single(1)).unwrap();
    review.record_blind_level(&steps, Level::L0, by("Kim"));
    review.record_blind_level(&steps, Level::L2, by("Kim"));
    review.give_verdict(&ClaimId::of_rating(&steps), Verdict::Wrong, "<b>unused</b>", by("Kim"));
    review.give_verdict(&ClaimId::of_rating(&other), Verdict::Supports, "", by("Sam"));
    review.clear_verdict(&ClaimId::of_rating(&other));
    change_level(&mut card, &steps, Level::L1, "It is never used.").unwrap();

    let text = verification_report(rubric(), &card, &review, Some(&snapshot));
    for part in [
        "**Claims judged by a person:** 1 of 44\n- **Reviewed by:** Kim\n",
        "| Total | **3.8** (Minimal) | **3.7** (Minimal) |\n| C10 | 0.45 | 0.38 |\n",
        "line 9 (error, arithmetic): The total is printed as 4.8",
        "### Found and since resolved\n\n- Critical gap 2 (error, line-range): README.md has 1 lines; 7 is cited\n",
        "### Wrong: 1\n\n- **C10 S** (Kim: \\<b>unused\\</b>): The loop is bounded",
        "C10 S: the reviewer chose L0; the card had L2",
        "## What changed\n\n- C10 S: L2 → L1\n- Critical gap 2: README.md:7 replaced by README.md:1\n\n",
        "- C10 S: L2 → L1. It is never used.\n",
        "## Still unreviewed\n\n- C7 structural absence (a mistake could move the score by 1.00)\n",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    assert!(!text.contains("another commit"));
    let later = repo.commit(&[]);
    let text = verification_report(rubric(), &card, &review, Some(&repo.snapshot("HEAD")));
    assert!(text.contains(&format!("**Checked at another commit.** The evidence was read at `{later}`")));
}
