//! Edits, and the rules that they keep. [`apply`] is the only way in which a stored audit changes, undo aside.

mod accepting;
mod address;
mod amending;
mod apply;
mod author;
mod challenging;
mod deciding;
mod evidence;
mod items;
mod kinds;
mod labels;
mod mending;
mod pinning;
mod private;
mod proposing;
mod ratings;
mod reviewing;
mod scanning;
mod starting;
mod text;

pub(crate) use address::*;
pub(crate) use apply::{Change, apply};
pub(crate) use author::{Author, Circumstances, Outcome};
#[cfg(test)]
pub(crate) use deciding::Choice;
pub(crate) use evidence::{check_fits, count_search, take_evidence};
#[cfg(test)]
pub(crate) use kinds::NewItem;
pub(crate) use kinds::{Edit, NewEvidence};
#[cfg(test)]
pub(crate) use mending::{LevelMending, Mending, Rewording, TextMending};
pub(crate) use proposing::model_name;
