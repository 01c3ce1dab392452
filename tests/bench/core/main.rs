//! The part of `make bench` that needs no window. It prints one JSON row for each measurement.

mod against_ripgrep;
mod extremes;
mod generated;
mod programme;
mod scaling;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};

const RUNS: usize = 5;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["scaled", work, folder] => scaling::measure_one(work, Path::new(folder)),
        ["batch", folder] => programme::measure_batch(Path::new(folder)),
        ["programme", binary] => programme::measure_all(Path::new(binary), None),
        ["programme", binary, cards, clones] => {
            programme::measure_all(Path::new(binary), Some((Path::new(cards), Path::new(clones))))
        }
        ["extremes"] => extremes::measure_all(),
        ["scaling"] => scaling::measure_all(),
        ["against-ripgrep", binary, clone, commit, card] => against_ripgrep::measure(
            Path::new(binary),
            Path::new(clone),
            commit,
            Some(card).filter(|card| !card.is_empty()),
        ),
        _ => bail!("run this through `make bench`"),
    }
}

fn row(work: &str, ours: f64, baseline: f64, unit: &str, at_most: f64) {
    println!(
        "{}",
        serde_json::json!({ "work": work, "ours": ours, "baseline": baseline, "unit": unit, "atMost": at_most })
    );
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

/// Of this process.
fn peak_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().trim_end_matches(" kB").parse::<f64>().ok());
    Ok(peak.context("no peak memory")? * 1024.0 / 1e6)
}

/// The median of each measurement. They are taken in turns, so that a busy moment hits them all.
fn medians<const N: usize>(mut measure: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut runs = (0..RUNS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|side| {
        runs.sort_by(|a, b| a[side].total_cmp(&b[side]));
        runs[RUNS / 2][side]
    }))
}
