//! The improvements that a card's ratings call for.

use serde::Serialize;
use ts_rs::TS;

use crate::rubric::Rubric;
use crate::scorecard::rules::MOST_FIXES;
use crate::scorecard::*;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProposedFix {
    pub fix: Fix,
    pub gain: FixGain,
}

/// The single steps up a ladder that would move the score most, while there is room for another improvement.
pub(crate) fn proposed_fixes(rubric: &Rubric, card: &Scorecard) -> Vec<ProposedFix> {
    let mut proposed = Vec::new();
    for (at, rating) in card.ratings() {
        let is_listed = |fix: &Fix| fix.criterion == at.criterion && fix.parameter == at.parameter;
        let next = rating.level.and_then(|level| Some((level, Level::from_number(u64::from(level.number()) + 1)?)));
        let (Some((from_level, to_level)), Some(spec)) = (next, rubric.criterion(&at.criterion)) else { continue };
        if card.fixes.iter().any(is_listed) || proposed.iter().any(|other: &ProposedFix| is_listed(&other.fix)) {
            continue;
        }
        let playbook = format!("Playbook {}", spec.playbook);
        let fix = Fix {
            summary: rating.gap.clone(),
            criterion: at.criterion,
            parameter: at.parameter,
            from_level,
            to_level,
            playbook,
        };
        proposed.push(ProposedFix { gain: fix_gain(rubric, card, &fix), fix });
    }
    proposed.retain(|proposal| proposal.gain.after_caps > Gain(0));
    proposed.sort_by_key(|proposal| (std::cmp::Reverse(proposal.gain.after_caps), proposal.fix.from_level));
    proposed.truncate(if card.fixes.len() < MOST_FIXES { MOST_FIXES } else { 0 });
    proposed
}
