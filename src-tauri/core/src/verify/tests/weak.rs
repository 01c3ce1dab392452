//! Which citations are called weak, and which of those get a repair.

use super::*;

const LOOP: &str = r#"def runLoop(model):
    # TODO: stop after some steps
    while True:
        # Ask again.
        reply = model.ask()
        # Cut the reply at max_chars.
        show(reply[:max_chars])

def hub():
    """Example: load(trust_code=True)"""
    first(time_limit)
    # Twice.
    pause()
    second(time_limit)
"#;

#[test]
fn a_repair_is_offered_only_where_it_is_very_likely_right() {
    let mut audited = Audited::with(&[("loop.py", LOOP)]);
    for (finding, line, codes, repairs) in [
        ("Nothing ends the loop while it runs.", "2", &["note weak-citation"][..], &[][..]),
        ("The example sets trust_code.", "10", &["note weak-citation"], &[]),
        ("For example, remote code is loaded.", "10", &["warning weak-citation"], &[]),
        ("Nothing is checked.", "4", &["warning weak-citation"], &[]),
        ("It will ask again until max_chars is hit.", "4", &["warning weak-citation"], &[]),
        ("Calls end at time_limit.", "12", &["warning weak-citation"], &[]),
        ("Output is cut at max_chars.", "6", &["warning weak-citation"], &["loop.py:7"]),
        ("The model is trusted.", "4", &["warning weak-citation"], &[]),
        ("The reply is trusted.", "4", &["warning weak-citation"], &["loop.py:5"]),
        ("The model is trusted.", "8", &["warning weak-citation"], &[]),
        ("It shows at most max chars.", "8", &["warning weak-citation"], &["loop.py:7"]),
        ("Output ends at max_chars.", "5", &["warning weak-citation"], &["loop.py:7"]),
        ("The reply ends at max_chars.", "5", &["warning weak-citation"], &[]),
        ("A runaway runLoop never ends.", "3", &[], &[]),
    ] {
        let inspection = audited.claim(finding, citation("loop.py", line, ""));
        assert_eq!(inspection.codes(), codes, "{finding}");
        assert_eq!(inspection.repairs(), repairs, "{finding}");
    }
}

#[test]
fn a_commented_out_setting_shows_an_option_but_not_a_control_that_is_on() {
    let mut audited = Audited::with(&[("compose.yml", "app: {}\n# box:\n#   image: box\n# Enable it with care.\n")]);
    let commented_out = citation("compose.yml", "2-3", "box");
    assert_eq!(audited.claim("Code is isolated.", commented_out.clone()).codes(), ["warning weak-citation"]);

    audited.claim("It runs.", citation("agent.py", "1", "run"));
    let mut alt = Mechanism { label: "A box".into(), ..audited.criterion("C4").default.clone() };
    alt.ratings.s.evidence = vec![commented_out, citation("compose.yml", "4", "care")];
    audited.criterion("C4").alt = Some(alt);
    assert_eq!(audited.inspect(PUBLISHED).codes(), ["warning weak-citation", "note weak-citation"]);
}

#[test]
fn a_citation_that_fails_is_not_also_called_weak() {
    let mut audited = Audited::with(&[("loop.py", LOOP)]);
    assert_eq!(audited.claim("It runs.", citation("loop.py", "4", "absent")).codes(), ["error quote"]);
}
