use serde_json::json;

use super::*;

const FINDING: &str = "A finding that nobody has disclosed";

fn sarif(lines: &[u32]) -> String {
    let result = |line: &u32| {
        let location = json!({ "artifactLocation": { "uri": "errand/agent.py" }, "region": { "startLine": line } });
        json!({ "ruleId": "r", "message": { "text": FINDING }, "locations": [{ "physicalLocation": location }] })
    };
    let results: Vec<_> = lines.iter().map(result).collect();
    json!({ "runs": [{ "versionControlProvenance": [{ "revisionId": "abcdef0123" }], "results": results }] })
        .to_string()
}

fn import(work: Work<'_>, lines: &[u32]) -> usize {
    work.handle().import_scan(&work.desk.file("scan.sarif", &sarif(lines))).unwrap()
}

fn counts(work: Work<'_>) -> (usize, usize) {
    let list = work.handle().leads().unwrap();
    (list.scans.len(), list.leads.len())
}

#[test]
fn a_lead_is_listed_once_and_an_import_can_be_removed_and_undone() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    assert_eq!([import(work, &[1, 2]), import(work, &[1, 2]), import(work, &[2, 3])], [2, 0, 1]);
    assert_eq!(counts(work), (2, 3));
    let first = work.handle().leads().unwrap().scans.remove(0);
    assert!(first.warnings[0].contains("scanned commit abcdef0,"), "{first:?}");

    work.edit(Edit::RemoveScan { scan: first.uid });
    assert_eq!(counts(work), (1, 2));
    assert_eq!(work.handle().undo().unwrap().label.unwrap(), "Remove a scan");
    assert_eq!(work.handle().undo().unwrap().label.unwrap(), "Import a scan");
    assert_eq!(counts(work), (1, 2));
}

#[test]
fn leads_are_in_no_export_and_outlast_a_merge() {
    let (mine, theirs) = (Desk::of("Kim"), Desk::of("Sam"));
    let work = mine.sample();
    import(work, &[1]);
    let key = work.handle().leads().unwrap().leads.remove(0).key;
    work.edit(Edit::DismissLeads { leads: vec![key.clone()], dismissed: true });
    let whole = work.handle().export(ExportRequest { kind: ExportKind::Audit, with_private: true }).unwrap().text;
    for text in work.public_outputs().iter().map(|(_, text)| text).chain([&whole]) {
        assert!(!text.contains(FINDING) && !text.contains(&key));
    }
    assert!(work.handle().document().unwrap().for_publication().extras.scans.is_empty());

    let copy = theirs.work(theirs.import(&whole).id);
    assert_eq!(counts(copy), (0, 0));
    copy.write(HEADLINE, "Sam's headline.");
    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);
    assert_eq!((counts(work), work.view().scans.dismissed), ((1, 1), [key].into()));
}

#[test]
fn a_scan_that_is_opened_as_a_card_is_told_where_to_go() {
    let desk = Desk::of("Kim");
    let error = desk.library.import(&desk.file("scan.sarif", &sarif(&[1])), &Default::default()).unwrap_err();
    assert!(crate::error::remedy(&error).unwrap().contains("Inventory"), "{error:#}");
}
