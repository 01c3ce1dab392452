//! The files that one check reads, each prepared once.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::scorecard::RepoPath;
use crate::snapshot::syntax::Parsed;
use crate::snapshot::{Snapshot, Text, Unreadable, name_of};

pub struct Files<'a> {
    pub snapshot: &'a Snapshot,
    texts: RefCell<HashMap<RepoPath, Result<Rc<Text>, Unreadable>>>,
}

impl<'a> Files<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, texts: RefCell::default() }
    }

    /// A symbolic link reads as the file of the commit that it leads to.
    pub fn text(&self, path: &RepoPath) -> Result<Rc<Text>, Unreadable> {
        let read = || self.snapshot.text(&self.real_path(path)).map(Rc::new);
        self.texts.borrow_mut().entry(path.clone()).or_insert_with(read).clone()
    }

    /// Where a path's symbolic links lead. It is the path itself if it has none, or if they lead to nothing here.
    pub fn real_path(&self, path: &RepoPath) -> RepoPath {
        // A link's target may climb. A cited path may not.
        if path.split('/').any(|name| name == "..") {
            return path.clone();
        }
        self.snapshot.real_path(path).unwrap_or_else(|_| path.clone())
    }

    /// A quick sieve for paths that may end in the same file name, in any case or Unicode form.
    pub fn possible_namesakes(&self, path: &RepoPath) -> Vec<&'a str> {
        let name = name_of(path);
        let ends_in_name = |other: &&str| {
            let start = other.len().saturating_sub(name.len());
            other.as_bytes()[start..].eq_ignore_ascii_case(name.as_bytes())
        };
        let paths = self.snapshot.entries().iter().map(|entry| entry.path.as_str());
        if name.is_ascii() { paths.filter(ends_in_name).collect() } else { paths.collect() }
    }

    /// `None` for a language that is not known.
    pub fn parsed(&self, path: &RepoPath) -> Option<Arc<Parsed>> {
        self.snapshot.parsed(&self.real_path(path)).ok().filter(|parsed| parsed.line_kinds().is_some())
    }
}

/// Unicode's composed form. macOS may store `é` as `e` and a combining accent, which looks the same.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { ComposingNormalizerBorrowed::new_nfc().normalize(name) }
}
