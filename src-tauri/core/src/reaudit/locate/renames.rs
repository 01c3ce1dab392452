//! Which files were renamed between two commits.

use super::changes::{Changed, differing};
use super::shortlist::Pool;
use crate::cancel::Cancel;
use crate::snapshot::Snapshot;

/// The share of lines that makes a rename. Git asks for half, and misses files that were reworked as they moved.
const RENAMED: f32 = 0.15;
const SURELY_RENAMED: f32 = 0.5;
/// Added to the share if the file keeps its name.
const SAME_NAME: f32 = 0.2;
/// By how much the best match must beat the second.
const MARGIN: f32 = 0.05;

pub(in crate::reaudit) struct Changes<'a> {
    removed: Pool<'a>,
    added: Pool<'a>,
    /// As they are at the new commit.
    edited: Vec<Changed<'a>>,
    cancel: &'a Cancel,
}

pub(in crate::reaudit) struct Rename<'a> {
    pub path: &'a str,
    /// Alike enough that the two are one file, and not two from one template.
    pub is_sure: bool,
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a Snapshot, new: &'a Snapshot, cancel: &'a Cancel) -> Self {
        let (removed, _) = differing(old, new);
        let (added, edited) = differing(new, old);
        Self { removed: Pool::new(removed), added: Pool::new(added), edited, cancel }
    }

    /// Files of the new commit that are new or have other content.
    pub(super) fn touched(&self) -> impl Iterator<Item = &Changed<'a>> {
        self.added.files.iter().chain(&self.edited)
    }

    /// The new name of a removed file.
    pub fn successor(&self, path: &str) -> Option<Rename<'a>> {
        self.mutual_match(path, &self.removed, &self.added)
    }

    /// The old name of an added file.
    pub fn predecessor(&self, path: &str) -> Option<Rename<'a>> {
        self.mutual_match(path, &self.added, &self.removed)
    }

    /// Each of the two files must be the other's clear best match.
    fn mutual_match(&self, path: &str, own: &Pool<'a>, others: &Pool<'a>) -> Option<Rename<'a>> {
        self.cancel.check().ok()?;
        let file = own.get(path)?;
        let other = self.best_match(file, others)?;
        let is_mutual = self.best_match(other, own)?.entry.path == path;
        let is_sure = file.likeness(other) + bonus(file, other) >= SURELY_RENAMED;
        is_mutual.then_some(Rename { path: &other.entry.path, is_sure })
    }

    fn best_match<'b>(&self, file: &Changed<'a>, others: &'b Pool<'a>) -> Option<&'b Changed<'a>> {
        let mut ranked = Vec::new();
        for other in others.shortlist(file, self.cancel) {
            let share = file.likeness(other);
            if share >= RENAMED {
                ranked.push((share + bonus(file, other), other));
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (best, other) = *ranked.first()?;
        let is_clear = ranked.get(1).is_none_or(|(second, _)| best - second >= MARGIN);
        is_clear.then_some(other)
    }
}

/// For the same name, and a little more for the same folder around it.
fn bonus(a: &Changed<'_>, b: &Changed<'_>) -> f32 {
    let parts = a.entry.path.rsplit('/').zip(b.entry.path.rsplit('/'));
    match parts.take_while(|(a, b)| a == b).count() {
        0 => 0.0,
        1 => SAME_NAME,
        _ => SAME_NAME + 2.0 * MARGIN,
    }
}
