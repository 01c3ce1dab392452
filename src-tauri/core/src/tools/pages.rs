//! The last step of every reply: secrets are masked, and the size is bounded.

use anyhow::Result;

use crate::error::refuse;
use crate::secrets::masked;
use crate::wording::is_hidden_character;

/// In bytes. Clients cut off a result of more than about 25,000 tokens.
pub(super) const PAGE_SIZE: usize = 28_000;
const LONGEST_LINE_OF_CODE: usize = 400;
const LONGEST_LINE: usize = 4000;
const LONGEST_ACTIVITY: usize = 160;

/// `number` counts from 1. A page ends at the end of a line.
pub(super) fn page(text: &str, number: i64) -> Result<String> {
    let mut pages = vec![String::new()];
    for line in masked(text).lines().map(|line| shortened(line, LONGEST_LINE)) {
        if pages.last().is_some_and(|last| last.len() + line.len() > PAGE_SIZE) {
            pages.push(String::new());
        }
        pages.last_mut().into_iter().for_each(|last| *last += &format!("{line}\n"));
    }
    let count = pages.len();
    let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1)).filter(|index| *index < count);
    let index = index.ok_or_else(|| refuse(format!("there is no page {number}"), format!("There are {count}.")))?;
    let mut page = pages.swap_remove(index);
    if index + 1 < count {
        // Said at both ends, since a first heading may announce lines that are on a later page.
        let next = number + 1;
        page = format!("[Page {number} of {count}]\n{page}[For more, repeat the call with page: {next}.]");
    }
    Ok(page)
}

/// For a reply that must not be asked for again.
pub(super) fn cut_short(text: &str) -> String {
    let lines: Vec<_> = masked(text).lines().map(|line| shortened(line, LONGEST_LINE)).collect();
    let text = lines.join("\n");
    text[..text.floor_char_boundary(PAGE_SIZE)].trim_end().to_owned()
}

pub(super) fn one_line(text: &str) -> String {
    shortened(masked(text).lines().next().unwrap_or_default(), LONGEST_ACTIVITY)
}

/// `line` has been masked, since half a secret no longer looks like one.
pub(super) fn line_of_code(line: &str) -> String {
    shortened(line, LONGEST_LINE_OF_CODE)
}

/// Hidden characters are spelled out, so that text cannot speak to the model unseen by the reviewer.
fn shortened(line: &str, most: usize) -> String {
    let mut shown = String::new();
    for (at, character) in line.char_indices() {
        if shown.len() >= most {
            return format!("{shown} … [{} more bytes]", line.len() - at);
        }
        if character != '\t' && is_hidden_character(character) {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_together_hold_every_line_once() {
        let text: String = (0..9000).map(|number| format!("line {number}\n")).collect();
        let pages: Vec<_> = (1..).map_while(|number| page(&text, number).ok()).collect();
        assert!(pages.len() > 2 && pages.iter().all(|page| page.len() < PAGE_SIZE + 100));
        let is_notice = |line: &str| line.starts_with("[Page") || line.starts_with("[For more");
        let lines = pages.iter().flat_map(|page| page.lines()).filter(|line| !is_notice(line));
        assert!(lines.eq(text.lines()));
    }
}
