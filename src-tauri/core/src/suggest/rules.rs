//! The evidence rules together with the model that ranks what they find.

use std::sync::{Arc, LazyLock};

use anyhow::Result;

use super::check::check;
use super::model::Model;
use super::rule_set::RuleSet;
use crate::rubric::{Rubric, RubricFolder};

const MODEL_FILE: &str = "model.toml";

/// Cheap to clone.
#[derive(Debug, Clone)]
pub struct Rules {
    pub(super) set: Arc<RuleSet>,
    pub(super) model: Arc<Model>,
}

impl Rules {
    /// Reads `evidence/` and `model.toml` and checks them, each rule's examples included. A mistake names its file and line.
    pub fn load(folder: &RubricFolder) -> Result<Self> {
        let rubric = Rubric::load(folder)?;
        let rules = Self::read(folder, &rubric)?;
        check(&rules.set, folder, &rubric)?;
        Ok(rules)
    }

    pub fn built_in() -> &'static Self {
        // Checking compiles every pattern, which is slow. A test does it for these rules.
        static RULES: LazyLock<Rules> = LazyLock::new(|| {
            Rules::read(&RubricFolder::built_in(), Rubric::built_in()).expect("tests load the built-in rules")
        });
        &RULES
    }

    fn read(folder: &RubricFolder, rubric: &Rubric) -> Result<Self> {
        Ok(Self {
            set: Arc::new(RuleSet::read(folder, rubric)?),
            model: Arc::new(folder.file(MODEL_FILE)?.parse_toml()?),
        })
    }
}
