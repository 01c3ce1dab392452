//! Each file's imports, with the modules that they mean worked out once.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::File;
use super::modules::{Family, ModuleId, Modules};
use crate::snapshot::syntax::facts::Span;

/// A chain of `import *` is followed into so many files at most.
const MOST_OPENED: usize = 400;

#[derive(Default)]
pub(super) struct ImportTable {
    /// For each of the file's imports, the module that its path starts from. `None` outside this repository.
    pub roots: Vec<Option<ModuleId>>,
    /// The import that gives each name to the whole file, or else the first that gives it, by its place in the file's list.
    pub by_name: FxHashMap<Box<str>, usize>,
    /// The files all of whose names it can see, nearest first.
    pub opened: Vec<u32>,
}

impl ImportTable {
    /// One for each file.
    pub fn all(files: &[File], modules: &Modules) -> Vec<Self> {
        let mut tables: Vec<_> = files.par_iter().map(|file| Self::direct(file, modules)).collect();
        let spread = |file: usize| {
            let (mut opened, mut next) = (tables[file].opened.clone(), 0);
            let mut seen: FxHashSet<_> = opened.iter().copied().collect();
            while next < opened.len() && opened.len() < MOST_OPENED {
                let from = opened[next] as usize;
                let further = tables[from].opened.iter().filter(|_| files[from].language.hands_imports_on());
                opened.extend(further.filter(|&&other| seen.insert(other)));
                next += 1;
            }
            opened
        };
        let spread: Vec<_> = (0..files.len()).into_par_iter().map(spread).collect();
        tables.iter_mut().zip(spread).for_each(|(table, opened)| table.opened = opened);
        tables
    }

    fn direct(file: &File, modules: &Modules) -> Self {
        let mut table = Self::default();
        for (at, import) in file.parsed.structure.imported.iter().enumerate() {
            let root = modules.resolve(&import.module, &file.path, Family::from(file.language));
            table.roots.push(root);
            if let Some(name) = &import.local {
                let first = table.by_name.entry(name.clone()).or_insert(at);
                if import.scope == Span::EVERYWHERE && file.parsed.structure.imported[*first].scope != import.scope {
                    *first = at;
                }
            } else if let Some(module) =
                root.and_then(|root| import.members.iter().try_fold(root, |it, name| modules.child(it, name)))
            {
                table.opened.extend(modules.files(module));
            }
        }
        table
    }
}
