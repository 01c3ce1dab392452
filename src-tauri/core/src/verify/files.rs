//! The files that one check reads, each prepared once.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use git2::Oid;
use icu_normalizer::ComposingNormalizerBorrowed;
use parking_lot::Mutex;

use crate::scorecard::RepoPath;
use crate::snapshot::syntax::{LineKind, Symbol, line_kinds_and_outline};
use crate::snapshot::{Snapshot, Text, Unreadable, name_of};

/// Several times the files that a card cites.
const MOST_PARSES_KEPT: usize = 1000;

/// What the checks need of a file's syntax.
pub struct Parsed {
    /// At index `line - 1`.
    pub line_kinds: Vec<LineKind>,
    pub symbols: Vec<Symbol>,
}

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
    ///
    /// Results are kept for the life of the process, since they depend only on the blob and the file's name.
    pub fn parsed(&self, path: &RepoPath, text: &Text) -> Option<Arc<Parsed>> {
        type Cache = HashMap<(Oid, RepoPath), Option<Arc<Parsed>>>;
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

        let path = self.real_path(path);
        let key = (self.snapshot.entry(&path)?.id, path.clone());
        if let Some(parsed) = CACHE.lock().get(&key) {
            return parsed.clone();
        }
        let syntax = line_kinds_and_outline(&path, text);
        let parsed = syntax.map(|(line_kinds, symbols)| Arc::new(Parsed { line_kinds, symbols }));
        let mut cache = CACHE.lock();
        if cache.len() >= MOST_PARSES_KEPT {
            cache.clear();
        }
        cache.insert(key, parsed.clone());
        parsed
    }
}

/// Unicode's composed form. macOS may store `é` as `e` and a combining accent, which looks the same.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { ComposingNormalizerBorrowed::new_nfc().normalize(name) }
}
