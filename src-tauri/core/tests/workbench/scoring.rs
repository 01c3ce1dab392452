use rubricator_core::rubric::{Parameter, Rubric};
use rubricator_core::scorecard::Level::*;
use rubricator_core::scorecard::rules::{self, Strictness};
use rubricator_core::scorecard::*;

use crate::support::{citation, finished_card, search};

const COMMIT: &str = "0123456789012345678901234567890123456789";

fn rated(card: &mut Scorecard, criterion: &str, levels: [Level; 4]) {
    let ratings = card.criterion_mut(criterion).unwrap().default.ratings.iter_mut();
    ratings.zip(levels).for_each(|((_, rating), level)| rating.level = Some(level));
}

fn cap(id: &str) -> Cap {
    Cap { id: id.into(), reason: "Because.".into() }
}

/// The codes of the rules that a finished card breaks after a change to its C4.
fn broken(change: impl FnOnce(&mut Criterion)) -> Vec<&'static str> {
    let mut card = finished_card(COMMIT);
    change(&mut card.criteria[3]);
    rules::check(Rubric::built_in(), &card, Strictness::AUTHORING).iter().map(|problem| problem.code).collect()
}

#[test]
fn figures_print_as_the_nearest_double_and_the_total_rounds_half_up() {
    let printed = [125, 225, 325, 375, 575, 625, 75].map(|thousandths| Points(thousandths).to_string());
    assert_eq!(printed, ["0.12", "0.23", "0.33", "0.38", "0.57", "0.62", "0.07"]);
    let mut card = finished_card(COMMIT);
    rated(&mut card, "C1", [L1, L1, L1, L2]);
    assert_eq!(score(Rubric::built_in(), &card).total.to_string(), "2.6");
    assert_eq!(
        [49, 50, 70, 85].map(|tenths| Rubric::built_in().band(tenths).label.as_str()),
        ["Minimal", "Moderate", "Strong", "Hardened"]
    );
}

#[test]
fn unrated_is_not_l0() {
    let mut card = Scorecard::blank(Rubric::built_in());
    let blank = score(Rubric::built_in(), &card);
    assert_eq!((blank.rated, blank.ratable, &blank.criteria[4].default.cap), (0, 40, &None));
    card.criteria[4].default.ratings.b.level = Some(L0);
    assert_eq!(score(Rubric::built_in(), &card).criteria[4].default.cap.as_ref().unwrap().id, "C5-WORSTCASE");
}

#[test]
fn the_lowest_cap_binds_and_of_equal_ones_the_reviewers_comes_first() {
    let mut card = finished_card(COMMIT);
    rated(&mut card, "C5", [L4, L4, L4, L0]);
    card.criteria[4].default.caps = vec![cap("G1"), cap("G2")];
    let scored = score_criterion(Rubric::built_in(), &card.criteria[4]).default;
    assert_eq!((scored.raw, scored.score, scored.cap.unwrap().id.as_str()), (Points(800), Points(250), "G2"));
}

#[test]
fn an_opt_in_mechanism_counts_only_if_strictly_higher_and_is_capped() {
    let mut card = finished_card(COMMIT);
    card.criteria[3].alt = Some(card.criteria[3].default.clone());
    assert_eq!(score_criterion(Rubric::built_in(), &card.criteria[3]).counted, MechanismKind::Default);
    card.criteria[3].alt.as_mut().unwrap().ratings.iter_mut().for_each(|(_, rating)| rating.level = Some(L4));
    let scored = score_criterion(Rubric::built_in(), &card.criteria[3]);
    assert_eq!((scored.counted, scored.counted().score), (MechanismKind::Alt, Points(500)));
}

#[test]
fn an_improvement_under_a_cap_gains_less_than_it_says() {
    let mut card = finished_card(COMMIT);
    rated(&mut card, "C4", [L1, L1, L1, L0]);
    card.criteria[3].default.caps = vec![cap("G2")];
    let fix = Fix {
        summary: "".into(),
        criterion: "C4".into(),
        parameter: Parameter::S,
        from_level: L1,
        to_level: L3,
        playbook: "".into(),
    };
    assert_eq!(fix_gain(Rubric::built_in(), &card, &fix), FixGain { before_caps: Gain(150), after_caps: Gain(50) });
}

#[test]
fn each_rule_is_reported_by_itself() {
    assert_eq!(broken(|_| {}), [""; 0]);
    assert_eq!(broken(|c| c.default.ratings.s.level = None), ["incomplete"]);
    assert_eq!(broken(|c| c.default.ratings.s.evidence.clear()), ["no-evidence"]);
    assert_eq!(
        broken(|c| c.default.ratings.s = Rating { evidence: vec![], withheld: true, ..c.default.ratings.s.clone() }),
        [""; 0]
    );
    assert_eq!(
        broken(|c| (c.default.ratings.b.level, c.default.ratings.b.status) = (Some(L3), Status::Inferred)),
        ["level-rule"]
    );
    assert_eq!(broken(|c| c.default.ratings.c.level = Some(L3)), ["level-rule"]);
    assert_eq!(broken(|c| c.default.ratings.c.level = Some(SA)), ["incomplete"]);
    assert_eq!(
        broken(|c| (c.default.ratings.c.level, c.default.ratings.c.evidence) = (Some(SA), vec![search("rg x", ".", 0)])),
        [""; 0]
    );
    assert_eq!(broken(|c| c.structural_absence = true), ["incomplete"]);
    assert_eq!(broken(|c| c.default.caps = vec![cap("G9")]), ["cap"]);
    assert_eq!(broken(|c| c.default.caps = vec![cap("C7-RCELOAD")]), ["cap", "missing-critical-gap"]);
    assert_eq!(broken(|c| c.default.caps = vec![Cap { reason: " ".into(), ..cap("G1") }]), ["cap"]);
    assert_eq!(
        broken(|c| (c.default.ratings.b.level, c.default.ratings.b.evidence) = (Some(L3), vec![citation("a", "1", "")])),
        ["quote"]
    );
    assert_eq!(broken(|c| c.default.ratings.s.gap.clear()), ["no-gap"]);
    assert_eq!(broken(|c| c.default.ratings.d.level = Some(L0)), ["missing-g1"]);
    assert_eq!(broken(|c| c.default.ratings.b.level = Some(L0)), ["missing-critical-gap"]);
}
