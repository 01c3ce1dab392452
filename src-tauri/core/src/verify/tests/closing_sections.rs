//! The evidence of critical gaps, the safest setup, and the card's id.

use super::*;

const OPTIONS: &str = "def main(max_steps=20, dry_run=False):\n    sandbox = None\n";

fn with_step(how: &str, source: SetupSource, evidence: Vec<Evidence>) -> Audited {
    let step = |how: &str, source, evidence| SetupStep {
        setup: "A step".into(),
        how: how.into(),
        gives_you: "Safety".into(),
        criterion: "C4".into(),
        source,
        evidence,
    };
    let steps = vec![step(how, source, evidence), step("Use a spare machine", SetupSource::Operator, Vec::new())];
    let mut audited = Audited::with(&[("cli.py", OPTIONS)]);
    audited.card.safe_setup = Some(SafeSetup { intro: "Little ships on.".into(), steps, ..Default::default() });
    audited
}

#[track_caller]
fn assert_error_only_while_authoring(audited: &Audited, code: &str) {
    assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), [format!("error {code}")]);
    assert_eq!(audited.inspect(PUBLISHED).codes(), [format!("warning {code}")]);
}

#[test]
fn a_critical_gap_needs_evidence() {
    let mut audited = Audited::with(&[]);
    let gap = CriticalFinding { summary: "Open.".into(), criterion: "C4".into(), ..Default::default() };
    audited.card.critical_findings.push(gap);
    assert_error_only_while_authoring(&audited, "gap-evidence");
    assert_eq!(audited.inspect(MARKDOWN).codes(), ["warning gap-evidence"]);
    audited.card.critical_findings[0].evidence.push(search("rg -n sandbox", ".", 0));
    assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), NOTHING);
}

#[test]
fn a_default_or_an_option_needs_a_citation_where_the_source_is_known() {
    for source in [SetupSource::Default, SetupSource::OptIn] {
        let audited = with_step("Switch it on", source, Vec::new());
        assert_error_only_while_authoring(&audited, "setup-evidence");
        assert_eq!(audited.inspect(MARKDOWN).codes(), NOTHING);
    }
}

#[test]
fn a_step_never_has_a_search() {
    let evidence = vec![citation("cli.py", "1", "main"), search("rg -n docker", ".", 0)];
    let audited = with_step("Use a container", SetupSource::Operator, evidence);
    assert_error_only_while_authoring(&audited, "setup-evidence");
    assert_eq!(audited.inspect(MARKDOWN).checked.problems[0].evidence, Some(1));
}

#[test]
fn a_name_in_backticks_must_be_in_the_cited_lines() {
    let how = "Pass `--dry-run`, `max_steps=5` and `sandbox`";
    let mut audited = with_step(how, SetupSource::OptIn, vec![citation("cli.py", "1", "main")]);
    let inspection = audited.inspect(Strictness::AUTHORING);
    assert_eq!(inspection.codes(), ["warning setup-name"]);
    assert_eq!(inspection.messages(), ["`sandbox` is not in the lines that the step cites"]);

    assert_eq!(audited.inspect_without_clone().codes(), NOTHING, "a quote is only a part of its lines");
    capture_citations(&mut audited.card, &audited.snapshot);
    assert_eq!(audited.inspect_without_clone().messages(), inspection.messages());

    audited.card.safe_setup.as_mut().unwrap().steps[0].evidence.push(citation("cli.py", "2", "sandbox"));
    assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), NOTHING);
}

#[test]
fn a_name_in_a_step_that_cites_nothing_is_a_note() {
    let audited = with_step("Start it under `firejail`", SetupSource::Operator, Vec::new());
    assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), ["note setup-name"]);
}

#[test]
fn an_introduction_has_at_most_three_sentences() {
    let mut audited = with_step("Use a container", SetupSource::Operator, Vec::new());
    for (intro, codes) in [
        ("One. Two! Three?", &[][..]),
        ("It runs tools, e.g. a shell (cf. v1.2 of a.py). Set `a. b. c.` first. Then stop", &[]),
        ("One. Two. Three. Four", &["warning setup-intro"]),
        ("One (or so.) \"Two.\" **Three.** `four` too.", &["warning setup-intro"]),
    ] {
        audited.card.safe_setup.as_mut().unwrap().intro = intro.into();
        assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), codes, "{intro}");
    }
}

#[test]
fn an_id_has_only_lower_case_letters_digits_and_hyphens() {
    let mut audited = Audited::with(&[]);
    for id in ["Tiny", "my_agent", "my agent", "café", "a/b", " "] {
        audited.card.id = id.into();
        assert_error_only_while_authoring(&audited, "invalid-id");
    }
    for id in ["my-agent-2", ""] {
        audited.card.id = id.into();
        assert_eq!(audited.inspect(Strictness::AUTHORING).codes(), NOTHING);
    }
}
