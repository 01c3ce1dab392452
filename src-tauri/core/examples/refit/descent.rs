//! Limited-memory BFGS, from the origin.

use crate::problem::{add_scaled, dot};

const STEPS: usize = 50;
const MEMORY: usize = 10;

/// `objective` gives the value and the slope at a point.
pub fn minimise(dimensions: usize, objective: impl Fn(&[f32]) -> (f32, Vec<f32>)) -> Vec<f32> {
    let mut point = vec![0.0; dimensions];
    let (mut value, mut slope) = objective(&point);
    let mut history: Vec<(Vec<f32>, Vec<f32>)> = Vec::new();
    for _ in 0..STEPS {
        let ascent = direction(&slope, &history[history.len().saturating_sub(MEMORY)..]);
        let better = (0..12).find_map(|halvings| {
            let (length, mut next) = (0.5f32.powi(halvings), point.clone());
            add_scaled(&mut next, -length, &ascent);
            let (next_value, next_slope) = objective(&next);
            (next_value < value - 1e-4 * length * dot(&ascent, &slope)).then_some((next, next_value, next_slope))
        });
        let Some((next, next_value, next_slope)) = better else { break };
        let difference = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>();
        let (moved, turned) = (difference(&next, &point), difference(&next_slope, &slope));
        if dot(&moved, &turned) > 0.0 {
            history.push((moved, turned));
        }
        (point, value, slope) = (next, next_value, next_slope);
    }
    point
}

/// The slope, corrected for the curvature that past steps met.
fn direction(slope: &[f32], history: &[(Vec<f32>, Vec<f32>)]) -> Vec<f32> {
    let (mut direction, mut factors) = (slope.to_vec(), Vec::new());
    for (moved, turned) in history.iter().rev() {
        factors.push(dot(moved, &direction) / dot(moved, turned));
        add_scaled(&mut direction, -factors[factors.len() - 1], turned);
    }
    let first_scale = 1.0 / dot(slope, slope).sqrt().max(1.0);
    let scale = history.last().map_or(first_scale, |(moved, turned)| dot(moved, turned) / dot(turned, turned));
    direction.iter_mut().for_each(|value| *value *= scale);
    for ((moved, turned), factor) in history.iter().zip(factors.into_iter().rev()) {
        let correction = factor - dot(turned, &direction) / dot(moved, turned);
        add_scaled(&mut direction, correction, moved);
    }
    direction
}
