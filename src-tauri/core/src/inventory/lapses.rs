//! Ways in which code that calls a control can still do without it.

use rustc_hash::FxHashSet;

use super::ControlRole;
use super::control::{Approach, Control};
use super::effects::EffectKind;
use super::reach::Effect;
use super::subject::Subject;
use crate::formats::pattern;
use crate::snapshot::index::{Edge, Extent, Id};
use crate::snapshot::syntax::Language;
use crate::snapshot::syntax::facts::{Branch, BranchKind, DeclarationKind, Expression, Span};
use crate::toolset::Tool;

/// How deep branches and calls are searched for a path that no condition governs.
const DEEPEST: usize = 8;
/// How many of the tool's own functions, on the way to the control, are searched for an effect that comes first.
const MOST_SEARCHED: usize = 8;
/// An effect that is more calls away than this is likelier a preparation, such as starting a server, than the action.
const FARTHEST_EARLY_EFFECT: usize = 3;

impl Subject<'_> {
    /// The approaches that run when `extent` does. One in an inner function that nothing names does not.
    pub(super) fn live_approaches<'c>(
        &self,
        control: &'c Control,
        extent: Extent,
    ) -> impl Iterator<Item = &'c Approach> {
        let is_unused = move |inner: Id| {
            let declaration = self.index.declaration(inner);
            declaration.kind == DeclarationKind::Function
                && declaration.bytes.start > extent.bytes.start
                && declaration.scope.len() > 0
                && self.index.edges_to(inner).next().is_none()
                && self.index.parsed(inner.file).decorators(inner.index).next().is_none()
        };
        control.approaches_in(extent).iter().filter(move |it| !self.index.around(it.spot).is_some_and(is_unused))
    }

    /// Whether some code calls the control whichever way its branches go.
    pub(super) fn always_calls(&self, control: &Control, extent: Extent, depth: usize) -> bool {
        let parsed = self.index.parsed(extent.file);
        let outermost = |offset| parsed.branches_around(offset).filter(|it| extent.bytes.covers(it.condition)).last();
        let part = |bytes| self.always_calls(control, Extent { bytes, ..extent }, depth + 1);
        let in_every_arm = |branch: &Branch| match branch.kind {
            BranchKind::If => part(branch.first_arm()) && part(branch.other_arms()),
            BranchKind::Switch => {
                parsed.exhaustive_cases(branch).is_some_and(|all| all.into_iter().all(|it| part(it.first_arm())))
            }
            _ => false,
        };
        let (mut tried_branches, mut tried_functions) = (FxHashSet::default(), FxHashSet::default());
        let mut sure = self.live_approaches(control, extent).filter(|approach| !approach.is_guess && depth < DEEPEST);
        sure.any(|approach| match (outermost(approach.spot.offset), approach.through) {
            _ if parsed.shortcut_before(approach.spot.offset).is_some_and(|it| extent.bytes.covers(it.bytes)) => false,
            (Some(branch), _) => {
                let whole =
                    (branch.kind == BranchKind::Case).then(|| parsed.switch_of(branch)).flatten().unwrap_or(branch);
                tried_branches.insert(whole.bytes) && in_every_arm(whole)
            }
            (None, Some(next)) => {
                tried_functions.insert(next) && self.always_calls(control, self.index.extent(next), depth + 2)
            }
            (None, None) => true,
        })
    }

    /// A grave effect that the tool has before it comes to the control.
    pub(super) fn effect_before(&self, tool: &Tool, control: &Control) -> Option<Effect> {
        let mut on_the_way = tool.bodies.clone();
        let mut before = Vec::new();
        while let Some(&extent) = on_the_way.get(before.len()).filter(|_| before.len() < MOST_SEARCHED) {
            let approaches: Vec<_> = self.live_approaches(control, extent).filter(|it| !it.is_guess).collect();
            let end = match approaches.first() {
                Some(first) => self.moment_of(first),
                None if self.is_separate_entry(tool, extent) => extent.bytes.end,
                None => extent.bytes.start,
            };
            before.push(Extent { bytes: Span { end, ..extent.bytes }, ..extent });
            let own = approaches.iter().filter_map(|it| it.through).filter(|next| next.file == extent.file);
            let unseen: Vec<_> =
                own.map(|next| self.index.extent(next)).filter(|it| !on_the_way.contains(it)).collect();
            on_the_way.extend(unseen);
        }
        let is_grave = |it: &Effect| matches!(it.kind, EffectKind::Execute | EffectKind::Write | EffectKind::Message);
        let effects =
            self.effects_in(tool, &before, FARTHEST_EARLY_EFFECT, &|function| control.is_on_the_way(function));
        effects.into_iter().find(|effect| is_grave(effect) && !effect.is_guess && control.role != ControlRole::Logger)
    }

    /// A call is made after its arguments are worked out, but before a function among them is run.
    fn moment_of(&self, approach: &Approach) -> u32 {
        let (parsed, offset) = (self.index.parsed(approach.spot.file), approach.spot.offset);
        let is_value = |argument: &Expression| !self.index.is_code(approach.spot.file, *argument);
        parsed
            .call_of(offset)
            .filter(|call| call.arguments.iter().all(is_value))
            .map_or(offset, |call| call.bytes.end as u32)
    }

    /// As `_arun` is beside `_run`: a way to start the tool that its other code neither calls nor wraps.
    fn is_separate_entry(&self, tool: &Tool, body: Extent) -> bool {
        let entry = tool.entries.iter().find(|&&entry| self.index.extent(entry) == body);
        let is_from_own = |edge: &Edge| tool.bodies.iter().any(|own| own.contains(edge.from));
        tool.entries.len() > 1 && entry.is_some_and(|&entry| !self.index.edges_to(entry).any(is_from_own))
    }

    /// Whether the answer of a gate is lost: it is called as a statement, or it is not awaited.
    pub(super) fn drops_answer(&self, control: &Control, approach: &Approach) -> bool {
        let (file, is_gate) = (self.index.file(approach.spot.file), control.role == ControlRole::Gate);
        let call = file.parsed.call_of(approach.spot.offset).filter(|_| is_gate && approach.through.is_none());
        let (Some(call), Some(&gate)) = (call, control.functions.first()) else { return false };
        let source = file.parsed.code.text.as_str();
        let (before, after) = (&source[..call.bytes.start], &source[call.bytes.end..]);
        let (above, on_line) = before.rsplit_once('\n').unwrap_or(("", before));
        let rest = after.split('\n').next().unwrap_or_default().trim().trim_start_matches(".await");

        let goes_on = on_line.trim().is_empty() && above.trim_end().ends_with(['(', ',', '=', '&', '|', '[']);
        let starts_statement =
            !goes_on && pattern!(r"(?-u)(^|[{;])\s*(await |defer |(let )?[_, ]+= )?$").is_match(on_line);
        let gives_block_its_value = matches!(file.language, Language::Rust | Language::Kotlin);
        let ends_statement = rest.starts_with(';') || rest.is_empty() && !gives_block_its_value;
        let is_tested_at_once = pattern!(r"(?-u)\bif\s*\(?\s*(!|not )?$").is_match(on_line) && !gives_block_its_value;
        starts_statement && ends_statement && self.answers_by_returning(gate)
            || is_tested_at_once && self.is_async(gate)
    }

    fn answers_by_returning(&self, function: Id) -> bool {
        let (parsed, declaration) = (self.index.parsed(function.file), self.index.declaration(function));
        let (code, returned) = (parsed.text(declaration.bytes), declaration.typed.map_or("", |it| parsed.text(it)));
        let has_answer = pattern!(r"(?-u)\b(bool(ean)?|Result|error)\b").is_match(returned)
            || pattern!(r"(?-u)\breturn [\w(!]").is_match(code);
        has_answer && !pattern!(r"(?-u)\b(raise|throw|exit|panic)\b").is_match(code)
    }

    fn is_async(&self, function: Id) -> bool {
        let declaration = self.index.declaration(function);
        self.index
            .parsed(function.file)
            .text(Span { end: declaration.name.start, ..declaration.bytes })
            .contains("async ")
    }
}
