//! From a file in any format to a card.

use std::path::Path;

use anyhow::{Context, Result};

use super::decode::{decode_card, require_encoded_once};
use super::reading::Reading;
use super::{json, limits, markdown};
use crate::encoding;
use crate::error::{in_words, refuse};
use crate::files::read_at_most;
use crate::rubric::Rubric;
use crate::scorecard::{Place, ProblemCode, prose, split_repo_url, without_credentials};

/// Reads a card in any format, told apart by content.
pub fn read(rubric: &Rubric, bytes: &[u8]) -> Result<Reading> {
    refuse_sarif(bytes)?;
    limits::check_size(bytes.len())?;
    let (text, doubt) = decode_card(bytes)?;
    let is_json = json::is_json(&text);
    let mut reading = if is_json {
        json::read(rubric, &text)?
    } else {
        require_encoded_once(&text)?;
        markdown::read(rubric, &text)?
    };
    limits::check_evidence(&reading.card)?;
    reading.problems.extend(doubt);
    drop_credentials(&mut reading);
    split_address(&mut reading);

    let card = &mut reading.card;
    if card.layout.own_title {
        card.name = prose::from_typed(&card.repository_name());
    }
    card.infer_host_kind();
    markdown::settle_links(card, if is_json { "" } else { &text });
    reading.problems.sort_by_key(|problem| problem.line);
    Ok(reading)
}

pub fn read_file(rubric: &Rubric, path: &Path) -> Result<Reading> {
    // People give an address where a path is due.
    let name = without_credentials(&path.display().to_string());
    // One byte past the limit is enough to refuse.
    let bytes = read_at_most(path, limits::LARGEST_CARD as u64 + 1).map_err(|error| {
        refuse(
            format!("cannot read {name}: {}", in_words(&error)),
            "Name a report in Markdown, a scorecard.json or an entry.json.",
        )
    })?;
    read(rubric, &bytes).context(name)
}

/// Told by its start, since a scan is often larger than a card may be.
fn refuse_sarif(bytes: &[u8]) -> Result<()> {
    let start = encoding::decode(&bytes[..bytes.len().min(1024)]).text;
    let has_key = |key: &str| start.contains(&format!("\"{key}\""));
    if start.trim_start().starts_with('{') && has_key("runs") && !has_key("pinned_commit") {
        return Err(refuse(
            "this is a scanner's SARIF, which belongs to an audit as leads",
            "Open the scanned repository in the window, then import the file under Inventory › Leads.",
        ));
    }
    Ok(())
}

fn drop_credentials(reading: &mut Reading) {
    let messages = reading.problems.iter_mut().map(|problem| &mut problem.message);
    let figures = reading.printed.iter_mut().map(|figure| &mut figure.text);
    for text in messages.chain(figures) {
        *text = without_credentials(text);
    }
    for place in reading.card.drop_credentials() {
        let message = "An address held a user name or token, which was taken out; revoke it if the file was shared";
        let line = reading.line_of(&place, None);
        reading.problems.push(ProblemCode::Credentials.file_warning(Some(&place), line, message));
    }
}

/// An address such as `…/tree/main/pkg` becomes the repository's root and a subpath.
fn split_address(reading: &mut Reading) {
    let address = split_repo_url(&reading.card.repo_url);
    if !address.led_inside {
        return;
    }
    let card = &mut reading.card;
    card.repo_url = address.root;
    if card.subpath.is_empty() {
        card.subpath = address.subpath;
    }
    let mut message = format!("The address leads to a page inside the repository; it is read as {}", card.repo_url);
    if !card.subpath.is_empty() {
        message += &format!(", with the subpath {}", card.subpath);
    }
    let line = reading.line_of(&Place::Header, None);
    reading.problems.push(ProblemCode::Link.file_warning(Some(&Place::Header), line, message));
}
