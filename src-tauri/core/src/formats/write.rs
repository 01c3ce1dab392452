//! From a card to a file in any format.

use anyhow::Result;

use super::format::Format;
use super::published::published;
use super::refusals::refusals;
use super::words::excerpt;
use super::{json, markdown};
use crate::error::refuse;
use crate::rubric::Rubric;
use crate::scorecard::{Scorecard, is_valid_id, score};

#[derive(Debug, Clone, Copy, Default)]
pub struct WriteOptions {
    /// Says at the top that the card is not finished. Without it, a card with an unrated rating is refused.
    pub draft: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    /// What the file lacks, beyond what its format never carries, and what SafetyCard's validator will refuse in it.
    pub warnings: Vec<String>,
}

pub fn write(rubric: &Rubric, card: &Scorecard, format: Format, options: &WriteOptions) -> Result<Written> {
    let scores = score(rubric, card);
    if format == Format::Entry && options.draft {
        return Err(refuse(
            "an entry.json is for a finished card, and this one is a draft",
            "Finish the card, or export the draft as Markdown or scorecard.json.",
        ));
    }
    if scores.rated < scores.ratable && !options.draft {
        return Err(refuse(
            format!("only {} of the card's {} ratings have a level", scores.rated, scores.ratable),
            "Rate the rest, or export the card as a draft.",
        ));
    }
    let card = &published(rubric, card, format);
    // The scores hold the reasons of caps, which must be the published ones.
    let scores = score(rubric, card);
    let text = match format {
        Format::Markdown => markdown::write(rubric, card, &scores, options.draft),
        Format::Json => json::write_authored(rubric, card, options.draft),
        Format::Entry => json::write_entry(rubric, card, &scores),
    };
    let mut warnings = losses(rubric, card, format);
    if format != Format::Markdown {
        warnings.extend(refusals(rubric, card, options.draft));
    }
    Ok(Written { text, warnings })
}

fn losses(rubric: &Rubric, card: &Scorecard, format: Format) -> Vec<String> {
    let mut losses = Vec::new();
    if format != Format::Markdown {
        for kept in &card.layout.kept {
            losses.push(format!("JSON has no place for the added text {}, so it is left out", excerpt(&kept.text)));
        }
        if !card.id.is_empty() && !is_valid_id(&card.id) {
            let (given, written) = (excerpt(&card.id), card.exported_id());
            losses.push(format!(
                "Header: SafetyCard's validator would refuse the id {given}, so it is written as \"{written}\". \
                 To choose another, use only a-z, 0-9 and hyphens"
            ));
        }
    }
    for criterion in card.criteria.iter().filter(|_| format != Format::Json) {
        let caps = criterion.mechanisms().flat_map(|(_, mechanism)| &mechanism.caps);
        for cap in caps.filter(|cap| rubric.cap(&cap.id).is_none()) {
            losses.push(format!("{}: {} is not a known cap, so it is left out", criterion.id, cap.id));
        }
    }
    losses
}
