//! The code that runs a tool, and whether it goes through a control first.

use rustc_hash::FxHashSet;

use super::ControlRole;
use super::control::{Approach, Control};
use super::place::{CallLink, PathStep, condition};
use super::subject::Subject;
use crate::formats::pattern;
use crate::snapshot::index::{Edge, EdgeKind, Extent, Id, Resolution, Spot};
use crate::snapshot::syntax::Call;
use crate::snapshot::syntax::facts::{BranchKind, DeclarationKind, Span};
use crate::toolset::{Tool, is_run_name};

/// How many callers are followed up from a tool.
const HIGHEST: usize = 5;
/// How many calls may lie between the code that runs a tool and the control that it asks.
const FARTHEST_CONTROL: usize = 3;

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
    /// What the call of the control depends on, and that of the tool does not.
    pub condition: Option<String>,
}

/// A call, and those that lead from it down to the tool.
type Chain = Vec<(Spot, EdgeKind)>;

impl Subject<'_> {
    pub(super) fn ways_in(&self, tool: &Tool, control: &Control) -> Ways {
        let cases = tool.bodies.iter().filter(|&&body| self.case_body(body).is_some());
        let cases = cases.map(|body| vec![(body.start(), EdgeKind::Call)]);
        let calls = tool.entries.iter().flat_map(|&entry| self.callers(entry)).map(|edge| vec![(edge.from, edge.kind)]);
        let mut chains: Vec<Chain> = cases.chain(calls).collect();

        let (mut ways, mut seen) = (Ways::default(), FxHashSet::default());
        while let Some(chain) = chains.pop() {
            let (spot, is_guess) = (chain[0].0, chain.iter().any(|(_, kind)| *kind == EdgeKind::Guess));
            let steps =
                || chain.iter().map(|&(spot, kind)| PathStep::at(self.index, spot, kind.into())).collect::<Vec<_>>();
            if let Some(mut way) = self.guard_before(spot, control) {
                way.steps.extend(steps());
                way.is_guess |= is_guess;
                let doubt = |way: &GuardedWay| (way.is_guess, way.condition.is_some(), way.steps.len());
                ways.guarded = ways.guarded.into_iter().chain([way]).min_by_key(doubt);
                continue;
            }
            let Some(function) = self.index.around(spot).filter(|&function| seen.insert(function)) else { continue };
            let callers = if chain.len() < HIGHEST { self.callers(function) } else { Vec::new() };
            if callers.is_empty() && !is_guess && ways.open.is_none() && !self.is_only_defined(function, chain.len()) {
                ways.open = Some(steps());
            }
            chains.extend(callers.iter().map(|edge| [vec![(edge.from, edge.kind)], chain.clone()].concat()));
        }
        ways
    }

    /// If a tool's code is a case of a dispatcher, that case without its condition.
    pub(super) fn case_body(&self, body: Extent) -> Option<Extent> {
        let case =
            self.index.parsed(body.file).structure.branches.iter().find(|it| it.bytes.start == body.bytes.start)?;
        Some(Extent { bytes: Span { start: case.condition.end, ..body.bytes }, ..body })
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
        let ways = near.filter_map(|&approach| {
            let at = approach.spot.offset;
            let apart = parsed.branches_around(at).filter(|branch| {
                !branch.bytes.contains(call.offset) || (at < branch.otherwise) != (call.offset < branch.otherwise)
            });
            let apart = apart.last();
            // In another case or another arm, it is for something else.
            if apart.is_some_and(|branch| branch.kind == BranchKind::Case || branch.bytes.contains(call.offset)) {
                return None;
            }
            let steps = control.path_from(self, approach);
            let is_certain = approach.through.is_none_or(|next| self.always_calls(control, index.extent(next), 0));
            let farther_on = || steps[1..].iter().find_map(|step| step.condition.clone()).filter(|_| !is_certain);
            let condition = apart.map(|branch| condition(parsed, branch, at)).or_else(farther_on);
            Some(GuardedWay { steps, is_guess: approach.is_guess, condition })
        });
        ways.min_by_key(|way| (way.is_guess, way.condition.is_some(), way.steps.len()))
    }

    /// A path from a caller of the control to a call that may run any tool.
    pub(super) fn blind_dispatch(&self, control: &Control) -> Option<Vec<PathStep>> {
        const DEEPEST: usize = 2;
        let index = self.index;
        let outside_tools = control.approaches().iter().filter(|it| !it.is_through_tool && !self.is_in_tool(it.spot));
        let mut near: Vec<_> = outside_tools.filter(|it| it.distance <= FARTHEST_CONTROL && !it.is_guess).collect();
        near.sort_by_key(|approach| approach.distance);
        let callers = near.into_iter().filter_map(|it| Some((index.around(it.spot)?, control.path_from(self, *it))));
        let itself = control.functions.iter().map(|&function| (function, vec![PathStep::declaring(index, function)]));

        let (mut level, mut seen): (Vec<_>, _) = (itself.chain(callers).collect(), FxHashSet::default());
        for _ in 0..=DEEPEST {
            let mut next = Vec::new();
            for (function, path) in level.into_iter().filter(|(function, _)| seen.insert(*function)) {
                let (extent, with) = (index.extent(function), |spot, link| {
                    [path.clone(), vec![PathStep::at(index, spot, link)]].concat()
                });
                let mut calls = index.parsed(function.file).calls_in(extent.bytes).iter();
                if let Some(spot) = calls.find_map(|call| self.as_blind_call(function.file, call)) {
                    return Some(with(spot, CallLink::Guess));
                }
                let is_running = |edge: &&Edge| {
                    let name = index.name(edge.to);
                    edge.kind != EdgeKind::Use
                        && !self.is_entry(edge.to)
                        && (is_run_name(name)
                            || pattern!(r"(?i-u)(run|exec\w*|call|invoke|dispatch|handle)_?(tool|action|function)")
                                .is_match(name))
                };
                next.extend(
                    index
                        .edges_from(extent)
                        .iter()
                        .filter(is_running)
                        .map(|edge| (edge.to, with(edge.from, edge.kind.into()))),
                );
            }
            level = next;
        }
        None
    }

    /// The place of a call such as `tools[name](…)` or `tool.run(…)` whose target the index does not know.
    fn as_blind_call(&self, file: u32, call: &Call) -> Option<Spot> {
        let (parsed, spot) = (self.index.parsed(file), Spot { file, offset: call.head? });
        let (name, callee) = (parsed.text(parsed.mention_at(spot.offset)?.name), parsed.text(&call.callee));
        let is_on_tool =
            pattern!(r"(?i-u)tool|action|handler|func|inner|wrapped|registry").is_match(callee.trim_end_matches(name));
        let is_blind = match self.index.resolve_callee(spot) {
            Resolution::Declared(id) => {
                let is_function =
                    matches!(self.index.declaration(id).kind, DeclarationKind::Function | DeclarationKind::Class);
                let is_table =
                    self.index.edges_from(self.index.extent(id)).iter().any(|edge| edge.kind == EdgeKind::Reference);
                let is_callable_name =
                    pattern!(r"(?i-u)^_?(\w*(tool|func(tion)?|fn|handler)|f|action|method|impl)$").is_match(name);
                !is_function && !is_table && (is_callable_name || callee.ends_with(']'))
            }
            Resolution::Outside(_) if name == "getattr" => callee != name,
            Resolution::Outside(_) | Resolution::Unknown => is_on_tool && is_run_name(name) && callee != name,
            Resolution::Guess(_) | Resolution::Module(_) => false,
        };
        (is_blind && !self.is_in_tool(spot)).then_some(spot)
    }
}
