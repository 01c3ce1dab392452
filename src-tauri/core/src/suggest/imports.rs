//! Which files a file imports.
//!
//! Import lines are read as text, because the graph covers every file and only the likeliest are parsed.

use super::scan::ScannedFile;
use super::vocabulary::distinct;
use crate::snapshot::Snapshot;
use crate::snapshot::index::{Family, Modules};
use crate::snapshot::syntax::{FileForm, Language};

/// A module as it is written, and the way from there to each thing that is taken from it.
type Import<'a> = (&'a str, Vec<Vec<&'a str>>);

pub(super) struct Resolver {
    modules: Modules,
    /// For each file that the modules know, its place among the scanned files.
    files: Vec<usize>,
}

impl Resolver {
    pub fn of(snapshot: &Snapshot, scanned_files: &[ScannedFile]) -> Self {
        let code = scanned_files.iter().enumerate().filter(|(_, scanned)| scanned.form == FileForm::Code);
        let known = code.filter_map(|(file, scanned)| Some((file, (scanned.path.as_str(), scanned.code.language?))));
        let (files, paths): (Vec<_>, Vec<_>) = known.unzip();
        Self { modules: Modules::of(snapshot, paths.into_iter()), files }
    }

    pub fn imported_by(&self, scanned: &ScannedFile) -> Vec<usize> {
        let Some(language) = scanned.code.language else { return Vec::new() };
        let files = |(module, members): Import<'_>| {
            let of_member = |member: &Vec<&str>| self.module(module, member, &scanned.path, language.into());
            members.iter().flat_map(of_member).collect::<Vec<_>>()
        };
        distinct(imports(scanned, language).into_iter().flat_map(files))
    }

    /// The files of the innermost module on the way to `member`.
    pub fn module(&self, written: &str, member: &[&str], from: &str, family: Family) -> Vec<usize> {
        let Some(mut module) = self.modules.resolve(written, from, family) else { return Vec::new() };
        for name in member {
            let Some(child) = self.modules.child(module, name) else { break };
            module = child;
        }
        self.modules.files(module).iter().map(|&file| self.files[file as usize]).collect()
    }

    /// The files that a path in a manifest or README may mean.
    pub fn script(&self, written: &str, from: &str) -> Vec<usize> {
        let Some(family) = Language::of(written).map(Family::from) else { return Vec::new() };
        // A manifest names the compiled file, which is not in the repository.
        let source = written.trim_start_matches("./").replace("dist/", "src/").replace("build/", "src/");
        let path = from.rsplit_once('/').map_or_else(|| source.clone(), |(folder, _)| format!("{folder}/{source}"));
        let files = self.modules.of_file(&path, family).into_iter().flat_map(|module| self.modules.files(module));
        files.map(|&file| self.files[file as usize]).collect()
    }
}

fn imports(scanned: &ScannedFile, language: Language) -> Vec<Import<'_>> {
    let (mut found, mut in_go_block) = (Vec::new(), false);
    let whole = |module| (module, vec![Vec::new()]);
    let lines = scanned.code.text.lines().flat_map(|line| line.split(language.other_line_ends()));
    for line in lines.map(str::trim_start) {
        let line = line.strip_prefix("pub ").or_else(|| line.strip_prefix("pub(crate) ")).unwrap_or(line);
        let (keyword, rest) = line.split_once(' ').unwrap_or((line, ""));
        let first_word = || rest.split([' ', ';', ',', '{']).next().unwrap_or_default();
        match (Family::from(language), keyword) {
            (Family::Python, "from") => {
                found.extend(rest.split_once(" import ").map(|(module, names)| {
                    (module, names.split(',').map(|name| Vec::from_iter(name.split_whitespace().next())).collect())
                }));
            }
            (Family::Python | Family::CSharp, "import" | "using") => found.push(whole(first_word())),
            (Family::Jvm, "import") => found.extend(first_word().rsplit_once('.').map(|(package, _)| whole(package))),
            (Family::Rust, "mod") if rest.ends_with(';') => found.push(whole(first_word())),
            (Family::Rust, "use") => {
                found.extend(first_word().split_once("::").map(|(root, way)| (root, vec![way.split("::").collect()])));
            }
            (Family::Go, _) => {
                in_go_block = line.starts_with("import (") || in_go_block && !line.starts_with(')');
                found.extend(quoted(line).filter(|_| in_go_block || keyword == "import").map(whole));
            }
            (Family::JavaScript, _) => {
                let after = match keyword {
                    "import" | "export" | "}" => line.split_once(" from "),
                    "const" | "let" | "var" => line.split_once("require(").or_else(|| line.split_once("import(")),
                    _ => None,
                };
                found.extend(after.and_then(|(_, after)| quoted(after)).map(whole));
            }
            _ => {}
        }
    }
    found
}

fn quoted(text: &str) -> Option<&str> {
    text.split(['"', '\'']).nth(1)
}
