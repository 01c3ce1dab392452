//! From the bytes of a file, however it was saved, to text with `\n` line ends.

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{CardFinding, pattern};
use crate::error::refuse;
use crate::scorecard::ProblemCode;

/// The text, and a warning if its encoding had to be guessed or mended.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<CardFinding>)> {
    let (text, doubt) = characters(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        let cause = "this is a binary file, not a card";
        return Err(refuse(cause, "If it is a document or an archive, save the card from it as plain text."));
    }
    if text.trim().is_empty() {
        return Err(refuse("the file is empty", "Name a report in Markdown, a scorecard.json or an entry.json."));
    }
    // Converting line ends twice leaves "\r\r\n".
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Text saved from a terminal has its colours in it.
    let text = without_fence(&pattern!("\x1b\\[[0-9;]*m").replace_all(&text, ""));
    let line = text.find('\u{fffd}').map(|at| text[..at].matches('\n').count() as u32 + 1);
    Ok((text, doubt.map(|message| ProblemCode::Encoding.file_warning(None, line, message))))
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

fn characters(bytes: &[u8]) -> (String, Option<&'static str>) {
    if let Some(text) = utf32(bytes) {
        return (text, None);
    }
    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes));
    let (text, is_damaged) = encoding.unwrap_or(UTF_8).decode_with_bom_removal(bytes);
    if !is_damaged {
        return match undo_double_encoding(&text) {
            Some(mended) => {
                (mended, Some("The file is UTF-8 that was opened as Windows-1252 and saved; that was undone"))
            }
            None => (text.into_owned(), None),
        };
    }
    let broken = text.matches('\u{fffd}').count();
    if encoding.is_some() || text.chars().filter(|c| !c.is_ascii()).count() > 2 * broken {
        return (text.into_owned(), Some("Some bytes are not valid text, and were replaced with \u{fffd}"));
    }
    let doubt = "The file is not UTF-8, and was read as Windows-1252; save it as UTF-8 if characters look wrong";
    (WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(), Some(doubt))
}

fn utf32(bytes: &[u8]) -> Option<String> {
    let (units, _) = bytes.as_chunks();
    let number = match units.first()? {
        [0xFF, 0xFE, 0, 0] => u32::from_le_bytes,
        [0, 0, 0xFE, 0xFF] => u32::from_be_bytes,
        _ => return None,
    };
    units.iter().map(|unit| char::from_u32(number(*unit))).collect()
}

/// A card starts in ASCII, so in UTF-16 every other byte is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Every report has `·` in its header, which this mistake turns into `Â·`.
fn undo_double_encoding(text: &str) -> Option<String> {
    let (bytes, _, is_lossy) = text.contains("Â·").then(|| WINDOWS_1252.encode(text))?;
    String::from_utf8(bytes.into_owned()).ok().filter(|_| !is_lossy)
}
