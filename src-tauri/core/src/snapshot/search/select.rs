//! Which files ripgrep would read on a fresh checkout.

use std::collections::HashMap;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::overrides::{Override, OverrideBuilder};
use ignore::types::{Types, TypesBuilder};

use super::SearchError;
use super::command::Filters;
use crate::snapshot::{Entry, EntryKind, Snapshot, Text, Unreadable};

/// Strongest first. Any rule in one kind of file beats every rule in the next kind.
const IGNORE_FILES: [&str; 3] = [".rgignore", ".ignore", ".gitignore"];

pub(super) struct Selected {
    /// Its position in [`Snapshot::entries`].
    pub index: usize,
    /// Named outright in the command, which overrules every filter.
    pub named: bool,
}

pub(super) fn files(snapshot: &Snapshot, filters: &Filters) -> Result<Vec<Selected>, SearchError> {
    let mut walk = Walk::new(snapshot, filters)?;
    let mut selected = Vec::new();
    let index_of = |entry| snapshot.entries().element_offset(entry).expect("it is an entry of this snapshot");
    let root = [String::from(".")];
    for written in if filters.paths.is_empty() { &root[..] } else { &filters.paths } {
        let path = normalize(written)?;
        let below = snapshot.entries_under(&path);
        if path.is_empty() || !below.is_empty() {
            let admitted = below.iter().filter(|entry| walk.admits(&path, entry));
            selected.extend(admitted.map(|entry| Selected { index: index_of(entry), named: false }));
            if let Some(unread) = walk.unread_rules.take() {
                return Err(SearchError::Unsupported(format!("{unread}, so what it leaves out is not known")));
            }
            continue;
        }
        let entry = snapshot.entry(&path).ok_or_else(|| snapshot.why_no_entry(&path));
        match entry.and_then(|entry| snapshot.require_regular_file(entry).map(|()| entry)) {
            Ok(entry) => selected.push(Selected { index: index_of(entry), named: true }),
            Err(why @ Unreadable::NoSuchFile) => return Err(SearchError::Scope(format!("{written} {why}"))),
            Err(why) => return Err(SearchError::Unsupported(format!("{written} {why}"))),
        }
    }
    Ok(selected)
}

fn normalize(written: &str) -> Result<String, SearchError> {
    let leaves = || SearchError::Scope(format!("{written} leaves the repository"));
    if written.starts_with('/') {
        return Err(leaves());
    }
    let mut parts = Vec::new();
    for part in written.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(leaves)?,
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

struct Walk<'a> {
    snapshot: &'a Snapshot,
    globs: Override,
    types: Types,
    hidden: bool,
    no_ignore: bool,
    /// For each folder, the rules of its ignore files.
    rules: HashMap<&'a str, [Option<Gitignore>; 3]>,
    entered: HashMap<&'a str, bool>,
    /// An ignore file that the clone lacks, with the reason.
    unread_rules: Option<String>,
}

impl<'a> Walk<'a> {
    fn new(snapshot: &'a Snapshot, filters: &Filters) -> Result<Self, SearchError> {
        let invalid = |error: ignore::Error| SearchError::Invalid(error.to_string());
        let mut globs = OverrideBuilder::new(".");
        for (caseless, list) in [(false, &filters.globs), (true, &filters.caseless_globs)] {
            globs.case_insensitive(caseless).map_err(invalid)?;
            list.iter().try_for_each(|glob| globs.add(glob).map(drop)).map_err(invalid)?;
        }
        let mut types = TypesBuilder::new();
        if !filters.types.is_empty() {
            types.add_defaults();
        }
        for (name, selected) in &filters.types {
            if *selected {
                types.select(name)
            } else {
                types.negate(name)
            };
        }
        Ok(Self {
            snapshot,
            globs: globs.build().map_err(invalid)?,
            types: types.build().map_err(invalid)?,
            hidden: filters.hidden,
            no_ignore: filters.no_ignore,
            rules: HashMap::new(),
            entered: HashMap::new(),
            unread_rules: None,
        })
    }

    /// Whether a walk that starts at `scope` reaches the file and reads it.
    fn admits(&mut self, scope: &str, entry: &'a Entry) -> bool {
        let path = entry.path.as_str();
        let mut folders =
            path.match_indices('/').map(|(end, _)| &path[..end]).filter(|folder| folder.len() > scope.len());
        entry.kind == EntryKind::File && folders.all(|folder| self.enters(folder)) && self.passes(path, false)
    }

    fn enters(&mut self, folder: &'a str) -> bool {
        if let Some(&known) = self.entered.get(folder) {
            return known;
        }
        let passes = self.passes(folder, true);
        self.entered.insert(folder, passes);
        passes
    }

    /// ripgrep's order: globs, ignore files, types, and last the rule for hidden names.
    fn passes(&mut self, path: &'a str, is_folder: bool) -> bool {
        let by_glob = self.globs.matched(path, is_folder);
        if !by_glob.is_none() {
            return by_glob.is_whitelist();
        }
        let by_type = self.types.matched(path, is_folder).map(drop);
        if by_type.is_ignore() {
            return false;
        }
        match self.by_ignore_files(path, is_folder).or(by_type) {
            Match::None => self.hidden || !path.rsplit('/').next().is_some_and(|name| name.starts_with('.')),
            decided => decided.is_whitelist(),
        }
    }

    fn by_ignore_files(&mut self, path: &'a str, is_folder: bool) -> Match<()> {
        if self.no_ignore {
            return Match::None;
        }
        let mut verdicts = [Match::None, Match::None, Match::None];
        let nearest_first = path.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]);
        for (folder, inside) in nearest_first.map(|start| path.split_at(start)) {
            let read = |name| match self.snapshot.text(&format!("{folder}{name}")) {
                Err(why @ (Unreadable::NotInClone | Unreadable::Damaged(_))) => {
                    self.unread_rules = Some(format!("{folder}{name} {why}"));
                    None
                }
                text => parse_rules(&text.ok()?),
            };
            let rules = self.rules.entry(folder).or_insert_with(|| IGNORE_FILES.map(read));
            for (verdict, rules) in verdicts.iter_mut().zip(rules) {
                if let (Match::None, Some(rules)) = (&verdict, rules) {
                    *verdict = rules.matched(inside, is_folder).map(drop);
                }
            }
        }
        verdicts.into_iter().fold(Match::None, Match::or)
    }
}

fn parse_rules(text: &Text) -> Option<Gitignore> {
    let mut rules = GitignoreBuilder::new(".");
    for line in text.lines() {
        // ripgrep, too, skips a line that it cannot parse and keeps the rest.
        let _ = rules.add_line(None, line);
    }
    rules.build().ok()
}
