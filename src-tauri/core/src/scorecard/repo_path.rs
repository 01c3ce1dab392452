//! A path in the audited repository.

use std::fmt;
use std::ops::Deref;

/// A file or folder, named from the repository's root with forward slashes. The empty path is the root.
///
/// Cards keep a path as it was written. Compare and look up paths through this type, so that `./a.py` is `a.py`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RepoPath(String);

impl RepoPath {
    /// The path as a shell at the root would read it: `./a//b/` is `a/b`.
    ///
    /// A leading slash and `..` stay, so such a path names nothing in a commit.
    pub fn new(written: &str) -> Self {
        let names: Vec<&str> = written.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        let root = if written.starts_with('/') { "/" } else { "" };
        Self(format!("{root}{}", names.join("/")))
    }

    /// The path that a person probably meant. It also forgives backslashes, a leading slash and spaces around it.
    pub fn typed(written: &str) -> Self {
        let slashed = written.trim().replace('\\', "/");
        Self::new(slashed.trim_start_matches('/'))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn join(&self, inner: &str) -> Self {
        if self.is_empty() { Self::new(inner) } else { Self::new(&format!("{self}/{inner}")) }
    }

    /// Whether `path` is this path or ends in it after a slash, as `src/a.py` ends in `a.py`.
    pub(crate) fn is_end_of(&self, path: &str) -> bool {
        path.strip_suffix(self.as_str()).is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
    }
}

impl Deref for RepoPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<RepoPath> for String {
    fn from(path: RepoPath) -> Self {
        path.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_path_are_equal() {
        for written in ["src/a.py", "./src/a.py", "././src//./a.py", "src/a.py/"] {
            assert_eq!(RepoPath::new(written).as_str(), "src/a.py");
        }
        assert_eq!(RepoPath::new(".").as_str(), "");
    }

    #[test]
    fn only_a_typed_path_forgives_slips() {
        for written in [r".\src\a.py", "/src/a.py", " src/a.py "] {
            assert_ne!(RepoPath::new(written).as_str(), "src/a.py");
            assert_eq!(RepoPath::typed(written).as_str(), "src/a.py");
        }
    }

    #[test]
    fn a_short_path_ends_a_long_one_only_at_a_slash() {
        assert!(RepoPath::new("./a.py").is_end_of("src/a.py"));
        assert!(!RepoPath::new("a.py").is_end_of("src/data.py"));
    }
}
