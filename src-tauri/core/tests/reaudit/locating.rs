//! Where a citation goes, case by case.

use rubricator_core::reaudit::Surroundings;

use super::*;

/// What becomes of some lines of `RUNNER` when `a.py` is rewritten.
fn after_rewrite(lines: &str, after: &str) -> String {
    let place = format!("a.py:{lines}");
    Reaudit::of(&[("a.py", RUNNER)], &[("a.py", after)], &[&place]).outcome(&place)
}

fn after_tree(lines: &str, others: Files<'_>, after: Files<'_>) -> String {
    let place = format!("a.py:{lines}");
    Reaudit::of(&[&[("a.py", RUNNER)], others].concat(), after, &[&place]).outcome(&place)
}

fn part(first: usize, last: usize) -> String {
    RUNNER.split_inclusive('\n').take(last).skip(first - 1).collect()
}

#[test]
fn standing_text_is_same_or_moved_whatever_the_line_ends() {
    assert_eq!(after_rewrite("7", &format!("{RUNNER}# the end\n")), "same a.py:7");
    assert_eq!(after_rewrite("6-8", &format!("# header\n{RUNNER}").replace('\n', "\r\n")), "moved a.py:7-9");
}

#[test]
fn a_repeated_line_stays_with_its_own_function() {
    let swapped = [part(1, 4), part(10, 13), "\n".into(), part(5, 8)].concat();
    assert_eq!(after_rewrite("8", &swapped), "moved a.py:13");
    assert_eq!(after_rewrite("13", &swapped), "moved a.py:8");
}

#[test]
fn a_twin_does_not_stand_in_for_a_line_that_was_removed() {
    assert_eq!(after_rewrite("8", &[part(1, 4), part(10, 13)].concat()), "gone");
    assert_eq!(after_rewrite("8", &RUNNER.replacen("return result", "return result.stdout", 1)), "edited a.py:8");
}

#[test]
fn a_line_doubled_in_place_is_ambiguous() {
    assert_eq!(after_rewrite("7", &[part(1, 7), part(7, 13)].concat()), "ambiguous [a.py:7] [a.py:8]");
}

#[test]
fn a_copy_in_a_new_function_leaves_the_original_where_it_is() {
    let copy = part(5, 9).replace("run_command", "run_again");
    assert_eq!(after_rewrite("7", &[part(1, 4), copy, part(5, 13)].concat()), "moved a.py:12");
}

#[test]
fn an_edit_is_followed_even_when_a_formatter_wraps_the_line() {
    assert_eq!(after_rewrite("3", &RUNNER.replace("300", "30")), "edited a.py:3");
    let wrapped = RUNNER.replace("(command, shell=True)", "(\n        command,\n        shell=False,\n    )");
    assert_eq!(after_rewrite("7", &wrapped), "edited a.py:7-10");
    assert_eq!(
        after_rewrite("6-8", &[part(1, 6), "    log(command)\n".into(), part(7, 13)].concat()),
        "edited a.py:6-9"
    );
}

#[test]
fn a_line_replaced_by_an_unlike_one_is_edited() {
    assert_eq!(after_rewrite("6", &RUNNER.replacen("check_allowed(command)", "pass", 1)), "edited a.py:6");
}

#[test]
fn a_guard_that_was_commented_out_is_edited() {
    assert_eq!(after_rewrite("6", &RUNNER.replacen("check_allowed", "# check_allowed", 1)), "edited a.py:6");
}

#[test]
fn a_rename_is_followed_far_below_half_alike() {
    let more: String = (0..30).map(|n| format!("SETTING_{n} = load_setting({n})\n")).collect();
    assert_eq!(after_tree("8", &[], &[("lib/shell.py", &format!("{more}{RUNNER}"))]), "moved lib/shell.py:38");
    let edited = format!("{more}{}", RUNNER.replace("True", "False"));
    assert_eq!(after_tree("7", &[], &[("lib/shell.py", &edited)]), "edited lib/shell.py:37");
}

#[test]
fn a_function_is_followed_into_another_file() {
    let (rest, util) = ([part(1, 4), part(10, 13)].concat(), "def helper():\n    pass\n");
    let moved = format!("{util}\n{}", part(5, 8));
    for (line, expected) in [("5", "moved util.py:4"), ("7", "moved util.py:6"), ("8", "moved util.py:7")] {
        assert_eq!(after_tree(line, &[("util.py", util)], &[("a.py", &rest), ("util.py", &moved)]), expected);
    }
    let edited = moved.replace("True", "False");
    assert_eq!(after_tree("7", &[("util.py", util)], &[("a.py", &rest), ("util.py", &edited)]), "edited util.py:6");
}

#[test]
fn a_sibling_that_always_had_the_text_is_not_where_it_went() {
    let sibling = format!("{RUNNER}\ndef only_in_b():\n    return other_thing()\n");
    assert_eq!(after_tree("7", &[("b.py", &sibling)], &[("b.py", &format!("# touched\n{sibling}"))]), "gone");
    assert_eq!(after_tree("7", &[("b.py", &sibling)], &[("lib/c.py", &sibling)]), "gone");
}

#[test]
fn a_new_tool_with_the_same_call_is_only_a_candidate() {
    let other = RUNNER.replace("run_command", "deploy").replace("read_file", "fetch").replace("check_allowed", "log");
    let other = other + &(0..9).map(|n| format!("STAGE_{n} = stage({n})\n")).collect::<String>();
    assert_eq!(after_tree("7", &[], &[("deploy.py", &other)]), "ambiguous [deploy.py:7]");
}

#[test]
fn an_import_that_another_file_gains_has_not_moved_there() {
    let import = "from subprocess import check_output\n";
    let (before, test) = (format!("import os\n{import}{RUNNER}"), format!("import json\n{import}"));
    let done = Reaudit::of(&[("a.py", &before)], &[("a.py", RUNNER), ("check.py", &test)], &["a.py:2"]);
    assert_eq!(done.outcome("a.py:2"), "ambiguous [check.py:2]");
}

#[test]
fn a_lone_variable_moves_to_another_file_unless_it_is_boilerplate() {
    let logger = "logger = logging.getLogger(__name__)\n";
    let before = [("a.py", &*format!("{logger}\n{RUNNER}")), ("b.py", logger)];
    let after = [("a.py", &*part(5, 13)), ("b.py", logger), ("c.py", &format!("{logger}\n{}", part(3, 3)))];
    let done = Reaudit::of(&before, &after, &["a.py:1", "a.py:5"]);
    assert_eq!([done.outcome("a.py:1"), done.outcome("a.py:5")], ["ambiguous [c.py:1]", "moved c.py:3"]);
}

#[test]
fn a_file_copied_to_two_places_is_ambiguous() {
    assert_eq!(after_tree("7", &[], &[("x.py", RUNNER), ("y.py", RUNNER)]), "ambiguous [x.py:7] [y.py:7]");
}

#[test]
fn standing_text_is_flagged_when_its_block_changed() {
    let surroundings = |before: &str, after: &str, file: &str, line: u32| {
        let place = format!("{file}:{line}");
        carried(&Reaudit::of(&[(file, before)], &[(file, after)], &[&place]).carry, &place).surroundings
    };
    let python = |after: &str| surroundings(RUNNER, after, "a.py", 7);
    assert_eq!(python(&RUNNER.replacen("    check_allowed(command)\n", "", 1)), Surroundings::Changed);
    assert_eq!(python(&[part(1, 5), part(7, 7), part(6, 6), part(8, 13)].concat()), Surroundings::Changed);
    assert_eq!(python(&[part(1, 4), "'''\n".into(), part(5, 8), "'''\n".into()].concat()), Surroundings::Changed);
    assert_eq!(python(&RUNNER.replace("    result = sub", "\n    # why\n    result = sub")), Surroundings::Unchanged);
    assert_eq!(python(&RUNNER.replace("open(path)", "open(path, 'rb')")), Surroundings::Unchanged);

    let compose = "web:\n  image: web\nsandbox:\n  image: box\n  user: nobody\n";
    let yaml = |after: &str| surroundings(compose, after, "compose.yml", 5);
    assert_eq!(yaml(&format!("{compose}  privileged: true\n")), Surroundings::Changed);
    assert_eq!(yaml(&compose.replace("image: web", "image: site")), Surroundings::Unchanged);
}

#[test]
fn a_minified_line_and_a_file_of_one_repeated_line_are_handled() {
    let (minified, repeated) = ("run(a,b);".repeat(100_000), "item\n".repeat(30_000));
    let after = [("a.js", &*format!("\n{minified}stop();")), ("list.txt", &format!("first\n{repeated}last\n"))];
    let done = Reaudit::of(&[("a.js", &minified), ("list.txt", &repeated)], &after, &["a.js:1", "list.txt:9000"]);
    assert_eq!(done.outcome("a.js:1"), "edited a.js:2");
    assert!(done.outcome("list.txt:9000").starts_with("ambiguous [list.txt:9000]"));
    let view = reaudit::side_by_side(&done.carry, &done.step("a.js:1").id, Some(&done.old), &done.new, None).unwrap();
    assert!(serde_json::to_string(&view).unwrap().len() < 10_000);
}

#[test]
fn lines_that_never_existed_are_unchecked() {
    assert_eq!(after_rewrite("99", RUNNER), "unchecked");
    assert_eq!(after_rewrite("0", RUNNER), "unchecked");
}

#[test]
fn a_cancelled_carry_stops() {
    let done = Reaudit::of(&[("a.py", RUNNER)], &[("b.py", RUNNER)], &["a.py:7"]);
    let cancel = Cancel::default();
    cancel.cancel();
    let error = reaudit::carry(&done.carry.old_card, Some(&done.old), &done.new, &cancel).unwrap_err();
    assert_eq!(error.to_string(), "cancelled");
}

#[test]
fn renames_are_told_apart_among_many_replaced_files() {
    let file = |path: String, own: &str| (path, format!("{RUNNER}\ndef {own}():\n    return {own}_value()\n"));
    let crowd = |side: &'static str| (0..100).map(move |n| file(format!("{side}/{side}{n}.py"), &format!("{side}{n}")));
    let reworked: String = (0..12).map(|n| format!("setting_number_{n} = load_setting_from_file({n})\n")).collect();
    let before: Vec<_> =
        crowd("old").chain([file("old/kept.py".into(), "first"), ("old/moved.py".into(), reworked.clone())]).collect();
    let after: Vec<_> = crowd("new")
        .chain([file("new/kept.py".into(), "second"), ("new/z.py".into(), format!("import os\n{reworked}"))])
        .collect();
    fn borrowed(files: &[(String, String)]) -> Vec<(&str, &str)> {
        files.iter().map(|(path, content)| (path.as_str(), content.as_str())).collect()
    }
    let done =
        Reaudit::of(&borrowed(&before), &borrowed(&after), &["old/kept.py:7", "old/moved.py:3", "old/old5.py:7"]);
    assert_eq!(done.outcome("old/kept.py:7"), "moved new/kept.py:7", "by its name");
    assert_eq!(done.outcome("old/moved.py:3"), "moved new/z.py:4", "by its lines");
    assert!(!carried(&done.carry, "old/old5.py:7").status.holds(), "a hundred files fit equally well");
}

#[test]
fn a_path_with_a_leading_dot_is_carried_like_any_other() {
    let after = format!("import os\n{RUNNER}");
    let done = Reaudit::of(
        &[("a.py", RUNNER), ("b.py", "b = 1\n")],
        &[("a.py", &after), ("b.py", "b = 1\n")],
        &["./a.py:7", "./b.py:1"],
    );
    let outcomes: Vec<_> = done.carry.citations.values().map(outcome).collect();
    assert_eq!(outcomes, ["moved a.py:8", "same b.py:1"]);
}
