//! Edits of a card's evidence. What is cited or counted comes from the pinned commit, never from the author.

use anyhow::Result;

use super::address::{EvidenceRef, Holder};
use super::author::{Circumstances, Outcome};
use super::items::Rearrangement;
use super::kinds::NewEvidence;
use crate::audit::Document;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::reaudit::FileLines;
use crate::scorecard::{Evidence, Lines, Place, Search};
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
    let cite = |file, lines| Ok(Evidence::Citation(pinned_code(document, given)?.cite(file, lines)?));
    match wanted {
        NewEvidence::Lines { file, lines } => Ok(vec![cite(file, *lines)?]),
        NewEvidence::Path { steps } if steps.is_empty() => {
            Err(refuse("the path has no lines", "Choose a cell or a call first."))
        }
        NewEvidence::Path { steps } => {
            let is_in = |inner: &FileLines, outer: &FileLines| {
                inner.file == outer.file
                    && outer.lines.contains(inner.lines.first)
                    && outer.lines.contains(inner.lines.last)
            };
            let new = (0..steps.len()).filter(|&at| !steps[..at].iter().any(|earlier| is_in(&steps[at], earlier)));
            new.map(|at| cite(&steps[at].file, steps[at].lines)).collect()
        }
        NewEvidence::Search { form } => {
            let (search, scope) = (form.command()?, form.recorded_scope()?);
            let hits = count_search(pinned_code(document, given)?, &search, &scope)?;
            Ok(vec![Evidence::Search(Search { search, scope, hits, note: String::new() })])
        }
        NewEvidence::Card { at } => at.find(document).map(|(list, index)| vec![list[index].clone()]),
    }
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

pub(super) fn add(
    document: &mut Document,
    wanted: &NewEvidence,
    to: &Holder,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let place = to.find(document)?;
    let mut evidence = take_evidence(document, wanted, given)?;
    evidence.iter().try_for_each(|item| check_fits(&place, item))?;
    let (list, whole) = (to.list(document)?, label_of(&evidence));
    evidence.retain(|item| list.iter().all(|other| other.label() != item.label()));
    let Some(first) = evidence.first() else { return Ok(Outcome::remarking(format!("{place} already has {whole}"))) };
    let verb = if first.citation().is_some() { "cited" } else { "recorded" };
    list.extend(evidence);
    Ok(Outcome::remarking(format!("{place}: {verb} {whole}")))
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
    let place = at.holder.find(document)?;
    let (_, index) = at.find(document)?;
    verify::repair_citation(document.card_mut(), snapshot, &place, index, file, lines)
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
