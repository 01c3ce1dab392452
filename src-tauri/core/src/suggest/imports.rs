//! Which file a module path means, going by names alone.
//!
//! Import lines are read as text, because the graph covers every file and only the likeliest are parsed.

use rustc_hash::FxHashMap;

use super::source::Source;
use super::survey::folder_of;
use crate::snapshot::syntax::{FileForm, Language};

/// The module paths that a file imports, as written.
pub(super) fn imported_by(source: &Source) -> Vec<String> {
    let (mut paths, language) = (Vec::new(), Language::of(&source.path));
    let mut in_go_block = false;
    for line in source.text.lines().map(str::trim_start) {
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

pub(super) struct Modules<'a> {
    /// By the last part of a module's path: each such module's parts, and its file.
    by_name: FxHashMap<&'a str, Vec<(Vec<&'a str>, usize)>>,
}

impl<'a> Modules<'a> {
    pub fn of(sources: &'a [Source]) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, source) in sources.iter().enumerate().filter(|(_, source)| source.form == FileForm::Code) {
            // Go and C# import a folder's files together.
            let by_folder = matches!(Language::of(&source.path), Some(Language::Go | Language::CSharp));
            let parts = module_parts(if by_folder { folder_of(&source.path) } else { &source.path });
            by_name.entry(parts.last().copied().unwrap_or_default()).or_default().push((parts, index));
        }
        Self { by_name }
    }

    /// The files that `written` means in the file `from`. Its last parts may name things inside a module.
    pub fn resolve(&self, written: &str, from: &str) -> Vec<usize> {
        let is_relative = written.starts_with('.');
        let joined = if is_relative { format!("{}/{written}", folder_of(from)) } else { written.to_owned() };
        let (parts, here) = (module_parts(&joined), module_parts(folder_of(from)));
        let is_address = !is_relative && parts.first().is_some_and(|host| host.contains('.'));
        for length in (parts.len().saturating_sub(1).max(1)..=parts.len()).rev() {
            let wanted = &parts[..length];
            let fits = |module: &[&str]| match module.strip_suffix(wanted) {
                // A lone name is most often a library's, unless the file lies beside or above the importer.
                Some(root) => root.is_empty() || !is_relative && (length > 1 || here.starts_with(root)),
                None => is_address && length == parts.len() && wanted.ends_with(module),
            };
            let named = self.by_name.get(wanted[length - 1]).into_iter().flatten();
            let fitting: Vec<_> = named.filter(|(module, _)| fits(module)).collect();
            let nearness = |module: &[&str]| module.iter().zip(&here).take_while(|(a, b)| a == b).count();
            if let Some(nearest) = fitting.iter().map(|(module, _)| module).max_by_key(|module| nearness(module)) {
                return fitting.iter().filter(|(module, _)| module == nearest).map(|(_, file)| *file).collect();
            }
        }
        Vec::new()
    }
}
