//! One level of a tree of callers or callees.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Anchor;
use super::effects::{EffectKind, act_of};
use super::place::{CallLink, PathStep};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::scorecard::RepoPath;
use crate::snapshot::Snapshot;
use crate::snapshot::index::{Edge, EdgeKind, Id, Index, Resolution, Spot};
use crate::snapshot::syntax::facts::{DeclarationKind, Usage};
use crate::snapshot::syntax::line_bytes;

const MOST_ROWS: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum CallDirection {
    Callers,
    Callees,
}

/// Why a function may never run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Disuse {
    /// Nothing in this repository names it. A library's user or a look-up by name still may.
    NoCaller,
    OnlyTests,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ChainFunction {
    pub anchor: Anchor,
    /// With its class.
    pub full_name: String,
    pub disuse: Option<Disuse>,
    /// Whether the tree goes on below it.
    pub has_more: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ChainRow {
    /// The line that makes the call.
    pub step: PathStep,
    /// The caller or the callee. `None` at the top of a file, and outside this repository.
    pub function: Option<ChainFunction>,
    /// For a call that leaves the program.
    pub effect: Option<EffectKind>,
    /// In a test, an example or vendored code.
    pub is_aside: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ChainLevel {
    pub function: ChainFunction,
    pub declaration: PathStep,
    pub rows: Vec<ChainRow>,
    pub truncated: bool,
}

impl ChainLevel {
    /// `at` is a function's name where it is declared or called. If it is none, the function around that line is meant.
    pub fn of(snapshot: &Snapshot, at: &Anchor, direction: CallDirection, cancel: &Cancel) -> Result<Self> {
        let index = &*snapshot.index(cancel)?;
        let id = function_at(index, at)?;
        let mut rows = match direction {
            CallDirection::Callers => caller_rows(index, id),
            CallDirection::Callees => callee_rows(index, id),
        };
        let truncated = rows.len() > MOST_ROWS;
        rows.truncate(MOST_ROWS);
        Ok(Self {
            function: described(index, id, direction),
            declaration: PathStep::declaring(index, id),
            rows,
            truncated,
        })
    }
}

impl Anchor {
    /// `written` is a file and a function in it, such as `agent/gate.py:approve` or `agent/gate.py:Gate.ask`.
    pub fn named(snapshot: &Snapshot, written: &str, cancel: &Cancel) -> Result<Self> {
        let remedy = "Write a file from the repository's root and a function in it, such as agent/gate.py:approve.";
        let (path, full_name) =
            written.rsplit_once(':').ok_or_else(|| refuse(format!("\"{written}\" names no file"), remedy))?;
        let (index, path) = (&*snapshot.index(cancel)?, RepoPath::typed(path));
        let file =
            index.file_at(&path).ok_or_else(|| refuse(format!("{path} is no file of code at this commit"), remedy))?;
        let name = full_name.rsplit('.').next().unwrap_or_default();
        let declared = index.namesakes(name).iter().find(|&&id| id.file == file && index.full_name(id) == full_name);
        let unplaced = Self { name: name.to_owned(), file: path.to_string(), line: 0 };
        let spot = declared.map(|&id| index.spot(id)).or_else(|| unplaced.spot(index));
        let spot = spot.ok_or_else(|| refuse(format!("{path} has no `{full_name}`"), remedy))?;
        Self { line: index.parsed(file).line_at(spot.offset), ..unplaced }.resolved(snapshot, cancel)
    }

    /// The declaration that this name means where it stands. A dependency's function is given as it is.
    pub fn resolved(&self, snapshot: &Snapshot, cancel: &Cancel) -> Result<Self> {
        let index = &*snapshot.index(cancel)?;
        let is_called =
            |spot: &Spot| index.parsed(spot.file).mention_at(spot.offset).is_some_and(|it| it.usage == Usage::Called);
        match self.spot(index).filter(is_called).map(|spot| index.resolve_callee(spot)) {
            Some(Resolution::Outside(_) | Resolution::Unknown) => Ok(self.clone()),
            _ => Ok(Self::of(index, function_at(index, self)?)),
        }
    }
}

fn function_at(index: &Index, at: &Anchor) -> Result<Id> {
    use DeclarationKind::{Class, Function, Variable};
    let named = match at.spot(index).map(|spot| index.resolve_callee(spot)) {
        Some(Resolution::Declared(id)) => Some(id),
        Some(Resolution::Guess(ids)) if ids.len() == 1 => Some(ids[0]),
        Some(Resolution::Guess(ids)) => {
            let cause = format!("`{}` could be any of {} declarations", at.name, ids.len());
            return Err(refuse(cause, "Go to its definition, choose one, and ask there."));
        }
        Some(Resolution::Outside(name)) => {
            return Err(refuse(
                format!("`{name}` is outside this repository"),
                "Its references show where it is called.",
            ));
        }
        _ => None,
    };
    let around = || {
        let file = index.file_at(&at.file)?;
        index.around(Spot {
            file,
            offset: (line_bytes(&index.parsed(file).code.text, at.line).end as u32).saturating_sub(1),
        })
    };
    let function =
        named.filter(|&id| matches!(index.declaration(id).kind, Function | Class | Variable)).or_else(around);
    function.ok_or_else(|| {
        refuse(
            format!("no function was found at {}:{}", at.file, at.line),
            "Choose a function's name, or a line inside one.",
        )
    })
}

fn callers(index: &Index, id: Id) -> impl Iterator<Item = &Edge> {
    let is_function = index.declaration(id).kind == DeclarationKind::Function;
    index.edges_to(id).filter(move |edge| !is_function || edge.kind != EdgeKind::Use)
}

fn callees(index: &Index, id: Id) -> impl Iterator<Item = &Edge> {
    index.edges_from(index.extent(id)).iter().filter(|edge| edge.kind != EdgeKind::Use)
}

fn caller_rows(index: &Index, id: Id) -> Vec<ChainRow> {
    let mut edges: Vec<_> = callers(index, id).collect();
    edges.sort_by_key(|edge| (index.is_aside(edge.from), edge.kind == EdgeKind::Guess));
    let row = |edge: &Edge| ChainRow {
        step: PathStep::at(index, edge.from, edge.kind.into()),
        function: index.around(edge.from).map(|caller| described(index, caller, CallDirection::Callers)),
        effect: None,
        is_aside: index.is_aside(edge.from),
    };
    edges.into_iter().take(MOST_ROWS + 1).map(row).collect()
}

/// The project's own functions, and the calls that leave the program. Other calls into dependencies are left out.
fn callee_rows(index: &Index, id: Id) -> Vec<ChainRow> {
    let own = callees(index, id).take(MOST_ROWS + 1).map(|edge| ChainRow {
        step: PathStep::at(index, edge.from, edge.kind.into()),
        function: Some(described(index, edge.to, CallDirection::Callees)),
        effect: None,
        is_aside: index.is_aside(index.spot(edge.to)),
    });
    let calls = index.parsed(id.file).calls_in(index.declaration(id).bytes).iter();
    let leaving = calls.filter_map(|call| act_of(index, id.file, call)).map(|act| ChainRow {
        step: PathStep::at(index, act.spot, if act.is_guess { CallLink::Guess } else { CallLink::Calls }),
        function: None,
        effect: Some(act.kind),
        is_aside: false,
    });
    let mut rows: Vec<_> = own.chain(leaving).collect();
    rows.sort_by_key(|row| row.step.place.line);
    rows.dedup();
    rows
}

fn described(index: &Index, id: Id, direction: CallDirection) -> ChainFunction {
    let has_effect = || {
        let mut calls = index.parsed(id.file).calls_in(index.declaration(id).bytes).iter();
        calls.any(|call| act_of(index, id.file, call).is_some())
    };
    let has_more = match direction {
        CallDirection::Callers => callers(index, id).next().is_some(),
        CallDirection::Callees => callees(index, id).next().is_some() || has_effect(),
    };
    ChainFunction { anchor: Anchor::of(index, id), full_name: index.full_name(id), disuse: disuse(index, id), has_more }
}

/// `None` also where it cannot be told, since a framework or an unresolved name may call the function.
fn disuse(index: &Index, id: Id) -> Option<Disuse> {
    let (name, own) = (index.name(id), index.extent(id));
    let others = || index.edges_to(id).filter(|edge| !own.contains(edge.from));
    let is_for_framework = matches!(name, "main" | "init" | "constructor" | "Main")
        || name.starts_with("__")
        || index.parsed(id.file).decorators(id.index).next().is_some()
        || index.may_be_called_from_outside(id);
    if is_for_framework
        || index.is_aside(own.start())
        || others().any(|edge| !index.is_aside(edge.from))
        || is_named_unclearly(index, name)
    {
        return None;
    }
    Some(if others().next().is_some() { Disuse::OnlyTests } else { Disuse::NoCaller })
}

fn is_named_unclearly(index: &Index, name: &str) -> bool {
    let files = index.files().filter(|(_, file)| !file.is_aside);
    files.filter(|(_, file)| file.parsed.code.text.as_str().contains(name)).any(|(file, source)| {
        let mut named = source
            .parsed
            .structure
            .mentions
            .iter()
            .filter(|it| source.parsed.text(it.name) == name && it.usage != Usage::Label);
        named.any(|it| {
            matches!(index.resolve(Spot { file, offset: it.name.start }), Resolution::Guess(_) | Resolution::Unknown)
        })
    })
}
