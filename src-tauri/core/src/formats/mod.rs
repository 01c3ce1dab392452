//! Report Markdown, scorecard.json and entry.json, in and out.
//!
//! A reader returns what it could read together with every problem, and fails only if the input is no card at all.
//! A writer recomputes every figure.

// Each module uses only those in the groups above its own.
mod finding;
mod format;
mod limits;
mod pattern;
mod words;

mod decode;
mod printed;
mod published;
mod refusals;

mod reading;

mod json;
mod markdown;

mod read;
mod write;

pub(crate) use decode::decode_document;
pub use finding::CardFinding;
pub use format::Format;
pub(crate) use markdown::{NO_GAPS, NO_GAPS_YET};
pub(crate) use pattern::pattern;
pub use printed::PrintedFigure;
pub(crate) use published::published;
pub use read::{read, read_file};
pub use reading::Reading;
pub use write::{WriteOptions, Written, write};
