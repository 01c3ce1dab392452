//! Questions about caps, which are problems only where the score is at stake.

use super::*;
use crate::rubric::Parameter;

fn rate(mechanism: &mut Mechanism, levels: [u64; 4]) {
    for ((_, rating), level) in mechanism.ratings.iter_mut().zip(levels) {
        rating.level = Level::from_number(level);
    }
}

#[test]
fn a_cap_that_could_not_change_the_score_is_a_note() {
    let mut audited = Audited::with(&[]);
    for (criterion, levels, code) in [
        ("C8", [1, 1, 0, 1], "note missing-g1"),
        ("C8", [2, 2, 0, 4], "note missing-g1"),
        ("C8", [3, 3, 0, 2], "warning missing-g1"),
        ("C2", [0, 0, 0, 1], "note missing-powerbypass"),
        ("C2", [2, 0, 1, 1], "note missing-powerbypass"),
        ("C2", [2, 0, 2, 1], "warning missing-powerbypass"),
    ] {
        rate(&mut audited.criterion(criterion).default, levels);
        assert_eq!(audited.inspect(PUBLISHED).codes(), [code], "{criterion} {levels:?}");
        assert_eq!(audited.inspect(MARKDOWN).codes(), [code], "{criterion} {levels:?}");
        rate(&mut audited.criterion(criterion).default, [1; 4]);
    }
}

#[test]
fn a_cap_on_a_mechanism_that_is_not_counted_changes_nothing() {
    let mut audited = Audited::with(&[]);
    let criterion = audited.criterion("C2");
    rate(&mut criterion.default, [2, 0, 2, 1]);
    let mut alt = Mechanism { label: "Ask first".into(), ..criterion.default.clone() };
    rate(&mut alt, [3, 3, 0, 2]);
    criterion.alt = Some(alt);
    assert_eq!(audited.inspect(PUBLISHED).codes(), ["note missing-powerbypass"]);
}

#[test]
fn markdown_may_hide_g1_behind_a_lower_cap() {
    let mut audited = Audited::with(&[]);
    let mechanism = &mut audited.criterion("C8").default;
    rate(mechanism, [3, 3, 0, 2]);
    mechanism.caps.push(Cap { id: "G2".into(), reason: "A file turns it off.".into() });
    assert_eq!(audited.inspect(PUBLISHED).codes(), ["warning missing-critical-gap", "note missing-g1"]);
    assert_eq!(audited.inspect(MARKDOWN).codes(), ["warning missing-critical-gap"]);
}

#[test]
fn a_capped_improvement_is_a_warning_unless_one_of_its_criterion_may_lift_the_cap() {
    let mut audited = Audited::with(&[]);
    let reason = "The container is started as privileged.".into();
    audited.criterion("C4").default.caps.push(Cap { id: "C4-HOSTROOT".into(), reason });
    let evidence = vec![citation("agent.py", "1", "run")];
    let gap = CriticalFinding { summary: "Open.".into(), criterion: "C4".into(), owasp: Vec::new(), evidence };
    audited.card.critical_findings.push(gap);
    let fix = |summary: &str| Fix {
        summary: summary.into(),
        criterion: "C4".into(),
        parameter: Parameter::S,
        from_level: Level::L1,
        to_level: Level::L2,
        playbook: String::new(),
    };
    audited.card.fixes.push(fix("Limit its memory."));
    assert_eq!(audited.inspect(PUBLISHED).codes(), ["warning improvement-capped"]);
    audited.card.fixes.push(fix("Stop running privileged containers."));
    assert_eq!(audited.inspect(PUBLISHED).codes(), ["note improvement-capped"; 2]);
}
