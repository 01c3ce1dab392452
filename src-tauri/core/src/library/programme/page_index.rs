//! The index of a folder of pages. It lists those of earlier exports too, each as it was written.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;

use crate::files::write_atomically;
use crate::jobs::{IndexEntry, index_page};
use crate::library::Library;
use crate::library::comparing::in_history_order;
use crate::store::{AuditId, ListedAudit};

const INDEX: &str = "index.html";

impl Library {
    /// Returns how many other pages the folder holds.
    pub(super) fn index_pages(&self, folder: &Path, written: Vec<(AuditId, IndexEntry)>) -> Result<usize> {
        let names = folder.read_dir()?.flatten().filter(|file| file.path().is_file());
        let names = names.filter_map(|file| file.file_name().into_string().ok());
        let mut unlisted: HashSet<_> = names.filter(|name| name.ends_with(".html") && name != INDEX).collect();

        // An audit may have changed since its page was written, so the store remembers what each page says.
        let key = format!("pages in {}", folder.canonicalize()?.display());
        let earlier: BTreeMap<AuditId, IndexEntry> = self.store.setting(&key)?;
        let mut pages = BTreeMap::new();
        for (id, page) in written.into_iter().chain(earlier) {
            if !pages.contains_key(&id) && unlisted.remove(&page.file_name) {
                pages.insert(id, page);
            }
        }
        self.store.set_setting(&key, &pages)?;
        write_atomically(&folder.join(INDEX), &index_page(&self.method().rubric, &self.by_project(pages)?))?;
        Ok(unlisted.len())
    }

    /// The projects by name, each with its pages, oldest first.
    fn by_project(&self, mut pages: BTreeMap<AuditId, IndexEntry>) -> Result<Vec<Vec<IndexEntry>>> {
        let mut audits = self.list()?;
        audits.retain(|audit| pages.contains_key(&audit.id));
        audits.sort_by(|a, b| (&a.summary.date, a.id).cmp(&(&b.summary.date, b.id)));
        let mut series = BTreeMap::<String, Vec<ListedAudit>>::new();
        for audit in audits {
            series.entry(audit.project()).or_default().push(audit);
        }
        let pages_of = |audits| in_history_order(audits).iter().filter_map(|audit| pages.remove(&audit.id)).collect();
        let mut projects: Vec<Vec<_>> = series.into_values().map(pages_of).collect();
        projects.sort_by_cached_key(|pages| pages.last().map(|newest| newest.summary.name.to_lowercase()));
        Ok(projects)
    }
}
