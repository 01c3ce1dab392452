//! How the library's other audits rated a parameter.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use super::likeness::{Likeness, MUCH_ALIKE};
use crate::audit::overall_verdict::OverallVerdict;
use crate::scorecard::{Level, MechanismKind, RatingRef, prose};
use crate::store::{AuditId, IndexedRating};

const SHOWN_FOR_EACH_LEVEL: usize = 20;
const NAMES_SHOWN: usize = 5;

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

/// Precedents, with what people made of them.
#[derive(Debug, Clone, Serialize, TS)]
pub struct MarkedPrecedents {
    #[serde(flatten)]
    pub(crate) precedents: Precedents,
    pub(crate) marks: Vec<PrecedentMark>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct PrecedentMark {
    pub audit: AuditId,
    pub is_alt: bool,
    pub given: OverallVerdict,
}

impl AuditHandle<'_> {
    pub fn marked_precedents(self, at: &RatingRef) -> Result<MarkedPrecedents> {
        let ratings = self.library.store.judged_ratings_of(&at.criterion, at.parameter)?.into_iter();
        let marks = ratings
            .filter_map(|(audit, it)| Some(PrecedentMark { audit, is_alt: it.rating.is_alt, given: it.verdict? }));
        Ok(MarkedPrecedents { precedents: self.precedents(at)?, marks: marks.collect() })
    }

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
        let own_text = own_text.join(" ");
        let findings = others.iter().map(|(_, other)| other.finding.as_str()).chain([own_text.as_str()]);
        let similarities = Likeness::new(findings, others.len()).to(others.len());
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
