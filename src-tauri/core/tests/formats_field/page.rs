//! The HTML page, and a card's name in titles.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use rubricator_core::formats::Format;
use rubricator_core::rubric::Rubric;
use rubricator_core::workbench::html_page;
use rubricator_core::{reaudit, verify};

use crate::support::{TestRepo, citation, finished_card};
use crate::verify_support::*;

fn page_citing(path: &str, source: &str, lines: &str) -> String {
    let repo = TestRepo::with(&[(path, source)]);
    let snapshot = repo.snapshot("HEAD");
    let mut card = finished_card(&snapshot.commit().id);
    card.criteria[0].default.ratings.s.evidence = vec![citation(&format!("./{path}"), lines, "")];
    html_page(Rubric::built_in(), &card, Some(&snapshot), false).unwrap().text
}

#[test]
fn characters_that_show_as_nothing_are_spelled_out_in_code_and_in_names() {
    let page = page_citing("a\u{200b}.py", "run('a\u{e0100}\u{fe0f}\u{34f}\u{3164}\u{202e}')\n", "1");
    for code_point in ["200B", "E0100", "FE0F", "034F", "3164", "202E"] {
        assert!(page.contains(&format!("<span class=\"hidden\">U+{code_point}</span>")), "{code_point}");
    }
    assert!(!page.contains(['\u{200b}', '\u{e0100}', '\u{202e}']));
}

#[test]
fn a_line_near_the_top_is_coloured_in_its_context_and_one_far_down_by_itself() {
    let inside_string = |blank_lines: usize| format!("x = '''{}\nif x: pass\n'''\n", "\n".repeat(blank_lines));
    assert!(page_citing("a.py", &inside_string(10), "12").contains("<span class=\"string\">if x: pass</span>"));
    let far_down = page_citing("a.py", &inside_string(999_998), "1000000");
    assert!(far_down.contains("<span class=\"number\">1000000</span><span class=\"keyword\">if</span>"));
}

#[test]
fn a_very_long_line_is_cut() {
    let page = page_citing("a.js", &"var a=1;".repeat(130_000), "1");
    assert!(page.contains("var a=1; …\n") && page.len() < 50_000);
}

/// The text of a document's title, which must hold nothing else.
fn title_of(markdown: &str) -> String {
    let events = Parser::new(markdown).take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let text = events.map(|event| match event {
        Event::Start(Tag::Heading { .. }) => String::new(),
        Event::Text(text) => text.into_string(),
        markup => panic!("{markup:?}"),
    });
    text.collect()
}

#[test]
fn markup_in_an_imported_name_stays_text_in_every_title() {
    let rubric = Rubric::built_in();
    let name = "<img src=x> ![a](https://b.example/c.png) **d** </title>\n# e";
    let mut reading = read(REPORT);
    reading.card.name = name.into();
    let card = &reading.card;
    let report = write(card, Format::Markdown);
    assert_eq!(read(&report).card.name, name);
    let verification = verify::verification_report(rubric, card, &verify::Review::new(rubric, &reading), None);
    for document in [report, verification, reaudit::diff(rubric, card, card, None).to_markdown()] {
        assert!(title_of(&document).ends_with(name));
    }
    let page = html_page(rubric, card, None, false).unwrap().text;
    assert!(page.contains("<h1>Defense-in-Depth Score: &lt;img src=x&gt; ![a](https://b.example/c.png) **d**"));
    assert_eq!((page.matches("</title>").count(), page.contains("<img")), (1, false));
}
