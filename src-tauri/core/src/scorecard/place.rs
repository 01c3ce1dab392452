//! Addresses within a card, and walks over its parts.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Citation, Evidence, Level, MechanismKind, Rating, Scorecard};
use crate::rubric::Parameter;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct RatingRef {
    pub criterion: String,
    pub mechanism: MechanismKind,
    pub parameter: Parameter,
}

/// An `index` counts from 0; `None` is the section as a whole.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "at", rename_all = "snake_case")]
#[ts(export)]
pub enum Place {
    Header,
    Surface,
    Score,
    Headline,
    Setup {
        index: Option<usize>,
    },
    Gap {
        index: Option<usize>,
    },
    /// The summary, the notes, and the evidence of structural absence.
    Criterion {
        criterion: String,
    },
    Rating(RatingRef),
    /// The caps, and the label of an opt-in mechanism.
    Mechanism {
        criterion: String,
        mechanism: MechanismKind,
    },
    RuleOfTwo,
    Fix {
        index: Option<usize>,
    },
    Log {
        index: Option<usize>,
    },
    Limitations,
}

impl Place {
    pub fn criterion(&self) -> Option<&str> {
        match self {
            Self::Criterion { criterion } | Self::Mechanism { criterion, .. } => Some(criterion),
            Self::Rating(rating) => Some(&rating.criterion),
            _ => None,
        }
    }

    pub fn parameter(&self) -> Option<Parameter> {
        match self {
            Self::Rating(rating) => Some(rating.parameter),
            _ => None,
        }
    }
}

pub(crate) fn alt_suffix(mechanism: MechanismKind) -> &'static str {
    if mechanism == MechanismKind::Alt { " (alt)" } else { "" }
}

impl fmt::Display for RatingRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.criterion, self.parameter, alt_suffix(self.mechanism))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut listed = |section: &str, item: &str, index: &Option<usize>| match index {
            Some(index) => write!(f, "{item} {}", index + 1),
            None => f.write_str(section),
        };
        match self {
            Self::Setup { index } => listed("Safest setup", "Setup step", index),
            Self::Gap { index } => listed("Critical gaps", "Critical gap", index),
            Self::Fix { index } => listed("Improvements", "Improvement", index),
            Self::Log { index } => listed("Re-audit log", "Log entry", index),
            Self::Header => f.write_str("Header"),
            Self::Surface => f.write_str("Agent surface"),
            Self::Score => f.write_str("Score"),
            Self::Headline => f.write_str("Headline"),
            Self::Criterion { criterion } => f.write_str(criterion),
            Self::Rating(rating) => rating.fmt(f),
            Self::Mechanism { criterion, mechanism } => write!(f, "{criterion}{}", alt_suffix(*mechanism)),
            Self::RuleOfTwo => f.write_str("Rule of Two"),
            Self::Limitations => f.write_str("Limitations"),
        }
    }
}

impl Scorecard {
    /// The ratings that are in force, in the report's order.
    pub fn ratings(&self) -> impl Iterator<Item = (RatingRef, &Rating)> {
        self.criteria.iter().flat_map(|criterion| {
            criterion.mechanisms().flat_map(move |(mechanism, rated)| {
                rated.ratings.iter().map(move |(parameter, rating)| {
                    (RatingRef { criterion: criterion.id.clone(), mechanism, parameter }, rating)
                })
            })
        })
    }

    pub fn rating(&self, at: &RatingRef) -> Option<&Rating> {
        Some(&self.criterion(&at.criterion)?.mechanism(at.mechanism)?.ratings[at.parameter])
    }

    /// An absent criterion gives SA.
    pub(crate) fn level_at(&self, at: &RatingRef) -> Option<Level> {
        if self.criterion(&at.criterion)?.structural_absence { Some(Level::SA) } else { self.rating(at)?.level }
    }

    pub fn rating_mut(&mut self, at: &RatingRef) -> Option<&mut Rating> {
        Some(&mut self.criterion_mut(&at.criterion)?.mechanism_mut(at.mechanism)?.ratings[at.parameter])
    }

    /// Every list of evidence that is in force, withheld or not.
    pub fn evidence_lists(&self) -> impl Iterator<Item = (Place, &[Evidence])> {
        let steps = self.safe_setup.iter().flat_map(|setup| &setup.steps).enumerate();
        let steps = steps.map(|(index, step)| (Place::Setup { index: Some(index) }, &step.evidence));
        let gaps = self.critical_findings.iter().enumerate();
        let gaps = gaps.map(|(index, gap)| (Place::Gap { index: Some(index) }, &gap.evidence));
        let ratings = self.ratings().map(|(at, rating)| (Place::Rating(at), &rating.evidence));
        let absent = self.criteria.iter().filter(|criterion| criterion.structural_absence);
        let absent = absent.map(|absent| (Place::Criterion { criterion: absent.id.clone() }, &absent.absence_evidence));
        steps.chain(gaps).chain(ratings).chain(absent).map(|(place, list)| (place, list.as_slice()))
    }

    /// Every piece of evidence that is in force, with its position in its list.
    pub fn evidence(&self) -> impl Iterator<Item = (Place, usize, &Evidence)> {
        self.evidence_lists()
            .flat_map(|(place, list)| list.iter().enumerate().map(move |(index, item)| (place.clone(), index, item)))
    }

    /// The evidence that an export may show.
    pub fn published_evidence(&self) -> impl Iterator<Item = (Place, usize, &Evidence)> {
        let is_withheld =
            |place: &Place| matches!(place, Place::Rating(at) if self.rating(at).is_some_and(|rating| rating.withheld));
        self.evidence().filter(move |(place, ..)| !is_withheld(place))
    }

    /// This card without the evidence of the ratings that `later` withholds. An earlier card's evidence for such a
    /// rating would point at the same code.
    pub fn withholding_as(&self, later: &Scorecard) -> Scorecard {
        let mut card = self.clone();
        for (at, _) in later.ratings().filter(|(_, rating)| rating.withheld) {
            if let Some(rating) = card.rating_mut(&at) {
                rating.withheld = true;
                rating.evidence.clear();
            }
        }
        card
    }

    /// Every list of evidence, in force or not, since what is set aside today may be brought back.
    pub fn every_evidence_list_mut(&mut self) -> impl Iterator<Item = &mut Vec<Evidence>> {
        let steps = self.safe_setup.iter_mut().flat_map(|setup| &mut setup.steps).map(|step| &mut step.evidence);
        let gaps = self.critical_findings.iter_mut().map(|gap| &mut gap.evidence);
        let criteria = self.criteria.iter_mut().flat_map(|criterion| {
            let mechanisms = [&mut criterion.default].into_iter().chain(&mut criterion.alt);
            let ratings =
                mechanisms.flat_map(|mechanism| mechanism.ratings.iter_mut().map(|(_, rating)| &mut rating.evidence));
            ratings.chain([&mut criterion.absence_evidence])
        });
        steps.chain(gaps).chain(criteria)
    }

    /// In force or not.
    pub fn citations_mut(&mut self) -> impl Iterator<Item = &mut Citation> {
        self.every_evidence_list_mut().flatten().filter_map(Evidence::citation_mut)
    }

    pub fn evidence_at_mut(&mut self, place: &Place) -> Option<&mut Vec<Evidence>> {
        Some(match place {
            Place::Setup { index } => &mut self.safe_setup.as_mut()?.steps.get_mut((*index)?)?.evidence,
            Place::Gap { index } => &mut self.critical_findings.get_mut((*index)?)?.evidence,
            Place::Criterion { criterion } => &mut self.criterion_mut(criterion)?.absence_evidence,
            Place::Rating(at) => &mut self.rating_mut(at)?.evidence,
            _ => return None,
        })
    }

    /// Visits every prose field, in force or not, notes on evidence included.
    pub fn for_each_prose(&mut self, mut visit: impl FnMut(&Place, &mut String)) {
        let mut each = |place: Place, texts: Vec<&mut String>, evidence: &mut [Evidence]| {
            texts.into_iter().for_each(|text| visit(&place, text));
            evidence.iter_mut().for_each(|item| visit(&place, item.note_mut()));
        };
        let header = vec![&mut self.name, &mut self.version, &mut self.description, &mut self.scored_configuration];
        each(Place::Header, header, &mut []);
        each(Place::Headline, vec![&mut self.headline], &mut []);
        if let Some(setup) = &mut self.safe_setup {
            let lists = setup.approving.iter_mut().chain(&mut setup.handling);
            each(Place::Setup { index: None }, [&mut setup.intro].into_iter().chain(lists).collect(), &mut []);
            for (index, step) in setup.steps.iter_mut().enumerate() {
                let cells = vec![&mut step.setup, &mut step.how, &mut step.gives_you];
                each(Place::Setup { index: Some(index) }, cells, &mut step.evidence);
            }
        }
        for (index, gap) in self.critical_findings.iter_mut().enumerate() {
            each(Place::Gap { index: Some(index) }, vec![&mut gap.summary], &mut gap.evidence);
        }
        for criterion in &mut self.criteria {
            let id = criterion.id.clone();
            let texts = vec![&mut criterion.summary, &mut criterion.notes];
            each(Place::Criterion { criterion: id.clone() }, texts, &mut criterion.absence_evidence);
            let alt = criterion.alt.iter_mut().map(|alt| (MechanismKind::Alt, alt));
            for (mechanism, rated) in [(MechanismKind::Default, &mut criterion.default)].into_iter().chain(alt) {
                for (parameter, rating) in rated.ratings.iter_mut() {
                    let place = Place::Rating(RatingRef { criterion: id.clone(), mechanism, parameter });
                    each(place, vec![&mut rating.finding, &mut rating.gap], &mut rating.evidence);
                }
                let texts = [&mut rated.label].into_iter().chain(rated.caps.iter_mut().map(|cap| &mut cap.reason));
                each(Place::Mechanism { criterion: id.clone(), mechanism }, texts.collect(), &mut []);
            }
        }
        let rule = &mut self.rule_of_two;
        let legs = vec![&mut rule.untrusted_input, &mut rule.sensitive_data, &mut rule.state_change_or_egress];
        each(Place::RuleOfTwo, legs, &mut []);
        for (index, fix) in self.fixes.iter_mut().enumerate() {
            each(Place::Fix { index: Some(index) }, vec![&mut fix.summary, &mut fix.playbook], &mut []);
        }
        for (index, entry) in self.reaudit_log.iter_mut().enumerate() {
            each(Place::Log { index: Some(index) }, vec![&mut entry.reason], &mut []);
        }
        each(Place::Limitations, self.limitations.iter_mut().collect(), &mut []);
    }
}
