//! Results as SARIF 2.1.0, with all that GitHub code scanning requires to show them at the card's lines.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::hash::Hasher;
use std::io::Read;
use std::path::Path;

use fnv::FnvHasher;
use rubricator_core::formats::CardFinding;
use rubricator_core::scorecard::{Place, ProblemCode, without_credentials};
use rubricator_core::snapshot::Text;
use serde_json::{Value, json};

use super::Verified;
use super::text::with_place;

/// More than any card may have.
const MOST_BYTES_READ: u64 = 8 << 20;

pub fn render(results: &[Verified]) -> Value {
    let findings = results.iter().flat_map(|verified| &verified.findings);
    let codes: BTreeSet<&str> = findings.map(|finding| finding.code.as_str()).collect();
    let rules: Vec<Value> = codes.into_iter().map(rule).collect();

    let failures = results.iter().filter_map(|verified| verified.failure.as_ref());
    let notifications: Vec<Value> =
        failures.map(|failure| json!({"level": "error", "message": message(&format!("{failure:#}"))})).collect();

    let mut fingerprints = Fingerprints::default();
    let mut located = Vec::new();
    for verified in results {
        let card = CardFile::read(verified.path);
        for finding in &verified.findings {
            located.push(result(&card, finding, &fingerprints.next(&card, finding)));
        }
    }

    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "rubricator", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [{
                "executionSuccessful": notifications.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "utf16CodeUnits",
            "results": located,
        }],
    })
}

fn rule(id: &str) -> Value {
    let (title, description, help) = match id.parse::<ProblemCode>() {
        Ok(code) => (code.title(), code.description(), code.help()),
        Err(_) => (id, id, id),
    };
    json!({"id": id, "shortDescription": message(title), "fullDescription": message(description), "help": message(help)})
}

fn result(card: &CardFile, finding: &CardFinding, fingerprint: &str) -> Value {
    json!({
        "ruleId": finding.code,
        "level": finding.severity,
        "message": message(&with_place(finding)),
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": card.uri},
            "region": card.region(finding.line.unwrap_or(1)),
        }}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    })
}

/// SARIF reads `{0}` as a placeholder and `[text](target)` as a link. A card's text must be neither.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({"text": text})
}

struct CardFile {
    uri: String,
    /// `None` if the file cannot be read a second time.
    text: Option<Text>,
}

impl CardFile {
    fn read(path: &Path) -> Self {
        Self { uri: uri(path), text: read_again(path) }
    }

    fn line(&self, number: u32) -> &str {
        self.text.as_ref().and_then(|text| text.line(number)).unwrap_or_default()
    }

    /// A whole line. The end column is the one after its last character.
    fn region(&self, line: u32) -> Value {
        let length = self.line(line).encode_utf16().count();
        json!({"startLine": line, "startColumn": 1, "endLine": line, "endColumn": length + 1})
    }
}

fn read_again(path: &Path) -> Option<Text> {
    // A pipe was emptied by the first reading, and opening it again would wait for ever.
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MOST_BYTES_READ).read_to_end(&mut bytes).ok()?;
    Text::decode(&bytes)
}

/// A relative path stays relative, so that a service can match it with a file of its repository.
fn uri(path: &Path) -> String {
    let text = without_credentials(&path.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let encode = |byte: u8| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    let encoded: String = text.trim_start_matches("./").bytes().map(encode).collect();
    if path.is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

/// Names each finding by what it says and not by its line, so that a service can follow it from run to run.
#[derive(Default)]
struct Fingerprints {
    /// Findings that say the same thing are told apart by their order.
    times_seen: HashMap<u64, u32>,
}

impl Fingerprints {
    fn next(&mut self, card: &CardFile, finding: &CardFinding) -> String {
        let place = match &finding.place {
            // An item's number changes when another is put before it. Its text does not.
            Some(
                Place::Setup { index: Some(_) }
                | Place::Gap { index: Some(_) }
                | Place::Fix { index: Some(_) }
                | Place::Log { index: Some(_) },
            ) => {
                let line = card.line(finding.line.unwrap_or(1));
                line.trim().trim_start_matches(|c: char| c.is_ascii_digit()).to_owned()
            }
            Some(place) => place.to_string(),
            None => String::new(),
        };
        // Unlike the standard library's hasher, FNV gives the same value in every release.
        let mut hasher = FnvHasher::default();
        hasher.write([card.uri.as_str(), &finding.code, &place, &finding.message].join("\0").as_bytes());
        let hash = hasher.finish();
        let occurrence = self.times_seen.entry(hash).or_default();
        *occurrence += 1;
        format!("{hash:016x}:{occurrence}")
    }
}
