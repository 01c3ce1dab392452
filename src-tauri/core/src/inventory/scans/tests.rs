use serde_json::{Value, json};

use super::read::MOST_LEADS;
use super::*;
use crate::error::remedy;
use crate::test_support::TestRepo;

fn scan(runs: Value) -> Scan {
    read_sarif("scan.sarif", json!({ "version": "2.1.0", "runs": runs }).to_string().as_bytes()).unwrap()
}

fn at(uri: &str, line: usize) -> Value {
    let location = json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": line } });
    json!({ "ruleId": "r", "message": { "text": "m" }, "locations": [{ "physicalLocation": location }] })
}

fn brief(lead: &ScanLead) -> String {
    let lines = lead.lines.map(|lines| format!(":{lines}")).unwrap_or_default();
    let path = lead.path.as_deref().unwrap_or("-");
    format!("{} {} {:?} {path}{lines} {}", lead.scanner, lead.rule, lead.level, lead.message)
}

#[test]
fn rules_messages_and_files_are_found_by_id_or_by_index() {
    let by_index = json!({
        "tool": { "driver": { "name": "Indexed" }, "extensions": [{ "rules": [{
            "id": "py/injection",
            "defaultConfiguration": { "level": "error" },
            "messageStrings": { "flow": { "text": "{{{0}}} comes from [a value](1), in calls[name](2)" } },
        }] }] },
        "originalUriBaseIds": { "SRC": { "uri": "src/", "uriBaseId": "ROOT" }, "ROOT": { "uri": "file:///C:/ci/" } },
        "artifacts": [{ "location": { "uri": "my%20tools.py", "uriBaseId": "SRC" } }],
        "results": [{
            "rule": { "index": 0, "toolComponent": { "index": 0 } },
            "message": { "id": "flow", "arguments": ["command"] },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "index": 0 }, "region": { "startLine": 3, "endLine": 5 },
            } }],
        }],
    });
    let by_id = json!({
        "tool": { "driver": { "name": "Named", "rules": [
            { "id": "G1", "defaultConfiguration": { "level": "error" } },
            { "id": "G2", "defaultConfiguration": { "level": "note" }, "shortDescription": { "text": "Weak hash" } },
        ] } },
        "results": [
            { "ruleId": "G2", "ruleIndex": 0, "message": {}, "locations": null },
            { "ruleId": "G3", "ruleIndex": -1, "message": { "text": "Package: a\nVersion: {0}" }, "locations": [
                { "physicalLocation": { "artifactLocation": { "uri": ".\\a\\..\\go.mod" }, "region": { "startLine": 0 } } },
            ] },
            { "ruleId": "G1", "kind": "pass" },
            { "ruleId": "G1", "baselineState": "absent" },
        ],
    });
    let leads = scan(json!([by_id, { "results": null }, by_index])).leads;
    let expected = [
        "Indexed py/injection Error C:/ci/src/my tools.py:3-5 {command} comes from a value, in calls[name](2)",
        "Named G3 Warning go.mod Package: a Version: {0}",
        "Named G2 Note - Weak hash",
    ];
    assert_eq!(leads.iter().map(brief).collect::<Vec<_>>(), expected);
}

#[test]
fn suppressed_leads_come_last_and_secrets_are_masked() {
    let with = |rule, suppression| json!({ "ruleId": rule, "suppressions": [suppression] });
    let secret = json!({ "ruleId": "key", "message": { "text": "Found password = 'hunter2hunter2'" } });
    let results = [with("off", json!({ "kind": "inSource" })), with("on", json!({ "status": "rejected" })), secret];
    let leads = scan(json!([{ "results": results }])).leads;
    let states: Vec<_> = leads.iter().map(|lead| (&*lead.rule, lead.is_suppressed)).collect();
    assert_eq!(states, [("on", false), ("key", false), ("off", true)]);
    assert!(leads[1].message.starts_with("Found password") && !leads[1].message.contains("hunter2"));
}

#[test]
fn a_scan_is_the_same_however_it_was_saved() {
    let text = format!("\u{feff}{:#}", json!({ "runs": [{ "results": [at("é.py", 1)] }] })).replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(read_sarif("other", bytes).unwrap().uid(), scan(json!([{ "results": [at("é.py", 1)] }])).uid());
    }
}

#[test]
fn past_the_limit_the_gravest_are_kept() {
    let mut results: Vec<_> = (1..=MOST_LEADS + 1).map(|line| at("a.py", line)).collect();
    results.push(json!({ "ruleId": "grave", "level": "error" }));
    let scan = scan(json!([{ "results": results }]));
    assert_eq!((scan.leads.len(), scan.left_out, &*scan.leads[0].rule), (MOST_LEADS, 2, "grave"));
}

#[test]
fn bad_input_has_a_cause_and_a_remedy() {
    for (text, cause) in [
        (" ", "is empty"),
        ("Scanning 3 files", "not valid JSON"),
        (r#"{"runs": [{"res"#, "cut short"),
        (r#"{"results": []}"#, "has no \"runs\""),
        (r#"{"version": "1.0.0", "runs": []}"#, "SARIF 1.0.0"),
        (r#"{"runs": [{"results": [{"ruleId": 7}]}]}"#, "runs[0].results[0].ruleId"),
        (r#"{"runs": []} {"runs": []}"#, "more follows"),
        (r#"{"runs": [{"results": []}]}"#, "no findings"),
        (r#"{"runs": [{"invocations": [{"executionSuccessful": false}]}]}"#, "run failed"),
    ] {
        let error = read_sarif("x", text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause) && remedy(&error).is_some(), "{text}: {error}");
    }
}

#[test]
fn paths_are_matched_by_the_difference_that_fits_most() {
    let files = ["main.py", "a/main.py", "a/index.py", "a/only.py", "b/index.py"].map(|path| (path, "pass\n"));
    let repo = TestRepo::with(&files);
    let snapshot = repo.snapshot("HEAD");
    let matched = |uris: &[&str]| {
        let results: Vec<_> = uris.iter().map(|uri| at(uri, 1)).collect();
        places(&scan(json!([{ "results": results }])).leads, &snapshot)
    };
    let found = |file: &str| LeadPlace::Found { file: file.into() };
    let unsure = |files: &[&str]| LeadPlace::Unsure { files: files.iter().map(|&file| file.into()).collect() };

    assert_eq!(matched(&["main.py"]), [found("main.py")]);
    assert_eq!(matched(&["C:\\ci\\a\\main.py"]), [found("a/main.py")]);
    assert_eq!(matched(&["index.py"]), [unsure(&["a/index.py", "b/index.py"])]);
    assert_eq!(matched(&["main.py", "only.py"]), [found("a/main.py"), found("a/only.py")]);
    assert_eq!(matched(&["/src/index.py", "/src/only.py"]), [found("a/index.py"), found("a/only.py")]);
    assert_eq!(
        matched(&["file:///ci/a/only.py", "file:///ci/b/index.py", "file:///ci/.venv/main.py", "/ci/c/index.py"]),
        [found("a/only.py"), found("b/index.py"), unsure(&["main.py"]), LeadPlace::Missing]
    );
    let past = places(&scan(json!([{ "results": [at("main.py", 2), { "ruleId": "r" }] }])).leads, &snapshot);
    assert_eq!(past, [LeadPlace::PastTheEnd { file: "main.py".into() }, LeadPlace::Unknown]);
}
