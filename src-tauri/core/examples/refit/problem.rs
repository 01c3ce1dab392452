//! Fitting a linear score so that, in each list of rows, the chosen ones are the likeliest.

use rubricator_core::suggest::fitting::{Features, Weights};

use crate::descent::minimise;

/// Limits how far a citation that no feature explains can move the weights.
const FLOOR: f32 = 1e-5;

#[derive(Default)]
pub struct Problem {
    names: Vec<String>,
    lists: Vec<List>,
    open: List,
}

#[derive(Default)]
struct List {
    /// Row after row.
    values: Vec<f32>,
    /// How many rows each stands for.
    counts: Vec<f32>,
    choices: Vec<Choice>,
}

/// One thing that the card cites: the rows that would find it, each with a credit from 0 to 1.
struct Choice {
    rows: Vec<(usize, f32)>,
    importance: f32,
}

impl Problem {
    pub fn add_row(&mut self, features: &Features, count: f32) -> usize {
        if self.names.is_empty() {
            self.names.extend(features.iter().map(|(name, _)| name.to_string()));
        }
        self.open.values.extend(features.iter().map(|(_, value)| value));
        self.open.counts.push(count);
        self.open.counts.len() - 1
    }

    pub fn add_choice(&mut self, rows: Vec<(usize, f32)>, importance: f32) {
        if !rows.is_empty() && importance > 0.0 {
            self.open.choices.push(Choice { rows, importance });
        }
    }

    pub fn end_list(&mut self) {
        self.lists.extend(Some(std::mem::take(&mut self.open)).filter(|list| !list.choices.is_empty()));
    }
}

/// Softmax regression with a ridge `penalty`. Features that `is_used` refuses get no weight.
pub fn fit(problems: &[&Problem], penalty: f32, is_used: impl Fn(&str) -> bool) -> Weights {
    let Some(names) = problems.iter().map(|problem| &problem.names).find(|names| !names.is_empty()) else {
        return Weights::new();
    };
    let lists: Vec<_> = problems.iter().flat_map(|problem| &problem.lists).collect();
    // The features are scaled to the same spread, so that one penalty suits them all.
    let scales: Vec<_> = (names.iter().enumerate())
        .map(|(column, name)| if is_used(name) { 1.0 / spread(&lists, column, names.len()).max(0.3) } else { 0.0 })
        .collect();
    let unscaled = |point: &[f32]| point.iter().zip(&scales).map(|(value, scale)| value * scale).collect::<Vec<_>>();
    let best = minimise(names.len(), |point| {
        let (weights, mut slope) = (unscaled(point), vec![0.0; point.len()]);
        let loss: f32 = lists.iter().map(|list| list.loss(&weights, &mut slope)).sum();
        let slope = unscaled(&slope).iter().zip(point).map(|(slope, value)| slope + penalty * value).collect();
        (loss + 0.5 * penalty * dot(point, point), slope)
    });
    names.iter().cloned().zip(unscaled(&best)).collect()
}

fn spread(lists: &[&List], column: usize, width: usize) -> f32 {
    let values =
        lists.iter().flat_map(|list| list.values.iter().skip(column).step_by(width)).map(|&value| f64::from(value));
    let (count, sum, squares) =
        values.fold((0.0, 0.0, 0.0), |(n, sum, squares), value| (n + 1.0, sum + value, squares + value * value));
    (squares / count - (sum / count).powi(2)).max(0.0).sqrt() as f32
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Eight running sums, because one would forbid vector instructions.
    let ((a_chunks, a_rest), (b_chunks, b_rest), mut sums) = (a.as_chunks::<8>(), b.as_chunks::<8>(), [0.0; 8]);
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub fn add_scaled(sum: &mut [f32], factor: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

impl List {
    /// The negative log-likelihood of the choices. Its slope is added to `slope`.
    fn loss(&self, weights: &[f32], slope: &mut [f32]) -> f32 {
        let rows = || self.values.chunks_exact(weights.len());
        let mut shares: Vec<_> = rows().map(|row| dot(row, weights)).collect();
        let highest = shares.iter().copied().fold(f32::MIN, f32::max);
        shares.iter_mut().zip(&self.counts).for_each(|(share, count)| *share = count * (*share - highest).exp());
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);

        let (mut loss, mut push, mut pulls) = (0.0, 0.0, vec![0.0; shares.len()]);
        for Choice { rows, importance } in &self.choices {
            let found: f32 = rows.iter().map(|&(row, degree)| degree * shares[row]).sum();
            loss -= importance * (found + FLOOR).ln();
            push += importance * found / (found + FLOOR);
            rows.iter().for_each(|&(row, degree)| pulls[row] += importance * degree / (found + FLOOR));
        }
        rows()
            .zip(shares.iter().zip(pulls))
            .for_each(|(row, (share, pull))| add_scaled(slope, share * (push - pull), row));
        loss
    }
}
