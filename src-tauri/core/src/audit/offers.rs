//! The improvements that a card's ratings call for.

use std::cmp::Reverse;

use serde::Serialize;
use ts_rs::TS;

use crate::rubric::{CriterionSpec, Parameter, Rubric};
use crate::scorecard::rules::{BYPASSABLE, MOST_FIXES, OFF_BY_DEFAULT};
use crate::scorecard::*;
use crate::verify::{gain_with_lifted_caps, names_cap};

/// Below this level of D, a control is off, or the model or the workspace can turn it off.
const SAFELY_ON: Level = Level::L2;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProposedFix {
    pub fix: Fix,
    /// After caps, it counts those that the improvement names as lifted.
    pub gain: FixGain,
}

struct Candidate {
    proposed: ProposedFix,
    lifts_cap: bool,
    criterion_score: Points,
}

/// The changes that would move the total most, while there is room for another improvement.
pub(crate) fn proposed_fixes(rubric: &Rubric, card: &Scorecard) -> Vec<ProposedFix> {
    if card.fixes.len() >= MOST_FIXES {
        return Vec::new();
    }
    let mut open: Vec<_> = card.criteria.iter().flat_map(|criterion| candidates(rubric, card, criterion)).collect();
    let mut chosen: Vec<ProposedFix> = Vec::new();
    while chosen.len() < MOST_FIXES {
        let taken: Vec<_> = card.fixes.iter().chain(chosen.iter().map(|proposed| &proposed.fix)).collect();
        open.retain(|candidate| !taken.iter().any(|fix| candidate.repeats(rubric, fix)));
        let Some(best) = (0..open.len()).min_by_key(|&index| open[index].rank(&taken)) else { break };
        chosen.push(open.remove(best).proposed);
    }
    chosen
}

impl Candidate {
    /// It raises the same rating as `other`, or lifts the same cap.
    fn repeats(&self, rubric: &Rubric, other: &Fix) -> bool {
        let fix = &self.proposed.fix;
        let both_lift = |cap: &str| names_cap(fix, cap) && names_cap(other, cap);
        fix.criterion == other.criterion
            && (fix.parameter == other.parameter || rubric.caps_for(&fix.criterion).any(|cap| both_lift(&cap.id)))
    }

    /// Of equal gains: one that lifts a cap, then a criterion with no improvement yet, then the weakest.
    fn rank(&self, taken: &[&Fix]) -> impl Ord + use<> {
        let ProposedFix { fix, gain } = &self.proposed;
        let in_criterion = taken.iter().filter(|other| other.criterion == fix.criterion).count();
        (Reverse(gain.after_caps), !self.lifts_cap, in_criterion, self.criterion_score, fix.from_level)
    }
}

/// Those that gain anything: a step up each ladder, and a way to lift each cap.
fn candidates(rubric: &Rubric, card: &Scorecard, criterion: &Criterion) -> Vec<Candidate> {
    let Some(spec) = rubric.criterion(&criterion.id) else { return Vec::new() };
    let scored = score_criterion(rubric, criterion);
    let mut fixes = Vec::new();
    for ((kind, mechanism), score) in criterion.mechanisms().zip([&scored.default].into_iter().chain(&scored.alt)) {
        if kind == scored.counted {
            fixes.extend(Parameter::ALL.into_iter().filter_map(|it| step(spec, mechanism, it)).map(|fix| (fix, false)));
        }
        fixes
            .extend(score.caps.iter().filter_map(|cap| lift(spec, mechanism, cap, &score.caps)).map(|fix| (fix, true)));
    }
    let candidates = fixes.into_iter().map(|(fix, lifts_cap)| Candidate {
        proposed: ProposedFix { gain: gain_with_lifted_caps(rubric, card, &fix), fix },
        lifts_cap,
        criterion_score: scored.counted().score,
    });
    candidates.filter(|candidate| candidate.proposed.gain.after_caps > Gain(0)).collect()
}

/// C and D cannot pass one level above S.
fn highest_level(mechanism: &Mechanism, parameter: Parameter) -> Level {
    let strength = mechanism.ratings.s.level.filter(|_| matches!(parameter, Parameter::C | Parameter::D));
    strength.and_then(level_above).unwrap_or(Level::L4)
}

fn level_above(level: Level) -> Option<Level> {
    Level::from_number(u64::from(level.number()) + 1)
}

/// One level up, in the words of what the reviewer says that level needs.
fn step(spec: &CriterionSpec, mechanism: &Mechanism, parameter: Parameter) -> Option<Fix> {
    let rating = &mechanism.ratings[parameter];
    let from_level = rating.level?;
    Some(Fix {
        summary: rating.gap.clone(),
        criterion: spec.id.clone(),
        parameter,
        from_level,
        to_level: level_above(from_level).filter(|level| *level <= highest_level(mechanism, parameter))?,
        playbook: format!("Playbook {}", spec.playbook),
    })
}

/// The step that lifts a cap. It names the others that are as low, since lifting one of them alone gains nothing.
fn lift(spec: &CriterionSpec, mechanism: &Mechanism, cap: &AppliedCap, all: &[AppliedCap]) -> Option<Fix> {
    let mut fix = if [OFF_BY_DEFAULT, BYPASSABLE].contains(&cap.id.as_str()) {
        let fix = step(spec, mechanism, Parameter::D)?;
        Fix { to_level: fix.to_level.max(SAFELY_ON.min(highest_level(mechanism, Parameter::D))), ..fix }
    } else if cap.automatic {
        step(spec, mechanism, Parameter::B)?
    } else {
        // What triggers a criterion's own cap stands at the foot of one of its ladders.
        Parameter::ALL.into_iter().filter_map(|it| step(spec, mechanism, it)).min_by_key(|fix| fix.from_level)?
    };
    if cap.id == OFF_BY_DEFAULT {
        let control =
            if mechanism.label.is_empty() { "this control".into() } else { format!("\"{}\"", mechanism.label) };
        fix.summary = format!("Ship {control} on by default, which lifts cap {}.", cap.id);
    } else if cap.automatic {
        fix.summary += &format!(" Raise B above L0, which lifts cap {}.", cap.id);
    }
    let as_low = all.iter().filter(|other| other.ceiling <= cap.ceiling && !other.automatic);
    let unnamed: Vec<_> = as_low.map(|other| other.id.as_str()).filter(|id| !names_cap(&fix, id)).collect();
    if !unnamed.is_empty() {
        fix.summary += &format!(" Remove what triggers cap {}.", unnamed.join(" and cap "));
    }
    fix.summary = fix.summary.trim_start().to_owned();
    Some(fix)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::{self, Format, WriteOptions};
    use crate::test_support::finished_card;

    /// Every rating is L1, but for those of one criterion.
    fn card_with(criterion: &str, levels: [u64; 4], caps: &[&str]) -> Scorecard {
        let mut card = finished_card(&"a".repeat(40));
        let mechanism = &mut card.criterion_mut(criterion).unwrap().default;
        for ((_, rating), level) in mechanism.ratings.iter_mut().zip(levels) {
            rating.level = Level::from_number(level);
        }
        mechanism.caps = caps.iter().map(|id| Cap { id: id.to_string(), reason: "A reason.".into() }).collect();
        card
    }

    fn proposed(card: &Scorecard) -> Vec<String> {
        let line = |ProposedFix { fix, gain }| {
            let Fix { criterion, parameter, from_level, to_level, summary, .. } = fix;
            format!("{criterion} {parameter} {from_level}→{to_level} {}: {summary}", gain.after_caps)
        };
        proposed_fixes(Rubric::built_in(), card).into_iter().map(line).collect()
    }

    #[test]
    fn lifting_a_binding_cap_comes_first() {
        let first = |criterion, levels, caps| proposed(&card_with(criterion, levels, caps)).remove(0);
        assert_eq!(
            first("C4", [3, 3, 0, 3], &["G1"]),
            "C4 D L0→L2 +0.200: Ship this control on by default, which lifts cap G1."
        );
        assert_eq!(
            first("C5", [2, 2, 2, 0], &[]),
            "C5 B L0→L1 +0.200: Something more. Raise B above L0, which lifts cap C5-WORSTCASE."
        );
        assert_eq!(
            first("C2", [3, 0, 2, 2], &["C2-POWERBYPASS"]),
            "C2 C L0→L1 +0.250: Something more. Remove what triggers cap C2-POWERBYPASS."
        );
    }

    #[test]
    fn caps_of_one_height_are_lifted_together_and_once() {
        let proposed = proposed(&card_with("C6", [1, 2, 2, 2], &["G2", "C6-REPOCONFIG"]));
        assert_eq!(
            proposed[0],
            "C6 S L1→L2 +0.250: Something more. Remove what triggers cap G2 and cap C6-REPOCONFIG."
        );
        assert!(!proposed[1..].iter().any(|line| line.starts_with("C6")), "{proposed:?}");
    }

    #[test]
    fn an_opt_in_mechanism_is_shipped_on_by_default_even_if_it_is_not_counted_yet() {
        let mut card = card_with("C4", [2, 3, 0, 3], &[]);
        let alt = card_with("C4", [4, 4, 0, 3], &[]).criteria.remove(3).default;
        card.criteria[3].alt = Some(Mechanism { label: "MicroVM".into(), ..alt });
        assert_eq!(proposed(&card)[0], "C4 D L0→L2 +0.325: Ship \"MicroVM\" on by default, which lifts cap G1.");
    }

    #[test]
    fn equal_gains_go_to_different_criteria_and_the_weakest_first() {
        let proposed = proposed(&card_with("C9", [0, 1, 1, 0], &[]));
        let ratings: Vec<_> = proposed.iter().map(|line| &line[..4]).collect();
        assert_eq!(ratings, ["C9 S", "C1 S", "C2 S", "C3 S", "C4 S"]);
    }

    #[test]
    fn coverage_is_not_raised_beyond_what_strength_allows() {
        let card = card_with("C9", [0, 1, 1, 0], &[]);
        let steps = candidates(Rubric::built_in(), &card, &card.criteria[8]);
        assert_eq!(steps.iter().map(|it| it.proposed.fix.parameter).collect::<Vec<_>>(), [Parameter::S, Parameter::B]);
    }

    #[test]
    fn accepted_improvements_pass_the_checks_and_are_exported_with_their_gain_before_caps() {
        let (rubric, mut card) = (Rubric::built_in(), card_with("C2", [3, 0, 2, 2], &["C2-POWERBYPASS"]));
        card.fixes = proposed_fixes(rubric, &card).into_iter().map(|proposed| proposed.fix).collect();
        assert!(proposed(&card).is_empty());
        let checked = crate::verify::check(rubric, &card, None, rules::Strictness::AUTHORING);
        assert!(!checked.problems.iter().any(|problem| matches!(problem.place, Place::Fix { .. })), "{checked:?}");

        let report = formats::write(rubric, &card, Format::Markdown, &WriteOptions { draft: false }).unwrap().text;
        assert!(report.contains("C2 C L0→L1, +0.075 before caps"), "{report}");
        assert_eq!(formats::read(rubric, report.as_bytes()).unwrap().card.fixes, card.fixes);
    }
}
