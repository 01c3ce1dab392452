//! Where a control may hold tools in a way that the index cannot follow.

use rustc_hash::FxHashSet;

use super::control::{Control, FARTHEST_CONTROL};
use super::place::{CallLink, PathStep};
use super::subject::Subject;
use crate::formats::pattern;
use crate::snapshot::index::{Edge, EdgeKind, Id, Resolution, Spot};
use crate::snapshot::syntax::Call;
use crate::snapshot::syntax::facts::DeclarationKind;
use crate::toolset::is_run_name;

/// How many calls below the control's caller the call of a tool is looked for.
const DEEPEST: usize = 2;

#[derive(Clone)]
pub(super) struct BlindSpot {
    /// Reads on from the control's name.
    pub why: &'static str,
    pub path: Vec<PathStep>,
}

impl Subject<'_> {
    pub(super) fn blind_spot(&self, control: &Control) -> Option<BlindSpot> {
        let index = self.index;
        let outside_tools = control.approaches().iter().filter(|it| !it.is_through_tool && !self.is_in_tool(it.spot));
        let mut near: Vec<_> = outside_tools.filter(|it| it.distance <= FARTHEST_CONTROL && !it.is_guess).collect();
        near.sort_by_key(|approach| approach.distance);
        let callers = near.into_iter().filter_map(|it| Some((index.around(it.spot)?, control.path_from(self, *it))));
        let itself = control.functions.iter().map(|&function| (function, vec![PathStep::declaring(index, function)]));
        let starts: Vec<_> = itself.chain(callers).collect();

        let dispatch = self.blind_call_below(starts.clone()).map(|path| BlindSpot {
            why: "comes before a call that is chosen at run time, and that may be this tool",
            path,
        });
        dispatch.or_else(|| {
            let path = starts
                .iter()
                .find_map(|(function, path)| Some([vec![self.as_hook(*function)?], path.clone()].concat()))?;
            Some(BlindSpot {
                why: "is handed to other code, such as a framework, which may call it for this tool",
                path,
            })
        })
    }

    /// Where a function is given away, or the method by which a framework calls it.
    fn as_hook(&self, function: Id) -> Option<PathStep> {
        let index = self.index;
        let is_given = |edge: &&Edge| {
            let step = PathStep::at(index, edge.from, CallLink::Passes);
            // A decorator returns its wrapper, and that goes only where the decorator is written.
            edge.kind == EdgeKind::Reference
                && self.is_product(edge.from)
                && !self.is_in_tool(edge.from)
                && !step.place.code.starts_with("return")
        };
        let given =
            index.edges_to(function).find(is_given).map(|edge| PathStep::at(index, edge.from, CallLink::Passes));
        let is_for_tools =
            pattern!(r"(?i-u)tool|hook|middleware|intercept|filter").is_match(&index.full_name(function));
        let is_called_back = index.may_be_called_from_outside(function) && index.edges_to(function).next().is_none();
        let is_adapter = self.adapters.iter().any(|adapter| adapter.entries.contains(&function));
        given.or_else(|| (is_for_tools && is_called_back && !is_adapter).then(|| PathStep::declaring(index, function)))
    }

    /// `level` holds functions, each with the path that leads to it.
    fn blind_call_below(&self, mut level: Vec<(Id, Vec<PathStep>)>) -> Option<Vec<PathStep>> {
        let (index, mut seen) = (self.index, FxHashSet::default());
        let runs_tools = pattern!(r"(?i-u)(run|exec\w*|call|invoke|dispatch|handle)_?(tool|action|function)");
        for _ in 0..=DEEPEST {
            let mut next = Vec::new();
            for (function, path) in level.into_iter().filter(|(function, _)| seen.insert(*function)) {
                let extent = index.extent(function);
                let with = |spot, link| [path.clone(), vec![PathStep::at(index, spot, link)]].concat();
                let mut calls = index.parsed(function.file).calls_in(extent.bytes).iter();
                if let Some(spot) = calls.find_map(|call| self.as_blind_call(function.file, call)) {
                    return Some(with(spot, CallLink::Guess));
                }
                let called =
                    index.edges_from(extent).iter().filter(|it| it.kind != EdgeKind::Use && !self.is_entry(it.to));
                let running =
                    called.filter(|it| is_run_name(index.name(it.to)) || runs_tools.is_match(index.name(it.to)));
                next.extend(running.map(|edge| (edge.to, with(edge.from, edge.kind.into()))));
            }
            level = next;
        }
        None
    }

    /// The place of a call such as `tools[name](…)` or `tool.run(…)` whose target the index does not know.
    fn as_blind_call(&self, file: u32, call: &Call) -> Option<Spot> {
        let index = self.index;
        let (parsed, spot) = (index.parsed(file), Spot { file, offset: call.head? });
        let (name, callee) = (parsed.text(parsed.mention_at(spot.offset)?.name), parsed.text(&call.callee));
        let is_blind = match index.resolve_callee(spot) {
            Resolution::Declared(id) => {
                let is_function =
                    matches!(index.declaration(id).kind, DeclarationKind::Function | DeclarationKind::Class);
                let is_table = index.edges_from(index.extent(id)).iter().any(|edge| edge.kind == EdgeKind::Reference);
                let is_callable =
                    pattern!(r"(?i-u)^_?(\w*(tool|func(tion)?|fn|handler|next)|f|action|method|impl)$").is_match(name);
                !is_function && !is_table && !self.is_given_only_tools(id) && (is_callable || callee.ends_with(']'))
            }
            Resolution::Outside(_) if name == "getattr" => callee != name,
            Resolution::Outside(_) | Resolution::Unknown => {
                let receiver = callee.trim_end_matches(name);
                is_run_name(name)
                    && pattern!(r"(?i-u)tool|action|handler|func|inner|wrapped|registry").is_match(receiver)
            }
            Resolution::Guess(_) | Resolution::Module(_) => false,
        };
        (is_blind && !self.is_in_tool(spot)).then_some(spot)
    }

    /// A wrapper's parameter, where the wrapper is written only at known tools. It holds those, and no others.
    fn is_given_only_tools(&self, parameter: Id) -> bool {
        let declaration = self.index.declaration(parameter);
        let wrapper = declaration.parent.filter(|_| declaration.kind == DeclarationKind::Parameter);
        wrapper.is_some_and(|index| {
            let mut uses =
                self.index.edges_to(Id { index, ..parameter }).filter(|edge| self.is_product(edge.from)).peekable();
            uses.peek().is_some() && uses.all(|edge| self.is_in_tool(edge.from))
        })
    }
}
