//! The portable audit file, and merging a colleague's copy of it. `docs/library.md` describes the format.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Arrival, Imported, Workbench};
use crate::error::refuse;
use crate::rubric::Rubric;
use crate::scorecard::without_credentials;
use crate::store::merge::{Choices, merge, reconcile};
use crate::store::{Audit, AuditId, CodeLocation, Sheet, fingerprint};
use crate::verify::Review;

const FORMAT: &str = "rubricator-audit";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Portable {
    format: String,
    version: u64,
    /// If not, the absence of a private note does not mean that it was deleted.
    has_private: bool,
    /// The versions that this one descends from, oldest first, and then its own.
    lineage: Vec<String>,
    audit: Audit,
}

#[derive(Deserialize)]
struct Envelope {
    format: String,
    version: u64,
}

fn envelope(bytes: &[u8]) -> serde_json::Result<Envelope> {
    serde_json::from_slice(without_bom(bytes))
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// A file that is cut short is still recognised by its start, so that the message can say what is wrong with it.
pub(super) fn is_portable(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]);
    start.contains(&format!("\"{FORMAT}\"")) || envelope(bytes).is_ok_and(|envelope| envelope.format == FORMAT)
}

/// What is merged: the audit without the records of its own travels.
fn content(audit: &Audit) -> Audit {
    Audit { history: Vec::new(), merged: Vec::new(), ..audit.clone() }
}

impl Portable {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if let Some(newer) = envelope(bytes).ok().filter(|envelope| envelope.version > VERSION) {
            let cause =
                format!("a newer Rubricator wrote it (format {}; this one reads up to {VERSION})", newer.version);
            return Err(refuse(cause, "Upgrade Rubricator."));
        }
        let mut file: Self = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(without_bom(
            bytes,
        )))
        .map_err(|error| {
            refuse(format!("the portable audit is damaged: {error}"), "Mend that place, or ask for the file again.")
        })?;
        let card = &mut file.audit.sheet.card;
        if !card.criteria.iter().map(|own| &own.id).eq(Rubric::built_in().criteria.iter().map(|spec| &spec.id)) {
            return Err(refuse("the portable audit does not have the criteria C1 to C10", "Ask for the file again."));
        }
        card.repo_url = without_credentials(&card.repo_url);
        // It may have been edited by hand or merged by git since it was written.
        file.end_lineage_with_own_version()?;
        Ok(file)
    }

    pub fn text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    fn end_lineage_with_own_version(&mut self) -> Result<()> {
        let own = fingerprint(&serde_json::to_string(&content(&self.audit))?);
        // The history tells a return to an earlier state from that state itself.
        let own = fingerprint(&format!("{own} {}", self.audit.history.len()));
        self.lineage.retain(|version| *version != own);
        self.lineage.push(own);
        Ok(())
    }
}

impl Workbench {
    pub(super) fn portable(&self, id: AuditId, with_private: bool) -> Result<Portable> {
        let stored = self.store.audit(id)?;
        let lineage = self.versions_taken_in(id, &stored)?;
        let mut audit = if with_private { stored } else { stored.without_private() };
        audit.merged.clear();
        audit.history.extend(self.store.history(id)?);
        audit.history.sort();
        audit.history.dedup();
        let mut file = Portable { format: FORMAT.into(), version: VERSION, has_private: with_private, lineage, audit };
        file.end_lineage_with_own_version()?;
        Ok(file)
    }

    /// Keeps what is handed over, as the ancestor for when a colleague's copy comes back.
    pub(super) fn remember_export(&self, id: AuditId, file: &Portable) -> Result<()> {
        self.store.remember_versions(id, &file.lineage, &content(&file.audit), true)
    }

    pub(super) fn take_in(&self, file: Portable, choices: &Choices) -> Result<Imported> {
        let theirs = content(&file.audit);
        let Some(id) = self.store.find_by_uid(&file.audit.uid)? else {
            let audit = Audit { merged: file.lineage.clone(), ..file.audit };
            let id = self.store.create(&self.method().rubric, &audit, &CodeLocation::default())?;
            self.store.remember_versions(id, &file.lineage, &theirs, false)?;
            return Ok(Imported { id, arrival: Arrival::New, clashes: Vec::new() });
        };
        let stored = self.store.audit(id)?;
        let taken_in = self.versions_taken_in(id, &stored)?;
        if file.lineage.last().is_some_and(|own| taken_in.contains(own)) {
            return Ok(Imported { id, arrival: Arrival::Known, clashes: Vec::new() });
        }
        if stored.sheet.card.pinned_commit != theirs.sheet.card.pinned_commit {
            return Err(refuse(
                "it is a copy of an audit in the library, but pins another commit",
                "Ask for the file again; a re-audit is a new audit.",
            ));
        }
        let mut common = file.lineage.iter().rev().filter(|version| taken_in.contains(version));
        let ancestor = common.find_map(|version| self.store.shared_document(id, version).transpose()).transpose()?;
        let ancestor = ancestor.or_else(|| as_first_imported(&stored));

        self.store.remember_versions(id, &file.lineage, &theirs, false)?;
        let clashes = self.change(id, &"Merge a colleague's copy".into(), |audit| {
            let mut theirs = theirs;
            if let Some(ancestor) = ancestor.as_ref().filter(|_| !file.has_private) {
                theirs.sheet.private = ancestor.sheet.private.clone();
            }
            let merged = match &ancestor {
                Some(ancestor) => merge(ancestor, &content(audit), &theirs, choices)?,
                None => reconcile(&content(audit), &theirs, choices)?,
            };
            if merged.clashes.is_empty() {
                let history = sorted_union(&audit.history, &file.audit.history);
                *audit = Audit { history, merged: sorted_union(&audit.merged, &file.lineage), ..merged.value };
            }
            Ok(merged.clashes)
        })?;
        Ok(Imported { id, arrival: if clashes.is_empty() { Arrival::Merged } else { Arrival::Clashing }, clashes })
    }

    /// Oldest first. `Audit::merged` is part of the audit, so that undoing a merge also forgets it.
    fn versions_taken_in(&self, id: AuditId, audit: &Audit) -> Result<Vec<String>> {
        let all = self.store.shared_versions(id)?.into_iter();
        Ok(all
            .filter(|version| version.exported || audit.merged.contains(&version.name))
            .map(|version| version.name)
            .collect())
    }
}

/// Two reviewers who each imported the same card have it as their ancestor, though no file passed between them.
fn as_first_imported(audit: &Audit) -> Option<Audit> {
    let review = audit.review.clone()?;
    Some(Audit {
        sheet: Sheet { card: review.imported.clone(), ..Sheet::default() },
        review: Some(Review { verdicts: Default::default(), blind_levels: Default::default(), ..review }),
        ..content(audit)
    })
}

fn sorted_union<T: Ord + Clone>(a: &[T], b: &[T]) -> Vec<T> {
    a.iter().chain(b).cloned().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
