//! What a package says of itself.

use serde_json::Value;

use crate::formats::pattern;

/// Where a folder has several, the first names the package.
const FILE_NAMES: [&str; 9] = [
    "pyproject.toml",
    "Cargo.toml",
    "go.mod",
    "package.json",
    "setup.py",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "Package.swift",
];

/// A manifest that cannot be read says nothing, and still marks a package.
#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub name: Option<String>,
    /// The programs that it installs.
    pub commands: Vec<String>,
    pub dependencies: Vec<String>,
}

/// `None` unless the file is a manifest. The lowest goes first.
pub(super) fn precedence(file_name: &str) -> Option<usize> {
    let project = file_name.ends_with(".csproj").then_some(FILE_NAMES.len());
    FILE_NAMES.iter().position(|known| *known == file_name).or(project)
}

impl Manifest {
    pub fn read(file_name: &str, text: &str) -> Self {
        let toml = || toml::from_str::<Value>(text).unwrap_or_default();
        match file_name {
            "package.json" => Self::of_node(&serde_json::from_str(text).unwrap_or_default()),
            "Cargo.toml" => Self::of_cargo(&toml()),
            "pyproject.toml" => Self::of_python(&toml()),
            "go.mod" => Self::of_go(text),
            "setup.py" => Self {
                name: pattern!(r#"\bname\s*=\s*["']([^"']+)"#).captures(text).map(|found| found[1].to_owned()),
                ..Self::default()
            },
            _ => Self::default(),
        }
    }

    /// A package that is bundled lists its neighbours as needed only for development.
    fn of_node(json: &Value) -> Self {
        let dependencies = keys(&json["dependencies"]).chain(keys(&json["devDependencies"])).collect();
        Self { name: text_of(&json["name"]), commands: keys(&json["bin"]).collect(), dependencies }
    }

    fn of_cargo(toml: &Value) -> Self {
        let of_targets = toml["target"].as_object().into_iter().flat_map(|targets| targets.values());
        Self {
            name: text_of(&toml["package"]["name"]),
            commands: items(&toml["bin"]).filter_map(|binary| text_of(&binary["name"])).collect(),
            dependencies: of_targets.chain([toml]).flat_map(|table| keys(&table["dependencies"])).collect(),
        }
    }

    fn of_python(toml: &Value) -> Self {
        let (project, poetry) = (&toml["project"], &toml["tool"]["poetry"]);
        let name_in = |requirement: &Value| Some(pattern!(r"[\w.-]+").find(requirement.as_str()?)?.as_str().to_owned());
        let required = items(&project["dependencies"]).filter_map(name_in);
        Self {
            name: text_of(&project["name"]).or_else(|| text_of(&poetry["name"])),
            commands: keys(&project["scripts"]).chain(keys(&poetry["scripts"])).collect(),
            dependencies: required.chain(keys(&poetry["dependencies"])).collect(),
        }
    }

    fn of_go(text: &str) -> Self {
        Self {
            name: pattern!(r"(?m)^module\s+(\S+)").captures(text).map(|found| found[1].to_owned()),
            commands: Vec::new(),
            dependencies: pattern!(r"(\S+) v[0-9]").captures_iter(text).map(|found| found[1].to_owned()).collect(),
        }
    }
}

fn text_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn keys(value: &Value) -> impl Iterator<Item = String> {
    value.as_object().into_iter().flat_map(|object| object.keys().cloned())
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
