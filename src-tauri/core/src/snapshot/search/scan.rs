//! Runs the pattern over the selected files and counts what ripgrep would print.

use std::io;

use grep_regex::RegexMatcher;
use grep_searcher::{BinaryDetection, Searcher, Sink};
use rayon::prelude::*;

use super::engine::{self, Printer};
use super::listing::Listing;
use super::query::{BinaryFiles, Context, Output};
use super::select::{Selected, Selection};
use super::sieve::Demand;
use super::{Found, Hit, MOST_LISTED, Query};
use crate::cancel::{Cancel, Cancelled};
use crate::snapshot::files::{Content, is_lfs_pointer};
use crate::snapshot::{Entry, Snapshot, Unreadable};

/// Files are scanned in batches, so that listing stops soon after the list is full.
const BATCH: usize = 512;
/// Up to this many named files, ripgrep maps each whole. Otherwise it reads buffer by buffer, and meets a NUL later.
const MOST_MAPPED: usize = 10;

/// What a search could see of a file. The best comes last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seen {
    #[default]
    Nothing,
    SkippedBinary,
    LfsPointer,
    Content,
}

/// The result, and the most that was seen of any file.
pub(super) fn scan(
    snapshot: &Snapshot,
    query: &Query,
    matcher: &RegexMatcher,
    selection: &Selection,
    cancel: &Cancel,
) -> Result<(Found, Seen), Cancelled> {
    let plan = Plan::new(snapshot, query, matcher, &selection.files);
    let mut found =
        Found { files_searched: selection.files.len(), unread: selection.unread.clone(), ..Found::default() };
    let mut seen = Seen::Nothing;
    for batch in selection.files.chunks(BATCH) {
        let most_hits = MOST_LISTED - found.hits.len();
        let scan_one = |scanner: &mut Scanner, file| cancel.check().map(|()| scanner.scan(file));
        let outcomes = batch.par_iter().map_init(|| Scanner::new(&plan, most_hits), scan_one);
        let outcomes: Vec<_> = outcomes.collect::<Result<_, _>>()?;
        for (file, outcome) in batch.iter().zip(outcomes) {
            match outcome {
                Ok(printed) => {
                    seen = seen.max(printed.seen);
                    plan.add(printed, &mut found);
                }
                Err(why) => found.unread.push(format!("{} {why}", snapshot.entries()[file.index].path)),
            }
        }
    }
    Ok((found, seen))
}

/// What one file adds to the output.
#[derive(Default)]
struct Printed {
    count: u64,
    hits: Vec<Hit>,
    is_only_binary_notice: bool,
    seen: Seen,
}

/// What is the same for every file of a search.
struct Plan<'a> {
    snapshot: &'a Snapshot,
    query: &'a Query,
    matcher: &'a RegexMatcher,
    demand: Option<Demand>,
    file_names: bool,
    maps_files: bool,
    /// With no path or number in front of them, blank lines of a file stay blank in the output.
    prints_bare_lines: bool,
    /// What is printed for one block of a file does not depend on the other blocks.
    can_search_by_block: bool,
}

/// The stretch of a file to search, with the number of lines before it.
type Part<'a> = (u32, &'a [u8]);

impl<'a> Plan<'a> {
    fn new(snapshot: &'a Snapshot, query: &'a Query, matcher: &'a RegexMatcher, files: &[Selected]) -> Self {
        let Query { matching, printing, filters, .. } = query;
        let only_named_files = files.len() == filters.paths.len() && files.iter().all(|file| file.named);
        let one_named_file = only_named_files && files.len() == 1;
        let file_names = printing.file_names.unwrap_or(printing.vimgrep || !one_named_file);
        let line_numbers = printing.line_numbers.unwrap_or(printing.has_column());
        let has_prefix = line_numbers || (file_names && !printing.has_heading());
        let prints_lines = printing.output == Output::Lines;
        Self {
            snapshot,
            query,
            matcher,
            demand: Demand::of(query),
            file_names,
            maps_files: matching.memory_map.unwrap_or(only_named_files && files.len() <= MOST_MAPPED),
            prints_bare_lines: prints_lines && !has_prefix,
            can_search_by_block: prints_lines
                && printing.context == Context::default()
                && !printing.heading
                && matching.max_count.is_none()
                && !matching.stop_on_nonmatch,
        }
    }

    fn add(&self, printed: Printed, found: &mut Found) {
        let printing = &self.query.printing;
        if printed.count == 0 || self.query.silencing_flag().is_some() {
            return;
        }
        // On one thread, ripgrep prints no separator before "binary file matches".
        let lacks_separator = printed.is_only_binary_notice && (printing.sorted || printing.one_thread);
        if found.count > 0 && printing.separates_files() && !lacks_separator {
            found.count += 1;
        }
        found.count += printed.count;
        found.files_with_hits += 1;
        let room = MOST_LISTED - found.hits.len();
        found.hits.extend(printed.hits.into_iter().take(room));
    }

    /// The parts of a file in which the pattern could match.
    fn parts<'t>(&self, entry: &Entry, text: &'t str) -> Vec<Part<'t>> {
        let whole = text.as_bytes();
        let (Some(demand), Some(blocks)) = (&self.demand, entry.blocks.get()) else {
            return vec![(0, whole)];
        };
        let mut candidates = blocks.iter().filter(|block| demand.is_met_by(block));
        if self.can_search_by_block {
            return candidates.map(|block| (block.lines_before, &whole[block.bytes.clone()])).collect();
        }
        // Some commands print a line for a file without a match, so an empty text stands in for it.
        vec![(0, if candidates.next().is_some() { whole } else { &[] })]
    }
}

/// The tools of one thread.
struct Scanner<'a> {
    plan: &'a Plan<'a>,
    most_hits: usize,
    searcher: Searcher,
    printer: Printer,
}

/// A file's bytes, and how ripgrep would read them.
struct Input<'a> {
    path: &'a str,
    parts: &'a [Part<'a>],
    is_mapped: bool,
    binary_detection: BinaryDetection,
}

impl<'a> Scanner<'a> {
    fn new(plan: &'a Plan<'a>, most_hits: usize) -> Self {
        let searcher = engine::searcher(plan.query, true);
        Self { plan, most_hits, searcher, printer: Printer::new(&plan.query.printing, plan.file_names) }
    }

    fn scan(&mut self, file: &Selected) -> Result<Printed, Unreadable> {
        let plan = self.plan;
        let entry = &plan.snapshot.entries()[file.index];
        let path = entry.path.as_str();
        if plan.query.printing.output == Output::AllFiles {
            return Ok(Printed {
                count: 1,
                hits: vec![whole_file(path, "")],
                seen: Seen::Content,
                ..Printed::default()
            });
        }
        let binary_detection = match plan.query.matching.binary {
            BinaryFiles::AsText => BinaryDetection::none(),
            BinaryFiles::Skip if !file.named => BinaryDetection::quit(0),
            BinaryFiles::Skip | BinaryFiles::Report => BinaryDetection::convert(0),
        };
        let skips_binary = binary_detection.quit_byte().is_some();
        let skipped = Printed { seen: Seen::SkippedBinary, ..Printed::default() };
        let content = match plan.snapshot.content(entry) {
            Ok(Content::Binary { .. }) if skips_binary && !plan.query.matching.decodes_every_file() => {
                return Ok(skipped);
            }
            Err(_) if skips_binary && entry.has_binary_extension() => return Ok(skipped),
            content => content?,
        };
        let mut search_raw = |bytes: &[u8]| {
            let binary_detection = binary_detection.clone();
            self.search(&Input { path, parts: &[(0, bytes)], is_mapped: plan.maps_files, binary_detection })
        };
        let printed = match &content {
            Content::Encoded(bytes) => search_raw(bytes),
            Content::Binary { .. } => plan.snapshot.with_bytes(entry, search_raw)?,
            Content::Plain(text) => {
                let parts = &plan.parts(entry, text);
                self.search(&Input { path, parts, is_mapped: true, binary_detection: BinaryDetection::none() })
            }
        };
        let printed = printed.map_err(|error| Unreadable::Damaged(error.to_string()))?;
        let is_pointer = matches!(&content, Content::Plain(text) if is_lfs_pointer(text));
        Ok(Printed { seen: if is_pointer { Seen::LfsPointer } else { Seen::Content }, ..printed })
    }

    fn search(&mut self, input: &Input<'_>) -> io::Result<Printed> {
        if input.parts.is_empty() {
            return Ok(Printed::default());
        }
        let mut printed = print(self.plan, input, &mut self.searcher, &mut self.printer, self.most_hits)?;
        // The list needs line numbers, but they would keep a blank line from being blank.
        if self.plan.prints_bare_lines && printed.count > 0 {
            let mut unnumbered = engine::searcher(self.plan.query, false);
            printed.count = print(self.plan, input, &mut unnumbered, &mut self.printer, 0)?.count;
        }
        Ok(printed)
    }
}

fn print(
    plan: &Plan<'_>,
    input: &Input<'_>,
    searcher: &mut Searcher,
    printer: &mut Printer,
    most_hits: usize,
) -> io::Result<Printed> {
    searcher.set_binary_detection(input.binary_detection.clone());
    let (matcher, file) = (plan.matcher, input.path);
    let mut printed = Printed::default();
    match printer {
        Printer::Files(printer) => {
            let mut sink = printer.sink_with_path(matcher, file);
            for (_, bytes) in input.parts {
                feed(searcher, matcher, bytes, input.is_mapped, &mut sink)?;
            }
            printed.hits.push(whole_file(file, ""));
        }
        Printer::Lines(printer) => {
            let printer = printer.sink_with_path(matcher, file);
            let mut listing = Listing { printer, matcher, file, lines_before: 0, most_hits, hits: Vec::new() };
            for &(lines_before, bytes) in input.parts {
                listing.lines_before = lines_before;
                feed(searcher, matcher, bytes, input.is_mapped, &mut listing)?;
            }
            printed.hits = listing.hits;
            if listing.printer.has_match() && listing.printer.binary_byte_offset().is_some() {
                printed.is_only_binary_notice = true;
                printed.hits.push(whole_file(file, "binary file matches"));
            }
        }
    }
    printed.count = printer.take_count();
    printed.is_only_binary_notice &= printed.count == 1;
    Ok(printed)
}

fn feed(
    searcher: &mut Searcher,
    matcher: &RegexMatcher,
    bytes: &[u8],
    is_mapped: bool,
    sink: impl Sink<Error = io::Error>,
) -> io::Result<()> {
    if is_mapped { searcher.search_slice(matcher, bytes, sink) } else { searcher.search_reader(matcher, bytes, sink) }
}

fn whole_file(path: &str, remark: &str) -> Hit {
    Hit { file: path.to_owned(), line: None, text: [remark.to_owned(), String::new(), String::new()] }
}
