//! What reading a file gives.

use std::collections::BTreeMap;

use super::finding::CardFinding;
use super::format::Format;
use super::printed::{self, Figure, PrintedFigure};
use crate::rubric::Rubric;
use crate::scorecard::rules::Strictness;
use crate::scorecard::*;

#[derive(Debug, Clone)]
pub struct Reading {
    /// It has every criterion of the rubric, in order; what the file lacks is empty.
    pub card: Scorecard,
    pub format: Format,
    /// The file says that it is a draft.
    pub draft: bool,
    /// What could not be read, or was read with a doubt.
    pub problems: Vec<CardFinding>,
    /// The computed figures as the file had them.
    pub printed: Vec<PrintedFigure>,
    /// The line of each place, and in JSON of each piece of evidence.
    pub(super) lines: BTreeMap<(Place, Option<usize>), u32>,
}

impl Reading {
    pub(super) fn new(rubric: &Rubric, format: Format) -> Self {
        let (problems, printed, lines) = Default::default();
        Self { card: Scorecard::blank(rubric), format, draft: false, problems, printed, lines }
    }

    /// All that is wrong with the file and not with the card in it: [`Self::problems`], and printed figures
    /// that differ from the recomputed ones.
    pub fn findings(&self, rubric: &Rubric) -> Vec<CardFinding> {
        let mut findings = self.problems.clone();
        findings.extend(printed::compare(rubric, &self.card, &self.printed));
        findings.sort_by_key(|finding| finding.line);
        findings
    }

    /// The rules that a published card in this format is held to.
    pub fn strictness(&self) -> Strictness {
        self.format.strictness()
    }

    /// The line of a place, or else of what holds it.
    pub fn line_of(&self, place: &Place, evidence: Option<usize>) -> Option<u32> {
        let whole = place.criterion().map(|criterion| Place::Criterion { criterion: criterion.into() });
        let keys = [Some((place.clone(), evidence)), Some((place.clone(), None)), whole.map(|whole| (whole, None))];
        keys.iter().flatten().find_map(|key| self.lines.get(key).copied())
    }

    /// A problem of the card, at its line in this file.
    pub fn locate(&self, problem: &Problem) -> CardFinding {
        let line = self.line_of(&problem.place, problem.evidence);
        let finding = CardFinding::error(problem.code, Some(&problem.place), line, &problem.message);
        CardFinding { severity: problem.severity, ..finding }
    }

    pub(super) fn note_line(&mut self, place: &Place, line: u32) {
        self.lines.entry((place.clone(), None)).or_insert(line);
    }

    pub(super) fn note_figure(&mut self, figure: Figure, place: &Place, text: &str, line: u32) {
        self.printed.push(PrintedFigure { figure, place: place.clone(), text: text.into(), line });
    }

    /// Takes over the one cap that a computed file shows for a mechanism. `reason` is `None` where the file has no
    /// place for one.
    pub(super) fn adopt_cap(&mut self, rubric: &Rubric, place: &Place, id: &str, reason: Option<&str>, line: u32) {
        let Place::Mechanism { criterion, mechanism: kind } = place else { return };
        let Some(criterion) = self.card.criterion_mut(criterion) else { return };
        let scored = score_criterion(rubric, criterion);
        let applied = if *kind == MechanismKind::Alt { scored.alt } else { Some(scored.default) };
        let automatic = applied.into_iter().flat_map(|scored| scored.caps).find(|cap| cap.id == id);
        if automatic.is_some() && reason == Some("") {
            self.problems.push(ProblemCode::Cap.file_error(Some(place), Some(line), format!("{id} needs a reason")));
        }
        let comes_by_itself = automatic.is_some_and(|cap| reason.is_none_or(|reason| reason == cap.reason));
        if let Some(mechanism) = criterion.mechanism_mut(*kind).filter(|_| !comes_by_itself) {
            let reason = reason.unwrap_or("The imported report does not give the reason.");
            mechanism.caps.push(Cap { id: id.into(), reason: reason.into() });
        }
    }

    /// Notes a citation of one line that the file wrote as a range, so that it is written back the same way.
    pub(super) fn note_equal_ends(&mut self, place: &Place, evidence: usize, line: u32) {
        let noted = &mut self.card.layout.equal_ends;
        let ends = EqualEnds { place: place.clone(), evidence, line };
        // In order, so that the layout is the same from every format.
        if let Err(position) = noted.binary_search(&ends) {
            noted.insert(position, ends);
        }
    }
}
