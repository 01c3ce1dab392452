//! Following symbolic links from one path of a commit to another.

use super::{EntryKind, Snapshot, Unreadable};
use crate::scorecard::RepoPath;

/// Linux gives up after this many links too.
const MOST_LINKS: usize = 40;

/// Why a path leads to nothing that the commit holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// Nothing has that name, or the links form a loop.
    Missing,
    /// The path itself is absolute, or climbs above the root.
    LeavesRepository,
    /// It leads into a submodule, or through a link that leaves the repository or cannot be read.
    Unreadable(Unreadable),
}

impl Snapshot {
    /// The file or folder that a checkout would have at `path`, with every link and `..` resolved.
    pub(crate) fn real_path(&self, path: &RepoPath) -> Result<RepoPath, DeadEnd> {
        if path.starts_with('/') {
            return Err(DeadEnd::LeavesRepository);
        }
        let mut names_left: Vec<String> = path.rsplit('/').map(str::to_owned).collect();
        let mut reached = RepoPath::default();
        let mut way_out = DeadEnd::LeavesRepository;
        let mut links_followed = 0;
        while let Some(name) = names_left.pop() {
            if name == ".." {
                if reached.is_empty() {
                    return Err(way_out);
                }
                reached = RepoPath::new(folder_of(&reached));
                continue;
            }
            let next = reached.join(&name);
            match self.entry(&next) {
                Some(link) if link.kind == EntryKind::Symlink => {
                    links_followed += 1;
                    if links_followed > MOST_LINKS {
                        return Err(DeadEnd::Missing);
                    }
                    let target = self.link_target(link).map_err(DeadEnd::Unreadable)?;
                    way_out = DeadEnd::Unreadable(Unreadable::Symlink(target.clone()));
                    if target.starts_with('/') {
                        return Err(way_out);
                    }
                    names_left.extend(target.rsplit('/').map(str::to_owned));
                }
                Some(entry) if entry.kind == EntryKind::Submodule => {
                    return Err(DeadEnd::Unreadable(Unreadable::Submodule(next.into())));
                }
                _ if next.is_empty() || self.has_path(&next) => reached = next,
                _ => return Err(DeadEnd::Missing),
            }
        }
        Ok(reached)
    }
}

/// The empty path for a file at the root.
pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
