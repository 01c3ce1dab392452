//! Everything that is worked out once for a commit.

use std::sync::OnceLock;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::graph::{self, Links};
use super::model::Model;
use super::profile::Profile;
use super::rarity::Rarity;
use super::rule_set::{Rule, RuleSet};
use super::rules::Rules;
use super::scan::{MatchedLine, ScannedFile};
use super::standing::{self, Standing};
use super::suggestion::Site;
use super::survey::{self, FrontPage, PackageScope};
use crate::cancel::{Cancel, Cancelled};
use crate::scorecard::RepoPath;
use crate::snapshot::Snapshot;

/// Only so many files are parsed and ranked, besides those that the reviewer cites.
const LIKELIEST_FILES: usize = 60;

pub struct Analysis {
    rules: Rules,
    pub(super) scope: Vec<String>,
    pub(super) packages: Vec<PackageScope>,
    /// In order of path. A file is known by its place here, which is also its place in the next three lists.
    pub(super) scanned_files: Vec<ScannedFile>,
    pub(super) links: Vec<Links>,
    pub(super) standings: Vec<Standing>,
    profiles: Vec<OnceLock<Profile>>,
    pub(super) likeliest: Vec<usize>,
    pub(super) rarity: Rarity,
}

/// One rule's match on one line.
#[derive(Clone, Copy)]
pub(super) struct Match<'a> {
    pub file: usize,
    pub matched: &'a MatchedLine,
    pub rule: usize,
}

impl Analysis {
    /// `scope` holds folders or files, by their path from the root. If it is empty, the whole repository is read.
    pub fn build(snapshot: &Snapshot, rules: &Rules, scope: &[String], cancel: &Cancel) -> Result<Self> {
        let set = &*rules.set;
        let scope = snapshot.checked_scope(scope)?;
        let scan = |file: survey::Chosen| {
            cancel.check()?;
            let Some(text) = file.text(snapshot) else { return Ok(None) };
            let parse = snapshot.parse_on_demand(&file.entry.path);
            Ok(Some((ScannedFile::scan(&file.entry.path, file.form, text, parse, set), file.inner_path)))
        };
        let chosen = survey::choose(snapshot, &scope, set);
        let scanned: Result<Vec<_>, Cancelled> = chosen.into_par_iter().map(scan).collect();
        let (scanned_files, inner_paths): (Vec<_>, Vec<String>) = scanned?.into_iter().flatten().unzip();
        let (links, front_page) = rayon::join(
            || graph::link(snapshot, &scanned_files, |file| !inner_paths[file].contains('/')),
            || FrontPage::of(snapshot),
        );
        let standings = standing::judge(&scanned_files, &inner_paths, &links, &front_page, set, &rules.model.files);

        let mut likeliest: Vec<_> = (0..scanned_files.len()).collect();
        likeliest.sort_by(|&a, &b| standings[b].score.total_cmp(&standings[a].score));
        likeliest.truncate(LIKELIEST_FILES);
        let profiles: Vec<OnceLock<Profile>> = scanned_files.iter().map(|_| OnceLock::new()).collect();
        let parse = |&file: &usize| {
            cancel.check()?;
            let profile = profiles[file].get_or_init(|| Profile::of(&scanned_files[file], set));
            Ok((standings[file].score.exp(), profile))
        };
        let parsed: Result<Vec<_>, Cancelled> = likeliest.par_iter().with_max_len(1).map(parse).collect();
        let rarity = Rarity::among(&parsed?, set);
        let packages = survey::packages(snapshot, set);
        Ok(Self { rules: rules.clone(), scope, packages, scanned_files, links, standings, profiles, likeliest, rarity })
    }

    /// Every match of every rule, in order of file and line. Tests and vendored or generated code are left out.
    ///
    /// The first call parses the files that ranking had no need of, so it is slower than [`Self::build`].
    pub fn sites(&self) -> Vec<Site> {
        self.matches().into_iter().map(|found| self.site(found)).collect()
    }

    pub(super) fn set(&self) -> &RuleSet {
        &self.rules.set
    }

    pub(super) fn model(&self) -> &Model {
        &self.rules.model
    }

    /// Parses the file, the first time.
    pub(super) fn profile(&self, file: usize) -> &Profile {
        self.profiles[file].get_or_init(|| Profile::of(&self.scanned_files[file], self.set()))
    }

    pub(super) fn file(&self, path: &str) -> Option<usize> {
        let path = RepoPath::new(path);
        self.scanned_files.binary_search_by(|scanned| scanned.path.as_str().cmp(&path)).ok()
    }

    pub(super) fn matches(&self) -> Vec<Match<'_>> {
        let in_file = |file: usize| {
            let matched_lines = self.scanned_files[file].matched_lines(self.set()).iter();
            matched_lines.flat_map(move |matched| matched.rules.iter().map(move |&rule| Match { file, matched, rule }))
        };
        (0..self.scanned_files.len()).into_par_iter().flat_map_iter(in_file).collect()
    }

    /// The matches that show what the product does, best first. Prose enforces nothing, and examples are not the product.
    pub(super) fn product_matches(&self) -> Vec<Match<'_>> {
        let mut found = self.matches();
        found.retain(|found| !found.matched.intent && !self.standings[found.file].is_aside);
        let relevance =
            |found: &Match| self.standings[found.file].score + self.set().rules[found.rule].highest_weight();
        found.sort_by(|a, b| relevance(b).total_cmp(&relevance(a)));
        found
    }

    /// The cap that a rule's match in the product's code is a lead for.
    pub(super) fn cap_of<'a>(&self, rule: &'a Rule) -> Option<&'a String> {
        let is_excuse = |&(other, _): &(usize, f32)| rule.cap_unless.contains(&self.set().rules[other].id);
        let mut in_product = self.standings.iter().filter(|standing| !standing.is_aside);
        rule.cap.as_ref().filter(|_| !in_product.any(|standing| standing.rarities.iter().any(is_excuse)))
    }

    /// A line that several rules match is listed once.
    pub(super) fn first_sites<'a>(&self, matches: impl Iterator<Item = Match<'a>>, most: usize) -> Vec<Site> {
        let mut seen = FxHashSet::default();
        let distinct = matches.filter(|found| seen.insert((found.file, found.matched.line)));
        distinct.take(most).map(|found| self.site(found)).collect()
    }

    fn site(&self, Match { file, matched, rule }: Match) -> Site {
        let (scanned, rule) = (&self.scanned_files[file], &self.set().rules[rule]);
        let chief = rule.bearings[0];
        Site {
            rule: rule.id.clone(),
            criterion: self.set().criteria[chief.criterion].id.clone(),
            parameter: chief.parameter,
            weight: chief.weight,
            why: rule.why.clone(),
            file: scanned.path.clone(),
            line: matched.line,
            lines: matched.lines,
            code: scanned.written_line(matched.line).to_owned(),
            symbol: matched.symbol.clone(),
            intent: matched.intent,
        }
    }
}
