//! scorecard.json and entry.json.

// Each module uses only those in the groups above its own.
mod positions;
mod syntax;

mod node;
mod write;

mod entry;
mod reader;

mod criteria;

mod read;

pub(super) use entry::write_entry;
pub(super) use read::read;
pub(super) use syntax::is_json;
pub(super) use write::write_authored;
