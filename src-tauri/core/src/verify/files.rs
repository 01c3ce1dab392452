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
use crate::snapshot::{EntryKind, Snapshot, Text, Unreadable};

/// Several times the files that a card cites.
const MOST_PARSES_KEPT: usize = 1000;
/// Linux gives up at the same number, which also ends a loop of links.
const MOST_LINKS_FOLLOWED: usize = 40;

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
        follow_links(self.snapshot, path).unwrap_or_else(|| path.clone())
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

/// Walks a path as a checkout's file system would, but within the commit. `None` if it meets no link or leads nowhere.
fn follow_links(snapshot: &Snapshot, path: &RepoPath) -> Option<RepoPath> {
    if path.starts_with('/') {
        return None;
    }
    let mut ahead: Vec<String> = path.rsplit('/').map(str::to_owned).collect();
    let mut walked: Vec<String> = Vec::new();
    let mut links = 0;
    while let Some(name) = ahead.pop() {
        match name.as_str() {
            "" | "." => continue,
            // A link's target may climb. A cited path may not.
            ".." if links > 0 => {
                walked.pop()?;
                continue;
            }
            _ => walked.push(name),
        }
        let here = walked.join("/");
        match snapshot.entry(&here) {
            Some(entry) if entry.kind == EntryKind::Symlink => {
                let Err(Unreadable::Symlink(target)) = snapshot.text_of(entry) else { return None };
                links += 1;
                if target.starts_with('/') || links > MOST_LINKS_FOLLOWED {
                    return None;
                }
                walked.pop();
                ahead.extend(target.rsplit('/').map(str::to_owned));
            }
            Some(_) if ahead.is_empty() => {}
            None if snapshot.has_path(&here) => {}
            _ => return None,
        }
    }
    (links > 0).then(|| RepoPath::new(&walked.join("/")))
}

/// Unicode's composed form. macOS may store `é` as `e` and a combining accent, which looks the same.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { Cow::Borrowed(name) } else { ComposingNormalizerBorrowed::new_nfc().normalize(name) }
}
