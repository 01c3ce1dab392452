//! Prose that a re-audit's new commit may have made untrue: the note on a search that has another count, and any
//! mention of a file that is gone.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Document;
use crate::fingerprint::fingerprint_of;
use crate::formats::pattern;
use crate::reaudit::without_references;
use crate::scorecard::{Evidence, Place, RepoPath, Scorecard, prose};
use crate::snapshot::Snapshot;
use crate::wording::counted;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProseMark {
    #[serde(flatten)]
    pub cause: Cause,
    pub is_reviewed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub(crate) enum Cause {
    /// `note` is a fingerprint of the search and its note, since either may be made private.
    Count { note: String, written_for: u64 },
    /// As the prose writes it.
    File { name: String },
}

/// A step in the queue of a re-audit.
#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ProseStep {
    pub id: String,
    pub title: String,
    /// Why the texts may be untrue, in a few words.
    pub change: String,
    /// Those that are still as they were, as typed.
    pub texts: Vec<StaleText>,
    pub is_open: bool,
    /// The step of the search, or of a citation in the file, which shows what has changed.
    pub beside: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub(crate) struct StaleText {
    pub place: Place,
    pub text: String,
}

impl ProseMark {
    pub fn id(&self) -> String {
        format!("prose:{}", fingerprint_of(&self.cause))
    }
}

impl Document {
    /// For a re-audit that has just been made from `source`. What that one left unreviewed is marked again.
    pub fn mark_stale_prose(&mut self, source: &Document, old: Option<&Snapshot>, new: &Snapshot) {
        let is_in_new = |name: &str| new.entries().iter().any(|entry| names(name, &entry.path));
        let unreviewed = source.extras.stale_prose.iter().filter(|mark| !mark.is_reviewed);
        let mut causes: Vec<Cause> = unreviewed.map(|mark| mark.cause.clone()).collect();
        causes.retain(|cause| !matches!(cause, Cause::File { name } if is_in_new(name)));

        for (.., item) in self.card().evidence() {
            let Some((search, note)) = item.search().zip(note_key(item)) else { continue };
            let is_marked = causes.iter().any(|it| matches!(it, Cause::Count { note: known, .. } if *known == note));
            if !is_marked && self.count_now(item) != Some(search.hits) {
                causes.push(Cause::Count { note, written_for: search.hits });
            }
        }

        // Without the old commit, only the files that the card cites are known to have been there.
        let mut removed: Vec<String> = match old {
            Some(old) => old.entries().iter().map(|entry| entry.path.clone()).collect(),
            None => source.card().evidence().filter_map(|(.., item)| Some(item.citation()?.path().into())).collect(),
        };
        removed.retain(|path| new.entry(path).is_none());
        for name in file_names_of(self.card()) {
            let has_vanished = removed.iter().any(|path| names(&name, path)) && !is_in_new(&name);
            let cause = Cause::File { name };
            if has_vanished && !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes.retain(|cause| !self.texts_outdated_by(cause).is_empty());
        self.extras.stale_prose = causes.into_iter().map(|cause| ProseMark { cause, is_reviewed: false }).collect();
    }

    /// Empty unless the audit is a re-audit.
    pub fn prose_steps(&self) -> Vec<ProseStep> {
        let step = |mark: &ProseMark| {
            let (title, change) = match &mark.cause {
                Cause::File { name } => (format!("Text about {name}"), "that file is gone".to_owned()),
                Cause::Count { note, written_for } => {
                    let hits = counted(*written_for as usize, "hit");
                    let now = self.searches_noted(note).find_map(|(_, item)| self.count_now(item));
                    let now = now.map_or(String::new(), |count| format!(", and the search now has {count}"));
                    ("Note on a search".to_owned(), format!("written for {hits}{now}"))
                }
            };
            let texts = self.texts_outdated_by(&mark.cause);
            let is_open = !mark.is_reviewed && !texts.is_empty();
            ProseStep { id: mark.id(), title, change, texts, is_open, beside: self.step_showing(&mark.cause) }
        };
        self.extras.stale_prose.iter().map(step).collect()
    }

    pub(super) fn names_vanished_file(&self, text: &str) -> bool {
        let written = file_names_in(text);
        self.extras.stale_prose.iter().any(|mark| matches!(&mark.cause, Cause::File { name } if written.contains(name)))
    }

    /// A mark may be about evidence that has been made private. Even a search's fingerprint would confirm a guess.
    pub(super) fn forget_marks_of_hidden_prose(&mut self) {
        if self.extras.stale_prose.is_empty() {
            return;
        }
        let cards = || self.origin().into_iter().chain([self.card()]);
        let written: BTreeSet<_> = cards().flat_map(file_names_of).collect();
        let noted: BTreeSet<_> = cards().flat_map(|card| card.evidence()).filter_map(|(.., it)| note_key(it)).collect();
        self.extras.stale_prose.retain(|mark| match &mark.cause {
            Cause::File { name } => written.contains(name),
            Cause::Count { note, .. } => noted.contains(note),
        });
    }

    fn step_showing(&self, cause: &Cause) -> Option<String> {
        let carry = self.audit.carry.as_ref()?;
        match cause {
            Cause::Count { note, .. } => {
                let mut noted = carry.old_card.evidence().filter(|(.., item)| note_key(item).as_ref() == Some(note));
                noted.next().map(|(.., item)| carry.step_of(item)).filter(|id| carry.searches.contains_key(id))
            }
            Cause::File { name } => {
                carry.citations.iter().find(|(_, carried)| names(name, &carried.old.file)).map(|(id, _)| id.clone())
            }
        }
    }

    fn texts_outdated_by(&self, cause: &Cause) -> Vec<StaleText> {
        let mut texts = Vec::new();
        let mut add = |place: &Place, text: &str| {
            let found = StaleText { place: place.clone(), text: prose::to_typed(text) };
            if !texts.contains(&found) {
                texts.push(found);
            }
        };
        match cause {
            Cause::Count { note, .. } => self.searches_noted(note).for_each(|(place, item)| add(&place, item.note())),
            Cause::File { name } => self.card().clone().for_each_prose(|place, text| {
                // The log may well tell what was true at an earlier commit.
                if !matches!(place, Place::Log { .. }) && file_names_in(text).contains(name) {
                    add(place, text);
                }
            }),
        }
        texts
    }

    fn searches_noted<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (Place, &'a Evidence)> {
        let all = self.card().evidence().map(|(place, _, item)| (place, item));
        all.filter(move |(_, item)| note_key(item).is_some_and(|own| own == key))
    }

    /// The card keeps a search's old count until the new one is accepted.
    fn count_now(&self, item: &Evidence) -> Option<u64> {
        let carried = self.audit.carry.as_ref().and_then(|carry| carry.searches.get(&carry.step_of(item)));
        carried.and_then(|search| search.new_hits).or(item.search().map(|search| search.hits))
    }
}

fn note_key(item: &Evidence) -> Option<String> {
    let search = item.search().filter(|search| !search.note.trim().is_empty())?;
    Some(fingerprint_of(&(&search.search, without_references(&search.note))))
}

fn names(written: &str, path: &str) -> bool {
    path.ends_with(written) && RepoPath::new(written).is_end_of(path)
}

/// Whatever has the shape of a file's name or path.
fn file_names_in(markdown: &str) -> BTreeSet<String> {
    let shape = pattern!(r"(?:\.?[\w@+-][\w.@+-]*/)*(?:[\w.@+-]*\.[A-Za-z]\w*|[A-Z][a-z]+file\b)");
    shape.find_iter(&markdown.replace('\\', "")).map(|found| found.as_str().to_owned()).collect()
}

fn file_names_of(card: &Scorecard) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    card.clone().for_each_prose(|_, text| all.extend(file_names_in(text)));
    all
}
