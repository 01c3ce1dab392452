//! Edits of a card's evidence. What is cited or counted comes from the pinned commit, never from the author.

use anyhow::Result;

use super::address::{EvidenceRef, Holder};
use super::author::{Circumstances, Outcome};
use super::items::Rearrangement;
use super::kinds::NewEvidence;
use super::pinning;
use crate::audit::Document;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::reaudit::FileLines;
use crate::scorecard::{Citation, Evidence, Lines, Place, Search, prose, prose_without_credentials};
use crate::snapshot::Snapshot;
use crate::snapshot::search::Searched;
use crate::verify;

/// What is cited at another commit would be exported under the pinned one.
pub(super) fn pinned_code<'a>(document: &Document, given: &Circumstances<'a>) -> Result<&'a Snapshot> {
    let snapshot = (given.code)()?;
    if !snapshot.is_at(&document.card().pinned_commit) {
        return Err(refuse(
            "this is not the card's commit, so evidence taken here would not hold in its report",
            "Fetch the pinned commit, or start a re-audit at this one.",
        ));
    }
    Ok(snapshot)
}

/// One item, unless a path is wanted.
pub(crate) fn take_evidence(
    document: &mut Document,
    wanted: &NewEvidence,
    given: &Circumstances<'_>,
) -> Result<Vec<Evidence>> {
    match wanted {
        NewEvidence::Lines { file, lines, quote } => {
            let mut citation = pinned_code(document, given)?.cite(file, *lines)?;
            if let Some(quote) = quote.as_deref().map(str::trim).filter(|quote| !quote.is_empty()) {
                citation.contains = quote.to_owned();
                check_quote(&citation)?;
            }
            Ok(vec![Evidence::Citation(citation)])
        }
        NewEvidence::Path { steps } if steps.is_empty() => {
            Err(refuse("the path has no lines", "Choose a cell or a call first."))
        }
        NewEvidence::Path { steps } => {
            let is_in = |inner: &FileLines, outer: &FileLines| {
                inner.file == outer.file
                    && outer.lines.contains(inner.lines.first)
                    && outer.lines.contains(inner.lines.last)
            };
            let cite = |step: &FileLines| pinned_code(document, given)?.cite(&step.file, step.lines);
            let new = (0..steps.len()).filter(|&at| !steps[..at].iter().any(|earlier| is_in(&steps[at], earlier)));
            new.map(|at| cite(&steps[at]).map(Evidence::Citation)).collect()
        }
        NewEvidence::Search { form } => {
            let (search, scope) = (form.command()?, form.recorded_scope()?);
            let hits = count_search(pinned_code(document, given)?, &search, &scope)?;
            Ok(vec![Evidence::Search(Search { search, scope, hits, note: String::new() })])
        }
        NewEvidence::Card { at } => {
            let evidence = at.find(document).map(|(list, index)| list[index].clone())?;
            // The re-audit has no step for a cap's evidence, so in the card nothing would keep it from a report.
            match document.earlier_commit_of(&evidence).filter(|_| at.holder.place.cap.is_some()) {
                Some(commit) => Err(pinning::left_behind(&evidence, commit)),
                None => Ok(vec![evidence]),
            }
        }
        NewEvidence::Pin { pin } => Ok(vec![pinning::evidence(document, pin)?]),
    }
}

/// `note` is as typed. It goes on the first item, in place of the note that this had.
pub(super) fn take_noted_evidence(
    document: &mut Document,
    wanted: &NewEvidence,
    note: Option<&str>,
    given: &Circumstances<'_>,
) -> Result<Vec<Evidence>> {
    let mut evidence = take_evidence(document, wanted, given)?;
    if let Some((first, note)) = evidence.first_mut().zip(note.map(str::trim).filter(|note| !note.is_empty())) {
        *first.note_mut() = prose::from_typed(&prose_without_credentials(note));
    }
    Ok(evidence)
}

/// Where the citation has not kept its text, only the checks can tell.
pub(super) fn check_quote(citation: &Citation) -> Result<()> {
    let Some(cited) = citation.captured.as_ref().map(|captured| &captured.text) else { return Ok(()) };
    let quote = &citation.contains;
    if cited.is_empty() || cited.contains(quote) || cited.replace("\r\n", "\n").contains(quote) {
        return Ok(());
    }
    Err(refuse(format!("{citation} does not hold that quote"), "Select text within the cited lines."))
}

/// A count that cannot be known, or that says nothing about the code, is refused.
pub(crate) fn count_search(snapshot: &Snapshot, search: &str, scope: &str) -> Result<u64> {
    let Searched { found, proves_nothing, .. } = snapshot.replay_search(search, scope, &Cancel::default())?;
    if let Some(why) = proves_nothing {
        return Err(refuse(format!("this search proves nothing: {why}"), "Change the search, and record it again."));
    }
    if let Some(unread) = found.why_incomplete() {
        return Err(refuse(
            format!("the true count cannot be known, because {unread}"),
            "Leave that file out with a scope, glob or type, or use a full clone.",
        ));
    }
    Ok(found.count)
}

pub(crate) fn check_fits(place: &Place, evidence: &Evidence) -> Result<()> {
    if matches!((place, evidence), (Place::Setup { .. }, Evidence::Search(_))) {
        let remedy = "Cite the lines that define the setting.";
        return Err(refuse("the method allows no search as evidence of a setup step", remedy));
    }
    Ok(())
}

/// Places that have the evidence already are skipped.
pub(super) fn add(
    document: &mut Document,
    wanted: &NewEvidence,
    note: Option<&str>,
    to: &[Holder],
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    if to.is_empty() {
        return Err(refuse("no place is chosen", "Choose a rating, a cap, a critical gap or a setup step."));
    }
    let evidence = take_noted_evidence(document, wanted, note, given)?;
    let (mut added_to, mut skipped) = (Vec::new(), Vec::new());
    for holder in to {
        let place = holder.find(document)?;
        if place.cap.is_some() && document.evidence_lists(given.rubric).all(|(in_force, _)| in_force != place) {
            return Err(refuse(format!("{place} is not set"), "Set the cap first."));
        }
        evidence.iter().try_for_each(|item| check_fits(&place, item))?;
        let list = holder.list(document)?;
        let is_new = |item: &&Evidence| list.iter().all(|other| other.label() != item.label());
        let new: Vec<_> = evidence.iter().filter(is_new).cloned().collect();
        let names = if new.is_empty() { &mut skipped } else { &mut added_to };
        names.push(place.to_string());
        list.extend(new);
    }
    Ok(Outcome::remarking(remark_on_adding(&evidence, &added_to, &skipped)))
}

fn remark_on_adding(evidence: &[Evidence], added_to: &[String], skipped: &[String]) -> String {
    let verb = if evidence.iter().any(|item| item.citation().is_some()) { "cited" } else { "recorded" };
    let added = format!("{}: {verb} {}", added_to.join(", "), label_of(evidence));
    let have_it = format!("{} already {}", skipped.join(", "), if skipped.len() == 1 { "has" } else { "have" });
    match (added_to, skipped) {
        (_, []) => added,
        ([], _) => format!("{have_it} {}", label_of(evidence)),
        _ => format!("{added}. {have_it} it"),
    }
}

pub(super) fn label_of(evidence: &[Evidence]) -> String {
    match evidence {
        [only] => only.label(),
        path => format!("a path of {} citations", path.len()),
    }
}

pub(super) fn shift(document: &mut Document, at: &EvidenceRef, by: isize) -> Result<()> {
    let (list, index) = at.find(document)?;
    Rearrangement::Shift { index, by }.make(list);
    Ok(())
}

pub(super) fn remove(document: &mut Document, at: &EvidenceRef) -> Result<()> {
    let (list, index) = at.find(document)?;
    list.remove(index);
    Ok(())
}

pub(super) fn repoint(
    document: &mut Document,
    at: &EvidenceRef,
    file: &str,
    lines: Lines,
    given: &Circumstances<'_>,
) -> Result<()> {
    let snapshot = pinned_code(document, given)?;
    let (list, index) = at.find(document)?;
    let Evidence::Citation(citation) = &mut list[index] else {
        return Err(refuse("a search cannot be pointed at lines", "Choose a citation."));
    };
    citation.repoint(&snapshot.cite(file, lines)?);
    Ok(())
}

pub(super) fn recount(document: &mut Document, at: &EvidenceRef, given: &Circumstances<'_>) -> Result<()> {
    let snapshot = pinned_code(document, given)?;
    let (list, index) = at.find(document)?;
    let Evidence::Search(recorded) = &mut list[index] else {
        return Err(refuse("only a search can be counted again", "Choose a search."));
    };
    recorded.hits = count_search(snapshot, &recorded.search, &recorded.scope)?;
    Ok(())
}

pub(super) fn capture(document: &mut Document, given: &Circumstances<'_>) -> Result<()> {
    // A re-audit's unresolved citations are still those of the old commit.
    if document.audit.carry.is_none() {
        verify::capture_citations(document.card_mut(), (given.code)()?);
    }
    Ok(())
}
