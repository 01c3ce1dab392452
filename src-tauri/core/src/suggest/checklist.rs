//! What to look for under each criterion, with what the rules found or else a search for it.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::analysis::{Analysis, Match};
use super::rule_set::SearchSpec;
use super::suggestion::Site;
use crate::cancel::Cancel;
use crate::snapshot::search::Query;
use crate::snapshot::syntax::FileForm;
use crate::snapshot::{Snapshot, name_of};

const MOST_SITES: usize = 3;

/// One thing to look for, such as a limit on steps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ChecklistItem {
    #[serde(flatten)]
    pub search: ReadySearch,
    /// The best few. With none, no rule found it, which does not show that it is absent.
    pub sites: Vec<Site>,
    /// `None` unless the search was run. It is run only for an item without sites.
    pub count: Option<HitCount>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ReadySearch {
    pub criterion: String,
    /// What is looked for.
    pub control: String,
    /// An `rg` command, for the languages in scope.
    pub command: String,
    /// Its paths, quoted as for a POSIX shell.
    pub scope: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct HitCount {
    pub hits: u64,
    /// If some files could not be read, there may be more hits.
    pub unread_files: usize,
}

impl Analysis {
    /// Every criterion's checklist, in the rubric's order. `snapshot` is the one that was analysed.
    ///
    /// Like [`Self::sites`], it is slow the first time.
    pub fn checklist(&self, snapshot: &Snapshot, cancel: &Cancel) -> Result<Vec<ChecklistItem>> {
        let mut items = self.uncounted_checklist(&self.product_matches());
        count_hits(&mut items, snapshot, cancel)?;
        Ok(items)
    }

    pub(super) fn uncounted_checklist(&self, in_product: &[Match]) -> Vec<ChecklistItem> {
        let (set, extensions) = (self.set(), self.extensions());
        let scope = shell_words::join(self.scope.iter().map(|path| if path.is_empty() { "." } else { path }));
        let mut items = Vec::new();
        for (index, criterion) in set.criteria.iter().enumerate() {
            let likelihoods = self.likelihoods(index);
            let likelihood = |found: &Match| likelihoods.get(&(found.file, found.matched.line)).copied().unwrap_or(0.0);
            for spec in &criterion.searches {
                let shows = |found: &Match| spec.found_by.contains(&set.rules[found.rule].id);
                let mut showing: Vec<_> = in_product.iter().copied().filter(shows).collect();
                showing.sort_by(|a, b| likelihood(b).total_cmp(&likelihood(a)));
                let search = ReadySearch {
                    criterion: criterion.id.clone(),
                    control: spec.control.clone(),
                    command: self.command(spec, &extensions),
                    scope: scope.clone(),
                };
                items.push(ChecklistItem {
                    search,
                    sites: self.first_sites(showing.into_iter(), MOST_SITES),
                    count: None,
                });
            }
        }
        items
    }

    /// The extensions of the files that were read.
    fn extensions(&self) -> BTreeMap<&str, FileForm> {
        let files = self.scanned_files.iter();
        files.filter_map(|scanned| Some((name_of(&scanned.path).rsplit_once('.')?.1, scanned.form))).collect()
    }

    fn command(&self, spec: &SearchSpec, extensions: &BTreeMap<&str, FileForm>) -> String {
        let is_in_scope = |language: &str| {
            let mut of_language = self.set().languages.get(language).into_iter().flatten();
            of_language.any(|extension| extensions.contains_key(extension.as_str()))
        };
        let further = spec.in_language.iter().filter(|(language, _)| is_in_scope(language)).map(|(_, pattern)| pattern);
        let pattern = further.fold(spec.pattern.clone(), |all, pattern| format!("{all}|{pattern}"));

        let wanted = extensions.iter().filter(|(_, form)| spec.files == Some(**form));
        let glob = match wanted.map(|(extension, _)| *extension).collect::<Vec<_>>().as_slice() {
            [] => None,
            [only] => Some(format!("*.{only}")),
            several => Some(format!("*.{{{}}}", several.join(","))),
        };
        let filter = glob.iter().flat_map(|glob| ["-g", glob]);
        shell_words::join(["rg", "-n", "-i", "-e", &pattern].into_iter().chain(filter))
    }
}

/// A search that cannot be run gets no count. It says why when the reviewer runs it.
pub(super) fn count_hits(items: &mut [ChecklistItem], snapshot: &Snapshot, cancel: &Cancel) -> Result<()> {
    for item in items.iter_mut().filter(|item| item.sites.is_empty()) {
        let query = Query::parse(&item.search.command, &item.search.scope);
        let found = query.and_then(|query| snapshot.search(&query, cancel));
        cancel.check()?;
        item.count = found.ok().map(|found| HitCount { hits: found.count, unread_files: found.unread.len() });
    }
    Ok(())
}
