//! An index for skipping text that cannot match. It records the trigrams (runs of three bytes) of each block of a file.
//!
//! It never rules out a block that has a match, so a search gives the same result with it and without.

use std::ops::Range;

use regex_syntax::hir::{Class, Hir, HirKind};

use super::Query;

/// A block ends at the first line end after this many bytes. Its filter adds an eighth to its size.
const BLOCK: usize = 4096;
const FILTER_BITS: usize = 4096;
/// Ignoring case, the Kelvin sign matches `k` and the long s matches `s`.
const FOLDS_TO_ASCII: [char; 2] = ['\u{212A}', '\u{17F}'];

#[derive(Debug)]
pub(in crate::snapshot) struct Block {
    pub(super) bytes: Range<usize>,
    pub(super) lines_before: u32,
    trigrams: [u64; FILTER_BITS / 64],
}

/// What a line must hold if the pattern is to match it. An empty `All` is met by any line.
pub(super) enum Demand {
    Trigram(usize),
    All(Vec<Demand>),
    OneOf(Vec<Demand>),
}

/// Calls `found` with the filter's bit for each trigram, whatever its case.
fn for_each_trigram(bytes: &[u8], mut found: impl FnMut(usize)) {
    let mut window = 0u32;
    for (at, byte) in bytes.iter().enumerate() {
        window = (window << 8 | u32::from(byte | 0x20)) & 0x00FF_FFFF;
        if at >= 2 {
            found((window.wrapping_mul(0x9E37_79B1) >> (32 - FILTER_BITS.ilog2())) as usize);
        }
    }
}

pub(in crate::snapshot) fn blocks_of(text: &str) -> Box<[Block]> {
    let mut blocks = Vec::new();
    let (mut start, mut lines_before) = (0, 0);
    while start < text.len() {
        let enough = text.len().min(start + BLOCK);
        let mut line_ends = memchr::memchr_iter(b'\n', &text.as_bytes()[enough..]).map(|at| enough + at + 1);
        // At the start of a block, the searcher would take U+FEFF for a byte-order mark.
        let end = line_ends.find(|&end| !text[end..].starts_with('\u{feff}')).unwrap_or(text.len());
        let part = &text[start..end];
        let mut trigrams =
            [if !part.is_ascii() && part.contains(FOLDS_TO_ASCII) { u64::MAX } else { 0 }; FILTER_BITS / 64];
        for_each_trigram(part.as_bytes(), |bit| trigrams[bit / 64] |= 1 << (bit % 64));
        blocks.push(Block { bytes: start..end, lines_before, trigrams });
        lines_before += memchr::memchr_iter(b'\n', part.as_bytes()).count() as u32;
        start = end;
    }
    blocks.into()
}

impl Demand {
    /// `None` where no block could be skipped.
    pub fn of(query: &Query) -> Option<Self> {
        let Query { matching, printing, .. } = query;
        let prints_other_lines = matching.invert || printing.context.whole_file;
        if prints_other_lines || matching.multiline || matching.decodes_every_file() {
            return None;
        }
        let of_pattern = |pattern: &String| {
            let pattern = if matching.fixed { regex_syntax::escape(pattern) } else { pattern.clone() };
            let hir = regex_syntax::ParserBuilder::new().utf8(false).multi_line(true).build().parse(&pattern).ok()?;
            // The start or end of the whole text would match at the edge of every block.
            (!hir.properties().look_set().contains_anchor_haystack()).then(|| Self::of_part(&hir))
        };
        let demand = Self::OneOf(query.patterns.iter().map(of_pattern).collect::<Option<_>>()?);
        let empty = Block { bytes: 0..0, lines_before: 0, trigrams: [0; FILTER_BITS / 64] };
        (!demand.is_met_by(&empty)).then_some(demand)
    }

    pub fn is_met_by(&self, block: &Block) -> bool {
        match self {
            Self::Trigram(bit) => block.trigrams[bit / 64] & 1 << (bit % 64) != 0,
            Self::All(demands) => demands.iter().all(|demand| demand.is_met_by(block)),
            Self::OneOf(demands) => demands.iter().any(|demand| demand.is_met_by(block)),
        }
    }

    fn of_part(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Alternation(choices) => Self::OneOf(choices.iter().map(Self::of_part).collect()),
            HirKind::Capture(capture) => Self::of_part(&capture.sub),
            HirKind::Repetition(repetition) if repetition.min > 0 => Self::of_part(&repetition.sub),
            HirKind::Concat(parts) => Self::of_sequence(parts),
            HirKind::Literal(_) => Self::of_sequence(std::slice::from_ref(hir)),
            _ => Self::All(Vec::new()),
        }
    }

    fn of_sequence(parts: &[Hir]) -> Self {
        /// Stands for anything that is not one known ASCII character.
        const GAP: u8 = 0xFF;
        let (mut demands, mut spelled) = (Vec::new(), Vec::new());
        for part in parts {
            match part.kind() {
                HirKind::Literal(literal) => spelled.extend_from_slice(&literal.0),
                HirKind::Class(class) => spelled.push(letter_in_any_case(class).unwrap_or(GAP)),
                _ => {
                    spelled.push(GAP);
                    demands.push(Self::of_part(part));
                }
            }
        }
        for run in spelled.split(|byte| !byte.is_ascii()) {
            for_each_trigram(run, |bit| demands.push(Self::Trigram(bit)));
        }
        Self::All(demands)
    }
}

/// `(?i)a` is parsed as the class `[Aa]`.
fn letter_in_any_case(class: &Class) -> Option<u8> {
    let Class::Unicode(class) = class else { return None };
    let mut members = class.iter().flat_map(|range| range.start()..=range.end());
    let first = members.next().filter(char::is_ascii_alphabetic)?;
    members.all(|other| other.eq_ignore_ascii_case(&first) || FOLDS_TO_ASCII.contains(&other)).then_some(first as u8)
}
