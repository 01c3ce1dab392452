//! Importing other scanners' results into an audit, and listing them as leads.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::audit::edit::{Author, Change};
use crate::error::{in_words, refuse};
use crate::files::read_at_most;
use crate::inventory::scans::{LeadPlace, Scan, ScanLead, places, read_sarif};
use crate::snapshot::Snapshot;
use crate::wording::{counted, short_commit};

const LARGEST_SCAN: u64 = 256 << 20;

#[derive(Debug, Clone, Serialize, TS)]
pub struct LeadList {
    pub(crate) scans: Vec<ShownScan>,
    /// The gravest first. One that several scans report is listed once.
    pub(crate) leads: Vec<ShownLead>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ShownScan {
    pub uid: String,
    pub file_name: String,
    pub leads: usize,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ShownLead {
    pub key: String,
    #[serde(flatten)]
    pub lead: ScanLead,
    pub place: LeadPlace,
}

impl AuditHandle<'_> {
    /// Takes in a SARIF file, as one undo step. Returns how many of its leads the audit did not have.
    pub fn import_scan(self, path: &Path) -> Result<usize> {
        let scan = read_scan(path)?;
        let known: HashSet<_> = self.scans()?.iter().flat_map(|(_, scan)| &scan.leads).map(ScanLead::key).collect();
        let uid = scan.uid();
        self.library.store.keep_scan(self.id, &uid, &scan)?;
        let author = Author::Person(self.library.reviewer()?);
        self.change(&"Import a scan".into(), author, false, &Change::ImportScan(&uid))?.unless_refused()?;
        Ok(scan.leads.iter().filter(|lead| !known.contains(&lead.key())).count())
    }

    /// Dismissed leads are among them. The view says which those are.
    pub fn leads(self) -> Result<LeadList> {
        let snapshot = self.snapshot().ok();
        let mut list = LeadList { scans: Vec::new(), leads: Vec::new() };
        for (uid, scan) in self.scans()? {
            let warnings = warnings(&scan, snapshot.as_deref());
            let places = match &snapshot {
                Some(snapshot) => places(&scan.leads, snapshot),
                None => vec![LeadPlace::Unknown; scan.leads.len()],
            };
            list.scans.push(ShownScan { uid, file_name: scan.file_name, leads: scan.leads.len(), warnings });
            let placed = scan.leads.into_iter().zip(places);
            list.leads.extend(placed.map(|(lead, place)| ShownLead { key: lead.key(), lead, place }));
        }
        let mut seen = HashSet::new();
        list.leads.retain(|shown| seen.insert(shown.key.clone()));
        list.leads.sort_by_key(|shown| (shown.lead.is_suppressed, shown.lead.level));
        Ok(list)
    }

    fn scans(self) -> Result<Vec<(String, Scan)>> {
        let imported = self.document()?.extras.scans.imported;
        imported.into_iter().map(|uid| self.library.store.scan(self.id, &uid).map(|scan| (uid, scan))).collect()
    }
}

fn read_scan(path: &Path) -> Result<Scan> {
    let bytes = read_at_most(path, LARGEST_SCAN + 1).map_err(|error| {
        refuse(format!("cannot read {}: {}", path.display(), in_words(&error)), "Choose a scanner's SARIF file.")
    })?;
    if bytes.len() as u64 > LARGEST_SCAN {
        let cause = format!("{} is larger than {} MiB, the limit for a scan", path.display(), LARGEST_SCAN >> 20);
        return Err(refuse(cause, "Scan fewer folders, or with fewer rules."));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    read_sarif(&name, &bytes).with_context(|| name.into_owned())
}

fn warnings(scan: &Scan, snapshot: Option<&Snapshot>) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(snapshot) = snapshot
        && let Some(other) = scan.commits.iter().find(|commits| !commits.iter().any(|it| snapshot.is_at(it)))
    {
        let (scanned, own) = (short_commit(&other[0]), short_commit(&snapshot.commit().id));
        warnings.push(format!("it scanned commit {scanned}, not {own}, so its lines may be off"));
    }
    if scan.is_unfinished {
        warnings.push("the scanner says that its run failed, so findings may be missing".to_owned());
    }
    if scan.left_out > 0 {
        warnings.push(format!(
            "it is over the limit by {}, and the least grave are left out",
            counted(scan.left_out, "lead")
        ));
    }
    warnings
}
