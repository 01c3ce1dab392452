//! What others read: pages, and the diff.

use serde_json::{Value, json};

use super::*;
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
fn pages_get_safe_names_of_their_own_and_one_failure_stops_nothing() {
    let (desk, repo) = (Desk::of("Kim"), repository());
    let named = |name: &str, url: &str| {
        verification_of(&desk, &repo, |card| (card.name, card.repo_url) = (name.into(), url.into())).id
    };
    let (ours, theirs) = ("https://github.com/example/ours", "https://github.com/example/theirs");
    let ids = [named("../A <i>", ours), named("Blocked", theirs), named("a i", ours), named("日本", theirs), 999];
    let (folder, commit) = (desk.home.path().join("site"), repo.git(&["rev-parse", "--short=7", "HEAD"]));
    std::fs::create_dir_all(folder.join(format!("blocked-{commit}.html"))).unwrap();

    let mut done = 0;
    let site = desk.library.export_pages(&ids, &folder, &Cancel::default(), |count| done = count).unwrap();
    let failed: Vec<_> = site.pages.iter().filter(|page| page.error.is_some()).map(|page| page.id).collect();
    assert_eq!((failed, done), (vec![ids[1], 999], 5));
    let index = std::fs::read_to_string(site.index).unwrap();
    let links: Vec<_> = index.split("href=\"").skip(1).map(|link| link.split('"').next().unwrap()).collect();
    assert_eq!(links, [format!("a-i-{commit}-2.html"), format!("a-i-{commit}.html"), format!("audit-{commit}.html")]);
    assert!(links.iter().all(|link| folder.join(link).is_file()));
    assert!(index.contains("3 audits of 2 projects") && !index.contains("<i>"));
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
