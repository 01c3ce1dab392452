//! A clash's path and values, in a reviewer's words. All of it is plain text.

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::Value;
use ts_rs::TS;

use super::merge::Clash;
use crate::scorecard::{Claim, ClaimId, Evidence, Level, prose};
use crate::verify::{BlindLevel, Judgement, Signature, Verdict};

const SILENT_KEYS: [&str; 5] = ["sheet", "card", "criteria", "default", "ratings"];
const NOTHING: &str = "(none)";

/// How a [`Clash`] is serialised. That is released, and cannot grow.
#[derive(Serialize, TS)]
pub(crate) struct WordedClash {
    path: String,
    #[ts(type = "unknown")]
    mine: Value,
    #[ts(type = "unknown")]
    theirs: Value,
    can_keep_both: bool,
    title: String,
    mine_in_words: String,
    theirs_in_words: String,
    /// Of the claim that two verdicts are about.
    claim_text: Option<String>,
    claim_level: Option<Level>,
}

impl Serialize for Clash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Clash { path, mine, theirs, can_keep_both } = self.clone();
        let [mine_in_words, theirs_in_words] = self.sides_in_words();
        let worded = WordedClash {
            path,
            mine,
            theirs,
            can_keep_both,
            title: self.title(),
            mine_in_words,
            theirs_in_words,
            claim_text: self.claim_text(),
            claim_level: self.judged().and_then(|claim| claim.level),
        };
        worded.serialize(serializer)
    }
}

impl Clash {
    /// Such as "Verdict on C4 S" or "C4 · S · level".
    pub fn title(&self) -> String {
        for (start, words) in [("review/verdicts/", "Verdict on"), ("review/blind_levels/", "Blind level for")] {
            if let Some(id) = self.path.strip_prefix(start).and_then(|id| read::<ClaimId>(&id.into())) {
                return format!("{words} {}", self.judged().map_or_else(|| id.to_string(), |claim| claim.title()));
            }
        }
        let keys = self.path.split('/').filter(|key| !SILENT_KEYS.contains(key));
        keys.map(key_in_words).collect::<Vec<_>>().join(" · ")
    }

    /// Mine and theirs. A list takes a line for each item.
    pub fn sides_in_words(&self) -> [String; 2] {
        [&self.mine, &self.theirs].map(describe)
    }

    /// What was claimed, if the clash is of two verdicts.
    pub fn claim_text(&self) -> Option<String> {
        self.judged().map(|claim| prose::to_typed(&claim.text))
    }

    /// In a merge, each verdict holds the claim that it judged.
    fn judged(&self) -> Option<Claim> {
        [&self.mine, &self.theirs].into_iter().find_map(|side| read(side.get("judged")?))
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn key_in_words(key: &str) -> String {
    let words = match key {
        "alt" => "opt-in",
        "gap" => "next level",
        "fixes" => "improvements",
        "critical_findings" => "critical gaps",
        "capability_profile" => "agent surface",
        "contains" => "quote",
        _ => key,
    };
    words.replace('_', " ")
}

fn describe(value: &Value) -> String {
    let words = match value {
        Value::Null => String::new(),
        Value::Bool(answer) => if *answer { "yes" } else { "no" }.into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(|item| format!("• {}", describe(item))).collect::<Vec<_>>().join("\n"),
        Value::Object(fields) => describe_known(value).unwrap_or_else(|| {
            let described = fields.iter().map(|(key, field)| (key_in_words(key), describe(field)));
            let filled = described.filter(|(_, words)| words != NOTHING);
            filled.map(|(key, words)| format!("{key}: {words}")).collect::<Vec<_>>().join("; ")
        }),
    };
    if words.is_empty() { NOTHING.into() } else { words }
}

fn describe_known(value: &Value) -> Option<String> {
    let by = |Signature { reviewer, .. }| if reviewer.is_empty() { "nobody named".to_owned() } else { reviewer };
    let noted = |words: String, note: &str| if note.is_empty() { words } else { format!("{words}: {note}") };
    if let Some(Judgement { verdict, note, signed }) = read(value) {
        let verdict = match verdict {
            Verdict::Supports => "Supports",
            Verdict::Partly => "Partly supported",
            Verdict::Wrong => "Wrong",
        };
        return Some(noted(format!("{verdict}, by {}", by(signed)), &note));
    }
    if let Some(BlindLevel { level, signed }) = read(value) {
        return Some(format!("{level}, by {}", by(signed)));
    }
    read::<Evidence>(value).map(|item| noted(item.label(), &prose::to_typed(item.note())))
}
