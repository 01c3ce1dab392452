//! Bringing files into the library: cards, portable audits, and folders of either.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use ts_rs::TS;

use super::Library;
use super::failure::Failure;
use super::portable::{self, Portable};
use crate::audit::Document;
use crate::cancel::Cancel;
use crate::error::{in_words, refuse};
use crate::files::read_at_most;
use crate::fingerprint::fingerprint;
use crate::formats;
use crate::scorecard::Total;
use crate::store::merge::{Choices, Clash};
use crate::store::{AuditId, Sameness};

/// A portable audit holds up to three cards and their cited text.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    New,
    /// The library has it already, and nothing changed.
    Known,
    /// A colleague's edits were merged into the library's copy.
    Merged,
    /// Nothing was stored. Import it again with a choice for each clash.
    Clashing,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Imported {
    pub id: AuditId,
    pub arrival: Arrival,
    pub clashes: Vec<Clash>,
}

/// An import, with what [`Imported`] cannot grow to hold, since its fields are public and released.
#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Arrived {
    #[serde(flatten)]
    pub(crate) imported: Imported,
    /// What a merge has brought. While there are clashes, what it will bring apart from those.
    pub(crate) merge: Option<MergeAccount>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct MergeAccount {
    /// The total before and after, unless blind mode hides it.
    pub totals: Option<(Total, Total)>,
    /// In plain text.
    pub changes: Vec<String>,
    pub verdicts: Vec<String>,
}

impl Arrived {
    pub fn imported(&self) -> &Imported {
        &self.imported
    }

    /// What a merge has brought, a sentence each: the score, the changes to the card, and the verdicts.
    pub fn account(&self) -> Vec<String> {
        let Some(MergeAccount { totals, changes, verdicts }) = &self.merge else { return Vec::new() };
        let score = totals.as_ref().map(|(before, after)| match before == after {
            true => format!("The score stays at {after}."),
            false => format!("The score goes from {before} to {after}."),
        });
        score.into_iter().chain(changes.iter().chain(verdicts).cloned()).collect()
    }
}

impl From<Imported> for Arrived {
    fn from(imported: Imported) -> Self {
        Self { imported, merge: None }
    }
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[ts(export)]
pub struct FolderImport {
    pub files: usize,
    pub added: usize,
    pub merged: usize,
    pub known: usize,
    pub failed: Vec<(PathBuf, Failure)>,
    /// It was cancelled. What was imported until then stays.
    pub stopped: bool,
}

impl Library {
    /// A card becomes a verification; a draft becomes an audit to go on with; a portable audit is added or merged.
    /// A file that was imported before leads to the same audit, and brings it back if it was deleted.
    pub fn import(&self, path: &Path, choices: &Choices) -> Result<Imported> {
        Ok(self.receive(path, choices)?.imported)
    }

    /// As [`Self::import`], and says what a merge brings.
    pub fn receive(&self, path: &Path, choices: &Choices) -> Result<Arrived> {
        let arrived = self.import_file(path, choices)?;
        if arrived.imported.arrival != Arrival::Clashing {
            self.store.set_deleted(&[arrived.imported.id], false)?;
        }
        Ok(arrived)
    }

    fn import_file(&self, path: &Path, choices: &Choices) -> Result<Arrived> {
        let bytes = read_at_most(path, LARGEST_FILE + 1).map_err(|error| {
            refuse(
                format!("cannot read {}: {}", path.display(), in_words(&error)),
                "Choose a card or a portable audit.",
            )
        })?;
        let imported = if bytes.len() as u64 > LARGEST_FILE {
            let cause = format!("it is larger than {} MiB, the limit for a portable audit", LARGEST_FILE >> 20);
            Err(refuse(cause, "Ask for the file again; a real one is far smaller."))
        } else {
            formats::decode_document(&bytes).and_then(|(text, _)| match portable::is_portable(&text) {
                true => self.take_in(&Portable::read(&text)?, choices),
                false => self.import_card(&bytes).map(Arrived::from),
            })
        };
        imported.with_context(|| path.display().to_string())
    }

    fn import_card(&self, bytes: &[u8]) -> Result<Imported> {
        let rubric = &self.method().rubric;
        // Two reviewers who import one file then have two copies of one audit, which can be merged.
        let uid = format!("card-{}", fingerprint(&String::from_utf8_lossy(bytes)));
        if let Some(id) = self.store.find_by_uid(&uid)? {
            return Ok(Imported { id, arrival: Arrival::Known, clashes: Vec::new() });
        }
        let mut document = Document::imported(rubric, &formats::read(rubric, bytes)?);
        document.audit.uid = uid;
        let (id, is_new) = self.store.add_unless_known(rubric, &document, Sameness::UidOrCard)?;
        Ok(Imported { id, arrival: if is_new { Arrival::New } else { Arrival::Known }, clashes: Vec::new() })
    }

    /// Imports every `.md` and `.json` file below a folder. `progress` is told how many are done, out of how many,
    /// and `arrived` of each file that is now in the library.
    pub fn import_folder(
        &self,
        folder: &Path,
        cancel: &Cancel,
        mut progress: impl FnMut(usize, usize),
        mut arrived: impl FnMut(&Path, AuditId),
    ) -> Result<FolderImport> {
        if !folder.is_dir() {
            return Err(refuse(
                format!("{} is not a folder", folder.display()),
                "Choose the folder that holds the cards.",
            ));
        }
        let walk =
            ignore::WalkBuilder::new(folder).standard_filters(false).hidden(true).sort_by_file_path(Path::cmp).build();
        let is_card = |path: &PathBuf| {
            path.is_file()
                && path.extension().is_some_and(|ending| {
                    ["md", "markdown", "json"].iter().any(|known| ending.eq_ignore_ascii_case(known))
                })
        };
        let mut report = FolderImport::default();
        let mut paths = Vec::new();
        for found in walk {
            match found {
                Ok(found) => paths.extend(Some(found.into_path()).filter(is_card)),
                Err(error) => report.failed.push((folder.to_owned(), anyhow::Error::from(error).into())),
            }
        }
        report.files = paths.len();
        for (done, path) in paths.into_iter().enumerate() {
            if cancel.check().is_err() {
                return Ok(FolderImport { stopped: true, ..report });
            }
            progress(done, report.files);
            let imported = self.import_file(&path, &Choices::new()).map(|arrived| arrived.imported);
            if let Ok(imported) = &imported {
                arrived(&path, imported.id);
            }
            match imported.map(|imported| imported.arrival) {
                Ok(Arrival::New) => report.added += 1,
                Ok(Arrival::Merged) => report.merged += 1,
                Ok(Arrival::Known) => report.known += 1,
                Ok(Arrival::Clashing) => {
                    let clash = refuse(
                        format!("{} clashes with your copy", path.display()),
                        "Open it by itself to settle that.",
                    );
                    report.failed.push((path, clash.into()));
                }
                Err(failure) => report.failed.push((path, failure.into())),
            }
        }
        Ok(report)
    }
}
