//! Citations that are in bounds and may still prove nothing.

use super::Flaw;
use super::files::Files;
use super::repair::{self, LONGEST_COMPARED, Line};
use super::words::{has_word, identifiers};
use crate::formats::pattern;
use crate::rubric::Parameter;
use crate::scorecard::*;
use crate::snapshot::Text;
use crate::snapshot::syntax::{LineKind, Parsed};

/// How many lines a citation may have slipped from the one that was meant.
const SLIP: u32 = 4;

pub enum Weakness {
    /// A reviewer should look at it.
    Suspect(Flaw),
    /// It shows no running code, but was probably chosen on purpose.
    Deliberate(String),
}

pub fn check(card: &Scorecard, files: &Files, place: &Place, citation: &Citation) -> Option<Weakness> {
    let path = citation.path();
    let text = files.text(&path).ok()?;
    let parsed = files.parsed(&path);
    let cited = Cited {
        citation,
        file: files.real_path(&path),
        file_text: &text,
        text: text.slice(citation.lines)?,
        parsed: parsed.as_deref(),
    };
    let claim = Claim::at(card, place, citation)?;
    match cited.kind() {
        LineKind::Code => beside_the_name(&claim, &cited, files),
        LineKind::Blank => Some(without_code(&claim, &cited, "blank")),
        LineKind::Comment => only_remarks(&claim, &cited, "only a comment"),
        LineKind::Docstring => only_remarks(&claim, &cited, "only a docstring"),
    }
}

fn only_remarks(claim: &Claim, cited: &Cited, what: &str) -> Option<Weakness> {
    let speaks_of_text = pattern!(
        r"(?i)\b(?:comment(?:s|ed)?|docstrings?|document(?:s|ed|ation)|docs|todo|fixme",
        r"|says|states|admits|acknowledges)\b"
    );
    if speaks_of_text.is_match(&claim.text) {
        return None;
    }
    let mentions_example = pattern!(r"(?i)\bexamples?\b").is_match(&claim.text.replace("or example", ""));
    let is_admission = pattern!(r"\b(?:TODO|FIXME|XXX|HACK|WARNING|IMPORTANT|SECURITY)\b|(?i:\b(?:todo|fixme):)");
    let is_commented_setting = pattern!(r"(?m)^\s*(?:#|//)\s*(?:- \S+\s*$|[\w.-]+\s*=|[a-z_][\w.-]*:(?: \S+)?\s*$)");
    let reason = if is_admission.is_match(cited.text) {
        "in which the authors point out a shortcoming"
    } else if mentions_example {
        "which may be the example that the claim mentions"
    } else if claim.is_about_opt_in && is_commented_setting.is_match(cited.text) {
        "which holds a setting that ships switched off"
    } else {
        return Some(without_code(claim, cited, what));
    };
    Some(Weakness::Deliberate(format!("{} is {what}, {reason}", cited.citation)))
}

fn without_code(claim: &Claim, cited: &Cited, what: &str) -> Weakness {
    let mut message = format!("{} is {what}", cited.citation);
    let meant = repair::instead_of_remark(&claim.text, cited.text, &cited.code_nearby(), cited.line_below_remark());
    if let Some(line) = meant {
        message += &format!("; line {line} is probably meant");
    }
    cited.suspect(message, meant)
}

/// Code that has none of the claim's names, while one that no citation of the claim shows is a few lines away.
fn beside_the_name(claim: &Claim, cited: &Cited, files: &Files) -> Option<Weakness> {
    let names = identifiers(&claim.text);
    if names.iter().any(|name| cited.text.contains(name) || cited.is_within(name)) {
        return None;
    }
    let nearby = cited.code_nearby();
    for name in names {
        let Some(line) = nearby.iter().find(|line| has_word(line.text, name)) else { continue };
        if claim.cites_name(files, name) {
            continue;
        }
        let Line { number, .. } = line;
        let mut message = format!("{} does not have {name}, which the claim names; line {number} does", cited.citation);
        let meant = repair::instead_of_code(&claim.text, cited.text, &nearby).filter(|meant| meant == number);
        if meant.is_some() {
            message += ", and is probably meant";
        }
        return Some(cited.suspect(message, meant));
    }
    None
}

/// What a citation is meant to show.
struct Claim<'a> {
    /// With the citation's note, and without Markdown's escapes.
    text: String,
    evidence: &'a [Evidence],
    is_about_opt_in: bool,
}

impl<'a> Claim<'a> {
    fn at(card: &'a Scorecard, place: &Place, citation: &Citation) -> Option<Self> {
        let (text, evidence, is_about_opt_in) = match place {
            Place::Rating(at) => {
                let rating = card.rating(at)?;
                let ships_off = at.parameter == Parameter::D && rating.level == Some(Level::L0);
                (&rating.finding, &rating.evidence, ships_off || at.mechanism == MechanismKind::Alt)
            }
            Place::Gap { index } => {
                let gap = card.critical_findings.get((*index)?)?;
                (&gap.summary, &gap.evidence, false)
            }
            Place::Setup { index } => {
                let step = card.safe_setup.as_ref()?.steps.get((*index)?)?;
                (&step.how, &step.evidence, step.source == SetupSource::OptIn)
            }
            _ => {
                let criterion = card.criterion(place.criterion()?)?;
                (&criterion.summary, &criterion.absence_evidence, false)
            }
        };
        let text = format!("{text} {}", citation.note).replace('\\', "");
        Some(Self { text, evidence, is_about_opt_in })
    }

    fn cites_name(&self, files: &Files, name: &str) -> bool {
        self.evidence.iter().filter_map(Evidence::citation).any(|citation| {
            let Ok(text) = files.text(&citation.path()) else { return false };
            text.slice(citation.lines).is_some_and(|cited| cited.contains(name))
        })
    }
}

/// The cited lines and the file around them.
struct Cited<'a> {
    citation: &'a Citation,
    /// Where any symbolic link leads.
    file: RepoPath,
    file_text: &'a Text,
    text: &'a str,
    /// `None` for a language that is not known.
    parsed: Option<&'a Parsed>,
}

impl Cited<'_> {
    fn kind_of(&self, line: u32) -> LineKind {
        let Some(text) = self.file_text.line(line) else { return LineKind::Blank };
        match self.parsed.and_then(|parsed| parsed.line_kinds()?.get(line as usize - 1)) {
            Some(kind) => *kind,
            None if text.trim().is_empty() => LineKind::Blank,
            None => LineKind::Code,
        }
    }

    /// Code if any line is code, and blank only if all are.
    fn kind(&self) -> LineKind {
        let Lines { first, last } = self.citation.lines;
        let mut kind = LineKind::Blank;
        for line in first..=last {
            match self.kind_of(line) {
                LineKind::Code => return LineKind::Code,
                LineKind::Blank => {}
                remark => kind = remark,
            }
        }
        kind
    }

    /// Whether the lines are inside a function, class or key of this name.
    fn is_within(&self, name: &str) -> bool {
        let mut symbols = self.parsed.into_iter().flat_map(|parsed| &parsed.structure.symbols);
        symbols.any(|symbol| symbol.name == name && symbol.lines.contains(self.citation.lines.first))
    }

    /// The line that a cited comment stands directly above.
    fn line_below_remark(&self) -> Option<u32> {
        let last = self.citation.lines.last;
        (self.kind_of(last) != LineKind::Blank).then_some(last + 1)
    }

    /// The lines of code within a slip of the cited ones, the closest first.
    fn code_nearby(&self) -> Vec<Line<'_>> {
        let Lines { first, last } = self.citation.lines;
        let around = (1..=SLIP).flat_map(|step| [last + step, first.saturating_sub(step)]);
        let code = around.filter(|number| self.kind_of(*number) == LineKind::Code);
        let lines = code.filter_map(|number| Some(Line { number, text: self.file_text.line(number)? }));
        lines.filter(|line| line.text.len() <= LONGEST_COMPARED).collect()
    }

    fn suspect(&self, message: String, meant: Option<u32>) -> Weakness {
        let repair = meant.map(|line| (self.file.to_string(), Lines::single(line)));
        Weakness::Suspect(Flaw { code: ProblemCode::WeakCitation, message, repair })
    }
}
