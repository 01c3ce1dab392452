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
use crate::library::{AuditHandle, Export, Library};
use crate::store::AuditId;
use crate::wording::short_commit;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ExportedMany {
    pub(crate) folder: PathBuf,
    pub(crate) ending: BatchEnding,
    /// What an export of that audit alone would have warned of.
    pub(crate) warnings: Vec<(AuditId, String)>,
}

const IS_DRAFT: &str = "It is marked as a draft";

impl Library {
    /// Writes a file for each audit, named after its project and commit, and replaces any file of that name.
    pub fn export_many(
        &self,
        ids: &[AuditId],
        kind: ExportKind,
        folder: &Path,
        cancel: &Cancel,
        progress: impl FnMut(BatchProgress),
    ) -> Result<ExportedMany> {
        let folder = prepared(folder)?;
        let (suffixes, warnings) = (self.suffixes()?, Mutex::new(Vec::new()));
        let ending = run_batch(ids, cancel, progress, |id| {
            let export = self.audit(id).export_in_passing(kind)?;
            let usual = export.path.file_name().unwrap_or_default().to_string_lossy();
            let suffix = suffixes.get(&id).map_or("", String::as_str);
            write_atomically(&folder.join(usual.replacen('.', &format!("-{suffix}."), 1)), &export.text)?;
            let told = export.is_draft.then(|| IS_DRAFT.to_owned()).into_iter().chain(export.warnings);
            warnings.lock().extend(told.map(|warning| (id, warning)));
            Ok(())
        });
        Ok(ExportedMany { folder, ending, warnings: warnings.into_inner() })
    }

    /// Each audit's commit, with its number too where an earlier audit is of that commit. So no two files share a
    /// name, and an audit's name is the same whichever others are exported with it.
    fn suffixes(&self) -> Result<HashMap<AuditId, String>> {
        let mut audits = self.list()?;
        audits.sort_by_key(|audit| audit.id);
        let mut taken = HashSet::new();
        let mut suffixes = HashMap::new();
        for audit in audits {
            let commit =
                short_commit(&audit.summary.commit).to_lowercase().replace(|c: char| !c.is_ascii_hexdigit(), "");
            let is_first = taken.insert(commit.clone());
            suffixes.insert(audit.id, if is_first { commit } else { format!("{commit}-{}", audit.id) });
        }
        Ok(suffixes)
    }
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
