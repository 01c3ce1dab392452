//! Pointing a citation at the right lines.

use anyhow::Result;

use crate::error::refuse;
use crate::scorecard::log::gone;
use crate::scorecard::{Evidence, Lines, Place, Scorecard};
use crate::snapshot::Snapshot;

/// Points a citation at other lines of the pinned commit. It keeps its note, and gets a new quote and link.
pub fn repair_citation(
    card: &mut Scorecard,
    snapshot: &Snapshot,
    place: &Place,
    index: usize,
    file: &str,
    lines: Lines,
) -> Result<()> {
    if !snapshot.is_at(&card.pinned_commit) {
        return Err(refuse(
            "a citation names lines of the pinned commit, and these are of another",
            "Fetch the pinned commit to repair it there, or re-audit the card at this commit.",
        ));
    }
    let Some(Evidence::Citation(citation)) = card.evidence_at_mut(place).and_then(|list| list.get_mut(index)) else {
        return Err(gone(&format!("citation {} of {place}", index + 1)));
    };
    citation.repoint(&snapshot.cite(file, lines)?);
    Ok(())
}
