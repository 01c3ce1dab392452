//! Released items of `reaudit`.

use anyhow::Result;

use crate::reaudit::Carry;
pub use crate::reaudit::CarryStep as Step;
use crate::scorecard::{Level, RatingRef, Scorecard, log};

/// Sets a level and keeps the re-audit log true: one entry a rating, from the old card's level, and none once the
/// level is back where it was. `reason` is inline Markdown, as all prose is.
pub fn change_level(card: &mut Scorecard, carry: &Carry, at: &RatingRef, level: Level, reason: &str) -> Result<()> {
    log::change_level(card, Some(&carry.old_card), at, level, reason)
}
