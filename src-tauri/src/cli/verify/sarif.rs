//! Results as SARIF 2.1.0, which code-scanning services show at the card's lines.

use std::collections::BTreeSet;
use std::path::Path;

use rubricator_core::formats::CardFinding;
use serde_json::{Value, json};

use super::Verified;
use super::text::with_place;

pub fn render(results: &[Verified]) -> Value {
    let findings =
        || results.iter().flat_map(|verified| verified.findings.iter().map(|finding| (verified.path, finding)));
    let codes: BTreeSet<&str> = findings().map(|(_, finding)| finding.code.as_str()).collect();
    let failures: Vec<Value> = (results.iter().filter_map(|verified| verified.failure.as_ref()))
        .map(|failure| json!({"level": "error", "message": {"text": format!("{failure:#}")}}))
        .collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "rubricator",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(codes.iter().map(|code| json!({"id": code}))),
            }},
            "invocations": [{"executionSuccessful": failures.is_empty(), "toolExecutionNotifications": failures}],
            "results": Value::from_iter(findings().map(|(path, finding)| result(path, finding))),
        }],
    })
}

fn result(path: &Path, finding: &CardFinding) -> Value {
    json!({
        "ruleId": finding.code,
        "level": finding.severity,
        "message": {"text": with_place(finding)},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri(path)},
            "region": {"startLine": finding.line.unwrap_or(1)},
        }}],
    })
}

/// A relative path stays relative, so that a service can match it with a file of its repository.
fn uri(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let encode = |byte: u8| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    let encoded: String = text.trim_start_matches("./").bytes().map(encode).collect();
    if path.is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
