//! Released methods that take or give an [`Audit`], where the program now has a whole document.

use anyhow::Result;

use crate::audit::edit::Outcome;
use crate::audit::{Audit, Document};
use crate::rubric::Rubric;
use crate::scorecard::{ClaimId, ItemIds, Place, Scorecard, prose};
use crate::store::{AuditId, CodeLocation, EditLabel, Store};

impl Store {
    pub fn create(&self, rubric: &Rubric, audit: &Audit, location: &CodeLocation) -> Result<AuditId> {
        self.add(rubric, &Document::from_audit(audit.clone()), location)
    }

    pub fn audit(&self, id: AuditId) -> Result<Audit> {
        Ok(self.document(id)?.into_stored().0)
    }

    /// Applies `change` to the audit as it is stored now. If `change` fails or changes nothing, nothing is written.
    pub fn edit<T>(
        &self,
        rubric: &Rubric,
        id: AuditId,
        label: &EditLabel,
        author: &str,
        change: impl FnOnce(&mut Audit) -> Result<T>,
    ) -> Result<T> {
        let mut result = None;
        self.change(rubric, id, label, author, |document| {
            let (mut audit, _) = document.clone().into_stored();
            result = Some(change(&mut audit)?);
            replace_audit(document, audit);
            Ok(Outcome::DONE)
        })?;
        Ok(result.expect("the change ran, or its error was returned"))
    }
}

impl Audit {
    /// Without the private notes, and without their evidence wherever else it stands.
    pub fn without_private(&self) -> Audit {
        Document::from_audit(self.clone()).without_private().into_stored().0
    }

    /// Where the card still leads a reader to hidden lines: in prose, or by citing lines that overlap them.
    pub fn pointers_to_private(&self) -> Vec<(Place, String)> {
        let exposures = Document::from_audit(self.clone()).exposures();
        exposures.into_iter().map(|exposure| (exposure.place, exposure.target)).collect()
    }
}

/// Puts an audit that was changed as a whole, in its stored form, into its document. The caller knew of no ids, so
/// gaps and setup steps are recognised by their content.
pub(super) fn replace_audit(document: &mut Document, audit: Audit) {
    let before = document.clone();
    let known = &before.extras.item_ids;
    document.audit = audit;
    document.for_each_note(|text| *text = prose::from_typed(text));

    let gaps = |card: &Scorecard| card.critical_findings.iter().map(|gap| gap.summary.clone()).collect::<Vec<_>>();
    let steps = |card: &Scorecard| -> Vec<_> {
        card.safe_setup.iter().flat_map(|setup| &setup.steps).map(|step| step.setup.clone()).collect()
    };
    let (old, new) = (before.card(), document.card());
    document.extras.item_ids = ItemIds {
        gaps: recognised(&known.gaps, &gaps(old), &gaps(new)),
        steps: recognised(&known.steps, &steps(old), &steps(new)),
    };
    document.follow_items(known);
}

/// An item keeps its id if it has the same wording, or else the same position in a list of the same length.
fn recognised(ids: &[ClaimId], old: &[String], new: &[String]) -> Vec<ClaimId> {
    let mut unclaimed: Vec<Option<&ClaimId>> = ids.iter().map(Some).collect();
    let mut by_wording = Vec::new();
    for wording in new {
        let same = (0..old.len()).find(|&at| old[at] == *wording && unclaimed[at].is_some());
        by_wording.push(same.and_then(|at| unclaimed[at].take()));
    }
    let mut found = Vec::new();
    for (at, id) in by_wording.into_iter().enumerate() {
        let id = id.or_else(|| unclaimed.get_mut(at).filter(|_| old.len() == new.len())?.take());
        found.push(id.cloned().unwrap_or_else(ClaimId::random));
    }
    found
}
