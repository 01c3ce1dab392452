//! The scorecard: what a reviewer wrote, what it scores, and which rules it breaks.

mod claim;
mod code;
mod code_help;
mod credentials;
mod evidence;
mod host;
mod id;
mod identity;
mod layout;
mod level;
pub(crate) mod log;
mod model;
mod permalink;
mod place;
mod problem;
pub mod prose;
mod repo_path;
pub mod rules;
mod scope;
mod score;

pub use claim::ClaimId;
pub(crate) use claim::{Claim, ItemIds};
pub use code::ProblemCode;
pub use credentials::without_credentials;
pub use evidence::{Captured, Citation, Evidence, Lines, Search};
pub use host::HostKind;
pub(crate) use host::split_repo_url;
pub(crate) use id::is_valid_id;
pub use layout::*;
pub use level::{Level, level_name};
pub use model::*;
pub use permalink::*;
pub use place::{Place, RatingRef};
pub use problem::{Problem, Severity};
pub use repo_path::RepoPath;
pub use score::*;
