//! Fits `rubric/model.toml` to cards and their clones, and measures it by leaving one repository out.
//!
//! `cargo run --release --example refit -- CARDS... CLONES > model.toml`

mod audit;
mod descent;
mod measure;
mod problem;

use std::path::PathBuf;

use anyhow::{Result, bail};
use rayon::prelude::*;
use rubricator_core::suggest::fitting::{Model, Weights};

use audit::Audit;
use problem::{Problem, fit};

const FILE_PENALTY: f32 = 12.0;
const LINE_PENALTY: f32 = 40.0;
/// The rules were written for these same cards, so a fit gives them more weight than they earn on a new
/// repository. This much of the line weights comes from a second fit that sees no rule.
const RULE_FREE_SHARE: f32 = 0.2;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let Some((clones, folders @ [_, ..])) = arguments.split_last() else {
        bail!("name one or more folders of cards, then the folder of their clones");
    };
    let audits = audit::read_all(folders, clones)?;
    if audits.len() < 2 {
        bail!("found {} cards with a clone; leaving one out needs at least two", audits.len());
    }

    let for_files = audits.iter().map(Audit::file_problem).collect::<Result<Vec<_>>>()?;
    let file_weights = |left_out| fit(&all_but(&for_files, left_out), FILE_PENALTY, |_| true);
    // Each repository's files are scored with weights that were fitted without it, as a new repository's will be.
    let without_own: Vec<_> = (0..audits.len()).into_par_iter().map(|index| file_weights(Some(index))).collect();
    let for_lines =
        audits.iter().zip(&without_own).map(|(audit, files)| audit.line_problem(files)).collect::<Result<Vec<_>>>()?;

    let left_out = audits.par_iter().zip(without_own).enumerate().map(|(index, (audit, files))| {
        let lines = line_weights(&all_but(&for_lines, Some(index)));
        measure::tally(audit, Model { strong_share: 0.0, files, lines })
    });
    let strong_share = measure::report(&audits, &left_out.collect::<Result<Vec<_>>>()?);

    let rounded = |weights: Weights| {
        weights.into_iter().map(|(name, weight)| format!("{name} = {weight:.3}\n")).collect::<String>()
    };
    println!("# Written by the refit example from {} cards. See docs/suggestions.md.", audits.len());
    println!("strong_share = {strong_share:.4}\n");
    println!("[files]\n{}", rounded(file_weights(None)));
    print!("[lines]\n{}", rounded(line_weights(&all_but(&for_lines, None))));
    Ok(())
}

fn all_but(problems: &[Problem], left_out: Option<usize>) -> Vec<&Problem> {
    problems.iter().enumerate().filter(|(index, _)| Some(*index) != left_out).map(|(_, problem)| problem).collect()
}

fn line_weights(problems: &[&Problem]) -> Weights {
    let mut weights = fit(problems, LINE_PENALTY, |_| true);
    let rule_free = fit(problems, LINE_PENALTY, |name| !name.starts_with("rule_"));
    weights.iter_mut().for_each(|(name, weight)| *weight += RULE_FREE_SHARE * (rule_free[name] - *weight));
    weights
}
