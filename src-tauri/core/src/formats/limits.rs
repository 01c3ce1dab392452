//! Limits on a card, far above real use, that bound the time and memory spent on any input.

use anyhow::Result;

use crate::error::refuse;
use crate::scorecard::Scorecard;

pub const LARGEST_CARD: usize = 4 << 20;
const LONGEST_BLOCK: usize = 256 << 10;
const DEEPEST_NESTING: usize = 32;
const MOST_EVIDENCE: usize = 10_000;
const MOST_LINES: usize = 50_000;
const MOST_BLOCKS: usize = 10_000;
const MOST_VALUES: usize = 100_000;

const REMEDY: &str = "Check that this is the right file: a real card is far below the limit.";

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(refuse(cause(), REMEDY)) }
}

pub fn check_size(bytes: usize) -> Result<()> {
    require(bytes <= LARGEST_CARD, || {
        format!("the file is larger than {} MiB, the limit for a card", LARGEST_CARD >> 20)
    })
}

pub fn check_block(bytes: usize, line: u32) -> Result<()> {
    require(bytes <= LONGEST_BLOCK, || {
        format!("line {line}: the paragraph or item is longer than the limit of {} KiB", LONGEST_BLOCK >> 10)
    })
}

pub fn check_nesting(depth: usize, line: u32) -> Result<()> {
    if depth <= DEEPEST_NESTING { Ok(()) } else { Err(too_deep(line)) }
}

pub fn too_deep(line: u32) -> anyhow::Error {
    refuse(format!("line {line}: nesting is deeper than the limit of {DEEPEST_NESTING}"), REMEDY)
}

pub fn check_evidence(card: &Scorecard) -> Result<()> {
    let count: usize = card.evidence_lists().map(|(_, list)| list.len()).sum();
    require(count <= MOST_EVIDENCE, || format!("the card has {count} pieces of evidence; the limit is {MOST_EVIDENCE}"))
}

pub fn check_lines(count: usize) -> Result<()> {
    require(count <= MOST_LINES, || format!("the report has {count} lines; the limit is {MOST_LINES}"))
}

pub fn check_blocks(count: usize) -> Result<()> {
    require(count <= MOST_BLOCKS, || format!("the report has more than {MOST_BLOCKS} paragraphs and items, the limit"))
}

pub fn check_values(count: usize) -> Result<()> {
    require(count <= MOST_VALUES, || format!("the JSON has more than {MOST_VALUES} values, the limit for a card"))
}
