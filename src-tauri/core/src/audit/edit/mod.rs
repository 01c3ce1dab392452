//! Edits, and the rules that they keep. [`apply`] is the only way in which a stored audit changes, undo aside.

mod address;
mod apply;
mod author;
mod evidence;
mod items;
mod kinds;
mod private;
mod ratings;
mod reviewing;
mod text;

pub(crate) use address::*;
pub(crate) use apply::{Change, apply};
pub(crate) use author::{Author, Circumstances, Outcome};
pub(crate) use evidence::take_evidence;
#[cfg(test)]
pub(crate) use kinds::NewItem;
pub(crate) use kinds::{Edit, NewEvidence};
