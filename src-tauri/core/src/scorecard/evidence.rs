//! What supports a claim: cited lines, or a recorded search.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::RepoPath;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum Evidence {
    Citation(Citation),
    Search(Search),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Citation {
    /// From the repository's root, with forward slashes.
    pub file: String,
    pub lines: Lines,
    /// The quote: literal text within the lines, or empty.
    pub contains: String,
    pub note: String,
    /// The link as an imported card had it. Whatever moves the citation must clear it.
    pub url: Option<String>,
    /// What was cited, where the repository was at hand.
    pub captured: Option<Captured>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Captured {
    pub commit: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Search {
    /// An `rg` command.
    pub search: String,
    /// Its paths, quoted as for a POSIX shell.
    pub scope: String,
    pub hits: u64,
    pub note: String,
}

/// An inclusive range of lines, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Lines {
    pub first: u32,
    pub last: u32,
}

impl Evidence {
    pub fn citation(&self) -> Option<&Citation> {
        match self {
            Self::Citation(citation) => Some(citation),
            Self::Search(_) => None,
        }
    }

    pub fn citation_mut(&mut self) -> Option<&mut Citation> {
        match self {
            Self::Citation(citation) => Some(citation),
            Self::Search(_) => None,
        }
    }

    pub fn search(&self) -> Option<&Search> {
        match self {
            Self::Search(search) => Some(search),
            Self::Citation(_) => None,
        }
    }

    pub fn note_mut(&mut self) -> &mut String {
        match self {
            Self::Citation(citation) => &mut citation.note,
            Self::Search(search) => &mut search.note,
        }
    }
}

impl Citation {
    pub fn new(file: impl Into<String>, lines: Lines) -> Self {
        let (contains, note) = Default::default();
        Self { file: file.into(), lines, contains, note, url: None, captured: None }
    }

    pub(crate) fn path(&self) -> RepoPath {
        RepoPath::new(&self.file)
    }

    /// Takes the place of a newly taken citation. The note stays, and so does the quote if it still holds.
    pub fn repoint(&mut self, fresh: &Citation) {
        let quote = &self.contains;
        let quote_holds = !quote.is_empty() && fresh.captured.as_ref().is_some_and(|now| now.text.contains(quote));
        let contains = if quote_holds { quote } else { &fresh.contains }.clone();
        *self = Citation { contains, note: std::mem::take(&mut self.note), ..fresh.clone() };
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.lines)
    }
}

impl Lines {
    pub fn single(line: u32) -> Self {
        Self { first: line, last: line }
    }

    /// Whether these lines, read from `written`, are one line that was written as a range, such as `4-4`.
    pub(crate) fn has_equal_ends_in(self, written: &str) -> bool {
        self.first == self.last && written.contains(['-', '–'])
    }

    pub fn contains(self, line: u32) -> bool {
        (self.first..=self.last).contains(&line)
    }

    pub fn overlaps(self, other: Lines) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { write!(f, "{}", self.first) } else { write!(f, "{}-{}", self.first, self.last) }
    }
}

/// Reads `12` or `12-14`. Whether the range fits a file is for the checks to say.
impl FromStr for Lines {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) => Ok(Self { first, last }),
            _ => Err(format!("\"{text}\" is not a line or a range such as 12-14")),
        }
    }
}
