//! The lines that an auditor is likely to cite, best first.
//!
//! Rules and each criterion's words find the candidates and say why each matters. A model fitted to published cards
//! orders them.
//!
//! Each module uses only those before it in this order:
//!
//! 1. Loading the rules: `pattern`, `keywords`, `vocabulary`, `model`, `rule_set`
//! 2. Reading one file: `scan`, `profile`
//! 3. Checking the rules against their examples: `check`, `rules`
//! 4. Reading a commit: `suggestion`, `survey`, `imports`, `graph`, `standing`, `rarity`, `analysis`
//! 5. Answering: `features`, `explain`, `rank`, `checklist`, `hints`, `fitting`

mod analysis;
mod check;
mod checklist;
mod explain;
mod features;
pub mod fitting;
mod graph;
mod hints;
mod imports;
mod keywords;
mod model;
mod pattern;
mod profile;
mod rank;
mod rarity;
mod rule_set;
mod rules;
mod scan;
mod standing;
mod suggestion;
mod survey;
mod vocabulary;

pub use analysis::Analysis;
pub use checklist::{ChecklistItem, HitCount, ReadySearch};
pub use hints::{Indication, Prompts};
pub use rules::Rules;
pub use suggestion::{Feedback, Judged, Site, Suggestion};
pub use survey::PackageScope;
