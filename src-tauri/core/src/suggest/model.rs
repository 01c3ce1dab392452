//! The fitted weights: one linear score for files, and one for lines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Named measurements of one file or line. Every file has the same names in the same order, and so has every line.
pub type Features<'a> = Vec<(&'a str, f32)>;

/// By the name of a feature. A feature that has no weight counts for nothing.
pub type Weights = BTreeMap<String, f32>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// A suggestion that holds this share of its criterion's likelihood is strong.
    pub strong_share: f32,
    pub files: Weights,
    pub lines: Weights,
}

/// Applies weights to many rows, and looks the names up only once.
pub(super) struct Scorer<'a> {
    weights: &'a Weights,
    in_order: Vec<f32>,
}

impl<'a> Scorer<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, in_order: Vec::new() }
    }

    pub fn score(&mut self, features: &Features) -> f32 {
        if self.in_order.is_empty() {
            self.in_order.extend(features.iter().map(|(name, _)| self.weights.get(*name).copied().unwrap_or(0.0)));
        }
        features.iter().zip(&self.in_order).map(|((_, value), weight)| value * weight).sum()
    }
}

/// Turns scores into the logarithms of shares that add up to one.
pub(super) fn normalise(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = highest + scores.iter().map(|score| (score - highest).exp()).sum::<f32>().ln();
    scores.iter_mut().for_each(|score| *score -= total);
}

pub(super) fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// A count on a logarithmic scale, so that the first few matter most.
pub(super) fn log_count(count: usize) -> f32 {
    (count as f32).ln_1p()
}
