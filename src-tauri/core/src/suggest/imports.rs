//! Which file a module path means, going by names alone.
//!
//! Import lines are read as text, because the graph covers every file and only the likeliest are parsed.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::scan::ScannedFile;
use crate::snapshot::syntax::{FileForm, Language};
use crate::snapshot::{folder_of, is_notebook};

/// A path that ends more modules than this says as little as a lone name.
const MOST_NAMESAKES: usize = 64;

/// The module paths that a file imports, as written.
pub(super) fn imported_by(scanned: &ScannedFile) -> Vec<String> {
    let (mut paths, language) = (Vec::new(), scanned.code.language);
    let mut in_go_block = false;
    let other_line_ends = language.map_or(&[][..], Language::other_line_ends);
    for line in scanned.code.text.lines().flat_map(|line| line.split(other_line_ends)).map(str::trim_start) {
        let line = line.strip_prefix("pub ").unwrap_or(line);
        let (keyword, rest) = line.split_once(' ').unwrap_or((line, ""));
        let first_word = || rest.split([' ', ';', ',', '{']).next().unwrap_or_default();
        match (language, keyword) {
            (Some(Language::Python), "from") => {
                let (module, names) = rest.split_once(" import ").unwrap_or_default();
                let dots = module.len() - module.trim_start_matches('.').len();
                let up = if dots == 0 { String::new() } else { format!("./{}", "../".repeat(dots - 1)) };
                let name = names.split([',', ' ']).next().unwrap_or_default();
                paths.push(format!("{up}{}/{name}", module[dots..].replace('.', "/")));
            }
            (Some(Language::Python | Language::Java | Language::CSharp), "import" | "using") => {
                paths.push(first_word().replace('.', "/"));
            }
            (Some(Language::Rust), "mod") => paths.push(format!("./{}", first_word())),
            (Some(Language::Rust), "use") => {
                paths.push(first_word().replace("::", "/").replace("crate/", "src/").replace("super/", "./"));
            }
            (Some(Language::Go), _) => {
                in_go_block = line.starts_with("import (") || in_go_block && !line.starts_with(')');
                paths.extend(quoted(line).filter(|_| in_go_block || keyword == "import").map(str::to_owned));
            }
            (Some(Language::JavaScript | Language::TypeScript | Language::Tsx), _) => {
                let after = match keyword {
                    "import" | "export" | "}" => line.split_once(" from "),
                    "const" | "let" | "var" => line.split_once("require(").or_else(|| line.split_once("import(")),
                    _ => None,
                };
                paths.extend(after.and_then(|(_, after)| quoted(after)).map(str::to_owned));
            }
            _ => {}
        }
    }
    paths
}

fn quoted(text: &str) -> Option<&str> {
    text.split(['"', '\'']).nth(1)
}

/// A path's parts, without its extension and without a last part such as `__init__` that stands for the folder.
fn module_parts(path: &str) -> Vec<&str> {
    let stem =
        path.rsplit_once('.').filter(|_| FileForm::of(path) == Some(FileForm::Code)).map_or(path, |(stem, _)| stem);
    let mut parts = Vec::new();
    for part in stem.split('/') {
        match part {
            "" | "." | "@" | "~" => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.pop_if(|last| matches!(*last, "__init__" | "index" | "mod"));
    parts
}

struct Module<'a> {
    parts: Vec<&'a str>,
    files: Vec<usize>,
}

/// Sorted by the last part of their paths, then the one before it, so that modules which end alike are adjacent.
pub(super) struct Modules<'a>(Vec<Module<'a>>);

fn compare_from_end(a: &[&str], b: &[&str]) -> Ordering {
    a.iter().rev().cmp(b.iter().rev())
}

impl<'a> Modules<'a> {
    pub fn of(scanned_files: &'a [ScannedFile]) -> Self {
        let mut by_parts = FxHashMap::<_, Vec<_>>::default();
        for (index, scanned) in scanned_files.iter().enumerate() {
            if scanned.form != FileForm::Code || is_notebook(&scanned.path) {
                continue;
            }
            // Go and C# import a folder's files together.
            let by_folder = matches!(scanned.code.language, Some(Language::Go | Language::CSharp));
            let parts = module_parts(if by_folder { folder_of(&scanned.path) } else { &scanned.path });
            by_parts.entry(parts).or_default().push(index);
        }
        let mut modules: Vec<_> = by_parts.into_iter().map(|(parts, files)| Module { parts, files }).collect();
        modules.sort_unstable_by(|a, b| compare_from_end(&a.parts, &b.parts));
        Self(modules)
    }

    /// The files that `written` means in the file `from`. Its last part may name something inside a module.
    pub fn resolve(&self, written: &str, from: &str) -> Vec<usize> {
        let is_relative = written.starts_with('.');
        let joined = if is_relative { format!("{}/{written}", folder_of(from)) } else { written.to_owned() };
        let parts = module_parts(&joined);
        let here = module_parts(folder_of(from));
        let is_address = !is_relative && parts.first().is_some_and(|host| host.contains('.'));
        for length in (parts.len().saturating_sub(1).max(1)..=parts.len()).rev() {
            let wanted = &parts[..length];
            let mut fitting = if is_relative { Vec::from_iter(self.at(wanted)) } else { self.named(wanted, &here) };
            if is_address && length == parts.len() {
                // Go names a package by the repository's address, followed by its path.
                fitting.extend((1..length).filter_map(|start| self.at(&wanted[start..])));
            }
            let nearness = |module: &Module<'_>| module.parts.iter().zip(&here).take_while(|(a, b)| a == b).count();
            if let Some(nearest) = fitting.into_iter().max_by_key(|module| (nearness(module), module.files.last())) {
                return nearest.files.clone();
            }
        }
        Vec::new()
    }

    /// The modules that an absolute import could mean in the folder `here`.
    fn named(&self, wanted: &[&str], here: &[&str]) -> Vec<&Module<'a>> {
        let ending_alike = self.ending_in(wanted);
        if ending_alike.is_empty() || (wanted.len() > 1 && ending_alike.len() <= MOST_NAMESAKES) {
            return ending_alike.iter().collect();
        }
        // A lone name is most often a library's, unless the file lies beside or above the importer.
        let roots = (0..=here.len()).map(|depth| &here[..depth]);
        roots.filter_map(|root| self.at(&[root, wanted].concat())).collect()
    }

    fn ending_in(&self, end: &[&str]) -> &[Module<'a>] {
        let from_first = &self.0[self.0.partition_point(|module| compare_from_end(&module.parts, end).is_lt())..];
        &from_first[..from_first.partition_point(|module| module.parts.ends_with(end))]
    }

    fn at(&self, parts: &[&str]) -> Option<&Module<'a>> {
        let position = self.0.binary_search_by(|module| compare_from_end(&module.parts, parts)).ok()?;
        Some(&self.0[position])
    }
}
