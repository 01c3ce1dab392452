//! What a re-audit knows beside its card: where each piece of evidence went, and what the reviewer made of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rubric::Parameter;
use crate::scorecard::{Citation, Lines, Scorecard, Search};
use crate::wording::short_commit;

/// Every map is keyed by the id of a step. Only `resolutions` changes during the review.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Carry {
    pub old_card: Scorecard,
    /// The commit that the card was carried to.
    pub commit: String,
    pub citations: BTreeMap<String, CarriedCitation>,
    pub searches: BTreeMap<String, CarriedSearch>,
    /// Empty until [`super::add_leads`] fills it.
    pub leads: BTreeMap<String, Lead>,
    /// Lesser leads that are not listed.
    pub more_leads: usize,
    pub resolutions: BTreeMap<String, Resolution>,
    /// What the clone lacks, in sentences.
    pub missing: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct FileLines {
    pub file: String,
    pub lines: Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CarryStatus {
    /// Equal text in the same place.
    Same,
    /// Equal text, indentation aside, on another line or in another file.
    Moved,
    /// Its successor has other text.
    Edited,
    /// It may be at any of the candidates.
    Ambiguous,
    Gone,
    /// The content cannot be read.
    Unchecked,
}

/// The function or block around lines whose own text stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Surroundings {
    Unchanged,
    Changed,
    /// One of the two sides is not at hand.
    Unknown,
}

/// Lines that the old card cites as evidence, refers to in prose, or both.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CarriedCitation {
    pub old: FileLines,
    /// The old card's commit, unless that card had itself left the citation unresolved.
    pub old_commit: String,
    pub old_text: Option<String>,
    /// The function or class around the old lines.
    pub symbol: Option<String>,
    pub status: CarryStatus,
    /// Set if the status is same, moved or edited.
    pub new: Option<FileLines>,
    /// Other places worth a look, best first.
    pub candidates: Vec<FileLines>,
    pub surroundings: Surroundings,
    /// Why the status is what it is, where that is not plain.
    pub remark: String,
    pub is_evidence: bool,
    /// The path as each reference in prose writes it.
    pub mentions: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CarriedSearch {
    pub search: String,
    pub scope: String,
    pub hits: u64,
    /// `None` if the search cannot be run in full at the new commit; `remark` says why.
    pub new_hits: Option<u64>,
    /// Differs from `scope` where a path was renamed or removed.
    pub new_scope: String,
    pub appeared: Vec<HitLine>,
    pub vanished: Vec<HitLine>,
    pub remark: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct HitLine {
    pub file: String,
    /// `None` where the search lists files.
    pub line: Option<u32>,
    pub text: String,
}

/// A change that the old card does not cite: new code, other code, or code that has gone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Lead {
    pub at: FileLines,
    /// The line that this one replaced, if it is a change and not an addition.
    pub before: Option<FileLines>,
    /// Nothing replaced `before`, and `at` is only where it would have stood.
    #[serde(default)]
    pub removed: bool,
    pub criterion: String,
    pub parameter: Parameter,
    pub why: String,
    pub text: String,
    /// From 0, the most telling.
    pub rank: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum Resolution {
    /// Accepted in bulk. Nobody has read it at the new commit.
    CarriedOver,
    /// The reviewer looked, and accepts what the carry found.
    Confirmed,
    /// The reviewer chose these lines.
    Repointed {
        to: FileLines,
    },
    Dropped,
}

impl FileLines {
    pub(super) fn new(file: &str, lines: Lines) -> Self {
        Self { file: file.to_owned(), lines }
    }

    pub(super) fn of(citation: &Citation) -> Self {
        Self::new(&citation.path(), citation.lines)
    }
}

impl fmt::Display for FileLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.lines)
    }
}

impl CarryStatus {
    /// The cited text stands at the new commit.
    pub fn holds(self) -> bool {
        matches!(self, Self::Same | Self::Moved)
    }
}

impl fmt::Display for CarryStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl CarriedCitation {
    /// Neither the lines nor the block around them changed.
    pub fn is_unchanged(&self) -> bool {
        self.status.holds() && self.surroundings == Surroundings::Unchanged
    }
}

impl CarriedSearch {
    /// The card's count is right at the new commit.
    pub fn holds(&self) -> bool {
        self.new_hits == Some(self.hits)
    }

    pub fn is_unchanged(&self) -> bool {
        self.holds() && self.appeared.is_empty() && self.vanished.is_empty() && self.remark.is_empty()
    }
}

impl Lead {
    pub fn kind(&self) -> &'static str {
        match (&self.before, self.removed) {
            (_, true) => "removed",
            (Some(_), _) => "changed",
            (None, _) => "new",
        }
    }
}

impl Carry {
    /// Where the card now has a citation, if it has been given a place at the new commit.
    pub(super) fn place_of(&self, id: &str) -> Option<&FileLines> {
        let carried = self.citations.get(id)?;
        match self.resolutions.get(id) {
            Some(Resolution::Repointed { to }) => Some(to),
            Some(Resolution::Confirmed) => carried.new.as_ref(),
            Some(Resolution::Dropped) => None,
            Some(Resolution::CarriedOver) | None => carried.new.as_ref().filter(|_| carried.status.holds()),
        }
    }
}

/// The commit whose lines a citation of this card counts.
pub(crate) fn commit_of<'a>(citation: &'a Citation, card_commit: &'a str) -> &'a str {
    citation.captured.as_ref().map_or(card_commit, |captured| &captured.commit)
}

pub(super) fn lines_id(at: &FileLines, commit: &str) -> String {
    format!("{at}@{}", short_commit(commit))
}

pub(super) fn citation_id(citation: &Citation, card_commit: &str) -> String {
    lines_id(&FileLines::of(citation), commit_of(citation, card_commit))
}

pub(super) fn search_id(search: &Search) -> String {
    format!("{} in {}", search.search, search.scope)
}
