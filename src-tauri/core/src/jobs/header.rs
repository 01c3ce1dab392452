//! What a new audit's header can be filled with, from the clone alone.

use crate::rubric::Rubric;
use crate::scorecard::{RepoPath, Scorecard, prose};
use crate::snapshot::{Releaser, Repository, Snapshot, name_of};

pub(crate) fn new_card(rubric: &Rubric, snapshot: &Snapshot, subpath: &str) -> Scorecard {
    let repository = snapshot.repository();
    let from_manifest = |key| [subpath, ""].into_iter().find_map(|folder| manifest_value(snapshot, folder, key));
    Scorecard {
        name: prose::from_typed(&project_name(repository)),
        repo_url: repository.remote_url().unwrap_or_default(),
        subpath: subpath.to_owned(),
        description: prose::from_typed(&from_manifest("description").unwrap_or_default()),
        pinned_commit: snapshot.commit().id.clone(),
        version: version(snapshot, subpath),
        scored_date: jiff::Zoned::now().date().to_string(),
        limitations: vec!["Static source review of the pinned commit only; nothing was run.".to_owned()],
        ..Scorecard::blank(rubric)
    }
}

/// The nearest release tag, or else what the manifest says.
pub(crate) fn version(snapshot: &Snapshot, subpath: &str) -> String {
    let name_in = |folder| manifest_value(snapshot, folder, "name");
    let project: Vec<_> = name_in("").into_iter().chain([project_name(snapshot.repository())]).collect();
    let mut package = Vec::new();
    if !subpath.is_empty() {
        package.extend(name_in(subpath).into_iter().chain([subpath, name_of(subpath)].map(String::from)));
    }
    let found = snapshot
        .release(&Releaser { project: &project, package: &package })
        .or_else(|| [subpath, ""].into_iter().find_map(|folder| manifest_value(snapshot, folder, "version")));
    prose::from_typed(&found.unwrap_or_default())
}

pub(crate) fn project_name(repository: &Repository) -> String {
    if let Some(url) = repository.remote_url() {
        return url.rsplit('/').next().unwrap_or_default().to_owned();
    }
    let mut folders = repository.root().iter().rev().map(|name| name.to_string_lossy());
    let name = folders
        .find(|name| !matches!(name.as_ref(), ".git" | "repo" | "src" | "clone" | "checkout"))
        .unwrap_or_default();
    // Mirrors often keep a clone as owner+name.
    name.rsplit('+').next().unwrap_or_default().trim_end_matches(".git").to_owned()
}

fn manifest_value(snapshot: &Snapshot, folder: &str, key: &str) -> Option<String> {
    const TABLES: [(&str, &str); 5] = [
        ("pyproject.toml", "/project"),
        ("pyproject.toml", "/tool/poetry"),
        ("package.json", ""),
        ("Cargo.toml", "/package"),
        ("Cargo.toml", "/workspace/package"),
    ];
    TABLES.into_iter().find_map(|(file, table)| {
        let text = snapshot.text(&RepoPath::new(folder).join(file)).ok()?;
        let manifest: serde_json::Value = match file.ends_with(".json") {
            true => serde_json::from_str(text.as_str()).ok()?,
            false => toml::from_str(text.as_str()).ok()?,
        };
        let value = manifest.pointer(&format!("{table}/{key}"))?.as_str()?.trim();
        (!value.is_empty() && value != "0.0.0").then(|| value.to_owned())
    })
}
