//! Which files of a commit are worth reading.

use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use super::rule_set::RuleSet;
use crate::parts::parts;
use crate::snapshot::syntax::FileForm;
use crate::snapshot::{Entry, EntryKind, LARGEST_NOTEBOOK, Snapshot, Text, folder_of, is_notebook, name_of};
use crate::toolset::squeezed;

/// A folder with more configuration files or documents than this holds data.
const CROWDED_FOLDER: usize = 40;
const LARGEST_CODE: usize = 1 << 20;
const LARGEST_OTHER: usize = 96 << 10;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct PackageScope {
    /// Its folder.
    pub path: String,
    /// The name of the file that makes it a package, such as `package.json`.
    pub manifest: String,
    pub files: usize,
}

pub(super) struct Chosen<'a> {
    pub entry: &'a Entry,
    pub form: FileForm,
    /// The path from the folder in scope, in lower case, so that a scope inside `examples/` is not ranked as an example.
    pub inner_path: String,
}

/// In order of path.
pub(super) fn choose<'a>(snapshot: &'a Snapshot, scope: &[String], set: &RuleSet) -> Vec<Chosen<'a>> {
    let mut chosen = Vec::new();
    for path in scope {
        let (root, entries) = match snapshot.entry(path) {
            Some(file) => (folder_of(path), std::slice::from_ref(file)),
            None => (path.as_str(), snapshot.entries_under(path)),
        };
        for entry in entries.iter().filter(|entry| entry.kind == EntryKind::File) {
            let Some(form) = FileForm::of(&entry.path) else { continue };
            let inner_path = entry.path[root.len()..].trim_start_matches('/').to_ascii_lowercase();
            if !is_json_data(&inner_path) && !set.paths.ignored.is_match(&inner_path) {
                chosen.push(Chosen { entry, form, inner_path });
            }
        }
    }
    chosen.sort_by_key(|file| &file.entry.path);
    chosen.dedup_by_key(|file| &file.entry.path);

    let mut crowd = FxHashMap::<&str, usize>::default();
    for file in chosen.iter().filter(|file| file.form != FileForm::Code) {
        *crowd.entry(folder_of(&file.entry.path)).or_default() += 1;
    }
    let is_at_top = |file: &Chosen| !file.inner_path.contains('/');
    chosen.retain(|file| {
        file.form == FileForm::Code || is_at_top(file) || crowd[folder_of(&file.entry.path)] <= CROWDED_FOLDER
    });
    chosen
}

/// What the top README says of the repository.
pub(super) struct FrontPage {
    /// The letters and digits of its first heading, in lower case.
    pub title: String,
    /// The folders of the package that it leads with, and of those that this one uses.
    leading: Vec<String>,
    /// The folders of all packages. Empty unless one leads.
    packages: Vec<String>,
}

impl FrontPage {
    pub fn of(snapshot: &Snapshot) -> Self {
        let readme = snapshot.text("README.md").ok();
        let mut first_lines = readme.iter().flat_map(|readme| readme.lines().take(30));
        let heading = first_lines.find(|line| line.starts_with("# ") || line.contains("<h1"));
        let parts = parts(snapshot);
        let (leading, packages) = match parts.iter().find(|part| part.is_leading) {
            Some(first) => (
                std::iter::once(&first.path).chain(&first.uses).map(|path| format!("{path}/")).collect(),
                parts.iter().map(|part| format!("{}/", part.path)).collect(),
            ),
            None => Default::default(),
        };
        Self { title: squeezed(heading.unwrap_or_default()), leading, packages }
    }

    /// Whether a file is in a package that the leading one does not use.
    pub fn passes_over(&self, path: &str) -> bool {
        let is_in = |folders: &[String]| folders.iter().any(|folder| path.starts_with(folder));
        is_in(&self.packages) && !is_in(&self.leading)
    }
}

/// Folders below the root that have a manifest of their own.
pub(super) fn packages(snapshot: &Snapshot, set: &RuleSet) -> Vec<PackageScope> {
    const MANIFESTS: [&str; 7] =
        ["package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "pom.xml", "build.gradle"];
    let is_manifest = |path: &&str| MANIFESTS.contains(&name_of(path)) || path.ends_with(".csproj");
    let manifests = snapshot.entries().iter().map(|entry| entry.path.as_str()).filter(is_manifest);
    let mut packages: Vec<_> = manifests
        .filter(|path| path.contains('/') && !set.paths.ignored.is_match(&path.to_ascii_lowercase()))
        .map(|path| PackageScope {
            path: folder_of(path).to_owned(),
            manifest: name_of(path).to_owned(),
            files: snapshot.entries_under(folder_of(path)).len(),
        })
        .collect();
    packages.sort_by(|a, b| a.path.cmp(&b.path));
    packages.dedup_by(|a, b| a.path == b.path);
    packages
}

fn is_json_data(inner_path: &str) -> bool {
    let configures = ["config", "setting", "default", "package", "mcp", "tool", "polic", "manifest", "permission"];
    inner_path.ends_with(".json")
        && inner_path.contains('/')
        && !configures.iter().any(|word| name_of(inner_path).contains(word))
}

impl Chosen<'_> {
    /// `None` for a file that is too large, binary or not in the clone: one bad file does not stop a run.
    pub fn text(&self, snapshot: &Snapshot) -> Option<Text> {
        let largest = match self.form {
            FileForm::Code if is_notebook(&self.entry.path) => LARGEST_NOTEBOOK,
            FileForm::Code => LARGEST_CODE,
            FileForm::Configuration | FileForm::Prose => LARGEST_OTHER,
        };
        snapshot.size_of(self.entry).ok().filter(|&size| size <= largest)?;
        snapshot.text_of(self.entry).ok()
    }
}
