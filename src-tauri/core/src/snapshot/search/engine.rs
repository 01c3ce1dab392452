//! ripgrep's own matcher, searcher and printers, set up as `rg` sets them up when its output goes to a pipe.

use std::io::{self, Write};

use grep_matcher::LineTerminator;
use grep_printer::{ColorSpecs, Standard, StandardBuilder, Summary, SummaryBuilder, SummaryKind};
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{Searcher, SearcherBuilder};
use termcolor::{ColorSpec, WriteColor};

use super::query::{Decoding, Output, Printing};
use super::{CaseMode, Query, SearchError};

const LONGEST_PATTERN: usize = 10_000;
const LARGEST_COMPILED_PATTERN: usize = 50 << 20;
/// No file that is read has more lines, and the searcher's arithmetic overflows on a far larger context.
const MOST_CONTEXT: usize = 1 << 27;

pub(super) fn matcher(query: &Query) -> Result<RegexMatcher, SearchError> {
    if query.patterns.iter().map(String::len).sum::<usize>() > LONGEST_PATTERN {
        return Err(SearchError::Unsupported(format!("the pattern is longer than {LONGEST_PATTERN} bytes")));
    }
    let matching = &query.matching;
    let mut builder = RegexMatcherBuilder::new();
    builder
        .multi_line(true)
        .unicode(!matching.no_unicode)
        .case_insensitive(matching.case == CaseMode::Insensitive)
        .case_smart(matching.case == CaseMode::Smart)
        .fixed_strings(matching.fixed)
        .word(matching.word)
        .whole_line(matching.whole_line)
        .size_limit(LARGEST_COMPILED_PATTERN)
        .crlf(matching.crlf);
    if matching.multiline {
        builder.line_terminator(None).dot_matches_new_line(matching.dot_matches_newline);
    } else if !matching.crlf {
        builder.line_terminator(Some(b'\n'));
    }
    builder.build_many(&query.patterns).map_err(|error| {
        // The parser's message draws the pattern over several lines, and ends with the cause.
        let message = error.to_string();
        let cause = message.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or(&message);
        SearchError::Invalid(format!("the pattern is not a valid regex: {cause}"))
    })
}

pub(super) fn searcher(query: &Query, line_numbers: bool) -> Searcher {
    let Query { matching, printing, .. } = query;
    let mut builder = SearcherBuilder::new();
    builder
        .line_number(line_numbers)
        .invert_match(matching.invert)
        .multi_line(matching.multiline)
        .max_matches(matching.max_count)
        .stop_on_nonmatch(matching.stop_on_nonmatch)
        .before_context(printing.context.lines_before().min(MOST_CONTEXT))
        .after_context(printing.context.lines_after().min(MOST_CONTEXT))
        .passthru(printing.context.whole_file)
        .bom_sniffing(matching.decoding != Decoding::None);
    if matching.crlf {
        builder.line_terminator(LineTerminator::crlf());
    }
    if let Decoding::From(encoding) = &matching.decoding {
        builder.encoding(Some(encoding.clone()));
    }
    builder.build()
}

pub(super) enum Printer {
    Lines(Standard<LineCounter>),
    /// At most one line for each file.
    Files(Summary<LineCounter>),
}

impl Printer {
    pub fn new(printing: &Printing, file_names: bool) -> Self {
        let counter = LineCounter { colour: printing.colour, lines: 0, line_has_text: false };
        let kind = match printing.output {
            Output::Lines | Output::AllFiles => return Self::Lines(line_printer(printing, file_names).build(counter)),
            Output::Counts => SummaryKind::Count,
            Output::FilesWithMatch => SummaryKind::PathWithMatch,
            Output::FilesWithoutMatch => SummaryKind::PathWithoutMatch,
        };
        Self::Files(SummaryBuilder::new().kind(kind).exclude_zero(!printing.include_zero).build(counter))
    }

    /// The lines that were not blank, since the last call.
    pub fn take_count(&mut self) -> u64 {
        let counter = match self {
            Self::Lines(printer) => printer.get_mut(),
            Self::Files(printer) => printer.get_mut(),
        };
        counter.line_has_text = false;
        std::mem::take(&mut counter.lines)
    }
}

fn line_printer(printing: &Printing, file_names: bool) -> StandardBuilder {
    let mut builder = StandardBuilder::new();
    builder
        .path(file_names)
        .heading(printing.has_heading())
        .column(printing.has_column())
        .byte_offset(printing.byte_offset)
        .only_matching(printing.only_matching)
        .per_match(printing.vimgrep)
        .per_match_one_line(true)
        .replacement(printing.replacement.clone().map(String::into_bytes))
        .max_columns(printing.max_columns)
        .max_columns_preview(printing.max_columns_preview)
        .trim_ascii(printing.trim)
        .separator_context(Some(printing.separator().into()));
    if printing.colour {
        builder.color_specs(ColorSpecs::default_with_color());
    }
    builder
}

/// Takes the place of standard output, and counts the lines that are not blank.
pub(super) struct LineCounter {
    colour: bool,
    lines: u64,
    line_has_text: bool,
}

impl Write for LineCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', bytes) {
            if self.line_has_text || !bytes[start..end].trim_ascii_start().is_empty() {
                self.lines += 1;
            }
            self.line_has_text = false;
            start = end + 1;
        }
        self.line_has_text |= !bytes[start..].trim_ascii_start().is_empty();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A line with an escape sequence in it is not blank.
impl WriteColor for LineCounter {
    fn supports_color(&self) -> bool {
        self.colour
    }

    fn set_color(&mut self, _: &ColorSpec) -> io::Result<()> {
        self.reset()
    }

    fn reset(&mut self) -> io::Result<()> {
        self.line_has_text |= self.colour;
        Ok(())
    }
}
