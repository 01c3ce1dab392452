//! Report Markdown.
//!
//! `blocks` finds the structure, `lines` and `evidence` hold the grammar of each block in both directions, and
//! `escape` keeps any text from disturbing either.

// Each module uses only those in the groups above its own.
mod escape;
mod grammar;
mod table;

mod links;
mod lookalike;
mod mend;

mod blocks;
mod evidence;

mod lines;

mod header;
mod reader;

mod details;
mod sections;

mod read;
mod write;

pub(crate) use grammar::{NO_GAPS, NO_GAPS_YET};
pub(super) use links::settle_links;
pub(super) use read::read;
pub(super) use write::write;
