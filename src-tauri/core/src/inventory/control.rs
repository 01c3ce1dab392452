//! A function that is marked as a control, and the code that leads to it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::place::{CallLink, PathStep};
use super::subject::Subject;
use super::{Anchor, ControlRole};
use crate::snapshot::index::{EdgeKind, Extent, Id, Resolution, Spot};
use crate::snapshot::syntax::facts::{DeclarationKind, Usage};

/// How many calls may lie between a tool and its control.
const FARTHEST: usize = 7;
/// The same between the code that runs a tool and the control that it asks.
pub(super) const FARTHEST_CONTROL: usize = 3;

/// A call that leads towards the control.
#[derive(Debug, Clone, Copy)]
pub(super) struct Approach {
    pub spot: Spot,
    kind: EdgeKind,
    /// What it calls, unless that is the control.
    pub through: Option<Id>,
    pub distance: usize,
    pub is_guess: bool,
    /// It leads there by way of a tool, so it says nothing of the tools beside that one.
    pub is_through_tool: bool,
}

pub(super) struct Control {
    pub role: ControlRole,
    pub name: String,
    /// Empty for a dependency's function.
    pub functions: Vec<Id>,
    /// The functions that are at most [`FARTHEST_CONTROL`] calls from it.
    pub near_callers: Vec<Id>,
    /// In order of place.
    approaches: Vec<Approach>,
    /// The best call in each function that leads to it.
    onwards: FxHashMap<Id, Approach>,
}

impl Control {
    /// `None` if the commit has no such function.
    pub fn find(subject: &Subject<'_>, role: ControlRole, anchor: &Anchor) -> Option<Self> {
        let index = subject.index;
        let (functions, calls) = match index.resolve_callee(anchor.spot(index)?) {
            Resolution::Declared(class) if index.declaration(class).kind == DeclarationKind::Class => {
                let members =
                    index.own_members(class).filter(|&it| index.declaration(it).kind == DeclarationKind::Function);
                (members.collect(), Vec::new())
            }
            Resolution::Declared(function) => (vec![function], Vec::new()),
            Resolution::Guess(functions) => (functions, Vec::new()),
            outside @ (Resolution::Outside(_) | Resolution::Unknown) => {
                (Vec::new(), calls_of(subject, &anchor.name, &outside))
            }
            Resolution::Module(_) => return None,
        };
        Some(Self::of(subject, role, &anchor.name, functions, calls))
    }

    /// `calls` are those of a dependency's function.
    pub fn of(subject: &Subject<'_>, role: ControlRole, name: &str, mut functions: Vec<Id>, calls: Vec<Spot>) -> Self {
        let index = subject.index;
        functions.extend(functions.clone().into_iter().flat_map(|function| index.overriders(function)));
        let first = |spot, kind| Approach {
            spot,
            kind,
            through: None,
            distance: 1,
            // That the control is named does not show that it is called.
            is_guess: matches!(kind, EdgeKind::Guess | EdgeKind::Reference),
            is_through_tool: false,
        };
        let edges =
            functions.iter().flat_map(|&function| index.edges_to(function)).filter(|it| it.kind != EdgeKind::Use);
        let starts =
            edges.map(|edge| first(edge.from, edge.kind)).chain(calls.into_iter().map(|it| first(it, EdgeKind::Call)));
        let (mut guessed, mut sure): (VecDeque<_>, VecDeque<_>) = starts.partition(|approach| approach.is_guess);

        let (mut approaches, mut onwards) = (Vec::new(), FxHashMap::default());
        while let Some(approach) = sure.pop_front().or_else(|| guessed.pop_front()) {
            if !subject.is_product(approach.spot) {
                continue;
            }
            approaches.push(approach);
            let Some(function) = index.around(approach.spot).filter(|it| !onwards.contains_key(it)) else { continue };
            let is_in_tool = subject.is_in_tool(approach.spot);
            // Calling the function that makes a tool does not run the tool.
            if functions.contains(&function)
                || is_in_tool && !subject.is_entry(function)
                || approach.distance == FARTHEST
            {
                continue;
            }
            onwards.insert(function, approach);
            let runs_it = |kind| kind == EdgeKind::Call || !is_in_tool && kind != EdgeKind::Use;
            for edge in index.edges_to(function).filter(|edge| runs_it(edge.kind)) {
                let is_guess = approach.is_guess || edge.kind == EdgeKind::Guess;
                let queue = if is_guess { &mut guessed } else { &mut sure };
                queue.push_back(Approach {
                    spot: edge.from,
                    kind: edge.kind,
                    through: Some(function),
                    distance: approach.distance + 1,
                    is_guess,
                    is_through_tool: approach.is_through_tool || is_in_tool,
                });
            }
        }
        approaches.sort_by_key(|approach| approach.spot);
        let near = approaches.iter().filter(|it| it.distance <= FARTHEST_CONTROL);
        let near_callers = near.filter_map(|it| index.around(it.spot)).collect();
        Self { role, name: name.to_owned(), functions, near_callers, approaches, onwards }
    }

    /// Whether a function is the control, or leads to it.
    pub fn is_on_the_way(&self, function: Id) -> bool {
        self.functions.contains(&function) || self.onwards.contains_key(&function)
    }

    pub fn approaches(&self) -> &[Approach] {
        &self.approaches
    }

    pub fn approaches_in(&self, extent: Extent) -> &[Approach] {
        let from = &self.approaches[self.approaches.partition_point(|it| it.spot < extent.start())..];
        &from[..from.partition_point(|it| extent.contains(it.spot))]
    }

    /// From an approach to the call of the control.
    pub fn path_from(&self, subject: &Subject<'_>, first: Approach) -> Vec<PathStep> {
        let chain = std::iter::successors(Some(first), |approach| self.onwards.get(&approach.through?).copied());
        chain.map(|approach| PathStep::at(subject.index, approach.spot, CallLink::from(approach.kind))).collect()
    }
}

/// Where the product calls a function that it does not declare.
fn calls_of(subject: &Subject<'_>, name: &str, wanted: &Resolution) -> Vec<Spot> {
    let mut calls = Vec::new();
    for (file, source) in subject.index.files().filter(|(_, file)| file.parsed.code.text.as_str().contains(name)) {
        let named = source
            .parsed
            .structure
            .mentions
            .iter()
            .filter(|it| it.usage == Usage::Called && source.parsed.text(it.name) == name);
        let spots = named.map(|mention| Spot { file, offset: mention.name.start });
        calls.extend(spots.filter(|&spot| subject.index.resolve_callee(spot) == *wanted));
    }
    calls
}
