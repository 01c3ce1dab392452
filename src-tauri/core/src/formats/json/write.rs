//! From a card to scorecard.json, and the parts that entry.json shares with it.

use serde_json::{Map, Value, json};

use super::{DRAFT, is_empty, to_text};
use crate::rubric::Rubric;
use crate::scorecard::*;

pub fn write_authored(rubric: &Rubric, card: &Scorecard, draft: bool) -> String {
    let mut value = authored(rubric, card, draft);
    let layout = &card.layout.json;
    for (pointer, spelled_out) in &layout.spelled_out {
        // After an edit, the pointer may lead to another kind of evidence, which has other keys.
        let is_misplaced = |object: &Map<_, _>, key| {
            (key == "contains" && !object.contains_key("file")) || (key == "scope" && !object.contains_key("search"))
        };
        if let Some((object, key)) = parent(&mut value, pointer)
            && object.get(key).is_none_or(is_empty)
            && !is_misplaced(object, key)
        {
            object.insert(key.into(), spelled_out.clone());
        }
    }
    for pointer in &layout.left_out {
        if let Some((object, key)) = parent(&mut value, pointer)
            && object.get(key).is_some_and(is_empty)
        {
            object.shift_remove(key);
        }
    }
    to_text(&value)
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

fn level(level: Level) -> Value {
    if level == Level::SA { "SA".into() } else { level.number().into() }
}

fn slug(card: &Scorecard) -> String {
    let of = |text: &str| {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
    };
    let repository = card.repo_url.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    [card.id.clone(), of(&card.name), of(repository)]
        .into_iter()
        .find(|id| !id.is_empty())
        .unwrap_or("scorecard".into())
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
        let gaps = card.critical_findings.iter().map(|gap| {
            json!({"summary": gap.summary, "criterion": gap.criterion, "owasp": gap.owasp, "evidence": self.evidence(&gap.evidence)})
        });
        let log = card.reaudit_log.iter().map(|entry| {
            json!({
                "criterion": entry.criterion,
                "parameter": entry.parameter,
                "from_level": level(entry.from_level),
                "to_level": level(entry.to_level),
                "reason": entry.reason,
            })
        });
        let whole = json!({
            "id": slug(card),
            "name": card.name,
            "repo_url": without_credentials(&card.repo_url),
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
        let steps = setup.steps.iter().map(|step| {
            json!({
                "setup": step.setup,
                "how": step.how,
                "gives_you": step.gives_you,
                "criterion": step.criterion,
                "source": step.source,
                "evidence": self.evidence(&step.evidence),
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
            "from_level": level(fix.from_level),
            "to_level": level(fix.to_level),
            "playbook": fix.playbook,
            "estimated_gain": self.is_entry.then(|| fix_gain(self.rubric, self.card, fix).before_caps.as_f64()),
        });
        without_empty(whole, &["playbook", "estimated_gain"])
    }

    fn criterion(&self, criterion: &Criterion) -> Value {
        let Criterion { id, summary, notes, default, .. } = criterion;
        let whole = if criterion.structural_absence {
            let evidence = self.evidence(&criterion.absence_evidence);
            json!({"id": id, "summary": summary, "structural_absence": true, "absence_evidence": evidence, "notes": notes})
        } else {
            let alt = criterion.alt.as_ref().map(|alt| {
                without_empty(
                    json!({"label": alt.label, "parameters": self.parameters(alt), "caps": alt.caps}),
                    &["caps"],
                )
            });
            let parameters = self.parameters(default);
            json!({"id": id, "summary": summary, "parameters": parameters, "caps": default.caps, "alt": alt, "notes": notes})
        };
        without_empty(whole, &["caps", "alt", "notes"])
    }

    pub fn parameters(&self, mechanism: &Mechanism) -> Value {
        let rating = |(parameter, rating): (crate::rubric::Parameter, &Rating)| {
            let is_absent = rating.level == Some(Level::SA);
            let is_flagged = is_absent && (self.is_entry || self.card.layout.json.absence_as_flag);
            let mut value = json!({
                "level": rating.level.map(|given| level(if is_flagged { Level::L4 } else { given })),
                "structural_absence": is_flagged,
                "status": rating.status,
                "finding": rating.finding,
                "evidence": self.evidence(rating.published_evidence()),
                "gap": rating.gap,
            });
            if self.is_entry {
                value["weight"] = points(self.rubric, parameter, Level::L4).as_f64().into();
                value["points"] = points(self.rubric, parameter, rating.level.unwrap_or(Level::L0)).as_f64().into();
            }
            let optional: &[&str] = if self.is_entry { &["gap"] } else { &["gap", "structural_absence"] };
            (parameter.to_string(), without_empty(value, optional))
        };
        mechanism.ratings.iter().map(rating).collect()
    }

    pub fn evidence(&self, list: &[Evidence]) -> Value {
        let item = |item: &Evidence| {
            let mut value = match item {
                Evidence::Search(search) => json!(search),
                Evidence::Citation(Citation { file, lines, contains, note, .. }) => {
                    json!({"file": file, "lines": lines.to_string(), "contains": contains, "note": note})
                }
            };
            if let Some(citation) = item.citation().filter(|_| self.is_entry) {
                value["url"] = json!(self.card.link_to(citation));
            }
            without_empty(value, &["contains", "note"])
        };
        list.iter().map(item).collect()
    }
}
