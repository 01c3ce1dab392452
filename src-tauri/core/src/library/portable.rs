//! The portable audit file, and merging a colleague's copy of it. `docs/library.md` describes the format.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Library;
use super::handle::AuditHandle;
use super::importing::{Arrival, Arrived, Imported, MergeAccount};
use crate::audit::edit::{Author, Change};
use crate::audit::merge::Choices;
use crate::audit::proposals::Proposal;
use crate::audit::{Document, Extras, Sheet};
use crate::error::refuse;
use crate::fingerprint::fingerprint_of;
use crate::jobs::{card_changes, verdict_changes};
use crate::rubric::Rubric;
use crate::scorecard::score;
use crate::store::Sameness;

const FORMAT: &str = "rubricator-audit";
const VERSION: u64 = 4;

pub(super) struct Portable {
    /// If not, the absence of a private note does not mean that it was deleted.
    has_private: bool,
    /// The versions that this one descends from, oldest first, and then its own.
    lineage: Vec<String>,
    document: Document,
}

#[derive(Serialize, Deserialize)]
struct PortableFile {
    format: String,
    version: u64,
    has_private: bool,
    lineage: Vec<String>,
    audit: Value,
    #[serde(default)]
    proposals: Vec<Proposal>,
}

#[derive(Deserialize)]
struct Envelope {
    format: String,
    version: u64,
}

/// A file that is cut short is still recognised by its start, so that the message can say what is wrong with it.
pub(super) fn is_portable(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(64)];
    let envelope = || serde_json::from_str::<Envelope>(text);
    start.contains(&format!("\"{FORMAT}\"")) || envelope().is_ok_and(|envelope| envelope.format == FORMAT)
}

impl Portable {
    pub fn read(text: &str) -> Result<Self> {
        if let Some(newer) = serde_json::from_str::<Envelope>(text).ok().filter(|envelope| envelope.version > VERSION) {
            let cause =
                format!("a newer Rubricator wrote it (format {}; this one reads up to {VERSION})", newer.version);
            return Err(refuse(cause, "Upgrade Rubricator."));
        }
        let damaged = |error: &dyn std::fmt::Display| {
            refuse(format!("the portable audit is damaged: {error}"), "Mend that place, or ask for the file again.")
        };
        let file: PortableFile = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let mut document = Document::from_json(&file.audit).map_err(|error| damaged(&error))?;
        document.proposals = file.proposals;
        // No release writes them, and the scans that they name would not be in this store.
        document.extras.scans = Default::default();
        let card = document.card_mut();
        if !card.criteria.iter().map(|own| &own.id).eq(Rubric::built_in().criteria.iter().map(|spec| &spec.id)) {
            return Err(refuse("the portable audit does not have the criteria C1 to C10", "Ask for the file again."));
        }
        card.drop_credentials();
        // It may have been edited by hand or merged by git since it was written.
        Ok(Self::descending_from(file.lineage, document, file.has_private))
    }

    pub fn text(&self) -> Result<String> {
        let file = PortableFile {
            format: FORMAT.into(),
            version: VERSION,
            has_private: self.has_private,
            lineage: self.lineage.clone(),
            audit: self.document.to_json(),
            proposals: self.document.proposals.clone(),
        };
        Ok(serde_json::to_string_pretty(&file)? + "\n")
    }

    /// A version is named by its content and its ancestors together. An audit that returns to an earlier state, as by
    /// undo, is then a new version, and the return reaches whoever has the versions in between.
    fn descending_from(mut lineage: Vec<String>, document: Document, has_private: bool) -> Self {
        let content = fingerprint_of(&document.content().to_json());
        let name_after = |ancestors: &[String]| fingerprint_of(&(&content, ancestors));
        let is_latest = lineage.split_last().is_some_and(|(last, ancestors)| *last == name_after(ancestors));
        if !is_latest {
            lineage.push(name_after(&lineage));
        }
        Self { has_private, lineage, document }
    }
}

impl AuditHandle<'_> {
    pub(super) fn portable(self, stored: &Document, with_private: bool) -> Result<Portable> {
        let mut document = if with_private { stored.clone() } else { stored.without_private() };
        document.extras.own_corrections.clear();
        document.extras.scans = Default::default();
        let audit = &mut document.audit;
        audit.merged.clear();
        audit.history.extend(self.library.store.history(self.id)?);
        audit.history.sort();
        audit.history.dedup();
        Ok(Portable::descending_from(self.versions_taken_in(stored)?, document, with_private))
    }

    /// Keeps what is handed over, as the ancestor for when a colleague's copy comes back.
    pub(super) fn remember_export(self, file: &Portable) -> Result<()> {
        self.library.store.remember_versions(self.id, &file.lineage, &file.document.content(), true)
    }

    fn merge(self, file: &Portable, choices: &Choices) -> Result<Arrived> {
        let (store, id) = (&self.library.store, self.id);
        let stored = self.document()?;
        let taken_in = self.versions_taken_in(&stored)?;
        let theirs = file.document.content();
        let known = Arrived::from(Imported { id, arrival: Arrival::Known, clashes: Vec::new() });
        // Proposals are no part of a version, so a file with nothing else new may still bring some.
        let has_new_proposals = theirs.proposals_missing_from(&stored).next().is_some();
        if !has_new_proposals && file.lineage.last().is_some_and(|own| taken_in.contains(own)) {
            return Ok(known);
        }
        if stored.card().pinned_commit != theirs.card().pinned_commit {
            return Err(refuse(
                "it is a copy of an audit in the library, but pins another commit",
                "Ask for the file again; a re-audit is a new audit.",
            ));
        }
        let mut common = file.lineage.iter().rev().filter(|version| taken_in.contains(version));
        let ancestor = common.find_map(|version| store.shared_document(id, version).transpose()).transpose()?;
        if !has_new_proposals && ancestor.as_ref().is_some_and(|ancestor| ancestor.to_json() == theirs.to_json()) {
            return Ok(known);
        }
        let ancestor = ancestor.or_else(|| as_first_imported(&stored));
        // What a file leaves out for privacy was not deleted by its author.
        let ancestor = ancestor.map(|whole| if file.has_private { whole } else { as_shared(&whole, &theirs) });

        store.remember_versions(id, &file.lineage, &theirs, false)?;
        let change =
            Change::Merge { theirs: &file.document, ancestor: ancestor.as_ref(), lineage: &file.lineage, choices };
        let author = Author::Merge(self.library.reviewer()?);
        let clashes =
            self.change(&"Merge a colleague's copy".into(), author, false, &change)?.unless_refused()?.into_clashes();
        let (arrival, merged) = match clashes.is_empty() {
            true => (Arrival::Merged, self.document()?),
            false => (Arrival::Clashing, stored.content().merged_with(&theirs, ancestor.as_ref(), choices)?.value),
        };
        Ok(Arrived { imported: Imported { id, arrival, clashes }, merge: Some(self.account_of(&stored, &merged)?) })
    }

    fn account_of(self, before: &Document, after: &Document) -> Result<MergeAccount> {
        let rubric = &self.library.method().rubric;
        let blindfold = self.blindfold(after)?;
        let [old, new] = [before, after].map(|document| {
            let mut card = document.card().clone();
            blindfold.cover_card(&mut card);
            card
        });
        Ok(MergeAccount {
            totals: (!blindfold.hides_any()).then(|| (score(rubric, &old).total, score(rubric, &new).total)),
            changes: card_changes(rubric, &old, &new, None),
            verdicts: verdict_changes(before, after),
        })
    }

    /// Oldest first. `Audit::merged` is part of the audit, so that undoing a merge also forgets it.
    fn versions_taken_in(self, document: &Document) -> Result<Vec<String>> {
        let mut versions = self.library.store.shared_versions(self.id)?;
        versions.retain(|version| version.exported || document.audit.merged.contains(&version.name));
        Ok(versions.into_iter().map(|version| version.name).collect())
    }
}

impl Library {
    pub(super) fn take_in(&self, file: &Portable, choices: &Choices) -> Result<Arrived> {
        let mut document = file.document.clone();
        document.audit.merged = file.lineage.clone();
        let (id, is_new) = self.store.add_unless_known(&self.method().rubric, &document, Sameness::Uid)?;
        if !is_new {
            return self.audit(id).merge(file, choices);
        }
        self.store.remember_versions(id, &file.lineage, &document.content(), false)?;
        Ok(Imported { id, arrival: Arrival::New, clashes: Vec::new() }.into())
    }
}

/// An ancestor without what `theirs` may have left out for privacy. That could be any pin, since what is private in
/// their copy is not known here.
fn as_shared(ancestor: &Document, theirs: &Document) -> Document {
    let mut shared = ancestor.without_private();
    shared.extras.pins.retain(|pin| theirs.extras.pins.iter().any(|kept| kept.id() == pin.id()));
    shared
}

/// Two reviewers who each imported the same card have it as their ancestor, though no file passed between them.
fn as_first_imported(document: &Document) -> Option<Document> {
    let mut first = document.content();
    let review = first.audit.review.as_mut()?;
    review.verdicts.clear();
    review.blind_levels.clear();
    first.audit.sheet = Sheet { card: review.imported.clone(), ..Sheet::default() };
    first.extras = Extras { item_ids: first.first_ids(), ..Extras::default() };
    Some(first)
}
