//! The state of reading one report: where the reader is, what it has taken, and what is left over.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;

use super::blocks::{Block, Document, Kind};
use super::escape::restore;
use super::lines::Parsed;
use crate::formats::format::Format;
use crate::formats::reading::Reading;
use crate::formats::words::excerpt;
use crate::rubric::Rubric;
use crate::scorecard::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Top,
    Score,
    Setup,
    Approving,
    Handling,
    Gaps,
    Details,
    RuleOfTwo,
    Fixes,
    Log,
    Limitations,
    /// One that the format does not know.
    Added,
}

impl Section {
    pub fn place(self) -> Option<Place> {
        Some(match self {
            Self::Score => Place::Score,
            Self::Setup | Self::Approving | Self::Handling => Place::Setup { index: None },
            Self::Gaps => Place::Gap { index: None },
            Self::RuleOfTwo => Place::RuleOfTwo,
            Self::Fixes => Place::Fix { index: None },
            Self::Log => Place::Log { index: None },
            Self::Limitations => Place::Limitations,
            Self::Top | Self::Details | Self::Added => return None,
        })
    }
}

/// What is known of the criterion being read. Its caps wait for its end, since automatic ones depend on the ratings.
pub struct OpenCriterion {
    pub criterion: Criterion,
    pub line: u32,
    /// Paragraphs after the first item are not the summary.
    pub has_items: bool,
    pub mechanism: MechanismKind,
    pub last_rating: Option<RatingRef>,
    pub counted: Option<MechanismKind>,
    /// The cap that each mechanism's own line gives, or an empty id.
    pub mechanism_caps: Vec<(MechanismKind, String, u32)>,
    pub cap_line: Option<(Cap, u32)>,
}

impl OpenCriterion {
    pub fn place(&self) -> Place {
        Place::Criterion { criterion: self.criterion.id.clone() }
    }

    pub fn place_of(&self, mechanism: MechanismKind) -> Place {
        Place::Mechanism { criterion: self.criterion.id.clone(), mechanism }
    }
}

/// A block that is not taken stays in the source, and is kept as it stands.
pub struct Reader<'a> {
    pub rubric: &'a Rubric,
    pub reading: Reading,
    pub blocks: Peekable<std::slice::Iter<'a, Block>>,
    source: &'a [String],
    taken_up_to: usize,
    /// How many blocks each place has had.
    pub taken: BTreeMap<Place, usize>,
    pub section: Section,
    pub sections_seen: BTreeSet<Section>,
    pub criterion: Option<OpenCriterion>,
    pub styles: Vec<(StyledPart, Style)>,
}

impl<'a> Reader<'a> {
    pub fn new(rubric: &'a Rubric, document: &'a Document) -> Self {
        Self {
            rubric,
            reading: Reading::new(rubric, Format::Markdown),
            blocks: document.blocks.iter().peekable(),
            source: &document.lines,
            taken_up_to: 0,
            taken: BTreeMap::new(),
            section: Section::Top,
            sections_seen: BTreeSet::new(),
            criterion: None,
            styles: Vec::new(),
        }
    }

    /// Marks a block as read into a place.
    pub fn take(&mut self, place: &Place, block: &Block) {
        self.reading.note_line(place, block.line());
        let count = self.taken.entry(place.clone()).or_default();
        let anchor = Anchor::Block(place.clone(), *count);
        *count += 1;
        self.take_as(anchor, block);
    }

    pub fn take_as(&mut self, anchor: Anchor, block: &Block) {
        self.keep_up_to(block.lines.start, anchor);
        self.taken_up_to = self.taken_up_to.max(block.lines.end);
    }

    /// A block, with those right after it that continue it, as one text.
    pub fn run_from(&mut self, block: &Block, continues: fn(&str) -> bool) -> Block {
        let mut run = block.clone();
        let source = self.source;
        while let Some(next) = self.blocks.next_if(|next| {
            let between = source.get(run.lines.end..next.lines.start).unwrap_or_default();
            matches!(next.kind, Kind::Paragraph | Kind::Item)
                && between.iter().all(|line| line.trim().is_empty())
                && continues(&next.text)
        }) {
            run.text = format!("{} {}", run.text, next.text);
            run.lines.end = next.lines.end;
        }
        run
    }

    pub fn has_taken(&self, place: &Place) -> usize {
        self.taken.get(place).copied().unwrap_or(0)
    }

    /// Keeps the text after the last block that was taken.
    pub fn keep_rest(&mut self) {
        self.keep_up_to(self.source.len(), Anchor::End);
    }

    fn keep_up_to(&mut self, end: usize, before: Anchor) {
        let lines = self.source.get(self.taken_up_to..end).unwrap_or_default();
        let Some(first) = lines.iter().position(|line| !line.trim().is_empty()) else { return };
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let numbers = self.taken_up_to as u32 + 1..=end as u32;
        let is_explained =
            self.reading.problems.iter().rev().take(8).any(|it| it.line.is_some_and(|line| numbers.contains(&line)));
        self.keep(before, text, (!is_explained).then_some(numbers.start() + first as u32));
    }

    /// Keeps text for Markdown exports, with a warning if it is given a line.
    pub fn keep(&mut self, before: Anchor, text: String, line: Option<u32>) {
        let message = format!("{} is not a part of the format; it is kept for Markdown exports", excerpt(&text));
        self.reading.problems.extend(line.map(|line| ProblemCode::UnknownText.file_warning(None, Some(line), message)));
        let kept = &mut self.reading.card.layout.kept;
        match kept.last_mut().filter(|last| last.before == before) {
            Some(last) => last.text = format!("{}\n{text}", last.text.trim_end()),
            None => kept.push(KeptText { before, text }),
        }
    }

    /// Takes some of a block's source lines out of its text, and returns them.
    pub fn take_out_lines(&self, block: &mut Block, is_foreign: fn(&str) -> bool) -> String {
        let mut taken = String::new();
        for line in self.source.get(block.lines.clone()).unwrap_or_default().iter().filter(|line| is_foreign(line)) {
            block.text = block.text.replacen(line.trim_end_matches([' ', '\\']), "", 1);
            taken += &format!("{line}\n");
        }
        taken
    }

    pub fn section_has_table(&self) -> bool {
        let mut rest = self.blocks.clone().take_while(|block| !matches!(block.kind, Kind::Heading(_)));
        rest.any(|block| block.kind == Kind::Table)
    }

    pub fn fault(&mut self, place: Option<&Place>, block: &Block, message: impl Into<String>) {
        self.reading.problems.push(ProblemCode::Incomplete.file_error(place, Some(block.line()), message));
    }

    /// Takes a block that was parsed, with its style and its fault.
    pub fn accept<T>(&mut self, place: &Place, block: &Block, part: Option<StyledPart>, parsed: Parsed<T>) -> T {
        self.take(place, block);
        self.styles.extend(part.zip(parsed.style));
        for (evidence, line) in parsed.equal_ends {
            self.reading.note_equal_ends(place, evidence, line);
        }
        if let Some(fault) = parsed.fault {
            self.fault(Some(place), block, fault);
        }
        parsed.line
    }
}

/// Adds a paragraph to a field that may have several.
pub fn append_paragraph(field: &mut String, text: &str) {
    *field += if field.is_empty() { "" } else { "\n\n" };
    *field += &restore(text);
}
