//! The stored audits that a command works on.

use std::collections::BTreeMap;

use anyhow::Result;
use rubricator_core::error::refuse;
use rubricator_core::library::{BatchEnding, BatchProgress, Library};
use rubricator_core::store::{AuditId, LibraryRow, ListedAudit};

use super::output::show_progress;
use super::{Outcome, printable, report, warn};

pub struct Selection(BTreeMap<AuditId, LibraryRow>);

impl Selection {
    /// With no ids, every audit that is not deleted.
    pub fn of(library: &Library, ids: &[AuditId]) -> Result<Self> {
        let mut rows: BTreeMap<_, _> = library.rows()?.into_iter().map(|row| (row.audit().id, row)).collect();
        if let Some(id) = ids.iter().find(|id| !rows.contains_key(id)) {
            return Err(refuse(
                format!("there is no audit {id}"),
                "`rubricator list` shows the audits and their numbers.",
            ));
        }
        rows.retain(|id, row| if ids.is_empty() { !row.audit().deleted } else { ids.contains(id) });
        Ok(Self(rows))
    }

    pub fn rows(&self) -> impl Iterator<Item = &LibraryRow> {
        self.0.values()
    }

    pub fn audits(&self) -> impl Iterator<Item = &ListedAudit> {
        self.rows().map(LibraryRow::audit)
    }

    /// Warns of the others.
    pub fn with_clones(&self) -> Vec<AuditId> {
        let (with, without): (Vec<_>, Vec<_>) = self.audits().partition(|audit| audit.folder.is_some());
        let warning = |audit: &&ListedAudit| format!("{} has no clone; see `rubricator attach`", self.name(audit.id));
        warn(&Vec::from_iter(without.iter().map(warning)));
        with.iter().map(|audit| audit.id).collect()
    }

    pub fn name(&self, id: AuditId) -> String {
        format!("audit {id} ({})", printable(self.0.get(&id).map_or("", |row| &row.audit().summary.name)))
    }

    pub fn report_failures(&self, ending: &BatchEnding) -> Outcome {
        for (id, failure) in &ending.failed {
            report(&anyhow::Error::from(failure.clone()).context(self.name(*id)));
        }
        if ending.failed.is_empty() { Outcome::Fine } else { Outcome::Failed }
    }
}

pub fn show_batch(progress: BatchProgress) {
    show_progress(&format!("{} of {}", progress.done, progress.all));
}
