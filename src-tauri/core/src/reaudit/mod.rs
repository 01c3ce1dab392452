//! Carrying a card to another commit, reviewing what changed, and comparing two cards.
//!
//! `docs/carrying.md` describes the rules.

mod carry;
mod diff;
mod drift;
mod export;
mod history;
mod leads;
mod locate;
mod mentions;
mod queue;
mod record;
mod resolve;
mod searches;
mod side_by_side;
mod uses;
mod version;

pub(crate) use carry::carry_anchors;
pub use carry::{carry, carry_citations};
pub use diff::*;
pub use drift::Drift;
pub(crate) use drift::drift;
pub use export::{exportable, has_stale_evidence};
pub use history::{ChangedBy, changed_by};
pub(crate) use history::{CommitOrder, commit_order};
pub use leads::add_leads;
pub(crate) use mentions::masked as without_references;
pub use queue::{CarryStep, Stake, StepClaim, StepKind, StepState, queue, unresolved};
pub(crate) use record::commit_of;
pub use record::{
    CarriedCitation, CarriedSearch, Carry, CarryStatus, FileLines, HitLine, Lead, Resolution, Surroundings,
};
pub use resolve::{Decision, accept_unchanged, resolve};
pub use side_by_side::{AlignedLine, AlignedRow, SideBySide, WordRun, side_by_side};
pub(crate) use uses::is_stale_evidence;

pub use crate::compat::reaudit::*;
