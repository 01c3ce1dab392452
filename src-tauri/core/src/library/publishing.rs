//! Many audits as a folder of pages, with an index.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::{Export, Library};
use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::files::write_atomically;
use crate::jobs::{ExportKind, IndexEntry, index_page};
use crate::scorecard::without_credentials;
use crate::store::{AuditId, ListedAudit, Summary};
use crate::wording::short_commit;

const LONGEST_NAME: usize = 60;

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct ExportedPages {
    pub index: PathBuf,
    /// By project, and then those that are not in the library.
    pub pages: Vec<ExportedPage>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[non_exhaustive]
pub struct ExportedPage {
    pub id: AuditId,
    pub name: String,
    /// `None` with an `error`.
    pub path: Option<PathBuf>,
    pub error: Option<String>,
    pub is_draft: bool,
    pub warnings: Vec<String>,
}

impl Library {
    /// Writes a page for each audit, and `index.html`, over any files of the same names. A page that cannot be written
    /// is left out of the index, and stops nothing. `progress` is told how many audits are done.
    pub fn export_pages(
        &self,
        ids: &[AuditId],
        folder: &Path,
        cancel: &Cancel,
        mut progress: impl FnMut(usize),
    ) -> Result<ExportedPages> {
        let folder = std::path::absolute(folder)?;
        std::fs::create_dir_all(&folder).map_err(|error| {
            let cause = format!("cannot make the folder {}: {}", folder.display(), in_words(&error));
            refuse(cause, "Choose a folder that you may write to.")
        })?;
        let (mut pages, mut projects, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
        for project in self.by_project(ids)? {
            let mut entries = Vec::new();
            for ListedAudit { id, summary, .. } in project {
                let file_name = unused_stem(&summary, &mut taken) + ".html";
                let mut page = ExportedPage { id, name: summary.name.clone(), ..ExportedPage::default() };
                match self.write_page(id, folder.join(&file_name), cancel) {
                    Ok(Export { is_draft, warnings, path, .. }) => {
                        page = ExportedPage { path: Some(path), is_draft, warnings, ..page };
                        entries.push(IndexEntry { summary, file_name, is_draft });
                    }
                    Err(error) => page.error = Some(error.to_string()),
                }
                cancel.check()?;
                pages.push(page);
                progress(pages.len());
            }
            projects.extend((!entries.is_empty()).then_some(entries));
        }
        for &id in ids {
            if pages.iter().all(|page| page.id != id) {
                let error = Some(format!("the library has no audit {id}"));
                pages.push(ExportedPage { id, error, ..ExportedPage::default() });
                progress(pages.len());
            }
        }
        let index = folder.join("index.html");
        write_atomically(&index, &index_page(&self.method().rubric, &projects))?;
        Ok(ExportedPages { index, pages })
    }

    fn write_page(&self, id: AuditId, path: PathBuf, cancel: &Cancel) -> Result<Export> {
        let export = self.audit(id).prepare_export(ExportKind::Html.into(), cancel)?;
        write_atomically(&path, &export.text)?;
        Ok(Export { path, ..export })
    }

    /// The projects by name, each with its chosen audits, oldest first.
    fn by_project(&self, ids: &[AuditId]) -> Result<Vec<Vec<ListedAudit>>> {
        let mut left: HashSet<_> = ids.iter().copied().collect();
        let mut projects = Vec::new();
        for id in ids {
            if left.contains(id) {
                let mut audits = self.series(*id)?;
                audits.retain(|audit| left.remove(&audit.id));
                projects.push(audits);
            }
        }
        projects.sort_by_cached_key(|audits| audits.last().map(|last| (last.summary.name.to_lowercase(), last.id)));
        Ok(projects)
    }
}

/// Such as `errand-3f2a9c1`. Lower-case ASCII is safe on any file system and in an address, and the commit keeps
/// it from being a reserved name such as `index` or `con`.
pub(super) fn unused_stem(summary: &Summary, taken: &mut HashSet<String>) -> String {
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
