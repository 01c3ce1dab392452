//! Turning lines of the commit into a citation.

use anyhow::Result;

use super::{Snapshot, best_quote};
use crate::error::refuse;
use crate::scorecard::{Captured, Citation, Lines};

/// An audit is written whole with each edit, so a huge citation must not ride along. Empty text means "not kept".
const LARGEST_CAPTURED: usize = 64 << 10;

impl Snapshot {
    /// A citation with its quote and its text captured.
    pub fn cite(&self, path: &str, lines: Lines) -> Result<Citation> {
        let text =
            self.text(path).map_err(|why| refuse(format!("{path} {why}"), "Cite a text file of this commit."))?;
        let cited = text.slice(lines).ok_or_else(|| {
            refuse(format!("{path} has {} lines; {lines} is cited", text.line_count()), "Select lines within the file.")
        })?;
        let kept = if cited.len() <= LARGEST_CAPTURED { cited } else { "" };
        Ok(Citation {
            contains: best_quote(cited).to_owned(),
            captured: Some(Captured { commit: self.commit().id.clone(), text: kept.to_owned() }),
            ..Citation::new(path, lines)
        })
    }
}
