//! Merging two copies of an audit.
//!
//! The field merge sees only JSON. So that it keeps together what belongs together, ids are written into their gaps
//! and steps, a private note names its gap by id, and a judged claim is put inside its verdict.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::document::{Document, Extras};
use super::merge::{Choices, MergeSide, Merged, merge, reconcile};
use super::pooling::{POOLED_FIELDS, pool_into};
use super::proposals::{Proposal, Ruling};
use crate::scorecard::{ClaimId, ItemIds, Place};

/// The lists whose items have ids: where they are in the JSON, and their key in [`ItemIds`].
const NAMED_LISTS: [(&str, &str); 2] =
    [("/sheet/card/critical_findings", "gaps"), ("/sheet/card/safe_setup/steps", "steps")];

impl Document {
    /// With no common ancestor, what only one side has filled in is taken, and other differences clash.
    pub fn merged_with(&self, theirs: &Self, ancestor: Option<&Self>, choices: &Choices) -> Result<Merged<Self>> {
        let agreed = self.agreed_with(theirs).into_iter();
        let agreed = agreed.map(|id| (format!("review/verdicts/{}", id.as_str()), MergeSide::Mine));
        let choices: &Choices = &agreed.chain(choices.clone()).collect();
        let merged = match ancestor {
            Some(ancestor) => merge(&joined(ancestor), &joined(self), &joined(theirs), choices)?,
            None => reconcile(&joined(&with_first_ids(self)), &joined(&with_first_ids(theirs)), choices)?,
        };
        let mut value = separated(merged.value)?;
        value.extras.rulings = merged_rulings(self, theirs, ancestor);
        value.pool_opinions([Some(self), Some(theirs), ancestor]);
        let nothing = Extras::default();
        let common = ancestor.map_or(&nothing, |ancestor| &ancestor.extras);
        pool_into(&mut value.extras, [&self.extras, &theirs.extras, common]);
        value.extras.amendments = self.extras.amendments.merged_with(&theirs.extras.amendments, &common.amendments);
        value.extras.scans = self.extras.scans.clone();
        value.proposals = self.proposals.iter().chain(theirs.proposals_missing_from(self)).cloned().collect();
        Ok(Merged { value, clashes: merged.clashes })
    }

    pub fn proposals_missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Proposal> {
        self.proposals.iter().filter(|own| other.proposals.iter().all(|known| known.uid != own.uid))
    }
}

/// Rulings never clash, since what was accepted is in the card and clashes there. For the same reason an acceptance
/// wins over a rejection.
fn merged_rulings(mine: &Document, theirs: &Document, ancestor: Option<&Document>) -> BTreeMap<String, Ruling> {
    let uids = mine.extras.rulings.keys().chain(theirs.extras.rulings.keys());
    let merged = uids.filter_map(|uid| {
        let base = ancestor.and_then(|ancestor| ancestor.extras.rulings.get(uid));
        let ruling = match [mine, theirs].map(|side| side.extras.rulings.get(uid)) {
            [mine, theirs] if theirs == base => mine,
            [mine, theirs] if mine == base => theirs,
            both => both.into_iter().flatten().min_by_key(|ruling| (ruling.how, &ruling.signed.time)),
        };
        Some((uid.clone(), ruling?.clone()))
    });
    merged.collect()
}

/// Unrelated audits have unrelated ids, which must not make equal gaps differ.
fn with_first_ids(document: &Document) -> Document {
    let mut renamed = document.clone();
    renamed.extras.item_ids = document.first_ids();
    renamed
}

fn joined(document: &Document) -> Value {
    let mut json = document.to_json();
    for merged_apart in ["rulings", "amendments", "scans", "opinions", "pending_notes"].into_iter().chain(POOLED_FIELDS)
    {
        take(&mut json, merged_apart);
    }
    // As one field, so that a tool server and a framework clash.
    json["sheet"]["tool_server"] = json!(false);
    take(&mut json, "project_kind");
    json["sheet"]["project_kind"] = json!(document.project_kind());
    let ids = take(&mut json, "item_ids");
    for (pointer, key) in NAMED_LISTS {
        for (index, item) in items_at(&mut json, pointer).enumerate() {
            item["id"] = ids[key][index].clone();
        }
    }
    for place in places_of_private_notes(&mut json) {
        let known: Option<Place> = serde_json::from_value(place.clone()).ok();
        if let Some(id) = known.and_then(|known| document.extras.item_ids.id_at(&known)) {
            place["index"] = json!(id);
        }
    }
    let mut judged = take(&mut json, "judged");
    for (claim, verdict) in verdicts(&mut json) {
        verdict["judged"] = take(&mut judged, claim);
    }
    json
}

fn separated(mut json: Value) -> Result<Document> {
    let [gaps, steps] = NAMED_LISTS.map(|(pointer, _)| {
        let mut ids: Vec<ClaimId> = Vec::new();
        for item in items_at(&mut json, pointer) {
            // Keeping both sides of a clash can leave two versions of one item.
            let id = serde_json::from_value(take(item, "id")).ok().filter(|id| !ids.contains(id));
            ids.push(id.unwrap_or_else(ClaimId::random));
        }
        ids
    });
    let ids = ItemIds { gaps, steps };
    for place in places_of_private_notes(&mut json) {
        if let Ok(id) = serde_json::from_value::<ClaimId>(place["index"].clone()) {
            place["index"] = json!(ids.place_of(&id))["index"].clone();
        }
    }
    let judged = verdicts(&mut json).map(|(claim, verdict)| (claim.clone(), take(verdict, "judged")));
    json["judged"] = judged.filter(|(_, claim)| !claim.is_null()).collect();
    json["item_ids"] = json!(ids);
    let project_kind = serde_json::from_value(take(&mut json["sheet"], "project_kind"))?;
    let mut document = Document::from_json(&json)?;
    document.set_project_kind(project_kind);
    Ok(document)
}

fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.shift_remove(key)).unwrap_or_default()
}

fn items_at<'a>(json: &'a mut Value, pointer: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    json.pointer_mut(pointer).and_then(Value::as_array_mut).into_iter().flatten()
}

fn verdicts(json: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    json.pointer_mut("/review/verdicts").and_then(Value::as_object_mut).into_iter().flatten()
}

fn places_of_private_notes(json: &mut Value) -> Vec<&mut Value> {
    let mut places = Vec::new();
    for (key, value) in items_at(json, "/sheet/private").filter_map(Value::as_object_mut).flatten() {
        match key.as_str() {
            "place" => places.push(value),
            "also" => places.extend(items_at(value, "")),
            _ => {}
        }
    }
    places
}
