//! Exporting a stored audit to the clipboard, a file or a preview.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::handle::AuditHandle;
use super::portable::Portable;
use crate::audit::Document;
use crate::audit::problems::ListedProblem;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::files::write_atomically;
use crate::inventory::Picture;
use crate::inventory::picture::LinkKind;
use crate::jobs::{self, ExportKind, Output, ReportNode, report_tree};
use crate::scorecard::{Rating, Scorecard, prose};
use crate::wording::counted;

/// Of the faults of the imported file, and of the card's errors, this many each are spelled out.
const PROBLEMS_TOLD: usize = 3;

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[ts(export)]
pub struct ExportRequest {
    pub kind: ExportKind,
    /// Only the portable audit heeds it.
    pub with_private: bool,
}

/// A request, with the options that it cannot grow to hold, since its fields are public and released.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[non_exhaustive]
pub struct ExportOrder {
    #[serde(flatten)]
    pub request: ExportRequest,
    /// Only the page heeds it.
    #[serde(default)]
    pub with_picture: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Export {
    #[serde(skip)]
    pub text: String,
    pub is_draft: bool,
    pub warnings: Vec<String>,
    /// Where to offer to save it.
    pub path: PathBuf,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct SavedFile {
    pub path: PathBuf,
    pub folder: PathBuf,
}

impl From<ExportKind> for ExportRequest {
    fn from(kind: ExportKind) -> Self {
        Self { kind, with_private: false }
    }
}

impl From<ExportRequest> for ExportOrder {
    fn from(request: ExportRequest) -> Self {
        Self { request, with_picture: false }
    }
}

impl ExportKind {
    pub(super) fn ending(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Json => "scorecard.json",
            Self::Entry => "entry.json",
            Self::Html => "html",
            Self::Verification => "verification.md",
            Self::DiffMarkdown => "diff.md",
            Self::DiffJson => "diff.json",
            Self::Audit => "audit.json",
            Self::Disclosure => "disclosure.md",
        }
    }
}

impl AuditHandle<'_> {
    pub fn prepare_export(self, request: ExportRequest, cancel: &Cancel) -> Result<Export> {
        self.prepare_order(request.into(), cancel)
    }

    pub fn export(self, request: ExportRequest) -> Result<Export> {
        self.deliver(request.into())
    }

    pub fn export_to_file(self, request: ExportRequest, path: &Path, replace: bool) -> Result<Option<SavedFile>> {
        self.deliver_to_file(request.into(), path, replace)
    }

    /// What an export would be. It changes nothing.
    pub fn prepare_order(self, order: ExportOrder, cancel: &Cancel) -> Result<Export> {
        Ok(self.prepare(order, cancel)?.0)
    }

    /// An export that is about to leave.
    pub fn deliver(self, order: ExportOrder) -> Result<Export> {
        let (export, portable) = self.prepare(order, &Cancel::default())?;
        if let Some(file) = portable {
            self.remember_export(&file)?;
        }
        Ok(export)
    }

    /// `None` if the file exists and `replace` is not set.
    pub fn deliver_to_file(self, order: ExportOrder, path: &Path, replace: bool) -> Result<Option<SavedFile>> {
        let path = std::path::absolute(path)?;
        if path.is_dir() {
            return Err(refuse(format!("{} is a folder", path.display()), "Add a file name."));
        }
        if path.exists() && !replace {
            return Ok(None);
        }
        write_atomically(&path, &self.deliver(order)?.text)?;
        Ok(Some(SavedFile { folder: path.parent().unwrap_or(&path).to_owned(), path }))
    }

    /// One of the Markdown exports, as a tree to draw.
    pub fn preview(self, kind: ExportKind, cancel: &Cancel) -> Result<Vec<ReportNode>> {
        if self.blindfold(&self.document()?)?.hides_any() {
            return Err(refuse(
                "the report would show the levels that blind mode hides",
                "Rate them, or switch it off.",
            ));
        }
        Ok(report_tree(&self.prepare_export(kind.into(), cancel)?.text))
    }

    fn prepare(self, order: ExportOrder, cancel: &Cancel) -> Result<(Export, Option<Portable>)> {
        let ExportOrder { request, with_picture } = order;
        let document = self.document()?;
        let picture = (with_picture && request.kind == ExportKind::Html).then(|| self.picture(cancel)).transpose()?;
        let mut portable = None;
        let mut output = if request.kind == ExportKind::Audit {
            let text = portable.insert(self.portable(&document, request.with_private)?).text()?;
            Output { warnings: portable_warnings(&text, &document, request.with_private), text, ..Output::default() }
        } else {
            let (rubric, snapshot) = (&self.library.method().rubric, self.snapshot().ok());
            let drawn = picture.as_ref().filter(|picture| !picture.boxes.is_empty());
            jobs::export(rubric, &document, snapshot.as_deref(), request.kind, false, drawn, cancel)?
        };
        let blindfold = self.blindfold(&document)?;
        output.problems.retain(|problem| blindfold.allows(problem.code, &problem.place));
        let (of_file, of_card): (Vec<_>, Vec<_>) = output.problems.iter().partition(|problem| problem.in_file);
        let mut warnings = output.warnings;
        warnings.extend(picture.as_ref().and_then(picture_warning));
        warnings.extend(in_brief(&of_file, "in the imported file"));
        // A draft says by itself that work is left.
        if !output.is_draft {
            warnings.extend(in_brief(&of_card, "in the card"));
        }
        let path = self.usual_path(document.card(), request.kind)?;
        Ok((Export { text: output.text, is_draft: output.is_draft, warnings, path }, portable))
    }

    fn usual_path(self, card: &Scorecard, kind: ExportKind) -> Result<PathBuf> {
        let documents =
            || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        let folder = Some(PathBuf::from(self.library.settings()?.export_folder))
            .filter(|folder| folder.is_dir())
            .or_else(documents);
        let name = prose::to_typed(&card.name).to_lowercase();
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "audit".to_owned() } else { words.join("-") };
        Ok(folder.unwrap_or_default().join(format!("{stem}.{}", kind.ending())))
    }
}

fn portable_warnings(text: &str, document: &Document, with_private: bool) -> Vec<String> {
    let withholds = |rating: &Rating| rating.withheld && !rating.evidence.is_empty();
    let mut warnings = Vec::new();
    if document.card().ratings().any(|(_, rating)| withholds(rating)) {
        warnings.push("This file holds the withheld evidence too. Share it with reviewers only".to_owned());
    }
    if !with_private {
        warnings.extend(left_out_notes(document));
    }
    warnings.extend(jobs::warnings_about(text, document, with_private));
    warnings
}

/// The card's own evidence gets such warnings from its exposures.
fn left_out_notes(whole: &Document) -> impl Iterator<Item = String> + use<> {
    let shared = whole.without_private();
    let of_caps =
        |document: &Document| document.extras.cap_evidence.iter().map(|held| held.evidence.len()).sum::<usize>();
    let pins = whole.extras.pins.len() - shared.extras.pins.len();
    let left_out = [(pins, "pin", ""), (of_caps(whole) - of_caps(&shared), "piece", " of a cap's evidence")];
    left_out.into_iter().filter(|(count, ..)| *count > 0).map(|(count, noun, of)| {
        format!("This file leaves out {}{of}, which would give private evidence away", counted(count, noun))
    })
}

fn picture_warning(picture: &Picture) -> Option<String> {
    if picture.boxes.is_empty() {
        return Some("The inventory has nothing to draw, so the page has no picture".to_owned());
    }
    let bypasses = picture.paths.iter().filter(|path| path.kind == LinkKind::Bypass).count();
    (bypasses > 0).then(|| {
        format!("The picture shows {} past the controls. Check that it may be public", counted(bypasses, "way"))
    })
}

fn in_brief(problems: &[&ListedProblem], whereabouts: &str) -> Vec<String> {
    let (told, rest) = problems.split_at(problems.len().min(PROBLEMS_TOLD));
    let mut sentences: Vec<_> = told.iter().map(|problem| format!("{}: {}", problem.place, problem.message)).collect();
    if !rest.is_empty() {
        sentences.push(format!("Problems lists {} more {whereabouts}", rest.len()));
    }
    sentences
}
