//! ripgrep's search, in process and over the commit's objects.
//!
//! A search is always an `rg` command line, so that what is recorded is exactly what was run.

mod command;
mod form;
mod scan;
mod select;
pub(super) mod sieve;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use ts_rs::TS;

pub use command::Query;
pub use form::{CaseMode, SearchForm};

use super::Snapshot;
use crate::cancel::{Cancel, Cancelled};
use command::Filters;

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
    /// In order of path and line.
    pub hits: Vec<Hit>,
    /// Files that the search covers and that cannot be read, each with the reason.
    /// If there is one, `count` is only a lower bound.
    pub unread: Vec<String>,
}

type Replayed = Result<Arc<Found>, SearchError>;

#[derive(Default)]
pub(super) struct SearchCache {
    /// By command and scope.
    replayed: Mutex<HashMap<(String, String), Replayed>>,
    /// While a pattern is typed, the files stay the same.
    last_selection: Mutex<Option<(Filters, Arc<[select::Selected]>)>>,
}

impl Snapshot {
    pub fn search(&self, query: &Query, cancel: &Cancel) -> Result<Found, SearchError> {
        let matcher = scan::matcher(query)?;
        let last = || self.searches.last_selection.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone().filter(|(filters, _)| *filters == query.filters);
        let files = known.map_or_else(|| select::files(self, &query.filters).map(Arc::from), |(_, files)| Ok(files))?;
        *last() = Some((query.filters.clone(), files.clone()));
        Ok(scan::scan(self, query, &matcher, &files, cancel)?)
    }

    /// Runs a recorded search. A commit never changes, so each is run once.
    pub fn replay(&self, command: &str, scope: &str) -> Result<Arc<Found>, SearchError> {
        let cache = || self.searches.replayed.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (command.to_owned(), scope.to_owned());
        if let Some(known) = cache().get(&key) {
            return known.clone();
        }
        let found =
            Query::parse(command, scope).and_then(|query| self.search(&query, &Cancel::default())).map(Arc::new);
        cache().insert(key, found.clone());
        found
    }
}
