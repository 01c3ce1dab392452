//! The candidates for a criterion, each with the measurements that the model weighs.
//!
//! The name of a feature that depends on a rule's verdict on a line begins with `rule_`. Refitting relies on that.

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use super::model::{Features, flag, log_count};
use super::profile::{Profile, Row, Shape};
use super::suggestion::Judged;
use super::vocabulary::{TELLING, distinct};
use crate::scorecard::Lines;
use crate::snapshot::folder_of;

/// A reader who is sent to a line also sees this many on each side of it.
pub(super) const IN_VIEW: u32 = 3;

/// Two weights for each word or rule: for the criterion that is being ranked, and on average over all criteria.
struct Worth(Vec<(f32, f32)>);

impl Worth {
    fn of<'a>(&self, items: impl IntoIterator<Item = &'a usize>) -> (f32, f32) {
        let (here, anywhere) =
            items.into_iter().fold((0.0, 0.0), |sum, &item| (sum.0 + self.0[item].0, sum.1 + self.0[item].1));
        (f32::ln_1p(here), f32::ln_1p(anywhere))
    }
}

struct Context<'a> {
    analysis: &'a Analysis,
    criterion: usize,
    words: Worth,
    rules: Worth,
    /// By file.
    cited: FxHashMap<usize, Vec<Lines>>,
    cited_folders: FxHashSet<&'a str>,
    /// The rules that match a cited line.
    cited_rules: FxHashSet<usize>,
}

/// The candidates of one file, and the features that they share.
struct FileContext<'a> {
    profile: &'a Profile,
    share: f32,
    cited: &'a [Lines],
    /// The logarithm of the file's expected share of the citations, divided by its number of lines.
    standing_per_line: f32,
}

impl Analysis {
    /// Calls `visit` with the file, the row and the features of each candidate, in order of file and line.
    pub(super) fn each_candidate<'a>(
        &'a self,
        criterion: usize,
        cited: &[Judged],
        mut visit: impl FnMut(usize, &'a Row, &Features<'a>),
    ) {
        let context = Context::new(self, criterion, cited);
        let mut features = Features::new();
        for file in distinct(self.likeliest.iter().chain(context.cited.keys()).copied()) {
            let (standing, profile) = (&self.standings[file], self.profile(file));
            let here = FileContext {
                profile,
                share: standing.score.exp(),
                cited: context.cited.get(&file).map_or(&[], Vec::as_slice),
                standing_per_line: standing.score - log_count(profile.rows.len()),
            };
            features.clear();
            context.describe_file(file, &here, &mut features);
            let shared = features.len();
            for (index, row) in profile.rows.iter().enumerate() {
                let has_words = row.words.iter().any(|&word| context.words.0[word].0 > 0.0);
                let is_cited = here.cited.iter().any(|lines| lines.contains(row.line));
                if has_words || !row.rules.is_empty() || row.runs_something || is_cited {
                    features.truncate(shared);
                    context.describe_form(row, &here, &mut features);
                    context.describe_content(index, &here, &mut features);
                    visit(file, row, &features);
                }
            }
        }
    }
}

impl<'a> Context<'a> {
    fn new(analysis: &'a Analysis, criterion: usize, judged: &[Judged]) -> Self {
        let (set, criteria) = (analysis.set(), analysis.set().criteria.len() as f32);
        let words =
            set.vocabulary.weights.iter().zip(&analysis.rarity.words).enumerate().map(|(word, (weights, rarity))| {
                let anywhere = weights.iter().map(|(_, weight)| weight).sum::<f32>() / criteria;
                (set.vocabulary.weight(word, criterion) * rarity, anywhere * rarity)
            });
        let rules = set.rules.iter().map(|rule| {
            (
                rule.weight(criterion),
                rule.bearings.iter().map(|bearing| f32::from(bearing.weight)).sum::<f32>() / criteria,
            )
        });
        let mut cited = FxHashMap::<_, Vec<_>>::default();
        for Judged { file, lines, .. } in judged {
            analysis.file(file).into_iter().for_each(|file| cited.entry(file).or_default().push(*lines));
        }
        let cited_folders = cited.keys().map(|&file| folder_of(&analysis.scanned_files[file].path)).collect();
        let mut cited_rules = FxHashSet::default();
        for (&file, ranges) in &cited {
            let rows = analysis.profile(file).rows.iter();
            let within = rows.filter(|row| ranges.iter().any(|lines: &Lines| lines.contains(row.line)));
            cited_rules.extend(within.flat_map(|row| &row.rules));
        }
        let (words, rules) = (Worth(words.collect()), Worth(rules.collect()));
        Self { analysis, criterion, words, rules, cited, cited_folders, cited_rules }
    }

    fn describe_file(&self, file: usize, here: &FileContext, out: &mut Features) {
        let (standing, links, profile) = (&self.analysis.standings[file], &self.analysis.links[file], here.profile);
        let mut counts: Vec<_> = profile.word_counts.iter().collect();
        counts.sort_unstable();
        let words: f32 = counts.into_iter().map(|(&word, &count)| self.words.0[word].1 * count as f32).sum();
        let (rules_here, rules_anywhere) = self.rules.of(&distinct(profile.rule_counts.keys().copied()));
        let rare_rules: f32 = standing.rarities.iter().map(|&(rule, rarity)| self.rules.0[rule].0 * rarity).sum();
        let any_cited = |files: &[usize]| flag(files.iter().any(|file| self.cited.contains_key(file)));
        out.extend([
            ("file_standing", standing.score),
            ("file_standing_per_line", here.standing_per_line),
            ("words_in_file_any", (10.0 * words / (profile.rows.len() + 50) as f32).ln_1p()),
            ("words_in_folder", self.words.of(&standing.folder_words).0),
            ("rule_in_file", rules_here),
            ("rule_in_file_any", rules_anywhere),
            ("rule_in_file_rarity", rare_rules.ln_1p()),
            ("cited_in_file", log_count(here.cited.len())),
            ("cited_in_folder", flag(self.cited_folders.contains(folder_of(&self.analysis.scanned_files[file].path)))),
            // A citation says more of a file that seemed unlikely.
            ("cited_in_file_and_standing", flag(!here.cited.is_empty()) * (standing.score + 3.0)),
            ("cited_importer", any_cited(&links.importers)),
            ("cited_import", any_cited(&links.imports)),
        ]);
    }

    fn describe_form(&self, row: &Row, here: &FileContext, out: &mut Features) {
        let block = &here.profile.blocks[row.block];
        let last_line = here.profile.rows.last().map_or(1, |last| last.line);
        out.extend([
            ("line_is_comment", flag(row.shape == Shape::Comment)),
            ("line_is_prose", flag(row.shape == Shape::Prose)),
            ("line_is_definition", flag(row.shape == Shape::Definition)),
            ("line_is_condition", flag(row.shape == Shape::Condition)),
            ("line_is_loop", flag(row.shape == Shape::Loop)),
            ("line_is_raise", flag(row.shape == Shape::Raise)),
            ("line_is_setting", flag(row.shape == Shape::Setting)),
            ("line_has_call", flag(row.has_call)),
            ("line_runs_something", flag(row.runs_something)),
            ("line_hands_on", flag(row.hands_on)),
            ("line_sets_list", flag(row.shape == Shape::Setting && row.opens_list)),
            ("line_length", log_count(row.length)),
            ("line_indent", log_count(row.indent)),
            ("line_position", row.line as f32 / last_line as f32),
            ("line_copies", log_count(self.analysis.rarity.copies(row.hash))),
            ("line_is_repeat", flag(row.is_repeat)),
            ("block_is_class", flag(block.is_class)),
            ("block_is_in_tool", flag(block.is_in_tool)),
            ("block_callers", log_count(self.analysis.rarity.callers(block))),
            ("block_length", log_count(block.length)),
            ("block_runs_something", flag(block.runs_something)),
        ]);
    }

    fn describe_content(&self, index: usize, here: &FileContext, out: &mut Features) {
        let (set, rarity, profile) = (self.analysis.set(), &self.analysis.rarity, here.profile);
        let (row, rows) = (&profile.rows[index], &profile.rows);
        let block = &profile.blocks[row.block];
        let around = rows[index.saturating_sub(IN_VIEW as usize)..].iter().take(2 * IN_VIEW as usize + 1);
        let neighbours = around.filter(|other| (1..=IN_VIEW).contains(&other.line.abs_diff(row.line)));
        let nearby_words = neighbours.flat_map(|other| &other.words).filter(|&&word| self.words.0[word].0 > 0.0);

        let word_weight = |word: usize| set.vocabulary.weight(word, self.criterion);
        let rule_weight = |rule: usize| self.rules.0[rule].0;
        // From about 0, if ten thousand lines have the same word or rule, to about 3 if only this one has.
        let scaled = |share: f32| (1e4 * share).ln_1p() / 3.0;
        let emphasised = |weight: f32| weight * weight.sqrt();
        let word_share = scaled(
            row.words
                .iter()
                .map(|&word| emphasised(word_weight(word)) * rarity.word_share(word, here.share, profile))
                .sum(),
        );
        let rule_share = scaled(
            row.rules
                .iter()
                .map(|&rule| emphasised(rule_weight(rule)) * rarity.rule_share(rule, here.share, profile))
                .sum(),
        );
        let weight = row.rules.iter().map(|&rule| rule_weight(rule)).fold(0.0, f32::max);
        let any_weight = row.rules.iter().map(|&rule| set.rules[rule].highest_weight()).fold(0.0, f32::max);
        let (words, block_words, block_rules) =
            (self.words.of(&row.words), self.words.of(&block.words), self.rules.of(&block.rules));

        let distances = here
            .cited
            .iter()
            .map(|lines| lines.first.saturating_sub(row.line).max(row.line.saturating_sub(lines.last)));
        let times_cited = distances.clone().filter(|&distance| distance == 0).count();
        let cited = flag(times_cited > 0);
        let is_in_view = distances.clone().any(|distance| distance <= IN_VIEW);
        out.extend([
            ("words", words.0),
            ("words_any", words.1),
            ("words_telling", log_count(row.words.iter().filter(|&&word| word_weight(word) == TELLING).count())),
            ("words_share", word_share),
            ("words_nearby", self.words.of(&distinct(nearby_words.copied())).0),
            ("words_in_block", block_words.0),
            ("words_in_block_any", block_words.1),
            ("words_in_block_name", self.words.of(&block.name_words).0),
            ("rule_weight", weight),
            ("rule_weight_any", any_weight),
            ("rule_breadth", self.rules.of(&row.rules).1),
            ("rule_share", rule_share),
            ("rule_in_block", block_rules.0),
            ("rule_in_block_any", block_rules.1),
            // Words add little where a rule has already matched for them.
            ("rule_weight_and_words", weight / 3.0 * words.0),
            // One example of a thing is usually enough for a card.
            ("rule_cited_elsewhere", flag(!is_in_view && row.rules.iter().any(|rule| self.cited_rules.contains(rule)))),
            ("cited", cited),
            ("cited_from_here", flag(here.cited.iter().any(|lines| lines.first == row.line))),
            ("cited_times", log_count(times_cited)),
            ("cited_nearness", distances.min().map_or(0.0, |distance| 10.0 / (10.0 + distance as f32))),
            // These products let the model give words and rules less weight on a line that is already cited.
            ("cited_and_standing", cited * (here.standing_per_line / 2.0 + 4.0).clamp(-1.0, 0.5)),
            ("cited_and_words", cited * words.0),
            ("cited_and_words_share", cited * word_share),
            ("rule_weight_if_cited", cited * weight),
            ("rule_weight_any_if_cited", cited * any_weight),
            ("rule_share_if_cited", cited * rule_share),
        ]);
    }
}
