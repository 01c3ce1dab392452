//! Work on many audits at once. `docs/programme.md` describes it.

mod batch;
mod checking;
mod claims;
mod clones;
mod exporting;
mod odd_levels;
mod ranking;
mod tables;

pub use batch::{BatchEnding, BatchProgress};
pub use claims::{ClaimFilter, FoundClaim};
pub use clones::{Attached, FoundClones, find_clones};
pub use exporting::ExportedMany;
pub use ranking::RankedAudit;
pub use tables::{ErrorRate, LibraryTable};
