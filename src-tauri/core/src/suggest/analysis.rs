//! Everything that is worked out once for a commit.

use anyhow::Result;
use rayon::prelude::*;

use super::graph::{self, Links};
use super::model::Model;
use super::rarity::Rarity;
use super::rules::{RuleSet, Rules};
use super::source::{Hit, Source};
use super::standing::{self, Standing};
use super::{PackageScope, Site, survey};
use crate::cancel::{Cancel, Cancelled};
use crate::snapshot::Snapshot;

/// Only so many files are parsed and ranked, besides those that the reviewer cites.
const LIKELIEST_FILES: usize = 60;

pub struct Analysis {
    rules: Rules,
    pub(super) scope: Vec<String>,
    pub(super) packages: Vec<PackageScope>,
    /// In order of path. A file is known by its place here, which is also its place in `links` and `standings`.
    pub(super) sources: Vec<Source>,
    pub(super) links: Vec<Links>,
    pub(super) standings: Vec<Standing>,
    pub(super) likeliest: Vec<usize>,
    pub(super) rarity: Rarity,
}

impl Analysis {
    /// `scope` holds folders or files, by their path from the root. If it is empty, the whole repository is read.
    pub fn build(snapshot: &Snapshot, rules: &Rules, scope: &[String], cancel: &Cancel) -> Result<Self> {
        let set = &*rules.set;
        let scope = survey::checked_scope(snapshot, scope)?;
        let scan = |file: survey::Chosen| {
            cancel.check()?;
            Ok(file.text(snapshot).map(|text| (Source::scan(&file.entry.path, file.form, text, set), file.inner_path)))
        };
        let scanned: Result<Vec<_>, Cancelled> =
            survey::choose(snapshot, &scope, set).into_par_iter().map(scan).collect();
        let (sources, inner_paths): (Vec<_>, Vec<String>) = scanned?.into_iter().flatten().unzip();
        let links = graph::link(&sources, |file| !inner_paths[file].contains('/'));
        let title = survey::title(snapshot);
        let standings = standing::judge(&sources, &inner_paths, &links, &title, set, &rules.model.files);

        let mut likeliest: Vec<_> = (0..sources.len()).collect();
        likeliest.sort_by(|&a, &b| standings[b].score.total_cmp(&standings[a].score));
        likeliest.truncate(LIKELIEST_FILES);
        let parse = |&file: &usize| cancel.check().map(|()| (standings[file].score.exp(), sources[file].profile(set)));
        let profiles: Result<Vec<_>, Cancelled> = likeliest.par_iter().with_max_len(1).map(parse).collect();
        let rarity = Rarity::among(&profiles?, set);
        let packages = survey::packages(snapshot, set);
        Ok(Self { rules: rules.clone(), scope, packages, sources, links, standings, likeliest, rarity })
    }

    /// Every match of every rule, in order of file and line. Tests and vendored or generated code are left out.
    ///
    /// The first call parses the files that ranking had no need of, so it is slower than [`Self::build`].
    pub fn sites(&self) -> Vec<Site> {
        self.matches().into_iter().map(|(file, hit, rule)| self.site(file, hit, rule)).collect()
    }

    pub(super) fn set(&self) -> &RuleSet {
        &self.rules.set
    }

    pub(super) fn model(&self) -> &Model {
        &self.rules.model
    }

    pub(super) fn file(&self, path: &str) -> Option<usize> {
        self.sources.binary_search_by(|source| source.path.as_str().cmp(path)).ok()
    }

    /// Each as its file, its line and its rule.
    pub(super) fn matches(&self) -> Vec<(usize, &Hit, usize)> {
        let in_file = |file: usize| {
            let hits = self.sources[file].hits(self.set()).iter();
            hits.flat_map(move |hit| hit.rules.iter().map(move |&rule| (file, hit, rule)))
        };
        (0..self.sources.len()).into_par_iter().flat_map_iter(in_file).collect()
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
            symbol: hit.symbol.clone(),
            intent: hit.intent,
        }
    }
}
