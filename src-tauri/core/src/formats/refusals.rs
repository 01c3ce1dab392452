//! What SafetyCard's validator will refuse in a JSON export, and how to mend it.

use std::collections::BTreeMap;

use super::pattern::pattern;
use crate::rubric::Rubric;
use crate::scorecard::rules::{self, Strictness};
use crate::scorecard::*;

/// What an export cannot mend by itself.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    NoQuote,
    NoEvidence,
    Withheld,
    SearchInSetup,
    UncitedStep,
    NotRipgrep,
    PathOutside,
    BadLines,
    EscapedBackticks,
    /// The message of a rule that an audit must keep in any format.
    BrokenRule(String),
}

impl Fault {
    fn cause_and_remedy(&self) -> String {
        let text = match self {
            Self::NoQuote => {
                "citations lack the quote that JSON requires. Export with a clone of the repository, which supplies it"
            }
            Self::NoEvidence => "there is no evidence. Cite lines or record a search",
            Self::Withheld => {
                "the evidence is withheld, and the list may not be empty. \
                 Publish a citation or a search that gives nothing away, or wait until the defect is disclosed"
            }
            Self::SearchInSetup => "a setup step may not rest on a search. Cite the lines of the setting instead",
            Self::UncitedStep => {
                "a default or opt-in step cites nothing. Cite the lines of the setting, or make it the operator's step"
            }
            Self::NotRipgrep => "a search is not an rg command. Record it again with rg",
            Self::PathOutside => "a cited path does not start at the repository's root. Cite the file again",
            Self::BadLines => "a range of lines starts at 0 or runs backwards. Cite the lines again",
            Self::EscapedBackticks => {
                "backticks have backslashes before them. Edit the text, so that each name is in a pair of backticks"
            }
            Self::BrokenRule(message) => return format!("{message}. Mend that in the audit, and export again"),
        };
        text.to_owned()
    }
}

/// One warning for each kind of fault, with every place that has it. The card is as [`super::published`] gives it.
///
/// Parts that are missing from a draft are not listed: a draft is known to lack some.
pub fn refusals(rubric: &Rubric, card: &Scorecard, draft: bool) -> Vec<String> {
    let mut faults = evidence_faults(card);
    card.clone().for_each_prose(|place, text| {
        if has_escaped_name(text) {
            faults.push((Fault::EscapedBackticks, place.clone()));
        }
    });
    if !draft {
        // The rules about evidence and quotes are covered above, with remedies that suit an export.
        let strictness = Strictness { evidence_required: false, quotes_required: false };
        let problems = rules::check(rubric, card, strictness).into_iter();
        let errors = problems.filter(|problem| problem.severity == Severity::Error);
        faults.extend(errors.map(|problem| (Fault::BrokenRule(problem.message), problem.place)));
    }

    let mut places_by_fault: BTreeMap<Fault, Vec<String>> = BTreeMap::new();
    for (fault, place) in faults {
        places_by_fault.entry(fault).or_default().push(place.to_string());
    }
    let warning = |(fault, mut places): (Fault, Vec<String>)| {
        places.dedup();
        format!("SafetyCard's validator will refuse {}: {}", places.join(", "), fault.cause_and_remedy())
    };
    places_by_fault.into_iter().map(warning).chain(escaped_marks(card)).collect()
}

/// The spec wants no backslashes in JSON. Taking them out would let the marks act when the file is read again.
fn escaped_marks(card: &Scorecard) -> Option<String> {
    let mut places = Vec::new();
    card.clone().for_each_prose(|place, text| {
        let has_escape = prose::to_typed(text).matches('\\').count() < text.matches('\\').count();
        if has_escape && !has_escaped_name(text) {
            places.push(place.to_string());
        }
    });
    places.dedup();
    let cause = "marks such as < or _ have a backslash, which keeps them text and which SafetyCard's site may show";
    (!places.is_empty()).then(|| format!("In {}, {cause}. Put such names in backticks", places.join(", ")))
}

fn evidence_faults(card: &Scorecard) -> Vec<(Fault, Place)> {
    let mut faults = Vec::new();
    for (place, list) in card.evidence_lists() {
        let of_items = list.iter().flat_map(|item| item_faults(card, &place, item));
        let all = list_fault(card, &place, list).into_iter().chain(of_items);
        faults.extend(all.map(|fault| (fault, place.clone())));
    }
    faults
}

fn list_fault(card: &Scorecard, place: &Place, list: &[Evidence]) -> Option<Fault> {
    match place {
        Place::Rating(at) => {
            let rating = card.rating(at).filter(|rating| rating.level.is_some() && list.is_empty())?;
            Some(if rating.withheld { Fault::Withheld } else { Fault::NoEvidence })
        }
        Place::Gap { .. } => list.is_empty().then_some(Fault::NoEvidence),
        Place::Setup { .. } => {
            // The steps whose citations need a quote are those that need a citation.
            let cites_nothing = list.iter().all(|item| item.citation().is_none());
            (cites_nothing && rules::needs_quote(card, place)).then_some(Fault::UncitedStep)
        }
        _ => None,
    }
}

fn item_faults(card: &Scorecard, place: &Place, item: &Evidence) -> Vec<Fault> {
    let checks = match item {
        Evidence::Search(search) => vec![
            (Fault::SearchInSetup, matches!(place, Place::Setup { .. })),
            (Fault::NotRipgrep, search.search.split_whitespace().next() != Some("rg")),
        ],
        Evidence::Citation(Citation { file, lines, contains, .. }) => vec![
            (Fault::NoQuote, contains.is_empty() && rules::needs_quote(card, place)),
            (Fault::PathOutside, file.is_empty() || file.starts_with('/') || file.split('/').any(|name| name == "..")),
            (Fault::BadLines, lines.first == 0 || lines.first > lines.last),
        ],
    };
    checks.into_iter().filter(|(_, applies)| *applies).map(|(fault, _)| fault).collect()
}

/// Whether a text has two escaped backticks, as typed names were once stored.
fn has_escaped_name(markdown: &str) -> bool {
    let spans = prose::code_spans(markdown);
    let escapes = pattern!(r"\\[\\`]").find_iter(markdown).filter(|escape| escape.as_str().ends_with('`'));
    let is_in_code = |at: usize| {
        let next_to_end = spans.get(spans.partition_point(|span| span.end <= at));
        next_to_end.is_some_and(|span| span.contains(&at))
    };
    escapes.filter(|escape| !is_in_code(escape.start())).count() > 1
}
