//! One cell of the coverage matrix: whether a tool passes through a control.
//!
//! A tool can call the control itself, or be called by code that has. `dispatch` looks for the second.

use serde::Serialize;
use ts_rs::TS;

use super::blind::BlindSpot;
use super::control::{Approach, Control};
use super::dispatch::{GuardedWay, Ways};
use super::effects::EffectKind;
use super::place::{PathStep, with_conditions};
use super::reach::Effect;
use super::subject::Subject;
use crate::snapshot::index::Extent;
use crate::toolset::Tool;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    Through,
    /// Under a condition, on some of the ways in, too late, or with its answer dropped.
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
    blind_spot: Option<BlindSpot>,
}

impl Column {
    pub fn of(subject: &Subject<'_>, control: Control) -> Self {
        Self { blind_spot: subject.blind_spot(&control), control }
    }

    /// Enough to count the tools that pass, and quicker.
    pub fn without_blind_spot(control: Control) -> Self {
        Self { blind_spot: None, control }
    }
}

impl CoverageCell {
    fn new(passage: Passage, why: impl Into<String>, path: Vec<PathStep>) -> Self {
        Self { passage, why: why.into(), path }
    }
}

impl Subject<'_> {
    pub(super) fn cell(&self, tool: &Tool, effects: &[Effect], column: &Column) -> CoverageCell {
        self.cell_with_path(tool, column).unwrap_or_else(|| self.cell_without_path(tool, effects, &column.control.name))
    }

    /// The surer of what the tool's own calls show, and what those of the code that runs it do.
    pub(super) fn cell_with_path(&self, tool: &Tool, column: &Column) -> Option<CoverageCell> {
        let own = self.own_cell(tool, &column.control);
        if own.as_ref().is_some_and(|cell| cell.passage == Passage::Through) {
            return own;
        }
        own.into_iter().chain(self.callers_cell(tool, column)).min_by_key(|cell| cell.passage as u8)
    }

    /// `None` if the tool's code does not lead to the control.
    fn own_cell(&self, tool: &Tool, control: &Control) -> Option<CoverageCell> {
        let name = &control.name;
        if tool.entries.iter().any(|entry| control.functions.contains(entry)) {
            return Some(CoverageCell::new(
                Passage::Through,
                format!("It is `{name}` itself."),
                vec![self.declaring(tool)],
            ));
        }
        let is_conditional = |it: &Approach| self.index.parsed(it.spot.file).deciding_branch(it.spot.offset).is_some();
        let approaches = || tool.bodies.iter().flat_map(|&body| self.live_approaches(control, body));
        let best = approaches().min_by_key(|it| (it.is_guess, is_conditional(it), it.distance))?;
        let path = [vec![self.declaring(tool)], control.path_from(self, *best)].concat();
        let is_always = |&body: &Extent| self.always_calls(control, self.case_body(body).unwrap_or(body), 0);

        Some(if best.is_guess {
            CoverageCell::new(
                Passage::Unknown,
                format!("This path may lead to `{name}`, but a step of it is not sure."),
                path,
            )
        } else if !tool.bodies.iter().any(is_always) {
            let condition = path.iter().find_map(|step| step.condition.clone()).unwrap_or("on some paths".to_owned());
            CoverageCell::new(
                Passage::Partly,
                format!("It calls `{name}` {}.", only(&condition)),
                with_conditions(self.index, path),
            )
        } else if let Some(effect) = self.effect_before(tool, control) {
            let why = format!("It reaches {} before it calls `{name}`.", effect.kind.label());
            CoverageCell::new(Passage::Partly, why, [effect.path, path[1..].to_vec()].concat())
        } else if approaches().all(|approach| self.drops_answer(control, approach)) {
            CoverageCell::new(Passage::Partly, format!("It calls `{name}`, and does not look at the answer."), path)
        } else {
            CoverageCell::new(
                Passage::Through,
                format!("It calls `{name}`. What it then does with the result is for you to read."),
                path,
            )
        })
    }

    /// `None` if no code that runs the tool goes through the control, or may.
    fn callers_cell(&self, tool: &Tool, column: &Column) -> Option<CoverageCell> {
        let name = &column.control.name;
        let to_tool = |steps: Vec<PathStep>| [steps, vec![self.declaring(tool)]].concat();
        let is_worth_it = column.blind_spot.is_some() || self.may_be_guarded(tool, &column.control);
        let Ways { guarded, open } = is_worth_it.then(|| self.ways_in(tool, &column.control))?;
        Some(match (guarded, open, &column.blind_spot) {
            (Some(way), ..) if way.is_guess => {
                let why = format!("This path may lead through `{name}`, but a step of it is not sure.");
                CoverageCell::new(Passage::Unknown, why, to_tool(way.steps))
            }
            (Some(_), Some(open), _) => {
                let why = format!("Some code runs it after `{name}`. On this path, no call of that was found.");
                CoverageCell::new(Passage::Partly, why, to_tool(open))
            }
            (Some(GuardedWay { condition: Some(condition), steps, .. }), None, _) => {
                let why = format!("The code that runs it calls `{name}` {}.", only(&condition));
                CoverageCell::new(Passage::Partly, why, with_conditions(self.index, to_tool(steps)))
            }
            (Some(way), None, _) => CoverageCell::new(
                Passage::Through,
                format!("The code that runs it goes through `{name}`."),
                to_tool(way.steps),
            ),
            (None, open, Some(blind)) => {
                let besides =
                    open.and_then(|open| Some(format!(" It is also run without that, at {}.", open.last()?.place)));
                let why = format!("`{name}` {}.{}", blind.why, besides.unwrap_or_default());
                CoverageCell::new(Passage::Unknown, why, blind.path.clone())
            }
            (None, _, None) => return None,
        })
    }

    fn cell_without_path(&self, tool: &Tool, effects: &[Effect], name: &str) -> CoverageCell {
        let declaration = vec![self.declaring(tool)];
        if tool.bodies.is_empty() {
            return CoverageCell::new(Passage::Unknown, "Its code was not found, or cannot be followed.", declaration);
        }
        match effects
            .iter()
            .filter(|effect| effect.kind != EffectKind::Credentials)
            .min_by_key(|effect| effect.is_guess)
        {
            Some(effect) => {
                let reaches = if effect.is_guess { "may reach" } else { "reaches" };
                let why = format!("It {reaches} {}, and no path to `{name}` was found.", effect.kind.label());
                CoverageCell::new(Passage::Around, why, effect.path.clone())
            }
            None => CoverageCell::new(Passage::Around, format!("No path to `{name}` was found."), declaration),
        }
    }
}

/// "only if a", but "unless a" and "and does not look".
fn only(condition: &str) -> String {
    if condition.starts_with("unless") || condition.starts_with("and") {
        condition.to_owned()
    } else {
        format!("only {condition}")
    }
}
