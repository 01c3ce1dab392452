//! What a program that refits the model needs: the features, and a way to try other weights.

use std::sync::Arc;

use super::analysis::Analysis;
pub use super::model::{Features, Model, Weights};
use super::rules::Rules;
use super::suggestion::Judged;

pub fn with_model(rules: &Rules, model: Model) -> Rules {
    Rules { set: Arc::clone(&rules.set), model: Arc::new(model) }
}

/// Calls `visit` with the path and features of each file that was read.
pub fn each_file(analysis: &Analysis, mut visit: impl FnMut(&str, &Features)) {
    for (scanned, standing) in analysis.scanned_files.iter().zip(&analysis.standings) {
        let mut features = Features::new();
        standing.features(analysis.set(), &mut features);
        visit(&scanned.path, &features);
    }
}

/// Calls `visit` with the path, line and features of each candidate for a criterion.
pub fn each_line(analysis: &Analysis, criterion: &str, cited: &[Judged], mut visit: impl FnMut(&str, u32, &Features)) {
    if let Some(index) = analysis.set().criterion(criterion) {
        analysis.each_candidate(index, cited, |file, row, features| {
            visit(&analysis.scanned_files[file].path, row.line, features)
        });
    }
}
