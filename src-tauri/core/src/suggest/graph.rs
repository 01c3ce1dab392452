//! How the files hang together: entry points, what they reach, and what the README speaks of.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::imports::{Modules, imported_by};
use super::source::Source;
use super::survey::{folder_of, name_of, squeezed};
use crate::scorecard::ProblemCode;
use crate::snapshot::syntax::FileForm;

#[derive(Debug, Clone, Default)]
pub(super) struct Links {
    pub imports: Vec<usize>,
    pub importers: Vec<usize>,
    /// Imports lead here from an entry point.
    pub is_reached: bool,
    /// How often the top README has the file's name, or a class of that name.
    pub readme_mentions: usize,
}

/// `is_at_top` tells the files that lie directly in a folder of the scope.
pub(super) fn link(sources: &[Source], is_at_top: impl Fn(usize) -> bool) -> Vec<Links> {
    let modules = Modules::of(sources);
    let imports_of = |source: &Source| {
        let mut files: Vec<_> =
            imported_by(source).iter().flat_map(|path| modules.resolve(path, &source.path)).collect();
        files.sort_unstable();
        files.dedup();
        Links { imports: files, ..Links::default() }
    };
    let mut links: Vec<Links> = sources.par_iter().map(imports_of).collect();
    for importer in 0..links.len() {
        for file in links[importer].imports.clone() {
            links[file].importers.push(importer);
        }
    }

    let is_readme =
        |index: &usize| is_at_top(*index) && name_of(&sources[*index].path).eq_ignore_ascii_case("readme.md");
    let readmes: Vec<_> = (0..sources.len()).filter(is_readme).map(|index| &sources[index]).collect();
    count_mentions(sources, &readmes, &mut links);

    let mut entries = Vec::new();
    for source in sources.iter().filter(|source| is_manifest(&source.path)).chain(readmes) {
        entries.extend(named_programs(source).flat_map(|path| modules.resolve(&path, &source.path)));
    }
    entries.extend((0..sources.len()).filter(|&index| is_program(&sources[index].path)));
    while let Some(file) = entries.pop() {
        if !std::mem::replace(&mut links[file].is_reached, true) {
            entries.extend(&links[file].imports);
        }
    }
    links
}

fn is_manifest(path: &str) -> bool {
    matches!(name_of(path), "package.json" | "pyproject.toml" | "setup.py" | "setup.cfg" | "Dockerfile")
}

/// Files that their language starts by name.
fn is_program(path: &str) -> bool {
    matches!(name_of(path), "__main__.py" | "main.py" | "main.go" | "main.rs" | "lib.rs" | "Program.cs" | "Main.java")
}

/// What a manifest or README names as something to run or import: `src/cli.ts`, `agent.cli:main`, `-m agent`.
fn named_programs(source: &Source) -> impl Iterator<Item = String> {
    let is_part_of_path = |c: char| c.is_alphanumeric() || "_-./:".contains(c);
    let words: Vec<_> = source.text.as_str().split(|c| !is_part_of_path(c)).filter(|word| !word.is_empty()).collect();
    let (mut paths, is_readme) = (Vec::new(), source.form == FileForm::Prose);
    for (before, &word) in words.iter().zip(words.iter().skip(1)).filter(|(_, word)| !word.contains("://")) {
        if FileForm::of(word) == Some(FileForm::Code) {
            // A manifest names the compiled file, which is not in the repository.
            let uncompiled = word.replace("dist/", "src/").replace("build/", "src/");
            paths.extend([format!("./{uncompiled}"), uncompiled]);
        } else if *before == "-m" || is_readme && *before == "from" || !is_readme && word.contains(':') {
            paths.push(word.split(':').next().unwrap_or_default().replace('.', "/"));
        }
    }
    paths.into_iter()
}

fn count_mentions(sources: &[Source], readmes: &[&Source], links: &mut [Links]) {
    let mut counts = FxHashMap::<String, usize>::default();
    for readme in readmes {
        let words = readme.text.as_str().split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
        // Only words that look like code: ProblemCode::Agent in a sentence says nothing about agent.py.
        let looks_like_code = |word: &&str| word.chars().skip(1).any(|c| c.is_uppercase() || "_.".contains(c));
        for word in words.map(|word| word.trim_matches('.')).filter(looks_like_code) {
            *counts.entry(squeezed(word)).or_default() += 1;
        }
    }
    for (source, links) in sources.iter().zip(links) {
        let name = name_of(&source.path);
        let stem = name
            .split('.')
            .next()
            .filter(|stem| *stem != "__init__")
            .unwrap_or_else(|| name_of(folder_of(&source.path)));
        links.readme_mentions = [name, stem].iter().filter_map(|word| counts.get(&squeezed(word))).sum();
    }
}
