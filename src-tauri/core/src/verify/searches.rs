//! Whether a recorded search gives its count again, and whether that count shows anything.

use super::{Flaw, Outcome};
use crate::cancel::{Cancel, Cancelled};
use crate::scorecard::{ProblemCode, Search};
use crate::snapshot::Snapshot;
use crate::snapshot::search::{SearchError, Searched};

pub fn check(snapshot: &Snapshot, recorded: &Search, cancel: &Cancel) -> Result<Outcome, Cancelled> {
    let command = &recorded.search;
    Ok(match snapshot.replay_search(command, &recorded.scope, cancel) {
        Ok(searched) => judge(recorded, &searched),
        Err(SearchError::Cancelled(cancelled)) => return Err(cancelled),
        Err(SearchError::Scope(why)) => {
            Outcome::Fails(Flaw::new(ProblemCode::SearchScope, format!("`{command}`: {why}")))
        }
        Err(SearchError::Invalid(why)) => {
            miscount(recorded, &format!("no count, since ripgrep refuses it ({why})"), "")
        }
        Err(SearchError::Unsupported(why)) => Outcome::Unchecked(format!("`{command}` is unchecked: {why}")),
    })
}

fn judge(recorded: &Search, searched: &Searched) -> Outcome {
    let Search { search, scope, hits, .. } = recorded;
    let Searched { found, proves_nothing, possible_counts } = searched;
    let unread = found.why_incomplete();
    if !possible_counts.contains(hits) {
        let given = match unread {
            None => format!("{} hits", found.count),
            Some(_) if *hits < found.count => format!("at least {} hits", found.count),
            Some(_) => format!("at most {} hits", possible_counts.end()),
        };
        let hint = proves_nothing.as_ref().map(|why| format!(". It also proves nothing: {why}"));
        return miscount(recorded, &given, &hint.unwrap_or_default());
    }
    if let Some(why) = proves_nothing {
        return Outcome::Unchecked(format!("`{search}` in `{scope}` proves nothing: {why}"));
    }
    let Some(unread) = unread else { return Outcome::Holds };
    if found.files_searched == 0 {
        return Outcome::Unchecked(format!("`{search}` in `{scope}` proves nothing: {unread}"));
    }
    let so_far = format!("The rest gives {} hits; {hits} is recorded", found.count);
    Outcome::Unchecked(format!("`{search}` is unchecked: {unread}. {so_far}"))
}

fn miscount(recorded: &Search, given: &str, hint: &str) -> Outcome {
    let Search { search, scope, hits, .. } = recorded;
    let message = format!("`{search}` in `{scope}` gives {given}; {hits} is recorded{hint}");
    Outcome::Fails(Flaw::new(ProblemCode::SearchCount, message))
}
