//! Citations inside a submodule, which is another repository with addresses of its own.

use crate::scorecard::{RepoPath, Scorecard, link_target};
use crate::snapshot::{EntryKind, Snapshot};

/// Takes the link from each citation inside a submodule, since the parent's host has no such file.
///
/// An imported link that leads to another repository stays.
pub(crate) fn unlink_submodule_citations(card: &mut Scorecard, snapshot: &Snapshot) {
    let repo_url = card.repo_url.clone();
    for citation in card.citations_mut() {
        let leads_to_parent = citation.url.as_ref().is_none_or(|url| link_target(&repo_url, url).is_ok());
        if leads_to_parent && is_in_submodule(snapshot, &citation.path()) {
            citation.url = Some(String::new());
        }
    }
}

fn is_in_submodule(snapshot: &Snapshot, path: &RepoPath) -> bool {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.filter_map(|end| snapshot.entry(&path[..end])).any(|entry| entry.kind == EntryKind::Submodule)
}
