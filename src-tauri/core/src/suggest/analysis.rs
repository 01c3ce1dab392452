//! Everything that is worked out once for a commit.

use anyhow::Result;
use rayon::prelude::*;

use super::graph::{self, Links};
use super::rules::{RuleSet, Rules};
use super::source::{Hit, Source};
use super::{PackageScope, Site, survey};
use crate::cancel::{Cancel, Cancelled};
use crate::snapshot::Snapshot;
use crate::snapshot::syntax::enclosing;

pub struct Analysis {
    rules: Rules,
    pub(super) scope: Vec<String>,
    pub(super) packages: Vec<PackageScope>,
    /// In order of path. The lists below follow this one.
    pub(super) sources: Vec<Source>,
    pub(super) links: Vec<Links>,
    pub(super) inner_paths: Vec<String>,
}

impl Analysis {
    /// `scope` holds folders or files, by their path from the root. If it is empty, the whole repository is read.
    pub fn build(snapshot: &Snapshot, rules: &Rules, scope: &[String], cancel: &Cancel) -> Result<Self> {
        let set = &*rules.0;
        let scope = survey::checked_scope(snapshot, scope)?;
        let scan = |file: survey::Chosen| {
            cancel.check()?;
            Ok(file.text(snapshot).map(|text| (Source::scan(&file.entry.path, file.form, text, set), file.inner_path)))
        };
        let scanned: Result<Vec<_>, Cancelled> =
            survey::choose(snapshot, &scope, set).into_par_iter().map(scan).collect();
        let (sources, inner_paths): (Vec<_>, Vec<String>) = scanned?.into_iter().flatten().unzip();
        let links = graph::link(&sources, |file| !inner_paths[file].contains('/'));
        sources.par_iter().try_for_each(|source| cancel.check().map(|()| _ = source.reading(set)))?;
        Ok(Self { rules: rules.clone(), scope, packages: survey::packages(snapshot, set), sources, links, inner_paths })
    }

    pub(super) fn set(&self) -> &RuleSet {
        &self.rules.0
    }

    pub(super) fn file(&self, path: &str) -> Option<usize> {
        self.sources.binary_search_by(|source| source.path.as_str().cmp(path)).ok()
    }

    /// Every match of every rule, in order of file and line. Tests and vendored or generated code are left out.
    ///
    /// The first call parses the files that ranking had no need of, so it can be as slow as [`Self::build`].
    pub fn sites(&self) -> Vec<Site> {
        let in_file = |file: usize| {
            let hits = self.sources[file].reading(self.set()).hits.iter();
            hits.flat_map(move |hit| hit.rules.iter().map(move |&rule| self.site(file, hit, rule)))
        };
        (0..self.sources.len()).into_par_iter().flat_map_iter(in_file).collect()
    }

    pub(super) fn is_aside(&self, file: usize) -> bool {
        let kinds = &self.set().paths.kinds;
        self.set()
            .paths
            .aside
            .iter()
            .filter_map(|kind| kinds.get(kind))
            .any(|kind| kind.is_match(&self.inner_paths[file]))
    }

    /// Each match as its file, its line and its rule.
    pub(super) fn best_first(&self) -> Vec<(usize, &Hit, usize)> {
        let in_file = |file: usize| {
            let hits = self.sources[file].reading(self.set()).hits.iter();
            hits.flat_map(move |hit| hit.rules.iter().map(move |&rule| (file, hit, rule)))
        };
        let mut found: Vec<_> = (0..self.sources.len()).into_par_iter().flat_map_iter(in_file).collect();
        found.sort_by_key(|(file, ..)| self.links[*file].distance.unwrap_or(u32::MAX));
        found
    }

    pub(super) fn site(&self, file: usize, hit: &Hit, rule: usize) -> Site {
        let (source, rule) = (&self.sources[file], &self.set().rules[rule]);
        let chief = rule.bearings[0];
        Site {
            rule: rule.id.clone(),
            criterion: self.set().criteria[chief.criterion].id.clone(),
            parameter: chief.parameter,
            weight: chief.weight,
            why: rule.why.clone(),
            file: source.path.clone(),
            line: hit.line,
            lines: hit.lines,
            code: source.text.line(hit.line).unwrap_or_default().to_owned(),
            symbol: enclosing(&source.reading(self.set()).symbols, hit.line).map(|symbol| symbol.name.clone()),
            intent: hit.intent,
        }
    }
}
