//! How likely each file is to be cited, judged before any is parsed.

use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Links;
use super::model::{Features, Scorer, Weights, flag, log_count, normalise};
use super::rule_set::RuleSet;
use super::scan::ScannedFile;
use super::survey::FrontPage;
use super::vocabulary::distinct;
use crate::snapshot::syntax::{FileForm, subwords};
use crate::snapshot::{folder_of, name_of};
use crate::toolset::squeezed;

const GENERAL_FEATURES: usize = 24;

pub(super) struct Standing {
    /// The logarithm of the file's expected share of the citations.
    pub score: f32,
    /// It is an example, a benchmark or the like.
    pub is_aside: bool,
    /// The vocabulary's words in the names of its folders.
    pub folder_words: Vec<usize>,
    /// The rules whose pattern matches in it, each with one over the number of files where it does.
    pub rarities: Vec<(usize, f32)>,
    general: [(&'static str, f32); GENERAL_FEATURES],
    /// For each kind of place in the rules.
    kinds: Vec<bool>,
}

impl Standing {
    pub fn features<'a>(&self, set: &'a RuleSet, out: &mut Features<'a>) {
        out.extend(self.general);
        out.extend(set.paths.kinds.keys().zip(&self.kinds).map(|(name, is)| (name.as_str(), flag(*is))));
    }
}

/// `inner_paths` are the files' paths from the folder in scope.
pub(super) fn judge(
    scanned_files: &[ScannedFile],
    inner_paths: &[String],
    links: &[Links],
    front_page: &FrontPage,
    set: &RuleSet,
    weights: &Weights,
) -> Vec<Standing> {
    let matched: Vec<_> =
        scanned_files.iter().map(|scanned| distinct(scanned.matches.iter().map(|found| found.rule))).collect();
    let mut files_with_rule = vec![0; set.rules.len()];
    matched.iter().flatten().for_each(|&rule| files_with_rule[rule] += 1);
    let siblings = count(scanned_files.iter().map(|scanned| folder_of(&scanned.path)));
    let cousins = count(siblings.keys().map(|folder| folder_of(folder)));
    let running: FxHashSet<_> = (0..set.rules.len())
        .filter(|&rule| set.rules[rule].surface.iter().any(|part| part == "code_execution"))
        .collect();
    let dispatches: Vec<_> = matched.iter().map(|rules| rules.iter().any(|&rule| set.rules[rule].dispatches)).collect();
    let with_folder = scanned_files.iter().zip(&matched);
    let in_folder =
        count(with_folder.flat_map(|(scanned, rules)| rules.iter().map(|&rule| (folder_of(&scanned.path), rule))));

    let standing = |file: usize| {
        let (scanned, inner, link, rules) = (&scanned_files[file], &inner_paths[file], &links[file], &matched[file]);
        let (folder, lines) = (folder_of(&scanned.path), scanned.code.text.line_count() as usize);
        let rarities: Vec<_> = rules.iter().map(|&rule| (rule, 1.0 / files_with_rule[rule] as f32)).collect();
        let name_words = set.vocabulary.words_in(name_of(&scanned.path));
        let name_weight: f32 =
            name_words.iter().flat_map(|&word| &set.vocabulary.weights[word]).map(|(_, weight)| weight).sum();
        let importer_mentions = link.importers.iter().map(|&importer| links[importer].readme_mentions).max();
        let shared_matches: usize = rules.iter().map(|&rule| in_folder[&(folder, rule)] - 1).sum();
        let stem = name_of(&scanned.path).split('.').next().unwrap_or_default();
        let general = [
            ("file_is_configuration", flag(scanned.form == FileForm::Configuration)),
            ("file_is_prose", flag(scanned.form == FileForm::Prose)),
            ("file_is_front_page", flag(matches!(inner.as_str(), "readme.md" | "security.md"))),
            ("file_is_at_top", flag(!inner.contains('/'))),
            ("file_depth", log_count(inner.matches('/').count())),
            ("file_length", log_count(lines)),
            ("file_importers", log_count(link.importers.len())),
            ("file_imports", log_count(link.imports.len())),
            ("file_is_reached", flag(link.is_reached)),
            ("file_in_readme", log_count(link.readme_mentions)),
            ("file_importer_in_readme", log_count(importer_mentions.unwrap_or(0))),
            ("file_siblings", log_count(siblings[folder])),
            ("file_cousins", log_count(cousins[folder_of(folder)])),
            (
                "file_in_namesake_folder",
                flag(
                    folder_of(inner)
                        .split('/')
                        .map(squeezed)
                        .any(|name| name.len() > 3 && front_page.title.contains(&name)),
                ),
            ),
            ("file_name_words", name_weight.ln_1p()),
            ("file_match_kinds", log_count(rules.len())),
            (
                "file_match_rarity",
                rarities.iter().map(|&(rule, rarity)| set.rules[rule].highest_weight() * rarity).sum::<f32>().ln_1p(),
            ),
            ("file_match_density", (100.0 * scanned.matches.len() as f32 / (lines + 30) as f32).ln_1p()),
            ("file_runs_code", flag(rules.iter().any(|rule| running.contains(rule)))),
            ("file_serves_dispatch", flag(link.importers.iter().any(|&importer| dispatches[importer]))),
            ("file_is_stray_script", flag(link.is_stray_script)),
            ("file_is_in_side_package", flag(front_page.passes_over(&scanned.path))),
            // One of many adapters, each of which matches the same rules.
            ("file_is_like_siblings", shared_matches as f32 / (rules.len().max(1) * siblings[folder]) as f32),
            ("file_name_length", log_count(subwords(stem).count())),
        ];
        let kinds: Vec<_> = set.paths.kinds.values().map(|kind| kind.is_match(inner)).collect();
        let is_aside = set.paths.kinds.keys().zip(&kinds).any(|(name, is)| *is && set.paths.aside.contains(name));
        Standing {
            score: 0.0,
            is_aside,
            folder_words: set.vocabulary.words_in(folder_of(inner)),
            rarities,
            general,
            kinds,
        }
    };
    let mut standings: Vec<_> = (0..scanned_files.len()).into_par_iter().map(standing).collect();

    let (mut scorer, mut features) = (Scorer::new(weights), Features::new());
    let score = |standing: &Standing| {
        features.clear();
        standing.features(set, &mut features);
        scorer.score(&features)
    };
    let mut scores: Vec<_> = standings.iter().map(score).collect();
    normalise(&mut scores);
    standings.iter_mut().zip(scores).for_each(|(standing, score)| standing.score = score);
    standings
}

fn count<T: Eq + Hash>(items: impl Iterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}
