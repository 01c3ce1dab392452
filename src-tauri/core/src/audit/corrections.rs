//! Who has corrected a claim of a verification. People often change a level first and then say "wrong", and by that they
//! mean the claim as they found it. Anyone else means the claim as it stands.

use serde::{Deserialize, Serialize};

use super::Document;
use crate::scorecard::{Claim, ClaimId};

/// It never leaves the store.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OwnCorrection {
    /// Empty if they had given no name yet.
    pub reviewer: String,
    pub found: Claim,
}

impl OwnCorrection {
    fn is_of(&self, id: &ClaimId, reviewer: &str) -> bool {
        self.found.id == *id && (self.reviewer.is_empty() || self.reviewer == reviewer)
    }
}

impl Document {
    /// The claim as this reviewer found it, if its present level or wording is theirs.
    pub fn before_correction_by(&self, id: &ClaimId, reviewer: &str) -> Option<&Claim> {
        self.extras.own_corrections.iter().find(|own| own.is_of(id, reviewer)).map(|own| &own.found)
    }

    /// `before` are the claims before a change. `reviewer` is `None` if the change is a colleague's.
    pub(super) fn note_corrections(&mut self, before: &[Claim], reviewer: Option<&str>) {
        let claims = self.claims();
        let corrections = &mut self.extras.own_corrections;
        for old in before {
            let now = claims.iter().find(|now| now.id == old.id);
            let differs_now = |earlier: &Claim| now.is_none_or(|now| !now.states_the_same(earlier));
            if !differs_now(old) {
                continue;
            }
            let last = corrections.extract_if(.., |own| own.found.id == old.id).last();
            let Some(reviewer) = reviewer else { continue };
            let found = last.filter(|own| own.is_of(&old.id, reviewer)).map_or_else(|| old.clone(), |own| own.found);
            if differs_now(&found) {
                corrections.push(OwnCorrection { reviewer: reviewer.to_owned(), found });
            }
        }
    }

    /// A later verdict is then about the claim as it stands.
    pub(super) fn forget_correction(&mut self, id: &ClaimId) {
        self.extras.own_corrections.retain(|own| own.found.id != *id);
    }
}
