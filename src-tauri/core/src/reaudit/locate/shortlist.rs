//! Picks the few files that a given file could be a rename of, so that not every pair of files is compared.

use std::cell::OnceCell;
use std::cmp::Reverse;

use git2::Oid;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::changes::{Changed, are_akin};
use crate::cancel::Cancel;
use crate::snapshot::{folder_of, name_of};

/// Up to this many files, all are compared.
const FEW_FILES: usize = 64;
/// A line that more files have is boilerplate, and points to none of them.
const MOST_HOLDERS: usize = 32;
/// How many files are taken for each kind of resemblance.
const SHORTLISTED: usize = 8;

/// Files by their position in [`Pool::files`].
type Index<K> = FxHashMap<K, Vec<usize>>;

/// The files that only one of the two commits has.
pub(super) struct Pool<'a> {
    /// In order of path.
    pub files: Vec<Changed<'a>>,
    by_content: Index<Oid>,
    /// Each file is here twice: by its name, and by its name together with that of its folder.
    by_name: Index<(Option<&'a str>, &'a str)>,
    /// The hash of each line with the position of its file, sorted. Building it reads every file.
    lines: OnceCell<Vec<(u64, usize)>>,
}

fn names(path: &str) -> [(Option<&str>, &str); 2] {
    let name = name_of(path);
    [(Some(name_of(folder_of(path))), name), (None, name)]
}

impl<'a> Pool<'a> {
    pub fn new(files: Vec<Changed<'a>>) -> Self {
        let (mut by_content, mut by_name) = (Index::default(), Index::default());
        for (position, file) in files.iter().enumerate() {
            let entry = file.entry;
            by_content.entry(entry.id).or_default().push(position);
            for name in names(&entry.path) {
                by_name.entry(name).or_default().push(position);
            }
        }
        Self { files, by_content, by_name, lines: OnceCell::new() }
    }

    pub fn get(&self, path: &str) -> Option<&Changed<'a>> {
        let position = self.files.binary_search_by(|file| file.entry.path.as_str().cmp(path)).ok()?;
        Some(&self.files[position])
    }

    /// The files worth comparing with `file`. If some have exactly its content, only those.
    pub fn shortlist(&self, file: &Changed<'a>, cancel: &Cancel) -> Vec<&Changed<'a>> {
        let entry = file.entry;
        let identical = self.by_content.get(&entry.id);
        let mut positions: Vec<usize> = match identical {
            Some(identical) => identical.iter().copied().take(FEW_FILES).collect(),
            None if self.files.len() <= FEW_FILES => (0..self.files.len()).collect(),
            None => self.sharing_lines(file, cancel),
        };
        for name in names(&entry.path) {
            positions.extend(self.by_name.get(&name).into_iter().flatten().take(SHORTLISTED));
        }
        positions.sort_unstable();
        positions.dedup();
        let fits = |other: &&Changed<'_>| match identical {
            Some(_) => other.entry.id == entry.id,
            None => are_akin(&entry.path, &other.entry.path),
        };
        positions.into_iter().map(|position| &self.files[position]).filter(fits).collect()
    }

    /// The files that share the most rare lines with `file`, and some that share its boilerplate.
    /// Those are the rivals that the best match has to beat.
    fn sharing_lines(&self, file: &Changed<'_>, cancel: &Cancel) -> Vec<usize> {
        let lines = self.lines.get_or_init(|| index_lines(&self.files, cancel));
        let mut shared = FxHashMap::<usize, usize>::default();
        let mut boilerplate = Vec::new();
        for key in file.lines() {
            let from_key = &lines[lines.partition_point(|(other, _)| other < key)..];
            let holders = &from_key[..from_key.partition_point(|(other, _)| other == key)];
            if holders.len() > MOST_HOLDERS {
                boilerplate.push(holders);
                continue;
            }
            for &(_, position) in holders {
                *shared.entry(position).or_default() += 1;
            }
        }
        let is_akin = |position: usize| are_akin(&file.entry.path, &self.files[position].entry.path);
        let mut sharers: Vec<_> = shared.into_iter().filter(|&(position, _)| is_akin(position)).collect();
        sharers.sort_unstable_by_key(|&(position, count)| (Reverse(count), position));
        let best = sharers.iter().take(2 * SHORTLISTED).map(|&(position, _)| position);
        let rarest_boilerplate = boilerplate.into_iter().min_by_key(|holders| holders.len()).unwrap_or_default();
        best.chain(rarest_boilerplate.iter().take(SHORTLISTED).map(|&(_, position)| position)).collect()
    }
}

fn index_lines(files: &[Changed<'_>], cancel: &Cancel) -> Vec<(u64, usize)> {
    let files = files.par_iter().enumerate().filter(|_| cancel.check().is_ok());
    let mut lines: Vec<_> =
        files.flat_map_iter(|(position, file)| file.lines().iter().map(move |&key| (key, position))).collect();
    lines.par_sort_unstable();
    lines
}
