//! The one calculator. Everything is a pure function of the rubric and the card.

use std::fmt;

use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::{Criterion, Fix, Level, Mechanism, MechanismKind, RatingRef, Scorecard, Status};
use crate::rubric::{Band, CapSpec, CapTrigger, Parameter, Rubric};

/// Thousandths of a point. It prints, and reaches the window, as the report has it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Points(pub u32);

impl Points {
    pub const FULL: Points = Points(1000);

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

/// The method prints the nearest double, so 0.125 is 0.12 and 0.225 is 0.23.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.as_f64())
    }
}

/// The total, rounded half up, in tenths.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Total(pub u32);

impl Total {
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// A change of score, in thousandths. It prints with its sign and three decimals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Gain(pub i32);

impl Gain {
    pub fn between(before: Points, after: Points) -> Self {
        Self(after.0.cast_signed() - before.0.cast_signed())
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.3}", self.as_f64())
    }
}

macro_rules! serialize_as_printed {
    ($($figure:ty),*) => {$(
        impl Serialize for $figure {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}
serialize_as_printed!(Points, Total, Gain);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub enum Confidence {
    High,
    Medium,
    Low,
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct AppliedCap {
    pub id: String,
    pub ceiling: Points,
    pub reason: String,
    /// It holds whether or not the reviewer sets it.
    pub automatic: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct MechanismScore {
    pub raw: Points,
    /// The reviewer's caps, then the automatic ones.
    pub caps: Vec<AppliedCap>,
    /// The lowest cap, and of equal ones the first, even where it does not bind.
    pub cap: Option<AppliedCap>,
    pub score: Points,
    pub confidence: Confidence,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CriterionScore {
    pub id: String,
    pub absent: bool,
    pub default: MechanismScore,
    pub alt: Option<MechanismScore>,
    pub counted: MechanismKind,
}

/// The "Controls where a risk surface exists" figures.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Applicable {
    pub count: u32,
    /// Added up in doubles, as the method does, and rounded to two decimals.
    pub subtotal: f64,
    /// `None` if every criterion is absent.
    pub percent: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Scores {
    /// In the card's order.
    pub criteria: Vec<CriterionScore>,
    pub exact: Points,
    pub total: Total,
    pub band: Band,
    pub applicable: Applicable,
    /// Ratings with a level, out of `ratable`. Unrated ones earn nothing.
    pub rated: u32,
    pub ratable: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct FixGain {
    pub before_caps: Gain,
    /// What the criterion's score would gain, with its caps as they stand.
    pub after_caps: Gain,
}

impl CriterionScore {
    pub fn counted(&self) -> &MechanismScore {
        self.alt.as_ref().filter(|_| self.counted == MechanismKind::Alt).unwrap_or(&self.default)
    }

    /// Whether a cap holds on a mechanism even if the reviewer does not set it.
    pub(crate) fn applies_by_itself(&self, kind: MechanismKind, cap: &str) -> bool {
        let mechanism = if kind == MechanismKind::Alt { self.alt.as_ref() } else { Some(&self.default) };
        mechanism.is_some_and(|scored| scored.caps.iter().any(|applied| applied.id == cap && applied.automatic))
    }
}

pub fn score(rubric: &Rubric, card: &Scorecard) -> Scores {
    let criteria: Vec<_> = card.criteria.iter().map(|criterion| score_criterion(rubric, criterion)).collect();
    let exact = Points(criteria.iter().map(|criterion| criterion.counted().score.0).sum());
    let total = Total((exact.0 + 50) / 100);
    let absent_ratings = 4 * criteria.iter().filter(|criterion| criterion.absent).count();
    Scores {
        exact,
        total,
        band: rubric.band(total.0).clone(),
        applicable: applicable(&criteria),
        rated: (absent_ratings + card.ratings().filter(|(_, rating)| rating.level.is_some()).count()) as u32,
        ratable: (absent_ratings + card.ratings().count()) as u32,
        criteria,
    }
}

pub fn score_criterion(rubric: &Rubric, criterion: &Criterion) -> CriterionScore {
    let mut scored =
        criterion.mechanisms().map(|(kind, mechanism)| score_mechanism(rubric, &criterion.id, kind, mechanism));
    let default = scored.next().unwrap_or(MechanismScore {
        raw: Points::FULL,
        caps: Vec::new(),
        cap: None,
        score: Points::FULL,
        confidence: Confidence::High,
    });
    let alt = scored.next();
    let alt_is_higher = alt.as_ref().is_some_and(|alt| alt.score > default.score);
    let counted = if alt_is_higher { MechanismKind::Alt } else { MechanismKind::Default };
    CriterionScore { id: criterion.id.clone(), absent: criterion.structural_absence, default, alt, counted }
}

/// What one level of one parameter earns.
pub fn points(rubric: &Rubric, parameter: Parameter, level: Level) -> Points {
    Points(rubric.parameters[parameter].weight * level.number() / 4)
}

fn score_mechanism(rubric: &Rubric, criterion: &str, kind: MechanismKind, mechanism: &Mechanism) -> MechanismScore {
    let earned =
        mechanism.ratings.iter().filter_map(|(parameter, rating)| Some(points(rubric, parameter, rating.level?).0));
    let raw = Points(earned.sum());
    let caps = applied_caps(rubric, criterion, kind, mechanism);
    let cap = caps.iter().min_by_key(|cap| cap.ceiling).cloned();
    let confidence = match mechanism.ratings.iter().filter(|(_, rating)| rating.status == Status::Inferred).count() {
        0 => Confidence::High,
        1 | 2 => Confidence::Medium,
        _ => Confidence::Low,
    };
    MechanismScore { raw, score: cap.as_ref().map_or(raw, |cap| raw.min(cap.ceiling)), caps, cap, confidence }
}

pub(super) fn applied_caps(
    rubric: &Rubric,
    criterion: &str,
    kind: MechanismKind,
    mechanism: &Mechanism,
) -> Vec<AppliedCap> {
    let automatic_reason = |spec: &CapSpec| {
        let automatic = spec.automatic.as_ref()?;
        let fires = match automatic.on {
            CapTrigger::OptIn => kind == MechanismKind::Alt,
            CapTrigger::WorstBlastRadius => {
                kind == MechanismKind::Default && mechanism.ratings.b.level == Some(Level::L0)
            }
        };
        (fires && rubric.caps_for(criterion).any(|cap| cap.id == spec.id)).then(|| automatic.reason.clone())
    };
    let apply = |spec: &CapSpec, given: &str| {
        let fixed = automatic_reason(spec);
        AppliedCap {
            id: spec.id.clone(),
            ceiling: Points(spec.ceiling),
            automatic: fixed.is_some(),
            reason: fixed.filter(|_| given.trim().is_empty()).unwrap_or_else(|| given.to_owned()),
        }
    };
    // An unknown cap has no ceiling to apply; the rules report it.
    let set = mechanism.caps.iter().filter_map(|cap| Some(apply(rubric.cap(&cap.id)?, &cap.reason)));
    let unset = rubric.caps_for(criterion).filter(|spec| !mechanism.has_cap(&spec.id));
    set.chain(unset.map(|spec| apply(spec, "")).filter(|cap| cap.automatic)).collect()
}

fn applicable(criteria: &[CriterionScore]) -> Applicable {
    let present = || criteria.iter().filter(|criterion| !criterion.absent);
    let count = present().count() as u32;
    let sum = present().fold(0.0, |sum, criterion| sum + criterion.counted().score.as_f64());
    let subtotal: f64 = format!("{sum:.2}").parse().expect("a printed number parses");
    Applicable { count, subtotal, percent: percent_of(subtotal, count) }
}

/// The percentage that goes with a printed subtotal, rounded half to even.
pub fn percent_of(subtotal: f64, count: u32) -> Option<u32> {
    (count > 0).then(|| (100.0 * subtotal / f64::from(count)).round_ties_even() as u32)
}

/// The rating that an improvement raises: the one that stands at its starting level, the counted mechanism's first.
pub fn improved_rating(rubric: &Rubric, card: &Scorecard, fix: &Fix) -> Option<RatingRef> {
    let criterion = card.criterion(&fix.criterion)?;
    let counted = score_criterion(rubric, criterion).counted;
    let (mechanism, _) = criterion.mechanisms().min_by_key(|(kind, mechanism)| {
        (mechanism.ratings[fix.parameter].level != Some(fix.from_level), *kind != counted)
    })?;
    Some(RatingRef { criterion: fix.criterion.clone(), mechanism, parameter: fix.parameter })
}

pub fn fix_gain(rubric: &Rubric, card: &Scorecard, fix: &Fix) -> FixGain {
    let earned = |level| points(rubric, fix.parameter, level);
    let after_caps = improved_rating(rubric, card, fix).map(|at| gain_at_level(rubric, card, &at, fix.to_level));
    FixGain {
        before_caps: Gain::between(earned(fix.from_level), earned(fix.to_level)),
        after_caps: after_caps.unwrap_or(Gain(0)),
    }
}

/// How the score would move if one rating had another level.
pub fn gain_at_level(rubric: &Rubric, card: &Scorecard, at: &RatingRef, level: Level) -> Gain {
    let Some(before) = card.criterion(&at.criterion) else { return Gain(0) };
    let mut after = before.clone();
    if let Some(mechanism) = after.mechanism_mut(at.mechanism) {
        mechanism.ratings[at.parameter].level = Some(level);
    }
    let scored = |criterion| score_criterion(rubric, criterion).counted().score;
    Gain::between(scored(before), scored(&after))
}
