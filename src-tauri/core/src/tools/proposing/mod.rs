//! The `propose_*` tools. Each turns a model's arguments into proposals, once their evidence holds.

mod advice;
mod evidence;
pub(super) mod judging;
pub(super) mod ratings;
pub(super) mod report;

use anyhow::Result;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Answer;
use super::lenient::{self, Arguments};
use super::sight::Sight;
use crate::audit::proposals::Content;
use crate::error::{refuse, remedy};
use crate::wording::counted;

const MOST_AT_ONCE: usize = 60;

/// The arguments of one proposal.
pub(super) trait Proposable: DeserializeOwned + JsonSchema {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>>;
}

/// Every fault of a call is told at once, so that one more call can mend them all.
pub(super) fn run<T: Proposable>(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let items = items_of(arguments)?;
    let is_several = items.len() > 1;
    let (mut contents, mut faults) = (Vec::new(), Vec::new());
    for (index, item) in items.into_iter().enumerate() {
        sight.cancel.check()?;
        match item.and_then(lenient::parse::<T>).and_then(|item| item.checked(sight)) {
            Ok(checked) => contents.extend(checked),
            Err(fault) if is_several => faults.push(format!("Proposal {}: {}", index + 1, with_remedy(&fault))),
            Err(fault) => faults.push(with_remedy(&fault)),
        }
    }
    if !faults.is_empty() {
        let again =
            if is_several { "Mend these, and send all the proposals again" } else { "Mend it, and send it again" };
        return Err(refuse(format!("{}\nNothing was stored", faults.join("\n")), format!("{again}.")));
    }
    sight.propose(&contents)?;

    let claims = sight.public.claims();
    let titles: Vec<_> = contents.iter().map(|it| sight.public.title_of_proposal(&it.change, &claims)).collect();
    let titles = titles.join(", ");
    let mut lines = vec![format!("Stored {} for the reviewer: {titles}.", counted(contents.len(), "proposal"))];
    lines.extend(advice::on(sight, &contents));
    Ok(Answer { text: lines.join("\n"), activity: format!("Proposing: {titles}"), proposed: contents.len() })
}

/// Fields beside `proposals` hold for each of them, so that a criterion need be named only once.
fn items_of(mut arguments: Arguments) -> Result<Vec<Result<Arguments>>> {
    let items = match arguments.shift_remove("proposals") {
        Some(Value::Array(items)) if !items.is_empty() => items,
        None | Some(Value::Array(_)) => return Ok(vec![Ok(arguments)]),
        Some(_) => return Err(refuse("`proposals` is not a list", "Give it as a JSON array of objects, not as text.")),
    };
    if items.len() > MOST_AT_ONCE {
        return Err(refuse(
            format!("the call has {} proposals", items.len()),
            format!("Send up to {MOST_AT_ONCE} at once."),
        ));
    }
    let with_shared = |own: Arguments| arguments.clone().into_iter().chain(own).collect();
    Ok(items.into_iter().map(|item| lenient::object(item).map(with_shared)).collect())
}

fn with_remedy(fault: &anyhow::Error) -> String {
    format!("{}. {}", format!("{fault:#}").trim_end_matches('.'), remedy(fault).unwrap_or_default())
        .trim_end()
        .to_owned()
}

fn required(name: &str, text: String) -> Result<String> {
    if text.trim().is_empty() { Err(refuse(format!("`{name}` is empty"), "Write it in a sentence.")) } else { Ok(text) }
}
