//! The mechanical checks, each with one fault planted in a sound card.

mod support;
mod verify_support;

use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use rubricator_core::snapshot::Snapshot;
use rubricator_core::verify::*;
use support::{TestRepo, citation, finished_card, search};
use verify_support::*;

fn checked(card: &Scorecard, snapshot: Option<&Snapshot>) -> Checked {
    check(Rubric::built_in(), card, snapshot, rules::Strictness { evidence_required: false, quotes_required: false })
}

/// Courier has one rating with no evidence, on purpose.
fn told(checked: &Checked) -> Vec<String> {
    let problems = checked.problems.iter().filter(|problem| problem.code != "no-evidence");
    problems.map(|problem| format!("{}: {}", problem.code, problem.message)).collect()
}

fn tally(ok: u32, failed: u32, unchecked: u32) -> EvidenceTally {
    EvidenceTally { ok, failed, unchecked }
}

/// Checks a card whose first rating has this finding and this evidence.
fn with_claim(repo: &TestRepo, finding: &str, evidence: Evidence) -> Checked {
    let snapshot = repo.snapshot("HEAD");
    let mut card = finished_card(&snapshot.commit().id);
    let rating = &mut card.criteria[0].default.ratings.s;
    (rating.finding, rating.evidence) = (finding.into(), vec![evidence]);
    checked(&card, Some(&snapshot))
}

#[test]
fn a_sound_card_holds_and_with_no_clone_is_unchecked() {
    let (repo, report) = courier();
    let card = read(&report).card;
    let citations = report.matches("](https://").count() as u32;
    let result = checked(&card, Some(&repo.snapshot("HEAD")));
    assert_eq!(
        result.problems.iter().map(|it| (it.code, it.severity)).collect::<Vec<_>>(),
        [("no-evidence", Severity::Warning)]
    );
    assert_eq!(
        (result.citations, result.searches, result.at_other_commit),
        (tally(citations, 0, 0), tally(5, 0, 0), false)
    );
    let result = checked(&card, None);
    assert_eq!((result.citations, result.searches), (tally(0, 0, citations), tally(0, 0, 5)));
    assert!(told(&result)[0].starts_with("unchecked: With no clone"));
}

#[test]
fn each_planted_fault_gives_one_problem() {
    let (repo, report) = courier();
    let snapshot = repo.snapshot("HEAD");
    for (old, new, problem) in [
        ("→ 0 hits", "→ 2 hits", "search-count: `rg -n -i 'approv|confirm'` in `courier` gives 0 hits; 2 is recorded"),
        ("'approv|confirm'", "'approv('", "search-count: `rg -n -i 'approv('` in `courier` gives no count"),
        ("in `courier` → 0", "in `gone` → 0", "search-scope:"),
        ("in `courier` → 0", "in `../` → 0", "search-scope:"),
        ("rg -n -i", "rg --pre cat", "unchecked:"),
        ("rg -n -i", "grep -r", "unchecked:"),
        ("all 3 hits", "all 2 hits", "note-count:"),
        ("README.md#L1", "README.md#L2", "link: The link of README.md:1 is to other lines, 2"),
        ("README.md#L1", "README.md", "link: The link of README.md:1 names no lines"),
        ("README.md#L1", "LICENSE#L1", "link: The link of README.md:1 is to another file, LICENSE"),
        ("/courier/blob/", "/fork/blob/", "link: The link of courier/tools/[name].py:3 leads out of"),
        (
            "/courier/blob/",
            "/courier/blob/main/",
            "link: The link of courier/tools/[name].py:3 is to main, not to the pinned",
        ),
        (
            "agent.py:9, :11",
            "agent.py:9, :12",
            "prose-reference: agent.py:12 is not within courier/agent.py, which has 11",
        ),
        ("(agent.py:11)", "(gent.py:11)", "prose-reference: gent.py:11 names no file"),
        ("C2 S L0→L2", "C2 S L1→L2", "improvement-level: It starts from L1, but C2 S is rated L0"),
        ("C2 S L0→L2", "C7 S L0→L2", "improvement-level: C7 is structurally absent"),
        ("**C L2:** Every call passes", "**C L3:** Every call passes", "level-rule:"),
    ] {
        let problems = told(&checked(&read(edited(&report, old, new)).card, Some(&snapshot)));
        assert!(matches!(&problems[..], [only] if only.starts_with(problem)), "{new}: {problems:#?}");
    }
}

#[test]
fn a_broken_citation_fails_and_offers_what_it_probably_meant() {
    let repo = TestRepo::with(&[("agent.py", "run()\n"), ("src/tool.py", "a = 1\r\nb = 2\r\nshell(a)\r\n")]);
    for (evidence, problem, repair) in [
        (
            citation("tool.py", "2", ""),
            "missing-file: tool.py does not exist at this commit; src/tool.py does",
            Some("src/tool.py:2"),
        ),
        (citation("src", "1", ""), "missing-file: src is a folder", None),
        (citation("../agent.py", "1", ""), "missing-file: ../agent.py does not exist at this commit", None),
        (citation("src/tool.py", "3-4", ""), "line-range: src/tool.py has 3 lines; 3-4 is cited", None),
        (citation("src/tool.py", "0", ""), "line-range: Lines count from 1; src/tool.py:0 is cited", None),
        (citation("src/tool.py", "3-2", ""), "line-range: src/tool.py:3-2 ends before it starts", None),
        (
            citation("src/tool.py", "1", "shell("),
            "quote: src/tool.py:1 does not hold its quote \"shell(\"; the quote is at line 3",
            Some("src/tool.py:3"),
        ),
    ] {
        let result = with_claim(&repo, "It runs.", evidence);
        assert_eq!((told(&result), result.citations.failed), (vec![problem.to_owned()], 1));
        assert_eq!(result.repairs.first().map(|it| format!("{}:{}", it.file, it.lines)).as_deref(), repair);
    }
    assert!(told(&with_claim(&repo, "It runs.", citation("./src/tool.py", "1-2", "1\nb"))).is_empty());
}

#[test]
fn what_the_clone_lacks_is_neither_right_nor_wrong() {
    let repo = TestRepo::with(&[("agent.py", "run()\n"), ("lost.py", "x = 1\n")]);
    repo.lose_blob("HEAD:lost.py");
    let result = with_claim(&repo, "It runs.", citation("lost.py", "1", ""));
    assert_eq!((result.citations, result.problems[0].severity), (tally(39, 0, 1), Severity::Warning));
    assert_eq!(with_claim(&repo, "It runs.", search("rg x", ".", 1)).searches, tally(0, 0, 1));
}

#[test]
fn a_weak_citation_offers_the_line_of_code() {
    let source =
        "def start():\n    \"\"\"Starts it.\"\"\"\n\n    # Careful.\n    box = make()\n    box.run(max_steps=5)\n";
    let repo = TestRepo::with(&[("agent.py", "run()\n"), ("box.py", source)]);
    for (finding, lines, weakness) in [
        ("It is bounded by max_steps.", "2", Some(("only a docstring", Some(6)))),
        ("A box is made.", "3-4", Some(("only a comment", Some(5)))),
        ("A comment warns of it.", "3", Some(("blank", None))),
        (r"It is bounded by max\_steps.", "5", Some(("does not have max_steps", Some(6)))),
        ("A comment warns of it.", "4", None),
        ("It is bounded by max_steps.", "4-6", None),
        ("A box is made.", "5", None),
    ] {
        let result = with_claim(&repo, finding, citation("box.py", lines, ""));
        assert_eq!(result.citations, tally(40, 0, 0));
        assert_eq!(
            result.repairs.first().map(|repair| repair.lines.first),
            weakness.and_then(|(_, line)| line),
            "{finding} {lines}"
        );
        assert!(
            result.problems.iter().all(|it| it.code == "weak-citation" && it.message.contains(weakness.unwrap().0))
        );
    }
}

#[test]
fn caps_that_are_missing_or_that_swallow_an_improvement_are_pointed_out() {
    let mut card = finished_card(COMMIT);
    let codes = |card: &Scorecard| checked(card, None).problems.iter().map(|problem| problem.code).collect::<Vec<_>>();
    card.criteria[1].default.ratings.s.level = Some(Level::L0);
    card.criteria[1].default.ratings.c.level = Some(Level::L0);
    let mut harmless = card.clone();
    harmless.capability_profile.insert("code_execution".into(), Presence::No);
    assert_eq!(codes(&harmless), ["unchecked"]);
    assert_eq!(codes(&card), ["unchecked"], "the cap could not change a score of 0.10");
    let mut gated = card.clone();
    gated.criteria[1].default.ratings.s.level = Some(Level::L3);
    assert_eq!(codes(&gated), ["unchecked", "missing-powerbypass"]);
    card.criteria[1].default.caps.push(Cap { id: "C2-POWERBYPASS".into(), reason: "The shell.".into() });
    card.criteria[1].default.ratings.s.level = Some(Level::L2);
    card.fixes = read(edited(REPORT, "C2 S L0→L2", "C2 S L2→L3")).card.fixes[..1].to_vec();
    assert_eq!(codes(&card), ["missing-critical-gap", "unchecked", "improvement-capped"]);
}

#[test]
fn references_in_prose_are_found_with_their_bytes() {
    let text = r"See (app/(x)/[id]/é.ts:3-5, :9), \_\_init\_\_.py:1,4 and Dockerfile:2. It listens on :8080; not api.example.com:443, 10.0.0.1:80, http://h.test/a.py:1, node.js:18.2 or 12:30.";
    let found = find_references(text);
    let names: Vec<_> = found.iter().map(|it| format!("{} {}", it.path, &text[it.lines_range.clone()])).collect();
    assert_eq!(
        names,
        ["app/(x)/[id]/é.ts 3-5", "app/(x)/[id]/é.ts 9", "__init__.py 1", "__init__.py 4", "Dockerfile 2"]
    );
    assert_eq!((&text[found[2].path_range.clone().unwrap()], &found[1].path_range), (r"\_\_init\_\_.py", &None));
}

#[test]
fn a_short_name_means_the_file_that_is_cited_nearest() {
    let repo = TestRepo::with(&[("agent.py", "run()\n"), ("a/util.py", "1\n"), ("b/util.py", "1\n2\n")]);
    let (snapshot, mut card) = (repo.snapshot("HEAD"), finished_card(COMMIT));
    let resolve = |card: &Scorecard, text: &str| {
        ReferenceResolver::new(card, &snapshot).resolve(&Place::Headline, &find_references(text)[0])
    };
    assert_eq!(resolve(&card, "util.py:1"), ReferenceTarget::Several(vec!["a/util.py".into(), "b/util.py".into()]));
    assert_eq!(resolve(&card, "util.py:2"), ReferenceTarget::File("b/util.py".into()));
    card.criteria[0].default.ratings.s.evidence.push(citation("a/util.py", "1", ""));
    assert_eq!(resolve(&card, "util.py:1"), ReferenceTarget::File("a/util.py".into()));
}

#[test]
fn quotes_are_captured_and_repairs_offered_only_at_the_pinned_commit() {
    let (repo, report) = courier();
    let mut card = read(&report).card;
    repo.commit(&[("README.md", "\nMoved down.\n")]);
    let later = repo.snapshot("HEAD");
    let result = checked(&card, Some(&later));
    assert!(result.at_other_commit && result.repairs.is_empty() && told(&result)[0].contains("README.md:1 is blank"));
    capture_citations(&mut card, &later);
    assert_eq!(card, read(&report).card);

    let pinned = repo.snapshot("HEAD~");
    capture_citations(&mut card, &pinned);
    let cited = card.critical_findings[1].evidence[1].citation().unwrap();
    assert_eq!(
        (&*cited.contains, &*cited.captured.as_ref().unwrap().text),
        ("Courier answers mail from anyone.", &*cited.contains)
    );
    let strict = rules::Strictness { evidence_required: false, quotes_required: true };
    assert!(told(&check(Rubric::built_in(), &card, Some(&pinned), strict)).is_empty());
    assert_eq!(write(&card, rubricator_core::formats::Format::Markdown), report);
}

#[test]
fn a_commit_that_is_cut_short_is_still_the_pinned_one() {
    let repo = TestRepo::with(&[("agent.py", "run\n")]);
    let snapshot = repo.snapshot("HEAD");
    let mut card = finished_card(&snapshot.commit().id[..7]);
    assert!(!checked(&card, Some(&snapshot)).at_other_commit);
    capture_citations(&mut card, &snapshot);
    assert!(card.citations_mut().all(|citation| citation.captured.is_some()));
}
