//! The files that differ between two commits.

use std::sync::OnceLock;

use crate::reaudit::version::{common, key_of, says_something};
use crate::snapshot::{Entry, EntryKind, Snapshot, Unreadable, name_of};

pub(super) struct Changed<'a> {
    snapshot: &'a Snapshot,
    pub entry: &'a Entry,
    lines: OnceLock<Vec<u64>>,
    is_missing: OnceLock<bool>,
}

/// The text files of `snapshot` that `other` does not have as they are: those whose path it lacks, then the rest.
pub(super) fn differing<'a>(snapshot: &'a Snapshot, other: &Snapshot) -> (Vec<Changed<'a>>, Vec<Changed<'a>>) {
    let (mut only_here, mut edited) = (Vec::new(), Vec::new());
    for entry in snapshot.entries().iter().filter(|entry| entry.kind == EntryKind::File) {
        let list = match other.entry(&entry.path).filter(|other| other.kind == EntryKind::File) {
            Some(counterpart) if counterpart.id == entry.id => continue,
            Some(_) => &mut edited,
            None => &mut only_here,
        };
        if !entry.has_binary_extension() {
            list.push(Changed { snapshot, entry, lines: OnceLock::new(), is_missing: OnceLock::new() });
        }
    }
    (only_here, edited)
}

/// Whether code could have gone from one file to the other: they share an extension, or a name.
pub(super) fn are_akin(a: &str, b: &str) -> bool {
    fn parts(path: &str) -> (&str, &str) {
        let name = name_of(path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let family = match extension {
            "js" | "jsx" | "mjs" | "cjs" | "tsx" | "mts" | "cts" => "ts",
            "yml" => "yaml",
            other => other,
        };
        (stem, family)
    }
    let (a, b) = (parts(a), parts(b));
    a.0 == b.0 || a.1 == b.1
}

impl Changed<'_> {
    /// The sorted hashes of its distinct lines, leaving out mere punctuation.
    pub fn lines(&self) -> &[u64] {
        self.lines.get_or_init(|| {
            let Ok(text) = self.snapshot.text_of(self.entry) else { return Vec::new() };
            let mut keys: Vec<_> = text.as_str().lines().filter(|line| says_something(line)).map(key_of).collect();
            keys.sort_unstable();
            keys.dedup();
            keys
        })
    }

    pub fn is_missing(&self) -> bool {
        *self.is_missing.get_or_init(|| self.snapshot.size_of(self.entry) == Err(Unreadable::NotInClone))
    }

    /// The share of their lines that two files have in common, from 0 to 1.
    pub fn likeness(&self, other: &Changed<'_>) -> f32 {
        if self.entry.id == other.entry.id {
            return 1.0;
        }
        let (a, b) = (self.lines(), other.lines());
        2.0 * common(a, b).count() as f32 / (a.len() + b.len()).max(1) as f32
    }
}
