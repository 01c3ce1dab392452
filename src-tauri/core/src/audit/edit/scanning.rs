//! Edits to which scans an audit has, and which of their leads are dismissed.

use anyhow::Result;

use crate::audit::Document;
use crate::error::refuse;

const MOST_SCANS: usize = 20;

pub(super) fn import(document: &mut Document, scan: &str) -> Result<()> {
    let imported = &mut document.extras.scans.imported;
    if imported.iter().any(|known| known == scan) {
        return Ok(());
    }
    if imported.len() >= MOST_SCANS {
        return Err(refuse(format!("this audit has {MOST_SCANS} scans, which is the limit"), "Remove one first."));
    }
    imported.push(scan.to_owned());
    Ok(())
}

pub(super) fn dismiss(document: &mut Document, leads: &[String], dismissed: bool) {
    let keys = &mut document.extras.scans.dismissed;
    for lead in leads {
        if dismissed {
            keys.insert(lead.clone());
        } else {
            keys.remove(lead);
        }
    }
}
