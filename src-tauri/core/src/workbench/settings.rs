//! The user's settings.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Workbench;
use crate::scorecard::Style;

const SETTINGS: &str = "settings";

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
            reviewer: ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok()).unwrap_or_default(),
            style: Style::Dash,
            blind: false,
            show_guidance: None,
            unified_comparison: false,
            panes: BTreeMap::new(),
            export_folder: String::new(),
        }
    }
}

impl Workbench {
    pub fn settings(&self) -> Result<Settings> {
        self.store.setting(SETTINGS)
    }

    pub fn set_settings(&self, settings: &Settings) -> Result<()> {
        self.store.set_setting(SETTINGS, settings)
    }
}
