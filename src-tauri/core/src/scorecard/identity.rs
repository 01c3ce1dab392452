//! Telling pieces of evidence apart.

use super::{Evidence, Search};

impl Evidence {
    pub(crate) fn note(&self) -> &str {
        match self {
            Self::Citation(citation) => &citation.note,
            Self::Search(search) => &search.note,
        }
    }

    /// `path:lines`, or the search with its scope and count. Plain text.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Citation(citation) => format!("{}:{}", citation.path(), citation.lines),
            Self::Search(Search { search, scope, hits, .. }) => format!("{search} in {scope} → {hits} hits"),
        }
    }

    /// Adds to the note what it does not say yet.
    pub(crate) fn add_to_note(&mut self, more: &str) {
        let note = self.note_mut();
        if more.contains(note.as_str()) {
            *note = more.to_owned();
        } else if !note.contains(more) {
            *note = format!("{note} {more}");
        }
    }

    /// The label without a search's count.
    pub(crate) fn target(&self) -> String {
        match self {
            Self::Citation(_) => self.label(),
            Self::Search(Search { search, scope, .. }) => format!("{search} in {scope}"),
        }
    }

    /// Whether both name the same lines or the same search, whatever their notes, quotes and counts.
    pub(crate) fn has_same_target(&self, other: &Evidence) -> bool {
        match (self, other) {
            (Self::Citation(a), Self::Citation(b)) => a.lines == b.lines && a.path() == b.path(),
            (Self::Search(a), Self::Search(b)) => a.search == b.search && a.scope == b.scope,
            _ => false,
        }
    }

    /// Whether both name the same search, or have a line in common.
    pub(crate) fn overlaps(&self, other: &Evidence) -> bool {
        match (self, other) {
            (Self::Citation(a), Self::Citation(b)) => a.lines.overlaps(b.lines) && a.path() == b.path(),
            _ => self.has_same_target(other),
        }
    }
}
