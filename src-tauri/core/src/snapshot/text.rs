//! A file's text, with lines as git and the hosts count them.

use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::Serialize;
use ts_rs::TS;

use crate::encoding::Decoded;
use crate::scorecard::Lines;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub enum Encoding {
    #[serde(rename = "UTF-8")]
    Utf8,
    #[serde(rename = "UTF-16")]
    Utf16,
    /// Also any other encoding from before Unicode, which [`Text::encoding_name`] names.
    #[serde(rename = "Latin-1")]
    Latin1,
}

/// Only `\n` ends a line: a form feed, a lone `\r` or U+2028 does not.
#[derive(Debug, Clone)]
pub struct Text {
    /// May go on past `length`, so that [`Self::start`] need not copy it.
    content: Arc<str>,
    length: usize,
    /// No file that is read comes near 4 GiB.
    line_starts: Box<[u32]>,
    encoding: &'static encoding_rs::Encoding,
}

impl Text {
    pub fn new(content: impl Into<Arc<str>>) -> Self {
        let content = content.into();
        Self::within(content.len(), content)
    }

    fn within(length: usize, content: Arc<str>) -> Self {
        let after_breaks = memchr::memchr_iter(b'\n', &content.as_bytes()[..length]).map(|at| at + 1);
        let starts = std::iter::once(0).chain(after_breaks).filter(|&start| start < length);
        Self { line_starts: starts.map(|start| start as u32).collect(), content, length, encoding: UTF_8 }
    }

    /// The first `length` bytes.
    pub fn start(self, length: usize) -> Self {
        Self { encoding: self.encoding, ..Self::within(length.min(self.length), self.content) }
    }

    /// `None` for binary content.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if looks_binary(bytes) {
            return None;
        }
        let Decoded { text, encoding, .. } = crate::encoding::decode(bytes);
        let decoded = Self { encoding, ..Self::new(text) };
        // UTF-32 starts with the mark of UTF-16, and is half NULs when read as such. Git calls it binary too.
        let is_noise = decoded.encoding() == Encoding::Utf16 && decoded.content.contains('\0');
        (!is_noise).then_some(decoded)
    }

    pub fn as_str(&self) -> &str {
        &self.content[..self.length]
    }

    pub fn encoding(&self) -> Encoding {
        if self.encoding == UTF_8 {
            Encoding::Utf8
        } else if [UTF_16LE, UTF_16BE].contains(&self.encoding) {
            Encoding::Utf16
        } else {
            Encoding::Latin1
        }
    }

    /// The encoding that the file was read in, such as `UTF-8`, `windows-1252` or `Shift_JIS`.
    pub fn encoding_name(&self) -> &'static str {
        self.encoding.name()
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// Counted from 1, without its line end.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.slice(Lines::single(number))
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        (1..=self.line_count()).filter_map(|number| self.line(number))
    }

    /// The lines as they stand in the file, without the last line end. `None` if out of bounds.
    pub fn slice(&self, lines: Lines) -> Option<&str> {
        if lines.first == 0 || lines.first > lines.last || lines.last > self.line_count() {
            return None;
        }
        let end = self.line_starts.get(lines.last as usize).map_or(self.length, |&start| start as usize);
        let slice = &self.content[self.line_starts[lines.first as usize - 1] as usize..end];
        Some(slice.strip_suffix('\n').map_or(slice, |slice| slice.strip_suffix('\r').unwrap_or(slice)))
    }

    /// The line that holds a byte of [`Self::as_str`].
    pub fn line_at(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start as usize <= offset).max(1) as u32
    }
}

/// Git's own test: a NUL in the first 8,000 bytes.
pub(super) fn looks_binary(bytes: &[u8]) -> bool {
    let is_utf16 = bytes.starts_with(&[0xFF, 0xFE]) || bytes.starts_with(&[0xFE, 0xFF]);
    !is_utf16 && memchr::memchr(0, &bytes[..bytes.len().min(8000)]).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        Text::decode(bytes).unwrap().lines().map(str::to_owned).collect()
    }

    #[test]
    fn only_a_line_feed_ends_a_line() {
        assert_eq!(lines("a\r\nb\x0cc\u{2028}d\re\nlast".as_bytes()), ["a", "b\x0cc\u{2028}d\re", "last"]);
        assert_eq!(lines(b"a\n\n"), ["a", ""]);
        assert!(lines(b"").is_empty());
    }

    #[test]
    fn a_range_must_lie_within_the_file() {
        let text = Text::new("a\nb\nc\n");
        assert_eq!(text.slice(Lines { first: 2, last: 3 }), Some("b\nc"));
        for (first, last) in [(0, 1), (3, 4), (3, 2)] {
            assert_eq!(text.slice(Lines { first, last }), None);
        }
    }

    #[test]
    fn the_start_of_a_text_ends_there() {
        let start = Text::new("a\nb\nc\n").start(4);
        assert_eq!((start.as_str(), start.line_count(), start.line(2), start.line(3)), ("a\nb\n", 2, Some("b"), None));
    }

    #[test]
    fn other_encodings_are_decoded_and_binary_is_not() {
        assert_eq!(lines(b"caf\xe9\n"), ["café"]);
        assert_eq!(lines(b"\xff\xfeh\0\n\0\xe9\0"), ["h", "é"]);
        assert_eq!(lines(b"\xef\xbb\xbfx"), ["x"]);
        assert!(Text::decode(b"\x89PNG\0\0").is_none());
        assert!(Text::decode(b"\xff\xfe\0\0h\0\0\0").is_none());
    }

    #[test]
    fn source_in_an_older_encoding_reads_as_it_was_written() {
        for (encoding, line) in [
            (encoding_rs::WINDOWS_1252, "# naïve señor, Größe, déjà vu"),
            (encoding_rs::SHIFT_JIS, "# 設定ファイルを読み込んで、コマンドを実行する"),
            (encoding_rs::GBK, "# 读取配置文件并且执行用户的命令"),
        ] {
            let text = Text::decode(&encoding.encode(&format!("{line}\nrun()\n")).0).unwrap();
            assert_eq!(
                (text.encoding_name(), text.line(1), text.line(2)),
                (encoding.name(), Some(line), Some("run()"))
            );
        }
    }
}
