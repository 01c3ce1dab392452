//! From a report to its card: which section each block is in, and which parts are missing.

use anyhow::Result;

use super::blocks::{Block, Document, Kind};
use super::grammar::*;
use super::reader::{Reader, Section};
use crate::error::refuse;
use crate::formats::reading::Reading;
use crate::formats::words::gist;
use crate::rubric::Rubric;
use crate::scorecard::*;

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

pub fn read(rubric: &Rubric, text: &str) -> Result<Reading> {
    let document = Document::parse(text)?;
    let mut reader = Reader::new(rubric, &document);
    while let Some(block) = reader.blocks.next() {
        reader.block(block);
    }
    reader.finish()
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
        let known = known.filter(|_| !is_stray_list).or(is_score_heading(&block.text).then_some(Section::Score));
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

    fn finish(mut self) -> Result<Reading> {
        self.close_criterion();
        self.keep_rest();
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
        card.layout.own_title = !has_title;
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
