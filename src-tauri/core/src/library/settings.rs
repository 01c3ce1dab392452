//! The user's settings.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Library;
use crate::error::refuse;
use crate::scorecard::Style;

const SETTINGS: &str = "settings";
/// The reviewer has said that their login is the name that they want.
const LOGIN_IS_NAME: &str = "login_is_name";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Settings {
    /// `None` follows the system.
    pub theme: Option<Theme>,
    /// The name on verdicts and edits.
    pub reviewer: String,
    /// The Markdown style of new audits.
    pub style: Style,
    /// While verifying, a machine's level is hidden until the reviewer has chosen one.
    pub blind: bool,
    /// `None` shows it where the window is tall enough.
    pub show_guidance: Option<bool>,
    /// A re-audit shows old and new code in one column.
    pub unified_comparison: bool,
    /// Sizes in pixels, by the window's names for its panes.
    pub panes: BTreeMap<String, u32>,
    /// Where the last export went.
    pub export_folder: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: None,
            reviewer: login(),
            style: Style::Dash,
            blind: false,
            show_guidance: None,
            unified_comparison: false,
            panes: BTreeMap::new(),
            export_folder: String::new(),
        }
    }
}

fn login() -> String {
    ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok()).unwrap_or_default()
}

impl Library {
    /// The name that the reviewer has given. The setting starts out as their login, which is only an offer.
    pub(crate) fn reviewer(&self) -> Result<Option<String>> {
        let name = self.settings()?.reviewer.trim().to_owned();
        let is_given = !name.is_empty() && (name != login() || self.store.setting(LOGIN_IS_NAME)?);
        Ok(is_given.then_some(name))
    }

    pub fn set_reviewer(&self, name: &str) -> Result<()> {
        let reviewer = name.trim().to_owned();
        if reviewer.is_empty() {
            return Err(refuse("the name is empty", "Give the name that your verdicts should carry."));
        }
        self.store.set_setting(LOGIN_IS_NAME, &(reviewer == login()))?;
        self.set_settings(&Settings { reviewer, ..self.settings()? })
    }

    pub fn settings(&self) -> Result<Settings> {
        self.store.setting(SETTINGS)
    }

    pub fn set_settings(&self, settings: &Settings) -> Result<()> {
        self.store.set_setting(SETTINGS, settings)
    }
}
