//! Giving an imported card's citations the text that they cite.

use super::citations::earlier_commit;
use super::files::Files;
use crate::scorecard::Scorecard;
use crate::snapshot::Snapshot;

/// Captures the text of each citation that holds, and gives a quote to each that has none.
///
/// The same lines may say something else at another commit. So it does nothing at any commit but the pinned one,
/// and leaves alone the citations that a re-audit has not yet resolved.
pub fn capture_citations(card: &mut Scorecard, snapshot: &Snapshot) {
    let pinned = card.pinned_commit.clone();
    if !snapshot.is_at(&pinned) {
        return;
    }
    super::unlink_submodule_citations(card, snapshot);
    let files = Files::new(snapshot);
    for citation in card.citations_mut() {
        if earlier_commit(citation, &pinned).is_some() {
            continue;
        }
        let Ok(cited) = snapshot.cite(&files.real_path(&citation.path()), citation.lines) else { continue };
        if citation.contains.trim().is_empty() {
            citation.contains = cited.contains;
        }
        citation.captured = cited.captured;
    }
}
