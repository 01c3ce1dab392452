//! Exporting many audits into one folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::batch::{BatchEnding, BatchProgress, run_batch};
use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::files::write_atomically;
use crate::jobs::{ExportKind, IndexEntry};
use crate::library::{AuditHandle, Export, Failure, Library};
use crate::scorecard::without_credentials;
use crate::store::{AuditId, ListedAudit, Summary};
use crate::wording::short_commit;

const LONGEST_NAME: usize = 60;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ExportedMany {
    pub(crate) folder: PathBuf,
    pub(crate) ending: BatchEnding,
    /// What an export of that audit alone would have warned of.
    pub(crate) warnings: Vec<(AuditId, String)>,
    /// Why the pages have no new index.
    pub(crate) index_failure: Option<Failure>,
    /// How many pages in the folder the index leaves out, since this library did not write them there.
    pub(crate) unlisted_pages: usize,
}

impl Library {
    /// Writes a file for each audit, named after its project and commit, and replaces any file of that name. Pages
    /// also get an index, even after a stop.
    pub fn export_many(
        &self,
        ids: &[AuditId],
        kind: ExportKind,
        folder: &Path,
        cancel: &Cancel,
        progress: impl FnMut(BatchProgress),
    ) -> Result<ExportedMany> {
        let folder = prepared(folder)?;
        let audits = with_stems(self.list()?);
        let (warnings, written) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let ending = run_batch(ids, cancel, progress, |id| {
            let Export { text, is_draft, warnings: own, .. } = self.audit(id).export_in_passing(kind)?;
            let (audit, stem) = audits.get(&id).context("the audit was added after the export began")?;
            let file_name = format!("{stem}.{}", kind.ending());
            write_atomically(&folder.join(&file_name), &text)?;
            warnings.lock().extend(to_tell(id, is_draft, own));
            written.lock().push((id, IndexEntry { summary: audit.summary.clone(), file_name, is_draft }));
            Ok(())
        });
        let (mut warnings, written) = (warnings.into_inner(), written.into_inner());
        warnings.sort_by_key(|(id, _)| *id);
        let needs_index = kind == ExportKind::Html && !written.is_empty();
        let indexed = if needs_index { self.index_pages(&folder, written) } else { Ok(0) };
        let unlisted_pages = *indexed.as_ref().unwrap_or(&0);
        Ok(ExportedMany { folder, ending, warnings, index_failure: indexed.err().map(Failure::from), unlisted_pages })
    }
}

/// Given every audit, so that a file's name is the same whichever others are exported with it.
fn with_stems(mut audits: Vec<ListedAudit>) -> HashMap<AuditId, (ListedAudit, String)> {
    let mut taken = HashSet::new();
    audits.sort_by_key(|audit| audit.id);
    let with_stem = |audit: ListedAudit| {
        let stem = unused_stem(&audit.summary, &mut taken);
        (audit.id, (audit, stem))
    };
    audits.into_iter().map(with_stem).collect()
}

/// Such as `errand-3f2a9c1`. Lower-case ASCII is safe on any file system and in an address, and the commit keeps
/// it from being a reserved name such as `index` or `con`.
fn unused_stem(summary: &Summary, taken: &mut HashSet<String>) -> String {
    let slug = |text: &str, otherwise: &str| {
        let start = text[..text.floor_char_boundary(LONGEST_NAME)].to_ascii_lowercase();
        let words: Vec<_> = start.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { otherwise.to_owned() } else { words.join("-") }
    };
    let name = slug(&without_credentials(&summary.name), "audit");
    let stem = format!("{name}-{}", slug(short_commit(&summary.commit), "unpinned"));
    let (mut unused, mut copy) = (stem.clone(), 1);
    while !taken.insert(unused.clone()) {
        copy += 1;
        unused = format!("{stem}-{copy}");
    }
    unused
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
