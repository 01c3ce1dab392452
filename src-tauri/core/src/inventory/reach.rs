//! The effects that a tool's calls lead to.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::effects::{Act, EffectKind, acts_in};
use super::place::{CallLink, CodePlace, PathStep};
use super::subject::Subject;
use crate::formats::pattern;
use crate::scorecard::Lines;
use crate::snapshot::index::{Edge, EdgeKind, Extent, Id};
use crate::toolset::{Tool, ToolStyle};

/// How many calls are followed. Farther off, nearly every tool reaches everything.
const DEEPEST: usize = 6;
/// A key is read on the way to most calls, so it counts only near the tool.
const DEEPEST_FOR_CREDENTIALS: usize = 3;
const MOST_FUNCTIONS: usize = 600;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "ToolEffect")]
pub struct Effect {
    pub kind: EffectKind,
    #[serde(flatten)]
    pub place: CodePlace,
    /// A call on the way, or the effect itself, is known by its name alone.
    pub is_guess: bool,
    /// From the tool's declaration to the effect.
    pub path: Vec<PathStep>,
}

struct Visit {
    extent: Extent,
    /// The visit before, and the call there that leads here.
    from: Option<(usize, Edge)>,
    depth: usize,
    is_guess: bool,
}

/// Tools share most of what they call, so each function is read once.
#[derive(Default)]
pub(super) struct Acts(Mutex<FxHashMap<Extent, Arc<[Act]>>>);

impl Subject<'_> {
    /// The nearest effect of each kind. A sure one goes before a guess.
    pub(super) fn effects_of(&self, tool: &Tool) -> Vec<Effect> {
        match &tool.script {
            Some(script) => vec![self.running_script(tool, script)],
            None if tool.style == ToolStyle::Library => self.effect_by_name(tool).into_iter().collect(),
            None => self.effects_in(tool, &tool.bodies, DEEPEST, &|_| false),
        }
    }

    /// The same for some of a tool's code, `deepest` calls down, without the functions that `is_left_out` accepts.
    pub(super) fn effects_in(
        &self,
        tool: &Tool,
        code: &[Extent],
        deepest: usize,
        is_left_out: &dyn Fn(Id) -> bool,
    ) -> Vec<Effect> {
        let (visits, known) = (self.visits_from(code, deepest, is_left_out), &self.acts);
        let mut found = Vec::new();
        for (at, visit) in visits.iter().enumerate() {
            let cached = known.0.lock().get(&visit.extent).cloned();
            let acts = cached.unwrap_or_else(|| acts_in(self.index, visit.extent).into());
            known.0.lock().insert(visit.extent, acts.clone());
            let counts = |act: &&Act| act.kind != EffectKind::Credentials || visit.depth <= DEEPEST_FOR_CREDENTIALS;
            found.extend(acts.iter().filter(counts).map(|act| (at, act.clone())));
        }
        found.sort_by_key(|(at, act)| (act.kind, visits[*at].is_guess, visits[*at].depth, act.is_guess));
        found.dedup_by_key(|(_, act)| act.kind);
        found.into_iter().map(|(at, act)| self.effect(tool, &visits, at, &act)).collect()
    }

    /// Of a ready-made tool, only the name can tell.
    fn effect_by_name(&self, tool: &Tool) -> Option<Effect> {
        let kinds = [
            (EffectKind::Execute, pattern!(r"(?i-u)shell|bash|repl|python|code|terminal|computer")),
            (EffectKind::Write, pattern!(r"(?i-u)write|edit|filemanage")),
            (EffectKind::Message, pattern!(r"(?i-u)mail|slack")),
            (EffectKind::Network, pattern!(r"(?i-u)web|fetch|brows|http|request|scrape|wiki|duckduck|tavily|serp")),
        ];
        let (kind, _) = kinds.into_iter().find(|(_, words)| words.is_match(&tool.name))?;
        Some(Effect { kind, place: self.place_of(tool), is_guess: true, path: vec![self.declaring(tool)] })
    }

    fn running_script(&self, tool: &Tool, script: &str) -> Effect {
        let code = self.snapshot.text(script).ok().and_then(|text| Some(text.line(1)?.to_owned())).unwrap_or_default();
        let place = CodePlace { file: script.to_owned(), line: 1, lines: Lines::single(1), code };
        let last = PathStep { place: place.clone(), within: None, link: CallLink::Calls, condition: None };
        Effect { kind: EffectKind::Execute, place, is_guess: false, path: vec![self.declaring(tool), last] }
    }

    fn effect(&self, tool: &Tool, visits: &[Visit], at: usize, act: &Act) -> Effect {
        let backwards = std::iter::successors(visits[at].from, |(earlier, _)| visits[*earlier].from);
        let mut path = vec![PathStep::at(self.index, act.spot, CallLink::Calls)];
        path.extend(backwards.map(|(_, edge)| PathStep::at(self.index, edge.from, edge.kind.into())));
        path.push(self.declaring(tool));
        path.reverse();
        let place = CodePlace::at(self.index, act.spot);
        Effect { kind: act.kind, place, is_guess: act.is_guess || visits[at].is_guess, path }
    }

    /// Nearest first, and guesses after all that is sure.
    fn visits_from(&self, code: &[Extent], deepest: usize, is_left_out: &dyn Fn(Id) -> bool) -> Vec<Visit> {
        let first = |&extent: &Extent| Visit { extent, from: None, depth: 0, is_guess: false };
        let (mut sure, mut guessed): (VecDeque<_>, VecDeque<Visit>) =
            (code.iter().map(first).collect(), VecDeque::new());
        let (mut visits, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(visit) =
            sure.pop_front().or_else(|| guessed.pop_front()).filter(|_| visits.len() < MOST_FUNCTIONS)
        {
            if !seen.insert(visit.extent) {
                continue;
            }
            let edges = if visit.depth < deepest { self.index.edges_from(visit.extent) } else { &[] };
            // A decorator belongs to the framework, and would give every tool the same effects.
            let name = self.index.around(visit.extent.start()).map(|around| self.index.spot(around));
            let edges = &edges[edges.partition_point(|edge| Some(edge.from) < name)..];
            for at_one_place in edges.chunk_by(|a, b| a.from == b.from) {
                for &edge in at_one_place
                    .iter()
                    .filter(|edge| self.leads_to_effects(edge, at_one_place.len()) && !is_left_out(edge.to))
                {
                    let is_guess = visit.is_guess || edge.kind == EdgeKind::Guess;
                    let (extent, from) = (self.index.extent(edge.to), Some((visits.len(), edge)));
                    let queue = if is_guess { &mut guessed } else { &mut sure };
                    queue.push_back(Visit { extent, from, depth: visit.depth + 1, is_guess });
                }
            }
            visits.push(visit);
        }
        visits
    }

    /// `choices` is how many functions the same call may mean.
    fn leads_to_effects(&self, edge: &Edge, choices: usize) -> bool {
        const MOST_GUESSED: usize = 3;
        match edge.kind {
            EdgeKind::Use => false,
            EdgeKind::Guess if choices > MOST_GUESSED => false,
            EdgeKind::Guess | EdgeKind::Implementation if self.is_entry(edge.to) => false,
            _ => !self.index.is_aside(self.index.spot(edge.to)) && !self.is_housekeeping(edge.to),
        }
    }

    /// A log file or a telemetry request is not what a tool is for.
    fn is_housekeeping(&self, function: Id) -> bool {
        let path = &self.index.file(function.file).path;
        pattern!(r"(?i-u)(^|[/_.-])(log|logger|logging|telemetry|metrics|analytics|sentry|tracing)[/_.-]")
            .is_match(path)
            || pattern!(r"(?i-u)^(log|logger|debug|warn)$").is_match(self.index.name(function))
    }
}
