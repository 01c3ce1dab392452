//! Runs the pattern over the selected files and counts what ripgrep would print.

use std::io;

use grep_matcher::Matcher;
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{BinaryDetection, Searcher, SearcherBuilder, Sink, SinkMatch};
use rayon::prelude::*;

use super::command::Output;
use super::select::Selected;
use super::sieve::{Block, Demand};
use super::{CaseMode, Found, Hit, MOST_LISTED, Query, SearchError};
use crate::cancel::{Cancel, Cancelled};
use crate::snapshot::files::Content;
use crate::snapshot::{Entry, Snapshot, Unreadable};

const LONGEST_PATTERN: usize = 10_000;
const LARGEST_COMPILED_PATTERN: usize = 50 << 20;
/// Bytes of a listed line that are kept before, in and after the match.
const EXCERPT: [usize; 3] = [80, 200, 200];
/// Files are scanned in batches, so that listing stops soon after the list is full.
const BATCH: usize = 512;
/// Up to this many named files, ripgrep maps each whole. Otherwise it reads buffer by buffer, and meets a NUL differently.
const MOST_MAPPED: usize = 10;

pub(super) fn matcher(query: &Query) -> Result<RegexMatcher, SearchError> {
    if query.patterns.iter().map(String::len).sum::<usize>() > LONGEST_PATTERN {
        return Err(SearchError::Unsupported(format!("the pattern is longer than {LONGEST_PATTERN} bytes")));
    }
    RegexMatcherBuilder::new()
        .multi_line(true)
        .line_terminator(Some(b'\n'))
        .case_insensitive(query.case == CaseMode::Insensitive)
        .case_smart(query.case == CaseMode::Smart)
        .fixed_strings(query.fixed)
        .word(query.word)
        .whole_line(query.whole_line)
        .size_limit(LARGEST_COMPILED_PATTERN)
        .build_many(&query.patterns)
        .map_err(|error| {
            // The parser's message draws the pattern over several lines, and ends with the cause.
            let message = error.to_string();
            let cause = message.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or(&message);
            SearchError::Invalid(format!("the pattern is not a valid regex: {cause}"))
        })
}

pub(super) fn scan(
    snapshot: &Snapshot,
    query: &Query,
    matcher: &RegexMatcher,
    files: &[Selected],
    cancel: &Cancel,
) -> Result<Found, Cancelled> {
    let only_named_files = files.len() == query.filters.paths.len() && files.iter().all(|file| file.named);
    let one_named_file = only_named_files && files.len() == 1;
    let reads_whole = only_named_files && files.len() <= MOST_MAPPED;
    let prints_prefix = query.line_numbers || query.always_name_files || !one_named_file;
    let demand = Demand::of(query);
    let new_searcher = || SearcherBuilder::new().invert_match(query.invert).build();
    let mut found = Found { files_searched: files.len(), ..Found::default() };
    for batch in files.chunks(BATCH) {
        let room = MOST_LISTED - found.hits.len();
        let scanned = batch.par_iter().map_init(new_searcher, |searcher, file| {
            cancel.check()?;
            let mut tally = Tally {
                query,
                matcher,
                entry: &snapshot.entries()[file.index],
                named: file.named,
                demand: demand.as_ref(),
                lines_before: 0,
                prints_prefix,
                reads_whole,
                room,
                count: 0,
                hits: Vec::new(),
                matched: false,
                binary: false,
            };
            Ok(tally.scan(snapshot, searcher).map(|()| (tally.count, tally.hits)))
        });
        for (file, outcome) in batch.iter().zip(scanned.collect::<Result<Vec<_>, Cancelled>>()?) {
            match outcome {
                Ok((count, hits)) => {
                    found.count += count;
                    found.files_with_hits += usize::from(count > 0);
                    found.hits.extend(hits.into_iter().take(MOST_LISTED - found.hits.len()));
                }
                Err(_)
                    if snapshot.entries()[file.index].has_binary_extension()
                        && !file.named
                        && !query.binary_as_text => {}
                Err(why) => found.unread.push(format!("{} {why}", snapshot.entries()[file.index].path)),
            }
        }
    }
    Ok(found)
}

/// What one file adds to the output.
struct Tally<'a> {
    query: &'a Query,
    matcher: &'a RegexMatcher,
    entry: &'a Entry,
    named: bool,
    demand: Option<&'a Demand>,
    /// The lines of the file before the part that is being searched.
    lines_before: u32,
    /// With a path or a number in front, even an empty line is not blank.
    prints_prefix: bool,
    reads_whole: bool,
    room: usize,
    count: u64,
    hits: Vec<Hit>,
    matched: bool,
    binary: bool,
}

impl Tally<'_> {
    fn scan(&mut self, snapshot: &Snapshot, searcher: &mut Searcher) -> Result<(), Unreadable> {
        if self.query.output == Output::AllFiles {
            self.print_for_file("");
            return Ok(());
        }
        let entry = self.entry;
        let content = snapshot.content(entry)?;
        let skips_binary = !self.query.binary_as_text && !self.named;
        searcher.set_binary_detection(match content {
            Content::Plain(_) => BinaryDetection::none(),
            _ if self.query.binary_as_text => BinaryDetection::none(),
            _ if skips_binary => BinaryDetection::quit(0),
            _ => BinaryDetection::convert(0),
        });
        let searched = match content {
            Content::Plain(text) => match self.demand.zip(entry.blocks.get()) {
                Some((demand, blocks)) => {
                    self.search_blocks(searcher, &text, blocks.iter().filter(|block| demand.is_met_by(block)))
                }
                None => self.search(searcher, text.as_bytes(), true),
            },
            Content::Encoded(bytes) => self.search(searcher, &bytes, self.reads_whole),
            Content::Binary { .. } if skips_binary => Ok(()),
            Content::Binary { .. } => {
                snapshot.with_bytes(entry, |bytes| self.search(searcher, bytes, self.reads_whole))?
            }
        };
        searched.map_err(|error| Unreadable::Damaged(error.to_string()))?;
        if self.matched && self.query.output == Output::MatchingFiles {
            self.print_for_file("");
        } else if self.matched && self.binary {
            self.print_for_file("binary file matches");
        }
        Ok(())
    }

    fn search(&mut self, searcher: &mut Searcher, bytes: &[u8], whole: bool) -> io::Result<()> {
        if whole {
            searcher.search_slice(self.matcher, bytes, self)
        } else {
            searcher.search_reader(self.matcher, bytes, self)
        }
    }

    fn search_blocks<'b>(
        &mut self,
        searcher: &mut Searcher,
        text: &str,
        mut blocks: impl Iterator<Item = &'b Block>,
    ) -> io::Result<()> {
        blocks.try_for_each(|block| {
            self.lines_before = block.lines_before;
            self.search(searcher, &text.as_bytes()[block.bytes.clone()], true)
        })
    }

    fn print_for_file(&mut self, remark: &str) {
        self.count += 1;
        self.hits.push(Hit { file: self.entry.path.clone(), line: None, text: [remark.into(), "".into(), "".into()] });
    }

    fn excerpt(&self, line: &[u8]) -> [String; 3] {
        let found = self.matcher.find(line).ok().flatten().map_or(0..0, |found| found.start()..found.end());
        let before = line[..found.start].trim_ascii_start();
        let cut = before.len().saturating_sub(EXCERPT[0]);
        let start_of = |part: &[u8], most: usize| String::from_utf8_lossy(&part[..part.len().min(most)]).into_owned();
        [
            format!("{}{}", if cut > 0 { "…" } else { "" }, String::from_utf8_lossy(&before[cut..])),
            start_of(&line[found.clone()], EXCERPT[1]),
            start_of(line[found.end..].trim_ascii_end(), EXCERPT[2]),
        ]
    }
}

impl Sink for Tally<'_> {
    type Error = io::Error;

    fn matched(&mut self, _: &Searcher, found: &SinkMatch<'_>) -> io::Result<bool> {
        self.matched = true;
        if self.query.output == Output::MatchingFiles || self.binary {
            return Ok(false);
        }
        if self.prints_prefix || !found.bytes().trim_ascii().is_empty() {
            self.count += 1;
            if self.hits.len() < self.room {
                let line = found.line_number().map(|number| self.lines_before + number as u32);
                self.hits.push(Hit { file: self.entry.path.clone(), line, text: self.excerpt(found.bytes()) });
            }
        }
        Ok(true)
    }

    fn binary_data(&mut self, _: &Searcher, _offset: u64) -> io::Result<bool> {
        self.binary = true;
        Ok(true)
    }
}
