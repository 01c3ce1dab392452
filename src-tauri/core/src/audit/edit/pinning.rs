//! Edits of what the reviewer keeps while reading: pins, and the files that they have read.

use anyhow::Result;

use super::author::{Circumstances, Outcome};
use super::evidence::{label_of, take_noted_evidence};
use super::kinds::NewEvidence;
use crate::audit::pins::{Pin, PinId};
use crate::audit::{Document, ReadFile};
use crate::error::refuse;
use crate::scorecard::{Evidence, RepoPath};
use crate::wording::short_commit;

/// What is pinned already keeps its pin, and gains the note.
pub(super) fn add(
    document: &mut Document,
    wanted: &NewEvidence,
    note: Option<&str>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let taken = take_noted_evidence(document, wanted, note, given)?;
    let (label, count_before) = (label_of(&taken), document.extras.pins.len());
    for evidence in taken {
        let left_at = document.earlier_commit_of(&evidence).map(str::to_owned);
        let pin = Pin { evidence, left_at, was_private: false };
        match position(document, &pin.id()) {
            Ok(known) => document.extras.pins[known].evidence.add_to_note(pin.evidence.note()),
            Err(_) => document.extras.pins.push(pin),
        }
    }
    let is_new = document.extras.pins.len() > count_before;
    Ok(Outcome::remarking(if is_new { format!("Pinned {label}") } else { format!("Already pinned: {label}") }))
}

pub(super) fn remove(document: &mut Document, pin: &PinId) -> Result<()> {
    let index = position(document, pin)?;
    document.extras.pins.remove(index);
    Ok(())
}

pub(super) fn note<'a>(document: &'a mut Document, pin: &PinId) -> Result<&'a mut String> {
    let index = position(document, pin)?;
    Ok(document.extras.pins[index].evidence.note_mut())
}

/// What citing a pin adds.
pub(super) fn evidence(document: &Document, pin: &PinId) -> Result<Evidence> {
    let Pin { evidence, left_at, .. } = &document.extras.pins[position(document, pin)?];
    left_at.as_ref().map_or_else(|| Ok(evidence.clone()), |commit| Err(left_behind(evidence, commit)))
}

pub(super) fn left_behind(evidence: &Evidence, commit: &str) -> anyhow::Error {
    let cause = format!("{} is of commit {}, and does not hold at this one", evidence.label(), short_commit(commit));
    refuse(cause, "Find the lines or run the search at this commit, and cite that.")
}

fn position(document: &Document, id: &PinId) -> Result<usize> {
    let found = document.extras.pins.iter().position(|pin| pin.id() == *id);
    found.ok_or_else(|| refuse("that pin is no longer there", "It may have been removed since; pin it again."))
}

pub(super) fn mark_read(document: &mut Document, file: &str, read: bool, given: &Circumstances<'_>) -> Result<()> {
    let (file, marks) = (RepoPath::new(file), &mut document.extras.read_files);
    marks.retain(|known| known.file != file.as_str());
    if read {
        let missing = || refuse(format!("this commit has no file {file}"), "Choose a file from the tree.");
        let blob = (given.code)()?.entry(&file).ok_or_else(missing)?.id.to_string();
        marks.push(ReadFile { file: file.into(), blob });
        marks.sort();
    }
    Ok(())
}
