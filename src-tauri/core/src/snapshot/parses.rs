//! The one place where parses are kept. A blob is parsed once, however many commits and readers have it.

use std::sync::{Arc, LazyLock, OnceLock, Weak};

use git2::Oid;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::syntax::Parsed;
use super::{Entry, Snapshot, Text, Unreadable, name_of};

/// By blob and file name, since the name chooses the grammar. A parse lives as long as a snapshot holds it.
type Shared = FxHashMap<(Oid, Box<str>), Weak<Parsed>>;
static SHARED: LazyLock<Mutex<Shared>> = LazyLock::new(Mutex::default);

/// The parse of one file, made when it is first needed. Its clones share it.
#[derive(Debug, Clone, Default)]
pub(crate) struct ParseOnDemand {
    /// `None` for text that is in no commit at hand.
    blob: Option<Oid>,
    parsed: Arc<OnceLock<Arc<Parsed>>>,
}

impl ParseOnDemand {
    pub(super) fn of_blob(blob: Oid) -> Self {
        Self { blob: Some(blob), parsed: Arc::default() }
    }

    pub fn get(&self, path: &str, text: &Text) -> &Arc<Parsed> {
        let parse = || Arc::new(Parsed::of(path, text.clone()));
        self.parsed.get_or_init(|| match self.blob {
            Some(blob) => share((blob, name_of(path).into()), parse),
            None => parse(),
        })
    }
}

fn share(key: (Oid, Box<str>), parse: impl FnOnce() -> Arc<Parsed>) -> Arc<Parsed> {
    if let Some(known) = SHARED.lock().get(&key).and_then(Weak::upgrade) {
        return known;
    }
    let parsed = parse();
    let mut shared = SHARED.lock();
    if shared.len() == shared.capacity() {
        shared.retain(|_, parsed| parsed.strong_count() > 0);
        // Room for as many again, so that the next sweep is far off.
        let kept = shared.len();
        shared.reserve(kept);
    }
    shared.insert(key, Arc::downgrade(&parsed));
    parsed
}

impl Snapshot {
    pub(crate) fn parsed(&self, path: &str) -> Result<Arc<Parsed>, Unreadable> {
        self.parsed_of(self.entry(path).ok_or_else(|| self.why_no_entry(path))?)
    }

    pub(crate) fn parsed_of(&self, entry: &Entry) -> Result<Arc<Parsed>, Unreadable> {
        match entry.parsed.parsed.get() {
            Some(parsed) => Ok(parsed.clone()),
            None => Ok(entry.parsed.get(&entry.path, &self.text_of(entry)?).clone()),
        }
    }

    /// For a reader that may never need the parse, and cannot keep the snapshot.
    pub(crate) fn parse_on_demand(&self, path: &str) -> ParseOnDemand {
        self.entry(path).map(|entry| entry.parsed.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::test_support::TestRepo;

    #[test]
    fn two_commits_share_the_parse_of_a_file_that_did_not_change() {
        let repo = TestRepo::with(&[("same.py", "def kept(): pass\n"), ("other.py", "a = 1\n")]);
        repo.commit(&[("other.py", "a = 2\n")]);
        let (old, new) = (repo.snapshot("HEAD~1"), repo.snapshot("HEAD"));
        let is_shared = |path| Arc::ptr_eq(&old.parsed(path).unwrap(), &new.parsed(path).unwrap());
        assert_eq!((is_shared("same.py"), is_shared("other.py")), (true, false));
    }
}
