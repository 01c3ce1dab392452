//! What is told after proposals are stored: rules that they would break together. A later proposal can mend each.

use std::collections::BTreeSet;

use crate::audit::proposals::{Content, Proposed, with_proposals};
use crate::rubric::Parameter;
use crate::scorecard::{Criterion, Level, MechanismKind, score_criterion};
use crate::tools::sight::Sight;

pub(super) fn on(sight: &Sight<'_>, stored: &[Content]) -> Vec<String> {
    let claims = sight.public.claims();
    let changes = || stored.iter().map(|content| &content.change);
    let mut criteria = sight.card().criteria.clone();
    with_proposals(&mut criteria, &claims, sight.own_proposals().chain(changes()));

    let scoring = changes().filter(|change| change.level().is_some() || matches!(change, Proposed::Cap { .. }));
    let places: Vec<_> = scoring.map(|change| sight.public.place_of_proposal(change, &claims)).collect();
    let touched: BTreeSet<_> = places.iter().filter_map(|place| place.criterion()).collect();
    let mut advice = Vec::new();
    for criterion in criteria.iter().filter(|criterion| touched.contains(criterion.id.as_str())) {
        advice.push(format!(
            "{} would score {}.",
            criterion.id,
            score_criterion(sight.rubric(), criterion).counted().score
        ));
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

fn broken_rules(criterion: &Criterion) -> Vec<String> {
    let mut broken = Vec::new();
    for (kind, mechanism) in criterion.mechanisms() {
        let number = |parameter| mechanism.ratings[parameter].level.filter(|it| *it != Level::SA).map(Level::number);
        let Some(strength) = number(Parameter::S) else { continue };
        let name = format!("{}{}", criterion.id, if kind == MechanismKind::Alt { " (alt)" } else { "" });
        for parameter in [Parameter::C, Parameter::D].into_iter().filter(|it| number(*it) > Some(strength + 1)) {
            broken.push(format!(
                "Mend this: {name} {parameter} is more than one level above S. Propose one of them again."
            ));
        }
        if kind == MechanismKind::Default && strength > 0 && number(Parameter::D) == Some(0) && !mechanism.has_cap("G1")
        {
            broken.push(format!("{name} has a control with D at 0. If it ships switched off, propose cap G1."));
        }
    }
    broken
}
