//! What the reviewer says of the project as they read it: its kind, and which files they have read.

use super::*;
use crate::rubric::ProjectKind;

fn mark(work: Work<'_>, file: &str, read: bool) {
    work.edit(Edit::MarkRead { file: file.into(), read });
}

fn kind(work: Work<'_>) -> (Option<ProjectKind>, bool) {
    let view = work.view();
    (view.project_kind, view.sheet.tool_server)
}

#[test]
fn the_kind_of_project_and_the_tool_server_switch_agree() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    work.edit(Edit::ToolServer { is_tool_server: true });
    assert_eq!(kind(work), (Some(ProjectKind::ToolServer), true));
    work.edit(Edit::ProjectKind { project: Some(ProjectKind::Framework) });
    assert_eq!(kind(work.reaudit(&desk.sample_clone(), "v0.2.0")), (Some(ProjectKind::Framework), false));
    work.edit(Edit::ProjectKind { project: Some(ProjectKind::ToolServer) });
    assert_eq!(kind(work), (Some(ProjectKind::ToolServer), true));
    work.edit(Edit::ToolServer { is_tool_server: false });
    assert_eq!(kind(work), (None, false));
}

#[test]
fn two_kinds_clash_in_a_merge_and_one_is_taken() {
    let (kim, sam) = (Desk::of("Kim"), Desk::of("Sam"));
    let mine = kim.sample();
    let theirs = sam.work(mine.send_to(&sam).id);
    theirs.edit(Edit::ProjectKind { project: Some(ProjectKind::ToolServer) });
    mine.edit(Edit::ProjectKind { project: Some(ProjectKind::Framework) });
    assert_eq!(theirs.send_to(&kim).clashes[0].path, "sheet/project_kind");
    mine.handle().undo().unwrap();
    theirs.send_to(&kim);
    assert_eq!(kind(mine), (Some(ProjectKind::ToolServer), true));
}

#[test]
fn read_marks_are_merged_and_carried_where_the_file_is_unchanged() {
    let (kim, sam) = (Desk::of("Kim"), Desk::of("Sam"));
    let mine = kim.sample();
    mark(mine, "README.md", true);
    let theirs = sam.work(mine.send_to(&sam).id);
    theirs.handle().attach(&kim.sample_clone(), None).unwrap();
    mark(mine, "errand/agent.py", true);
    mark(theirs, "errand/memory.py", true);
    mark(theirs, "README.md", false);
    theirs.send_to(&kim);
    assert_eq!(mine.view().read_files, ["errand/agent.py", "errand/memory.py"]);
    assert_eq!(mine.reaudit(&kim.sample_clone(), "v0.2.0").view().read_files, ["errand/memory.py"]);
    assert_eq!(mine.refused(Edit::MarkRead { file: "no.py".into(), read: true }), "this commit has no file no.py");
}

#[test]
fn the_important_unread_files_become_one_limitation() {
    let (desk, repo) = (Desk::of("Kim"), TestRepo::empty());
    let tool = "import subprocess\n\n@mcp.tool()\ndef run(command):\n    subprocess.run(command, shell=True)\n";
    let files = ["app/cited.py", "app/read.py", "app/__one__.py", "app/two.py", "other/outside.py"];
    files.iter().for_each(|file| repo.write(file, tool));
    repo.commit(&[("agent.py", "run\n"), ("app/plain.py", "X = 1\n")]);
    let work = verification_of(&desk, &repo, |_| {});
    work.edit(Edit::Scope { paths: vec!["app".into()] });
    work.cite(&Place::Rating(rating("C4", Parameter::S)), "app/cited.py", "5", "");
    mark(work, "app/read.py", true);

    let unread = work.handle().unread_files(&Cancel::default()).unwrap();
    assert!(unread.iter().all(|it| it.tools == 1 && it.suggestions > 0), "{unread:?}");
    let mut files: Vec<_> = unread.into_iter().map(|it| it.file).collect();
    files.sort();
    work.edit(Edit::LimitUnread { files });
    let limitation = "The review did not examine `app/__one__.py` or `app/two.py`.";
    assert_eq!(work.card().limitations.last().unwrap(), limitation);
    assert_eq!(work.refused(Edit::LimitUnread { files: Vec::new() }), "no file is chosen");
}
