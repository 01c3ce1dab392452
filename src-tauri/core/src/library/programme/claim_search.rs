//! Looking for claims in a large library, by reading as few of its cards as the filter allows.

use std::collections::HashSet;

use anyhow::Result;
use rayon::prelude::*;

use super::claims::{ClaimFilter, ClaimState, ClaimTrait, FoundClaim};
use super::odd_levels::OddLevels;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::library::Library;
use crate::store::{AuditId, LibraryRow};

/// They are read side by side, and then the search sees whether it has enough.
const CARDS_AT_ONCE: usize = 32;

impl Library {
    /// Card by card in the order of `ids`, and within a card in the order of its queue.
    pub fn find_claims(&self, ids: &[AuditId], filter: &ClaimFilter, cancel: &Cancel) -> Result<Vec<FoundClaim>> {
        let is_blind = self.settings()?.blind;
        if is_blind && filter.tells_levels() {
            let remedy = "Choose another filter, or switch blind mode off in a card's queue.";
            return Err(refuse("this filter would give away the levels that blind mode hides", remedy));
        }
        let odd = if filter.only == Some(ClaimTrait::AtOdds) { self.odd_levels(cancel)? } else { Default::default() };
        let rows = self.rows()?.into_iter();
        let likely: HashSet<_> = rows.filter(|row| may_fit(filter, row, &odd)).map(|row| row.audit.id).collect();
        let claims_of = |&id: &AuditId| {
            cancel.check()?;
            if !likely.contains(&id) || !self.store.may_hold(id, &filter.words).unwrap_or(true) {
                return Ok(Vec::new());
            }
            self.claims_in(&[id], filter, is_blind, &odd, cancel)
        };
        let mut found = Vec::new();
        for cards in ids.chunks(CARDS_AT_ONCE) {
            for claims in cards.par_iter().map(claims_of).collect::<Result<Vec<_>>>()? {
                found.extend(claims);
                if filter.enough.is_some_and(|enough| found.len() >= enough) {
                    return Ok(found);
                }
            }
        }
        Ok(found)
    }
}

/// False only if the row shows that none of the card's claims fits.
fn may_fit(filter: &ClaimFilter, LibraryRow { audit, figures, .. }: &LibraryRow, odd: &OddLevels) -> bool {
    let is_for_open = filter.state == ClaimState::Open;
    let may_be_in_state = match filter.state {
        ClaimState::Any => true,
        // A claim that someone has faulted counts as judged, and can still be open.
        ClaimState::Open => figures.claims.open() + figures.claims.wrong + figures.claims.partly > 0,
        _ => figures.claims.judged > 0,
    };
    may_be_in_state
        && match filter.only {
            Some(ClaimTrait::AtOdds) => odd.contains_key(&audit.id),
            Some(ClaimTrait::Doubted) => figures.doubts > 0 || (!is_for_open && figures.claims.judged > 0),
            _ => true,
        }
}
