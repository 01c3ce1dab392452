//! Results for scripts.

use rubricator_core::formats::CardFinding;
use rubricator_core::scorecard::{Place, Scorecard, without_credentials};
use serde_json::{Value, json};

use super::Verified;

pub fn render(results: &[Verified]) -> Value {
    json!({"cards": Value::from_iter(results.iter().map(card))})
}

fn card(verified: &Verified) -> Value {
    let (card, scores) = verified.card.as_ref().map(|(card, scores)| (card, scores)).unzip();
    json!({
        "path": without_credentials(&verified.path.to_string_lossy()),
        "score": scores.map(|scores| scores.total.as_f64()),
        "pinned_commit": card.map(|card| &card.pinned_commit),
        "checked_commit": verified.checked.commit,
        "citations": verified.checked.citations,
        "searches": verified.checked.searches,
        "findings": Value::from_iter(verified.findings.iter().map(|found| finding(card, found))),
        "notes": Value::from_iter(verified.notes.iter().map(|found| note(card, found))),
        "failure": verified.failure.as_ref().map(|failure| without_credentials(&format!("{failure:#}"))),
    })
}

fn note(card: Option<&Scorecard>, note: &CardFinding) -> Value {
    let mut json = finding(card, note);
    json["severity"] = "note".into();
    json
}

fn finding(card: Option<&Scorecard>, finding: &CardFinding) -> Value {
    let place = finding.place.as_ref();
    let (criterion, parameter) = match (card, place) {
        (Some(card), Some(Place::Fix { index: Some(index) })) => {
            card.fixes.get(*index).map(|fix| (fix.criterion.as_str(), fix.parameter)).unzip()
        }
        (Some(card), Some(Place::Gap { index: Some(index) })) => {
            (card.critical_findings.get(*index).map(|gap| gap.criterion.as_str()), None)
        }
        _ => (place.and_then(Place::criterion), place.and_then(Place::parameter)),
    };
    json!({
        "code": finding.code,
        "severity": finding.severity,
        "criterion": criterion,
        "parameter": parameter,
        "place": place.map(Place::to_string),
        "line": finding.line,
        "message": finding.message,
    })
}
