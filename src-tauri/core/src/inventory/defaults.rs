//! One setting: every place that gives it a value, and the branches that it controls.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::place::{CodePlace, shortened};
use super::subject::Scope;
use crate::formats::pattern;
use crate::snapshot::syntax::{FileForm, NameUse, Navigator, SettingKind};
use crate::snapshot::{Snapshot, folder_of, name_of};
use crate::toolset::squeezed;

const LONGEST_VALUE: usize = 100;

/// In the order in which a reader who wants the default should look at them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ValueSource {
    Flag,
    Code,
    Environment,
    Database,
    /// A user interface's initial state.
    Interface,
    Config,
    Compose,
    Helm,
    /// It is only handed on there.
    Passed,
}

impl ValueSource {
    pub fn label(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Code => "code",
            Self::Environment => "environment",
            Self::Database => "database",
            Self::Interface => "UI's initial state",
            Self::Config => "config",
            Self::Compose => "compose",
            Self::Helm => "Helm",
            Self::Passed => "handed on",
        }
    }

    /// `statement` is the code that gives the value.
    pub(super) fn of(snapshot: &Snapshot, file: &str, statement: &str, kind: SettingKind) -> Self {
        let name = name_of(file).to_ascii_lowercase();
        let in_chart = || {
            let mut folders =
                std::iter::successors(Some(folder_of(file)), |it| (!it.is_empty()).then(|| folder_of(it)));
            folders.any(|folder| snapshot.entry(format!("{folder}/Chart.yaml").trim_start_matches('/')).is_some())
        };
        let is_column =
            pattern!(r#"(?-u)\b(Column|mapped_column|models\.\w+Field)\(|@Column|gorm:"|(boolean|integer|text)\(["']"#);
        let is_widget = pattern!(
            r"(?-u)\b(useState|ref|reactive|writable|createSignal|atom|useLocalStorage|mutableStateOf)\b(<(?u:.)*>)?\(|\$state\b|\b(gr|st)\.\w+\("
        );
        let is_read_from_environment = pattern!(r"(?i-u)getenv|environ|\benv(\.|\[|::|\s*=\s*\x22)|lookupenv");
        match FileForm::of(file) {
            _ if name.ends_with(".sql") || name.ends_with(".prisma") => Self::Database,
            _ if name.contains(".env") || name.contains("dockerfile") => Self::Environment,
            Some(FileForm::Configuration) if name.contains("compose") => Self::Compose,
            Some(FileForm::Configuration) if in_chart() => Self::Helm,
            Some(FileForm::Configuration) => Self::Config,
            _ if kind == SettingKind::CommandLineOption
                || pattern!(r"#\[(arg|clap)\(|typer\.Option").is_match(statement) =>
            {
                Self::Flag
            }
            _ if is_column.is_match(statement) => Self::Database,
            _ if is_widget.is_match(statement) => Self::Interface,
            _ if is_read_from_environment.is_match(statement) => Self::Environment,
            _ if !kind.is_default() => Self::Passed,
            _ if pattern!(r"\.(tsx|jsx|vue|svelte)$|(^|/)(ui|frontend|web|webui|renderer)/.*\.[jt]s$")
                .is_match(file) =>
            {
                Self::Interface
            }
            _ => Self::Code,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SettingValue {
    pub source: ValueSource,
    /// As it is written, where it can be told from the rest of the statement.
    pub value: Option<String>,
    #[serde(flatten)]
    pub place: CodePlace,
    pub within: Option<String>,
    /// In a test or an example, or outside the audit's scope.
    pub is_aside: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SettingBranch {
    pub condition: String,
    #[serde(flatten)]
    pub place: CodePlace,
    pub within: Option<String>,
    pub is_aside: bool,
}

/// A place in the product where a setting's value is given to a variable, field or parameter of another name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SettingRenaming {
    pub name: String,
    #[serde(flatten)]
    pub place: CodePlace,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct SettingTrail {
    pub values: Vec<SettingValue>,
    pub branches: Vec<SettingBranch>,
    pub renamings: Vec<SettingRenaming>,
    /// The name is too common to list in full.
    pub truncated: bool,
}

impl SettingTrail {
    /// `max_steps` is also `maxSteps`, `--max-steps` and `AGENT_MAX_STEPS`.
    pub fn of(snapshot: &Arc<Snapshot>, scope: &[String], name: &str) -> Self {
        let (navigator, scope) = (Navigator::new(snapshot.clone()), Scope::new(scope));
        let (set, read) = (navigator.settings_near(name, scope.first()), navigator.branches_near(name, scope.first()));
        let place = |row: &NameUse| {
            let parsed = snapshot.parsed(&row.file).ok()?;
            // These describe a setting, and give it no value.
            let is_schema = pattern!(r"(?i-u)(schema|swagger|openapi)[\w.-]*\.(json|ya?ml)$").is_match(&row.file);
            let is_aside = is_schema
                || !scope.has_in_product(&row.file)
                || parsed.is_in_test_module(parsed.start_of_line(row.line));
            Some((
                CodePlace::on_line(&row.file, &parsed, row.line),
                parsed.statement_with_attribute(row.line).to_owned(),
                is_aside,
            ))
        };
        let value = |(kind, row): (usize, NameUse)| {
            let (place, statement, is_aside) = place(&row)?;
            let source = ValueSource::of(snapshot, &row.file, &statement, SettingKind::from_repr(kind)?);
            Some(SettingValue { source, value: row.value, place, within: row.within, is_aside })
        };
        let branch = |(_, row): (usize, NameUse)| {
            let (place, _, is_aside) = place(&row)?;
            Some(SettingBranch {
                condition: shortened(&row.value?, LONGEST_VALUE),
                place,
                within: row.within,
                is_aside,
            })
        };
        let renaming = |(_, row): (usize, NameUse)| {
            let (place, _, is_aside) = place(&row)?;
            Some(SettingRenaming {
                name: row.value.filter(|other| !is_aside && squeezed(other) != squeezed(name))?,
                place,
            })
        };
        let mut renamings: Vec<_> =
            navigator.receivers_near(name, scope.first()).rows.into_iter().filter_map(renaming).collect();
        let mut seen = FxHashSet::default();
        renamings.retain(|renaming| seen.insert(squeezed(&renaming.name)));
        let mut values: Vec<_> = set.rows.into_iter().filter_map(value).collect();
        let mut branches: Vec<_> = read.rows.into_iter().filter_map(branch).collect();
        values.sort_by_key(|value| (value.is_aside, value.source));
        branches.sort_by_key(|branch| branch.is_aside);
        Self { values, branches, renamings, truncated: set.truncated || read.truncated }
    }
}
