//! Everything that leaves an audit. All but the disclosure start from the audit without its private parts.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::disclosure::disclosure;
use super::preview::report_tree;
use super::{ReportNode, Workbench, html_page, secret_warnings};
use crate::error::refuse;
use crate::files::write_atomically;
use crate::formats::{self, Format, WriteOptions, Written};
use crate::reaudit;
use crate::scorecard::{ProblemCode, Rating, Scorecard, Severity, prose};
use crate::store::{Audit, AuditId, Job};
use crate::verify;
use crate::wording::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ExportKind {
    Markdown,
    Json,
    Entry,
    Html,
    Verification,
    DiffMarkdown,
    DiffJson,
    /// The portable audit.
    Audit,
    Disclosure,
}

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[ts(export)]
pub struct ExportRequest {
    pub kind: ExportKind,
    /// Only the portable audit heeds it.
    pub with_private: bool,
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

impl ExportKind {
    fn ending(self) -> &'static str {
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

impl Workbench {
    /// What an export would be. It changes nothing.
    pub fn prepare_export(&self, id: AuditId, request: ExportRequest) -> Result<Export> {
        let rubric = &self.method().rubric;
        let whole = self.store.audit(id)?;
        let audit = whole.without_private();
        let plain = |text| (Written { text, warnings: Vec::new() }, false);
        let (mut written, is_draft) = match request.kind {
            ExportKind::Markdown => self.report(id, &audit, Some(Format::Markdown))?,
            ExportKind::Json => self.report(id, &audit, Some(Format::Json))?,
            ExportKind::Entry => self.report(id, &audit, Some(Format::Entry))?,
            ExportKind::Html => self.report(id, &audit, None)?,
            ExportKind::Verification => {
                let review = audit
                    .review
                    .as_ref()
                    .ok_or_else(|| refuse("this audit is not a verification", "Open a card's file to verify it."))?;
                plain(verify::verification_report(rubric, &audit.sheet.card, review, self.snapshot(id).ok().as_deref()))
            }
            ExportKind::DiffMarkdown | ExportKind::DiffJson => {
                let mut diff = self.diff_from_origin(&audit)?;
                diff.warnings.extend(self.unreviewed_steps(&audit));
                let text = if request.kind == ExportKind::DiffJson {
                    serde_json::to_string_pretty(&diff)? + "\n"
                } else {
                    diff.to_markdown()
                };
                (Written { text, warnings: diff.warnings }, false)
            }
            ExportKind::Audit => plain(self.portable(id, request.with_private)?.text()?),
            ExportKind::Disclosure => plain(disclosure(rubric, &whole.sheet)),
        };
        let holds_private =
            request.kind == ExportKind::Disclosure || (request.kind == ExportKind::Audit && request.with_private);
        if holds_private {
            written.warnings.push("This file holds private notes. Do not publish it".into());
        } else if !whole.sheet.private.is_empty() {
            if audit.sheet.card != whole.sheet.card {
                written.warnings.push("The card cites evidence that is also in a private note; it is left out".into());
            }
            let pointers = whole.pointers_to_private().into_iter();
            written
                .warnings
                .extend(pointers.map(|(place, to)| format!("{place} points at {to}, where a private citation is")));
        }
        let withholds = |rating: &Rating| rating.withheld && !rating.evidence.is_empty();
        if request.kind == ExportKind::Audit && audit.sheet.card.ratings().any(|(_, rating)| withholds(rating)) {
            written.warnings.push("This file holds the withheld evidence too. Share it with reviewers only".into());
        }
        written.warnings.extend(secret_warnings(&written.text));
        Ok(Export {
            text: written.text,
            is_draft,
            warnings: written.warnings,
            path: self.usual_path(&audit.sheet.card, request.kind)?,
        })
    }

    /// An export that is about to leave.
    pub fn export(&self, id: AuditId, request: ExportRequest) -> Result<Export> {
        let mut export = self.prepare_export(id, request)?;
        if request.kind == ExportKind::Audit {
            let file = self.portable(id, request.with_private)?;
            self.remember_export(id, &file)?;
            export.text = file.text()?;
        }
        Ok(export)
    }

    /// `None` if the file exists and `replace` is not set.
    pub fn export_to_file(
        &self,
        id: AuditId,
        request: ExportRequest,
        path: &Path,
        replace: bool,
    ) -> Result<Option<SavedFile>> {
        let path = std::path::absolute(path)?;
        if path.is_dir() {
            return Err(refuse(format!("{} is a folder", path.display()), "Add a file name."));
        }
        if path.exists() && !replace {
            return Ok(None);
        }
        write_atomically(&path, &self.export(id, request)?.text)?;
        Ok(Some(SavedFile { folder: path.parent().unwrap_or(&path).to_owned(), path }))
    }

    /// One of the Markdown exports, as a tree to draw.
    pub fn preview(&self, id: AuditId, kind: ExportKind) -> Result<Vec<ReportNode>> {
        Ok(report_tree(&self.prepare_export(id, kind.into())?.text))
    }

    /// The card in a format, or with none as a page, and whether it is a draft.
    fn report(&self, id: AuditId, audit: &Audit, format: Option<Format>) -> Result<(Written, bool)> {
        let rubric = &self.method().rubric;
        let (card, mut warnings) = match &audit.carry {
            Some(carry) => reaudit::exportable(&audit.sheet.card, carry),
            None => (audit.sheet.card.clone(), Vec::new()),
        };
        let session = self.session(id)?;
        let snapshot = session.pinned_snapshot().ok().map(AsRef::as_ref);
        let mut errors = verify::check(rubric, &card, snapshot, audit.strictness()).problems;
        errors.retain(|problem| problem.severity == Severity::Error);
        // A card under verification was finished by its author. Its faults are for the verification report to tell.
        let is_broken = errors.iter().any(|error| audit.job() != Job::Verify || error.code == ProblemCode::Incomplete);
        let unreviewed = self.unreviewed_steps(audit);
        let draft = is_broken || unreviewed.is_some();
        warnings.extend(unreviewed);
        if let Some(error) = errors.first().filter(|_| !draft) {
            warnings.push(format!(
                "The card still has errors ({} in all), such as {}: {}",
                errors.len(),
                error.place,
                error.message
            ));
        }
        let mut written = match format {
            Some(format) => formats::write(rubric, &card, format, &WriteOptions { draft })?,
            None => html_page(rubric, &card, snapshot, draft)?,
        };
        written.warnings.extend(warnings);
        Ok((written, draft))
    }

    fn unreviewed_steps(&self, audit: &Audit) -> Option<String> {
        let open = reaudit::unresolved(&self.method().rubric, &audit.sheet.card, audit.carry.as_ref()?).len();
        (open > 0).then(|| format!("{} of the queue unresolved", counted(open, "step")))
    }

    fn diff_from_origin(&self, audit: &Audit) -> Result<reaudit::CardDiff> {
        let old =
            audit.carry.as_ref().map(|carry| &carry.old_card).or(audit.review.as_ref().map(|review| &review.imported));
        let old = old.ok_or_else(|| {
            refuse("this audit follows no earlier card", "Compare two audits in the library instead.")
        })?;
        Ok(reaudit::diff(&self.method().rubric, old, &audit.sheet.card, audit.carry.as_ref()))
    }

    fn usual_path(&self, card: &Scorecard, kind: ExportKind) -> Result<PathBuf> {
        let documents =
            || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        let folder =
            Some(PathBuf::from(self.settings()?.export_folder)).filter(|folder| folder.is_dir()).or_else(documents);
        let name = prose::to_typed(&card.name).to_lowercase();
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "audit".to_owned() } else { words.join("-") };
        Ok(folder.unwrap_or_default().join(format!("{stem}.{}", kind.ending())))
    }
}
