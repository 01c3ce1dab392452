//! What an agent is made of: its tools, the controls that they pass through, and its defaults.

mod amendments;
mod manifest;
mod parts;
pub(crate) mod picture;
mod readme;
pub(crate) mod scans;

pub use amendments::{AddedTool, Amendments, Anchor, ControlRole, MarkedControl};
pub(crate) use parts::{Part, is_monorepo, parts};
pub use picture::Picture;
