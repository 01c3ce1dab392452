//! What calls what, across the commit.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Extent, Id, Index, Resolution, Spot};
use crate::cancel::{Cancel, Cancelled};
use crate::snapshot::syntax::Language;
use crate::snapshot::syntax::facts::{DeclarationKind, Mention, Receiver, Usage};

/// Each call of a method has an edge to so many of its overriders at most.
const MOST_OVERRIDERS: usize = 400;
/// What runs when an object is called: Python's own method, or the one that a framework's base class hands on to.
const METHODS_OF_A_CALL: [&str; 3] = ["__call__", "_call", "forward"];

/// From the surest to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EdgeKind {
    Call,
    /// The call names a base's or an interface's method, and this is one that may run for it.
    Implementation,
    /// The function is handed to something that may call it.
    Reference,
    /// A class or variable is named. No code runs for that.
    Use,
    /// Only the spelling fits.
    Guess,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edge {
    pub from: Spot,
    /// A function, a class, or a variable at the top of a file.
    pub to: Id,
    pub kind: EdgeKind,
}

#[derive(Default)]
pub(super) struct Calls {
    /// In order of place.
    edges: Vec<Edge>,
    /// Places in that list.
    incoming: FxHashMap<Id, Vec<u32>>,
}

impl Calls {
    pub fn of(index: &Index, cancel: &Cancel) -> Result<Self, Cancelled> {
        let in_file = |file: u32| {
            cancel.check()?;
            let (mut edges, mut overriders) = (Vec::new(), FxHashMap::default());
            index
                .parsed(file)
                .structure
                .mentions
                .iter()
                .for_each(|mention| index.add_edges(file, mention, &mut edges, &mut overriders));
            Ok(edges)
        };
        let by_file: Result<Vec<_>, Cancelled> = (0..index.files.len() as u32).into_par_iter().map(in_file).collect();
        let edges = by_file?.concat();
        let mut incoming = FxHashMap::<_, Vec<_>>::default();
        (0..).zip(&edges).for_each(|(at, edge)| incoming.entry(edge.to).or_default().push(at));
        Ok(Self { edges, incoming })
    }
}

impl Index {
    pub fn edges_from(&self, extent: Extent) -> &[Edge] {
        let from = &self.calls.edges[self.calls.edges.partition_point(|edge| edge.from < extent.start())..];
        &from[..from.partition_point(|edge| extent.contains(edge.from))]
    }

    pub fn edges_to(&self, id: Id) -> impl Iterator<Item = &Edge> {
        self.calls.incoming.get(&id).into_iter().flatten().map(|&at| &self.calls.edges[at as usize])
    }

    /// `known` keeps each method's overriders.
    fn add_edges(&self, file: u32, mention: &Mention, edges: &mut Vec<Edge>, known: &mut FxHashMap<Id, Vec<Id>>) {
        let (parsed, from) = (self.parsed(file), Spot { file, offset: mention.name.start });
        let name = parsed.text(mention.name);
        let is_called = mention.usage == Usage::Called;
        let could_be_target = |&id: &Id| self.declaration(id).kind != DeclarationKind::Field;
        let is_alias = || self.imports[file as usize].by_name.contains_key(name);
        let resolution = match mention.usage {
            Usage::Called => self.resolve_callee(from),
            Usage::Read | Usage::Receiver if self.namesakes(name).iter().any(could_be_target) || is_alias() => {
                self.resolve(from)
            }
            _ => return,
        };
        let mut add = |to: Id, kind: EdgeKind| edges.push(Edge { from, to, kind });
        match resolution {
            Resolution::Declared(id) => match self.declaration(id).kind {
                DeclarationKind::Function => {
                    add(id, if is_called { EdgeKind::Call } else { EdgeKind::Reference });
                    let is_of_base = matches!(mention.receiver, Receiver::Named(head)
                        if parsed.mention_at(head).is_some_and(|it| matches!(parsed.text(it.name), "super" | "base")));
                    let overriders = known.entry(id).or_insert_with(|| self.overriders(id));
                    let overriders = overriders.iter().copied().take(if is_of_base { 0 } else { MOST_OVERRIDERS });
                    let is_in_product = |id: &Id| self.is_aside(from) || !self.is_aside(self.spot(*id));
                    overriders.filter(is_in_product).for_each(|id| add(id, EdgeKind::Implementation));
                }
                DeclarationKind::Class if !matches!(name, "self" | "this" | "Self" | "cls") || is_called => {
                    add(id, EdgeKind::Use);
                    self.constructor(id).filter(|_| is_called).into_iter().for_each(|id| add(id, EdgeKind::Call));
                }
                DeclarationKind::Variable => add(id, if is_called { EdgeKind::Call } else { EdgeKind::Use }),
                DeclarationKind::Local | DeclarationKind::Parameter if is_called => {
                    self.objects_called_near(from).into_iter().for_each(|id| add(id, EdgeKind::Guess));
                }
                _ => {}
            },
            Resolution::Guess(ids) if is_called => {
                let functions = ids.into_iter().filter(|&id| self.declaration(id).kind == DeclarationKind::Function);
                functions.for_each(|id| add(id, EdgeKind::Guess));
            }
            _ => {}
        }
    }

    /// What may run where Python calls a variable that holds an object, as in `chain(inputs)`. The variable may be
    /// given a value in several branches, so every class that its function names is a candidate.
    fn objects_called_near(&self, call: Spot) -> Vec<Id> {
        let is_python = self.file(call.file).language == Language::Python;
        let Some(function) = self.around(call).filter(|_| is_python) else { return Vec::new() };
        let parsed = self.parsed(call.file);
        let mentions = parsed.mentions_in(self.extent(function).bytes).iter();
        let capitalised = mentions.filter(|it| parsed.text(it.name).starts_with(char::is_uppercase));
        let mut methods: Vec<_> = capitalised
            .filter_map(|it| match self.resolve(Spot { offset: it.name.start, ..call }) {
                Resolution::Declared(id) if self.declaration(id).kind == DeclarationKind::Class => Some(id),
                _ => None,
            })
            .filter_map(|class| METHODS_OF_A_CALL.iter().find_map(|name| self.member(class, name)))
            .collect();
        methods.sort_unstable();
        methods.dedup();
        methods
    }
}
