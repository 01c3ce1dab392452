//! The code that runs a tool, and whether it goes through a control first.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ControlRole;
use super::control::{Approach, Control, FARTHEST_CONTROL};
use super::place::{PathStep, condition};
use super::subject::Subject;
use crate::snapshot::index::{Edge, EdgeKind, Extent, Id, Spot};
use crate::snapshot::syntax::facts::{BranchKind, DeclarationKind, Span};
use crate::toolset::Tool;

/// How many callers are followed up from a tool.
const HIGHEST: usize = 5;
/// Of a function's calls towards the control, only the last so many before the tool's are tried.
const MOST_TRIED: usize = 16;

#[derive(Default)]
pub(super) struct Ways {
    pub guarded: Option<GuardedWay>,
    /// A chain of callers, outermost first, of which none goes through the control.
    pub open: Option<Vec<PathStep>>,
}

#[derive(Clone)]
pub(super) struct GuardedWay {
    /// To the control, and then to the tool.
    pub steps: Vec<PathStep>,
    pub is_guess: bool,
    /// What the call of the control depends on and that of the tool does not, or else how it falls short.
    pub condition: Option<String>,
}

impl GuardedWay {
    /// Whether the control is called in one case of a switch, and the tool is run in another case of a like switch.
    fn is_for_another_case(&self, to_tool: &[PathStep]) -> bool {
        let pattern = self.condition.as_deref().and_then(|condition| condition.strip_prefix("in case `"));
        let Some((kind, case)) = pattern.and_then(|it| it.split(['(', '`', ' ']).next()?.rsplit_once("::")) else {
            return false;
        };
        let mut cases = to_tool.iter().filter_map(|step| step.place.code.strip_prefix(kind)?.strip_prefix("::"));
        cases.any(|other| !other.starts_with(case))
    }
}

/// By a tool's code.
#[derive(Default)]
pub(super) struct FunctionsAbove(Mutex<FxHashMap<Vec<Extent>, Arc<FxHashSet<Id>>>>);

/// A call, and those that lead from it down to the tool.
type Chain = Vec<(Spot, EdgeKind)>;

impl Subject<'_> {
    /// The places that run a tool, each as a chain of one.
    fn direct_calls(&self, tool: &Tool) -> Vec<Chain> {
        let cases = tool.bodies.iter().filter(|&&body| self.case_body(body).is_some());
        let cases = cases.map(|body| vec![(body.start(), EdgeKind::Call)]);
        // A base's method does not run for a tool that has its own in its place, unless that calls it.
        let is_replaced = |method: Id| {
            let replaces = |&entry: &Id| self.index.overriders(method).contains(&entry);
            tool.entries.iter().any(replaces)
                && !self.index.edges_to(method).any(|it| tool.bodies.iter().any(|body| body.contains(it.from)))
        };
        let callers = tool.entries.iter().flat_map(|&entry| self.callers(entry));
        let calls = callers.filter(|edge| !self.index.around(edge.from).is_some_and(is_replaced));
        let calls = calls.map(|edge| vec![(edge.from, edge.kind)]);
        cases.chain(calls).collect()
    }

    /// Every function on a way down to a tool. It is the same for all controls, so it is worked out once.
    fn functions_above(&self, tool: &Tool) -> Arc<FxHashSet<Id>> {
        if let Some(known) = self.functions_above.0.lock().get(&tool.bodies) {
            return known.clone();
        }
        let (mut level, mut found): (Vec<_>, _) =
            (self.direct_calls(tool).iter().map(|chain| chain[0].0).collect(), FxHashSet::default());
        for _ in 0..HIGHEST {
            let unseen: Vec<_> =
                level.iter().filter_map(|&spot| self.index.around(spot)).filter(|&it| found.insert(it)).collect();
            level = unseen.into_iter().flat_map(|function| self.callers(function)).map(|edge| edge.from).collect();
        }
        self.functions_above.0.lock().entry(tool.bodies.clone()).or_insert(Arc::new(found)).clone()
    }

    /// A quick test that spares most searches for a way.
    pub(super) fn may_be_guarded(&self, tool: &Tool, control: &Control) -> bool {
        let above = self.functions_above(tool);
        control.functions.iter().chain(&control.near_callers).any(|function| above.contains(function))
    }

    pub(super) fn ways_in(&self, tool: &Tool, control: &Control) -> Ways {
        let mut chains = self.direct_calls(tool);
        let (mut ways, mut seen) = (Ways::default(), FxHashSet::default());
        while let Some(chain) = chains.pop() {
            let (spot, is_guess) = (chain[0].0, chain.iter().any(|(_, kind)| *kind == EdgeKind::Guess));
            let steps =
                || chain.iter().map(|&(spot, kind)| PathStep::at(self.index, spot, kind.into())).collect::<Vec<_>>();
            if let Some(mut way) = self.guard_before(spot, control).filter(|way| !way.is_for_another_case(&steps())) {
                way.steps.extend(steps());
                way.is_guess |= is_guess;
                let doubt = |way: &GuardedWay| (way.is_guess, way.condition.is_some(), way.steps.len());
                ways.guarded = ways.guarded.into_iter().chain([way]).min_by_key(doubt);
                continue;
            }
            let function = self.index.around(spot);
            if function.is_some_and(|function| !seen.insert(function)) {
                continue;
            }
            let callers = function.filter(|_| chain.len() < HIGHEST).map(|it| self.callers(it)).unwrap_or_default();
            let is_no_way_in = match function {
                Some(function) => self.is_only_defined(function, chain.len()),
                None => self.is_trial_run(spot, tool),
            };
            if callers.is_empty() && !is_guess && ways.open.is_none() && !is_no_way_in {
                ways.open = Some(steps());
            }
            chains.extend(callers.iter().map(|edge| [vec![(edge.from, edge.kind)], chain.clone()].concat()));
        }
        ways
    }

    /// If a tool's code is a case of a dispatcher, that case without its condition.
    pub(super) fn case_body(&self, body: Extent) -> Option<Extent> {
        let case = self
            .index
            .parsed(body.file)
            .structure
            .branches
            .iter()
            .find(|it| it.is_arm() && it.bytes.start == body.bytes.start)?;
        Some(Extent { bytes: Span { start: case.condition.end, ..body.bytes }, ..body })
    }

    /// A tool's own file often ends in a demonstration, under `if __name__ == "__main__"`.
    fn is_trial_run(&self, spot: Spot, tool: &Tool) -> bool {
        let file = self.index.file(spot.file);
        let mut conditions = file.parsed.branches_around(spot.offset).map(|branch| file.parsed.text(branch.condition));
        file.path == tool.file && conditions.any(|condition| condition.contains("__name__"))
    }

    /// A method that nothing calls, such as a base's `__call__`, is no way in.
    fn is_only_defined(&self, function: Id, height: usize) -> bool {
        height == 1 && self.index.owner(function).is_some() && self.index.edges_to(function).next().is_none()
    }

    /// A function in a table is called by whatever calls an entry of the table.
    fn callers(&self, function: Id) -> Vec<Edge> {
        let index = self.index;
        let table_around =
            |spot| index.around(spot).filter(|&it| index.declaration(it).kind == DeclarationKind::Variable);
        let mut callers = Vec::new();
        for edge in index.edges_to(function).filter(|edge| self.is_product(edge.from) && !self.is_in_tool(edge.from)) {
            match (edge.kind, table_around(edge.from)) {
                (EdgeKind::Reference, Some(table)) => {
                    let calls =
                        index.edges_to(table).filter(|call| call.kind == EdgeKind::Call && self.is_product(call.from));
                    callers.extend(calls.map(|&call| Edge { kind: EdgeKind::Implementation, ..call }));
                }
                (EdgeKind::Reference | EdgeKind::Use, _) => {}
                _ => callers.push(*edge),
            }
        }
        callers
    }

    /// How the function that holds `call` goes through the control, if it does.
    fn guard_before(&self, call: Spot, control: &Control) -> Option<GuardedWay> {
        let (index, function) = (self.index, self.index.around(call)?);
        if control.functions.contains(&function) {
            return Some(GuardedWay {
                steps: vec![PathStep::declaring(index, function)],
                is_guess: false,
                condition: None,
            });
        }
        let parsed = index.parsed(call.file);
        let is_in_time = |it: &Approach| it.spot < call || control.role == ControlRole::Logger && it.spot != call;
        let near = control.approaches_in(index.extent(function)).iter();
        let near = near.filter(|it| {
            is_in_time(it) && !it.is_through_tool && it.distance <= FARTHEST_CONTROL && !self.is_in_tool(it.spot)
        });
        let ways = near.rev().take(MOST_TRIED).filter_map(|&approach| {
            let at = approach.spot.offset;
            let apart = parsed.branches_around(at).filter(|branch| {
                !branch.bytes.contains(call.offset) || (at < branch.otherwise) != (call.offset < branch.otherwise)
            });
            let apart = apart.last();
            // In another case or another arm, it is for something else.
            if apart.is_some_and(|branch| {
                branch.kind == BranchKind::Case || branch.is_arm() && branch.bytes.contains(call.offset)
            }) {
                return None;
            }
            let steps = control.path_from(self, approach);
            let is_certain = approach.through.is_none_or(|next| self.always_calls(control, index.extent(next), 0));
            let farther_on = || steps[1..].iter().find_map(|step| step.condition.clone()).filter(|_| !is_certain);
            let dropped =
                || self.drops_answer(control, &approach).then(|| "and does not look at the answer".to_owned());
            let condition = apart.map(|branch| condition(parsed, branch, at)).or_else(farther_on).or_else(dropped);
            Some(GuardedWay { steps, is_guess: approach.is_guess, condition })
        });
        ways.min_by_key(|way| (way.is_guess, way.condition.is_some(), way.steps.len()))
    }
}
