//! What an agent is made of: its tools, the controls that they pass through, and its defaults.

mod amendments;
mod blind;
mod candidates;
mod chains;
mod control;
mod coverage;
mod defaults;
mod dispatch;
mod effects;
mod lapses;
mod matrix;
mod offer;
pub(crate) mod picture;
mod place;
mod reach;
mod report;
pub(crate) mod scans;
mod sketching;
mod subject;
mod switches;

pub use amendments::{AddedTool, Amendments, Anchor, ControlRole, MarkedControl};
pub(crate) use chains::Disuse;
pub use chains::{CallDirection, ChainLevel};
pub use defaults::SettingTrail;
pub use matrix::ToolMatrix;
pub use picture::Picture;
pub use report::Inventory;
pub(crate) use sketching::sketch;
pub use switches::Switch;
pub(crate) use switches::switches;
