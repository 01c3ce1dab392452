//! Three-way merging of documents, field by field. Two windows and two reviewers both rely on it.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use ts_rs::TS;

use super::clash_words::WordedClash;

/// Fields that say which item of a list this is. Items that differ in one are never blended.
const IDENTITY: [&str; 8] = ["id", "kind", "file", "lines", "search", "criterion", "parameter", "place"];
/// Lists where one reviewer's item does not contradict another's.
const POOLED: [&str; 5] = ["evidence", "absence_evidence", "limitations", "dismissed", "private"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum MergeSide {
    Mine,
    Theirs,
    /// For a list, the items of both; for a text, one after the other.
    Both,
}

/// How to settle each clash, by its path.
pub type Choices = BTreeMap<String, MergeSide>;

/// Both sides changed one thing in different ways.
#[derive(Debug, Clone, PartialEq, TS)]
#[ts(export, as = "WordedClash")]
pub struct Clash {
    /// Such as `card/criteria/C4/default/ratings/S/level`.
    pub path: String,
    pub mine: Value,
    pub theirs: Value,
    pub can_keep_both: bool,
}

pub struct Merged<T> {
    /// Has my side of each clash that is still open.
    pub value: T,
    pub clashes: Vec<Clash>,
}

pub fn merge<T: Serialize + DeserializeOwned>(base: &T, mine: &T, theirs: &T, choices: &Choices) -> Result<Merged<T>> {
    let [base, mine, theirs] = [base, mine, theirs].map(serde_json::to_value);
    let mut merger = Merger { choices, clashes: Vec::new() };
    let merged = merger.values("", Some(&base?), Some(&mine?), Some(&theirs?));
    Ok(Merged { value: serde_json::from_value(merged.unwrap_or_default())?, clashes: merger.clashes })
}

/// Merges two documents that have no common ancestor. What only one has filled in is taken, evidence is pooled,
/// and every other difference is a clash.
pub fn reconcile<T: Serialize + DeserializeOwned>(mine: &T, theirs: &T, choices: &Choices) -> Result<Merged<T>> {
    let mut merger = Merger { choices, clashes: Vec::new() };
    let merged = merger.unrelated("", &serde_json::to_value(mine)?, &serde_json::to_value(theirs)?);
    Ok(Merged { value: serde_json::from_value(merged)?, clashes: merger.clashes })
}

struct Merger<'a> {
    choices: &'a Choices,
    clashes: Vec<Clash>,
}

/// One side's change to a list: these items of the base give way to those.
#[derive(PartialEq)]
struct Hunk<'a> {
    replaced: Range<usize>,
    items: &'a [Value],
}

impl Merger<'_> {
    /// `None` is a key that a map does not have.
    fn values(
        &mut self,
        path: &str,
        base: Option<&Value>,
        mine: Option<&Value>,
        theirs: Option<&Value>,
    ) -> Option<Value> {
        if mine == theirs || theirs == base {
            return mine.cloned();
        }
        if mine == base {
            return theirs.cloned();
        }
        let merged = match (base, mine, theirs) {
            (Some(Value::Object(base)), Some(Value::Object(mine)), Some(Value::Object(theirs)))
                if !is_one_fact(base) =>
            {
                Some(self.objects(path, base, mine, theirs))
            }
            (Some(Value::Array(base)), Some(Value::Array(mine)), Some(Value::Array(theirs))) => {
                self.lists(path, base, mine, theirs)
            }
            _ => None,
        };
        merged.or_else(|| self.settle(path, mine, theirs))
    }

    fn unrelated(&mut self, path: &str, mine: &Value, theirs: &Value) -> Value {
        let is_unwritten = |value: &Value| value.is_null() || value == "";
        match (mine, theirs, last_key(path)) {
            _ if mine == theirs || is_unwritten(theirs) => mine.clone(),
            _ if is_unwritten(mine) => theirs.clone(),
            (.., "layout" | "scored_date") => mine.clone(),
            (Value::Object(mine), Value::Object(theirs), _) if !is_one_fact(mine) => {
                let side = |side: &Map<String, Value>, key: &str| side.get(key).cloned().unwrap_or_default();
                let merged = |key: &String| {
                    (
                        key.clone(),
                        self.unrelated(&join(path, key), &side(mine, key.as_str()), &side(theirs, key.as_str())),
                    )
                };
                keys_of_both(mine, theirs).map(merged).collect()
            }
            (Value::Array(mine), Value::Array(theirs), "criteria") => {
                let pairs = mine.iter().zip(theirs);
                pairs
                    .map(|(mine, theirs)| {
                        self.unrelated(&join(path, mine["id"].as_str().unwrap_or_default()), mine, theirs)
                    })
                    .collect()
            }
            (Value::Array(mine), Value::Array(theirs), key) if POOLED.contains(&key) => union(mine, theirs).into(),
            _ => self.settle(path, Some(mine), Some(theirs)).unwrap_or_default(),
        }
    }

    fn settle(&mut self, path: &str, mine: Option<&Value>, theirs: Option<&Value>) -> Option<Value> {
        let both: Option<Value> = match (mine, theirs) {
            (Some(Value::Array(mine)), Some(Value::Array(theirs))) => Some(union(mine, theirs).into()),
            (Some(Value::String(mine)), Some(Value::String(theirs))) if is_prose(path) => {
                Some(format!("{mine} {theirs}").trim().into())
            }
            _ => None,
        };
        match self.choices.get(path) {
            Some(MergeSide::Mine) => mine.cloned(),
            Some(MergeSide::Theirs) => theirs.cloned(),
            Some(MergeSide::Both) if both.is_some() => both,
            _ => {
                let shown = |side: Option<&Value>| side.cloned().unwrap_or_default();
                self.clashes.push(Clash {
                    path: path.to_owned(),
                    mine: shown(mine),
                    theirs: shown(theirs),
                    can_keep_both: both.is_some(),
                });
                mine.cloned()
            }
        }
    }

    fn objects(
        &mut self,
        path: &str,
        base: &Map<String, Value>,
        mine: &Map<String, Value>,
        theirs: &Map<String, Value>,
    ) -> Value {
        keys_of_both(mine, theirs)
            .filter_map(|key| {
                Some((key.clone(), self.values(&join(path, key), base.get(key), mine.get(key), theirs.get(key))?))
            })
            .collect()
    }

    /// `None` if the two sides' changes overlap, which makes the list one clash.
    fn lists(&mut self, path: &str, base: &[Value], mine: &[Value], theirs: &[Value]) -> Option<Value> {
        let (my_hunks, their_hunks) = (hunks(base, mine), hunks(base, theirs));
        let edits_same_item =
            |a: &Hunk<'_>, b: &Hunk<'_>| a.replaced == b.replaced && a.edits_in_place(base) && b.edits_in_place(base);
        let collide = |a: &Hunk<'_>, b: &Hunk<'_>| {
            a.replaced.start < b.replaced.end && b.replaced.start < a.replaced.end && a != b && !edits_same_item(a, b)
        };
        // A move looks like a removal and an addition, and would bring back an item that the other side removed.
        let has_move = my_hunks.iter().chain(&their_hunks).any(|hunk| hunk.moves_an_item(base));
        if has_move || my_hunks.iter().any(|mine| their_hunks.iter().any(|theirs| collide(mine, theirs))) {
            return None;
        }
        let mut merged = Vec::new();
        let mut at = 0;
        while at <= base.len() {
            let starting = |inserts: bool| {
                [&my_hunks, &their_hunks].map(|hunks| {
                    hunks.iter().find(|hunk| hunk.replaced.start == at && hunk.replaced.is_empty() == inserts)
                })
            };
            let [my_new, their_new] = starting(true).map(|hunk| hunk.map_or(&[][..], |hunk| hunk.items));
            merged.extend(union(my_new, their_new));
            match starting(false) {
                [Some(mine), Some(theirs)] if mine != theirs => {
                    let name = base[at]["id"].as_str().map_or_else(|| (at + 1).to_string(), str::to_owned);
                    merged.extend(self.values(
                        &join(path, &name),
                        base.get(at),
                        mine.items.first(),
                        theirs.items.first(),
                    ));
                    at += 1;
                }
                [Some(hunk), _] | [None, Some(hunk)] => {
                    merged.extend_from_slice(hunk.items);
                    at = hunk.replaced.end;
                }
                [None, None] => {
                    merged.extend(base.get(at).cloned());
                    at += 1;
                }
            }
        }
        Some(merged.into())
    }
}

impl Hunk<'_> {
    fn moves_an_item(&self, base: &[Value]) -> bool {
        let is_named = |item: &Value| ["id", "kind"].iter().any(|key| item.get(key).is_some());
        let was_elsewhere = |item: &Value| {
            let mut others = base.iter().enumerate().filter(|(at, _)| !self.replaced.contains(at));
            others.any(|(_, other)| other == item || (is_named(item) && same_identity(other, item)))
        };
        self.items.iter().any(was_elsewhere)
    }

    fn edits_in_place(&self, base: &[Value]) -> bool {
        matches!((&base[self.replaced.clone()], self.items), ([old], [new]) if same_identity(old, new))
    }
}

fn same_identity(a: &Value, b: &Value) -> bool {
    IDENTITY.iter().all(|key| a.get(key) == b.get(key))
}

fn hunks<'a>(base: &[Value], side: &'a [Value]) -> Vec<Hunk<'a>> {
    let printed = |items: &[Value]| items.iter().map(Value::to_string).collect::<Vec<_>>();
    let mut hunks = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &printed(base), &printed(side)) {
        let (tag, old, new) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        // Neighbours that were each edited are separate changes, and so is whatever is left over. Where items were
        // also added or removed, two of a kind leave it open which became which.
        let has_twins =
            |items: &[Value]| (1..items.len()).any(|at| items[..at].iter().any(|it| same_identity(it, &items[at])));
        let is_unclear = old.len() != new.len() && (has_twins(&base[old.clone()]) || has_twins(&side[new.clone()]));
        let paired = if is_unclear { 0 } else { old.len().min(new.len()) };
        let pairs = (0..paired)
            .map(|n| Hunk { replaced: old.start + n..old.start + n + 1, items: &side[new.start + n..=new.start + n] });
        hunks.extend(pairs);
        if old.len() != new.len() {
            hunks.push(Hunk { replaced: old.start + paired..old.end, items: &side[new.start + paired..new.end] });
        }
    }
    hunks
}

/// A range of lines, or a judgement with its reviewer and time, is only true as a whole.
fn is_one_fact(object: &Map<String, Value>) -> bool {
    object.contains_key("first") || object.contains_key("signed")
}

fn is_prose(path: &str) -> bool {
    ["finding", "gap", "summary", "notes", "note", "reason", "headline", "text"].contains(&last_key(path))
}

fn last_key(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn keys_of_both<'a>(mine: &'a Map<String, Value>, theirs: &'a Map<String, Value>) -> impl Iterator<Item = &'a String> {
    mine.keys().chain(theirs.keys().filter(|key| !mine.contains_key(*key)))
}

fn union(mine: &[Value], theirs: &[Value]) -> Vec<Value> {
    mine.iter().chain(theirs.iter().filter(|item| !mine.contains(item))).cloned().collect()
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}/{key}") }
}
