use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rubricator_core::rubric::Parameter;
use rubricator_core::scorecard::{Level, Scorecard};
use rubricator_core::store::AuditId;
use rubricator_core::store::merge::{Choices, MergeSide, merge};
use rubricator_core::verify::Verdict;
use rubricator_core::workbench::{Arrival, ExportKind, Imported};

use crate::Desk;
use crate::support::{citation, finished_card};

fn hand_over(from: (&Desk, AuditId), to: &Desk) -> Imported {
    to.bench.import(&to.file("in.json", &from.0.export(from.1, ExportKind::Audit)), &Choices::new()).unwrap()
}

#[test]
fn copies_that_pass_back_and_forth_keep_every_edit() {
    let ((mine, my_id), theirs) = (Desk::with_sample(), Desk::new());
    let file = mine.export(my_id, ExportKind::Audit);
    assert_eq!(file, mine.export(my_id, ExportKind::Audit), "the file is stable");
    assert!(!file.contains(mine.home.path().to_str().unwrap()));
    let their_id = hand_over((&mine, my_id), &theirs).id;
    assert_eq!(theirs.sheet(their_id), mine.sheet(my_id));

    for round in 1..=3 {
        mine.edit(my_id, |sheet| sheet.card.headline = format!("Mine {round}"));
        theirs.edit(their_id, |sheet| sheet.card.limitations.push(format!("Theirs {round}")));
        theirs.edit(their_id, |sheet| sheet.card.version = format!("v{}", round % 2));
        assert_eq!(hand_over((&theirs, their_id), &mine).arrival, Arrival::Merged);
        assert_eq!(hand_over((&mine, my_id), &theirs).arrival, Arrival::Merged);
        assert_eq!(theirs.sheet(their_id), mine.sheet(my_id));
    }
    let card = mine.sheet(my_id).card;
    assert_eq!((card.headline.as_str(), card.version.as_str(), card.limitations.len()), ("Mine 3", "v1", 5));
    assert_eq!(mine.bench.import(&mine.file("old.json", &file), &Choices::new()).unwrap().arrival, Arrival::Known);
}

#[test]
fn a_merge_that_was_undone_can_be_made_again() {
    let ((mine, my_id), theirs) = (Desk::with_sample(), Desk::new());
    let their_id = hand_over((&mine, my_id), &theirs).id;
    theirs.edit(their_id, |sheet| sheet.card.name = "Theirs".into());
    hand_over((&theirs, their_id), &mine);
    mine.bench.undo(my_id).unwrap();
    assert_eq!(hand_over((&theirs, their_id), &mine).arrival, Arrival::Merged);
    assert_eq!(mine.sheet(my_id).card.name, "Theirs");
}

#[test]
fn two_reviewers_who_import_one_card_can_merge_their_verdicts() {
    let (author, id) = Desk::with_sample();
    let card = author.file("card.md", &author.export(id, ExportKind::Markdown));
    let desks = [Desk::new(), Desk::new()];
    let ids = [0, 1].map(|n| {
        let id = desks[n].bench.import(&card, &Choices::new()).unwrap().id;
        desks[n].bench.give_verdict(id, &desks[n].bench.claims(id).unwrap()[n].id, Some(Verdict::Wrong), "").unwrap();
        id
    });
    desks[1].bench.attach(ids[1], &author.sample_clone(), None).unwrap();
    assert_eq!(hand_over((&desks[1], ids[1]), &desks[0]).arrival, Arrival::Merged);
    assert_eq!(desks[0].bench.claims(ids[0]).unwrap().iter().filter(|step| step.verdict.is_some()).count(), 2);
}

#[test]
fn independent_audits_are_compared_and_reconciled() {
    let (desk, first) = Desk::with_sample();
    let second = desk.bench.add_sample().unwrap();
    desk.edit(second, |sheet| {
        let ratings = &mut sheet.card.criteria[0].default.ratings;
        (ratings.s.level, ratings.b.level) = (Some(Level::L1), Some(Level::L3));
        ratings.s.evidence.push(citation("README.md", "1", "Errand"));
        sheet.card.criteria[1].default.caps.clear();
    });
    let agreement = desk.bench.compare(first, second).unwrap().agreement.unwrap();
    assert_eq!((agreement.compared, agreement.exact, agreement.within_one), (40, 38, 39));

    let clashes = desk.bench.reconcile(first, second, &Choices::new()).unwrap().clashes;
    assert_eq!(clashes.len(), 3, "two levels and a cap");
    let choices = clashes.into_iter().map(|clash| (clash.path, MergeSide::Theirs)).collect();
    let third = desk.bench.reconcile(first, second, &choices).unwrap().id.unwrap();
    assert_eq!(desk.sheet(third).card, desk.sheet(second).card);
}

#[test]
fn unfinished_re_audits_are_not_reconciled() {
    let (desk, id) = Desk::with_sample();
    let [first, second] =
        [(); 2].map(|()| desk.bench.start_reaudit(id, &desk.sample_clone(), "v0.2.0", &Default::default()).unwrap());
    let error = desk.bench.reconcile(first, second, &Choices::new()).err().unwrap();
    assert!(error.to_string().contains("evidence from its old commit"));
}

#[test]
fn an_edit_to_a_removed_item_does_not_land_on_its_neighbour() {
    let fix = |summary: &str, level: u8| serde_json::json!({"criterion": "C4", "summary": summary, "to_level": level});
    let (base, mine, theirs) =
        (vec![fix("A", 2), fix("B", 2)], vec![fix("B, reworded", 2)], vec![fix("A", 3), fix("B", 2)]);
    let merged = merge(&base, &mine, &theirs, &Choices::new()).unwrap();
    assert_eq!((merged.value, merged.clashes.len()), (mine, 1));
}

#[test]
fn a_deleted_card_comes_back_when_it_is_opened_but_not_with_its_folder() {
    let (desk, sample) = Desk::with_sample();
    let card = desk.file("cards/card.md", &desk.export(sample, ExportKind::Markdown));
    let id = desk.bench.import(&card, &Choices::new()).unwrap().id;
    let is_deleted = || desk.bench.library().unwrap().iter().any(|audit| audit.id == id && audit.deleted);
    desk.bench.set_deleted(&[id], true).unwrap();
    desk.bench.import_folder(card.parent().unwrap(), &Default::default(), |_, _| ()).unwrap();
    assert!(is_deleted());
    desk.bench.import(&card, &Choices::new()).unwrap();
    assert!(!is_deleted());
}

/// Applies one edit that leaves `mark` in the card, or else takes something out or moves it.
fn apply(card: &mut Scorecard, (kind, criterion, at): (u8, usize, usize), mark: String) {
    let rating = &mut card.criteria[criterion].default.ratings[Parameter::S];
    let (evidence, limitations) = (rating.evidence.len(), card.limitations.len());
    match kind {
        0 => rating.finding = mark,
        1 => rating.evidence.insert(at % (evidence + 1), citation(&mark, "1", "")),
        2 if evidence > 0 => *rating.evidence[at % evidence].note_mut() = mark,
        3 if evidence > 0 => _ = rating.evidence.remove(at % evidence),
        4 => rating.evidence.reverse(),
        5 => card.limitations.insert(at % (limitations + 1), mark),
        6 if limitations > 0 => card.limitations[at % limitations] = mark,
        _ => card.headline = mark,
    }
}

fn marks(json: &str, prefix: &str) -> std::collections::BTreeSet<String> {
    json.split('"').filter(|part| part.starts_with(prefix)).map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_edit_is_in_the_result_or_in_a_clash(edits in prop::array::uniform2(prop::collection::vec((0..8u8, 0..2usize, 0..4usize), 0..6))) {
        let mut base = finished_card("");
        for (index, criterion) in base.criteria.iter_mut().enumerate() {
            criterion.default.ratings.s.evidence = (0..3).map(|n| citation(&format!("base-{index}-{n}"), "1", "")).collect();
        }
        let [mine, theirs] = [0, 1].map(|side| {
            let mut card = base.clone();
            edits[side].iter().enumerate().for_each(|(n, &edit)| apply(&mut card, edit, format!("edit-{side}-{n}")));
            card
        });
        let merged = merge(&base, &mine, &theirs, &Choices::new()).unwrap();
        let [base_json, my_json, their_json, result] = [&base, &mine, &theirs, &merged.value].map(|card| serde_json::to_string(card).unwrap());
        let shown = result.clone() + &serde_json::to_string(&merged.clashes).unwrap();

        prop_assert_eq!(marks(&shown, "edit-"), marks(&(my_json.clone() + &their_json), "edit-"));
        let kept_by_both = &marks(&my_json, "base-") & &marks(&their_json, "base-");
        prop_assert!(kept_by_both.is_subset(&marks(&result, "base-")));
        if merged.clashes.is_empty() {
            prop_assert_eq!(marks(&result, "base-"), kept_by_both, "a removal is an edit too");
            prop_assert!(marks(&base_json, "base-").iter().all(|mark| result.matches(mark.as_str()).count() <= 1), "nothing is doubled");
        }
        let choices = merged.clashes.iter().map(|clash| (clash.path.clone(), MergeSide::Theirs)).collect();
        prop_assert!(merge(&base, &mine, &theirs, &choices).unwrap().clashes.is_empty());
    }
}
