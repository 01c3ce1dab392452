//! Which files an import means. It needs paths and manifests, and no parsing.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::snapshot::syntax::Language;
use crate::snapshot::{Snapshot, folder_of, is_notebook, name_of};

/// Languages that can import one another's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Python,
    JavaScript,
    Go,
    Rust,
    Jvm,
    CSharp,
    Other,
}

impl From<Language> for Family {
    fn from(language: Language) -> Self {
        match language {
            Language::Python => Self::Python,
            Language::JavaScript | Language::TypeScript | Language::Tsx => Self::JavaScript,
            Language::Go => Self::Go,
            Language::Rust => Self::Rust,
            Language::Java | Language::Kotlin => Self::Jvm,
            Language::CSharp => Self::CSharp,
            _ => Self::Other,
        }
    }
}

/// A module, by its place in the list.
pub(crate) type ModuleId = usize;

struct Module {
    family: Family,
    /// A file's path without its extension, or a folder.
    path: String,
    /// Empty for a folder that has no `__init__.py` or the like.
    files: Vec<u32>,
    is_folder: bool,
}

pub(crate) struct Modules {
    all: Vec<Module>,
    by_path: FxHashMap<(Family, String), ModuleId>,
    by_last_part: FxHashMap<(Family, String), Vec<ModuleId>>,
    /// The folder of each package that a manifest names.
    packages: FxHashMap<(Family, String), String>,
}

fn joined(folder: &str, relative: &str) -> String {
    let mut parts: Vec<_> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|_| Language::of(path).is_some()).map_or(path, |(stem, _)| stem.trim_end_matches(".d"))
}

fn module_path(path: &str, family: Family) -> &str {
    let stem = without_extension(path);
    match (family, name_of(stem)) {
        (Family::Go | Family::Jvm | Family::CSharp, _)
        | (Family::Python, "__init__")
        | (Family::JavaScript, "index")
        | (Family::Rust, "mod" | "lib" | "main") => folder_of(path),
        _ => stem,
    }
}

/// From a folder up to the root.
fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

fn package_named_in(snapshot: &Snapshot, manifest: &str) -> Option<(Family, String)> {
    let text = || snapshot.text(manifest).ok();
    match name_of(manifest) {
        "go.mod" => {
            Some((Family::Go, text()?.lines().find_map(|line| line.strip_prefix("module "))?.trim().to_owned()))
        }
        "package.json" if !manifest.contains("node_modules/") => {
            let json: serde_json::Value = serde_json::from_str(text()?.as_str()).ok()?;
            Some((Family::JavaScript, json["name"].as_str()?.to_owned()))
        }
        "Cargo.toml" => {
            let table: toml::Table = text()?.as_str().parse().ok()?;
            let name = ["lib", "package"].iter().find_map(|section| table.get(*section)?.get("name")?.as_str())?;
            Some((Family::Rust, name.replace('-', "_")))
        }
        _ => None,
    }
}

impl Modules {
    /// A file is known by its place among `files`.
    pub fn of<'a>(snapshot: &Snapshot, files: impl Iterator<Item = (&'a str, Language)>) -> Self {
        let package = |path: &str| Some((package_named_in(snapshot, path)?, folder_of(path).to_owned()));
        let packages = snapshot.entries().iter().filter_map(|entry| package(&entry.path)).collect();
        let mut modules =
            Self { all: Vec::new(), by_path: Default::default(), by_last_part: Default::default(), packages };
        let mut folders = FxHashSet::default();
        for (file, (path, language)) in (0..).zip(files).filter(|(_, (path, _))| !is_notebook(path)) {
            let family = Family::from(language);
            let module = modules.add(family, module_path(path, family));
            modules.all[module].files.push(file);
            for folder in upwards(folder_of(path)).take_while(|folder| folders.insert((family, *folder))) {
                let module = modules.add(family, folder);
                modules.all[module].is_folder = true;
            }
        }
        modules
    }

    fn add(&mut self, family: Family, path: &str) -> ModuleId {
        *self.by_path.entry((family, path.to_owned())).or_insert_with(|| {
            self.by_last_part.entry((family, name_of(path).to_owned())).or_default().push(self.all.len());
            self.all.push(Module { family, path: path.to_owned(), files: Vec::new(), is_folder: false });
            self.all.len() - 1
        })
    }

    fn at(&self, family: Family, path: &str) -> Option<ModuleId> {
        self.by_path.get(&(family, path.to_owned())).copied()
    }

    pub fn package_around(&self, path: &str) -> Option<&str> {
        let holding = self.packages.values().filter(|folder| Path::new(path).starts_with(folder));
        holding.max_by_key(|folder| folder.len()).map(String::as_str)
    }

    pub fn files(&self, module: ModuleId) -> &[u32] {
        &self.all[module].files
    }

    /// The module that a file belongs to.
    pub fn of_file(&self, path: &str, family: Family) -> Option<ModuleId> {
        self.at(family, module_path(path, family))
    }

    pub fn child(&self, module: ModuleId, name: &str) -> Option<ModuleId> {
        let Module { family, path, .. } = &self.all[module];
        if name == "super" { self.parent(module) } else { self.at(*family, &joined(path, name)) }
    }

    fn parent(&self, module: ModuleId) -> Option<ModuleId> {
        let Module { family, path, .. } = &self.all[module];
        self.at(*family, folder_of(path))
    }

    /// The module that `written` means in the file `from`. `None` if it is not in this repository.
    pub fn resolve(&self, written: &str, from: &str, family: Family) -> Option<ModuleId> {
        match family {
            Family::Python => self.python(written, folder_of(from)),
            Family::JavaScript => self.javascript(written, folder_of(from)),
            Family::Go => self.go(written),
            Family::Rust => self.rust(written, from),
            Family::Jvm | Family::CSharp => self.nearest(self.ending_in(family, &written.replace('.', "/")), from),
            Family::Other => None,
        }
    }

    fn ending_in(&self, family: Family, end: &str) -> impl Iterator<Item = ModuleId> {
        let alike = self.by_last_part.get(&(family, name_of(end).to_owned())).into_iter().flatten().copied();
        alike.filter(move |&module| {
            self.all[module].path.strip_suffix(end).is_some_and(|root| root.is_empty() || root.ends_with('/'))
        })
    }

    fn nearest(&self, modules: impl Iterator<Item = ModuleId>, here: &str) -> Option<ModuleId> {
        modules.max_by_key(|&module| {
            let path = &self.all[module].path;
            let shared = path.split('/').zip(here.split('/')).take_while(|(a, b)| a == b).count();
            (shared, !self.files(module).is_empty(), std::cmp::Reverse(path.len()))
        })
    }

    fn python(&self, written: &str, here: &str) -> Option<ModuleId> {
        let name = written.trim_start_matches('.');
        let (dots, path) = (written.len() - name.len(), name.replace('.', "/"));
        if dots > 0 {
            return self.at(Family::Python, &joined(here, &format!("{}{path}", "../".repeat(dots - 1))));
        }
        let has_files = |path: &str| self.at(Family::Python, path).is_some_and(|it| !self.files(it).is_empty());
        let is_importable = |&module: &ModuleId| {
            let whole = &self.all[module].path;
            let root = whole[..whole.len() - path.len()].trim_end_matches('/');
            let is_above = upwards(here).any(|folder| folder == root);
            // A lone name is most often a library's. Inside a package, `import json` does not mean `json.py` there.
            let is_top = root.is_empty() || !has_files(root);
            let is_installable = has_files(whole) && (self.all[module].is_folder || is_above);
            if path.contains('/') { is_top || is_above } else { is_top && (is_installable || root.is_empty()) }
        };
        self.nearest(self.ending_in(Family::Python, &path).filter(is_importable), here)
    }

    fn javascript(&self, written: &str, here: &str) -> Option<ModuleId> {
        let family = Family::JavaScript;
        let written = without_extension(written);
        let at = |folder: &str, relative: &str| {
            let path = joined(folder, relative);
            let path = if name_of(&path) == "index" { folder_of(&path) } else { &path };
            self.at(family, path).filter(|&module| !self.files(module).is_empty())
        };
        let under =
            |folder: &str, relative: &str| at(&joined(folder, "src"), relative).or_else(|| at(folder, relative));
        if written.starts_with('.') {
            return at(here, written);
        }
        if let Some((folder, inner)) = self.package_of(family, written) {
            return under(folder, inner.trim_start_matches("dist/"));
        }
        // An alias for a package's root, such as `@/`, `~/` or `src/`.
        let (first, rest) = written.split_once('/')?;
        let relative = if matches!(first, "@" | "~" | "#") { rest } else { written };
        upwards(here).find_map(|folder| under(folder, relative))
    }

    /// The folder of the package that an import starts with, and the rest of the import.
    fn package_of<'a>(&self, family: Family, written: &'a str) -> Option<(&str, &'a str)> {
        upwards(written).find_map(|name| {
            let folder = self.packages.get(&(family, name.to_owned()))?;
            Some((folder.as_str(), written[name.len()..].trim_start_matches('/')))
        })
    }

    fn go(&self, written: &str) -> Option<ModuleId> {
        let (folder, inner) = self.package_of(Family::Go, written)?;
        self.at(Family::Go, &joined(folder, inner))
    }

    fn rust(&self, first_part: &str, from: &str) -> Option<ModuleId> {
        let (family, own) = (Family::Rust, self.of_file(from, Family::Rust)?);
        match first_part {
            "self" => Some(own),
            "super" => self.parent(own),
            "crate" => {
                let root = upwards(folder_of(from)).find(|folder| name_of(folder) == "src");
                self.at(family, root.unwrap_or(folder_of(from)))
            }
            _ => {
                let of_crate = || self.at(family, &joined(self.packages.get(&(family, first_part.to_owned()))?, "src"));
                self.child(own, first_part).filter(|&child| !self.files(child).is_empty()).or_else(of_crate)
            }
        }
    }
}
