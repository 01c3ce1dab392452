//! The method as data: criteria, ladders, caps and bands, loaded from `rubric/`.

mod folder;
mod guide;
mod kind;
mod load;
mod parameter;
mod revisions;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use folder::{DataFile, RubricFolder};
pub(crate) use guide::{Guide, GuideRule, GuideTopic};
pub use kind::ProjectKind;
pub use parameter::{Parameter, PerParameter};
pub(crate) use revisions::{Rated, Revisions};

/// What L0 to L4 require.
pub type Ladder = [String; 5];

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export)]
pub struct Rubric {
    pub version: String,
    /// Rules for the audit as a whole.
    pub guidance: Vec<String>,
    pub categories: Vec<Term>,
    pub surface: Vec<Term>,
    /// Highest first.
    pub bands: Vec<Band>,
    pub parameters: PerParameter<ParameterSpec>,
    /// The caps that may be set on any criterion.
    pub caps: Vec<CapSpec>,
    #[serde(default)]
    pub criteria: Vec<CriterionSpec>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub id: String,
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub id: String,
    pub label: String,
    pub color: String,
    /// The lowest rounded total in the band, in tenths.
    pub from: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ParameterSpec {
    pub name: String,
    /// What L4 scores, in thousandths of a point.
    pub weight: u32,
    pub asks: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CriterionSpec {
    pub id: String,
    pub name: String,
    pub short_name: String,
    pub question: String,
    pub owasp: Vec<String>,
    pub playbook: u32,
    #[serde(default)]
    pub worst_blast_radius_is_critical: bool,
    #[serde(default)]
    pub notes: Vec<String>,
    pub absent_when: Option<String>,
    pub look_at: String,
    pub beware: String,
    /// Replaces the S ladder when the audited project is a tool server.
    pub tool_server_strength: Option<Ladder>,
    pub ladders: PerParameter<Ladder>,
    #[serde(default)]
    pub caps: Vec<CapSpec>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CapSpec {
    pub id: String,
    /// Thousandths of a point.
    pub ceiling: u32,
    pub when: String,
    pub automatic: Option<AutomaticCap>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AutomaticCap {
    pub on: CapTrigger,
    /// Printed unless the reviewer gives a reason.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CapTrigger {
    /// The mechanism is the opt-in one.
    OptIn,
    /// The default mechanism's B is L0.
    WorstBlastRadius,
}

impl Rubric {
    pub fn built_in() -> &'static Rubric {
        static RUBRIC: LazyLock<Rubric> =
            LazyLock::new(|| Rubric::load(&RubricFolder::built_in()).expect("tests load the built-in rubric"));
        &RUBRIC
    }

    pub fn criterion(&self, id: &str) -> Option<&CriterionSpec> {
        self.criteria.iter().find(|criterion| criterion.id == id)
    }

    /// The caps that may be set on a criterion: the general ones, then its own.
    pub fn caps_for(&self, criterion: &str) -> impl Iterator<Item = &CapSpec> {
        let own = self.criterion(criterion).into_iter().flat_map(|criterion| &criterion.caps);
        self.caps.iter().chain(own)
    }

    /// A cap of any criterion.
    pub fn cap(&self, id: &str) -> Option<&CapSpec> {
        let own = self.criteria.iter().flat_map(|criterion| &criterion.caps);
        self.caps.iter().chain(own).find(|cap| cap.id == id)
    }

    pub fn band(&self, total_tenths: u32) -> &Band {
        let band = self.bands.iter().find(|band| total_tenths >= band.from);
        band.expect("loading checks that the last band starts at 0")
    }
}
