//! What an agent is made of: its tools, the controls that they pass through, and its defaults.

mod amendments;

pub use amendments::{AddedTool, Amendments, Anchor, ControlRole, MarkedControl};
