//! The little of SARIF 2.1.0 that leads need. Scanners leave out or write `null` for nearly anything.

use std::collections::HashMap;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"version\" and \"runs\"")]
pub(super) struct Log {
    pub version: Option<String>,
    pub runs: Option<Vec<Run>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Run {
    #[serde(default)]
    pub tool: Tool,
    pub results: Option<Vec<Finding>>,
    pub artifacts: Option<Vec<Artifact>>,
    pub original_uri_base_ids: Option<HashMap<String, ArtifactLocation>>,
    pub version_control_provenance: Option<Vec<Provenance>>,
    pub invocations: Option<Vec<Invocation>>,
}

#[derive(Default, Deserialize)]
pub(super) struct Tool {
    #[serde(default)]
    pub driver: Component,
    pub extensions: Option<Vec<Component>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Component {
    pub name: Option<String>,
    pub rules: Option<Vec<Rule>>,
    pub global_message_strings: Option<HashMap<String, Message>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rule {
    pub id: Option<String>,
    pub short_description: Option<Message>,
    pub message_strings: Option<HashMap<String, Message>>,
    pub default_configuration: Option<Configuration>,
}

#[derive(Deserialize)]
pub(super) struct Configuration {
    pub level: Option<String>,
}

/// SARIF calls it a result.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Finding {
    pub rule_id: Option<String>,
    pub rule_index: Option<i64>,
    pub rule: Option<RuleReference>,
    pub kind: Option<String>,
    pub level: Option<String>,
    pub baseline_state: Option<String>,
    pub message: Option<Message>,
    pub locations: Option<Vec<Location>>,
    pub analysis_target: Option<ArtifactLocation>,
    pub suppressions: Option<Vec<Suppression>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RuleReference {
    pub id: Option<String>,
    pub index: Option<i64>,
    pub tool_component: Option<ComponentReference>,
}

#[derive(Deserialize)]
pub(super) struct ComponentReference {
    pub index: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct Message {
    pub text: Option<String>,
    pub markdown: Option<String>,
    pub id: Option<String>,
    pub arguments: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Location {
    pub physical_location: Option<PhysicalLocation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PhysicalLocation {
    pub artifact_location: Option<ArtifactLocation>,
    pub region: Option<Region>,
}

#[derive(Deserialize)]
pub(super) struct Artifact {
    pub location: Option<ArtifactLocation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ArtifactLocation {
    pub uri: Option<String>,
    pub uri_base_id: Option<String>,
    pub index: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Region {
    pub start_line: Option<i64>,
    pub end_line: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct Suppression {
    pub status: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Provenance {
    pub revision_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Invocation {
    pub execution_successful: Option<bool>,
}

/// An index of -1 means none.
pub(super) fn item_at<T>(list: &Option<Vec<T>>, index: Option<i64>) -> Option<&T> {
    list.as_ref()?.get(usize::try_from(index?).ok()?)
}
