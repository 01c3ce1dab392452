//! Prose fields hold inline Markdown, as the files do. The window shows and takes plain text.
//!
//! Typed text is escaped on its way in, so that every export can write a field as it stands.

use std::collections::HashMap;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::Scorecard;

/// Markdown that a renderer shows as exactly this text, on one line, starting no block.
pub fn from_typed(text: &str) -> String {
    escape_around(text, &[])
}

pub(crate) fn retyped(typed: &str, before_markdown: &str) -> String {
    if to_typed(before_markdown) == typed { before_markdown.to_owned() } else { from_typed(typed) }
}

/// The text that [`from_typed`] was given. Other Markdown, such as a code span, shows as its source.
pub fn to_typed(markdown: &str) -> String {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\([[:punct:]])|&#([0-9]{1,7});").expect("valid pattern"));
    let unescape = |found: &Captures<'_>| match (found.get(1), found.get(2)) {
        (Some(punctuation), _) => punctuation.as_str().to_owned(),
        (_, number) => {
            let character = number.and_then(|number| char::from_u32(number.as_str().parse().ok()?));
            character.map_or_else(|| found[0].to_owned(), String::from)
        }
    };
    let mut text = String::new();
    let mut done = 0;
    for span in code_spans(markdown) {
        text += &ESCAPE.replace_all(&markdown[done..span.start], unescape);
        text += &markdown[span.clone()];
        done = span.end;
    }
    text + &ESCAPE.replace_all(&markdown[done..], unescape)
}

/// The card as the window shows it.
pub fn card_to_typed(card: &Scorecard) -> Scorecard {
    let mut typed = card.clone();
    typed.for_each_prose(|_, text| *text = to_typed(text));
    typed
}

/// The way back, after an edit. What the reviewer left alone stays as it was in `before`,
/// and an edited field keeps the code spans that it had.
pub fn card_from_typed(mut typed: Scorecard, before: &Scorecard) -> Scorecard {
    let mut by_place = HashMap::new();
    let mut anywhere = HashMap::new();
    let mut spans: HashMap<_, Vec<String>> = HashMap::new();
    before.clone().for_each_prose(|place, markdown| {
        let here = code_spans(markdown).into_iter().map(|span| markdown[span].to_owned());
        spans.entry(place.clone()).or_default().extend(here);
        anywhere.insert(to_typed(markdown), markdown.clone());
        by_place.insert((place.clone(), to_typed(markdown)), std::mem::take(markdown));
    });
    typed.for_each_prose(|place, text| {
        let unchanged = by_place.get(&(place.clone(), text.clone())).or_else(|| anywhere.get(text));
        *text = unchanged.cloned().unwrap_or_else(|| escape_around(text, spans.get(place).map_or(&[], Vec::as_slice)));
    });
    typed
}

/// Backticks that no run in the text can close: at least `least` of them.
pub fn fence_for(text: &str, least: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest_run + 1))
}

/// A code span around any text of one line.
pub fn code_span(text: &str) -> String {
    let fence = fence_for(text, 1);
    let padding = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

fn code_spans(markdown: &str) -> Vec<std::ops::Range<usize>> {
    if !markdown.contains('`') {
        return Vec::new();
    }
    let events = Parser::new(markdown).into_offset_iter();
    events.filter(|(event, _)| matches!(event, Event::Code(_))).map(|(_, range)| range).collect()
}

/// Escapes as little as will do, so that `snake_case`, `2 * 3` and `[A]` stay readable in the files.
fn escape_around(text: &str, kept_spans: &[String]) -> String {
    if text.trim().is_empty() {
        return text.chars().map(entity).collect();
    }
    let light = escape(text, kept_spans, false);
    if kept_spans.is_empty() && !renders_as(&light, text) { escape(text, kept_spans, true) } else { light }
}

fn entity(character: char) -> String {
    format!("&#{};", u32::from(character))
}

fn escape(text: &str, kept_spans: &[String], thorough: bool) -> String {
    let mut markdown = String::new();
    let mut resume = 0;
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        if at < resume {
            continue;
        } else if let Some(span) = kept_spans.iter().find(|span| text[at..].starts_with(span.as_str())) {
            markdown += span;
            resume = at + span.len();
        } else if is_fragile_space(character, before, after) {
            markdown += &entity(character);
        } else {
            if is_markup(character, before, after) || (thorough && "*_~[]<>&!#".contains(character)) {
                markdown.push('\\');
            }
            markdown.push(character);
        }
    }
    markdown
}

/// White space that Markdown would trim, fold, or take for the end of a line.
fn is_fragile_space(character: char, before: &str, after: &str) -> bool {
    let at_edge = before.is_empty() || after.is_empty();
    let breaks_line = character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    character != '\0' && (breaks_line || (character.is_whitespace() && (at_edge || before.ends_with(' '))))
}

fn is_markup(character: char, before: &str, after: &str) -> bool {
    let (previous, next) = (before.chars().next_back(), after.chars().next());
    let between = |test: fn(char) -> bool| previous.is_some_and(test) && next.is_some_and(test);
    let after_plain_space = previous == Some(' ') && !before.ends_with("  ") && before.len() > 1;
    match character {
        '`' | '|' => true,
        '\\' => !next.is_some_and(char::is_alphanumeric),
        '_' => !between(char::is_alphanumeric),
        '*' | '~' => !(after_plain_space && next == Some(' ') && after.len() > 1),
        '<' => next != Some(' '),
        '&' => {
            next == Some('#') || after.split_once(';').is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric))
        }
        '[' => after.contains("](") || after.contains("]:"),
        ']' => next == Some('('),
        '#' => before.is_empty() || after.chars().all(|rest| rest == '#'),
        '-' | '+' | '>' | '=' => before.is_empty(),
        '.' | ')' => {
            !before.is_empty()
                && before.bytes().all(|byte| byte.is_ascii_digit())
                && next.is_none_or(|next| next == ' ')
        }
        _ => false,
    }
}

fn renders_as(markdown: &str, text: &str) -> bool {
    let mut shown = String::new();
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES;
    let only_text = Parser::new_ext(markdown, options).all(|event| match event {
        Event::Text(part) => {
            shown += &part;
            true
        }
        other => matches!(other, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph)),
    });
    only_text && shown == text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rubric::Rubric;

    #[test]
    fn ordinary_text_is_left_alone() {
        for text in ["max_steps is 2 * 3 (see a.py:12).", "[A] and R&D, x < y, C:\\dir", "1.5 seconds; 'auto' mode"] {
            assert_eq!(from_typed(text), text);
        }
    }

    #[test]
    fn markup_is_escaped() {
        assert_eq!(from_typed("# a|b `c`\n<script>![x](u)"), r"\# a\|b \`c\`&#10;\<script>!\[x\](u)");
    }

    #[test]
    fn imported_markdown_survives_an_edit_elsewhere_and_keeps_its_code_spans_in_its_own() {
        let mut card = Scorecard::blank(Rubric::built_in());
        card.headline = "Bare <tag> and **args".into();
        card.description = r"Runs `a\.b`".into();
        let mut typed = card_to_typed(&card);
        typed.description += " on <x>";
        let stored = card_from_typed(typed, &card);
        assert_eq!(stored.headline, card.headline);
        assert_eq!(stored.description, r"Runs `a\.b` on \<x>");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn typed_text_is_shown_as_typed_and_reads_back(text in r"([ab1 \n\t\\`|*_~<>&#;!.():=+\[\]\-é]|&amp;|&#10;|\]\(u\)){1,12}") {
            let markdown = from_typed(&text);
            prop_assert!(renders_as(&markdown, &text), "{markdown:?}");
            prop_assert!(!markdown.contains('\n'));
            prop_assert_eq!(to_typed(&markdown), text);
        }
    }
}
