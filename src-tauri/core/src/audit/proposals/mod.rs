//! What models have proposed, and what people made of it.
//!
//! A proposal never changes once it is stored, and is no undo step. The decision on it is an edit like any other.

mod basis;
mod effect;
mod model;
mod naming;
mod standing;

pub(crate) use effect::with_proposals;
pub(crate) use model::*;
pub(crate) use naming::claim_title;
pub(crate) use standing::{Doubt, ProposalState, Standing};
