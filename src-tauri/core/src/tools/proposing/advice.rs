//! What is told after proposals are stored: rules that they would break together. A later proposal can mend each.

use std::collections::BTreeSet;

use crate::audit::proposals::{Content, Proposed};
use crate::rubric::Parameter;
use crate::scorecard::{Criterion, Level, MechanismKind, alt_suffix, score_criterion};
use crate::tools::lacking::unrated_in;
use crate::tools::sight::Sight;

pub(super) fn on(sight: &Sight<'_>, stored: &[Content]) -> Vec<String> {
    let claims = sight.public.claims();
    let changes = || stored.iter().map(|content| &content.change);
    let criteria = sight.card_as_proposed(changes()).criteria;

    let scoring = changes().filter(|change| change.level().is_some() || matches!(change, Proposed::Cap { .. }));
    let places: Vec<_> = scoring.map(|change| sight.public.place_of_proposal(change, &claims)).collect();
    let touched: BTreeSet<_> = places.iter().filter_map(|place| place.criterion()).collect();
    let mut advice = Vec::new();
    for criterion in criteria.iter().filter(|criterion| touched.contains(criterion.id.as_str())) {
        advice.push(effect_on_score(sight, criterion));
        advice.extend(broken_rules(criterion));
    }
    for change in changes() {
        if let Proposed::Rating { at, level, gap, .. } = change
            && *level < Level::L4
            && gap.trim().is_empty()
        {
            advice.push(format!("{at} does not say what the next level needs."));
        }
    }
    advice
}

fn effect_on_score(sight: &Sight<'_>, proposed: &Criterion) -> String {
    let id = &proposed.id;
    let unrated = unrated_in(proposed);
    if !unrated.is_empty() {
        return format!("{id} still needs {}.", unrated.join(", "));
    }
    let scored = score_criterion(sight.rubric(), proposed);
    let by = if scored.counted == MechanismKind::Alt { " by its opt-in mechanism" } else { "" };
    let on_card = sight.card().criterion(id).filter(|own| unrated_in(own).is_empty());
    let now = on_card.map(|own| format!(" The card has {}.", score_criterion(sight.rubric(), own).counted().score));
    format!("{id} would score {}{by}.{}", scored.counted().score, now.unwrap_or_default())
}

fn broken_rules(criterion: &Criterion) -> Vec<String> {
    let mut broken = Vec::new();
    for (kind, mechanism) in criterion.mechanisms() {
        let number = |parameter| mechanism.ratings[parameter].level.filter(|it| *it != Level::SA).map(Level::number);
        let Some(strength) = number(Parameter::S) else { continue };
        let name = format!("{}{}", criterion.id, alt_suffix(kind));
        for parameter in [Parameter::C, Parameter::D].into_iter().filter(|it| number(*it) > Some(strength + 1)) {
            broken.push(format!(
                "Mend this: {name} {parameter} is more than one level above S. Propose one of them again."
            ));
        }
    }
    broken
}
