//! Which files differ between two commits, and which of them were renamed.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::reaudit::source::{common, key_of, says_something};
use crate::snapshot::{Entry, EntryKind, Snapshot, Unreadable};

/// The share of lines that makes a rename. Git asks for half, and misses files that were reworked as they moved.
const RENAMED: f32 = 0.15;
const SURELY_RENAMED: f32 = 0.5;
/// What a file earns for keeping its name, and by how much the best match must lead.
const SAME_NAME: f32 = 0.2;
const LEAD: f32 = 0.05;

pub(in crate::reaudit) struct Changes<'a> {
    /// Files of the old commit whose path the new one lacks.
    removed: Vec<Changed<'a>>,
    /// Files of the new commit that are new or have other content.
    pub(super) touched: Vec<Changed<'a>>,
    cancel: &'a Cancel,
}

pub(super) struct Changed<'a> {
    snapshot: &'a Snapshot,
    pub entry: &'a Entry,
    is_added: bool,
    lines: OnceLock<Vec<u64>>,
    is_missing: OnceLock<bool>,
}

pub(in crate::reaudit) struct Rename<'a> {
    pub path: &'a str,
    /// Alike enough that the two are one file, and not two from one template.
    pub is_sure: bool,
}

fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether code could have gone from one file to the other: they share an extension, or a name.
pub(super) fn are_akin(a: &str, b: &str) -> bool {
    fn parts(path: &str) -> (&str, &str) {
        let (stem, extension) = name(path).rsplit_once('.').unwrap_or((name(path), ""));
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
    /// The sorted hashes of its distinct lines of substance.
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

    fn likeness(&self, other: &Changed<'_>) -> f32 {
        if self.entry.id == other.entry.id {
            return 1.0;
        }
        let (a, b) = (self.lines(), other.lines());
        2.0 * common(a, b).count() as f32 / (a.len() + b.len()).max(1) as f32
    }
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a Snapshot, new: &'a Snapshot, cancel: &'a Cancel) -> Self {
        let differing = |snapshot: &'a Snapshot, other: &'a Snapshot| {
            let files = snapshot.entries().iter().filter(|entry| entry.kind == EntryKind::File);
            files.filter_map(move |entry| {
                let counterpart = other.entry(&entry.path).filter(|other| other.kind == EntryKind::File);
                let differs = counterpart.is_none_or(|other| other.id != entry.id) && !entry.has_binary_extension();
                let (lines, is_missing) = Default::default();
                differs.then(|| Changed { snapshot, entry, is_added: counterpart.is_none(), lines, is_missing })
            })
        };
        let removed = differing(old, new).filter(|file| file.is_added).collect();
        Self { removed, touched: differing(new, old).collect(), cancel }
    }

    fn added(&self) -> Vec<&Changed<'a>> {
        self.touched.iter().filter(|file| file.is_added).collect()
    }

    /// The new name of a removed file. Each of the two must be the other's clear best match.
    pub fn successor(&self, path: &str) -> Option<Rename<'a>> {
        let removed = self.removed.iter().find(|file| file.entry.path == path)?;
        self.mutual_match(removed, &self.added(), &self.removed.iter().collect::<Vec<_>>())
    }

    /// The old name of an added file.
    pub fn predecessor(&self, path: &str) -> Option<Rename<'a>> {
        let added = self.added();
        let file = added.iter().find(|file| file.entry.path == path)?;
        self.mutual_match(file, &self.removed.iter().collect::<Vec<_>>(), &added)
    }

    fn mutual_match(&self, file: &Changed<'a>, others: &[&Changed<'a>], peers: &[&Changed<'a>]) -> Option<Rename<'a>> {
        let other = self.best_match(file, others)?;
        let is_mutual = self.best_match(other, peers)?.entry.path == file.entry.path;
        let is_sure = file.likeness(other) + bonus(file, other) >= SURELY_RENAMED;
        is_mutual.then_some(Rename { path: &other.entry.path, is_sure })
    }

    fn best_match<'b>(&self, file: &Changed<'a>, others: &[&'b Changed<'a>]) -> Option<&'b Changed<'a>> {
        let identical: Vec<_> = others.iter().copied().filter(|other| other.entry.id == file.entry.id).collect();
        let pool = if identical.is_empty() { others } else { &identical };
        let akin =
            pool.par_iter().filter(|other| !identical.is_empty() || are_akin(&file.entry.path, &other.entry.path));
        let alike = akin.filter(|_| self.cancel.check().is_ok()).map(|&other| (file.likeness(other), other));
        let mut ranked: Vec<_> = alike
            .filter(|(share, _)| *share >= RENAMED)
            .map(|(share, other)| (share + bonus(file, other), other))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (best, other) = *ranked.first()?;
        ranked.get(1).is_none_or(|(second, _)| best - second >= LEAD).then_some(other)
    }
}

/// For the same name, and a little more for the same folder around it.
fn bonus(a: &Changed<'_>, b: &Changed<'_>) -> f32 {
    let parts = a.entry.path.rsplit('/').zip(b.entry.path.rsplit('/'));
    match parts.take_while(|(a, b)| a == b).count() {
        0 => 0.0,
        1 => SAME_NAME,
        _ => SAME_NAME + 2.0 * LEAD,
    }
}
