//! Finding a scanner's paths among a commit's files.
//!
//! A scanner ran in some folder of some machine, so only the endings agree. All paths of a run differ from the
//! commit's in the same way, so the difference that fits most of them settles which file is meant.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use serde::Serialize;
use ts_rs::TS;

use super::ScanLead;
use crate::snapshot::{Snapshot, name_of};

const MOST_CANDIDATES: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum LeadPlace {
    Found {
        file: String,
    },
    /// The file is shorter than the scanner says.
    PastTheEnd {
        file: String,
    },
    /// Several files fit, or one that lies elsewhere than the run's other files.
    Unsure {
        files: Vec<String>,
    },
    Missing,
    /// The scanner names no file, or the audit has no code.
    Unknown,
}

/// What is left of the scanner's path and of the commit's, without the ending that they share.
type Difference<'a> = (&'a str, &'a str);

type FilesByName<'a> = HashMap<&'a str, Vec<&'a str>>;

/// One for each lead.
pub(crate) fn places(leads: &[ScanLead], snapshot: &Snapshot) -> Vec<LeadPlace> {
    let mut files = FilesByName::new();
    for entry in snapshot.entries() {
        files.entry(name_of(&entry.path)).or_default().push(&entry.path);
    }
    let mut paths_by_run = HashMap::<usize, BTreeSet<&str>>::new();
    for lead in leads {
        paths_by_run.entry(lead.run).or_default().extend(lead.path.as_deref());
    }
    let matched: HashMap<_, _> = paths_by_run.iter().map(|(run, paths)| (*run, match_run(paths, &files))).collect();
    let place = |lead: &ScanLead| match lead.path.as_deref().map(|path| matched[&lead.run][path].clone()) {
        Some(LeadPlace::Found { file }) if is_past_the_end(lead, &file, snapshot) => LeadPlace::PastTheEnd { file },
        other => other.unwrap_or(LeadPlace::Unknown),
    };
    leads.iter().map(place).collect()
}

fn is_past_the_end(lead: &ScanLead, file: &str, snapshot: &Snapshot) -> bool {
    lead.lines.is_some_and(|lines| snapshot.text(file).is_ok_and(|text| lines.last > text.line_count()))
}

fn match_run<'a>(paths: &BTreeSet<&'a str>, files: &FilesByName<'a>) -> HashMap<&'a str, LeadPlace> {
    let namesakes =
        |path: &'a str| files.get(name_of(path)).into_iter().flatten().map(move |&file| (file, difference(path, file)));
    let mut votes = HashMap::<Difference<'_>, usize>::new();
    for (_, difference) in paths.iter().flat_map(|path| namesakes(path)) {
        *votes.entry(difference).or_default() += 1;
    }
    let most_votes = votes.values().copied().max().unwrap_or_default();
    let is_usual = |difference: &Difference<'_>| votes[difference] == most_votes;
    // Where both paths go on, one shared name alone says nothing.
    let is_possible = |it: &Difference<'_>| it.0.is_empty() || it.1.is_empty() || (is_usual(it) && most_votes > 1);
    let rank = |it: &Difference<'_>| (Reverse(votes[it]), it.0.len(), !it.1.is_empty());

    let place = |path: &'a str| {
        let mut candidates: Vec<_> = namesakes(path).filter(|(_, difference)| is_possible(difference)).collect();
        let Some(best) = candidates.iter().map(|(_, difference)| rank(difference)).min() else {
            return LeadPlace::Missing;
        };
        candidates.retain(|(_, difference)| rank(difference) == best);
        match candidates[..] {
            [(file, difference)] if is_usual(&difference) || file == path => LeadPlace::Found { file: file.into() },
            _ => LeadPlace::Unsure { files: candidates.iter().take(MOST_CANDIDATES).map(|it| it.0.into()).collect() },
        }
    };
    paths.iter().map(|&path| (path, place(path))).collect()
}

fn difference<'a>(path: &'a str, file: &'a str) -> Difference<'a> {
    let shared = path.rsplit('/').zip(file.rsplit('/')).take_while(|(a, b)| a == b);
    let length: usize = shared.map(|(name, _)| name.len() + 1).sum();
    (&path[..path.len().saturating_sub(length)], &file[..file.len().saturating_sub(length)])
}
