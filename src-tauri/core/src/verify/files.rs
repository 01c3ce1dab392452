//! The files that one check reads, each prepared once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use git2::Oid;

use crate::snapshot::syntax::{LineKind, line_kinds};
use crate::snapshot::{Snapshot, Text, Unreadable};

/// Several times the files that a card cites.
const MOST_PARSES_KEPT: usize = 1000;

type Kinds = Option<Arc<[LineKind]>>;

pub struct Files<'a> {
    pub snapshot: &'a Snapshot,
    texts: RefCell<HashMap<String, Result<Rc<Text>, Unreadable>>>,
}

impl<'a> Files<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, texts: RefCell::default() }
    }

    pub fn text(&self, path: &str) -> Result<Rc<Text>, Unreadable> {
        let path = normal(path);
        self.texts.borrow_mut().entry(path.into()).or_insert_with(|| self.snapshot.text(path).map(Rc::new)).clone()
    }

    /// Kept for the life of the process: a blob's id and its file's name settle the result.
    pub fn kinds(&self, path: &str, text: &Text) -> Kinds {
        static PARSED: LazyLock<Mutex<HashMap<(Oid, String), Kinds>>> = LazyLock::new(Mutex::default);
        let parsed = || PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.snapshot.entry(normal(path))?.id, path.to_owned());
        if let Some(kinds) = parsed().get(&key) {
            return kinds.clone();
        }
        let kinds = line_kinds(path, text).map(Arc::from);
        let mut parsed = parsed();
        if parsed.len() >= MOST_PARSES_KEPT {
            parsed.clear();
        }
        parsed.insert(key, kinds.clone());
        kinds
    }
}

/// `./a.py` is `a.py`, to a shell and to a browser.
pub fn normal(path: &str) -> &str {
    path.trim_start_matches("./")
}

/// Whether a path is a shorter one, or ends in it after a slash.
pub fn ends_in(path: &str, shorter: &str) -> bool {
    path.strip_suffix(shorter).is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
}
