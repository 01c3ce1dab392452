//! Giving an imported card's citations the text that they cite.

use super::files::normal;
use crate::scorecard::Scorecard;
use crate::snapshot::Snapshot;

/// Captures the text of each citation that holds, and gives a quote to each that has none.
///
/// It does nothing at a commit other than the pinned one, where the same lines may say something else.
pub fn capture_citations(card: &mut Scorecard, snapshot: &Snapshot) {
    if !snapshot.is_at(&card.pinned_commit) {
        return;
    }
    super::unlink_submodule_citations(card, snapshot);
    card.citations_mut().for_each(|citation| {
        let Ok(cited) = snapshot.cite(normal(&citation.file), citation.lines) else { return };
        if citation.contains.is_empty() {
            citation.contains = cited.contains;
        }
        citation.captured = cited.captured;
    });
}
