//! Undoes what editors do to a report that would change its structure under CommonMark. Lines keep their numbers.

use pulldown_cmark::{Event, LinkType, Parser, Tag};

use super::grammar::is_labelled;
use crate::formats::limits;
use crate::formats::pattern::pattern;

/// A shorter line was ended by its author.
const SHORTEST_WRAPPED_LINE: usize = 30;

pub fn front_matter_length(lines: &[String]) -> usize {
    let start = lines.iter().take_while(|line| line.trim().is_empty()).count();
    let Some(fence @ ("---" | "+++")) = lines.get(start).map(|line| line.trim_end()) else { return 0 };
    let inside = lines[start + 1..].iter().take_while(|line| !line.starts_with("**Repo"));
    let mut inside = inside.map(|line| line.trim_end());
    inside.position(|line| line == fence || line == "...").map_or(0, |end| start + end + 2)
}

/// Mends marks that a person reads as such and CommonMark does not.
pub fn tidy(line: &str) -> String {
    let mut line = line.trim_end().to_owned();
    // Copied from a web page, a line has no-break spaces among its first marks, or in place of every space.
    if let Some(marks) =
        pattern!(r"^\s*(?:(?:#+|[-*+|]|[0-9]+[.)])\s+)?").find(&line).filter(|it| it.as_str().contains('\u{a0}'))
    {
        let end = if line.contains(' ') { marks.end() } else { line.len() };
        line = line[..end].replace('\u{a0}', " ") + &line[end..];
    }
    // Without its outer pipes, the table of scores starts as a heading does.
    if pattern!(r"^\s*#\s*\|").is_match(&line) {
        return format!("| {line}");
    }
    let Some(mark) = pattern!(r"^\s*[-*+•◦▪]\s+").find(&line) else { return line };
    match &line[mark.end()..] {
        text if is_labelled(text) => format!("- {text}"),
        text => mark.as_str().replace(['•', '◦', '▪'], "-") + text,
    }
}

/// A tool that wraps without knowing Markdown can leave the `+` of "a + b" at the start of a line, where it would
/// begin a list. Indenting that line far enough makes it a continuation again.
pub fn rejoin_wrapped(lines: &mut [String]) {
    let (mut section_is_list, mut is_mid_sentence, mut open_mark) = (true, false, None);
    let heads_list = |heading: &str| !pattern!(r"(?i)^(?:C[0-9]|.*score\b|rule)").is_match(heading);
    for index in 0..lines.len() {
        let is_underlined = lines.get(index + 1).is_some_and(|next| pattern!("^(?:=+|--+)$").is_match(next));
        let line = &mut lines[index];
        if is_underlined {
            (section_is_list, open_mark) = (heads_list(line), None);
        } else if let Some(found) = pattern!(r"^\s*(?:[-*+>]|#+|[0-9]+[.)])(?:\s+|$)").find(line) {
            let text = &line[found.end()..];
            let mark = found.as_str().trim().chars().next_back();
            // Where items have no labels, only the mark tells the next item from the rest of a sentence.
            let could_be_text = match (mark, section_is_list) {
                (Some('#'), _) => false,
                (_, true) => open_mark.is_some() && (mark != open_mark || (text.is_empty() && mark != Some('-'))),
                (_, false) => !is_labelled(text) && !text.starts_with("**") && !text.starts_with("__"),
            };
            if is_mid_sentence && could_be_text {
                *line = format!("{:16}{}", "", line.trim_start());
            } else if mark == Some('#') {
                (section_is_list, open_mark) = (heads_list(text), None);
            } else {
                open_mark = mark;
            }
        }
        let is_prose = !line.starts_with(['#', '|', '<', '>']) && line.len() >= SHORTEST_WRAPPED_LINE;
        is_mid_sentence = is_prose && !pattern!(r"(?:[.:!?]|\((?:verified|inferred)\))$").is_match(line);
    }
}

/// Some formatters move the addresses of links to the end of the document.
pub fn with_inline_links(text: String) -> String {
    let events = Parser::new(&text).into_offset_iter();
    if events.reference_definitions().iter().next().is_none() {
        return text;
    }
    let (mut rewritten, mut copied) = (String::new(), 0);
    for (event, range) in events {
        if let Event::Start(Tag::Link { link_type, dest_url, .. }) = event
            && matches!(link_type, LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut)
            && range.start >= copied
            && rewritten.len() <= limits::LARGEST_CARD
            && let Some(label) = pattern!(r"^\[.*?:[0-9]+(?:-[0-9]+)?\]").find(&text[range.clone()])
        {
            rewritten += &format!("{}({})", &text[copied..range.start + label.end()], dest_url.replace('\n', ""));
            copied = range.end + if text[range.end..].starts_with("[]") { 2 } else { 0 };
        }
    }
    rewritten + &text[copied..]
}
