//! How common each word, rule and line of text is in this repository. A rare one is a stronger sign.

use rustc_hash::FxHashMap;

use super::profile::{Block, Profile};
use super::rule_set::RuleSet;

const MOST_NAMESAKES: usize = 4;

pub(super) struct Rarity {
    /// For each word, its inverse frequency.
    pub words: Vec<f32>,
    word_totals: Vec<f32>,
    rule_totals: Vec<f32>,
    copies: FxHashMap<u64, usize>,
    /// By the hash of a name: the blocks that call it, and those that have it.
    names: FxHashMap<u64, (usize, usize)>,
}

impl Rarity {
    /// Each file comes with its expected share of the citations.
    pub fn among(files: &[(f32, &Profile)], set: &RuleSet) -> Self {
        let (mut word_totals, mut rule_totals) = (vec![0.0; set.vocabulary.weights.len()], vec![0.0; set.rules.len()]);
        let (mut rows_with_word, mut copies) = (vec![0; word_totals.len()], FxHashMap::default());
        let mut names = FxHashMap::<_, (usize, usize)>::default();
        for (share, profile) in files {
            profile.called.iter().for_each(|&name| names.entry(name).or_default().0 += 1);
            profile.blocks.iter().filter_map(|block| block.name).for_each(|name| names.entry(name).or_default().1 += 1);
            for (&word, &count) in &profile.word_counts {
                rows_with_word[word] += count;
                word_totals[word] += share * (count as f32).sqrt();
            }
            profile.rule_counts.iter().for_each(|(&rule, &count)| rule_totals[rule] += share * (count as f32).sqrt());
            profile.rows.iter().for_each(|row| *copies.entry(row.hash).or_default() += 1);
        }
        let rows: usize = files.iter().map(|(_, profile)| profile.rows.len()).sum();
        let words =
            rows_with_word.into_iter().map(|count| ((rows + 1) as f32 / (count + 1) as f32).ln() / 5.0).collect();
        Self { words, word_totals, rule_totals, copies, names }
    }

    /// If one line with this word is cited, the chance that it is a given line of this file.
    pub fn word_share(&self, word: usize, file_share: f32, profile: &Profile) -> f32 {
        share(file_share, profile.word_counts[&word], self.word_totals[word])
    }

    pub fn rule_share(&self, rule: usize, file_share: f32, profile: &Profile) -> f32 {
        share(file_share, profile.rule_counts[&rule], self.rule_totals[rule])
    }

    /// How many blocks call this one, going by its name. None are counted for a name that many blocks have.
    pub fn callers(&self, block: &Block) -> usize {
        let counts = block.name.and_then(|name| self.names.get(&name));
        counts.filter(|(_, namesakes)| *namesakes <= MOST_NAMESAKES).map_or(0, |(callers, _)| *callers)
    }

    pub fn copies(&self, hash: u64) -> usize {
        self.copies.get(&hash).copied().unwrap_or(1)
    }
}

fn share(file_share: f32, lines_in_file: usize, total: f32) -> f32 {
    (file_share / (lines_in_file as f32).sqrt() / (total + 1e-4)).min(1.0)
}
