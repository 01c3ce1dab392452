//! scorecard.json and entry.json, drafts in every format, and input that is refused.

mod support;
mod verify_support;

use rubricator_core::error::remedy;
use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use serde_json::{Value, json};
use verify_support::*;

fn as_json(format: Format) -> Value {
    write(&read(REPORT).card, format).parse().unwrap()
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_authored_form_has_no_computed_key() {
    let card = as_json(Format::Json);
    assert_eq!(card["id"], "courier");
    assert_eq!(keys(&card["criteria"][3]), "id summary parameters alt");
    assert_eq!(keys(&card["criteria"][6]), "id summary structural_absence absence_evidence");
    assert_eq!(card["criteria"][5]["parameters"]["D"]["level"], "SA");
    assert_eq!(card["critical_findings"][1]["evidence"][0], json!({"file": "courier/agent.py", "lines": "9-11"}));
    assert_eq!(keys(&card["fixes"][1]), "summary criterion parameter from_level to_level");
}

#[test]
fn an_entry_has_every_figure() {
    let entry = as_json(Format::Entry);
    assert_eq!((&entry["schema_version"], &entry["score"]), (&json!("2.0"), &json!(3.8)));
    assert_eq!(entry["band"], json!({"id": "weak", "label": "Minimal", "color": "red"}));
    assert_eq!((&entry["applicable"]["count"], &entry["applicable"]["max"]), (&json!(9), &json!(9.0)));
    assert_eq!(entry["fixes"][0]["estimated_gain"], 0.15);
    let (boxed, absent) = (&entry["criteria"][3], &entry["criteria"][6]);
    let own = "id name number owasp question summary status score max counted confidence cap parameters mechanisms";
    assert_eq!(keys(boxed), own);
    assert_eq!(
        (&boxed["counted"], &boxed["cap"]["max"], &boxed["mechanisms"][1]["raw"]),
        (&json!("alt"), &json!(0.5), &json!(0.55))
    );
    assert_eq!(
        (&boxed["parameters"]["S"]["weight"], &boxed["parameters"]["S"]["points"]),
        (&json!(0.3), &json!(0.225))
    );
    assert!(boxed["parameters"]["S"]["evidence"][0]["url"].as_str().unwrap().ends_with("[name].py#L4"));
    assert_eq!(absent["mechanisms"][0]["label"], "structural absence");
    let rating = &absent["parameters"]["B"];
    assert_eq!((&rating["level"], &rating["structural_absence"]), (&json!(4), &json!(true)));
    assert_eq!(rating["evidence"], absent["absence_evidence"]);
}

#[test]
fn an_authors_choices_of_form_come_back() {
    let mut card = as_json(Format::Json);
    card["schema_version"] = "1.0".into();
    card["criteria"][0]["caps"] = json!([]);
    card["criteria"][0]["alt"] = Value::Null;
    card["criteria"][5]["parameters"]["D"]["level"] = 4.into();
    card["criteria"][5]["parameters"]["D"]["structural_absence"] = true.into();
    card["safe_setup"]["steps"][1].as_object_mut().unwrap().remove("evidence");
    let mut model = read(card.to_string()).card;
    assert_eq!(write(&model, Format::Json).parse::<Value>().unwrap(), card);
    assert_eq!(write(&model, Format::Markdown), REPORT);

    model.criteria[0].default.caps.push(Cap { id: "G2".into(), reason: "New.".into() });
    assert_eq!(
        read(write(&model, Format::Json)).card.criteria[0],
        model.criteria[0],
        "an edit wins over a choice of form"
    );
}

#[test]
fn every_fault_is_reported_with_its_line_and_the_rest_is_read() {
    let text = write(&read(REPORT).card, Format::Json);
    let text = edited(&text, "\"level\": 3", "\"level\": 7");
    let text = edited(&text, "\"hits\": 3", "\"hits\": \"many\"");
    let text = edited(&text, "\"lines\": \"9-11\"", "\"lines\": \"9-11\", \"colour\": 1, \"lines\": \"9\"");
    let reading = read(&text);
    let found: Vec<_> = reading.problems.iter().map(|problem| (&*problem.code, problem.line)).collect();
    let line = |part| line_with(&text, part);
    let (twice, level, hits) = (line("colour"), line("\"level\": 7"), line("\"many\""));
    assert_eq!(found, [("unknown-key", twice), ("incomplete", twice), ("incomplete", level), ("incomplete", hits)]);
    assert_eq!(reading.problems[2].message, "/criteria/3/alt/parameters/S/level must be 0 to 4, or \"SA\", not 7");
    assert_eq!(reading.card.limitations.len(), 2);
}

#[test]
fn an_entrys_figures_are_checked() {
    for (pointer, value, code) in [
        ("/score", json!(9.9), "arithmetic"),
        ("/applicable/percent", json!(99), "arithmetic"),
        ("/criteria/3/counted", json!("default"), "arithmetic"),
        ("/criteria/3/mechanisms/1/parameters/S/points", json!(0.3), "arithmetic"),
        ("/criteria/0/parameters/S/level", json!(4), "table-mismatch"),
        ("/criteria/4/mechanisms/0/cap", Value::Null, "cap"),
    ] {
        let mut entry = as_json(Format::Entry);
        *entry.pointer_mut(pointer).unwrap() = value;
        let findings = read(entry.to_string()).findings(Rubric::built_in());
        assert_eq!(findings.iter().map(|finding| &*finding.code).collect::<Vec<_>>(), [code], "{pointer}");
    }
}

#[test]
fn withheld_evidence_is_in_no_export() {
    let mut card = support::finished_card(COMMIT);
    let rating = &mut card.criteria[0].default.ratings.s;
    (rating.evidence, rating.withheld) = (vec![support::citation("hole.py", "1", "")], true);
    for format in [Format::Markdown, Format::Json, Format::Entry] {
        assert!(!write(&card, format).contains("hole.py"));
    }
}

#[test]
fn a_draft_says_so_and_keeps_unrated_apart_from_l0() {
    let rubric = Rubric::built_in();
    let mut card = Scorecard::blank(rubric);
    card.criteria[0].default.ratings.s.level = Some(Level::L0);
    card.criteria[1].alt = Some(Mechanism::default());
    card.critical_findings.push(CriticalFinding::default());
    card.limitations.push(String::new());
    for (format, notice) in [(Format::Markdown, "> **Draft.**"), (Format::Json, "[DRAFT, not finished]")] {
        let refusal = formats::write(rubric, &card, format, &WriteOptions::default()).unwrap_err();
        assert_eq!(refusal.to_string(), "only 1 of the card's 44 ratings have a level");
        let text = formats::write(rubric, &card, format, &WriteOptions { draft: true }).unwrap().text;
        assert_eq!(line_with(&text, notice), Some(3));
        let reading = read(&text);
        assert!(reading.draft);
        assert_eq!(reading.findings(rubric), []);
        assert_eq!(Scorecard { id: String::new(), ..reading.card }, card);
    }
    assert!(!read(REPORT).draft);
    assert!(formats::write(rubric, &card, Format::Entry, &WriteOptions { draft: true }).is_err());
}

#[test]
fn what_is_no_card_or_past_a_limit_is_refused_with_a_remedy() {
    let search = "searched `rg a` in `b` → 0 hits; ".repeat(3000);
    for (input, cause) in [
        (String::new(), "empty"),
        ("PK\x03\x04\0\0zip".into(), "binary"),
        ("# Shopping\n\n- Milk\n".into(), "not a scorecard"),
        ("{\"name\": \"x\"}".into(), "not a scorecard"),
        ("{\n\"criteria\": [,]}".into(), "line 2"),
        ("x".repeat(5 << 20), "4 MiB"),
        (format!("{REPORT}\n{}", "x".repeat(300_000)), "256 KiB"),
        ("[".repeat(10_000), "nesting"),
        (format!("{REPORT}\n{}", "> - ".repeat(40)), "nesting"),
        (format!("{{\"criteria\": [{}0]}}", "0,".repeat(100_000)), "100000 values"),
        (REPORT.to_owned() + &"- x\n".repeat(10_000), "10000 paragraphs"),
        (REPORT.to_owned() + &"\n".repeat(50_000), "the limit is 50000"),
        (REPORT.replace("— searched", &format!("— {search}searched")), "pieces of evidence"),
    ] {
        let refusal = formats::read(Rubric::built_in(), input.as_bytes()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
        assert!(remedy(&refusal).is_some());
    }
}
