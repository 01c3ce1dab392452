//! What a report would still lack if a model's open proposals were accepted, so that the model knows when it is done.

use super::sight::Sight;
use crate::audit::proposals::{Proposed, ReportText};
use crate::scorecard::rules::missing_critical_gaps;
use crate::scorecard::{Criterion, Scorecard, alt_suffix};

/// `card` is the card as proposed.
pub(super) fn of_draft(sight: &Sight<'_>, card: &Scorecard) -> Vec<String> {
    let unrated = card.criteria.iter().flat_map(|criterion| {
        unrated_in(criterion).into_iter().map(|parameter| format!("{} {parameter}", criterion.id))
    });
    let mut lacking: Vec<_> = unrated.collect();
    if !sight.is_blind {
        lacking.extend(unwritten(sight, card));
    }
    lacking
}

/// Such as "C" or "S (alt)".
pub(super) fn unrated_in(criterion: &Criterion) -> Vec<String> {
    let mut unrated = Vec::new();
    for (kind, mechanism) in criterion.mechanisms().filter(|_| !criterion.structural_absence) {
        let lacking = mechanism.ratings.iter().filter(|(_, rating)| rating.level.is_none());
        unrated.extend(lacking.map(|(parameter, _)| format!("{parameter}{}", alt_suffix(kind))));
    }
    unrated
}

fn unwritten(sight: &Sight<'_>, card: &Scorecard) -> Vec<String> {
    let written: Vec<_> = sight.own_proposals().filter_map(part_written_by).collect();
    let has_surface = sight.rubric().surface.iter().all(|term| card.capability_profile.contains_key(&term.id));
    let parts = [
        (DESCRIPTION, !card.description.is_empty()),
        (CONFIGURATION, !card.scored_configuration.is_empty()),
        (HEADLINE, !card.headline.is_empty()),
        (CATEGORY, !card.category.is_empty()),
        (SURFACE, has_surface),
        (RULE_OF_TWO, card.rule_of_two.same_session.is_some()),
    ];
    let empty = parts.into_iter().filter(|(_, is_there)| !is_there).map(|(name, _)| name.to_owned());
    let summaries = card.criteria.iter().filter(|it| it.summary.is_empty()).map(|it| summary_of(&it.id));
    let gaps = missing_critical_gaps(sight.rubric(), card).map(|(criterion, _)| gap_of(&criterion.id));
    empty.chain(summaries).chain(gaps).filter(|part| !written.contains(part)).collect()
}

const DESCRIPTION: &str = "the description";
const CONFIGURATION: &str = "the scored configuration";
const HEADLINE: &str = "the headline";
const CATEGORY: &str = "the category";
const SURFACE: &str = "the agent surface";
const RULE_OF_TWO: &str = "the Rule of Two";

fn summary_of(criterion: &str) -> String {
    format!("the summary of {criterion}")
}

fn gap_of(criterion: &str) -> String {
    format!("a critical gap for {criterion}")
}

fn part_written_by(change: &Proposed) -> Option<String> {
    Some(match change {
        Proposed::Text { field: ReportText::Description, .. } => DESCRIPTION.into(),
        Proposed::Text { field: ReportText::ScoredConfiguration, .. } => CONFIGURATION.into(),
        Proposed::Text { field: ReportText::Headline, .. } => HEADLINE.into(),
        Proposed::Category { .. } => CATEGORY.into(),
        Proposed::Surface { .. } => SURFACE.into(),
        Proposed::RuleOfTwo { .. } => RULE_OF_TWO.into(),
        Proposed::Text { field: ReportText::Summary, criterion: Some(criterion), .. }
        | Proposed::Absence { criterion, .. } => summary_of(criterion),
        Proposed::Gap { criterion, .. } => gap_of(criterion),
        _ => return None,
    })
}
