//! What is allowed but often a mistake, and can be seen without the repository.

use crate::formats::pattern;
use crate::rubric::Rubric;
use crate::scorecard::rules::OFF_BY_DEFAULT;
use crate::scorecard::*;

/// The cap for an approval gate that the most powerful action does not pass.
const UNGATED_POWER: &str = "C2-POWERBYPASS";

pub fn check(rubric: &Rubric, card: &Scorecard) -> Vec<Problem> {
    let notes = card.evidence().filter_map(|(place, index, item)| {
        let Search { hits, note, .. } = item.search()?;
        let words = contradicting_words(note, *hits)?;
        let message = format!("The note says \"{words}\", but the search has {hits} hits");
        Some(ProblemCode::NoteCount.warning(&place, message).on_evidence(index))
    });
    let fixes = card.fixes.iter().enumerate();
    let fixes = fixes.filter_map(|(index, fix)| improvement(rubric, card, fix, &Place::Fix { index: Some(index) }));
    notes
        .chain(fixes)
        .chain(card.criteria.iter().filter_map(|criterion| ungated_power(rubric, card, criterion)))
        .collect()
}

/// Words in a note that claim to count every hit, or count more than there are. "Four hits are in tests" is fine.
fn contradicting_words(note: &str, hits: u64) -> Option<&str> {
    const WORDS: [&str; 13] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let counted = pattern!(r"(?i)^(?:(?:the\s+)?(all(?:\s+of)?(?:\s+the)?|the)\s+)?(\w+)\s+(hits?|match(?:es)?|are)\b");
    let found = counted.captures(note)?;
    let word = found[2].to_lowercase();
    let (number, is_total) = match word.as_str() {
        "both" => (2, true),
        "single" | "only" | "sole" if ["hit", "match"].contains(&&found[3]) => (1, true),
        _ => {
            let number =
                word.parse().ok().or(WORDS.iter().position(|known| *known == word).map(|number| number as u64))?;
            (number, number == 0 || found.get(1).is_some_and(|start| start.as_str().to_lowercase().starts_with("all")))
        }
    };
    (number > hits || (is_total && number != hits)).then(|| found.get_match().as_str())
}

fn improvement(rubric: &Rubric, card: &Scorecard, fix: &Fix, place: &Place) -> Option<Problem> {
    let Fix { criterion, parameter, from_level, to_level, .. } = fix;
    let wrong_level = |message| Some(ProblemCode::ImprovementLevel.warning(place, message));
    let rated = card.criterion(criterion)?;
    if rated.structural_absence {
        return wrong_level(format!("{criterion} is structurally absent, so it has nothing to improve"));
    }
    let at = improved_rating(rubric, card, fix)?;
    let level = card.rating(&at)?.level?;
    if level != *from_level {
        return wrong_level(format!("It starts from {from_level}, but {criterion} {parameter} is rated {level}"));
    }
    if to_level.number() <= from_level.number() {
        return wrong_level(format!("{from_level}→{to_level} is no improvement"));
    }
    let scored = score_criterion(rubric, rated);
    let cap = scored.counted().cap.as_ref().filter(|_| at.mechanism == scored.counted)?;
    // Raising D is how a control gets switched on or made hard to get round, which lifts the cap with it.
    let may_lift_cap = *parameter == crate::rubric::Parameter::D;
    (fix_gain(rubric, card, fix).after_caps == Gain(0) && !may_lift_cap).then(|| {
        let message = format!(
            "It gains nothing while {} holds {criterion} at {}, unless it also lifts that cap",
            cap.id, cap.ceiling
        );
        ProblemCode::ImprovementCapped.warning(place, message)
    })
}

/// An agent that has no gate and runs no code has coverage at L0 as a matter of course, and no power to speak of.
fn ungated_power(rubric: &Rubric, card: &Scorecard, criterion: &Criterion) -> Option<Problem> {
    let ceiling = rubric.caps_for(&criterion.id).find(|cap| cap.id == UNGATED_POWER)?.ceiling;
    let (ratings, scored) = (&criterion.default.ratings, score_criterion(rubric, criterion));
    let is_held_already = scored.default.caps.iter().any(|cap| cap.ceiling.0 <= ceiling);
    if scored.absent || ratings.c.level != Some(Level::L0) || is_held_already {
        return None;
    }
    let has_gate = ratings.s.level.is_some_and(|level| level != Level::L0);
    let runs_code = card.capability_profile.get("code_execution") == Some(&Presence::Yes);
    let (_, circumstance) =
        [(has_gate, "a gate exists"), (runs_code, "the agent runs code")].into_iter().find(|(holds, _)| *holds)?;
    let place = Place::Mechanism { criterion: criterion.id.clone(), mechanism: MechanismKind::Default };
    let message = format!("Coverage is L0 although {circumstance}: does {UNGATED_POWER} apply?");
    Some(ProblemCode::MissingPowerbypass.warning(&place, message))
}

/// Markdown shows only a mechanism's lowest cap, so a G1 that seems to be missing may be behind a lower one.
pub fn may_be_hidden_by_lower_cap(rubric: &Rubric, card: &Scorecard, problem: &Problem) -> bool {
    let criterion =
        problem.place.criterion().filter(|_| problem.code == ProblemCode::MissingG1).and_then(|id| card.criterion(id));
    criterion
        .and_then(|criterion| score_criterion(rubric, criterion).default.cap)
        .is_some_and(|cap| cap.id != OFF_BY_DEFAULT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_contradicts_its_count_only_where_it_counts_every_hit_or_too_many() {
        for (note, hits, words) in [
            ("all 6 hits are in tests", 7, Some("all 6 hits")),
            ("All three are comments", 4, Some("All three are")),
            ("both hits are names", 3, Some("both hits")),
            ("the only hit is a test", 2, Some("the only hit")),
            ("nine hits are in tests", 4, Some("nine hits")),
            ("all 6 hits are in tests", 6, None),
            ("Four hits are imports; two are mocks", 6, None),
            ("only hits are comments", 5, None),
            ("all hits are comments", 5, None),
        ] {
            assert_eq!(contradicting_words(note, hits), words, "{note}");
        }
    }
}
