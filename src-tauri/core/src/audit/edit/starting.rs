//! Starting text, written on request for the reviewer to improve. It never replaces what is typed.

use anyhow::Result;

use super::address::{CriterionText, RatingText, TextField};
use super::author::{Circumstances, Outcome};
use crate::audit::Document;
use crate::audit::blind::{Blindfold, still_hidden};
use crate::error::refuse;
use crate::formats::pattern;
use crate::rubric::Parameter;
use crate::scorecard::log::gone;
use crate::scorecard::{RatingRef, RepoPath, prose};
use crate::wording::counted;

pub(super) fn start_field(document: &mut Document, field: &TextField, given: &Circumstances<'_>) -> Result<()> {
    let missing = || gone(&format!("{field} any more"));
    let (text, slot) = match field {
        TextField::Rating { at, key: RatingText::Gap } => {
            (next_rung(document, at, given)?, &mut document.card_mut().rating_mut(at).ok_or_else(missing)?.gap)
        }
        TextField::Criterion { criterion, key: CriterionText::Summary } => {
            let text = joined_findings(document, criterion)?;
            (text, &mut document.card_mut().criterion_mut(criterion).ok_or_else(missing)?.summary)
        }
        _ => return Err(refuse(format!("there is no starting text for {field}"), "Write it by hand.")),
    };
    if !slot.trim().is_empty() {
        return Err(refuse(format!("{field} is written already"), "Clear it first, to start it again."));
    }
    *slot = prose::from_typed(&text);
    Ok(())
}

/// Starts every field of a criterion that can be started.
pub(super) fn start_criterion(document: &mut Document, id: &str, given: &Circumstances<'_>) -> Result<Outcome> {
    let ratings = document.card().ratings().map(|(at, _)| at).filter(|at| at.criterion == id);
    let mut fields: Vec<_> = ratings.map(|at| TextField::Rating { at, key: RatingText::Gap }).collect();
    fields.push(TextField::Criterion { criterion: id.to_owned(), key: CriterionText::Summary });
    let started = fields.iter().filter(|field| start_field(document, field, given).is_ok()).count();
    if started == 0 {
        let remedy = "A next level is started from a level below L4, and a summary from the findings.";
        return Err(refuse(format!("{id} has no empty field that can be started"), remedy));
    }
    Ok(Outcome::remarking(format!("{id}: started {}", counted(started, "field"))))
}

fn next_rung(document: &Document, at: &RatingRef, given: &Circumstances<'_>) -> Result<String> {
    if Blindfold::new(document, given.is_blind).hides(at) {
        return Err(still_hidden());
    }
    let spec = given.rubric.criterion(&at.criterion).ok_or_else(|| gone(&format!("the rating {at}")))?;
    let level = document.card().level_at(at);
    let level = level.ok_or_else(|| refuse(format!("{at} is unrated"), "Choose its level first."))?;
    let is_server_strength = document.audit.sheet.tool_server && at.parameter == Parameter::S;
    let for_servers = spec.tool_server_strength.as_ref().filter(|_| is_server_strength);
    let rung = for_servers.unwrap_or(&spec.ladders[at.parameter]).get(level.number() as usize + 1);
    let at_the_top = || refuse(format!("{at} is {level}, and has no next level"), "Leave the field empty.");
    Ok(as_sentence(rung.ok_or_else(at_the_top)?))
}

fn joined_findings(document: &Document, id: &str) -> Result<String> {
    let criterion = document.card().criterion(id).ok_or_else(|| gone(&format!("the criterion {id}")))?;
    let ratings = criterion.mechanisms().take(1).flat_map(|(_, default)| default.ratings.iter());
    let mut sentences: Vec<String> = Vec::new();
    for (_, rating) in ratings {
        let sentence = as_sentence(&without_level_codes(&prose::to_typed(&rating.finding)));
        if !sentence.is_empty() && !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    if sentences.is_empty() {
        return Err(refuse(format!("{id} has no finding to start its summary from"), "Write the findings first."));
    }
    Ok(sentences.join(" "))
}

/// The method wants none in a summary. One that is only an aside goes, and any other is put into words.
fn without_level_codes(finding: &str) -> String {
    let aside = pattern!(
        r"^\s*L[0-4]\s*(?:[:.–—-]\s*|$)",
        r"|\s*\((?:\w+ )?L[0-4]\)",
        r"|[,;] (?:so|hence|thus|which is)(?: \w+){0,3} L[0-4]\b"
    );
    pattern!(r"(^|[\s(])L([0-4])\b").replace_all(&aside.replace_all(finding, ""), "${1}level $2").into_owned()
}

fn as_sentence(text: &str) -> String {
    let text = text.trim();
    if text.is_empty() || text.ends_with(['.', '!', '?']) { text.to_owned() } else { format!("{text}.") }
}

/// Adds a limitation that names files which were not examined.
pub(super) fn limit_unread(document: &mut Document, files: &[String]) -> Result<()> {
    let names: Vec<_> = files.iter().map(|file| prose::code_span(&RepoPath::new(file))).collect();
    let limitation = match names.as_slice() {
        [] => return Err(refuse("no file is chosen", "Choose the files that you did not read.")),
        [only] => format!("The review did not examine {only}."),
        [others @ .., last] => format!("The review did not examine {} or {last}.", others.join(", ")),
    };
    let limitations = &mut document.card_mut().limitations;
    if !limitations.contains(&limitation) {
        limitations.push(limitation);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_codes_go_and_code_stays() {
        for (finding, plain) in [
            ("L1: a denylist of three words", "a denylist of three words"),
            ("A denylist (L1) guards the shell.", "A denylist guards the shell."),
            ("Only a prompt forbids it, so S is L0.", "Only a prompt forbids it."),
            ("It misses L3 by one flag.", "It misses level 3 by one flag."),
            ("See `L2` and gate.py#L4.", "See `L2` and gate.py#L4."),
        ] {
            assert_eq!(without_level_codes(finding), plain);
        }
    }
}
