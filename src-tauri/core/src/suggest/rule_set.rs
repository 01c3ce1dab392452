//! The evidence rules, loaded from `rubric/evidence/`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::keywords::Keywords;
use super::pattern::Pattern;
use super::vocabulary::{RELATED, TELLING, Vocabulary};
use crate::rubric::{DataFile, Parameter, Rubric, RubricFolder};
use crate::snapshot::syntax::FileForm;

const REPOSITORY_FILE: &str = "evidence/repository.toml";

#[derive(Debug)]
pub(super) struct RuleSet {
    pub criteria: Vec<Criterion>,
    pub rules: Vec<Rule>,
    pub keywords: Keywords,
    pub vocabulary: Vocabulary,
    pub legs: Legs,
    /// The extensions of each language's files.
    pub languages: BTreeMap<String, Vec<String>>,
    pub paths: Paths,
    /// The ids of the rubric's agent surface, in its order.
    pub surface: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Criterion {
    pub id: String,
    pub searches: Vec<SearchSpec>,
}

/// An item of a criterion's checklist.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SearchSpec {
    pub control: String,
    /// For ripgrep.
    pub pattern: String,
    /// Further patterns, by the language in which they are of use.
    #[serde(default, rename = "in")]
    pub in_language: BTreeMap<String, String>,
    /// Search only files of this form.
    pub files: Option<FileForm>,
    /// The rules that would have matched if the control were there.
    #[serde(default)]
    pub found_by: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Legs {
    pub untrusted_input: Vec<String>,
    pub sensitive_data: Vec<String>,
    pub state_change_or_egress: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Paths {
    pub ignored: Pattern,
    /// The kinds of path, such as examples, that are not part of the product.
    pub aside: Vec<String>,
    pub kinds: BTreeMap<String, Pattern>,
}

/// Where in a file a match counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum On {
    /// Anywhere but in comments, imports and strings of several lines.
    Code,
    /// As `Code`, but neither in a string nor where a function is defined.
    Call,
    Definition,
    /// Where a setting gets its default.
    Default,
    /// The head of a loop. `with` is then looked for in its whole body.
    Loop,
    /// In comments, strings of several lines and documents.
    Prose,
    Anything,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Bearing {
    /// An index into the criteria.
    pub criterion: usize,
    pub parameter: Parameter,
    /// From 1 (may be cited) to 3 (usually is).
    pub weight: u8,
}

/// The fields are described in `docs/suggestions.md`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub id: String,
    pub why: String,
    bears: Vec<String>,
    #[serde(skip)]
    pub bearings: Vec<Bearing>,
    pub cap: Option<String>,
    #[serde(default)]
    pub cap_unless: Vec<String>,
    #[serde(default)]
    pub surface: Vec<String>,
    #[serde(default)]
    pub addresses_reviewers: bool,
    #[serde(default)]
    pub dispatches: bool,
    pub refines: Option<String>,
    pub pattern: Option<Pattern>,
    pub with: Option<Pattern>,
    pub unless: Option<Pattern>,
    pub lacking: Option<Pattern>,
    pub path: Option<Pattern>,
    pub files: Option<FileForm>,
    pub on: Option<On>,
    pub finds: Vec<String>,
    pub spares: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CriterionFile {
    criterion: String,

    telling_words: String,
    related_words: String,
    #[serde(default)]
    search: Vec<SearchSpec>,
    #[serde(default)]
    rule: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RepositoryFile {
    legs: Legs,
    #[serde(default)]
    languages: BTreeMap<String, Vec<String>>,
    paths: Paths,
}

pub(super) fn criterion_files(folder: &RubricFolder) -> impl Iterator<Item = &DataFile> {
    folder.files_in("evidence/").filter(|file| file.path.ends_with(".toml") && file.path != REPOSITORY_FILE)
}

impl RuleSet {
    pub fn read(folder: &RubricFolder, rubric: &Rubric) -> Result<Self> {
        let RepositoryFile { legs, languages, paths } = folder.file(REPOSITORY_FILE)?.parse_toml()?;
        let mut criteria: Vec<_> =
            rubric.criteria.iter().map(|spec| Criterion { id: spec.id.clone(), searches: Vec::new() }).collect();
        let (mut rules, mut vocabulary) = (Vec::new(), Vocabulary::default());
        for file in criterion_files(folder) {
            let written: CriterionFile = file.parse_toml()?;
            let Some(criterion) = criteria.iter().position(|criterion| criterion.id == written.criterion) else {
                return Err(file.mistake_at(&written.criterion, "the rubric has no such criterion"));
            };
            vocabulary.add(&written.telling_words, criterion, TELLING);
            vocabulary.add(&written.related_words, criterion, RELATED);
            criteria[criterion].searches.extend(written.search);
            for mut rule in written.rule {
                rule.complete(&rules, &criteria, file)?;
                rules.push(rule);
            }
        }
        let surface = rubric.surface.iter().map(|term| term.id.clone()).collect();
        let keywords = keywords_of(&rules)?;
        Ok(Self { keywords, vocabulary, criteria, rules, legs, languages, paths, surface })
    }

    pub fn criterion(&self, id: &str) -> Option<usize> {
        self.criteria.iter().position(|criterion| criterion.id == id)
    }
}

/// Patterns are compiled meanwhile, since most will be needed and the other cores are idle at start-up.
fn keywords_of(rules: &[Rule]) -> Result<Keywords> {
    let patterns = rules.iter().map(|rule| rule.pattern.as_ref());
    std::thread::scope(|scope| {
        let building = scope.spawn(|| Keywords::of(patterns.clone()));
        patterns.clone().flatten().take_while(|_| !building.is_finished()).for_each(Pattern::prepare);
        building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Rule {
    /// Parses `bears`, and fills the fields that the rule leaves out from the rule that it refines.
    fn complete(&mut self, earlier: &[Rule], criteria: &[Criterion], file: &DataFile) -> Result<()> {
        let heading = self.heading();
        if earlier.iter().any(|rule| rule.id == self.id) {
            return Err(file.mistake_at(&heading, "another rule has this id"));
        }
        for written in &self.bears {
            let form = "write a criterion, a parameter and a weight from 1 to 3, as in \"C4 S 2\"";
            self.bearings.push(Bearing::parse(written, criteria).ok_or_else(|| file.mistake_at(written, form))?);
        }
        if let Some(id) = &self.refines {
            let base = earlier.iter().find(|rule| &rule.id == id);
            let base =
                base.ok_or_else(|| file.mistake_at(&heading, "it refines a rule that does not come before it"))?;
            self.pattern = self.pattern.take().or_else(|| base.pattern.clone());
            self.unless = self.unless.take().or_else(|| base.unless.clone());
            self.files = self.files.or(base.files);
            self.on = self.on.or(base.on);
        }
        if self.pattern.is_none() || self.bearings.is_empty() {
            return Err(file.mistake_at(&heading, "a rule needs a pattern, and a criterion that it bears on"));
        }
        Ok(())
    }

    /// The text by which the rule is found in its file.
    pub fn heading(&self) -> String {
        format!("id = \"{}\"", self.id)
    }

    pub fn bearing(&self, criterion: usize) -> Option<Bearing> {
        self.bearings.iter().copied().find(|bearing| bearing.criterion == criterion)
    }

    pub fn weight(&self, criterion: usize) -> f32 {
        self.bearing(criterion).map_or(0.0, |bearing| bearing.weight.into())
    }

    pub fn highest_weight(&self) -> f32 {
        self.bearings.iter().map(|bearing| bearing.weight).max().unwrap_or(0).into()
    }

    pub fn on(&self) -> On {
        self.on.unwrap_or(On::Code)
    }
}

impl Bearing {
    fn parse(written: &str, criteria: &[Criterion]) -> Option<Self> {
        let [id, parameter, weight] = written.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
        Some(Self {
            criterion: criteria.iter().position(|criterion| criterion.id == id)?,
            parameter: Parameter::from_letter(parameter)?,
            weight: weight.parse().ok().filter(|weight| (1..=3).contains(weight))?,
        })
    }
}
