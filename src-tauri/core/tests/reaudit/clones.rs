//! Clones that lack commits or blobs.

use rubricator_core::reaudit::{ChangedBy, Surroundings};
use rubricator_core::snapshot::Repository;
use rubricator_core::suggest::Rules;

use super::*;

fn edited() -> String {
    format!("# v2\n{}", RUNNER.replace("300", "30"))
}

fn why_unknown(carry: &Carry, old: &Snapshot, new: &Snapshot) -> String {
    let id = carry.citations.keys().next().unwrap();
    match reaudit::changed_by(carry, id, Some(old), new, &Cancel::default()).unwrap() {
        ChangedBy::Unknown { why } => why,
        other => panic!("{other:?}"),
    }
}

#[test]
fn without_the_old_commit_the_kept_text_or_the_quote_is_used() {
    let done = Reaudit::of(&[("a.py", RUNNER)], &[("a.py", &edited())], &[]);
    let mut card = card_citing(&done.old.commit().id, &["a.py:11"]);
    let captured = [3, 7, 8].map(|line| Evidence::Citation(done.old.cite("a.py", Lines::single(line)).unwrap()));
    evidence_mut(&mut card, &strength()).extend(captured);
    evidence_mut(&mut card, &strength()).push(support::citation("a.py", "12", "open(path)"));

    let (new_card, carry) = reaudit::carry(&card, None, &done.new, &Cancel::default()).unwrap();
    let outcomes = [7, 3, 8, 12, 11].map(|line| outcome(carried(&carry, &format!("a.py:{line}"))));
    let expected =
        ["moved a.py:8", "edited a.py:4", "ambiguous [a.py:9] [a.py:14]", "ambiguous [a.py:13]", "unchecked [a.py:11]"];
    assert_eq!(outcomes, expected);
    assert_eq!(carried(&carry, "a.py:7").surroundings, Surroundings::Unknown);
    assert!(carry.missing[0].contains("is not in this clone"));
    assert_eq!(places(&reaudit::exportable(&new_card, &carry).0), ["a.py:8"]);

    let id = carry.citations.keys().find(|id| id.starts_with("a.py:3@")).unwrap();
    let view = reaudit::side_by_side(&carry, id, None, &done.new, None).unwrap();
    let changed: Vec<_> =
        view.rows.iter().filter(|row| row.changed).map(|row| row.old.as_ref().unwrap().number).collect();
    assert_eq!(changed, [3]);
}

#[test]
fn a_missing_blob_is_unchecked_and_named_while_the_rest_goes_on() {
    let repo = TestRepo::empty();
    let mut card =
        card_citing(&repo.commit(&[("a.py", RUNNER), ("b.py", "import secrets\n")]), &["a.py:7", "a.py:11", "b.py:1"]);
    evidence_mut(&mut card, &strength()).push(support::search("rg secrets", ".", 1));
    repo.commit(&[("a.py", &edited().replace("    check_allowed(path)\n", "")), ("b.py", "import secrets, os\n")]);
    repo.lose_blob("HEAD:b.py");
    let done = Reaudit::carrying(repo, &card, "HEAD");
    // The line that left a.py may be in the file that cannot be read.
    assert_eq!(
        ["a.py:7", "a.py:11", "b.py:1"].map(|place| done.outcome(place)),
        ["moved a.py:8", "unchecked", "unchecked"]
    );
    assert!(done.carry.missing.contains(&"1 citation unchecked. b.py is not in this clone.".to_owned()));
    assert_eq!(done.carry.searches["rg secrets in ."].new_hits, None);
}

#[test]
fn a_missing_blob_on_the_way_is_never_blamed_on_another_commit() {
    let repo = TestRepo::empty();
    let card = card_citing(&repo.commit(&[("a.py", RUNNER)]), &["a.py:3"]);
    repo.commit(&[("a.py", &RUNNER.replace("300", "30"))]);
    repo.commit(&[("a.py", &edited())]);
    repo.lose_blob("HEAD~:a.py");
    let done = Reaudit::carrying(repo, &card, "HEAD");
    assert!(why_unknown(&done.carry, &done.old, &done.new).starts_with("This clone lacks a.py as it was at"));
}

#[test]
fn a_partial_clone_with_only_the_new_blobs_still_carries_files_that_did_not_change() {
    let repo = TestRepo::empty();
    let card = card_citing(&repo.commit(&[("a.py", RUNNER), ("b.py", "import secrets\n")]), &["a.py:7", "b.py:1"]);
    repo.commit(&[("a.py", &edited())]);
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    repo.git(&["clone", "-q", "--filter=blob:none", &format!("file://{}", repo.path().display()), "partial"]);
    let partial = Repository::open(&repo.path().join("partial")).unwrap();
    let [old, new] = ["HEAD~", "HEAD"].map(|revision| partial.snapshot(revision).unwrap());
    let (_, mut carry) = reaudit::carry(&card, Some(&old), &new, &Cancel::default()).unwrap();
    assert_eq!(carry.citations.values().map(outcome).collect::<Vec<_>>(), ["unchecked [a.py:7]", "same b.py:1"]);
    assert!(carry.missing[0].contains("At the old commit, a.py is not in this clone"));
    reaudit::add_leads(&mut carry, Rules::built_in(), Some(&old), &new, &[], &Cancel::default()).unwrap();
    assert!(carry.leads.is_empty());
}

#[test]
fn two_shallow_clones_carry_in_full_and_say_that_history_is_missing() {
    let repo = TestRepo::empty();
    let card = card_citing(&repo.commit(&[("a.py", RUNNER)]), &["a.py:3", "a.py:7"]);
    let shallow = || {
        let clone = tempfile::tempdir().unwrap();
        support::git(clone.path(), &["clone", "-q", "--depth=1", &format!("file://{}", repo.path().display()), "."]);
        (Repository::open(clone.path()).unwrap().snapshot("HEAD").unwrap(), clone)
    };
    let (old, _old_clone) = shallow();
    repo.commit(&[("a.py", &edited())]);
    let (new, _new_clone) = shallow();
    let (_, carry) = reaudit::carry(&card, Some(&old), &new, &Cancel::default()).unwrap();
    assert_eq!(carry.citations.values().map(outcome).collect::<Vec<_>>(), ["edited a.py:4", "moved a.py:8"]);
    assert!(why_unknown(&carry, &old, &new).contains("history between the two commits"));
}
