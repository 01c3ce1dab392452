//! One cell of the coverage matrix: whether a tool passes through a control.
//!
//! A tool can call the control itself, or be called by code that has. `dispatch` looks for the second.

use serde::Serialize;
use ts_rs::TS;

use super::control::{Approach, Control};
use super::dispatch::Ways;
use super::effects::EffectKind;
use super::place::{PathStep, with_conditions};
use super::reach::Effect;
use super::subject::Subject;
use crate::snapshot::index::Extent;
use crate::snapshot::syntax::facts::{Branch, BranchKind, Span};
use crate::toolset::Tool;

/// How deep branches and calls are searched for a path that no condition governs.
const DEEPEST: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    Through,
    /// Under a condition, or on some of the ways in.
    Partly,
    /// Its code was followed, and no path to the control was found.
    Around,
    /// It cannot be told.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CoverageCell {
    pub passage: Passage,
    pub why: String,
    /// To the control. For a tool that goes round it, to the tool's effect.
    pub path: Vec<PathStep>,
}

/// A control, with what is worked out once for all tools.
pub(super) struct Column {
    pub control: Control,
    /// A path from the control's caller to a call whose target is chosen as the program runs.
    blind_dispatch: Option<Vec<PathStep>>,
}

impl Column {
    pub fn of(subject: &Subject<'_>, control: Control) -> Self {
        Self { blind_dispatch: subject.blind_dispatch(&control), control }
    }
}

impl Subject<'_> {
    pub(super) fn cell(&self, tool: &Tool, effects: &[Effect], column: &Column) -> CoverageCell {
        let (control, name) = (&column.control, &column.control.name);
        let cell = |passage, why: String, path| CoverageCell { passage, why, path };
        let from_tool = |steps: Vec<PathStep>| [vec![self.declaring(tool)], steps].concat();
        let to_tool = |steps: Vec<PathStep>| [steps, vec![self.declaring(tool)]].concat();
        let own = tool.bodies.iter().flat_map(|&body| control.approaches_in(body));
        let own = own.min_by_key(|it| (it.is_guess, self.is_conditional(it), it.distance));
        let Ways { guarded, open } = self.ways_in(tool, control);

        if tool.entries.iter().any(|entry| control.functions.contains(entry)) {
            return cell(Passage::Through, format!("It is `{name}` itself."), from_tool(Vec::new()));
        }
        let sure_own = own.filter(|own| !own.is_guess).map(|&own| from_tool(control.path_from(self, own)));
        if let Some(path) = sure_own.clone().filter(|_| {
            tool.bodies.iter().any(|&body| self.always_calls(control, self.case_body(body).unwrap_or(body), 0))
        }) {
            return cell(Passage::Through, format!("It calls `{name}`."), path);
        }
        let has_known_caller = open.is_some();
        match (guarded.clone().filter(|way| !way.is_guess), open, sure_own) {
            (Some(way), None, _) if way.condition.is_none() => {
                return cell(
                    Passage::Through,
                    format!("The code that runs it goes through `{name}`."),
                    to_tool(way.steps),
                );
            }
            (_, _, Some(path)) => {
                let condition =
                    path.iter().find_map(|step| step.condition.clone()).unwrap_or("on some paths".to_owned());
                return cell(
                    Passage::Partly,
                    format!("It calls `{name}` only {condition}."),
                    with_conditions(self.index, path),
                );
            }
            (Some(_), Some(open), None) => {
                let why = format!("Some code runs it after `{name}`. On this path, no call of that was found.");
                return cell(Passage::Partly, why, to_tool(open));
            }
            (Some(way), None, None) => {
                let why = format!("The code that runs it calls `{name}` only {}.", way.condition.unwrap_or_default());
                return cell(Passage::Partly, why, with_conditions(self.index, to_tool(way.steps)));
            }
            (None, ..) => {}
        }

        let guessed = own.map(|&own| from_tool(control.path_from(self, own))).or(guarded.map(|way| to_tool(way.steps)));
        if let Some(path) = guessed {
            return cell(Passage::Unknown, format!("It passes `{name}` if a guess on this path is right."), path);
        }
        if let Some(path) = column.blind_dispatch.clone().filter(|_| !has_known_caller) {
            let why = format!(
                "It does not call `{name}`, but a caller of that runs something chosen at run time, which may be this tool."
            );
            return cell(Passage::Unknown, why, path);
        }
        if tool.bodies.is_empty() {
            return cell(
                Passage::Unknown,
                "Its code was not found, or cannot be followed.".to_owned(),
                from_tool(Vec::new()),
            );
        }
        let gravest = effects.iter().find(|effect| effect.kind != EffectKind::Credentials);
        match gravest {
            Some(effect) => {
                let why = format!("It reaches {}, and no path to `{name}` was found.", effect.kind.label());
                cell(Passage::Around, why, effect.path.clone())
            }
            None => cell(Passage::Around, format!("No path to `{name}` was found."), from_tool(Vec::new())),
        }
    }

    fn is_conditional(&self, approach: &Approach) -> bool {
        self.index.parsed(approach.spot.file).branches_around(approach.spot.offset).next().is_some()
    }

    /// Whether some code calls the control whichever way its branches go. An early return is not counted as a way.
    pub(super) fn always_calls(&self, control: &Control, extent: Extent, depth: usize) -> bool {
        let parsed = self.index.parsed(extent.file);
        let outermost = |offset| {
            parsed.branches_around(offset).filter(|branch| branch.condition.start >= extent.bytes.start).last()
        };
        let part = |bytes| self.always_calls(control, Extent { bytes, ..extent }, depth + 1);
        let in_every_arm = |branch: &Branch| {
            let body = |arm: &Branch| Span { start: arm.condition.end, end: arm.otherwise };
            if branch.kind == BranchKind::If {
                return part(body(branch)) && part(Span { start: branch.otherwise, ..branch.bytes });
            }
            parsed.cases_beside(branch).all(|case| part(body(case)))
        };
        let (mut tried_branches, mut tried_functions) = (Vec::new(), Vec::new());
        let mut sure = control.approaches_in(extent).iter().filter(|approach| !approach.is_guess && depth < DEEPEST);
        sure.any(|approach| match (outermost(approach.spot.offset), approach.through) {
            (Some(branch), _) => is_new(&mut tried_branches, branch.bytes) && in_every_arm(branch),
            (None, Some(next)) => {
                is_new(&mut tried_functions, next) && self.always_calls(control, self.index.extent(next), depth + 2)
            }
            (None, None) => true,
        })
    }
}

fn is_new<T: PartialEq>(seen: &mut Vec<T>, item: T) -> bool {
    let is_new = !seen.contains(&item);
    seen.push(item);
    is_new
}
