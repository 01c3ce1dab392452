//! The rules that take judgement, each with where it applies.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Parameter, ProjectKind, Rubric, RubricFolder};

/// It is beside the [`Rubric`], whose fields are public and released.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guide {
    pub kinds: Vec<KindSpec>,
    pub rules: Vec<GuideRule>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct KindSpec {
    pub id: ProjectKind,
    pub label: String,
    pub line: String,
}

/// Where `criteria`, `parameters` or `kinds` is empty, the rule holds for all of them.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct GuideRule {
    pub at: Vec<GuideTopic>,
    #[serde(default)]
    pub criteria: Vec<String>,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    #[serde(default)]
    pub kinds: Vec<ProjectKind>,
    pub text: String,
}

/// What the reviewer is deciding or writing when a rule applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GuideTopic {
    /// The audit as a whole.
    Audit,
    ScoredConfiguration,
    Inventory,
    /// Choosing a level.
    Rating,
    Inferred,
    Absence,
    Caps,
    OptIn,
    Evidence,
    SearchNote,
    /// Withheld evidence and undisclosed defects.
    Withheld,
    Finding,
    NextLevel,
    Summary,
    Description,
    Category,
    Headline,
    RuleOfTwo,
    Improvements,
    Limitations,
    Setup,
    /// Challenging any rating.
    Challenge,
    /// Challenging an L3 or L4.
    ChallengeHigh,
    /// Challenging an L0.
    ChallengeZero,
    /// A maintainer disputes a rating.
    Dispute,
}

impl Guide {
    /// The rubric's own `guidance` and `notes` are among the rules, so that there is one list to filter.
    pub fn load(folder: &RubricFolder, rubric: &Rubric) -> Result<Self> {
        let file = folder.file("applying.toml")?;
        let Self { kinds, rules } = file.parse_toml()?;
        for rule in &rules {
            if rule.at.is_empty() {
                return Err(file.mistake_at(&rule.text, "this rule's `at` names no place"));
            }
            if let Some(unknown) = rule.criteria.iter().find(|id| rubric.criterion(id).is_none()) {
                return Err(file.mistake_at(&format!("\"{unknown}\""), "no criterion has this id"));
            }
        }
        if ProjectKind::ALL.iter().any(|id| kinds.iter().filter(|kind| kind.id == *id).count() != 1) {
            return Err(file.mistake_at("kinds = [", "each kind of project must be listed once"));
        }

        let guidance = rubric.guidance.iter().map(|text| GuideRule::new(GuideTopic::Audit, text));
        let notes = rubric.criteria.iter().flat_map(|criterion| {
            let rules = criterion.notes.iter().map(|text| GuideRule::new(GuideTopic::Rating, text));
            rules.map(|rule| GuideRule { criteria: vec![criterion.id.clone()], ..rule })
        });
        Ok(Self { kinds, rules: guidance.chain(notes).chain(rules).collect() })
    }

    /// The rules that apply at any of these topics.
    pub fn rules_at<'a>(&'a self, topics: &'a [GuideTopic]) -> impl Iterator<Item = &'a GuideRule> {
        self.rules.iter().filter(|rule| rule.at.iter().any(|topic| topics.contains(topic)))
    }
}

impl GuideRule {
    fn new(topic: GuideTopic, text: &str) -> Self {
        Self { at: vec![topic], criteria: Vec::new(), parameters: Vec::new(), kinds: Vec::new(), text: text.into() }
    }
}
