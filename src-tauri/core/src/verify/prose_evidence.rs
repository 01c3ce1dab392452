//! Searches and links to lines that stand in prose, outside any list of evidence. A reader takes them as checked.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::files::Files;
use super::references::{find_references, is_set_aside};
use super::{Outcome, citations, searches};
use crate::cancel::{Cancel, Cancelled};
use crate::formats::pattern;
use crate::scorecard::{Citation, Place, Problem, ProblemCode, RepoPath, Scorecard, Search, StrayLink, link_target};

/// Each search reads the whole commit. A real card has none.
const MOST_SEARCHES: usize = 50;

pub(super) fn check(card: &Scorecard, files: &Files, cancel: &Cancel) -> Result<Vec<Problem>, Cancelled> {
    let mut texts = Vec::new();
    card.clone().for_each_prose(|place, text| {
        // The log may well tell what was true at an earlier commit.
        if !is_set_aside(card, place) && !matches!(place, Place::Log { .. }) {
            texts.push((place.clone(), text.clone()));
        }
    });

    let mut problems = Vec::new();
    let mut searches_run = 0;
    for (place, text) in &texts {
        for search in searches_in(text) {
            searches_run += 1;
            let outcome = if searches_run > MOST_SEARCHES {
                Outcome::Unchecked(format!("Only the first {MOST_SEARCHES} searches in prose were checked"))
            } else {
                searches::check(files.snapshot, &search, cancel)?
            };
            match outcome {
                Outcome::Holds => {}
                Outcome::Fails(flaw) => problems.push(ProblemCode::ProseReference.warning(place, flaw.message)),
                Outcome::Unchecked(why) => problems.push(ProblemCode::Unchecked.warning(place, why)),
            }
        }
        for (label, url) in links_in(text) {
            cancel.check()?;
            if let Some(fault) = link_fault(card, files, &label, &url) {
                problems.push(ProblemCode::ProseReference.warning(place, format!("The link \"{label}\" {fault}")));
            }
        }
    }
    problems.dedup();
    Ok(problems)
}

fn searches_in(text: &str) -> impl Iterator<Item = Search> {
    let shape = pattern!(r"`(rg\s[^`]*)`\s+in\s+`([^`]*)`\s*(?:→|->)\s*([0-9][0-9,]*)\s+(?:hit|match|result)");
    shape.captures_iter(text).filter_map(|found| {
        let hits = found[3].replace(',', "").parse().ok()?;
        Some(Search { search: found[1].to_owned(), scope: found[2].to_owned(), hits, note: String::new() })
    })
}

/// The label and the address of each link.
fn links_in(text: &str) -> Vec<(String, String)> {
    let mut links = Vec::new();
    if !text.contains("](") {
        return links;
    }
    let mut open: Option<(String, String)> = None;
    for event in Parser::new(text) {
        match (event, &mut open) {
            (Event::Start(Tag::Link { dest_url, .. }), _) => open = Some((String::new(), dest_url.into_string())),
            (Event::Text(part) | Event::Code(part), Some((label, _))) => label.push_str(&part),
            (Event::End(TagEnd::Link), _) => links.extend(open.take()),
            _ => {}
        }
    }
    links
}

/// A link that names no lines, in its label or its address, is an ordinary one and is left alone.
fn link_fault(card: &Scorecard, files: &Files, label: &str, url: &str) -> Option<String> {
    let named = find_references(label).into_iter().next();
    let target = match link_target(&card.repo_url, url) {
        Ok(target) => target,
        Err(StrayLink::OtherRepository) => return named.map(|_| format!("leads out of {}", card.repo_url)),
        Err(StrayLink::UnknownForm) => return None,
    };
    let linked = Citation::new(&target.path, target.lines?);
    if !target.commit.eq_ignore_ascii_case(&card.pinned_commit) {
        return Some(format!("is to {}, not to the pinned commit", target.commit));
    }
    if named.is_some_and(|named| named.lines != linked.lines || !RepoPath::new(&named.path).is_end_of(&linked.file)) {
        return Some(format!("is to other lines than it names, {linked}"));
    }
    match citations::check(card, files, &linked) {
        Outcome::Fails(flaw) => Some(format!("leads nowhere: {}", flaw.message)),
        Outcome::Holds | Outcome::Unchecked(_) => None,
    }
}
