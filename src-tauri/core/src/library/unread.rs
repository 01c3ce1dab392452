//! The files that seem to matter and that the reviewer has not read.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::audit::Document;
use crate::cancel::Cancel;
use crate::rubric::Rubric;

/// About what a reviewer sees of each criterion's suggestions without scrolling.
const SUGGESTIONS_COUNTED: usize = 10;
/// More would not make one readable limitation.
const MOST_LISTED: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct UnreadFile {
    pub file: String,
    /// How many of the criteria's first suggestions are in it.
    pub suggestions: usize,
    /// How many tools are declared in it, or have an effect there.
    pub tools: usize,
}

impl AuditHandle<'_> {
    /// Files in scope that are neither marked as read nor cited, those that are pointed at most first.
    pub fn unread_files(self, cancel: &Cancel) -> Result<Vec<UnreadFile>> {
        let (document, method, snapshot) = (self.document()?, self.library.method(), self.snapshot()?);
        let sheet = &document.audit.sheet;
        let mut by_path = BTreeMap::<String, UnreadFile>::new();
        for criterion in &sheet.card.criteria {
            let suggested = self.suggestions_given(sheet, &criterion.id, SUGGESTIONS_COUNTED, cancel)?;
            for suggestion in suggested.into_iter().filter(|suggestion| !suggestion.intent) {
                by_path.entry(suggestion.file).or_default().suggestions += 1;
            }
        }
        let matrix = self.tool_matrix(cancel)?;
        for tool in matrix.tools.iter().chain(&matrix.adapters) {
            let places = tool.effects.iter().map(|effect| &effect.place).chain([&tool.place]);
            for file in places.map(|place| &place.file).collect::<BTreeSet<_>>() {
                by_path.entry(file.clone()).or_default().tools += 1;
            }
        }

        let (examined, scope) = (examined_files(&method.rubric, &document), sheet.effective_scope());
        let is_under = |folder: &String, file: &str| {
            folder == file || snapshot.entries_under(folder).iter().any(|entry| entry.path == file)
        };
        let is_in_scope = |file: &str| scope.is_empty() || scope.iter().any(|folder| is_under(folder, file));
        by_path.retain(|file, _| !examined.contains(file) && is_in_scope(file));
        let mut unread: Vec<_> = by_path.into_iter().map(|(file, counts)| UnreadFile { file, ..counts }).collect();
        unread.sort_by_key(|unread| std::cmp::Reverse(unread.suggestions + unread.tools));
        unread.truncate(MOST_LISTED);
        Ok(unread)
    }
}

fn examined_files(rubric: &Rubric, document: &Document) -> BTreeSet<String> {
    let private = document.audit.sheet.private.iter().flat_map(|note| &note.evidence);
    let evidence = document.evidence_lists(rubric).flat_map(|(_, list)| list).chain(private);
    let cited = evidence.filter_map(|item| Some(item.citation()?.path().into()));
    cited.chain(document.extras.read_files.iter().map(|read| read.file.clone())).collect()
}
