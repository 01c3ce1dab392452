//! Carrying the `path:line` references in a card's prose.
//!
//! Prose has nowhere to record a commit, so a reference that does not hold is reworded to say it:
//! `web.py:104` becomes `web.py line 104 at 0dea799`. That stays true in any export, and is easy to find again.

use std::ops::Range;

use super::{CarriedCitation, Carry, FileLines};
use crate::formats::pattern;
use crate::scorecard::{Lines, Place, RepoPath, Scorecard};
use crate::verify::{ProseReference, find_references};
use crate::wording::short_commit;

/// A path, and what follows it.
pub(super) struct Wording {
    path: String,
    tail: String,
}

/// The label of a link is left out: the link says which commit it means.
fn find(text: &str) -> Vec<ProseReference> {
    let mut found = find_references(text);
    found.retain(|reference| !text[reference.lines_range.end..].trim_start_matches('`').starts_with("]("));
    found
}

/// From the path, or else from the colon or comma that stands for it.
fn span(reference: &ProseReference) -> Range<usize> {
    reference.path_range.as_ref().map_or(reference.lines_range.start - 1, |path| path.start)..reference.lines_range.end
}

/// Rewords each reference for which `reword` has an answer.
pub(super) fn rewrite(text: &mut String, mut reword: impl FnMut(&ProseReference) -> Option<Wording>) {
    let (mut rewritten, mut done) = (String::new(), 0);
    // The path that a bare `:12` would be read with at this point.
    let mut current = None;
    for reference in find(text) {
        let unchanged = format!(":{}", reference.lines);
        let Wording { path, tail } =
            reword(&reference).unwrap_or_else(|| Wording { path: reference.path.clone(), tail: unchanged.clone() });
        let span = span(&reference);
        let written = reference.path_range.clone().map(|range| &text[range]).filter(|_| path == reference.path);
        let is_bare = reference.path_range.is_none();
        rewritten += &text[done..span.start];
        match tail.strip_prefix(':').filter(|_| written.is_some() || (is_bare && current.as_ref() == Some(&path))) {
            Some(_) if tail == unchanged => rewritten += &text[span.clone()],
            Some(lines) => rewritten.extend([&text[span.start..reference.lines_range.start], lines]),
            None if is_bare && !text[span.start..].starts_with(':') => rewritten.extend([", ", &path, &tail]),
            None => rewritten.extend([written.unwrap_or(&path), &tail]),
        }
        (current, done) = (tail.starts_with(':').then_some(path), span.end);
    }
    *text = rewritten + &text[done..];
}

/// A short form of the path is kept as long as it names the file.
pub(super) fn pointing(written: &str, from: &FileLines, to: &FileLines) -> Wording {
    let path = if from.file == to.file { written } else { &to.file };
    Wording { path: path.to_owned(), tail: format!(":{}", to.lines) }
}

pub(super) fn left_behind(written: &str, carried: &CarriedCitation) -> Wording {
    Wording { path: written.to_owned(), tail: stale_tail(carried) }
}

fn stale_tail(carried: &CarriedCitation) -> String {
    let Lines { first, last } = carried.old.lines;
    format!(
        " line{} {} at {}",
        if first == last { "" } else { "s" },
        carried.old.lines,
        short_commit(&carried.old_commit)
    )
}

/// The text with a mark for each reference, carried or left behind, to compare what two wordings say.
pub(crate) fn masked(text: &str) -> String {
    let mut masked = text.to_owned();
    find(text).iter().rev().for_each(|reference| masked.replace_range(span(reference), "§"));
    let masked = pattern!(r"[^\s(`]+ lines? [0-9-]+ at [0-9a-f]{7}\b").replace_all(&masked, "§");
    pattern!("§(?:, )?").replace_all(&masked, "§").into_owned()
}

fn names(written: &str, file: &str) -> bool {
    RepoPath::new(written.trim_start_matches(".../")).is_end_of(file)
}

pub(super) fn refers_to(text: &str, at: &FileLines) -> bool {
    text.contains(&format!(":{}", at.lines.first))
        && find(text).iter().any(|mention| mention.lines == at.lines && names(&mention.path, &at.file))
}

/// Where a text has a citation's reference in its reworded form: the path as written, and the whole span.
fn stale_spans(text: &str, carried: &CarriedCitation) -> Vec<(String, Range<usize>)> {
    let tail = stale_tail(carried);
    let spans = text.match_indices(&tail).filter_map(|(end, _)| {
        let start = text[..end].rfind([' ', '`']).map_or(0, |space| space + 1);
        let starts =
            (start..end).filter(|&at| at == start || text.get(..at).is_some_and(|it| it.ends_with(['(', '['])));
        let mut paths = starts.map(|start| (&text[start..end], start));
        let (path, start) = paths.find(|(path, _)| carried.mentions.contains(&path.replace('\\', "")))?;
        Some((path.to_owned(), start..end + tail.len()))
    });
    spans.collect()
}

/// Every prose field that is not empty.
pub(super) fn prose_of(card: &Scorecard) -> Vec<(Place, String)> {
    let mut prose = Vec::new();
    card.clone().for_each_prose(|place, text| prose.extend((!text.is_empty()).then(|| (place.clone(), text.clone()))));
    prose
}

/// The fields of the new card that refer to a step, and whether any still does so by the old commit's lines.
pub(super) fn in_prose<'a>(carry: &Carry, id: &str, prose: &'a [(Place, String)]) -> (Vec<&'a (Place, String)>, bool) {
    let Some(carried) = carry.citations.get(id).filter(|carried| !carried.mentions.is_empty()) else {
        return (Vec::new(), false);
    };
    let is_stale = |text: &str| !stale_spans(text, carried).is_empty();
    let refers = |text: &str| carry.place_of(id).is_some_and(|at| refers_to(text, at)) || is_stale(text);
    let fields: Vec<_> = prose.iter().filter(|(_, text)| refers(text)).collect();
    let any_stale = fields.iter().any(|(_, text)| is_stale(text));
    (fields, any_stale)
}

/// The places of the old card that refer to a step.
pub(super) fn in_old_prose<'a>(
    carry: &'a Carry,
    id: &str,
    prose: &'a [(Place, String)],
) -> impl Iterator<Item = &'a Place> {
    let carried = carry.citations.get(id).filter(|carried| !carried.mentions.is_empty());
    prose.iter().filter(move |(_, text)| carried.is_some_and(|it| refers_to(text, &it.old))).map(|(place, _)| place)
}

/// Points a step's references at `target`. Without one they go back to naming the old commit, since a reference
/// cannot be cut out of a sentence.
pub(super) fn repoint(card: &mut Scorecard, carry: &Carry, id: &str, target: Option<&FileLines>) {
    let carried = &carry.citations[id];
    let Some(written) = carried.mentions.first() else { return };
    card.for_each_prose(|_, text| {
        if let Some(at) = carry.place_of(id) {
            rewrite(text, |mention| {
                (mention.lines == at.lines && names(&mention.path, &at.file)).then(|| match target {
                    Some(target) => pointing(&mention.path, at, target),
                    None => left_behind(written, carried),
                })
            });
        }
        let Some(target) = target else { return };
        for (written, span) in stale_spans(text, carried).into_iter().rev() {
            let Wording { path, tail } = pointing(&written, &carried.old, target);
            text.replace_range(span, &(path + &tail));
        }
    });
}
