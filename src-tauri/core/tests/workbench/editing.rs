use rubricator_core::formats;
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Severity, prose};
use rubricator_core::store::EditLabel;
use rubricator_core::store::merge::{Choices, MergeSide};
use rubricator_core::workbench::{ExportKind, Workbench};

use crate::Desk;
use crate::support::TestRepo;

#[test]
fn the_sample_is_a_finished_audit_whose_evidence_holds() {
    let (desk, id) = Desk::with_sample();
    let checked = desk.bench.checks(id).unwrap().checked;
    assert_eq!(checked.problems.iter().find(|problem| problem.severity == Severity::Error), None);
    assert!(checked.citations.ok > 50 && checked.searches.ok > 2 && checked.citations.unchecked == 0);
    assert!(!desk.bench.prepare_export(id, ExportKind::Markdown.into()).unwrap().is_draft);
}

#[test]
fn a_new_audit_has_its_header_filled_in_and_no_token() {
    let repo = TestRepo::with(&[("app/package.json", r#"{"version": "1.2.0", "description": "An agent"}"#)]);
    repo.git(&["remote", "add", "origin", "https://me:TOKEN@gitlab.com/group/sub/agent.git"]);
    let desk = Desk::new();
    let id = desk.bench.start_audit(&repo.path().join("app"), "main", None).unwrap();
    let card = desk.sheet(id).card;
    let header = [&card.name, &card.repo_url, &card.subpath, &card.version, &card.description];
    assert_eq!(header, ["agent", "https://gitlab.com/group/sub/agent", "app", "1.2.0", "An agent"]);
    assert_eq!(desk.bench.find_audit(repo.path(), "HEAD").unwrap(), Some(id));

    desk.edit(id, |sheet| sheet.card.repo_url = "https://me:TOKEN@example.org/o/r".into());
    let stored = std::fs::read(desk.home.path().join("audits.sqlite")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains("TOKEN"));
    let export = desk.bench.prepare_export(id, ExportKind::Markdown.into()).unwrap();
    assert!(export.is_draft && export.text.to_lowercase().contains("draft"));
}

#[test]
fn undo_and_redo_survive_a_restart_and_typing_is_one_step() {
    let (mut desk, id) = Desk::with_sample();
    let original = desk.sheet(id);
    desk.edit(id, |sheet| sheet.card.limitations.clear());
    for text in ["a", "ab", "abc"] {
        let (before, mut after) = (desk.sheet(id), desk.sheet(id));
        after.card.headline = text.into();
        let typing = EditLabel { label: "Type".into(), gesture: Some("one run".into()) };
        desk.bench.edit(id, &typing, &before, &after, &Choices::new()).unwrap();
    }
    let edited = desk.sheet(id);

    desk.restart();
    assert_eq!([0; 3].map(|_| desk.bench.undo(id).unwrap()), [Some("Type".into()), Some("Edit".into()), None]);
    assert_eq!(desk.sheet(id), original);
    desk.restart();
    while desk.bench.redo(id).unwrap().is_some() {}
    assert_eq!(desk.sheet(id), edited);

    desk.bench.undo(id).unwrap();
    desk.edit(id, |sheet| sheet.tool_server = true);
    assert_eq!(desk.bench.redo(id).unwrap(), None);
}

#[test]
fn two_windows_keep_separate_edits_and_are_shown_a_clash() {
    let (desk, id) = Desk::with_sample();
    let (other, stale) = (Workbench::open(desk.home.path()).unwrap(), desk.sheet(id));
    desk.edit(id, |sheet| (sheet.card.headline, sheet.card.name) = ("First".into(), "Renamed".into()));

    let mut after = stale.clone();
    (after.card.headline, after.card.version) = ("Second".into(), "9".into());
    let clashes = other.edit(id, &"Edit".into(), &stale, &after, &Choices::new()).unwrap().clashes;
    assert_eq!(
        clashes.iter().map(|clash| (clash.path.as_str(), clash.theirs.as_str())).collect::<Vec<_>>(),
        [("card/headline", Some("First"))]
    );
    assert_eq!(desk.sheet(id).card.headline, "First");

    other.edit(id, &"Edit".into(), &stale, &after, &[("card/headline".into(), MergeSide::Both)].into()).unwrap();
    let card = desk.sheet(id).card;
    assert_eq!([card.headline, card.name, card.version], ["Second First", "Renamed", "9"]);
}

#[test]
fn awkward_typed_text_is_shown_as_typed_and_reads_back_from_every_format() {
    let (desk, id) = Desk::with_sample();
    let typed = "# a | b `c` <script>x</script> ![i](u)\n- next (verified) — [a.py:1](https://x)) **b** \\";
    desk.edit(id, |sheet| {
        sheet.card.for_each_prose(|_, text| *text = if text.is_empty() { String::new() } else { typed.into() })
    });
    let prose_of = |mut card: rubricator_core::scorecard::Scorecard| {
        let mut all = Vec::new();
        card.for_each_prose(|place, text| all.push((place.to_string(), text.clone())));
        all
    };
    for kind in [ExportKind::Markdown, ExportKind::Json] {
        let reading = formats::read(Rubric::built_in(), desk.export(id, kind).as_bytes()).unwrap();
        assert_eq!(prose_of(prose::card_to_typed(&reading.card)), prose_of(desk.sheet(id).card), "{kind:?}");
    }
    let page = desk.export(id, ExportKind::Html);
    assert!(
        page.contains("# a | b <code>c</code> &lt;script&gt;x&lt;/script&gt; ![i](u)\n- next")
            && !page.contains("<script")
    );
    assert_eq!(page.matches("<table>").count(), 2);
    assert!(page.contains("<svg") && page.contains(r#"<span class="keyword">if</span>"#));
}
