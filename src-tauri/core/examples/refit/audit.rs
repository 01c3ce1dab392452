//! A card together with its repository, and what can be learnt from it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rubricator_core::cancel::Cancel;
use rubricator_core::formats;
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Lines, Scorecard};
use rubricator_core::snapshot::{Repository, Snapshot};
use rubricator_core::suggest::fitting::{self, Model, Weights};
use rubricator_core::suggest::{Analysis, Judged, Rules};

use crate::problem::Problem;

/// A suggestion finds a citation if its line is this close to the cited range.
const SLACK: u32 = 3;
/// Only one in this many uncited lines is kept for the fit, and it gets the weight of them all.
const THINNING: usize = 6;

pub struct Audit {
    pub name: String,
    pub folder: PathBuf,
    snapshot: Snapshot,
    scope: Vec<String>,
    /// The criteria that cite anything, in order.
    pub questions: Vec<Question>,
}

pub struct Question {
    pub criterion: String,
    pub citations: Vec<Judged>,
    /// The citations of the criteria before it.
    pub earlier: Vec<Judged>,
}

pub fn finds(file: &str, line: u32, citation: &Judged) -> bool {
    file == citation.file
        && (citation.lines.first.saturating_sub(SLACK)..=citation.lines.last.saturating_add(SLACK)).contains(&line)
}

/// A folder's `repos.tsv` (card, owner/name, commit) chooses its cards and where to read them. Without one, every
/// card is read at its pinned commit.
pub fn read_all(folders: &[PathBuf], clones: &Path) -> Result<Vec<Audit>> {
    let mut audits = Vec::new();
    for folder in folders {
        let listed: Vec<_> = match std::fs::read_to_string(folder.join("repos.tsv")) {
            Ok(table) => table.lines().skip(1).filter_map(|row| listed_card(folder, row)).collect(),
            Err(_) => {
                let entries = std::fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
                entries
                    .flatten()
                    .map(|entry| entry.path())
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .map(|path| (path, None))
                    .collect()
            }
        };
        for (path, source) in listed {
            match Audit::read(&path, source, clones) {
                Ok(audit) => audits.push(audit),
                Err(error) => eprintln!("skipped {}: {error:#}", path.display()),
            }
        }
    }
    Ok(audits)
}

/// A repository's address, and a commit.
type Source = (String, String);

fn listed_card(folder: &Path, row: &str) -> Option<(PathBuf, Option<Source>)> {
    let [card, repository, commit] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
    Some((folder.join(format!("{card}.md")), Some((repository.into(), commit.into()))))
}

impl Audit {
    fn read(path: &Path, source: Option<Source>, clones: &Path) -> Result<Self> {
        let card = formats::read_file(Rubric::built_in(), path)?.card;
        let (address, commit) = source.unwrap_or_else(|| (card.repo_url.clone(), card.pinned_commit.clone()));
        let mut parts = address.trim_end_matches('/').rsplit('/');
        let (name, owner) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let clone = clones.join(format!("{owner}+{name}"));
        let clone = if clone.join("repo").is_dir() { clone.join("repo") } else { clone };
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            folder: path.parent().unwrap_or(path).to_owned(),
            snapshot: Repository::open(&clone)?.snapshot(&commit)?,
            scope: vec![card.subpath.clone()],
            questions: questions(&card),
        })
    }

    pub fn analyse(&self, model: Model) -> Result<Analysis> {
        Analysis::build(&self.snapshot, &fitting::with_model(Rules::built_in(), model), &self.scope, &Cancel::default())
    }

    /// Which files were cited, among all that were read.
    pub fn file_problem(&self) -> Result<Problem> {
        let mut problem = Problem::default();
        let citations: Vec<_> = self.questions.iter().flat_map(|question| &question.citations).collect();
        fitting::each_file(&self.analyse(Model::default())?, |file, features| {
            let row = problem.add_row(features, 1.0);
            // The square root keeps a file that is cited thirty times from drowning out the rest.
            let times = (citations.iter().filter(|citation| citation.file == file).count() as f32).sqrt();
            problem.add_choice(vec![(row, 1.0)], times);
        });
        problem.end_list();
        Ok(problem)
    }

    /// Which lines were cited for each criterion: once cold, and once knowing the earlier citations.
    pub fn line_problem(&self, files: &Weights) -> Result<Problem> {
        let analysis = self.analyse(Model { files: files.clone(), ..Model::default() })?;
        let (mut problem, mut passed) = (Problem::default(), 0);
        for Question { criterion, citations, earlier } in &self.questions {
            for known in [&[], earlier.as_slice()] {
                let mut choices = vec![Vec::new(); citations.len()];
                fitting::each_line(&analysis, criterion, known, |file, line, features| {
                    let is_telling = citations.iter().chain(known).any(|citation| finds(file, line, citation));
                    passed += usize::from(!is_telling);
                    if !is_telling && passed % THINNING != 0 {
                        return;
                    }
                    let row = problem.add_row(features, if is_telling { 1.0 } else { THINNING as f32 });
                    for (rows, citation) in
                        choices.iter_mut().zip(citations).filter(|(_, citation)| finds(file, line, citation))
                    {
                        rows.push((row, if citation.lines.contains(line) { 1.0 } else { 0.4 }));
                    }
                });
                choices.into_iter().for_each(|rows| problem.add_choice(rows, 0.5));
                problem.end_list();
            }
        }
        Ok(problem)
    }
}

fn questions(card: &Scorecard) -> Vec<Question> {
    let (mut questions, mut earlier) = (Vec::new(), Vec::new());
    for criterion in &card.criteria {
        let ratings = card.ratings().filter(|(at, _)| at.criterion == criterion.id);
        let cited = ratings.flat_map(|(_, rating)| &rating.evidence).filter_map(|evidence| evidence.citation());
        let distinct: BTreeSet<(&String, Lines)> = cited.map(|citation| (&citation.file, citation.lines)).collect();
        let citations: Vec<_> =
            distinct.into_iter().map(|(file, lines)| Judged { file: file.clone(), lines, criterion: None }).collect();
        if !citations.is_empty() {
            questions.push(Question {
                criterion: criterion.id.clone(),
                citations: citations.clone(),
                earlier: earlier.clone(),
            });
            earlier.extend(citations);
        }
    }
    questions
}
