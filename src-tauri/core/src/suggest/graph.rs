//! The import graph: entry points, the files that they reach, and the files that the README names.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::imports::Resolver;
use super::scan::ScannedFile;
use crate::snapshot::index::Family;
use crate::snapshot::syntax::FileForm;
use crate::snapshot::{Snapshot, folder_of, name_of};
use crate::toolset::squeezed;

#[derive(Debug, Clone, Default)]
pub(super) struct Links {
    pub imports: Vec<usize>,
    pub importers: Vec<usize>,
    /// Imports lead here from an entry point.
    pub is_reached: bool,
    /// How often the top README has the file's name, or a class of that name.
    pub readme_mentions: usize,
    /// It can be run, but nothing imports it and the README does not name it.
    pub is_stray_script: bool,
}

/// `is_at_top` tells the files that lie directly in a folder of the scope.
pub(super) fn link(
    snapshot: &Snapshot,
    scanned_files: &[ScannedFile],
    is_at_top: impl Fn(usize) -> bool,
) -> Vec<Links> {
    let resolver = Resolver::of(snapshot, scanned_files);
    let imports_of = |scanned| Links { imports: resolver.imported_by(scanned), ..Links::default() };
    let mut links: Vec<Links> = scanned_files.par_iter().map(imports_of).collect();
    for importer in 0..links.len() {
        for file in links[importer].imports.clone() {
            links[file].importers.push(importer);
        }
    }

    let is_readme =
        |index: &usize| is_at_top(*index) && name_of(&scanned_files[*index].path).eq_ignore_ascii_case("readme.md");
    let readmes: Vec<_> = (0..scanned_files.len()).filter(is_readme).map(|index| &scanned_files[index]).collect();
    count_mentions(scanned_files, &readmes, &mut links);

    for (scanned, links) in scanned_files.iter().zip(&mut links) {
        let is_unknown = links.importers.is_empty() && links.readme_mentions == 0;
        links.is_stray_script = is_unknown && scanned.code.text.as_str().contains("\nif __name__");
    }

    let mut entries = Vec::new();
    for scanned in scanned_files.iter().filter(|scanned| is_manifest(&scanned.path)).chain(readmes) {
        entries.extend(named_programs(scanned, &resolver));
    }
    entries.extend((0..scanned_files.len()).filter(|&index| is_program(&scanned_files[index].path)));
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

/// Files that are entry points by convention.
fn is_program(path: &str) -> bool {
    matches!(name_of(path), "__main__.py" | "main.py" | "main.go" | "main.rs" | "lib.rs" | "Program.cs" | "Main.java")
}

/// What a manifest or README names as something to run or import: `src/cli.ts`, `agent.cli:main`, `-m agent`.
fn named_programs(scanned: &ScannedFile, resolver: &Resolver) -> Vec<usize> {
    let is_part_of_path = |c: char| c.is_alphanumeric() || "_-./:".contains(c);
    let words: Vec<_> =
        scanned.code.text.as_str().split(|c| !is_part_of_path(c)).filter(|word| !word.is_empty()).collect();
    let (mut files, is_readme) = (Vec::new(), scanned.form == FileForm::Prose);
    for (before, &word) in words.iter().zip(words.iter().skip(1)).filter(|(_, word)| !word.contains("://")) {
        if FileForm::of(word) == Some(FileForm::Code) {
            files.extend(resolver.script(word, &scanned.path));
        } else if *before == "-m" || is_readme && *before == "from" || !is_readme && word.contains(':') {
            files.extend(resolver.module(
                word.split(':').next().unwrap_or_default(),
                &[],
                &scanned.path,
                Family::Python,
            ));
        }
    }
    files
}

fn count_mentions(scanned_files: &[ScannedFile], readmes: &[&ScannedFile], links: &mut [Links]) {
    let mut counts = FxHashMap::<String, usize>::default();
    for readme in readmes {
        let words = readme.code.text.as_str().split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
        // Only words that look like code: "agent" in a sentence says nothing about agent.py.
        let looks_like_code = |word: &&str| word.chars().skip(1).any(|c| c.is_uppercase() || "_.".contains(c));
        for word in words.map(|word| word.trim_matches('.')).filter(looks_like_code) {
            *counts.entry(squeezed(word)).or_default() += 1;
        }
    }
    for (scanned, links) in scanned_files.iter().zip(links) {
        let name = name_of(&scanned.path);
        let stem = name
            .split('.')
            .next()
            .filter(|stem| *stem != "__init__")
            .unwrap_or_else(|| name_of(folder_of(&scanned.path)));
        links.readme_mentions = [name, stem].iter().filter_map(|word| counts.get(&squeezed(word))).sum();
    }
}
