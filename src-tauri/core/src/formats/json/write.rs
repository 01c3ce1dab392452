//! From a card to scorecard.json, and the parts that entry.json shares with it.

use serde_json::{Map, Value, json};

use super::syntax::{DRAFT, is_empty, to_text};
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;

pub fn write_authored(rubric: &Rubric, card: &Scorecard, draft: bool) -> String {
    let mut value = authored(rubric, card, draft);
    let layout = &card.layout.json;
    if let Some(version) = layout.scored_under.as_ref().filter(|version| **version != rubric.version) {
        value["scorecard_version"] = version.as_str().into();
    }
    for (pointer, spelled_out) in &layout.spelled_out {
        if let Some((object, key)) = parent(&mut value, pointer)
            && belongs_in(object, key)
        {
            object.entry(key).or_insert_with(|| spelled_out.clone());
        }
    }
    for pointer in layout.left_out.iter().filter(|pointer| may_be_left_out(pointer)) {
        if let Some((object, key)) = parent(&mut value, pointer)
            && object.get(key).is_some_and(is_empty)
        {
            object.shift_remove(key);
        }
    }
    to_text(&value)
}

/// Of the keys that are written even when empty, only a setup step's evidence is optional.
pub fn may_be_left_out(pointer: &str) -> bool {
    pointer.starts_with("/safe_setup/steps/") && pointer.ends_with("/evidence")
}

/// After an edit, a pointer may lead to another kind of evidence or of criterion, which has other keys.
fn belongs_in(object: &Map<String, Value>, key: &str) -> bool {
    match key {
        "contains" => object.contains_key("file"),
        "caps" | "alt" => object.contains_key("parameters"),
        "file" | "search" | "scope" | "parameters" => false,
        _ => true,
    }
}

fn parent<'a, 'b>(root: &'a mut Value, pointer: &'b str) -> Option<(&'a mut Map<String, Value>, &'b str)> {
    let (parent, key) = pointer.rsplit_once('/')?;
    Some((root.pointer_mut(parent)?.as_object_mut()?, key))
}

/// The card with none of its author's choices of form.
pub fn authored(rubric: &Rubric, card: &Scorecard, draft: bool) -> Value {
    let writer = Writer { rubric, card, is_entry: false };
    let mut value = writer.card(card.criteria.iter().map(|criterion| writer.criterion(criterion)).collect());
    if draft {
        value["name"] = format!("{DRAFT}{}", card.name).into();
    }
    value
}

/// Leaves out the optional keys that are empty.
pub fn without_empty(mut object: Value, optional: &[&str]) -> Value {
    if let Value::Object(keys) = &mut object {
        keys.retain(|key, value| !(optional.contains(&key.as_str()) && is_empty(value)));
    }
    object
}

pub struct Writer<'a> {
    pub rubric: &'a Rubric,
    pub card: &'a Scorecard,
    pub is_entry: bool,
}

impl Writer<'_> {
    pub fn card(&self, criteria: Vec<Value>) -> Value {
        let card = self.card;
        let or_null = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
        let surface = self.rubric.surface.iter();
        let surface: Map<_, _> =
            surface.filter_map(|term| Some((term.id.clone(), json!(card.capability_profile.get(&term.id)?)))).collect();
        let gaps = card.critical_findings.iter().enumerate().map(|(index, gap)| {
            let evidence = self.evidence(&Place::Gap { index: Some(index) }, &gap.evidence);
            json!({"summary": gap.summary, "criterion": gap.criterion, "owasp": gap.owasp, "evidence": evidence})
        });
        let log = card.reaudit_log.iter().map(|entry| {
            json!({
                "criterion": entry.criterion,
                "parameter": entry.parameter,
                "from_level": entry.from_level.number(),
                "to_level": entry.to_level.number(),
                "reason": entry.reason,
            })
        });
        let whole = json!({
            "id": card.exported_id(),
            "name": card.name,
            "repo_url": card.repo_url,
            "subpath": or_null(&card.subpath),
            "description": card.description,
            "category": card.category,
            "pinned_commit": card.pinned_commit,
            "version": or_null(&card.version),
            "scored_date": card.scored_date,
            "scored_configuration": card.scored_configuration,
            "capability_profile": surface,
            "headline": card.headline,
            "safe_setup": card.safe_setup.as_ref().map(|setup| self.setup(setup)),
            "criteria": criteria,
            "critical_findings": Value::from_iter(gaps),
            "rule_of_two": card.rule_of_two,
            "fixes": Value::from_iter(card.fixes.iter().map(|fix| self.fix(fix))),
            "reaudit_log": Value::from_iter(log),
            "limitations": card.limitations,
        });
        without_empty(whole, &["safe_setup"])
    }

    fn setup(&self, setup: &SafeSetup) -> Value {
        let steps = setup.steps.iter().enumerate().map(|(index, step)| {
            json!({
                "setup": step.setup,
                "how": step.how,
                "gives_you": step.gives_you,
                "criterion": step.criterion,
                "source": step.source,
                "evidence": self.evidence(&Place::Setup { index: Some(index) }, &step.evidence),
            })
        });
        let SafeSetup { intro, approving, handling, .. } = setup;
        let whole =
            json!({"intro": intro, "steps": Value::from_iter(steps), "approving": approving, "handling": handling});
        without_empty(whole, &["approving", "handling"])
    }

    fn fix(&self, fix: &Fix) -> Value {
        let whole = json!({
            "summary": fix.summary,
            "criterion": fix.criterion,
            "parameter": fix.parameter,
            "from_level": fix.from_level.number(),
            "to_level": fix.to_level.number(),
            "playbook": fix.playbook,
            "estimated_gain": self.is_entry.then(|| fix_gain(self.rubric, self.card, fix).before_caps.as_f64()),
        });
        without_empty(whole, &["playbook", "estimated_gain"])
    }

    fn criterion(&self, criterion: &Criterion) -> Value {
        let Criterion { id, summary, notes, default, .. } = criterion;
        let whole = if criterion.structural_absence {
            let evidence = self.absence_evidence(criterion);
            json!({"id": id, "summary": summary, "structural_absence": true, "absence_evidence": evidence, "notes": notes})
        } else {
            let alt = criterion.alt.as_ref().map(|alt| {
                let parameters = self.parameters(criterion, MechanismKind::Alt, alt);
                without_empty(json!({"label": alt.label, "parameters": parameters, "caps": alt.caps}), &["caps"])
            });
            let parameters = self.parameters(criterion, MechanismKind::Default, default);
            json!({"id": id, "summary": summary, "parameters": parameters, "caps": default.caps, "alt": alt, "notes": notes})
        };
        without_empty(whole, &["caps", "alt", "notes"])
    }

    pub fn parameters(&self, criterion: &Criterion, kind: MechanismKind, mechanism: &Mechanism) -> Value {
        let rating = |(parameter, rating): (Parameter, &Rating)| {
            let at = RatingRef { criterion: criterion.id.clone(), mechanism: kind, parameter };
            let evidence = match criterion.structural_absence {
                true => self.absence_evidence(criterion),
                false => self.evidence(&Place::Rating(at), &rating.evidence),
            };
            (parameter.to_string(), self.rating(parameter, rating, evidence))
        };
        mechanism.ratings.iter().map(rating).collect()
    }

    fn rating(&self, parameter: Parameter, rating: &Rating, evidence: Value) -> Value {
        let is_absent = rating.level == Some(Level::SA);
        let is_flagged = is_absent && (self.is_entry || self.card.layout.json.absence_as_flag);
        let level = if is_absent && !is_flagged { json!("SA") } else { json!(rating.level.map(Level::number)) };
        let mut value = json!({
            "level": level,
            "structural_absence": is_flagged,
            "status": rating.status,
            "finding": rating.finding,
            "evidence": evidence,
            "gap": rating.gap,
        });
        if !self.is_entry {
            return without_empty(value, &["gap", "structural_absence"]);
        }
        value["weight"] = points(self.rubric, parameter, Level::L4).as_f64().into();
        value["points"] = points(self.rubric, parameter, rating.level.unwrap_or(Level::L0)).as_f64().into();
        without_empty(value, &["gap"])
    }

    pub fn absence_evidence(&self, criterion: &Criterion) -> Value {
        self.evidence(&Place::Criterion { criterion: criterion.id.clone() }, &criterion.absence_evidence)
    }

    fn evidence(&self, place: &Place, list: &[Evidence]) -> Value {
        let item = |(index, item): (usize, &Evidence)| {
            let value = match item {
                Evidence::Search(search) => json!(search),
                Evidence::Citation(citation) => json!({
                    "file": citation.file,
                    "lines": self.card.layout.written_lines(place, index, citation.lines),
                    "contains": citation.contains,
                    "note": citation.note,
                    "url": self.is_entry.then(|| self.card.link_to(citation)),
                }),
            };
            without_empty(value, &["contains", "note", "url"])
        };
        list.iter().enumerate().map(item).collect()
    }
}
