//! Links, hosts and tokens.

use rubricator_core::formats::{self, Format};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use rubricator_core::verify::capture_citations;
use rubricator_core::workbench::html_page;

use crate::support::{TestRepo, citation, finished_card};
use crate::verify_support::*;

const ALL: [Format; 3] = [Format::Markdown, Format::Json, Format::Entry];

#[test]
fn a_range_with_equal_ends_comes_back_as_it_was_written() {
    let mut text = edited(&edited(REPORT, "agent.py:4](", "agent.py:4-4]("), "agent.py#L4)", "agent.py#L4-L4)");
    text = edited(&edited(&text, "].py:3](", "].py:3-3]("), ".py#L3)", ".py#L3-L3)");
    for format in ALL {
        assert_eq!(write(&read(write(&read(&text).card, format)).card, Format::Markdown), text, "{format:?}");
    }
    let unlinked = write(&Scorecard { repo_url: "https://a.example/r".into(), ..read(REPORT).card }, Format::Markdown);
    for text in [edited(REPORT, ":1](", ":1-1]("), edited(REPORT, "#L1)", "#L1-L1)"), edited(&unlinked, ":4`", ":4-4`")]
    {
        assert_eq!(write(&read(&text).card, Format::Markdown), text);
    }

    let mut card = read(&text).card;
    card.criteria[0].default.ratings.s.evidence = vec![citation("a.py", "7", "")];
    assert!(write(&card, Format::Markdown).contains("[a.py:7]("), "the form lapses when the citation moves");
}

#[test]
fn an_address_of_a_folder_is_read_as_the_root_and_a_subpath() {
    let reading = read(edited(REPORT, "example/courier (`courier`)", "example/courier/tree/main/courier"));
    assert!(reading.problems[0].message.ends_with("example/courier, with the subpath courier"));
    assert_eq!(write(&reading.card, Format::Markdown), REPORT);
}

#[test]
fn the_named_kind_of_host_gives_the_links_and_is_inferred_from_them() {
    let new = Citation::new("a.py", Lines { first: 3, last: 5 });
    for (kind, form) in [
        (HostKind::GitHub, "/blob/{}/a.py#L3-L5"),
        (HostKind::GitLab, "/-/blob/{}/a.py#L3-5"),
        (HostKind::Gitea, "/src/commit/{}/a.py#L3-L5"),
        (HostKind::Bitbucket, "/src/{}/a.py#lines-3:5"),
    ] {
        let mut card = Scorecard { repo_url: "https://code.example.org/o/r".into(), ..read(REPORT).card };
        card.citations_mut().for_each(|citation| citation.url = None);
        assert_eq!(card.link_to(&new), None);
        card.layout.set_host_kind(Some(kind));
        let link = Some(format!("{}{}", card.repo_url, form.replace("{}", COMMIT)));
        assert_eq!(card.link_to(&new), link);
        for format in [Format::Markdown, Format::Entry] {
            let imported = read(write(&card, format)).card;
            assert_eq!((imported.layout.host_kind(), imported.link_to(&new)), (Some(kind), link.clone()));
        }
    }
}

#[test]
fn links_that_disagree_show_no_kind_of_host() {
    let text = edited(&REPORT.replace("github.com", "code.example.org"), "/blob/", "/-/blob/");
    let card = read(&text).card;
    assert_eq!(card.layout.host_kind(), None);
    assert_eq!(write(&card, Format::Markdown), text);
}

#[test]
fn a_citation_in_a_submodule_has_no_link_into_the_parent() {
    let repo = TestRepo::with(&[("agent.py", "run()\n")]);
    repo.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{COMMIT},vendor/lib")]);
    repo.git(&["commit", "-qm", "Add a submodule"]);
    let snapshot = repo.snapshot("HEAD");
    let mut card = finished_card(&snapshot.commit().id);
    let own_link = "https://github.com/example/lib/blob/c/b.py#L1";
    let linked = Citation { url: Some(own_link.into()), ..Citation::new("vendor/lib/b.py", Lines::single(1)) };
    card.criteria[0].default.ratings.s.evidence =
        vec![citation("./vendor/lib/a.py", "1", "x"), Evidence::Citation(linked)];

    let page = html_page(Rubric::built_in(), &card, Some(&snapshot), false).unwrap().text;
    capture_citations(&mut card, &snapshot);
    for text in [page, write(&card, Format::Markdown), write(&card, Format::Entry)] {
        assert!(text.contains("vendor/lib/a.py") && !text.contains("lib/a.py#"));
        assert!(text.contains(own_link) && text.contains("/agent.py#L1"));
    }
}

#[test]
fn a_token_anywhere_in_a_file_is_in_no_message_and_not_in_the_card() {
    let long = format!("https://kim:{}@example.org/r", "SECRET/".repeat(20));
    for address in [&long, "https://example.org/r?a=1&token=SECRET", "https://SECRET@example.org/r"] {
        for text in [
            format!("---\n{address}\n---\n{REPORT}"),
            edited(REPORT, "Read, not run.", address),
            edited(REPORT, "(the loop)", &format!("({address})")),
            edited(REPORT, "- C3 C: L3", &format!("- {address} L3")),
            edited(&REPORT[REPORT.find("**Repo").unwrap()..], "https://github.com/example/courier", address),
            edited(&write(&read(REPORT).card, Format::Json), "Read, not run.", address),
        ] {
            let reading = read(text);
            assert!(reading.problems.iter().any(|problem| problem.code == "credentials"));
            assert!(!format!("{reading:?}").contains("SECRET"), "{:?}", reading.problems);
        }
        let refusal = formats::read_file(Rubric::built_in(), address.as_ref()).unwrap_err();
        assert!(!format!("{refusal:#}").contains("SECRET"));
    }
}

#[test]
fn a_token_in_typed_prose_is_in_no_export() {
    let mut card = read(REPORT).card;
    let typed = prose::from_typed("See https://kim:_SECRET_@example.org/r?x=1&private_token=_SECRET_ for more.");
    card.for_each_prose(|_, text| text.clone_from(&typed));
    let page = html_page(Rubric::built_in(), &card, None, false).unwrap().text;
    for text in ALL.map(|format| write(&card, format)).into_iter().chain([page]) {
        assert!(text.contains("See https://example.org/r?x=1 for more.") && !text.contains("SECRET"));
    }
}
