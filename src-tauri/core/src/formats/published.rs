//! What every export tidies in a card before it is written.

use super::format::Format;
use crate::rubric::Rubric;
use crate::scorecard::*;

/// The card with no withheld evidence, no credentials and no stale text, in the spelling that its format demands.
pub fn published(rubric: &Rubric, card: &Scorecard, format: Format) -> Scorecard {
    let mut card = card.clone();
    card.drop_credentials();
    card.criteria.iter_mut().for_each(|criterion| tidy_criterion(rubric, criterion));
    for item in card.every_evidence_list_mut().flatten() {
        if let Evidence::Search(search) = item {
            search.fill_scope();
        }
    }
    // A report keeps an address as it was written, as long as that is the root.
    let address = split_repo_url(&card.repo_url);
    if address.led_inside || format != Format::Markdown {
        card.repo_url = address.root;
    }
    if card.subpath.is_empty() {
        card.subpath = address.subpath;
    }
    if format != Format::Markdown {
        card.pinned_commit.make_ascii_lowercase();
        for citation in card.citations_mut().filter(|citation| citation.file.starts_with("./")) {
            citation.file = citation.path().into();
        }
    }
    card
}

fn tidy_criterion(rubric: &Rubric, criterion: &mut Criterion) {
    let scored = score_criterion(rubric, criterion);
    let alt = criterion.alt.as_mut().zip(scored.alt);
    for (mechanism, scored) in [(&mut criterion.default, scored.default)].into_iter().chain(alt) {
        for (_, rating) in mechanism.ratings.iter_mut() {
            if rating.withheld {
                rating.evidence.clear();
            }
            // An absent rating has no next level. The text is left from an earlier level.
            if rating.level == Some(Level::SA) {
                rating.gap.clear();
            }
        }
        // An automatic cap that was also set by hand, with no reason, has its fixed one.
        for cap in &mut mechanism.caps {
            let applied = scored.caps.iter().find(|applied| applied.id == cap.id);
            if let Some(applied) = applied.filter(|_| cap.reason.trim().is_empty()) {
                cap.reason.clone_from(&applied.reason);
            }
        }
    }
}
