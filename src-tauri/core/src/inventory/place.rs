//! Places in the code, and paths of calls between them, as the inventory shows and cites them.

use serde::Serialize;
use ts_rs::TS;

use crate::scorecard::Lines;
use crate::secrets::masked;
use crate::snapshot::index::{EdgeKind, Id, Index, Spot};
use crate::snapshot::syntax::facts::{Branch, BranchKind};
use crate::snapshot::syntax::{Parsed, line_bytes};

const LONGEST_CODE: usize = 200;
const LONGEST_CONDITION: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CodePlace {
    pub file: String,
    pub line: u32,
    /// What citing it would cite.
    pub lines: Lines,
    /// The text of `line`, trimmed.
    pub code: String,
}

/// One line of a path, from the caller's side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct PathStep {
    #[serde(flatten)]
    pub place: CodePlace,
    /// The function that holds the line.
    pub within: Option<String>,
    pub link: CallLink,
    /// What decides whether the line runs, as it is written.
    pub condition: Option<String>,
}

/// The same path, with a step for each condition on it, so that citing the path cites those too.
pub(super) fn with_conditions(index: &Index, path: Vec<PathStep>) -> Vec<PathStep> {
    let deciding = |step: &PathStep| {
        let file = index.file_at(&step.place.file).filter(|_| step.condition.is_some())?;
        let (parsed, line) = (index.parsed(file), line_bytes(&index.parsed(file).code.text, step.place.line));
        let branch = parsed.deciding_branch(line.end as u32 - 1).filter(|it| it.kind != BranchKind::Handler)?;
        let lines = parsed.lines(branch.condition);
        let place = CodePlace { lines, ..CodePlace::at(index, Spot { file, offset: branch.condition.start }) };
        (place.line < step.place.line).then(|| PathStep {
            place,
            within: step.within.clone(),
            link: CallLink::Decides,
            condition: None,
        })
    };
    path.into_iter().flat_map(|step| deciding(&step).into_iter().chain([step])).collect()
}

/// How a line leads on to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CallLink {
    /// It declares the tool or the function.
    Declares,
    /// It is the condition under which the next runs.
    Decides,
    Calls,
    /// It calls a base's or an interface's method, for which the next may run.
    Dispatches,
    /// It hands the function on.
    Passes,
    /// Only the name of what it calls fits.
    Guess,
}

impl From<EdgeKind> for CallLink {
    fn from(kind: EdgeKind) -> Self {
        match kind {
            EdgeKind::Call => Self::Calls,
            EdgeKind::Implementation => Self::Dispatches,
            EdgeKind::Reference | EdgeKind::Use => Self::Passes,
            EdgeKind::Guess => Self::Guess,
        }
    }
}

/// On one line, and no longer than `most` characters.
pub(super) fn shortened(code: &str, most: usize) -> String {
    let words: Vec<_> = code.split_whitespace().take(most).collect();
    let line = words.join(" ");
    if line.chars().count() <= most { line } else { line.chars().take(most - 1).chain(['…']).collect() }
}

impl CodePlace {
    pub(super) fn on_line(path: &str, parsed: &Parsed, line: u32) -> Self {
        let (text, bytes) = (&parsed.code.text, line_bytes(&parsed.code.text, line));
        let code = parsed.text(&bytes);
        let lines = parsed.structure.statement_at(text, bytes.end - code.trim_start().len());
        Self { file: path.to_owned(), line, lines, code: shortened(code, LONGEST_CODE) }
    }

    pub(super) fn at(index: &Index, spot: Spot) -> Self {
        let file = index.file(spot.file);
        Self::on_line(&file.path, &file.parsed, file.parsed.line_at(spot.offset))
    }
}

impl PathStep {
    pub(super) fn at(index: &Index, spot: Spot, link: CallLink) -> Self {
        let parsed = index.parsed(spot.file);
        Self {
            place: CodePlace::at(index, spot),
            within: index.around(spot).map(|around| index.full_name(around)),
            link,
            condition: parsed.deciding_branch(spot.offset).map(|branch| condition(parsed, branch, spot.offset)),
        }
    }

    pub(super) fn declaring(index: &Index, id: Id) -> Self {
        Self {
            within: Some(index.full_name(id)),
            condition: None,
            ..Self::at(index, index.spot(id), CallLink::Declares)
        }
    }
}

/// As in "if a", "unless a" or "in case a", for the code at `offset`.
pub(super) fn condition(parsed: &Parsed, branch: &Branch, offset: u32) -> String {
    let word = match branch.kind {
        BranchKind::Handler => return "on an error".to_owned(),
        BranchKind::Switch | BranchKind::Case => "in case",
        _ if offset >= branch.otherwise => "unless",
        _ => "if",
    };
    // Masked first, since a secret that is cut short is no longer known for one.
    format!("{word} `{}`", shortened(&masked(parsed.text(branch.condition)).replace('`', "'"), LONGEST_CONDITION))
}
