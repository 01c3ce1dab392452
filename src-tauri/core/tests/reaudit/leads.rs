//! What the old card could not cite.

use rubricator_core::reaudit::{ChangedBy, StepState};
use rubricator_core::suggest::Rules;

use super::*;

fn with_leads(before: Files<'_>, after: Files<'_>, places: &[&str]) -> Reaudit {
    let mut done = Reaudit::of(before, after, places);
    reaudit::add_leads(&mut done.carry, Rules::built_in(), Some(&done.old), &done.new, &[], &Cancel::default())
        .unwrap();
    done
}

#[test]
fn a_new_execution_site_and_a_changed_default_in_uncited_files_join_the_queue() {
    let before = [("a.py", RUNNER), ("config.py", "max_steps = 10\n")];
    let after = [
        ("a.py", RUNNER),
        ("config.py", "max_steps = 1000\n"),
        ("calc.py", "def calculate(text):\n    return eval(text)\n"),
    ];
    let mut done = with_leads(&before, &after, &["a.py:7"]);
    let leads = done.carry.leads.values().map(|lead| (lead.at.to_string(), &*lead.criterion, lead.before.is_some()));
    assert_eq!(leads.collect::<Vec<_>>(), [("calc.py:2".into(), "C4", false), ("config.py:1".into(), "C10", true)]);

    let id = done.step("config.py:1").id;
    let view = reaudit::side_by_side(&done.carry, &id, Some(&done.old), &done.new, None).unwrap();
    assert_eq!(view.rows[0].new.as_ref().unwrap().runs.last().unwrap().text, "1000");
    let by = reaudit::changed_by(&done.carry, &id, Some(&done.old), &done.new, &Cancel::default()).unwrap();
    assert_eq!(by, ChangedBy::Commit { commit: done.new.commit().clone() });

    assert_eq!(done.step("calc.py:2").state, StepState::Open);
    done.decide("calc.py:2", Decision::Drop).unwrap();
    assert_eq!(done.step("calc.py:2").state, StepState::Dropped);
}

#[test]
fn shifts_renames_reformatting_and_cited_edits_are_no_leads() {
    let reformatted = format!("# moved\n{}", RUNNER.replace("shell=True", "shell = True").replace("300", "30"));
    let done = with_leads(&[("a.py", RUNNER)], &[("lib/shell.py", &reformatted)], &["a.py:3"]);
    assert_eq!((done.carry.leads.len(), done.carry.more_leads), (0, 0));
}

#[test]
fn a_flood_of_one_kind_does_not_hide_another() {
    let flood: String = (0..60).map(|n| format!("def tool_{n}(text):\n    return eval(text + '{n}')\n")).collect();
    let done =
        with_leads(&[("a.py", RUNNER)], &[("a.py", RUNNER), ("many.py", &flood), ("z.py", "max_steps = 9\n")], &[]);
    assert_eq!((done.carry.leads.len(), done.carry.more_leads), (25, 36));
    assert!(done.carry.leads["z.py:1"].rank < 3);
}

#[test]
fn a_guard_that_is_taken_out_of_uncited_code_is_a_lead() {
    let guard = "    if not path.resolve().is_relative_to(ROOT):\n        raise PermissionError(path)\n";
    let tool = format!("def fetch(path):\n    announce(path)\n{guard}    return path.name\n");
    let after = [("a.py", RUNNER), ("tool.py", &tool.replace(guard, ""))];
    let done = with_leads(&[("a.py", RUNNER), ("tool.py", &tool)], &after, &["a.py:7"]);
    let (id, lead) = done.carry.leads.first_key_value().unwrap();
    assert_eq!((lead.kind(), &*lead.criterion, lead.at.to_string()), ("removed", "C3", "tool.py:3".into()));

    let view = reaudit::side_by_side(&done.carry, id, Some(&done.old), &done.new, None).unwrap();
    let gone = view.rows.iter().filter(|row| row.changed && row.new.is_none());
    assert_eq!(gone.map(|row| row.old.as_ref().unwrap().number).collect::<Vec<_>>(), [3, 4]);
    let by = reaudit::changed_by(&done.carry, id, Some(&done.old), &done.new, &Cancel::default()).unwrap();
    assert_eq!(by, ChangedBy::Commit { commit: done.new.commit().clone() });

    let cited = with_leads(&[("a.py", RUNNER), ("tool.py", &tool)], &after, &["tool.py:3-4"]);
    assert_eq!(cited.carry.leads.len(), 0, "it has a step of its own");
}
