//! How the library's other audits rated a parameter.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::scorecard::{Level, MechanismKind, RatingRef, prose};
use crate::store::{AuditId, IndexedRating};

const SHOWN_FOR_EACH_LEVEL: usize = 20;
const NAMES_SHOWN: usize = 5;
/// From this cosine on, two findings probably describe the same situation.
const MUCH_ALIKE: f64 = 0.45;

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Precedents {
    /// Lowest first; only the levels that occur.
    pub levels: Vec<LevelPrecedents>,
    /// Where cards treat the same situation differently, in sentences.
    pub disagreements: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct LevelPrecedents {
    pub level: Level,
    pub count: usize,
    /// The most similar first.
    pub examples: Vec<Precedent>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Precedent {
    pub audit: AuditId,
    pub rating: IndexedRating,
    /// From 0 to 1: the cosine of the two findings' words, weighted by rarity.
    pub similarity: f64,
}

impl AuditHandle<'_> {
    pub fn precedents(self, at: &RatingRef) -> Result<Precedents> {
        let document = self.document()?;
        let mut card = document.card().clone();
        self.blindfold(&document)?.cover_card(&mut card);
        let mut others = self.library.store.ratings_of(&at.criterion, at.parameter)?;
        others.retain(|(audit, _)| *audit != self.id);
        let own = card.rating(at);
        // Before there is a finding, the cited code says what the situation is.
        let quotes =
            own.into_iter().flat_map(|own| &own.evidence).filter_map(|item| Some(item.citation()?.contains.clone()));
        let own_text: Vec<_> = own.map(|own| prose::to_typed(&own.finding)).into_iter().chain(quotes).collect();
        let similarities = similarities(&own_text.join(" "), others.iter().map(|(_, other)| other.finding.as_str()));
        let mut all: Vec<_> = others
            .into_iter()
            .zip(similarities)
            .map(|((audit, rating), similarity)| Precedent { audit, rating, similarity })
            .collect();
        all.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then(b.audit.cmp(&a.audit)));

        let mut disagreements = Vec::new();
        if let Some(level) = own.and_then(|own| own.level) {
            let alike = all
                .iter()
                .take_while(|other| other.similarity >= MUCH_ALIKE)
                .filter(|other| other.rating.level != level);
            disagreements.extend(alike.take(NAMES_SHOWN).map(|other| {
                format!(
                    "{} gives {} for a finding much like this one, which has {level}.",
                    other.rating.name, other.rating.level
                )
            }));
        }
        if let Some(mechanism) = card.criterion(&at.criterion).and_then(|criterion| criterion.mechanism(at.mechanism)) {
            let levels: Vec<_> = mechanism.ratings.iter().map(|(_, rating)| rating.level).collect();
            let is_alt = at.mechanism == MechanismKind::Alt;
            let peers =
                all.iter().map(|other| &other.rating).filter(|other| other.levels == levels && other.is_alt == is_alt);
            let caps = mechanism.caps.iter().map(|cap| cap.id.clone()).collect();
            let this = IndexedRating {
                name: "this audit".into(),
                level: Level::L0,
                finding: String::new(),
                is_alt,
                levels: levels.clone(),
                caps,
            };
            disagreements.extend(cap_disagreements(&[&this].into_iter().chain(peers).collect::<Vec<_>>()));
        }

        let mut by_level: BTreeMap<Level, Vec<Precedent>> = BTreeMap::new();
        all.into_iter().for_each(|precedent| by_level.entry(precedent.rating.level).or_default().push(precedent));
        let levels = by_level.into_iter().map(|(level, mut examples)| {
            let count = examples.len();
            examples.truncate(SHOWN_FOR_EACH_LEVEL);
            LevelPrecedents { level, count, examples }
        });
        Ok(Precedents { levels: levels.collect(), disagreements })
    }
}

/// Among cards with the same four levels, each cap that some set and others do not.
fn cap_disagreements(peers: &[&IndexedRating]) -> Vec<String> {
    let names = |cards: Vec<&&IndexedRating>| {
        let shown: Vec<_> = cards.iter().take(NAMES_SHOWN).map(|card| card.name.as_str()).collect();
        let more = cards.len() - shown.len();
        shown.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
    };
    let caps: std::collections::BTreeSet<_> = peers.iter().flat_map(|peer| &peer.caps).collect();
    let describe = |cap: &String| {
        let (with, without): (Vec<_>, Vec<_>) = peers.iter().partition(|peer| peer.caps.contains(cap));
        (!without.is_empty()).then(|| {
            format!("With the same four levels, {cap} is set by {}, but not by {}.", names(with), names(without))
        })
    };
    caps.into_iter().filter_map(describe).collect()
}

fn similarities<'a>(own: &str, others: impl Iterator<Item = &'a str>) -> Vec<f64> {
    let words = |text: &str| -> HashSet<String> {
        let long_enough = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2);
        long_enough.map(|word| word.to_lowercase().trim_end_matches('s').to_owned()).collect()
    };
    let (own, others): (_, Vec<_>) = (words(own), others.map(words).collect());
    let mut occurrences: HashMap<&str, f64> = HashMap::new();
    others.iter().chain([&own]).flatten().for_each(|word| *occurrences.entry(word).or_default() += 1.0);
    let weight = |word: &String| (1.0 + (others.len() + 1) as f64 / occurrences[word.as_str()]).ln().powi(2);
    let length = |words: &HashSet<String>| words.iter().map(weight).sum::<f64>().sqrt();
    let own_length = length(&own);
    let cosine = |other: &HashSet<String>| {
        other.intersection(&own).map(weight).sum::<f64>() / (own_length * length(other)).max(f64::EPSILON)
    };
    others.iter().map(cosine).collect()
}
