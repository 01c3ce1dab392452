//! Checking a model's evidence against the pinned commit. A refusal says what the code really has.

use anyhow::{Result, anyhow};
use schemars::JsonSchema;
use serde::Deserialize;

use super::with_remedy;
use crate::audit::edit::count_search;
use crate::error::refuse;
use crate::scorecard::{Citation, Evidence, Lines, Search};
use crate::secrets::MASK;
use crate::snapshot::{Snapshot, Text};
use crate::tools::files::{cited_lines, text_of};
use crate::tools::lenient::Given;
use crate::tools::searching::as_recorded;
use crate::tools::sight::Sight;

const MOST_PIECES: usize = 20;
const MOST_LINES: u32 = 100;
const LONGEST_QUOTE: usize = 500;
const MOST_PLACES_NAMED: usize = 5;

/// A citation (file, lines, contains) or a search (search, scope, hits).
#[derive(Deserialize, JsonSchema)]
pub(in crate::tools) struct GivenEvidence {
    file: Option<String>,
    /// "12" or "12-14": the few lines that show it.
    lines: Option<Given<Lines>>,
    /// A short, exact quote from one of those lines.
    contains: Option<String>,
    search: Option<String>,
    scope: Option<String>,
    hits: Option<u64>,
    /// What the lines show, in a few words. For a search with hits: why they are not the control.
    note: Option<String>,
}

pub(super) fn checked(sight: &Sight<'_>, given: Vec<GivenEvidence>) -> Result<Vec<Evidence>> {
    if given.len() > MOST_PIECES {
        return Err(refuse(
            format!("it has {} pieces of evidence", given.len()),
            format!("Give the best {MOST_PIECES}."),
        ));
    }
    let (mut evidence, mut faults) = (Vec::<Evidence>::new(), Vec::new());
    for (index, item) in given.into_iter().enumerate() {
        match check(sight, &*sight.code()?, item) {
            Ok(item) if evidence.iter().any(|other| other.has_same_target(&item)) => {}
            Ok(item) => evidence.push(item),
            Err(fault) => faults.push(format!("evidence {}: {}", index + 1, with_remedy(&fault))),
        }
    }
    if faults.is_empty() { Ok(evidence) } else { Err(anyhow!(faults.join("\n"))) }
}

pub(super) fn at_least_one(sight: &Sight<'_>, given: Vec<GivenEvidence>) -> Result<Vec<Evidence>> {
    if given.is_empty() {
        return Err(refuse(
            "it has no evidence",
            "Cite the lines that show it, or a search that shows what is missing.",
        ));
    }
    checked(sight, given)
}

fn check(sight: &Sight<'_>, code: &Snapshot, given: GivenEvidence) -> Result<Evidence> {
    let GivenEvidence { file, lines, contains, search, scope, hits, note } = given;
    let note = note.unwrap_or_default();
    // Some providers fill in every field of a schema.
    match (file.filter(|it| !it.is_empty()), lines, search.filter(|it| !it.is_empty())) {
        (Some(file), Some(Given(lines)), None) => {
            let (file, text) = text_of(sight, code, &file)?;
            let contains = quote(code, &file, &text, lines, &contains.unwrap_or_default())?;
            Ok(Evidence::Citation(Citation { contains, note, ..Citation::new(file, lines) }))
        }
        (None, _, Some(command)) => {
            let (search, scope) = as_recorded(&command, scope.as_deref())?;
            code.replay_search(&search, &scope, sight.cancel)?;
            let count = count_search(code, &search, &scope)?;
            if hits != Some(count) {
                let said = hits.map_or("and `hits` is missing".into(), |hits| format!("not {hits}"));
                let remedy =
                    "Run it with `search`, read the hits, and give its true count if it still shows what you claim.";
                return Err(refuse(format!("{search} in {scope} gives {count} hits, {said}"), remedy));
            }
            Ok(Evidence::Search(Search { search, scope, hits: count, note }))
        }
        _ => Err(refuse(
            "it is neither a citation nor a search",
            "Give file, lines and contains, or search, scope and hits.",
        )),
    }
}

/// The quote as the file has it.
fn quote(code: &Snapshot, file: &str, text: &Text, lines: Lines, given: &str) -> Result<String> {
    let given = given.trim();
    let elsewhere = || {
        let places: Vec<_> = lines_with(text, given, lines).iter().map(Lines::to_string).collect();
        (!places.is_empty()).then(|| format!("The quote is at line {}.", places.join(", and at ")))
    };
    if lines.last < lines.first {
        return Err(refuse(format!("{file}:{lines} runs backwards"), "Give the lower first."));
    }
    let Some(cited) = text.slice(lines) else {
        let cause = format!("{file} has {} lines, and {lines} is cited", text.line_count());
        return Err(refuse(cause, elsewhere().unwrap_or("Cite lines within it.".into())));
    };
    if lines.last - lines.first >= MOST_LINES {
        return Err(refuse(
            format!("{file}:{lines} is over {MOST_LINES} lines long"),
            "Cite the few lines that show it.",
        ));
    }
    if given.is_empty() || given.len() > LONGEST_QUOTE {
        let cause = format!("{file}:{lines} needs `contains`, of up to {LONGEST_QUOTE} bytes");
        return Err(refuse(cause, "Read those lines, and quote a telling part of one exactly."));
    }
    // The model is shown no carriage returns.
    if let Some(exact) = [given.to_owned(), given.replace('\n', "\r\n")].into_iter().find(|it| cited.contains(it)) {
        return Ok(exact);
    }
    let remedy = match elsewhere() {
        Some(places) => places,
        None if given.contains(MASK) => format!("Quote a part of the line that has no {MASK}."),
        None => format!(
            "It is nowhere in the file. Quote from one line, exactly. They read:\n{}",
            cited_lines(code, file, lines)
        ),
    };
    Err(refuse(format!("{file}:{lines} does not contain {given:?}"), remedy))
}

/// The nearest first.
fn lines_with(text: &Text, quote: &str, near: Lines) -> Vec<Lines> {
    if quote.is_empty() {
        return Vec::new();
    }
    let spanned = |(at, _)| Lines { first: text.line_at(at), last: text.line_at(at + quote.len() - 1) };
    let mut places: Vec<_> = text.as_str().match_indices(quote).map(spanned).collect();
    places.dedup();
    places.sort_by_key(|place| place.first.abs_diff(near.first));
    places.truncate(MOST_PLACES_NAMED);
    places
}
