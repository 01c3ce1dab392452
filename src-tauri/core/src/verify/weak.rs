//! Citations that are in bounds and still prove nothing.

use super::Flaw;
use super::files::Files;
use crate::formats::pattern;
use crate::scorecard::{Citation, Evidence, Lines, Place, ProblemCode, Scorecard};
use crate::snapshot::Text;
use crate::snapshot::syntax::LineKind;

/// How far a citation of code may have slipped from the line that was meant.
const SLIP: u32 = 4;
/// How far from a comment or a blank line the code is looked for.
const REACH: u32 = 12;

pub fn check(card: &Scorecard, files: &Files, place: &Place, citation: &Citation) -> Option<Flaw> {
    let text = files.text(&citation.file).ok()?;
    let (claim, evidence) = claim_at(card, place)?;
    let claim = format!("{claim} {}", citation.note).replace('\\', "");
    let kinds = files.kinds(&citation.file, &text);
    let cited = Cited { text: &text, kinds: kinds.as_deref(), lines: citation.lines };
    let names = identifiers(&claim);
    let flaw = |message, line: Option<u32>| Flaw {
        code: ProblemCode::WeakCitation,
        message,
        repair: line.map(|line| (citation.file.clone(), Lines::single(line))),
    };
    if let Some(what) = cited.without_code() {
        // A claim about what the authors wrote, or commented out, is rightly shown by a comment.
        let is_about_text = pattern!(
            r"(?i)\b(?:comment(?:s|ed)?|docstrings?|document(?:s|ed|ation)|docs|todo|fixme|says|states|admits|acknowledges)\b"
        );
        if what != "blank" && is_about_text.is_match(&claim) {
            return None;
        }
        let named = cited.nearest(REACH, |line| names.iter().any(|name| has_word(line, name)));
        let line = named.or_else(|| cited.nearest(REACH, |line| line.contains(char::is_alphanumeric)));
        let hint = line.map_or(String::new(), |line| format!("; there is code at line {line}"));
        return Some(flaw(format!("{citation} is {what}{hint}"), line));
    }
    let is_in = |citation: &Citation, name: &str| {
        files
            .text(&citation.file)
            .is_ok_and(|text| text.slice(citation.lines).is_some_and(|cited| cited.contains(name)))
    };
    if names.iter().any(|name| is_in(citation, name)) {
        return None;
    }
    let mut unshown =
        names.iter().filter(|name| !evidence.iter().filter_map(Evidence::citation).any(|other| is_in(other, name)));
    let (name, line) = unshown.find_map(|name| Some((name, cited.nearest(SLIP, |line| has_word(line, name))?)))?;
    Some(flaw(format!("{citation} does not have {name}, which the claim names; line {line} does"), Some(line)))
}

fn claim_at<'a>(card: &'a Scorecard, place: &Place) -> Option<(&'a str, &'a [Evidence])> {
    Some(match place {
        Place::Rating(at) => card.rating(at).map(|rating| (&*rating.finding, &*rating.evidence))?,
        Place::Gap { index } => card.critical_findings.get((*index)?).map(|gap| (&*gap.summary, &*gap.evidence))?,
        Place::Setup { index } => {
            card.safe_setup.as_ref()?.steps.get((*index)?).map(|step| (&*step.how, &*step.evidence))?
        }
        _ => card.criterion(place.criterion()?).map(|criterion| (&*criterion.summary, &*criterion.absence_evidence))?,
    })
}

/// Words that can only be names from code: `max_steps`, `spawnSync`, `exec()`. A file's name is not one.
fn identifiers(claim: &str) -> Vec<&str> {
    let words = pattern!(r"[A-Za-z_][A-Za-z0-9_]*(\(|/|\.[a-z]{1,4}\b)?").captures_iter(claim);
    let name = |found: regex::Captures<'_>| (found.get_match().range(), found.get(1).map_or(0, |suffix| suffix.len()));
    let is_name = |(range, suffix): (std::ops::Range<usize>, usize)| {
        let (word, suffix) = claim[range.clone()].split_at(range.len() - suffix);
        let is_camel = word.starts_with(char::is_lowercase) && word.contains(char::is_uppercase);
        let is_call = suffix == "(" && !claim[range.end..].starts_with("s)");
        (word.len() >= 4 && (is_call || (suffix.is_empty() && (word.contains('_') || is_camel)))).then_some(word)
    };
    words.map(name).filter_map(is_name).take(50).collect()
}

fn has_word(line: &str, word: &str) -> bool {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
}

struct Cited<'a> {
    text: &'a Text,
    /// `None` for a language that is not known.
    kinds: Option<&'a [LineKind]>,
    lines: Lines,
}

impl Cited<'_> {
    fn kind(&self, line: u32) -> LineKind {
        let known = self.kinds.and_then(|kinds| kinds.get(line.checked_sub(1)? as usize)).copied();
        let is_blank = || self.text.line(line).is_none_or(|line| line.trim().is_empty());
        known.unwrap_or_else(|| if is_blank() { LineKind::Blank } else { LineKind::Code })
    }

    /// What the lines are, if none is code.
    fn without_code(&self) -> Option<&'static str> {
        (self.lines.first..=self.lines.last).try_fold("blank", |what, line| match self.kind(line) {
            LineKind::Code => None,
            LineKind::Docstring => Some("only a docstring"),
            LineKind::Comment => Some("only a comment"),
            LineKind::Blank => Some(what),
        })
    }

    /// The closest line of code outside the cited ones that fits, below before above.
    fn nearest(&self, reach: u32, fits: impl Fn(&str) -> bool) -> Option<u32> {
        let mut around = (1..=reach).flat_map(|step| [self.lines.last + step, self.lines.first.saturating_sub(step)]);
        around.find(|line| self.kind(*line) == LineKind::Code && self.text.line(*line).is_some_and(&fits))
    }
}
