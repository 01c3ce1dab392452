//! Text that is shaped like evidence and was not read as such.
//!
//! Left as prose or as a note, it would look checked to a reader while nothing checks it. The writer's
//! guarded escaping breaks these patterns, so that prose which only resembles evidence still reads back.

use regex::Regex;

use super::grammar::ARROW;
use crate::formats::pattern::pattern;
use crate::scorecard::{is_balanced, prose};

/// The end of a file's name, which tells `a.py:80` from `localhost:80`.
const FILE_END: &str = r"(?:\.[A-Za-z][A-Za-z0-9_]*|[A-Z][a-z]+file)";
/// Also with the slips that people make: `a.py:L9`, `a.py#L9`.
const LINES: &str = r"(?::\s?L?|#L)[0-9]+(?:[-–:]L?[0-9]+)?";
const LINE_ADDRESS: &str = r"https?://\S*(?:#L[0-9]|#lines-[0-9]|/blob/[0-9a-f]{40}/)";

fn search() -> &'static Regex {
    pattern!(
        r#"(?i)(?-u:\b)searched\s+(?:for\s+)?[`'"‘“]*\s?rg\s"#,
        r"|`rg\s[^`]*`\s*in\s+`",
        r"|`(?:rg|(?:git )?grep)\s[^`]*`\s*(?:in\s+\S+\s*)?",
        ARROW,
        r"\s*(?:no|[0-9][0-9,]*)\s*(?:hits?|match(?:es)?|results?)(?-u:\b)",
        r"|`\s*",
        ARROW,
        r"\s*[0-9][0-9,]*\s*hits?(?-u:\b)"
    )
}

fn link() -> &'static Regex {
    pattern!(
        r"\[?[^\s\[]*(?:(?:\]\s|\S)\(\s*<?",
        LINE_ADDRESS,
        r"|:L?[0-9]+(?:[-–]L?[0-9]+)?`?(?:\]\s?\(?|\()<?https?://|",
        FILE_END,
        r":L?[0-9]+(?:[-–]L?[0-9]+)?`?\][(\[])"
    )
}

/// The first match that is not merely quoted in a code span.
fn outside_code<'a>(shape: &Regex, text: &'a str) -> Option<&'a str> {
    let mut matches = shape.find_iter(text).peekable();
    matches.peek()?;
    let spans = prose::code_spans(text);
    let is_quoted = |found: &regex::Match| {
        // A match may start in an earlier word, so it is its end that must lie in a span.
        let last_to_start = spans[..spans.partition_point(|span| span.start < found.end() - 1)].last();
        last_to_start
            .is_some_and(|span| found.end() < span.end && !found.as_str().trim_start_matches('`').contains('`'))
    };
    matches.find(|found| !is_quoted(found)).map(|found| &text[found.start()..])
}

/// The prose from where it starts to look like evidence.
///
/// Prose that has evidence after it may also link to lines, since a reference in prose is checked too.
pub fn in_prose(text: &str, has_evidence: bool) -> Option<&str> {
    let search = outside_code(search(), text);
    if has_evidence {
        return search;
    }
    search.or_else(|| outside_code(link(), text)).or_else(|| outside_code(pattern!(LINE_ADDRESS), text))
}

/// The position in a note of what is probably the next piece of evidence.
pub fn in_note(note: &str) -> Option<usize> {
    // Where a parenthesis is astray, the note may have run on, and fainter likenesses count.
    let unlinked = match is_balanced(note, '(', ')') {
        true => pattern!(r";\s+`[^`]*", FILE_END, LINES, r"`\s*(?:$|[;(])"),
        false => pattern!(r"(?:`[^`\s]*:[0-9]+(?:-[0-9]+)?`|", FILE_END, LINES, r"|[0-9]\s*hits?(?-u:\b))"),
    };
    let found = outside_code(search(), note).or_else(|| outside_code(link(), note));
    found.map(|rest| note.len() - rest.len()).or_else(|| Some(unlinked.find(note)?.start()))
}

/// Whether a search's command has run on into the evidence after it, for want of a backtick.
pub fn is_in_command(command: &str) -> bool {
    search().is_match(command) || link().is_match(command)
}

/// Whether the text after a separator starts as a search or a link to lines does.
pub fn starts_evidence(text: &str) -> bool {
    pattern!(r"^(?:[Ss]earched\s+`.*?`\s+in\s|\[[^ ]*\]\(<?https?://\S*?(?:/blob/|/src/|#L[0-9]))").is_match(text)
}

/// Whether the text after a separator is shaped like a list of citations with no links.
///
/// `a.py:9` with no backticks counts only if `bare` is set: in parentheses, it is an ordinary reference in prose.
pub fn starts_unlinked_list(text: &str, bare: bool) -> bool {
    const ITEM_END: &str = r"(?:\.?$|\s*\(|\s+`|\s*[;,]\s*(?:$|[`\[]|[Ss]earch|\S+:[0-9]))";
    let in_code = pattern!("^`[^`]*", FILE_END, LINES, "`", ITEM_END);
    let without_code = pattern!(r"^`?\[?[^\s`]*", FILE_END, LINES, r"[\]`]?", ITEM_END);
    in_code.is_match(text) || (bare && without_code.is_match(text))
}
