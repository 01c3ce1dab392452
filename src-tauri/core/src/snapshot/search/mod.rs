//! ripgrep's search, in process and over the commit's objects.
//!
//! A search is always an `rg` command line, so that what is recorded is exactly what was run.

mod command;
mod engine;
mod filter;
mod flags;
mod form;
mod listing;
mod query;
mod scan;
mod select;
pub(super) mod sieve;
mod typos;
mod void;
mod words;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

pub use form::SearchForm;
pub use query::{CaseMode, Query};
pub(crate) use words::split as split_words;

use super::Snapshot;
use crate::cancel::{Cancel, Cancelled};
use query::{Filters, Output};
use select::Selection;

/// Hits beyond this are counted but not listed.
pub const MOST_LISTED: usize = 2000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    /// ripgrep would refuse it too.
    #[error("{0}")]
    Invalid(String),
    /// A path does not exist, or leaves the repository.
    #[error("{0}")]
    Scope(String),
    /// Another program, or a flag that is not supported. Nothing was run.
    #[error("{0}")]
    Unsupported(String),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A line that a search finds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Hit {
    pub file: String,
    /// `None` where the command prints one line for the whole file.
    pub line: Option<u32>,
    /// The line's text before the first match, the match, and the rest. Long lines are cut.
    pub text: [String; 3],
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Found {
    /// The non-blank lines that `rg` would print.
    pub count: u64,
    pub files_searched: usize,
    pub files_with_hits: usize,
    /// In order of path and line. Lines of context are counted but not listed.
    pub hits: Vec<Hit>,
    /// Files that the search covers and that cannot be read, each with the reason.
    /// If there is one, `count` is only a lower bound.
    pub unread: Vec<String>,
}

impl Found {
    /// The first file that cannot be read with the reason, and how many others there are.
    pub(crate) fn why_incomplete(&self) -> Option<String> {
        match self.unread.as_slice() {
            [] => None,
            [only] => Some(only.clone()),
            [first, others @ ..] => Some(format!("{first}, and {} more cannot be read", others.len())),
        }
    }
}

/// What a search found, and what that is worth as evidence.
#[derive(Debug, Clone)]
pub(crate) struct Searched {
    pub found: Arc<Found>,
    /// Why the count says nothing about the code, with a remedy. It reads on from "proves nothing: ".
    pub proves_nothing: Option<String>,
    /// The counts that a checkout could give. It is one count unless some files cannot be read.
    pub possible_counts: RangeInclusive<u64>,
}

type Replayed = Result<Searched, SearchError>;

#[derive(Default)]
pub(super) struct SearchCache {
    /// By command and scope.
    replayed: Mutex<HashMap<(String, String), Replayed>>,
    /// While a pattern is typed, the files stay the same.
    last_selection: Mutex<Option<(Filters, Arc<Selection>)>>,
}

impl Snapshot {
    pub fn search(&self, query: &Query, cancel: &Cancel) -> Result<Found, SearchError> {
        let searched = self.run_search(query, cancel)?;
        Ok(Arc::unwrap_or_clone(searched.found))
    }

    /// Runs a recorded search. A commit never changes, so each is run once.
    pub fn replay(&self, command: &str, scope: &str) -> Result<Arc<Found>, SearchError> {
        let searched = self.replay_search(command, scope, &Cancel::default())?;
        Ok(searched.found)
    }

    /// [`Self::search`], with what the result is worth.
    pub(crate) fn run_search(&self, query: &Query, cancel: &Cancel) -> Result<Searched, SearchError> {
        let matcher = engine::matcher(query)?;
        let selection = self.selection(&query.filters, cancel)?;
        let (found, seen) = scan::scan(self, query, &matcher, &selection, cancel)?;
        let proves_nothing = void::why(query, &selection, &found, seen);
        let one_line_for_each_file = query.printing.output != Output::Lines && selection.unread.is_empty();
        let possible_counts = match found.unread.len() as u64 {
            // A checkout may hold the pointer or the content.
            0 if seen == scan::Seen::LfsPointer => 0..=u64::MAX,
            0 => found.count..=found.count,
            unread if one_line_for_each_file => found.count..=found.count + unread,
            _ => found.count..=u64::MAX,
        };
        Ok(Searched { found: Arc::new(found), proves_nothing, possible_counts })
    }

    /// [`Self::replay`], with what the result is worth. A cancelled search is run again the next time.
    pub(crate) fn replay_search(&self, command: &str, scope: &str, cancel: &Cancel) -> Result<Searched, SearchError> {
        let key = (command.to_owned(), scope.to_owned());
        if let Some(known) = self.searches.replayed.lock().get(&key) {
            return known.clone();
        }
        let searched = Query::parse(command, scope).and_then(|query| self.run_search(&query, cancel));
        if !matches!(searched, Err(SearchError::Cancelled(_))) {
            self.searches.replayed.lock().insert(key, searched.clone());
        }
        searched
    }

    fn selection(&self, filters: &Filters, cancel: &Cancel) -> Result<Arc<Selection>, SearchError> {
        if let Some((last_filters, selection)) = &*self.searches.last_selection.lock()
            && last_filters == filters
        {
            return Ok(selection.clone());
        }
        let selection = Arc::new(select::select(self, filters, cancel)?);
        *self.searches.last_selection.lock() = Some((filters.clone(), selection.clone()));
        Ok(selection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snapshot::Repository;

    #[test]
    fn a_cancelled_replay_is_not_remembered() {
        let folder = tempfile::tempdir().unwrap();
        let git = git2::Repository::init_bare(folder.path()).unwrap();
        let mut tree = git.treebuilder(None).unwrap();
        tree.insert("a.py", git.blob(b"run\n").unwrap(), 0o100_644).unwrap();
        let tree = git.find_tree(tree.write().unwrap()).unwrap();
        let author = git2::Signature::now("Test", "test@example.org").unwrap();
        git.commit(Some("HEAD"), &author, &author, "Start", &tree, &[]).unwrap();
        let snapshot = Repository::open(folder.path()).unwrap().snapshot("HEAD").unwrap();

        let cancel = Cancel::default();
        cancel.cancel();
        for scope in [".", "a.py"] {
            let stopped = snapshot.replay_search("rg run", scope, &cancel);
            assert!(matches!(stopped, Err(SearchError::Cancelled(_))));
            assert_eq!(snapshot.replay("rg run", scope).unwrap().count, 1);
        }
    }
}
