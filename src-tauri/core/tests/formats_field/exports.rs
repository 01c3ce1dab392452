//! JSON exports against an independent copy of SafetyCard's demands.

use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::{Parameter, Rubric};
use rubricator_core::scorecard::*;
use serde_json::{Value, json};

use crate::support::validator::refusals;
use crate::support::{citation, search};
use crate::verify_support::*;

const BOTH: [Format; 2] = [Format::Json, Format::Entry];

/// Courier's card with nothing to refuse.
fn sound_card() -> Scorecard {
    let mut card = read(REPORT).card;
    card.criteria[7].default.ratings.b.evidence = vec![citation("courier/agent.py", "4", "")];
    card.citations_mut().for_each(|citation| citation.contains = "x".into());
    card
}

fn export(card: &Scorecard, format: Format) -> (Value, Vec<String>) {
    let written = formats::write(Rubric::built_in(), card, format, &WriteOptions::default()).unwrap();
    (written.text.parse().unwrap(), written.warnings)
}

#[track_caller]
fn accepted(card: &Scorecard, format: Format) -> Value {
    let (json, warnings) = export(card, format);
    assert_eq!((refusals(&json, format == Format::Entry), warnings), (vec![], vec![]));
    json
}

#[test]
fn what_an_export_can_mend_is_mended() {
    let mut card = sound_card();
    card.repo_url = "https://git.example.org/o/r/tree/main/pkg".into();
    card.subpath.clear();
    card.pinned_commit = COMMIT.to_uppercase();
    card.criteria[0].default.ratings.s.evidence =
        vec![citation("././a.py", "1", ""), search("rg -n x src lib", "", 0), search("rg -n x", " ", 0)];
    card.criteria[5].default.ratings.d.gap = "Stale advice.".into();
    card.criteria[3].alt.as_mut().unwrap().caps.push(Cap { id: "G1".into(), reason: String::new() });
    card.fixes[0].to_level = Level::SA;
    let (criterion, reason) = ("C6".into(), "No store.".into());
    card.reaudit_log =
        vec![LogEntry { criterion, parameter: Parameter::D, from_level: Level::L1, to_level: Level::SA, reason }];

    for format in BOTH {
        let json = accepted(&card, format);
        assert_eq!(
            [&json["repo_url"], &json["subpath"], &json["pinned_commit"]],
            ["https://git.example.org/o/r", "pkg", COMMIT]
        );
        assert_eq!([&json["reaudit_log"][0]["to_level"], &json["fixes"][0]["to_level"]], [4, 4]);
        let evidence = json!([
            {"file": "a.py", "lines": "1"},
            {"search": "rg -n x", "scope": "src lib", "hits": 0},
            {"search": "rg -n x", "scope": ".", "hits": 0},
        ]);
        assert_eq!(json["criteria"][0]["parameters"]["S"]["evidence"], evidence);
    }
    let report = write(&card, Format::Markdown);
    assert!(report.contains("searched `rg -n x` in `src lib` → 0 hits; searched `rg -n x` in `.` → 0 hits"));
    assert!(report.contains("- C6 D: L1 → SA. No store.") && !report.contains("Stale advice"));
}

#[test]
fn what_it_cannot_mend_is_named_with_a_remedy() {
    fn first(card: &mut Scorecard) -> &mut Rating {
        &mut card.criteria[0].default.ratings.s
    }
    fn step(card: &mut Scorecard) -> &mut SetupStep {
        &mut card.safe_setup.as_mut().unwrap().steps[0]
    }
    type Spoil = fn(&mut Scorecard);
    let faults: [(&str, &str, Spoil); 12] = [
        ("C1 S", "Cite lines or record a search", |card| first(card).evidence.clear()),
        ("C1 S", "Publish a citation", |card| first(card).withheld = true),
        ("C1 S", "Record it again", |card| first(card).evidence = vec![search("grep x", ".", 0)]),
        ("C1 S", "Cite the file again", |card| first(card).evidence = vec![citation("/a.py", "1", "")]),
        ("C1 S", "Cite the lines again", |card| first(card).evidence = vec![citation("a.py", "3-1", "")]),
        ("C1 S", "pair of backticks", |card| first(card).finding = r"Set \`--box\`.".into()),
        ("C1 S", "finding is missing", |card| first(card).finding.clear()),
        ("C1 C", "one level above S", |card| card.criteria[0].default.ratings.c.level = Some(Level::L3)),
        ("Critical gap 2", "Cite lines", |card| card.critical_findings[1].evidence.clear()),
        ("Critical gap 2", "with a clone", |card| card.critical_findings[1].evidence.push(citation("a.py", "1", ""))),
        ("Setup step 1", "instead", |card| step(card).evidence.push(search("rg x", ".", 0))),
        ("Setup step 1", "operator's step", |card| step(card).evidence.clear()),
    ];
    for (place, words, spoil) in faults {
        let mut card = sound_card();
        spoil(&mut card);
        for format in BOTH {
            let (json, warnings) = export(&card, format);
            let refused = refusals(&json, format == Format::Entry);
            assert!(matches!(&refused[..], [only] if only.starts_with(&format!("{place}: "))), "{words}: {refused:?}");
            let names_it = |warning: &str| warning.contains(&format!("refuse {place}: ")) && warning.contains(words);
            assert!(matches!(&warnings[..], [only] if names_it(only)), "{words}: {warnings:?}");
        }
    }
}

#[test]
fn the_validator_refuses_each_thing_that_exports_mend() {
    let (authored, entry) = (accepted(&sound_card(), Format::Json), accepted(&sound_card(), Format::Entry));
    for (is_entry, pointer, value, place) in [
        (false, "/id", json!("My_Card"), "Header"),
        (false, "/pinned_commit", json!(COMMIT.to_uppercase()), "Header"),
        (false, "/repo_url", json!("https://github.com/o/r/tree/main"), "Header"),
        (false, "/reaudit_log", Value::Null, "Re-audit log"),
        (false, "/reaudit_log/0/to_level", json!("SA"), "Log entry 1"),
        (false, "/criteria/1/parameters/S/evidence/0/scope", json!(""), "C2 S"),
        (false, "/criteria/3/alt/parameters/B/evidence/0/file", json!("./a.py"), "C4 B (alt)"),
        (true, "/critical_findings/0/evidence/0/url", Value::Null, "Critical gap 1"),
        (true, "/score", json!(3.9), "Score"),
    ] {
        let mut json = if is_entry { entry.clone() } else { authored.clone() };
        *json.pointer_mut(pointer).unwrap() = value;
        let refused = refusals(&json, is_entry);
        assert!(matches!(&refused[..], [only] if only.starts_with(place)), "{pointer}: {refused:?}");
    }
}

#[test]
fn required_keys_are_written_although_the_imported_file_lacked_them() {
    let mut json = accepted(&sound_card(), Format::Json);
    json["fixes"] = Value::Null;
    for key in ["subpath", "version", "reaudit_log", "critical_findings"] {
        json.as_object_mut().unwrap().remove(key);
    }
    accepted(&read(json.to_string()).card, Format::Json);
}

#[test]
fn an_id_is_kept_if_it_is_valid_and_otherwise_mended_with_a_warning() {
    for format in BOTH {
        let card = Scorecard { id: "mail-agent-2".into(), ..sound_card() };
        assert_eq!(read(accepted(&card, format).to_string()).card.id, "mail-agent-2");
        let (json, warnings) = export(&Scorecard { id: "Mail Agent".into(), ..card }, format);
        assert_eq!(json["id"], "mail-agent");
        assert!(warnings[0].starts_with("Header: ") && warnings[0].contains("\"mail-agent\""));
    }
}

#[test]
fn the_version_that_a_card_was_scored_under_and_its_questions_survive() {
    let mut entry = accepted(&sound_card(), Format::Entry);
    entry["scorecard_version"] = "0.9".into();
    entry["criteria"][2]["question"] = "An older wording?".into();
    let stored: Scorecard = serde_json::from_value(json!(read(entry.to_string()).card)).unwrap();
    assert_eq!(accepted(&stored, Format::Entry), entry);

    let authored = accepted(&stored, Format::Json);
    assert_eq!(authored["scorecard_version"], "0.9");
    assert_eq!(accepted(&read(authored.to_string()).card, Format::Entry)["scorecard_version"], "0.9");
}
