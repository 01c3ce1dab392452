//! The cited lines, numbered and coloured.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use maud::{Markup, html};

use super::text::visible;
use crate::scorecard::{Lines, RepoPath, Scorecard};
use crate::secrets::masked;
use crate::snapshot::highlight::{Run, highlight};
use crate::snapshot::{Snapshot, Text};

const MOST_LINES: u32 = 25;
const LONGEST_LINE: usize = 400;
/// The right colours need a parse from the top of the file. Past either limit, the cited lines are parsed alone.
const MOST_LINES_PARSED: u32 = 5_000;
const MOST_BYTES_PARSED: usize = 256 << 10;

/// The code of each citation.
pub(super) type Listings = HashMap<(RepoPath, Lines), Markup>;

/// Secrets are masked, since nobody chose to quote them and the page is for publishing.
pub(super) fn listings(card: &Scorecard, snapshot: &Snapshot) -> Listings {
    let mut by_file: BTreeMap<RepoPath, BTreeSet<Lines>> = BTreeMap::new();
    for citation in card.published_evidence().filter_map(|(.., item)| item.citation()) {
        by_file.entry(citation.path()).or_default().insert(citation.lines);
    }
    let mut listings = Listings::new();
    for (file, mut ranges) in by_file {
        let Ok(text) = snapshot.text(&file) else { continue };
        ranges.retain(|lines| text.slice(*lines).is_some());
        let ends = ranges.iter().map(|lines| shown_part(*lines).last);
        let parsed_lines = ends.filter(|last| is_near_top(&text, *last)).max().unwrap_or(0);
        let from_top: Vec<Vec<Run>> = highlight(&file, &text).take(parsed_lines as usize).collect();
        for lines in ranges {
            let shown = shown_part(lines);
            let code = masked(text.slice(shown).unwrap_or_default());
            let is_as_written = matches!(code, Cow::Borrowed(_));
            let code = Text::new(&*code);
            let runs = match from_top.get(shown.first as usize - 1..shown.last as usize) {
                Some(runs) if is_as_written => runs.to_vec(),
                _ => highlight(&file, &code).collect(),
            };
            listings.insert((file.clone(), lines), listing(&file, &code, lines, &runs));
        }
    }
    listings
}

fn shown_part(lines: Lines) -> Lines {
    Lines { first: lines.first, last: lines.last.min(lines.first + MOST_LINES - 1) }
}

fn is_near_top(text: &Text, line: u32) -> bool {
    let up_to_line = text.slice(Lines { first: 1, last: line }).unwrap_or_default();
    line <= MOST_LINES_PARSED && up_to_line.len() <= MOST_BYTES_PARSED
}

/// `code` and `runs` start at the first cited line.
fn listing(file: &str, code: &Text, lines: Lines, runs: &[Vec<Run>]) -> Markup {
    let shown = shown_part(lines);
    html! {
        figure {
            figcaption { (visible(file)) ":" (lines) }
            pre {
                @for (index, number) in (shown.first..=shown.last).enumerate() {
                    span class="number" { (number) }
                    (coloured(code.line(index as u32 + 1).unwrap_or_default(), runs.get(index).map_or(&[], Vec::as_slice)))
                    "\n"
                }
                @if shown.last < lines.last { "… to line " (lines.last) }
            }
        }
    }
}

fn coloured(line: &str, runs: &[Run]) -> Markup {
    let shown = &line[..line.char_indices().nth(LONGEST_LINE).map_or(line.len(), |(end, _)| end)];
    // Runs are measured in UTF-16.
    let units: Vec<u16> = shown.encode_utf16().collect();
    let mut rest = units.as_slice();
    let mut parts = Vec::new();
    for Run(length, token) in runs {
        if rest.is_empty() {
            break;
        }
        let (part, after) = rest.split_at(rest.len().min(*length as usize));
        parts.push((format!("{token:?}").to_lowercase(), String::from_utf16_lossy(part)));
        rest = after;
    }
    html! {
        @for (class, part) in &parts { span class=(class) { (visible(part)) } }
        (visible(&String::from_utf16_lossy(rest)))
        @if shown.len() < line.len() { " …" }
    }
}
