//! The figures that a file printed, against the recomputed ones.

use super::finding::CardFinding;
use super::words::gist;
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;

/// Its place says of what: the card, a criterion's counted mechanism, one mechanism, a rating or an improvement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Total,
    MostTotal,
    Band,
    BandId,
    Subtotal,
    PresentCount,
    AbsentCount,
    Percent,
    Raw,
    Score,
    Confidence,
    /// `default` or `alt`.
    Counted,
    /// An id, or empty for none.
    Cap,
    Ceiling,
    Weight,
    Points,
    Gain,
    TableLevel(Parameter),
    TableCap,
    /// `alt`, `SA` or empty.
    TableMark,
}

/// A computed value as a file had it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PrintedFigure {
    pub(super) figure: Figure,
    pub place: Place,
    pub text: String,
    pub line: u32,
}

pub(super) fn compare(rubric: &Rubric, card: &Scorecard, printed: &[PrintedFigure]) -> Vec<CardFinding> {
    let scores = score(rubric, card);
    let mut recount = Recount { rubric, card, scores: &scores, printed, subtotal: scores.applicable.subtotal };
    recount.subtotal = recount.printed_subtotal().unwrap_or(recount.subtotal);
    let finding = |printed: &PrintedFigure| {
        let (code, message) = recount.fault(printed)?;
        Some(code.file_error(Some(&printed.place), Some(printed.line), message))
    };
    printed.iter().filter_map(finding).collect()
}

type Fault = Option<(ProblemCode, String)>;

struct Recount<'a> {
    rubric: &'a Rubric,
    card: &'a Scorecard,
    scores: &'a Scores,
    printed: &'a [PrintedFigure],
    subtotal: f64,
}

impl Recount<'_> {
    fn fault(&self, printed: &PrintedFigure) -> Fault {
        let Scores { total, band, applicable, criteria, .. } = self.scores;
        let count = |count: usize| count as f64;
        match (printed.figure, &printed.place) {
            (Figure::Total, _) => printed.number("total", total.as_f64(), 1),
            (Figure::MostTotal, _) => printed.number("highest total", count(criteria.len()), 1),
            (Figure::Band, _) => printed.word("band", &band.label),
            (Figure::BandId, _) => printed.word("band", &band.id),
            (Figure::Subtotal, _) => printed.number("subtotal", self.subtotal, 2),
            (Figure::PresentCount, _) => printed.number("number of criteria that apply", applicable.count.into(), 0),
            (Figure::AbsentCount, _) => {
                printed.number("number of SA criteria", count(criteria.len() - applicable.count as usize), 0)
            }
            (Figure::Percent, _) => {
                // At exactly half a percent, the arithmetic of doubles and that of decimals can round apart.
                let exact = (100.0 * self.subtotal).round() / f64::from(applicable.count);
                let fault = printed.number("percentage", percent_of(self.subtotal, applicable.count)?.into(), 0);
                fault.filter(|_| printed.value() != Some(exact.round_ties_even()))
            }
            (Figure::Gain, Place::Fix { index }) => {
                let gain = fix_gain(self.rubric, self.card, self.card.fixes.get((*index)?)?).before_caps;
                printed.number("gain", gain.as_f64(), 3)
            }
            (Figure::Weight, Place::Rating(at)) => {
                printed.points("weight", points(self.rubric, at.parameter, Level::L4))
            }
            (Figure::Points, Place::Rating(at)) => {
                printed.points("number of points", points(self.rubric, at.parameter, self.card.rating(at)?.level?))
            }
            _ => self.criterion_fault(printed),
        }
    }

    fn criterion_fault(&self, printed: &PrintedFigure) -> Fault {
        let criterion = self.card.criterion(printed.place.criterion()?)?;
        let scored = self.scores.criteria.iter().find(|scored| scored.id == criterion.id)?;
        let mechanism = match printed.place {
            Place::Mechanism { mechanism: MechanismKind::Alt, .. } => scored.alt.as_ref()?,
            Place::Mechanism { .. } => &scored.default,
            _ => scored.counted(),
        };
        let is_alt = scored.counted == MechanismKind::Alt;
        let cap = mechanism.cap.as_ref();
        match printed.figure {
            Figure::Raw => printed.points("raw score", mechanism.raw),
            Figure::Score => printed.points("score", mechanism.score),
            Figure::Ceiling => printed.points("cap's ceiling", cap?.ceiling),
            Figure::Confidence => printed.word("confidence", &mechanism.confidence.to_string()),
            Figure::Counted => printed.word("counted mechanism", if is_alt { "alt" } else { "default" }),
            Figure::Cap => {
                let cap = cap.filter(|cap| cap.id != printed.text)?;
                Some(match cap.automatic {
                    true => (ProblemCode::Cap, format!("{} applies by itself here, and is left out", cap.id)),
                    false => (
                        ProblemCode::TableMismatch,
                        format!("The cap is given as {}, and as {}", printed.shown(), cap.id),
                    ),
                })
            }
            Figure::TableLevel(parameter) => {
                let rated = criterion.mechanism(scored.counted)?.ratings[parameter].level;
                let level = if scored.absent { Some(Level::SA) } else { rated };
                printed.in_table(&format!("for {parameter}"), &level.map_or("?".into(), |level| level.to_string()))
            }
            Figure::TableCap => {
                // Where the details agree with the table and are wrong themselves, that is said once, there.
                let is_details = |other: &&PrintedFigure| other.figure == Figure::Cap && other.place == printed.place;
                let details = self.printed.iter().find(is_details).map(|details| details.text.as_str());
                printed.in_table("as the cap", details.unwrap_or(cap.map_or("", |cap| &cap.id)))
            }
            Figure::TableMark => {
                let mark = [(scored.absent, "SA"), (is_alt, "alt")].into_iter().find(|(applies, _)| *applies);
                printed.in_table("after the score", mark.map_or("", |(_, mark)| mark))
            }
            _ => None,
        }
    }

    /// A subtotal that ends in half a hundredth is right whichever way it was rounded.
    fn printed_subtotal(&self) -> Option<f64> {
        let present = self.scores.criteria.iter().filter(|criterion| !criterion.absent);
        let exact = Points(present.map(|criterion| criterion.counted().score.0).sum());
        let printed = self.printed.iter().find(|printed| printed.figure == Figure::Subtotal)?.value()?;
        ((printed - exact.as_f64()).abs() < 0.005 + SLACK).then_some(printed)
    }
}

/// Far below the smallest step of any figure, and far above the error of a double.
const SLACK: f64 = 1e-6;

impl PrintedFigure {
    fn value(&self) -> Option<f64> {
        self.text.replace(',', ".").replace('−', "-").trim_start_matches('+').parse().ok()
    }

    fn shown(&self) -> &str {
        if self.text.is_empty() { "none" } else { &self.text }
    }

    fn differs(&self, what: &str, right: &str) -> Fault {
        Some((ProblemCode::Arithmetic, format!("The {what} is printed as {}; recomputed, it is {right}", self.shown())))
    }

    /// The exact value is as right as the rounded one.
    fn number(&self, what: &str, exact: f64, decimals: usize) -> Fault {
        let rounded = format!("{exact:.decimals$}");
        let is_right =
            |value: f64| [exact, rounded.parse().unwrap_or(exact)].iter().any(|it| (it - value).abs() < SLACK);
        if self.value().is_some_and(is_right) { None } else { self.differs(what, &rounded) }
    }

    fn points(&self, what: &str, right: Points) -> Fault {
        self.number(what, right.as_f64(), 2)
    }

    fn word(&self, what: &str, right: &str) -> Fault {
        if gist(&self.text) == gist(right) { None } else { self.differs(what, right) }
    }

    fn in_table(&self, what: &str, details: &str) -> Fault {
        let right = if details.is_empty() { "none" } else { details };
        let message = || format!("The table has {} {what}; the details give {right}", self.shown());
        (gist(&self.text) != gist(details)).then(|| (ProblemCode::TableMismatch, message()))
    }
}
