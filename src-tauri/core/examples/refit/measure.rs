//! Scores the real ranking against a card that the model has not seen.

use anyhow::Result;
use rubricator_core::suggest::fitting::Model;
use rubricator_core::suggest::{Feedback, Judged, Suggestion};

use crate::audit::{Audit, finds};

/// At least this share of the strong suggestions must be ones that the card cites.
const STRONG_PRECISION: f32 = 0.5;

#[derive(Default)]
pub struct Tally {
    citations: usize,
    criteria: usize,
    /// Cold, then warm: the citations found in the top 20, and the criteria with a find in the top 5.
    found: [(usize, usize); 2],
    /// Each cold suggestion that could be strong: its likelihood, and whether the card cites it.
    could_be_strong: Vec<(f32, bool)>,
}

pub fn tally(audit: &Audit, model: Model) -> Result<Tally> {
    let (analysis, mut tally) = (audit.analyse(model)?, Tally::default());
    for question in &audit.questions {
        let is_cited =
            |offer: &Suggestion| question.citations.iter().any(|cited| finds(&offer.file, offer.line, cited));
        let warm = Feedback { cited: question.earlier.clone(), ..Feedback::default() };
        let lists = [Feedback::default(), warm].map(|feedback| analysis.rank(&question.criterion, &feedback, 20));
        for (list, (recalled, hits)) in lists.iter().zip(&mut tally.found) {
            let is_found = |cited: &&Judged| list.iter().any(|offer| finds(&offer.file, offer.line, cited));
            *recalled += question.citations.iter().filter(is_found).count();
            *hits += usize::from(list.iter().take(5).any(is_cited));
        }
        tally
            .could_be_strong
            .extend(lists[0].iter().filter(|offer| offer.strong).map(|offer| (offer.likelihood, is_cited(offer))));
        tally.citations += question.citations.len();
        tally.criteria += 1;
    }
    Ok(tally)
}

/// Prints the figures, and returns the likelihood from which a suggestion is strong.
pub fn report(audits: &[Audit], tallies: &[Tally]) -> f32 {
    eprintln!("Each left out of the fit: citations; cold recall@20, hit@5; warm recall@20, hit@5");
    let all: Vec<_> = audits.iter().zip(tallies).collect();
    for folder in all.chunk_by(|(a, _), (b, _)| a.folder == b.folder) {
        folder.iter().for_each(|(audit, tally)| print_row(&format!("  {}", audit.name), &[tally]));
        print_row(
            &folder[0].0.folder.display().to_string(),
            &folder.iter().map(|(_, tally)| *tally).collect::<Vec<_>>(),
        );
    }

    let mut offers: Vec<_> = tallies.iter().flat_map(|tally| &tally.could_be_strong).collect();
    offers.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut cited, mut widest) = (0, (1.0, 0, 0));
    for (count, (likelihood, is_cited)) in (1..).zip(offers) {
        cited += usize::from(*is_cited);
        if cited as f32 >= STRONG_PRECISION * count as f32 {
            widest = (*likelihood, cited, count);
        }
    }
    eprintln!("Strong suggestions: {} of {} are cited for their criterion", widest.1, widest.2);
    widest.0
}

fn print_row(label: &str, tallies: &[&Tally]) {
    let sum = |count: &dyn Fn(&Tally) -> usize| tallies.iter().map(|tally| count(tally)).sum::<usize>() as f32;
    let (citations, criteria) = (sum(&|tally| tally.citations), sum(&|tally| tally.criteria));
    let [cold, warm] = [0, 1].map(|mode| {
        format!(
            "{:.3} {:.3}",
            sum(&|tally| tally.found[mode].0) / citations,
            sum(&|tally| tally.found[mode].1) / criteria
        )
    });
    eprintln!("{label:<28} {citations:>5}   {cold}   {warm}");
}
