//! Reading and searching an audit's code.

use anyhow::Result;
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::scorecard::Lines;
use crate::snapshot::highlight::{Run, highlight};
use crate::snapshot::search::{Found, Query, SearchForm};
use crate::snapshot::syntax::Symbol;
use crate::snapshot::{BlamedLines, Encoding, EntryKind, name_of};

/// The rest of a longer line is left out of a [`FileView`] on its own. It is still searched, and can be cited.
const LONGEST_SHOWN_LINE: usize = 5000;
const LINES_COLOURED_FIRST: usize = 100;
const LINES_COLOURED_AT_ONCE: usize = 1000;
const FILES_FOUND: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct TreeItem {
    pub path: String,
    /// `None` for a folder.
    pub kind: Option<EntryKind>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct FileView {
    pub path: String,
    pub lines: Vec<String>,
    pub encoding: Encoding,
    /// Why there are no lines. It reads on from the path.
    pub unreadable: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ShownFile {
    #[serde(flatten)]
    pub view: FileView,
    /// Exact, where [`FileView::encoding`] says only that it is none of Unicode's.
    pub encoding_name: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct SearchResult {
    pub command: String,
    pub scope: String,
    pub found: Found,
}

impl AuditHandle<'_> {
    /// What a folder holds: its folders, then its files.
    pub fn folder(self, folder: &str) -> Result<Vec<TreeItem>> {
        let snapshot = self.snapshot()?;
        let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
        let mut rest = snapshot.entries_under(folder);
        let mut items = Vec::new();
        while let Some(entry) = rest.first() {
            let inner = entry.path[start..].find('/').map(|end| &entry.path[..start + end]);
            items.push(TreeItem {
                path: inner.unwrap_or(&entry.path).to_owned(),
                kind: inner.is_none().then_some(entry.kind),
            });
            rest = &rest[inner.map_or(1, |inner| snapshot.entries_under(inner).len())..];
        }
        items.sort_by_cached_key(|item| (item.kind.is_some(), item.path.to_lowercase()));
        Ok(items)
    }

    /// The paths that fit a fuzzy query, best first.
    pub fn find_files(self, query: &str) -> Result<Vec<String>> {
        let snapshot = self.snapshot()?;
        let pattern = Pattern::parse(&query.replace('\\', "/"), CaseMatching::Ignore, Normalization::Smart);
        let new_matcher = || (Matcher::new(Config::DEFAULT.match_paths()), Vec::new());
        let scored = snapshot.entries().par_iter().map_init(new_matcher, |(matcher, buffer), entry| {
            let mut score = |text: &str| pattern.score(Utf32Str::new(text, buffer), matcher);
            let whole = score(&entry.path)?;
            let in_name = score(name_of(&entry.path)).unwrap_or(0);
            Some((std::cmp::Reverse(whole + in_name), entry.path.len(), entry.path.as_str()))
        });
        let mut scored: Vec<_> = scored.flatten().collect();
        scored.par_sort_unstable();
        Ok(scored.into_iter().take(FILES_FOUND).map(|(.., path)| path.to_owned()).collect())
    }

    pub(crate) fn file(self, path: &str) -> Result<FileView> {
        let mut view = self.shown_file(path)?.view;
        for line in view.lines.iter_mut().filter(|line| line.len() > LONGEST_SHOWN_LINE) {
            let end = line.floor_char_boundary(LONGEST_SHOWN_LINE);
            *line = format!("{} … and {} more bytes", &line[..end], line.len() - end);
        }
        Ok(view)
    }

    /// Every line is whole, so that it can be searched and copied in the window.
    pub fn shown_file(self, path: &str) -> Result<ShownFile> {
        let text = self.snapshot()?.text(path);
        let encoding_name = text.as_ref().map_or("UTF-8", |text| text.encoding_name());
        let view = FileView {
            path: path.to_owned(),
            lines: text.iter().flat_map(|text| text.lines().map(str::to_owned)).collect(),
            encoding: text.as_ref().map_or(Encoding::Utf8, |text| text.encoding()),
            unreadable: text.err().map(|why| why.to_string()),
        };
        Ok(ShownFile { view, encoding_name })
    }

    /// Hands over the colours in parts as they are ready, each with the index of its first line.
    pub fn highlight(self, path: &str, cancel: &Cancel, mut deliver: impl FnMut(usize, Vec<Vec<Run>>)) -> Result<()> {
        let Ok(text) = self.snapshot()?.text(path) else { return Ok(()) };
        let mut lines = highlight(path, &text);
        let mut done = 0;
        while done < text.line_count() as usize {
            cancel.check()?;
            let part: Vec<_> = lines.by_ref().take(done.clamp(LINES_COLOURED_FIRST, LINES_COLOURED_AT_ONCE)).collect();
            let start = done;
            done += part.len();
            deliver(start, part);
        }
        Ok(())
    }

    pub fn outline(self, path: &str) -> Result<Vec<Symbol>> {
        Ok(self.snapshot()?.parsed(path).map(|parsed| parsed.structure.symbols.clone()).unwrap_or_default())
    }

    /// The text of some lines, or `None` if the commit does not have them.
    pub fn excerpt(self, path: &str, lines: Lines) -> Result<Option<String>> {
        Ok(self.snapshot()?.text(path).ok().and_then(|text| Some(text.slice(lines)?.to_owned())))
    }

    pub fn blame(self, path: &str, lines: Lines, cancel: &Cancel) -> Result<Vec<BlamedLines>> {
        self.snapshot()?.blame(path, lines, cancel)
    }

    pub fn permalink(self, path: &str, lines: Lines) -> Result<String> {
        let snapshot = self.snapshot()?;
        snapshot.cite(path, lines)?;
        self.document()?.card().permalink(&snapshot.commit().id, path, lines).ok_or_else(|| {
            refuse(
                "no form of link is known for this repository's host",
                "Check the repository URL and the kind of host in the report's header.",
            )
        })
    }

    /// Makes later searches fast, and builds the code index. It is slow itself.
    pub fn preload(self, cancel: &Cancel) -> Result<()> {
        let snapshot = self.snapshot()?;
        snapshot.preload(cancel)?;
        Ok(snapshot.index(cancel).map(drop)?)
    }

    pub fn search(self, form: &SearchForm, cancel: &Cancel) -> Result<SearchResult> {
        let (command, scope) = (form.command()?, form.recorded_scope()?);
        let found = self.snapshot()?.search(&Query::parse(&command, &scope)?, cancel)?;
        Ok(SearchResult { command, scope, found })
    }
}
