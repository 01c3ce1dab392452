//! From a card to entry.json, which adds every computed figure.

use serde_json::{Value, json};

use super::write::{Writer, without_empty};
use super::{ENTRY_SCHEMA, to_text};
use crate::formats::DEFAULT_LABEL;
use crate::rubric::{PerParameter, Rubric};
use crate::scorecard::*;

pub fn write_entry(rubric: &Rubric, card: &Scorecard, scores: &Scores) -> String {
    let writer = Writer { rubric, card, is_entry: true };
    let criteria = card.criteria.iter().zip(&scores.criteria).enumerate();
    let criteria = criteria.map(|(index, (rated, scored))| criterion(&writer, index + 1, rated, scored));
    let Scores { band, applicable: Applicable { count, subtotal, percent }, .. } = scores;
    let mut entry = json!({"schema_version": ENTRY_SCHEMA, "scorecard_version": rubric.version});
    for (key, value) in writer.card(criteria.collect()).as_object_mut().map(std::mem::take).unwrap_or_default() {
        if key == "headline" {
            entry["score"] = scores.total.as_f64().into();
            entry["max_score"] = (card.criteria.len() as f64).into();
            entry["band"] = json!({"id": band.id, "label": band.label, "color": band.color});
            entry["applicable"] =
                json!({"count": count, "score": subtotal, "max": f64::from(*count), "percent": percent});
        }
        entry[key] = value;
    }
    to_text(&entry)
}

fn criterion(writer: &Writer, number: usize, criterion: &Criterion, scored: &CriterionScore) -> Value {
    let spec = writer.rubric.criterion(&criterion.id);
    let default = match criterion.structural_absence {
        true => mechanism(writer, MechanismKind::Default, "structural absence", &absent(criterion), &scored.default),
        false => mechanism(writer, MechanismKind::Default, DEFAULT_LABEL, &criterion.default, &scored.default),
    };
    let alt = criterion.alt.as_ref().zip(scored.alt.as_ref());
    let alt = alt.map(|(alt, figures)| mechanism(writer, MechanismKind::Alt, &alt.label, alt, figures));
    let counted = alt.as_ref().filter(|_| scored.counted == MechanismKind::Alt).unwrap_or(&default);
    let whole = json!({
        "id": criterion.id,
        "name": spec.map(|spec| &spec.name),
        "number": number,
        "owasp": spec.map(|spec| &spec.owasp),
        "question": spec.map(|spec| &spec.question),
        "summary": criterion.summary,
        "status": if scored.absent { "structural_absence" } else { "scored" },
        "score": counted["score"],
        "max": Points::FULL.as_f64(),
        "counted": scored.counted,
        "confidence": counted["confidence"],
        "cap": counted["cap"],
        "parameters": counted["parameters"],
        "mechanisms": Vec::from_iter([&default].into_iter().chain(&alt)),
        "absence_evidence": scored.absent.then(|| writer.evidence(&criterion.absence_evidence)),
        "notes": criterion.notes,
    });
    without_empty(whole, &["absence_evidence", "notes"])
}

fn mechanism(writer: &Writer, kind: MechanismKind, label: &str, rated: &Mechanism, scored: &MechanismScore) -> Value {
    json!({
        "kind": kind,
        "label": label,
        "score": scored.score.as_f64(),
        "raw": scored.raw.as_f64(),
        "cap": scored.cap.as_ref().map(|cap| json!({"id": cap.id, "max": cap.ceiling.as_f64(), "reason": cap.reason})),
        "confidence": scored.confidence.to_string().to_lowercase(),
        "parameters": writer.parameters(rated),
    })
}

/// The four ratings that stand for a structurally absent criterion.
fn absent(criterion: &Criterion) -> Mechanism {
    let rating = |_| Rating {
        level: Some(Level::SA),
        finding: "The risk surface does not exist.".into(),
        evidence: criterion.absence_evidence.clone(),
        ..Default::default()
    };
    Mechanism { ratings: PerParameter::from_fn(rating), ..Default::default() }
}
