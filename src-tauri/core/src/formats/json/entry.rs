//! From a card to entry.json, which adds every computed figure.

use serde_json::{Value, json};

use super::syntax::{ENTRY_SCHEMA, to_text};
use super::write::{Writer, without_empty};
use crate::formats::words::DEFAULT_LABEL;
use crate::rubric::{PerParameter, Rubric};
use crate::scorecard::*;

pub fn write_entry(rubric: &Rubric, card: &Scorecard, scores: &Scores) -> String {
    let writer = Writer { rubric, card, is_entry: true };
    let criteria = card.criteria.iter().zip(&scores.criteria).enumerate();
    let criteria = criteria.map(|(index, (rated, scored))| criterion(&writer, index + 1, rated, scored));
    let Scores { band, applicable: Applicable { count, subtotal, percent }, .. } = scores;
    let mut entry = json!({"schema_version": ENTRY_SCHEMA, "scorecard_version": scored_under(rubric, card)});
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

/// The version of the method that an imported card gave, or else the rubric's.
fn scored_under<'a>(rubric: &'a Rubric, card: &'a Scorecard) -> &'a str {
    let layout = &card.layout.json;
    let in_authored = layout.spelled_out.get("/scorecard_version").and_then(Value::as_str);
    let imported = layout.scored_under.as_deref().or(in_authored);
    imported.filter(|version| !version.is_empty()).unwrap_or(&rubric.version)
}

fn criterion(writer: &Writer, number: usize, criterion: &Criterion, scored: &CriterionScore) -> Value {
    let spec = writer.rubric.criterion(&criterion.id);
    let imported_question = writer.card.layout.json.questions.get(&criterion.id);
    let written = |kind, label: &str, rated: &Mechanism, scored| {
        mechanism(kind, label, scored, writer.parameters(criterion, kind, rated))
    };
    let default = match criterion.structural_absence {
        true => written(MechanismKind::Default, "structural absence", &absent(), &scored.default),
        false => written(MechanismKind::Default, DEFAULT_LABEL, &criterion.default, &scored.default),
    };
    let alt = criterion.alt.as_ref().zip(scored.alt.as_ref());
    let alt = alt.map(|(alt, figures)| written(MechanismKind::Alt, &alt.label, alt, figures));
    let counted = alt.as_ref().filter(|_| scored.counted == MechanismKind::Alt).unwrap_or(&default);
    let whole = json!({
        "id": criterion.id,
        "name": spec.map(|spec| &spec.name),
        "number": number,
        "owasp": spec.map(|spec| &spec.owasp),
        "question": imported_question.or(spec.map(|spec| &spec.question)),
        "summary": criterion.summary,
        "status": if scored.absent { "structural_absence" } else { "scored" },
        "score": counted["score"],
        "max": Points::FULL.as_f64(),
        "counted": scored.counted,
        "confidence": counted["confidence"],
        "cap": counted["cap"],
        "parameters": counted["parameters"],
        "mechanisms": Vec::from_iter([&default].into_iter().chain(&alt)),
        "absence_evidence": scored.absent.then(|| writer.absence_evidence(criterion)),
        "notes": criterion.notes,
    });
    without_empty(whole, &["absence_evidence", "notes"])
}

fn mechanism(kind: MechanismKind, label: &str, scored: &MechanismScore, parameters: Value) -> Value {
    json!({
        "kind": kind,
        "label": label,
        "score": scored.score.as_f64(),
        "raw": scored.raw.as_f64(),
        "cap": scored.cap.as_ref().map(|cap| json!({"id": cap.id, "max": cap.ceiling.as_f64(), "reason": cap.reason})),
        "confidence": scored.confidence.to_string().to_lowercase(),
        "parameters": parameters,
    })
}

/// The four ratings that stand for a structurally absent criterion.
fn absent() -> Mechanism {
    let rating =
        |_| Rating { level: Some(Level::SA), finding: "The risk surface does not exist.".into(), ..Default::default() };
    Mechanism { ratings: PerParameter::from_fn(rating), ..Default::default() }
}
