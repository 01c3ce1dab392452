//! Giving many audits their clones, and what their rows keep of them.

use std::path::Path;

use super::*;
use crate::test_support::git;

fn repository() -> TestRepo {
    TestRepo::with(&[("agent.py", "run(task)\n")])
}

fn clone_into(folder: &Path, repo: &TestRepo, name: &str, options: &[&str]) -> PathBuf {
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    git(folder, &[&["clone", "-q"], options, &[&format!("file://{}", repo.path().display()), name]].concat());
    folder.join(name).canonicalize().unwrap()
}

impl Work<'_> {
    /// How much of its evidence holds, fails and is unchecked.
    fn check(self) -> [u32; 3] {
        self.desk.library.check_many(&[self.id], &Cancel::default(), |_| ());
        self.row().evidence.map(|tally| [tally.ok, tally.failed, tally.unchecked]).unwrap()
    }

    fn drift_at(self, revision: Option<&str>) -> String {
        self.desk.library.drift_of_many(&[self.id], revision, &Cancel::default(), |_| ()).1.remove(0).1.to
    }
}

fn attach(desk: &Desk, folder: &Path) -> (Vec<AuditId>, Vec<AuditId>) {
    let attached = desk.library.attach_clones(folder, &Cancel::default(), |_| ()).unwrap();
    (attached.ending.done, attached.unmatched)
}

#[test]
fn what_was_found_at_a_stand_in_is_forgotten_with_it() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let work = verification_of(&desk, &repo, |_| ());
    let other = TestRepo::with(&[("other.py", "pass\n")]);
    repo.commit(&[("agent.py", "stop()\n")]);
    for stand_in in [other.path(), repo.path()] {
        work.handle().attach(stand_in, Some("HEAD")).unwrap();
        assert!(work.row().evidence.is_none());
        work.drift_at(None);
        assert_eq!((work.check(), work.row().drift.is_some()), ([0, 40, 0], true));

        assert_eq!(attach(&desk, repo.path()).0, [work.id]);
        let row = work.row();
        assert_eq!((row.evidence, row.drift, row.is_stand_in, row.audit.summary.errors), (None, None, false, 0));
        assert_eq!(work.check(), [40, 0, 0]);
    }
    work.handle().attach(repo.path(), None).unwrap();
    assert!(work.row().evidence.is_some(), "the same clone again changes nothing");
}

#[test]
fn a_complete_clone_is_preferred_and_takes_the_place_of_a_partial_one() {
    let (desk, repo, clones) = (Desk::of("Kim"), repository(), tempfile::tempdir().unwrap());
    let work = verification_of(&desk, &repo, |_| ());
    let blobless = clone_into(clones.path(), &repo, "a", &["--bare", "--filter=blob:none"]);
    work.handle().attach(&blobless, None).unwrap();
    assert_eq!(work.check(), [0, 0, 40]);
    assert_eq!(attach(&desk, clones.path()), (vec![], vec![]));

    clone_into(clones.path(), &repo, "b", &["--filter=blob:none"]);
    let complete = clone_into(clones.path(), &repo, "c", &[]);
    let found = find_clones(clones.path(), [work.card().pinned_commit], &Cancel::default()).unwrap();
    assert_eq!(Vec::from_iter(found.by_commit.into_values()), [complete]);
    assert_eq!(attach(&desk, clones.path()).0, [work.id]);
    assert_eq!(work.check(), [40, 0, 0]);
}

#[test]
fn the_row_has_the_drift_at_the_newest_commit_wherever_head_is() {
    let (desk, repo, clones) = (Desk::of("Kim"), repository(), tempfile::tempdir().unwrap());
    let work = verification_of(&desk, &repo, |_| ());
    let behind = clone_into(clones.path(), &repo, "behind", &[]);
    let (pinned, newest) = (work.card().pinned_commit, repo.commit(&[("agent.py", "stop()\n")]));
    git(&behind, &["fetch", "-q"]);
    repo.git(&["checkout", "-q", "--detach", &pinned]);
    repo.git(&["branch", "-m", "main", "trunk"]);
    for clone in [repo.path(), &behind] {
        work.handle().attach(clone, None).unwrap();
        assert_eq!((&work.drift_at(Some("HEAD")), work.row().drift), (&pinned, None));
        assert_eq!(work.drift_at(None), newest);
        assert_eq!(work.row().drift.unwrap().changed, 1);
    }
}

#[test]
fn a_fetch_that_fails_says_so_on_its_row_and_a_stop_leaves_the_rest() {
    let (desk, repo, cancel) = (Desk::of("Kim"), repository(), Cancel::default());
    // No address that could be fetched, so nothing leaves this process.
    let unfetchable = |name: &str| verification_of(&desk, &repo, |card| card.repo_url = name.into());
    let works = ["one", "two", "three"].map(unfetchable);
    let stop_at_second = |now: BatchProgress| {
        if now.done == 1 {
            cancel.cancel();
        }
    };
    let ending = desk.library.fetch_many(&works.map(|work| work.id), &cancel, stop_at_second);
    assert_eq!((ending.failed.len(), ending.left), (2, vec![works[2].id]));
    assert!(works[0].row().failure.unwrap().starts_with("that is not an https address"));
    assert_eq!(works[2].row().failure, None);
}
