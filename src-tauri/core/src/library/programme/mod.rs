//! Work on many audits at once. `docs/programme.md` describes it.

mod batch;
mod checking;
mod claim_search;
mod claims;
mod clones;
mod exporting;
mod finding;
mod newest;
mod odd_levels;
mod page_index;
mod ranking;
mod tables;

pub use batch::{BatchEnding, BatchProgress};
pub use claims::{ClaimFilter, FoundClaim};
pub use clones::Attached;
pub use exporting::ExportedMany;
pub use finding::{FoundClones, find_clones};
pub use ranking::RankedAudit;
pub use tables::{ErrorRate, LibraryTable};
