//! Exporting many audits into one folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::batch::{BatchEnding, BatchProgress, run_batch};
use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::files::write_atomically;
use crate::jobs::ExportKind;
use crate::library::publishing::unused_stem;
use crate::library::{AuditHandle, Export, Failure, Library};
use crate::store::AuditId;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ExportedMany {
    pub(crate) folder: PathBuf,
    pub(crate) ending: BatchEnding,
    /// What an export of that audit alone would have warned of.
    pub(crate) warnings: Vec<(AuditId, String)>,
}

impl Library {
    /// Writes a file for each audit, named after its project and commit, and replaces any file of that name. Pages
    /// also get an index.
    pub fn export_many(
        &self,
        ids: &[AuditId],
        kind: ExportKind,
        folder: &Path,
        cancel: &Cancel,
        progress: impl FnMut(BatchProgress),
    ) -> Result<ExportedMany> {
        let folder = prepared(folder)?;
        if kind == ExportKind::Html {
            return self.export_linked_pages(ids, folder, cancel, progress);
        }
        let (stems, warnings) = (self.stems()?, Mutex::new(Vec::new()));
        let ending = run_batch(ids, cancel, progress, |id| {
            let export = self.audit(id).export_in_passing(kind)?;
            write_atomically(&folder.join(format!("{}.{}", stems[&id], kind.ending())), &export.text)?;
            warnings.lock().extend(to_tell(id, export.is_draft, export.warnings));
            Ok(())
        });
        Ok(ExportedMany { folder, ending, warnings: warnings.into_inner() })
    }

    fn export_linked_pages(
        &self,
        ids: &[AuditId],
        folder: PathBuf,
        cancel: &Cancel,
        mut progress: impl FnMut(BatchProgress),
    ) -> Result<ExportedMany> {
        let (mut ending, mut warnings) = (BatchEnding::of(ids), Vec::new());
        let tell = |done| progress(BatchProgress { done, all: ids.len(), ..BatchProgress::default() });
        for page in self.export_pages(ids, &folder, cancel, tell)?.pages {
            let failure = page.error.map(|cause| Failure { cause, remedy: None, cancelled: false });
            ending.record(page.id, failure.map_or(Ok(()), Err));
            warnings.extend(to_tell(page.id, page.is_draft, page.warnings));
        }
        Ok(ExportedMany { folder, ending, warnings })
    }

    /// Of every audit, the oldest first, so that a file's name is the same whichever others are exported with it.
    fn stems(&self) -> Result<HashMap<AuditId, String>> {
        let (mut audits, mut taken) = (self.list()?, HashSet::new());
        audits.sort_by_key(|audit| audit.id);
        Ok(audits.iter().map(|audit| (audit.id, unused_stem(&audit.summary, &mut taken))).collect())
    }
}

fn to_tell(id: AuditId, is_draft: bool, warnings: Vec<String>) -> impl Iterator<Item = (AuditId, String)> {
    let draft = is_draft.then(|| "It is marked as a draft".to_owned());
    draft.into_iter().chain(warnings).map(move |warning| (id, warning))
}

impl AuditHandle<'_> {
    /// A card can be exported without its code.
    fn export_in_passing(self, kind: ExportKind) -> Result<Export> {
        let exported = self.with_passing_code(|audit| Ok(audit.export(kind.into())));
        exported.unwrap_or_else(|_| self.export(kind.into()))
    }
}

/// The folder's full path, once it exists.
pub(super) fn prepared(folder: &Path) -> Result<PathBuf> {
    std::fs::create_dir_all(folder).and_then(|()| std::path::absolute(folder)).map_err(|error| {
        let cause = format!("cannot use the folder {}: {}", folder.display(), in_words(&error));
        refuse(cause, "Choose a folder that you may write to.")
    })
}
