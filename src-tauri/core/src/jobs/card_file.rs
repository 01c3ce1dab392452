//! The jobs on a card in a file, with no library. The card becomes an audit in memory, as it would on import.

use std::path::Path;

use anyhow::Result;

use super::compare::compare;
use super::export::{ExportKind, export};
use super::reaudit::{Commits, carry_over};
use crate::audit::Document;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::formats::{self, CardFinding, Reading};
use crate::reaudit::{self, CardDiff, Carry, CarryStep, ExplainedDiff};
use crate::rubric::Rubric;
use crate::scorecard::{Problem, ProblemCode, Scorecard, Severity, Style};
use crate::snapshot::{Repository, Snapshot, is_commit_id};
use crate::suggest::Rules;
use crate::verify::{self, Checked};

pub struct CardFile {
    reading: Reading,
    document: Document,
}

/// Findings and notes are in order of their lines in the file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct FileChecks {
    pub checked: Checked,
    pub findings: Vec<CardFinding>,
    pub notes: Vec<CardFinding>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FileExport {
    pub text: String,
    pub is_draft: bool,
    pub warnings: Vec<String>,
}

/// A card carried to another commit. Steps where nothing changed are carried over, and the others are open.
pub struct FileReaudit {
    document: Document,
    was_draft: bool,
}

impl CardFile {
    pub fn read(rubric: &Rubric, path: &Path) -> Result<Self> {
        let reading = formats::read_file(rubric, path)?;
        let mut document = Document::imported(rubric, &reading);
        // A draft too is held to the rules of its format, since nobody is here to finish it.
        document.audit.imported_as = Some(reading.format);
        Ok(Self { reading, document })
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    pub fn verify(&self, rubric: &Rubric, snapshot: Option<&Snapshot>, cancel: &Cancel) -> Result<FileChecks> {
        let inspection = self.document.inspect(rubric, snapshot, cancel)?;
        let located = |problems: &[Problem]| problems.iter().map(|it| self.reading.locate(it)).collect::<Vec<_>>();
        let mut findings = self.reading.findings(rubric);
        findings.extend(located(&inspection.checked.problems));
        if self.reading.draft {
            findings.push(ProblemCode::Incomplete.file_error(None, Some(1), "The file says that it is a draft"));
        }
        findings.sort_by_key(|finding| (finding.line, finding.severity));
        let mut notes = located(&inspection.notes);
        notes.sort_by_key(|note| note.line);
        Ok(FileChecks { checked: inspection.checked, findings, notes })
    }

    /// Gives citations their text, and a quote where they have none.
    pub fn capture_citations(&mut self, snapshot: &Snapshot) {
        verify::capture_citations(self.document.card_mut(), snapshot);
    }

    pub fn set_style(&mut self, style: Style) {
        self.document.card_mut().layout.set_style(style);
    }

    /// What the reader of an export should know: the faults of the file, and the errors that the card still has.
    ///
    /// Only a missing part spoils an export, so the rest are warnings. Missing quotes are for the export to tell,
    /// since they matter in JSON alone.
    pub fn faults(&self, rubric: &Rubric, snapshot: Option<&Snapshot>, cancel: &Cancel) -> Result<Vec<CardFinding>> {
        let mut errors = self.document.inspect(rubric, snapshot, cancel)?.checked.problems;
        let card = self.document.card();
        let lacks_quote = |error: &Problem| {
            let mut cited =
                card.evidence().filter(|(place, index, _)| *place == error.place && Some(*index) == error.evidence);
            error.code == ProblemCode::Quote
                && cited.any(|(.., item)| item.citation().is_some_and(|it| it.contains.is_empty()))
        };
        errors.retain(|problem| problem.severity == Severity::Error && !lacks_quote(problem));
        let mut faults = self.reading.findings(rubric);
        faults.extend(errors.iter().map(|error| self.reading.locate(error)));
        for fault in &mut faults {
            fault.severity = if fault.code == ProblemCode::Incomplete { Severity::Error } else { Severity::Warning };
        }
        Ok(faults)
    }

    pub fn export(
        &self,
        rubric: &Rubric,
        snapshot: Option<&Snapshot>,
        kind: ExportKind,
        cancel: &Cancel,
    ) -> Result<FileExport> {
        file_export(rubric, &self.document, snapshot, kind, self.reading.draft, cancel)
    }

    /// `old` is the card's own commit, if any clone has it. With `rules`, it also looks for leads.
    pub fn reaudit(
        &self,
        rubric: &Rubric,
        rules: Option<&Rules>,
        old: Option<&Snapshot>,
        new: &Snapshot,
        cancel: &Cancel,
    ) -> Result<FileReaudit> {
        let mut document = carry_over(rubric, rules, &self.document, Commits { old, new }, cancel)?;
        let (card, carry) = document.card_and_carry_mut()?;
        reaudit::accept_unchanged(rubric, card, carry);
        Ok(FileReaudit { document, was_draft: self.reading.draft })
    }

    /// [`Self::explained_diff`] without its code and commits.
    pub fn diff(
        &self,
        rubric: &Rubric,
        later: CardFile,
        clone: Option<&Repository>,
    ) -> Result<(CardDiff, Vec<String>)> {
        self.explained_diff(rubric, later, clone).map(|(explained, missing)| (explained.diff, missing))
    }

    /// With a clone that has both commits, moved citations are told from edited ones by their text. The sentences
    /// that come with the diff say what that clone lacks.
    pub fn explained_diff(
        &self,
        rubric: &Rubric,
        mut later: CardFile,
        clone: Option<&Repository>,
    ) -> Result<(ExplainedDiff, Vec<String>)> {
        let Some(clone) = clone else {
            return Ok((compare(rubric, &self.document, &later.document, None, None)?, Vec::new()));
        };
        let remedy = "Fetch that commit into the clone, or leave out --repo.";
        let before = pinned_snapshot(clone, self.document.card(), remedy)?;
        let after = pinned_snapshot(clone, later.document.card(), remedy)?;
        later.capture_citations(&after);
        let (_, mut carry) = reaudit::carry(self.document.card(), Some(&before), &after, &Cancel::default())?;
        // The later card's counts are compared as it gives them. Checking them is for `verify`.
        carry.searches.retain(|_, search| search.holds() && search.new_scope != search.scope);
        let missing = carry.missing.clone();
        Ok((compare(rubric, &self.document, &later.document, Some(carry), Some(clone))?, missing))
    }
}

impl FileReaudit {
    pub fn record(&self) -> &Carry {
        self.document.carry().expect("it was made by carrying")
    }

    pub fn queue(&self, rubric: &Rubric) -> Vec<CarryStep> {
        reaudit::queue(rubric, self.document.card(), self.record())
    }

    pub fn export(&self, rubric: &Rubric, new: &Snapshot, kind: ExportKind, cancel: &Cancel) -> Result<FileExport> {
        file_export(rubric, &self.document, Some(new), kind, self.was_draft, cancel)
    }
}

fn file_export(
    rubric: &Rubric,
    document: &Document,
    snapshot: Option<&Snapshot>,
    kind: ExportKind,
    was_draft: bool,
    cancel: &Cancel,
) -> Result<FileExport> {
    let output = export(rubric, document, snapshot, kind, was_draft, None, cancel)?;
    Ok(FileExport { text: output.text, is_draft: output.is_draft, warnings: output.warnings })
}

/// The commit that a card pins. In `remedy`, the word COMMIT stands for it.
pub fn pinned_snapshot(clone: &Repository, card: &Scorecard, remedy: &str) -> Result<Snapshot> {
    let commit = &card.pinned_commit;
    if !is_commit_id(commit) {
        return Err(refuse(format!("the pinned commit \"{commit}\" is not a commit's id"), remedy));
    }
    if clone.resolve(commit).is_err() {
        let cause = format!("the clone {} lacks the pinned commit {commit}", clone.root().display());
        return Err(refuse(cause, remedy.replace("COMMIT", commit)));
    }
    clone.snapshot(commit)
}
