//! Picks the suggestions for one criterion: the likeliest lines, without near-copies.

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::features::IN_VIEW;
use super::model::{Scorer, flag, normalise};
use super::profile::Row;
use super::suggestion::{Feedback, Judged, Suggestion};
use crate::scorecard::Lines;

/// How much of its neighbours' likelihood a line takes on, since they are seen with it.
const NEIGHBOUR_SHARE: f32 = 0.5;
/// No two suggestions lie this close together.
const GAP: u32 = 5;
/// How many candidates are considered for each place in the list.
const POOL: usize = 15;

/// Of each page of suggestions, only so many may be lines that are cited already. The reviewer knows those.
const PAGE: usize = 20;
const CITED_ON_A_PAGE: usize = 4;

/// What a score loses for what it has in common with another line.
struct Likeness {
    file: f32,
    block: f32,
    rule: f32,
    text: f32,
}

/// Cards do not record what their author turned down, so these are set and not fitted.
const LIKE_DISMISSED: Likeness = Likeness { file: 0.2, block: 0.5, rule: 0.5, text: 3.0 };
const LIKE_PICKED: Likeness = Likeness { file: 0.03, block: 0.1, rule: 0.2, text: 0.7 };

#[derive(Clone, Copy)]
struct Candidate<'a> {
    file: usize,
    row: &'a Row,
    /// Its share of the criterion's likelihood, with its neighbours'.
    share: f32,
    score: f32,
    /// It is cited, or in view from lines that are.
    is_known: bool,
}

impl Likeness {
    fn between(&self, a: &Candidate, b: &Candidate) -> f32 {
        flag(a.file == b.file) * (self.file + self.block * flag(a.row.block == b.row.block))
            + self.rule * flag(a.row.rules.iter().any(|rule| b.row.rules.contains(rule)))
            + self.text * flag(a.row.hash == b.row.hash)
    }
}

impl Analysis {
    /// The best `top` suggestions, of which at most a fifth, rounded up, are cited already. Empty for a criterion that the rubric does not have.
    pub fn rank(&self, criterion: &str, feedback: &Feedback, top: usize) -> Vec<Suggestion> {
        let Some(index) = self.set().criterion(criterion) else { return Vec::new() };
        let mut pool = self.scored(index, &feedback.cited);

        let is_here = |judged: &&Judged| judged.criterion.as_deref() == Some(criterion);
        for judged in feedback.dismissed.iter().filter(|judged| judged.criterion.is_none() || is_here(judged)) {
            let file = self.file(&judged.file);
            let within = pool.iter().filter(|other| Some(other.file) == file && judged.lines.contains(other.row.line));
            if let Some(dismissed) = within.max_by(|a, b| a.share.total_cmp(&b.share)).copied() {
                pool.iter_mut().for_each(|other| other.score -= LIKE_DISMISSED.between(&dismissed, other));
            }
            self.withdraw(&mut pool, judged);
        }
        feedback.cited.iter().filter(is_here).for_each(|judged| self.withdraw(&mut pool, judged));

        pool.sort_by(|a, b| b.score.total_cmp(&a.score));
        let (mut known, mut fresh): (Vec<_>, Vec<_>) = pool.into_iter().partition(|it| it.is_known);
        fresh.truncate(top.max(PAGE).saturating_mul(POOL));
        known.append(&mut fresh);
        let picked = pick(known, top).into_iter();
        picked.map(|best| self.explain(best.file, best.row, index, best.share, &feedback.cited)).collect()
    }

    /// The likelihood of each candidate, by its file and line, when nothing is cited.
    pub(super) fn likelihoods(&self, criterion: usize) -> FxHashMap<(usize, u32), f32> {
        self.scored(criterion, &[]).into_iter().map(|it| ((it.file, it.row.line), it.share)).collect()
    }

    fn scored(&self, criterion: usize, cited: &[Judged]) -> Vec<Candidate<'_>> {
        let (mut scorer, mut places, mut scores) = (Scorer::new(&self.model().lines), Vec::new(), Vec::new());
        self.each_candidate(criterion, cited, |file, row, features| {
            places.push((file, row));
            scores.push(scorer.score(features));
        });
        normalise(&mut scores);
        let shares: Vec<_> = scores.into_iter().map(f32::exp).collect();
        let with_neighbours = |(at, &(file, row)): (usize, &(usize, &'_ Row))| {
            let around = at.saturating_sub(IN_VIEW as usize)..places.len().min(at + IN_VIEW as usize + 1);
            let in_view = around.filter(|&other| {
                other != at && places[other].0 == file && places[other].1.line.abs_diff(row.line) <= IN_VIEW
            });
            // A line never outranks a likelier neighbour by standing next to it.
            shares[at] + NEIGHBOUR_SHARE * in_view.map(|other| shares[other].min(shares[at])).sum::<f32>()
        };
        let cited: Vec<_> = cited.iter().map(|judged| (self.file(&judged.file), judged.lines)).collect();
        let is_known = |file: usize, row: &Row| {
            let in_view = Lines { first: row.line.saturating_sub(IN_VIEW), last: row.line + IN_VIEW };
            cited
                .iter()
                .any(|&(other, lines)| other == Some(file) && (lines.overlaps(in_view) || lines.overlaps(row.lines)))
        };
        let smoothed = places.iter().enumerate().map(with_neighbours);
        places
            .iter()
            .zip(smoothed)
            .map(|(&(file, row), share)| Candidate {
                file,
                row,
                share,
                score: share.ln(),
                is_known: is_known(file, row),
            })
            .collect()
    }

    /// Takes out judged lines, and the rest of their statements.
    fn withdraw(&self, pool: &mut Vec<Candidate>, judged: &Judged) {
        let (file, mut lines) = (self.file(&judged.file), judged.lines);
        let within = pool.iter().filter(|other| Some(other.file) == file && judged.lines.contains(other.row.line));
        lines.last = within.map(|other| other.row.lines.last).fold(lines.last, u32::max);
        pool.retain(|other| Some(other.file) != file || !other.row.lines.overlaps(lines));
    }
}

/// Takes the best line, lowers those that are like it, and so on.
fn pick(mut pool: Vec<Candidate<'_>>, top: usize) -> Vec<Candidate<'_>> {
    let (mut picked, mut known) = (Vec::new(), 0);
    let most_known = top.saturating_mul(CITED_ON_A_PAGE).div_ceil(PAGE);
    while picked.len() < top {
        let has_room = known < most_known.min(CITED_ON_A_PAGE * (picked.len() / PAGE + 1));
        let allowed = pool.iter().rev().filter(|it| has_room || !it.is_known);
        let Some(&best) = allowed.max_by(|a, b| a.score.total_cmp(&b.score)) else { break };
        let is_beside = |row: &Row| row.line.abs_diff(best.row.line) <= GAP || row.lines == best.row.lines;
        pool.retain(|other| other.file != best.file || !is_beside(other.row));
        pool.iter_mut().for_each(|other| other.score -= LIKE_PICKED.between(&best, other));
        known += usize::from(best.is_known);
        picked.push(best);
    }
    picked
}
