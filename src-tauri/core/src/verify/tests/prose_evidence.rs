//! Searches and links that stand in prose, and searches that only look as if they showed something.

use super::*;

#[test]
fn a_search_in_prose_is_run_again() {
    let mut audited = Audited::with(&[]);
    let mut said = |finding| audited.claim(finding, citation("agent.py", "1", "run")).messages().join("\n");
    assert_eq!(said("We searched `rg -n run` in `.` → 1 hit."), "");
    assert_eq!(said("We searched `rg -n run` in `.` → 0 hits."), "`rg -n run` in `.` gives 1 hits; 0 is recorded");
}

#[test]
fn a_link_in_prose_must_lead_where_it_says() {
    let mut audited = Audited::with(&[("two.py", "a\nb\n")]);
    let pinned = format!("{}/blob/{}", audited.card.repo_url, audited.card.pinned_commit);
    let on_main = format!("{}/blob/main", audited.card.repo_url);
    for (link, fault) in [
        (format!("[two.py:2]({pinned}/two.py#L2)"), None),
        (format!("[the manual]({on_main}/two.py)"), None),
        ("[a library](https://github.com/other/r/blob/main/x.py#L9)".into(), None),
        ("[two.py:2](https://github.com/other/r/blob/main/x.py#L9)".into(), Some("leads out of")),
        (format!("[two.py:2]({pinned}/two.py#L1)"), Some("is to other lines")),
        (format!("[here]({on_main}/two.py#L1)"), Some("not to the pinned commit")),
        (format!("[here]({pinned}/none.py#L1)"), Some("leads nowhere")),
    ] {
        let inspection = audited.claim(&format!("See {link}."), citation("agent.py", "1", "run"));
        match (&inspection.messages()[..], fault) {
            ([], None) => {}
            ([only], Some(fault)) => assert!(only.contains(fault), "{only}"),
            (said, _) => panic!("{link}: {said:?}"),
        }
    }
}

#[test]
fn a_search_that_could_not_have_found_anything_is_unchecked() {
    let mut audited = Audited::with(&[(".github/w.yml", "on: push\n")]);
    for (command, codes) in [
        (r"rg -n 'run\|exec'", &["warning unchecked"][..]),
        (r"rg -n 'curl.*\| *sh'", &[]),
        (r"rg -n -F 'run\|exec'", &[]),
        ("rg --files -g './*.py'", &["warning unchecked"]),
        ("rg --files -g '.github/**'", &["warning unchecked"]),
        ("rg --files -g '.env'", &[]),
        ("rg --files -g '*.toml'", &[]),
    ] {
        assert_eq!(audited.claim("Nothing.", search(command, ".", 0)).codes(), codes, "{command}");
    }
}
