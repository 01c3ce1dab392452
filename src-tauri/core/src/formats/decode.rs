//! From the bytes of a file, however it was saved, to text with `\n` line ends.

use anyhow::Result;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::finding::CardFinding;
use super::pattern::pattern;
use crate::encoding::{self, Decoded};
use crate::error::refuse;
use crate::scorecard::ProblemCode;

const SAVE_AS_UTF_8: &str = "Open it in an editor, check that it reads right, and save it as UTF-8.";
const ENCODED_TWICE: &str = "UTF-8 that was opened as Windows-1252 and saved again, so it is encoded twice";

/// The text of a card or a portable audit, and a warning if its characters may be wrong.
///
/// It reads what editors offer to save: UTF-8, UTF-16 with a byte-order mark, and Windows-1252. It refuses the rest.
pub(crate) fn decode_document(bytes: &[u8]) -> Result<(String, Option<String>)> {
    let Decoded { text, encoding, is_damaged } = encoding::decode(bytes);
    // Some tools pad the end of a file, and some add a second mark.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(refuse(
            "this is a binary file, or text in UTF-32 or in UTF-16 with no byte-order mark",
            "Save the card as plain text in UTF-8.",
        ));
    }
    let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding);
    if is_unicode && is_damaged {
        return Err(damaged(text, encoding.name()));
    }
    if is_unicode {
        let doubt = is_encoded_twice(text).then(|| format!("The file looks like {ENCODED_TWICE}; check its text"));
        return Ok((text.to_owned(), doubt));
    }
    // No other encoding spells these marks as UTF-8 does.
    let as_utf8 = String::from_utf8_lossy(bytes);
    if pattern!(" · |[—–→‘’“”]").is_match(&as_utf8) {
        return Err(damaged(&as_utf8, UTF_8.name()));
    }
    if encoding != WINDOWS_1252 {
        let cause = format!("the file is not in UTF-8, UTF-16 or Windows-1252; it looks like {}", encoding.name());
        return Err(refuse(cause, SAVE_AS_UTF_8));
    }
    let doubt = "The file is not UTF-8, and was read as Windows-1252; save it as UTF-8 if characters look wrong";
    Ok((text.to_owned(), Some(doubt.to_owned())))
}

fn damaged(text: &str, encoding: &str) -> anyhow::Error {
    let before = text.split('\u{fffd}').next().unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    refuse(format!("the file is damaged: line {line} has bytes that are not valid {encoding}"), SAVE_AS_UTF_8)
}

/// Such a text, written in Windows-1252, is valid UTF-8.
fn is_encoded_twice(text: &str) -> bool {
    if !text.contains(['Â', 'Ã', 'â']) {
        return false;
    }
    let (bytes, _, is_lossy) = WINDOWS_1252.encode(text);
    !is_lossy && str::from_utf8(&bytes).is_ok()
}

/// A report's own separators are garbled in such a file, so none of it could be read. In JSON, the garbled text may be
/// a faithful quote, which is why [`decode_document`] only warns.
pub fn require_encoded_once(report: &str) -> Result<()> {
    if !is_encoded_twice(report) {
        return Ok(());
    }
    let remedy = "Get the original file. Or save this one as Windows-1252, which turns it back into UTF-8.";
    Err(refuse(format!("the file is {ENCODED_TWICE}"), remedy))
}

/// The text of a card, without what a terminal or a chat put around it.
pub fn decode_card(bytes: &[u8]) -> Result<(String, Option<CardFinding>)> {
    let (text, doubt) = decode_document(bytes)?;
    if text.trim().is_empty() {
        return Err(refuse("the file is empty", "Name a report in Markdown, a scorecard.json or an entry.json."));
    }
    // Converting line ends twice leaves "\r\r\n".
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let without_colours = pattern!("\x1b\\[[0-9;]*m").replace_all(&text, "");
    let doubt = doubt.map(|message| ProblemCode::Encoding.file_warning(None, None, message));
    Ok((without_fence(&without_colours), doubt))
}

/// A card copied from a chat comes inside a code block. Its lines keep their numbers.
fn without_fence(text: &str) -> String {
    let fenced = pattern!(r"(?s)^(\s*)(`{3,}|~{3,})[\w ]*(\n.*\n)[`~]{3,}\s*$").captures(text);
    match fenced.map(|found| found.extract().1) {
        Some([before, fence, inside]) if !inside.lines().any(|line| line.starts_with(fence)) => {
            format!("{before}{inside}")
        }
        _ => text.to_owned(),
    }
}
