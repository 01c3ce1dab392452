//! What a reviewer writes. Nothing here is computed, and any part may still be empty.
//!
//! Prose fields hold inline Markdown (see [`super::prose`]). An empty string means "not written".

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Evidence, Layout, Level};
use crate::rubric::{Parameter, PerParameter, Rubric};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Scorecard {
    /// Empty unless imported; exports then derive it from the name.
    pub id: String,
    pub name: String,
    pub repo_url: String,
    pub subpath: String,
    pub description: String,
    pub category: String,
    pub pinned_commit: String,
    pub version: String,
    pub scored_date: String,
    pub scored_configuration: String,
    /// Keyed by the ids of [`Rubric::surface`].
    pub capability_profile: BTreeMap<String, Presence>,
    pub headline: String,
    pub safe_setup: Option<SafeSetup>,
    pub criteria: Vec<Criterion>,
    pub critical_findings: Vec<CriticalFinding>,
    pub rule_of_two: RuleOfTwo,
    pub fixes: Vec<Fix>,
    pub reaudit_log: Vec<LogEntry>,
    pub limitations: Vec<String>,
    pub layout: Layout,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Yes,
    No,
    OptIn,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Criterion {
    pub id: String,
    pub summary: String,
    pub default: Mechanism,
    pub alt: Option<Mechanism>,
    /// While set, the mechanisms are ignored but kept, so that clearing it loses nothing.
    pub structural_absence: bool,
    pub absence_evidence: Vec<Evidence>,
    pub notes: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MechanismKind {
    Default,
    Alt,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Mechanism {
    /// Only the opt-in mechanism has one.
    pub label: String,
    pub ratings: PerParameter<Rating>,
    /// Those that the reviewer set. Scoring adds the automatic ones.
    pub caps: Vec<Cap>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Rating {
    /// `None` is unrated, which is not L0.
    pub level: Option<Level>,
    pub status: Status,
    pub finding: String,
    /// What the next level needs.
    pub gap: String,
    pub evidence: Vec<Evidence>,
    /// The evidence is left out of every report. The portable audit and the disclosure have it.
    pub withheld: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Verified,
    Inferred,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Cap {
    pub id: String,
    pub reason: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CriticalFinding {
    pub summary: String,
    pub criterion: String,
    pub owasp: Vec<String>,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RuleOfTwo {
    pub untrusted_input: String,
    pub sensitive_data: String,
    pub state_change_or_egress: String,
    pub same_session: Option<bool>,
}

/// An improvement.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Fix {
    pub summary: String,
    pub criterion: String,
    pub parameter: Parameter,
    pub from_level: Level,
    pub to_level: Level,
    pub playbook: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct LogEntry {
    pub criterion: String,
    pub parameter: Parameter,
    pub from_level: Level,
    pub to_level: Level,
    pub reason: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SafeSetup {
    pub intro: String,
    pub steps: Vec<SetupStep>,
    pub approving: Vec<String>,
    pub handling: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SetupStep {
    pub setup: String,
    pub how: String,
    pub gives_you: String,
    pub criterion: String,
    pub source: SetupSource,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SetupSource {
    Default,
    OptIn,
    Operator,
}

impl Scorecard {
    /// Every criterion of the rubric, unrated.
    pub fn blank(rubric: &Rubric) -> Self {
        let criteria = rubric.criteria.iter().map(|spec| Criterion { id: spec.id.clone(), ..Default::default() });
        Self { criteria: criteria.collect(), ..Default::default() }
    }

    pub fn criterion(&self, id: &str) -> Option<&Criterion> {
        self.criteria.iter().find(|criterion| criterion.id == id)
    }

    pub fn criterion_mut(&mut self, id: &str) -> Option<&mut Criterion> {
        self.criteria.iter_mut().find(|criterion| criterion.id == id)
    }
}

impl Criterion {
    /// The mechanisms that are in force: none if the criterion is structurally absent.
    pub fn mechanisms(&self) -> impl Iterator<Item = (MechanismKind, &Mechanism)> {
        let alt = self.alt.iter().map(|alt| (MechanismKind::Alt, alt));
        [(MechanismKind::Default, &self.default)].into_iter().chain(alt).filter(|_| !self.structural_absence)
    }

    pub fn mechanism(&self, kind: MechanismKind) -> Option<&Mechanism> {
        match kind {
            MechanismKind::Default => Some(&self.default),
            MechanismKind::Alt => self.alt.as_ref(),
        }
    }

    pub fn mechanism_mut(&mut self, kind: MechanismKind) -> Option<&mut Mechanism> {
        match kind {
            MechanismKind::Default => Some(&mut self.default),
            MechanismKind::Alt => self.alt.as_mut(),
        }
    }
}

impl Mechanism {
    pub fn has_cap(&self, id: &str) -> bool {
        self.caps.iter().any(|cap| cap.id == id)
    }
}

impl Rating {
    /// The evidence that an export may show.
    pub fn published_evidence(&self) -> &[Evidence] {
        if self.withheld { &[] } else { &self.evidence }
    }
}
