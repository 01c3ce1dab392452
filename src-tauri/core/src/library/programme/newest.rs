//! A clone's newest commit. HEAD is often not it: it may be left at the audited commit, or behind the last fetch.

use crate::reaudit::{CommitOrder, commit_order};
use crate::snapshot::{CommitInfo, Repository};

const MAIN_LINES: [&str; 6] = ["@{upstream}", "origin/HEAD", "main", "origin/main", "master", "origin/master"];

/// The id of HEAD, or of the main line's tip where that is further on. `None` if the clone names no commit.
pub(super) fn newest_commit(clone: &Repository) -> Option<String> {
    let head = clone.resolve("HEAD").ok();
    let branches = clone.references().ok()?.into_iter().filter(|reference| !reference.is_tag);
    let branches: Vec<_> = branches.map(|branch| branch.commit).collect();
    let is_adrift = head.as_ref().is_none_or(|head| !branches.contains(head));
    let mut tips: Vec<_> = MAIN_LINES.iter().filter_map(|name| clone.resolve(name).ok()).collect();
    if tips.is_empty() && is_adrift {
        tips = branches;
    }
    let later = |newest: CommitInfo, tip: CommitInfo| match commit_order(clone, &newest.id, &tip.id) {
        CommitOrder::Forward => tip,
        // In a shallow clone, only the dates can tell.
        CommitOrder::Unknown if is_adrift && tip.date > newest.date => tip,
        _ => newest,
    };
    head.into_iter().chain(tips).reduce(later).map(|newest| newest.id)
}
