//! Prose fields hold inline Markdown, as the files do. The window shows and takes plain text.
//!
//! Typed text is escaped on its way in, so that every export can write a field as it stands. Backticks are the one
//! kind of markup that a person can type.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::Scorecard;

/// Markdown on one line that starts no block. What stands between a pair of backticks is code, and a renderer shows
/// all the rest exactly as typed.
pub fn from_typed(text: &str) -> String {
    if text.trim().is_empty() {
        return text.chars().map(entity).collect();
    }
    // As little as will do, so that `snake_case`, `2 * 3` and `[A]` stay readable in the files.
    let light = escape(text, false);
    if renders_as(&light, text) { light } else { escape(text, true) }
}

/// The Markdown of one field after an edit. A field whose text did not change keeps its Markdown, byte for byte.
pub(crate) fn retyped(typed: &str, before_markdown: &str) -> String {
    if to_typed(before_markdown) == typed { before_markdown.to_owned() } else { from_typed(typed) }
}

/// The text that [`from_typed`] was given. Other Markdown, such as a link, shows as its source.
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

/// The way back, after an edit. What the reviewer left alone or only moved stays as it was in `before`.
pub fn card_from_typed(mut typed: Scorecard, before: &Scorecard) -> Scorecard {
    let mut by_place = HashMap::new();
    let mut anywhere = HashMap::new();
    before.clone().for_each_prose(|place, markdown| {
        let text = to_typed(markdown);
        anywhere.insert(text.clone(), markdown.clone());
        by_place.insert((place.clone(), text), markdown.clone());
    });
    typed.for_each_prose(|place, text| {
        let earlier = by_place.get(&(place.clone(), text.clone())).or_else(|| anywhere.get(text));
        *text = retyped(text, earlier.map_or("", String::as_str));
    });
    typed
}

/// A card's name as Markdown for a title. An imported name may hold an image, a link or HTML, which must not act.
///
/// Such a name has its marks written as references, in the form that reading a report undoes.
pub(crate) fn for_title(name: &str) -> String {
    let is_inert = shown_text(&format!("Title: {name}")).is_some();
    let mut title = String::new();
    let mut is_escaped = false;
    for character in name.chars() {
        let is_mark = !is_inert && !is_escaped && "`*_~[]<>".contains(character);
        if is_mark || (breaks_line(character) && character != '\t') {
            title += &reference(character);
        } else {
            title.push(character);
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    title
}

/// A character as a reference with four hex digits, such as `&#x000A;`.
pub(crate) fn reference(character: char) -> String {
    format!("&#x{:04X};", u32::from(character))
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

/// The code spans of Markdown, with their backticks.
pub(crate) fn code_spans(markdown: &str) -> Vec<Range<usize>> {
    if !markdown.contains('`') {
        return Vec::new();
    }
    let events = Parser::new(markdown).into_offset_iter();
    events.filter(|(event, _)| matches!(event, Event::Code(_))).map(|(_, range)| range).collect()
}

/// The code span that a typed text starts with: a run of backticks, up to the next run of that length on its line.
fn typed_span(text: &str) -> Option<&str> {
    static RUN_OR_BREAK: LazyLock<Regex> = LazyLock::new(|| {
        // A report cannot hold a literal `&#x000A;` in code, so that ends the search as a line break does.
        Regex::new(r"`+|[\p{Cc}\p{Zl}\p{Zp}--\t]|&#x[0-9A-F]{4};").expect("valid pattern")
    });
    let mut runs = RUN_OR_BREAK.find_iter(text).take_while(|found| found.as_str().starts_with('`'));
    let opening = runs.next()?;
    let closing = runs.find(|run| run.len() == opening.len())?;
    Some(&text[..closing.end()])
}

fn entity(character: char) -> String {
    format!("&#{};", u32::from(character))
}

fn escape(text: &str, thorough: bool) -> String {
    let mut markdown = String::new();
    let mut resume = 0;
    for (at, character) in text.char_indices() {
        if at < resume {
            continue;
        }
        let before = &text[..at];
        let after = &text[at + character.len_utf8()..];
        let starts_run = character == '`' && !before.ends_with('`');
        if starts_run && let Some(span) = typed_span(&text[at..]) {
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

fn breaks_line(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

/// White space that Markdown would trim, fold, or take for the end of a line.
fn is_fragile_space(character: char, before: &str, after: &str) -> bool {
    let at_edge = before.is_empty() || after.is_empty();
    let is_trimmed = character.is_whitespace() && (at_edge || before.ends_with(' '));
    character != '\0' && (breaks_line(character) || is_trimmed)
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
    shown_text(markdown).is_some_and(|shown| shown == text)
}

/// What a renderer shows, with code spans in their backticks. `None` if there is any other markup.
fn shown_text(markdown: &str) -> Option<String> {
    let mut shown = String::new();
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES;
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        match event {
            Event::Text(part) => shown += &part,
            Event::Code(_) => shown += &markdown[range],
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
            _ => return None,
        }
    }
    Some(shown)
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
        assert_eq!(from_typed("# a|b `c`\n<script>![x](u)"), r"\# a\|b `c`&#10;\<script>!\[x\](u)");
    }

    #[test]
    fn a_pair_of_backticks_on_one_line_is_code_and_any_other_is_text() {
        for text in ["Set `--sandbox`.", r"`a|b` `C:\` `<x>` `**kw`", "``a ` b``", "(`__init__`)"] {
            assert_eq!(from_typed(text), text);
        }
        assert_eq!(from_typed("it`s"), r"it\`s");
        assert_eq!(from_typed("``a`"), r"\`\`a\`");
        assert_eq!(from_typed("`a\n`b`"), r"\`a&#10;`b`");
    }

    #[test]
    fn stored_text_is_kept_until_it_is_edited() {
        let stored = r"Set \`--box\`, **now**";
        assert_eq!(retyped("Set `--box`, **now**", stored), stored);
        assert_eq!(retyped("Set `--box`", stored), "Set `--box`");
    }

    #[test]
    fn a_name_in_a_title_has_no_markup_but_code() {
        for name in ["my_agent", "R&D [beta]", "`aider`", r"\<b> \*x\*"] {
            assert_eq!(for_title(name), name);
        }
        for name in ["<img src=x>", "![a](https://b.example)", "*a* `b`", "__init__", "a\n# b", "<a b='`'><i>`"] {
            assert_eq!(shown_text(&for_title(name)).as_deref(), Some(name));
        }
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
