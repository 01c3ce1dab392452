//! Typed text on its way through the exports.

use pulldown_cmark::{Event, Options, Parser};
use rubricator_core::formats::Format;
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use rubricator_core::workbench::html_page;

use crate::verify_support::*;

/// Courier's card with this Markdown in place of all its prose, notes included.
fn card_saying(markdown: &str) -> Scorecard {
    let mut card = read(REPORT).card;
    card.for_each_prose(|_, text| {
        if !text.is_empty() {
            *text = markdown.into()
        }
    });
    card
}

/// What a renderer shows, with each code span in « ».
fn rendered(markdown: &str) -> String {
    let shown = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Text(text) => text.into_string(),
        Event::Code(code) => format!("«{code}»"),
        _ => String::new(),
    });
    shown.collect()
}

fn all_prose(card: &Scorecard) -> Vec<String> {
    let mut all = Vec::new();
    prose::card_to_typed(card).for_each_prose(|_, text| all.push(text.clone()));
    all
}

#[test]
fn typed_backticks_are_code_in_every_export() {
    let typed = r"Set `--sandbox=a|b`, `__init__` and `C:\<dir>`";
    let card = card_saying(&prose::from_typed(typed));
    let json: serde_json::Value = write(&card, Format::Json).parse().unwrap();
    assert_eq!(json["safe_setup"]["steps"][0]["how"], typed);
    let page = html_page(Rubric::built_in(), &card, None, false).unwrap().text;
    assert!(
        page.contains(r"<td>Set <code>--sandbox=a|b</code>, <code>__init__</code> and <code>C:\&lt;dir&gt;</code>")
    );
}

#[test]
fn backticks_that_were_stored_escaped_stay_text() {
    let stored = r"Set \`--box\` now";
    let card = card_saying(stored);
    assert_eq!(prose::card_from_typed(prose::card_to_typed(&card), &card), card);
    assert!(write(&card, Format::Markdown).contains(&format!("**S L1:** {stored} — [")));
}

#[test]
fn typed_text_that_is_shaped_like_evidence_stays_prose_and_keeps_its_code() {
    let plain_count = rendered(&write(&card_saying("@@"), Format::Markdown)).matches("@@").count();
    for (typed, shown) in [
        ("Listen on (`localhost:8080`)", "Listen on («localhost:8080»)"),
        ("It binds — `a.py:1`", "It binds — «a.py:1»"),
        ("We searched `rg x` in `src` → 0 hits, *all* of it", "We searched «rg x» in «src» → 0 hits, *all* of it"),
        ("a); `b.py:2` (c", "a); «b.py:2» (c"),
        ("Evidence: [a.py:1](https://h.example/a.py#L1) `x`", "Evidence: [a.py:1](https://h.example/a.py#L1) «x»"),
    ] {
        let card = card_saying(&prose::from_typed(typed));
        let report = write(&card, Format::Markdown);
        let reading = read(&report);
        assert_eq!(reading.problems, [], "{typed}");
        assert_eq!(reading.card.evidence().count(), card.evidence().count(), "{typed}");
        assert_eq!(all_prose(&reading.card), all_prose(&card), "{typed}");
        assert_eq!(rendered(&report).matches(shown).count(), plain_count, "{typed}");
    }
}
