//! From a report to its card: which section each block is in, and what is left over.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;

use anyhow::Result;

use super::blocks::{Block, Document, Kind};
use super::details::OpenCriterion;
use super::lines::Parsed;
use super::*;
use crate::error::refuse;
use crate::formats::{CardFinding, Format, Reading, excerpt, gist};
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

const HEADINGS: [(Section, &str); 9] = [
    (Section::Setup, SETUP),
    (Section::Approving, APPROVING),
    (Section::Handling, HANDLING),
    (Section::Gaps, GAPS),
    (Section::Details, DETAILS),
    (Section::RuleOfTwo, RULE_OF_TWO),
    (Section::Fixes, FIXES),
    (Section::Log, LOG),
    (Section::Limitations, LIMITATIONS),
];

impl Section {
    fn place(self) -> Option<Place> {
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

pub fn read(rubric: &Rubric, text: &str) -> Result<Reading> {
    let document = Document::parse(text)?;
    let mut reader = Reader {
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
    };
    while let Some(block) = reader.blocks.next() {
        reader.block(block);
    }
    let mut reading = reader.finish()?;
    settle_links(&mut reading.card, text);
    Ok(reading)
}

/// A block that is not taken stays in the source, and is kept as it stands.
pub struct Reader<'a> {
    pub rubric: &'a Rubric,
    pub reading: Reading,
    blocks: Peekable<std::slice::Iter<'a, Block>>,
    source: &'a [String],
    taken_up_to: usize,
    /// How many blocks each place has had.
    taken: BTreeMap<Place, usize>,
    pub section: Section,
    sections_seen: BTreeSet<Section>,
    pub criterion: Option<OpenCriterion>,
    pub styles: Vec<(StyledPart, Style)>,
}

impl<'a> Reader<'a> {
    fn block(&mut self, block: &'a Block) {
        if let Kind::Heading(level) = block.kind {
            return self.heading(block, level);
        }
        match self.section {
            Section::Top => self.top(block),
            Section::Score => self.score(block),
            Section::Setup | Section::Approving | Section::Handling => self.setup(block),
            Section::Gaps => self.gap(block),
            Section::Details => self.details(block),
            Section::RuleOfTwo => self.rule_of_two(block),
            Section::Fixes => self.fix(block),
            Section::Log => self.log_entry(block),
            Section::Limitations => self.limitation(block),
            Section::Added => {}
        }
    }

    fn heading(&mut self, block: &Block, level: usize) {
        let name = gist(&block.text);
        let name = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let known = HEADINGS.iter().find(|(_, heading)| gist(heading) == name).map(|(section, _)| *section);
        let is_stray_list =
            matches!(known, Some(Section::Approving | Section::Handling)) && self.reading.card.safe_setup.is_none();
        let known =
            known.filter(|_| !is_stray_list).or(sections::is_score_heading(&block.text).then_some(Section::Score));
        match known {
            Some(section) if self.sections_seen.insert(section) => self.enter(section, block),
            Some(section) => {
                self.close_criterion();
                self.fault(section.place().as_ref(), block, "This section appears twice; the second is not read");
                self.section = Section::Added;
            }
            None if self.section == Section::Top && self.title(block) => {}
            None if self.criterion_heading(block) => {}
            // A subheading within the details may be followed by more of the criterion.
            None if self.section == Section::Top || (self.section == Section::Details && level > 2) => {}
            None => {
                self.close_criterion();
                self.section = Section::Added;
            }
        }
    }

    fn enter(&mut self, section: Section, block: &Block) {
        self.close_criterion();
        self.section = section;
        match section.place() {
            Some(place) => self.take(&place, block),
            None => self.take_as(Anchor::Details, block),
        }
        match section {
            Section::Score => self.score_heading(block),
            Section::Setup => self.reading.card.safe_setup = Some(SafeSetup::default()),
            _ => {}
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
        if let Some(fault) = parsed.fault {
            self.fault(Some(place), block, fault);
        }
        parsed.line
    }

    fn finish(mut self) -> Result<Reading> {
        self.close_criterion();
        self.keep_up_to(self.source.len(), Anchor::End);
        let has_title = self.styles.iter().any(|(part, _)| *part == StyledPart::Title);
        let has_criteria = self.taken.keys().any(|place| place.criterion().is_some());
        if !has_title && !has_criteria && !self.sections_seen.contains(&Section::Score) {
            return Err(refuse(
                "this is not a scorecard: it has no title \"Defense-in-Depth Score\", no score and no criterion",
                "Name a report in Markdown, a scorecard.json or an entry.json. A report must not be inside a code block.",
            ));
        }
        self.report_missing_parts();
        let card = &mut self.reading.card;
        card.layout.adopt_styles(&self.styles);
        if !has_title {
            card.layout.own_title = true;
            card.name = card.repo_url.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_owned();
        }
        Ok(self.reading)
    }

    fn report_missing_parts(&mut self) {
        let required =
            HEADINGS.into_iter().filter(|(section, _)| *section >= Section::Gaps).chain([(Section::Score, "Score")]);
        for (section, heading) in required.filter(|(section, _)| !self.sections_seen.contains(section)) {
            let message = format!("The section \"{heading}\" is missing");
            self.reading.problems.push(ProblemCode::Incomplete.file_error(section.place().as_ref(), None, message));
        }
        for spec in &self.rubric.criteria {
            let place = Place::Criterion { criterion: spec.id.clone() };
            if self.has_taken(&place) == 0 {
                let message = format!("The details have no heading \"{} {}\"", spec.id, spec.name);
                self.reading.problems.push(ProblemCode::Incomplete.file_error(Some(&place), None, message));
            }
        }
        self.report_missing_figures();
    }
}
