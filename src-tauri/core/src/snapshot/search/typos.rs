//! Patterns and globs that a word processor, a chat or a web page has damaged. ripgrep runs them and finds nothing.

use super::Query;
use super::query::Typo;
use super::words::Word;
use crate::formats::pattern;

/// They look like quotation marks, and a shell takes them for letters.
const FALSE_QUOTES: [char; 18] =
    ['‘', '’', '‚', '‛', '“', '”', '„', '‟', '«', '»', '‹', '›', '′', '″', '´', '＇', '＂', 'ʼ'];
/// These have their uses inside proper quotes, so they count only outside them.
const OTHER_FALSE_QUOTES: [&str; 5] = ["`", "&quot;", "&apos;", "&#39;", "&#x27;"];
const FALSE_HYPHENS: [char; 5] = ['‐', '‑', '–', '—', '−'];

pub(super) fn find(query: &Query, words: &[Word<'_>]) -> Option<Typo> {
    let globs = query.filters.globs.iter().chain(&query.filters.caseless_globs);
    let typos = query.patterns.iter().chain(globs).filter_map(|value| {
        let is_unquoted = words.iter().any(|word| word.written.ends_with(value.as_str()));
        let description = describe(value, is_unquoted)?;
        Some(Typo { description, may_be_meant: !is_unquoted })
    });
    typos.chain(alternation_of_grep(query)).min_by_key(|typo| typo.may_be_meant)
}

/// grep reads `a\|b` as either word. ripgrep looks for the bar itself.
fn alternation_of_grep(query: &Query) -> Option<Typo> {
    let written = query.patterns.iter().find(|written| pattern!(r"\w\\\|\w").is_match(written))?;
    let description = format!(r"in {written}, ripgrep reads \| as a bar to find. For either word, write | alone");
    (!query.matching.fixed).then_some(Typo { description, may_be_meant: true })
}

fn describe(value: &str, is_unquoted: bool) -> Option<String> {
    // Without a letter or digit, it is a search for those very characters.
    if !value.contains(char::is_alphanumeric) {
        return None;
    }
    if has_false_quotes(value, is_unquoted) {
        return Some(format!("the marks around {value} are searched for as text. Use straight quotes (')"));
    }
    if is_unquoted && value.starts_with(FALSE_HYPHENS) {
        return Some(format!(
            "{value} starts with a dash, so it is searched for as text. Write a flag with hyphens (-)"
        ));
    }
    let invisible = pattern!(r"[\p{Default_Ignorable_Code_Point}\u{A0}\u{202F}]").find(value)?;
    let code = u32::from(invisible.as_str().chars().next()?);
    Some(format!("its pattern or glob holds the invisible character U+{code:04X}. Type it again"))
}

fn has_false_quotes(value: &str, is_unquoted: bool) -> bool {
    let opens = value.starts_with(FALSE_QUOTES);
    let closes = value.ends_with(FALSE_QUOTES);
    if is_unquoted {
        opens || closes || OTHER_FALSE_QUOTES.iter().any(|mark| value.starts_with(mark))
    } else {
        opens && closes
    }
}
