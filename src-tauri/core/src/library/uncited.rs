//! For a claim about "all" or "every": the callers and tools that it could be about, and does not cite.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::handle::AuditHandle;
use crate::cancel::Cancel;
use crate::formats::pattern;
use crate::scorecard::{Citation, ClaimId, Lines, prose};
use crate::snapshot::index::{EdgeKind, Extent, Id, Index, Spot};
use crate::snapshot::syntax::facts::{DeclarationKind, Span};
use crate::snapshot::syntax::line_bytes;

const MOST_FUNCTIONS: usize = 3;
const MOST_LISTED: usize = 30;

/// The agent's tools, or the calls of one function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct UncitedGroup {
    /// `None` for the tools.
    pub(crate) function: Option<String>,
    /// With those that the claim cites.
    pub(crate) total: usize,
    pub(crate) uncited: usize,
    /// The first of the uncited ones.
    pub(crate) listed: Vec<UncitedPlace>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub(crate) struct UncitedPlace {
    /// Of the tool, or of the function that makes the call. It is empty at the top of a file.
    pub name: String,
    pub file: String,
    pub line: u32,
}

impl AuditHandle<'_> {
    /// Empty unless the claim speaks of all of something. The first call builds the code index.
    pub fn uncited(self, claim: &ClaimId, cancel: &Cancel) -> Result<Vec<UncitedGroup>> {
        let queue = self.document()?.claim_queue(&self.library.method().rubric);
        let Some(step) = queue.into_iter().map(|queued| queued.step).find(|step| step.id == *claim) else {
            return Ok(Vec::new());
        };
        let text = prose::to_typed(&step.claim);
        let universal = universal_phrases(&text);
        if universal.is_empty() {
            return Ok(Vec::new());
        }
        let cited: Vec<&Citation> = step.evidence.iter().filter_map(|item| item.evidence.citation()).collect();
        let mut groups = Vec::new();
        if universal.iter().any(|phrase| pattern!(r"(?i)\b(?:tool|action)s?\b").is_match(phrase)) {
            let tools = self.tool_matrix(cancel)?.tools.into_iter().map(|tool| {
                let mut places = tool.effects.iter().map(|effect| &effect.place).chain([&tool.place]);
                let is_cited = places.any(|place| covers(&cited, &place.file, place.lines));
                (
                    UncitedPlace { name: tool.name.clone(), file: tool.place.file.clone(), line: tool.place.line },
                    is_cited,
                )
            });
            groups.push(group(None, tools.collect()));
        }
        let index = self.snapshot()?.index(cancel)?;
        let of_calls = functions_meant(&index, &cited, &text).into_iter().map(|id| calls_of(&index, id, &cited));
        // A function with one caller has no other way in.
        groups.extend(of_calls.filter(|calls| calls.total > 1 && calls.uncited > 0).take(MOST_FUNCTIONS));
        groups.retain(|group| group.uncited > 0);
        Ok(groups)
    }
}

/// Each "all" or "every", with the few words that say of what.
fn universal_phrases(text: &str) -> Vec<&str> {
    let phrases = pattern!(r"(?i)\b(?<idiom>at\s+)?(?:all|every(?:thing)?|always)\b(?:\s+[\w`'-]+){0,4}");
    let found = phrases.captures_iter(text).filter(|found| found.name("idiom").is_none());
    found.map(|found| found.get_match().as_str()).collect()
}

fn covers(cited: &[&Citation], file: &str, lines: Lines) -> bool {
    cited.iter().any(|citation| citation.lines.overlaps(lines) && citation.path().as_str() == file)
}

fn group(function: Option<String>, places: Vec<(UncitedPlace, bool)>) -> UncitedGroup {
    let total = places.len();
    let mut listed: Vec<_> = places.into_iter().filter(|(_, is_cited)| !is_cited).map(|(place, _)| place).collect();
    let uncited = listed.len();
    listed.truncate(MOST_LISTED);
    UncitedGroup { function, total, uncited, listed }
}

/// The likeliest first: those that the claim names, those that several of its citations call, and those that it cites
/// a part of.
fn functions_meant(index: &Index, cited: &[&Citation], text: &str) -> Vec<Id> {
    let (mut called, mut around) = (Vec::new(), Vec::new());
    for citation in cited {
        let Some(file) = index.file_at(&citation.path()) else { continue };
        let code = &index.parsed(file).code.text;
        let (first, last) = (line_bytes(code, citation.lines.first), line_bytes(code, citation.lines.last));
        let bytes = Span { start: first.start as u32, end: last.end as u32 };
        let edges = index.edges_from(Extent { file, bytes }).iter().filter(|edge| edge.kind == EdgeKind::Call);
        called.extend(distinct(edges.map(|edge| edge.to)));
        around.extend(index.around(Spot { file, offset: (first.end as u32).saturating_sub(1) }));
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let named = called.iter().chain(&around).filter(|&&id| words.contains(&index.name(id)));
    let shared = called.iter().filter(|&id| called.iter().filter(|&other| other == id).count() > 1);
    let all = named.chain(shared).chain(&around).copied();
    distinct(all.filter(|&id| index.declaration(id).kind == DeclarationKind::Function))
}

fn distinct(ids: impl Iterator<Item = Id>) -> Vec<Id> {
    let mut seen = Vec::new();
    for id in ids {
        if !seen.contains(&id) {
            seen.push(id);
        }
    }
    seen
}

/// Tests and examples are left out.
fn calls_of(index: &Index, function: Id, cited: &[&Citation]) -> UncitedGroup {
    let edges = index.edges_to(function).filter(|edge| edge.kind != EdgeKind::Use && !index.is_aside(edge.from));
    let mut places: Vec<_> = edges
        .map(|edge| {
            let file = index.file(edge.from.file);
            let line = file.parsed.line_at(edge.from.offset);
            let name = index.around(edge.from).map(|caller| index.full_name(caller)).unwrap_or_default();
            (UncitedPlace { name, file: file.path.clone(), line }, covers(cited, &file.path, Lines::single(line)))
        })
        .collect();
    places.dedup();
    group(Some(index.full_name(function)), places)
}
