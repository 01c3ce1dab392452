//! Which files ripgrep would read on a fresh checkout.

use super::SearchError;
use super::filter::{IgnoreRules, PathFilter};
use super::query::Filters;
use crate::cancel::Cancel;
use crate::scorecard::RepoPath;
use crate::snapshot::links::DeadEnd;
use crate::snapshot::{Entry, EntryKind, Snapshot, Unreadable};

/// A few links between folders can lead to the same files in millions of ways.
const MOST_LINKED_PATHS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Selection {
    pub files: Vec<Selected>,
    /// Paths that the search covers and whose files the commit does not hold, each with the reason.
    pub unread: Vec<String>,
    /// The first submodule that the search meets. In a fresh checkout it is an empty folder.
    pub submodule: Option<String>,
    /// Something other than a submodule was met, even if a filter then left it out.
    pub met_files: bool,
}

pub(super) struct Selected {
    /// Its position in [`Snapshot::entries`].
    pub index: usize,
    /// Named outright in the command, which overrules every filter.
    pub named: bool,
}

pub(super) fn select(snapshot: &Snapshot, filters: &Filters, cancel: &Cancel) -> Result<Selection, SearchError> {
    let mut walk = Walk {
        snapshot,
        filters,
        filter: PathFilter::new(filters)?,
        cancel,
        start: Start::default(),
        folders: Vec::new(),
        linked_paths: 0,
        selection: Selection::default(),
    };
    if filters.paths.is_empty() {
        walk.start_at(".")?;
    }
    for written in &filters.paths {
        walk.start_at(written)?;
    }
    Ok(walk.selection)
}

struct Walk<'a> {
    snapshot: &'a Snapshot,
    filters: &'a Filters,
    filter: PathFilter,
    cancel: &'a Cancel,
    start: Start,
    /// From the root to the folder that is being read. A stack, since recursion would overflow on a very deep tree.
    folders: Vec<Folder<'a>>,
    linked_paths: usize,
    selection: Selection,
}

/// The folder that the command names. If that is a link, the ignore files above its target apply.
#[derive(Default)]
struct Start {
    prefix: String,
    real_prefix: String,
}

struct Folder<'a> {
    /// The path by which the walk came here, with a slash at its end unless it is the root. Filters see this one.
    prefix: String,
    /// Differs from the prefix beyond a link.
    real_path: RepoPath,
    /// 0 for the folder that the command names. `None` above that one, where only the ignore files are read.
    depth: Option<usize>,
    rules: IgnoreRules,
    unvisited: &'a [Entry],
}

enum Child<'a> {
    Folder(&'a str),
    Entry(&'a Entry),
}

fn as_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}

impl<'a> Folder<'a> {
    /// With its name.
    fn next_child(&mut self) -> Option<(&'a str, Child<'a>)> {
        let entry = self.unvisited.first()?;
        let start = if self.real_path.is_empty() { 0 } else { self.real_path.len() + 1 };
        let inner_path = &entry.path[start..];
        let Some((name, _)) = inner_path.split_once('/') else {
            self.unvisited = &self.unvisited[1..];
            return Some((inner_path, Child::Entry(entry)));
        };
        let end = start + name.len();
        let inside = self.unvisited.partition_point(|other| other.path.starts_with(&entry.path[..=end]));
        self.unvisited = &self.unvisited[inside..];
        Some((name, Child::Folder(&entry.path[..end])))
    }
}

impl<'a> Walk<'a> {
    /// ripgrep follows a link that the command names, with or without `--follow`.
    fn start_at(&mut self, written: &str) -> Result<(), SearchError> {
        let path = RepoPath::new(written);
        let real_path = match self.snapshot.real_path(&path) {
            Ok(real_path) => real_path,
            Err(DeadEnd::Missing) => return Err(SearchError::Scope(format!("{written} {}", Unreadable::NoSuchFile))),
            Err(DeadEnd::LeavesRepository) => {
                return Err(SearchError::Scope(format!("{written} leaves the repository")));
            }
            Err(DeadEnd::Unreadable(why)) => {
                self.selection.unread.push(format!("{written} {why}"));
                return Ok(());
            }
        };
        if let Some(file) = self.snapshot.entry(&real_path) {
            self.selection.met_files = true;
            self.add(file, true);
            return Ok(());
        }
        self.start = Start { prefix: as_prefix(&path), real_prefix: as_prefix(&real_path) };
        self.read_rules_above(&real_path)?;
        self.enter(&path, real_path, 0)?;
        self.read_folders()
    }

    fn read_rules_above(&mut self, path: &RepoPath) -> Result<(), SearchError> {
        if self.filters.no_ignore_parent || path.is_empty() {
            return Ok(());
        }
        let ends = path.match_indices('/').map(|(end, _)| end);
        for end in std::iter::once(0).chain(ends) {
            let real_path = RepoPath::new(&path[..end]);
            let rules = IgnoreRules::read(self.snapshot, &real_path, self.filters)?;
            self.folders.push(Folder { prefix: as_prefix(&real_path), real_path, depth: None, rules, unvisited: &[] });
        }
        Ok(())
    }

    fn enter(&mut self, path: &str, real_path: RepoPath, depth: usize) -> Result<(), SearchError> {
        self.cancel.check()?;
        if self.filters.max_depth.is_some_and(|deepest| depth >= deepest) {
            return Ok(());
        }
        let rules = IgnoreRules::read(self.snapshot, &real_path, self.filters)?;
        let unvisited = self.snapshot.entries_under(&real_path);
        if path != real_path.as_str() {
            self.linked_paths += unvisited.len();
        }
        if self.linked_paths > MOST_LINKED_PATHS {
            return Err(SearchError::Unsupported(format!("its links lead to more than {MOST_LINKED_PATHS} paths")));
        }
        self.folders.push(Folder { prefix: as_prefix(path), real_path, depth: Some(depth), rules, unvisited });
        Ok(())
    }

    fn read_folders(&mut self) -> Result<(), SearchError> {
        let mut path = String::new();
        while let Some(folder) = self.folders.last_mut() {
            let (Some(depth), Some((name, child))) = (folder.depth, folder.next_child()) else {
                self.folders.pop();
                continue;
            };
            path.clone_from(&folder.prefix);
            path.push_str(name);
            match child {
                Child::Folder(real_path) => self.meet_folder(&path, RepoPath::new(real_path), depth + 1)?,
                Child::Entry(entry) => match entry.kind {
                    EntryKind::File => self.meet_file(&path, entry),
                    EntryKind::Symlink => self.meet_link(&path, entry, depth + 1)?,
                    EntryKind::Submodule => _ = self.selection.submodule.get_or_insert_with(|| path.clone()),
                },
            }
        }
        Ok(())
    }

    fn meet_folder(&mut self, path: &str, real_path: RepoPath, depth: usize) -> Result<(), SearchError> {
        if self.passes(path, true) {
            return self.enter(path, real_path, depth);
        }
        self.selection.met_files = true;
        Ok(())
    }

    fn meet_file(&mut self, path: &str, file: &Entry) {
        self.selection.met_files = true;
        let exceeds = |largest| self.snapshot.size_of(file).is_ok_and(|size| size > largest);
        if self.passes(path, false) && !self.filters.max_size.is_some_and(exceeds) {
            self.add(file, false);
        }
    }

    fn meet_link(&mut self, path: &str, link: &Entry, depth: usize) -> Result<(), SearchError> {
        if !self.filters.follow_links {
            return Ok(());
        }
        let target = match self.snapshot.real_path(&RepoPath::new(&link.path)) {
            Ok(target) => target,
            Err(DeadEnd::Missing | DeadEnd::LeavesRepository | DeadEnd::Unreadable(Unreadable::Submodule(_))) => {
                return Ok(());
            }
            Err(DeadEnd::Unreadable(why)) => {
                // It could be a file or a folder.
                if self.passes(path, false) || self.passes(path, true) {
                    self.selection.unread.push(format!("{path} {why}"));
                }
                return Ok(());
            }
        };
        if let Some(file) = self.snapshot.entry(&target) {
            self.meet_file(path, file);
            return Ok(());
        }
        let is_loop = self.folders.iter().any(|folder| folder.depth.is_some() && folder.real_path == target);
        if is_loop { Ok(()) } else { self.meet_folder(path, target, depth) }
    }

    fn passes(&self, path: &str, is_folder: bool) -> bool {
        let Start { prefix, real_prefix } = &self.start;
        let from_real_start = (prefix != real_prefix).then(|| format!("{real_prefix}{}", &path[prefix.len()..]));
        let nearest_first = self.folders.iter().rev().map(|folder| {
            let is_above_start = folder.depth.is_none();
            let path = from_real_start.as_deref().filter(|_| is_above_start).unwrap_or(path);
            (&folder.rules, &path[folder.prefix.len()..])
        });
        self.filter.passes(path, is_folder, nearest_first)
    }

    fn add(&mut self, file: &Entry, named: bool) {
        let index = self.snapshot.entries().element_offset(file).expect("it is an entry of this snapshot");
        self.selection.files.push(Selected { index, named });
    }
}
