//! Whether ripgrep looks at a path, going by globs, ignore files, types and hidden names.

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::overrides::{Override, OverrideBuilder};
use ignore::types::{Types, TypesBuilder};

use super::SearchError;
use super::query::{Filters, TypeChange};
use crate::scorecard::RepoPath;
use crate::snapshot::links::name_of;
use crate::snapshot::{Snapshot, Unreadable};

/// Strongest first. Any rule in one kind of file beats every rule in the next kind.
const IGNORE_FILES: [&str; 3] = [".rgignore", ".ignore", ".gitignore"];

/// The rules of one folder's ignore files.
#[derive(Default)]
pub(super) struct IgnoreRules([Option<Gitignore>; IGNORE_FILES.len()]);

impl IgnoreRules {
    pub fn read(snapshot: &Snapshot, folder: &RepoPath, filters: &Filters) -> Result<Self, SearchError> {
        let mut found = Self::default();
        for (name, rules) in IGNORE_FILES.into_iter().zip(&mut found.0) {
            let is_off = if name == ".gitignore" { filters.no_ignore_vcs } else { filters.no_ignore_dot };
            let path = folder.join(name);
            if is_off || snapshot.entry(&path).is_none() {
                continue;
            }
            let real_path = snapshot.real_path(&path).unwrap_or_else(|_| path.clone());
            match snapshot.text(&real_path) {
                Ok(text) => *rules = parse_rules(text.lines(), filters.caseless_ignore_files),
                Err(why @ (Unreadable::NotInClone | Unreadable::Damaged(_))) => {
                    return Err(SearchError::Unsupported(format!("{path} {why}, so what it leaves out is not known")));
                }
                Err(_) => {}
            }
        }
        Ok(found)
    }
}

fn parse_rules<'a>(lines: impl Iterator<Item = &'a str>, caseless: bool) -> Option<Gitignore> {
    let mut rules = GitignoreBuilder::new(".");
    rules.case_insensitive(caseless).ok()?;
    for line in lines {
        // ripgrep, too, skips a line that it cannot parse and keeps the rest.
        let _ = rules.add_line(None, line);
    }
    rules.build().ok()
}

pub(super) struct PathFilter {
    globs: Override,
    types: Types,
    hidden: bool,
}

impl PathFilter {
    pub fn new(filters: &Filters) -> Result<Self, SearchError> {
        let invalid = |error: ignore::Error| SearchError::Invalid(error.to_string());
        let globs = build_globs(filters).map_err(invalid)?;
        let types = build_types(&filters.types).map_err(invalid)?;
        Ok(Self { globs, types, hidden: filters.hidden })
    }

    /// `folders` are those around the path, nearest first, each as its rules and the path from there.
    ///
    /// The order is ripgrep's: globs, ignore files, types, and last the rule for hidden names.
    pub fn passes<'a>(
        &self,
        path: &str,
        is_folder: bool,
        folders: impl Iterator<Item = (&'a IgnoreRules, &'a str)> + Clone,
    ) -> bool {
        let by_glob = self.globs.matched(path, is_folder);
        if !by_glob.is_none() {
            return by_glob.is_whitelist();
        }
        let by_type = self.types.matched(path, is_folder).map(drop);
        if by_type.is_ignore() {
            return false;
        }
        match by_ignore_files(is_folder, folders).or(by_type) {
            Match::None => self.hidden || !name_of(path).starts_with('.'),
            decided => decided.is_whitelist(),
        }
    }

    /// Whether the search would enter the `.git` folder of a checkout. A commit has no such folder.
    pub fn reaches_git_folder(&self) -> bool {
        self.passes(".git", true, std::iter::empty())
    }
}

fn by_ignore_files<'a>(
    is_folder: bool,
    folders: impl Iterator<Item = (&'a IgnoreRules, &'a str)> + Clone,
) -> Match<()> {
    for kind in 0..IGNORE_FILES.len() {
        for (rules, inner_path) in folders.clone() {
            let Some(rules) = &rules.0[kind] else { continue };
            let verdict = rules.matched(inner_path, is_folder);
            if !verdict.is_none() {
                return verdict.map(drop);
            }
        }
    }
    Match::None
}

fn build_globs(filters: &Filters) -> Result<Override, ignore::Error> {
    let mut globs = OverrideBuilder::new(".");
    for (caseless, list) in [(filters.all_globs_caseless, &filters.globs), (true, &filters.caseless_globs)] {
        globs.case_insensitive(caseless)?;
        for glob in list {
            globs.add(glob)?;
        }
    }
    globs.build()
}

fn build_types(changes: &[TypeChange]) -> Result<Types, ignore::Error> {
    let mut types = TypesBuilder::new();
    if !changes.is_empty() {
        types.add_defaults();
    }
    for change in changes {
        match change {
            TypeChange::Select(name) => _ = types.select(name),
            TypeChange::Negate(name) => _ = types.negate(name),
            TypeChange::Define(definition) => types.add_def(definition)?,
            TypeChange::Clear(name) => _ = types.clear(name),
        }
    }
    types.build()
}
