//! Report Markdown, scorecard.json and entry.json, in and out.
//!
//! A reader returns what it could read together with every problem, and fails only if the input is no card at all.
//! A writer recomputes every figure.

mod decode;
mod json;
mod limits;
mod markdown;
mod pattern;
mod printed;
mod reading;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use pattern::pattern;
pub use printed::PrintedFigure;
pub use reading::{CardFinding, Reading};

use crate::error::{in_words, refuse};
use crate::rubric::Rubric;
use crate::scorecard::{Evidence, Place, Scorecard, rules, score};

/// What computed files call the mechanism that is not opt-in.
const DEFAULT_LABEL: &str = "default configuration";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Format {
    #[default]
    Markdown,
    /// scorecard.json, the authored form.
    Json,
    /// entry.json, the computed record.
    Entry,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct WriteOptions {
    /// Says at the top that the card is not finished. Without it, a card with an unrated rating is refused.
    pub draft: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    /// What the file lacks, beyond what its format never carries.
    pub warnings: Vec<String>,
}

/// Reads a card in any format, told apart by content.
pub fn read(rubric: &Rubric, bytes: &[u8]) -> Result<Reading> {
    limits::check_size(bytes.len())?;
    let (text, doubt) = decode::decode(bytes)?;
    let mut reading = if json::is_json(&text) { json::read(rubric, &text)? } else { markdown::read(rubric, &text)? };
    limits::check_evidence(&reading.card)?;
    reading.problems.extend(doubt);
    reading.drop_credentials();
    reading.problems.sort_by_key(|problem| problem.line);
    Ok(reading)
}

pub fn read_file(rubric: &Rubric, path: &Path) -> Result<Reading> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse, even where the input never ends.
    let most = limits::LARGEST_CARD as u64 + 1;
    std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(|error| {
        refuse(
            format!("cannot read {}: {}", path.display(), in_words(&error)),
            "Name a report in Markdown, a scorecard.json or an entry.json.",
        )
    })?;
    read(rubric, &bytes).with_context(|| path.display().to_string())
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
    let text = match format {
        Format::Markdown => markdown::write(rubric, card, &scores, options.draft),
        Format::Json => json::write_authored(rubric, card, options.draft),
        Format::Entry => json::write_entry(rubric, card, &scores),
    };
    Ok(Written { text, warnings: losses(rubric, card, format) })
}

fn losses(rubric: &Rubric, card: &Scorecard, format: Format) -> Vec<String> {
    let mut losses = Vec::new();
    for kept in card.layout.kept.iter().filter(|_| format != Format::Markdown) {
        losses.push(format!("JSON has no place for the added text {}, so it is left out", excerpt(&kept.text)));
    }
    for criterion in card.criteria.iter().filter(|_| format != Format::Json) {
        let caps = criterion.mechanisms().flat_map(|(_, mechanism)| &mechanism.caps);
        for cap in caps.filter(|cap| rubric.cap(&cap.id).is_none()) {
            losses.push(format!("{}: {} is not a known cap, so it is left out", criterion.id, cap.id));
        }
    }
    let is_unquoted = |(place, _, item): &(Place, usize, &Evidence)| {
        item.citation().is_some_and(|citation| citation.contains.is_empty()) && rules::needs_quote(card, place)
    };
    let unquoted = card.published_evidence().filter(is_unquoted).count();
    if unquoted > 0 && format != Format::Markdown {
        losses.push(format!(
            "Citations that lack the quote JSON requires: {unquoted}. A clone of the repository supplies them"
        ));
    }
    losses
}

/// The start of a text, in quotes, for a message.
fn excerpt(text: &str) -> String {
    let line = text.lines().map(str::trim).find(|line| line.contains(char::is_alphanumeric)).unwrap_or(text.trim());
    let end = line.floor_char_boundary(60);
    format!("\"{}{}\"", &line[..end], if end < line.len() { "…" } else { "" })
}

/// Letters and digits alone, in lower case: what two spellings of one name have in common.
fn gist(text: &str) -> String {
    text.replace("&amp;", "").chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
