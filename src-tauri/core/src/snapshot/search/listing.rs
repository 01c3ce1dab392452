//! Notes the hits of one file while they pass on to ripgrep's printer.

use std::io;

use grep_matcher::Matcher;
use grep_regex::RegexMatcher;
use grep_searcher::{Searcher, Sink, SinkContext, SinkFinish, SinkMatch};

use super::Hit;

/// Bytes of a listed line that are kept before, in and after the match.
const KEPT_BEFORE: usize = 80;
const KEPT_OF_MATCH: usize = 200;
const KEPT_AFTER: usize = 200;

pub(super) struct Listing<'a, P> {
    pub printer: P,
    pub matcher: &'a RegexMatcher,
    pub file: &'a str,
    /// The lines of the file before the part that is being searched.
    pub lines_before: u32,
    pub most_hits: usize,
    pub hits: Vec<Hit>,
}

impl<P> Listing<'_, P> {
    /// A match of several lines is shown by its first.
    fn excerpt(&self, lines: &[u8]) -> [String; 3] {
        let line = &lines[..memchr::memchr(b'\n', lines).unwrap_or(lines.len())];
        let found = self.matcher.find(lines).ok().flatten();
        let start = found.map_or(0, |found| found.start().min(line.len()));
        let end = found.map_or(0, |found| found.end().min(line.len()));

        let before = line[..start].trim_ascii_start();
        let cut = before.len().saturating_sub(KEPT_BEFORE);
        let ellipsis = if cut > 0 { "…" } else { "" };
        let start_of = |part: &[u8], most: usize| String::from_utf8_lossy(&part[..part.len().min(most)]).into_owned();
        [
            format!("{ellipsis}{}", String::from_utf8_lossy(&before[cut..])),
            start_of(&line[start..end], KEPT_OF_MATCH),
            start_of(line[end..].trim_ascii_end(), KEPT_AFTER),
        ]
    }
}

impl<P: Sink<Error = io::Error>> Sink for Listing<'_, P> {
    type Error = io::Error;

    fn matched(&mut self, searcher: &Searcher, found: &SinkMatch<'_>) -> io::Result<bool> {
        // The printer stops, and prints no line, at a match in a binary file.
        let is_printed = self.printer.matched(searcher, found)?;
        if is_printed && self.hits.len() < self.most_hits {
            let line = found.line_number().map(|number| self.lines_before + number as u32);
            self.hits.push(Hit { file: self.file.to_owned(), line, text: self.excerpt(found.bytes()) });
        }
        Ok(is_printed)
    }

    fn context(&mut self, searcher: &Searcher, context: &SinkContext<'_>) -> io::Result<bool> {
        self.printer.context(searcher, context)
    }

    fn context_break(&mut self, searcher: &Searcher) -> io::Result<bool> {
        self.printer.context_break(searcher)
    }

    fn binary_data(&mut self, searcher: &Searcher, offset: u64) -> io::Result<bool> {
        self.printer.binary_data(searcher, offset)
    }

    fn begin(&mut self, searcher: &Searcher) -> io::Result<bool> {
        self.printer.begin(searcher)
    }

    fn finish(&mut self, searcher: &Searcher, finish: &SinkFinish) -> io::Result<()> {
        self.printer.finish(searcher, finish)
    }
}
