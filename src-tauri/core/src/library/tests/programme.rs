//! What next, the claims across cards, and the tables.

use serde_json::{Value, json};

use super::*;
use crate::cancel::Cancelled;
use crate::test_support::{citation, search};
use crate::tools::{self, Access};

fn repository() -> TestRepo {
    TestRepo::with(&[("agent.py", "run\n")])
}

/// It scores 2.5 unless it is changed.
fn project<'a>(desk: &'a Desk, repo: &TestRepo, name: &str, change: impl FnOnce(&mut Scorecard)) -> Work<'a> {
    let work = verification_of(desk, repo, |card| {
        card.name = name.into();
        change(card);
    });
    work.problems();
    work
}

fn rate(card: &mut Scorecard, criterion: usize, level: Level) {
    card.criteria[criterion].default.ratings.iter_mut().for_each(|(_, rating)| rating.level = Some(level));
}

/// Each audit's name, and its reasons.
fn ranking(desk: &Desk) -> Vec<String> {
    let in_words = |audit: RankedAudit| {
        let reasons: Vec<_> = audit.reasons.into_iter().map(|reason| reason.text).collect();
        format!("{}: {}", desk.work(audit.id).card().name, reasons.join("; "))
    };
    desk.library.what_next(&Cancel::default()).unwrap().into_iter().map(in_words).collect()
}

fn claims(desk: &Desk, ids: &[AuditId], mut filter: Value) -> Vec<String> {
    for (key, usual) in [("state", "open"), ("words", "")] {
        filter.as_object_mut().unwrap().entry(key).or_insert(usual.into());
    }
    let found = desk.library.find_claims(ids, &serde_json::from_value(filter).unwrap(), &Cancel::default());
    found.unwrap().into_iter().map(|claim| format!("{} {}", claim.audit, claim.title)).collect()
}

fn table(desk: &Desk, ids: &[AuditId], table: LibraryTable) -> String {
    std::fs::read_to_string(desk.library.export_table(ids, table, desk.home.path()).unwrap()).unwrap()
}

#[test]
fn a_score_is_near_a_bands_edge_from_either_side() {
    let repo = repository();
    // 4.5, 4.8 and 5.0, where Moderate begins.
    for (raised, reason) in [(8, ""), (9, "0.2 from Moderate"), (10, "0.1 from Minimal")] {
        let desk = Desk::of("Kim");
        project(&desk, &repo, "Near", |card| (0..raised).for_each(|criterion| rate(card, criterion, Level::L2)));
        assert_eq!(ranking(&desk), [format!("Near: {reason}")]);
    }
}

#[test]
fn points_rest_on_absence_until_a_person_has_judged_it() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C4", Parameter::S));
    let work = project(&desk, &repo, "Absent", |card| rate(card, 3, Level::SA));
    assert_eq!(ranking(&desk), ["Absent: 1.00 points rest on absence"]);
    assert_eq!(claims(&desk, &[work.id], json!({ "level": "SA", "parameter": "S" })), ["1 C4 S"]);
    for parameter in Parameter::ALL {
        work.judge(&RatingRef { parameter, ..at.clone() }, Verdict::Supports);
    }
    assert_eq!(ranking(&desk), ["Absent: "]);
}

#[test]
fn a_level_is_at_odds_with_most_precedents_or_with_a_verified_one() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C1", Parameter::B));
    let odd = project(&desk, &repo, "Odd", |card| card.rating_mut(&at).unwrap().level = Some(Level::L2));
    let ids = [odd.id, project(&desk, &repo, "Two", |_| ()).id, project(&desk, &repo, "Three", |_| ()).id];
    assert_eq!(ranking(&desk), ["Odd: At odds with precedent: C1 B", "Two: ", "Three: "]);
    odd.judge(&at, Verdict::Supports);
    assert_eq!(claims(&desk, &ids, json!({ "only": "at_odds" })), ["2 C1 B", "3 C1 B"]);
}

#[test]
fn failed_evidence_outweighs_a_doubt_and_that_a_point_of_absence() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    project(&desk, &repo, "Plain", |_| ());
    project(&desk, &repo, "Absent", |card| {
        rate(card, 3, Level::SA);
        card.criteria[3].default.ratings.iter_mut().for_each(|(_, rating)| rating.finding = "Nothing runs.".into());
    });
    let doubted = project(&desk, &repo, "Doubted", |_| ());
    let doubt = json!({ "criterion": "C2", "parameter": "S", "verdict": "partly", "reason": "Not always." });
    let access = Access::new(Some(doubted.id), "reader", false);
    assert!(!tools::call(&desk.library, &access, "propose_verdict", doubt, &Cancel::default()).is_error);
    project(&desk, &repo, "Failed", |card| {
        card.criteria[0].default.ratings.s.evidence.push(citation("no.py", "1", "x"))
    });
    let deleted = project(&desk, &repo, "Deleted", |_| ());
    desk.library.set_deleted(&[deleted.id], true).unwrap();
    assert_eq!(
        ranking(&desk),
        [
            "Failed: 1 piece of evidence failed",
            "Doubted: A model doubts 1 claim",
            "Absent: 1.00 points rest on absence",
            "Plain: "
        ]
    );
    assert_eq!(claims(&desk, &[1, 2, 3, 4], json!({ "only": "doubted" })), ["3 C2 S"]);
}

#[test]
fn the_queue_of_a_reaudit_is_not_failed_evidence() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let first = project(&desk, &repo, "Tiny", |card| {
        card.criteria[0].default.ratings.s.evidence = vec![search("rg -n approve", ".", 0)];
    });
    repo.commit(&[("approval.py", "approve()\n")]);
    let second = first.reaudit(repo.path(), "HEAD");
    second.problems();
    let tally = second.row().evidence.unwrap();
    assert_eq!((tally.failed, tally.ok + tally.unchecked), (0, 40));
    assert_eq!(ranking(&desk), ["Tiny: "]);
}

#[test]
fn claims_come_in_the_order_of_the_cards_and_leave_once_judged() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C7", Parameter::S));
    let (first, second) = (project(&desk, &repo, "One", |_| ()), project(&desk, &repo, "Two", |_| ()));
    let every_c7_s =
        |state| claims(&desk, &[second.id, first.id], json!({ "criterion": "C7", "parameter": "S", "state": state }));
    assert_eq!(every_c7_s("open"), ["2 C7 S", "1 C7 S"]);
    second.judge(&at, Verdict::Partly);
    assert_eq!([every_c7_s("open"), every_c7_s("faulted")], [["1 C7 S"], ["2 C7 S"]]);
    assert_eq!(claims(&desk, &[first.id], json!({ "words": "c10 FINDING" })).len(), 4);
    second.write(finding(&at), "It runs *any* \"plug-in\", même là.");
    let words = json!({ "words": "*ANY* \"plug-in MÊME", "state": "any" });
    assert_eq!(claims(&desk, &[first.id, second.id], words), ["2 C7 S"]);
    assert_eq!(claims(&desk, &[first.id, second.id], json!({ "criterion": "C1", "enough": 3 })).len(), 4);
}

#[test]
fn a_stop_ends_the_ranking_and_the_search_for_claims_and_leaves_a_batch_to_resume() {
    let (desk, repo, cancel) = (Desk::of("Kim"), repository(), Cancel::default());
    let ids = [project(&desk, &repo, "One", |_| ()).id];
    cancel.cancel();
    assert!(desk.library.what_next(&cancel).unwrap_err().is::<Cancelled>());
    assert!(desk.library.find_claims(&ids, &ClaimFilter::default(), &cancel).unwrap_err().is::<Cancelled>());
    assert_eq!(desk.library.check_many(&ids, &cancel, |_| ()).left, ids);
}

#[test]
fn error_rates_count_the_cards_with_verdicts_and_pass_over_a_damaged_one() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let works = ["Judged", "Damaged", "Untouched"].map(|name| project(&desk, &repo, name, |_| ()));
    for (parameter, verdict) in Parameter::ALL.into_iter().zip([Verdict::Wrong, Verdict::Wrong, Verdict::Partly]) {
        works[0].judge(&rating("C1", parameter), verdict);
    }
    works[1].judge(&rating("C1", Parameter::S), Verdict::Supports);
    let ids = works.map(|work| work.id);
    assert_eq!(desk.library.error_rates(&ids).unwrap()[0].percent_wrong, Some(50));

    let store = rusqlite::Connection::open(desk.home.path().join("audits.sqlite")).unwrap();
    store.execute("UPDATE documents SET document = '{' WHERE audit = ?", [works[1].id]).unwrap();
    let rates = table(&desk, &ids, LibraryTable::ErrorRates);
    let lines: Vec<_> = rates.lines().collect();
    assert!(lines[1].ends_with(",4,3,1,2,67") && lines[2].ends_with(",4,0,0,0,"), "{rates}");
    assert!(works[1].row().failure.unwrap().starts_with("audit 2 is damaged"));
}

#[test]
fn a_name_in_the_table_of_audits_stays_text() {
    let (desk, repo) = (Desk::of("@Kim"), repository());
    let work = project(&desk, &repo, "=SUM(1,\"2\")", |_| ());
    work.judge(&rating("C1", Parameter::S), Verdict::Wrong);
    let audits = table(&desk, &[work.id, 999], LibraryTable::Audits);
    let [_, record] = Vec::from_iter(audits.lines()).try_into().unwrap();
    assert!(
        record.starts_with("1,\"'=SUM(1,\"\"2\"\")\",https:") && record.contains(",40,1,0,1,0,'@Kim,0.25"),
        "{record}"
    );
}
