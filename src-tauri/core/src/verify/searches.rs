//! Whether a recorded search gives its count again.

use super::{Flaw, Outcome};
use crate::scorecard::{ProblemCode, Search};
use crate::snapshot::Snapshot;
use crate::snapshot::search::SearchError;

pub fn check(snapshot: &Snapshot, recorded: &Search) -> Outcome {
    let Search { search, scope, hits, .. } = recorded;
    let miscount = |found: String| {
        Outcome::Fails(Flaw::new(
            ProblemCode::SearchCount,
            format!("`{search}` in `{scope}` gives {found}; {hits} is recorded"),
        ))
    };
    match snapshot.replay(search, scope) {
        Ok(found) => match found.unread.as_slice() {
            [] if found.count == *hits => Outcome::Holds,
            [] => miscount(format!("{} hits", found.count)),
            [first, rest @ ..] => {
                let others =
                    if rest.is_empty() { String::new() } else { format!(", and {} more cannot be read", rest.len()) };
                let so_far = format!("The rest gives {} hits; {hits} is recorded", found.count);
                Outcome::Unchecked(format!("`{search}` is unchecked: {first}{others}. {so_far}"))
            }
        },
        Err(SearchError::Scope(why)) => {
            Outcome::Fails(Flaw::new(ProblemCode::SearchScope, format!("`{search}`: {why}")))
        }
        Err(SearchError::Invalid(why)) => miscount(format!("no count, since ripgrep refuses it ({why})")),
        Err(why) => Outcome::Unchecked(format!("`{search}` is unchecked: {why}")),
    }
}
