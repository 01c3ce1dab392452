//! What others read: pages, and the diff.

use serde_json::{Value, json};

use super::*;
use crate::test_support::{citation, search};
use crate::tools::{self, Access};

fn repository() -> TestRepo {
    TestRepo::with(&[("agent.py", "run(task, safe=True)\n")])
}

/// The markup of one rating.
fn claim_in<'a>(page: &'a str, anchor: &str) -> &'a str {
    page.split_once(&format!("id=\"{anchor}\"")).unwrap().1.split("class=\"claim").next().unwrap()
}

/// A re-audit across one commit that edits the cited line, and a later one that does not.
fn across_an_edit<'a>(desk: &'a Desk, repo: &TestRepo, code: &str) -> (Work<'a>, Work<'a>, String) {
    let old = verification_of(desk, repo, |_| ());
    let responsible = repo.commit(&[("agent.py", code)]);
    repo.commit(&[("README.md", "Later.\n")]);
    (old, old.reaudit(repo.path(), "HEAD"), responsible)
}

#[test]
fn the_page_keeps_the_authors_word_a_models_verdict_and_a_persons_apart() {
    let (desk, repo, at) = (Desk::of("Kim <b>"), repository(), rating("C1", Parameter::S));
    let work = verification_of(&desk, &repo, |_| ());
    assert!(work.export(ExportKind::Html).contains("No person’s verdict is recorded"));

    let doubt = json!({ "criterion": "C2", "parameter": "S", "verdict": "partly", "reason": "A MODEL'S REASON" });
    let access = Access::new(Some(work.id), "reader", false);
    assert!(!tools::call(&desk.library, &access, "propose_verdict", doubt, &Cancel::default()).is_error);
    work.write(TextField::VerdictNote { claim: ClaimId::of_rating(&at) }, "A PRIVATE THOUGHT");
    work.judge(&at, Verdict::Wrong);
    let page = work.export(ExportKind::Html);
    let (judged, doubted) = (claim_in(&page, "C1-S"), claim_in(&page, "C2-S"));
    assert!(judged.contains("Author: <b>verified</b>") && !judged.contains("Model"));
    assert!(judged.contains("Person: <b>wrong</b> · Kim &lt;b&gt;, 20"));
    assert!(doubted.contains("Model: <b>partly supported</b> · reader") && !doubted.contains("Person"));
    assert!(page.contains("A person has judged 1 of") && page.contains("1 judged wrong and not changed"));
    assert!(!page.contains("PRIVATE THOUGHT") && !page.contains("S REASON"));

    work.write(finding(&at), "The true sentence.");
    let page = work.export(ExportKind::Html);
    assert!(claim_in(&page, "C1-S").contains("wrong (changed since)") && !page.contains("and not changed"));
}

#[test]
fn the_page_has_all_the_prose_of_its_card_and_every_link_within_it_leads_somewhere() {
    let desk = Desk::of("Kim");
    let report = desk.sample().export(ExportKind::Markdown) + "\n## Thanks\n\nTo the *maintainers*.\n";
    let rubric = crate::rubric::Rubric::built_in();
    let mut card = crate::formats::read(rubric, report.as_bytes()).unwrap().card;
    let mut count = 0;
    card.for_each_prose(|_, text| {
        count += 1;
        *text = format!("word{count}x");
    });
    let markdown = crate::formats::write(rubric, &card, crate::formats::Format::Markdown, &Default::default()).unwrap();
    let page = crate::jobs::html_page(rubric, &card, None, false).unwrap().text;
    let words: Vec<_> = (1..=count).map(|n| format!("word{n}x")).filter(|word| markdown.text.contains(word)).collect();
    assert!(words.len() > 100 && page.contains("To the <em>maintainers</em>."));
    for word in words {
        assert!(page.contains(&word), "{word}");
    }
    for link in page.split("href=\"#").skip(1) {
        let target = link.split('"').next().unwrap();
        assert_eq!(page.matches(&format!(" id=\"{target}\"")).count(), 1, "{target}");
    }
}

#[test]
fn the_page_counts_the_claims_that_the_library_counts() {
    let desk = Desk::of("Kim");
    let work = desk.verification();
    work.judge(&rating("C1", Parameter::S), Verdict::Supports);
    assert!(!work.card().safe_setup.unwrap().steps.is_empty());
    let counted = format!("A person has judged 1 of {} claims", work.row().figures.claims.total);
    assert!(work.export(ExportKind::Html).contains(&counted));
}

#[test]
fn a_page_masks_a_secret_in_code_and_names_one_in_text() {
    let made_up = |start: &str| format!("{start}{}", "a1".repeat(12));
    let code = format!("run()\napi_key = \"{}\"\nGITHUB = '{}'\n", made_up("x"), made_up("ghp_"));
    let (desk, repo) = (Desk::of("Kim"), TestRepo::with(&[("agent.py", &code)]));
    let work = verification_of(&desk, &repo, |card| {
        let evidence = &mut card.criteria[0].default.ratings.s.evidence;
        *evidence = vec![citation("agent.py", "1-3", "run")];
        evidence.push(search(&format!("rg -n 'token = \"{}\"'", made_up("y")), ".", 0));
        card.headline = format!("It sets password = \"{}\".", made_up("z"));
    });
    let page = work.export(ExportKind::Html);
    assert!(page.matches("[masked]").count() == 2 && !page.contains(&made_up("x")) && !page.contains("ghp_"));
    let warnings = work.prepare(ExportKind::Html).warnings;
    let places: Vec<_> =
        warnings.iter().filter_map(|warning| Some(warning.split_once(" holds something")?.0)).collect();
    assert_eq!(places, ["The text of Headline", "The page"]);
}

#[test]
fn the_diff_cuts_a_long_commit_subject_short() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let old = verification_of(&desk, &repo, |_| ());
    repo.commit(&[("agent.py", "run(task, safe=False)\n")]);
    repo.git(&["commit", "-q", "--amend", "-m", &"é".repeat(300)]);
    let diff = old.reaudit(repo.path(), "HEAD").export(ExportKind::DiffMarkdown);
    assert!(diff.contains(&format!(": `{}…`\n", "é".repeat(50))), "{diff}");
}

#[test]
fn the_diff_masks_a_secret_that_a_commit_brought() {
    let (desk, repo, key) = (Desk::of("Kim"), repository(), "a1".repeat(12));
    let (_, new, _) = across_an_edit(&desk, &repo, &format!("run(task, safe=True, key='{key}')\n"));
    for kind in [ExportKind::DiffMarkdown, ExportKind::DiffJson] {
        let diff = new.export(kind);
        assert!(diff.contains("run(task, safe=True, key='[masked]')") && !diff.contains(&key), "{diff}");
    }
}

#[test]
fn the_diff_shows_the_code_the_commit_and_the_claim() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let (_, new, responsible) = across_an_edit(&desk, &repo, "run(task, safe=False)\n");
    let diff = new.export(ExportKind::DiffMarkdown);
    assert!(diff.contains("  ```diff\n  - run(task, safe=True)\n  + run(task, safe=False)\n  ```\n"), "{diff}");
    assert!(diff.contains(&format!("Changed by {} on ", &responsible[..7])), "{diff}");
    assert!(diff.contains(&format!("  - **C1 S:** {}", new.card().criteria[0].default.ratings.s.finding)), "{diff}");

    let json: Value = new.export(ExportKind::DiffJson).parse().unwrap();
    let change = &json["evidence"][0];
    assert_eq!((&json["order"], &change["commit"]["id"]), (&json!("forward"), &json!(responsible)));
    assert_eq!(change["new_code"]["text"], "run(task, safe=False)");
    assert_eq!(change["touches"][0]["name"], change["claims"][0]);

    let preview = new.handle().preview(ExportKind::DiffMarkdown, &Cancel::default()).unwrap();
    assert!(json!(preview).to_string().contains(r#""ins","href":null,"children":["+ run(task, safe=False)\n"]"#));
}

#[test]
fn code_cannot_leave_its_block() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let (_, new, _) = across_an_edit(&desk, &repo, "run(task, safe=True) ```\r# \u{202e}\n");
    let diff = new.export(ExportKind::DiffMarkdown);
    assert!(diff.contains("  ````diff\n") && diff.contains("```U+000D# U+202E\n"), "{diff}");
}

#[test]
fn the_diff_does_not_show_what_became_of_cited_lines_if_that_is_withheld() {
    for is_cited_anew in [false, true] {
        let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C4", Parameter::S));
        let (old, new, _) = across_an_edit(&desk, &repo, "run(task, safe=False)\nlog()\n");
        if is_cited_anew {
            let stale = new.evidence(&Place::Rating(at.clone()), 0);
            new.edit(Edit::Repoint { at: stale, file: "agent.py".into(), lines: "1-2".parse().unwrap() });
        }
        assert!(new.export(ExportKind::DiffMarkdown).contains("safe=False"));
        new.edit(Edit::Withheld { at, withheld: true });
        let compared = desk.library.compare(old.id, new.id).unwrap().diff;
        for diff in [new.export(ExportKind::DiffMarkdown), new.export(ExportKind::DiffJson), compared] {
            assert!(!diff.contains("safe=False"), "{diff}");
        }
    }
}

#[test]
fn going_back_to_an_older_commit_reads_in_the_order_of_history() {
    let (desk, repo, at) = (Desk::of("Kim"), repository(), rating("C9", Parameter::S));
    let earlier = repo.git(&["rev-parse", "HEAD"]);
    repo.commit(&[("agent.py", "run(task, safe=True, log=True)\n")]);
    let newest = verification_of(&desk, &repo, |_| ());
    let back = newest.reaudit(repo.path(), &earlier);
    back.edit(level(&at, Level::L0, Some("Nothing is logged.")));

    for diff in [back.export(ExportKind::DiffMarkdown), desk.library.compare(newest.id, back.id).unwrap().diff] {
        assert!(diff.contains("**Score: 2.4 (Minimal) → 2.5 (Minimal), +0.1**"), "{diff}");
        assert!(diff.contains(&format!("From commit `{}`", &earlier[..7])));
        assert!(diff.contains("C9 S: L0 → L1.** Of the earlier commit: Nothing is logged."));
        assert!(diff.contains("+ run(task, safe=True, log=True)"));
    }
    let json: Value = back.export(ExportKind::DiffJson).parse().unwrap();
    assert_eq!((&json["order"], &json["new"]["commit"]), (&json!("backward"), &json!(earlier)));
    let series: Vec<_> = desk.library.series(newest.id).unwrap().iter().map(|audit| audit.id).collect();
    assert_eq!(series, [back.id, newest.id]);
}
