use super::*;
use crate::inventory::{AddedTool, Amendments, Anchor, ControlRole, MarkedControl};

fn anchor(name: &str, line: u32) -> Anchor {
    Anchor { name: name.into(), file: "errand/tools.py".into(), line }
}

fn mark(role: ControlRole, function: Anchor, marked: bool) -> Edit {
    Edit::MarkControl { control: MarkedControl { role, function }, marked }
}

fn add(name: &str, with_siblings: bool, added: bool) -> Edit {
    Edit::AddTool { tool: AddedTool { at: anchor(name, 3), with_siblings }, added }
}

fn strike(name: &str, line: u32, struck: bool) -> Edit {
    Edit::StrikeTool { tool: anchor(name, line), struck }
}

fn added_tools(work: Work<'_>) -> Vec<(String, bool)> {
    work.view().amendments.added.into_iter().map(|tool| (tool.at.name, tool.with_siblings)).collect()
}

#[test]
fn a_control_is_marked_once_for_each_role_and_line() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    for (role, line) in [(ControlRole::Gate, 3), (ControlRole::Gate, 9), (ControlRole::Logger, 3)] {
        work.edit(mark(role, anchor("check", line), true));
        work.edit(mark(role, anchor(" check ", line), true));
    }
    assert_eq!(work.view().amendments.controls.len(), 3);

    work.edit(mark(ControlRole::Gate, anchor("check", 9), false));
    assert_eq!(work.view().amendments.controls.len(), 2);
    assert_eq!(work.handle().undo().unwrap().label.unwrap(), "Unmark a gate");
    assert_eq!(work.handle().undo().unwrap().label.unwrap(), "Mark a logger");
    assert_eq!(work.view().amendments.controls.iter().map(|it| it.function.line).collect::<Vec<_>>(), [3, 9]);
}

#[test]
fn a_tool_is_known_by_its_name_and_file() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    work.edit(strike("shell", 3, true));
    work.edit(strike("shell", 8, true));
    assert_eq!(work.view().amendments.struck, [anchor("shell", 3)]);

    work.edit(add("shell", false, true));
    work.edit(add("shell", true, true));
    assert_eq!((added_tools(work), work.view().amendments.struck), (vec![("shell".into(), true)], vec![]));

    work.edit(strike("shell", 3, true));
    work.edit(strike("shell", 8, false));
    work.edit(add("shell", false, false));
    assert_eq!(work.view().amendments, Amendments::default());
}

#[test]
fn a_blank_name_and_a_model_are_refused() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    for edit in [mark(ControlRole::Gate, anchor(" ", 3), true), add("", false, true), strike("shell", 0, true)] {
        assert!(matches!(work.try_edit(edit), Outcome::Refused { remedy: Some(_), .. }));
    }
    let model = Author::Model { name: "a model".into(), is_blind: false };
    let outcome = work.handle().change(&"Add".into(), model, false, &Change::Edits(&[add("shell", false, true)]));
    assert!(matches!(outcome.unwrap(), Outcome::Refused { .. }));
    assert_eq!(work.view().amendments, Amendments::default());
}

#[test]
fn amendments_merge_as_sets_and_are_in_no_report() {
    let (mine, theirs) = (Desk::of("Kim"), Desk::of("Sam"));
    let work = mine.sample();
    work.edit(add("kept_tool", false, true));
    work.edit(add("taken_back", false, true));
    let copy = theirs.work(work.send_to(&theirs).id);
    for (side, own) in [(work, "mine"), (copy, "theirs")] {
        side.edit(add(own, false, true));
        side.edit(add("both", false, true));
    }
    copy.edit(add("taken_back", false, false));
    copy.edit(add("kept_tool", true, true));

    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);
    let expected = [("kept_tool", true), ("mine", false), ("both", false), ("theirs", false)];
    assert_eq!(added_tools(work), expected.map(|(name, with_siblings)| (name.to_owned(), with_siblings)));
    for (kind, text) in work.public_outputs() {
        assert_eq!(text.contains("kept_tool"), kind == ExportKind::Audit, "{kind:?}");
    }
}

#[test]
fn a_reaudit_follows_an_amendment_into_a_renamed_file() {
    let code = "def approve(call):\n    answer = input(f'Run {call}?')\n    return answer.strip() == 'yes'\n";
    let repo = TestRepo::with(&[("errand/tools.py", code)]);
    let desk = Desk::of("Kim");
    let work = desk.work(desk.library.start_audit(repo.path(), "HEAD", None).unwrap());
    work.edit(mark(ControlRole::Gate, anchor("approve", 1), true));
    work.edit(Edit::StrikeTool { tool: Anchor { file: "gone.py".into(), ..anchor("lost", 4) }, struck: true });
    repo.git(&["mv", "errand/tools.py", "errand/gate.py"]);
    repo.commit(&[("errand/gate.py", &format!("import os\n\n{}", code.replace("(call)", "(call, user)")))]);

    let carried = work.reaudit(repo.path(), "HEAD").view().amendments;
    assert_eq!(carried.controls[0].function, Anchor { file: "errand/gate.py".into(), ..anchor("approve", 3) });
    assert_eq!((&*carried.struck[0].file, carried.struck[0].line), ("gone.py", 4));
}

#[test]
fn the_page_has_the_picture_only_when_asked() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let has_picture = |kind: ExportKind, with_picture| {
        let export = work.handle().deliver(ExportOrder { request: kind.into(), with_picture }).unwrap();
        export.text.contains("Tool: run_command")
    };
    assert!(has_picture(ExportKind::Html, true));
    assert!(!has_picture(ExportKind::Html, false) && !has_picture(ExportKind::Markdown, true));
}
