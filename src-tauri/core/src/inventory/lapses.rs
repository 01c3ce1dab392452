//! Ways in which code that calls a control can still do without it.

use super::ControlRole;
use super::control::{Approach, Control};
use super::effects::EffectKind;
use super::reach::Effect;
use super::subject::Subject;
use crate::formats::pattern;
use crate::snapshot::index::{Extent, Id};
use crate::snapshot::syntax::Language;
use crate::snapshot::syntax::facts::{Branch, BranchKind, DeclarationKind, Span};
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
        let outermost =
            |offset| parsed.branches_around(offset).filter(|it| it.condition.start >= extent.bytes.start).last();
        let part = |bytes| self.always_calls(control, Extent { bytes, ..extent }, depth + 1);
        let body = |arm: &Branch| Span { start: arm.condition.end, end: arm.otherwise };
        let in_every_arm = |branch: &Branch| match branch.kind {
            BranchKind::If => part(body(branch)) && part(Span { start: branch.otherwise, ..branch.bytes }),
            BranchKind::Case => {
                parsed.cases_beside(branch).count() > 1 && parsed.cases_beside(branch).all(|it| part(body(it)))
            }
            _ => false,
        };
        let (mut tried_branches, mut tried_functions) = (Vec::new(), Vec::new());
        let mut sure = self.live_approaches(control, extent).filter(|approach| !approach.is_guess && depth < DEEPEST);
        sure.any(|approach| match (outermost(approach.spot.offset), approach.through) {
            _ if parsed.shortcut_before(approach.spot.offset).is_some_and(|it| extent.bytes.covers(it.bytes)) => false,
            (Some(branch), _) => is_new(&mut tried_branches, branch.bytes) && in_every_arm(branch),
            (None, Some(next)) => {
                is_new(&mut tried_functions, next) && self.always_calls(control, self.index.extent(next), depth + 2)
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
            // The arguments of a call are worked out before it is made.
            let end_of = |it: &Approach| {
                self.index
                    .parsed(extent.file)
                    .call_of(it.spot.offset)
                    .map_or(it.spot.offset, |call| call.bytes.end as u32)
            };
            let end = approaches.first().map_or(extent.bytes.start, |first| end_of(first));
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

    /// Whether a gate that answers by returning is called as a statement, so that its answer is lost.
    pub(super) fn drops_answer(&self, control: &Control, approach: &Approach) -> bool {
        let answers = |&function: &Id| {
            let (parsed, declaration) = (self.index.parsed(function.file), self.index.declaration(function));
            let code = parsed.text(declaration.bytes);
            let gives_truth = declaration
                .typed
                .is_some_and(|it| pattern!(r"(?-u)\bbool(ean)?\b|\bResult\b|\berror\b").is_match(parsed.text(it)));
            (gives_truth || pattern!(r"(?-u)\breturn [\w(!]").is_match(code))
                && !pattern!(r"(?-u)\b(raise|throw|exit|panic)\b").is_match(code)
        };
        let (file, offset) = (self.index.file(approach.spot.file), approach.spot.offset);
        let Some(call) = file.parsed.call_of(offset).filter(|_| approach.through.is_none()) else { return false };
        let source = file.parsed.code.text.as_str();
        let (before, after) = (&source[..call.bytes.start], &source[call.bytes.end..]);
        let line_before = before.rsplit('\n').next().unwrap_or_default();
        let goes_on = before[..before.len() - line_before.len()].trim_end().ends_with(['(', ',', '=', '&', '|', '[']);
        let starts_statement = !goes_on && pattern!(r"(?-u)^\s*(await |(let )?_ = )?$").is_match(line_before);
        let rest = after.split('\n').next().unwrap_or_default().trim().trim_start_matches(".await");
        let ends_statement =
            rest.starts_with(';') || rest.is_empty() && !matches!(file.language, Language::Rust | Language::Kotlin);
        control.role == ControlRole::Gate
            && starts_statement
            && ends_statement
            && control.functions.first().is_some_and(answers)
    }
}

fn is_new<T: PartialEq>(seen: &mut Vec<T>, item: T) -> bool {
    let is_new = !seen.contains(&item);
    seen.push(item);
    is_new
}
