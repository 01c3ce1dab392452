//! Citations that must not pass as checked, and those that need a second look to be found.

use super::*;

/// The links go straight into the commit, so that the file system need not support them.
fn with_links(links: &[(&str, &str)]) -> Audited {
    let repo = TestRepo::with(&[("agent.py", "run()\n"), ("src/real.py", "start()\nshell(x)\n")]);
    for (link, target) in links {
        repo.write("target", target);
        let blob = repo.git(&["hash-object", "-w", "target"]);
        repo.git(&["update-index", "--add", "--cacheinfo", &format!("120000,{blob},{link}")]);
    }
    repo.git(&["commit", "-q", "-m", "Add links"]);
    Audited::of(repo)
}

fn with_url(mut evidence: Evidence, url: String) -> Evidence {
    evidence.citation_mut().unwrap().url = Some(url);
    evidence
}

#[test]
fn a_quote_on_a_symbolic_link_is_checked_against_the_file_that_it_leads_to() {
    let links =
        [("a.py", "src/real.py"), ("bin/up.py", "../src/./real.py"), ("chain.py", "bin/up.py"), ("lib", "src/")];
    let mut audited = with_links(&links);
    for path in ["a.py", "bin/up.py", "chain.py", "lib/real.py"] {
        let holds = audited.claim("It runs.", citation(path, "2", "shell("));
        let note = format!("{path}:2 goes through a symbolic link, and was checked against src/real.py");
        assert_eq!((holds.tally(), holds.messages()), ([40, 0, 0], vec![note.as_str()]));
        assert_eq!(holds.codes(), ["note symbolic-link"]);

        let fails = audited.claim("It runs.", citation(path, "1", "shell("));
        assert_eq!(fails.codes(), ["error quote", "note symbolic-link"]);
        assert_eq!((fails.tally(), fails.repairs()), ([39, 1, 0], vec!["src/real.py:2".into()]));
    }
    let own_text = audited.claim("It runs.", citation("a.py", "1", "src/real.py"));
    assert_eq!(own_text.tally(), [39, 1, 0]);

    audited.claim("It runs.", citation("a.py", "2", ""));
    capture_citations(&mut audited.card, &audited.snapshot);
    assert_eq!(audited.card.citations_mut().next().unwrap().contains, "shell(x)");
}

#[test]
fn a_symbolic_link_that_leads_to_no_file_of_the_commit_is_unchecked() {
    let links =
        [("out", "../agent.py"), ("root", "/agent.py"), ("gone", "no.py"), ("loop", "loop"), ("odd", "no/../agent.py")];
    let mut audited = with_links(&links);
    for (path, _) in links {
        let inspection = audited.claim("It runs.", citation(path, "1", "run"));
        assert_eq!((inspection.tally(), inspection.codes()), ([39, 0, 1], vec!["warning unchecked".into()]), "{path}");
    }
}

#[test]
fn a_name_in_another_unicode_form_names_the_file_that_was_meant() {
    let forms = [
        ("caf\u{e9}.py", "cafe\u{301}.py"),
        ("u\u{308}ber/a.py", "\u{fc}ber/a.py"),
        ("\u{d55c}.py", "\u{1112}\u{1161}\u{11ab}.py"),
    ];
    for (in_card, in_tree) in forms {
        let mut audited = Audited::with(&[(in_tree, "shell(x)\n")]);
        let inspection = audited.claim(&format!("See {in_card}:1."), citation(in_card, "1", "shell("));
        assert_eq!(inspection.codes(), ["error missing-file"]);
        assert!(inspection.messages()[0].contains(&format!("{in_tree} does. The two names look alike")));
        assert_eq!(inspection.repairs(), [format!("{in_tree}:1")]);
    }
}

#[test]
fn another_file_is_offered_only_if_the_quote_holds_there() {
    let mut audited = Audited::with(&[("src/tool.py", "shell(x)\n")]);
    assert_eq!(audited.claim("It runs.", citation("tool.py", "1", "shell(")).repairs(), ["src/tool.py:1"]);
    assert_eq!(audited.claim("It runs.", citation("tool.py", "1", "eval(")).repairs(), NOTHING);
    assert_eq!(audited.claim("It runs.", citation("", "1", "")).messages(), ["The citation names no file"]);
}

#[test]
fn a_citation_of_an_earlier_commit_is_unchecked_whatever_its_lines_hold_now() {
    let mut audited = Audited::with(&[]);
    let earlier = "1234567890".repeat(4);
    for (file, lines, quote) in
        [("agent.py", "1", "run"), ("agent.py", "1", "stop"), ("agent.py", "9", ""), ("old.py", "1", "")]
    {
        let url = format!("{}/blob/{earlier}/{file}#L{lines}", audited.card.repo_url);
        let mut evidence = with_url(citation(file, lines, quote), url);
        evidence.citation_mut().unwrap().captured = Some(Captured { commit: earlier.clone(), text: String::new() });
        let inspection = audited.claim("It runs.", evidence);
        let message = format!("{file}:{lines} is unchecked: it still cites commit 1234567");
        assert_eq!((inspection.tally(), inspection.messages()), ([39, 0, 1], vec![message.as_str()]));
        assert_eq!((inspection.codes(), inspection.repairs()), (vec!["warning unchecked".into()], vec![]));
        assert_eq!(audited.inspect_without_clone().messages(), [message]);

        capture_citations(&mut audited.card, &audited.snapshot);
        assert_eq!(audited.inspect(PUBLISHED).tally(), [39, 0, 1], "capturing must not pass it off as current");
    }
}

#[test]
fn what_a_re_audit_could_not_carry_is_unchecked_in_its_tally() {
    let mut audited = Audited::with(&[("tool.py", "shell(command)\n")]);
    audited.claim("It runs.", citation("tool.py", "1", ""));
    audited.repo.commit(&[("tool.py", "import json\n")]);
    let later = audited.repo.snapshot("HEAD");
    let (card, _) = crate::reaudit::carry(&audited.card, Some(&audited.snapshot), &later, &Cancel::default()).unwrap();
    let inspection = Audited { card, snapshot: later, ..audited }.inspect(PUBLISHED);
    assert_eq!((inspection.tally(), inspection.codes()), ([39, 0, 1], vec!["warning unchecked".into()]));
}

#[test]
fn the_pinned_commit_may_be_written_short_or_in_capitals() {
    let mut audited = Audited::with(&[]);
    capture_citations(&mut audited.card, &audited.snapshot);
    audited.card.pinned_commit = audited.card.pinned_commit[..9].to_uppercase();
    assert_eq!(audited.inspect(PUBLISHED).tally(), [40, 0, 0]);
}

#[test]
fn white_space_is_no_quote() {
    let mut audited = Audited::with(&[("tool.py", "x = 1\n")]);
    audited.criterion("C1").default.ratings.s.level = Some(Level::L3);
    assert_eq!(audited.claim("It runs.", citation("tool.py", "1", " ")).messages(), ["tool.py:1 needs a quote"]);
}

#[test]
fn impossible_lines_fail_even_in_a_file_that_cannot_be_read() {
    let mut audited = Audited::with(&[("lost.py", "x = 1\n")]);
    audited.repo.lose_blob("HEAD:lost.py");
    for lines in ["0", "3-2"] {
        assert_eq!(audited.claim("It runs.", citation("lost.py", lines, "")).codes(), ["error line-range"]);
    }
    let in_prose = audited.claim("See lost.py:900.", citation("agent.py", "1", "run"));
    assert_eq!(in_prose.messages(), ["lost.py:900 is unchecked: lost.py is not in this clone"]);
}

#[test]
fn a_link_on_an_unknown_host_must_still_hold_the_path_and_the_line() {
    let mut audited = Audited::with(&[]);
    audited.card.repo_url = "https://git.example.org/tiny".into();
    let commit = audited.card.pinned_commit.clone();
    for (end, tally) in [
        ("agent.py?id=COMMIT#n1", [40, 0, 0]),
        ("other.py?id=COMMIT#n1", [39, 1, 0]),
        ("agent.py?id=COMMIT#n12", [39, 1, 0]),
    ] {
        let url = format!("https://git.example.org/tiny/tree/{}", end.replace("COMMIT", &commit));
        assert_eq!(audited.claim("It runs.", with_url(citation("agent.py", "1", "run"), url)).tally(), tally, "{end}");
    }
}

#[test]
fn a_link_to_another_file_fails_even_if_it_mentions_the_right_one() {
    let mut audited = Audited::with(&[]);
    let Scorecard { repo_url, pinned_commit, .. } = &audited.card;
    let url = format!("{repo_url}/blob/{pinned_commit}/other.py?{pinned_commit}/agent.py#L1");
    assert_eq!(audited.claim("It runs.", with_url(citation("agent.py", "1", "run"), url)).codes(), ["error link"]);
}

#[test]
fn a_longer_namesake_does_not_excuse_a_reference_past_the_end() {
    let mut audited = Audited::with(&[("vendor/agent.py", "1\n2\n3\n")]);
    let inspection = audited.claim("See agent.py:3.", citation("agent.py", "1", "run"));
    assert_eq!(inspection.messages(), ["agent.py:3 is not within agent.py, which has 1 lines"]);
}
