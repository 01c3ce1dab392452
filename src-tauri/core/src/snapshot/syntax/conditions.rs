//! What decides whether the code at a place runs.

use super::Language;
use super::facts::{Branch, BranchKind, Span};
use super::parsed::{Parsed, starting_in};
use crate::formats::pattern;

/// A shortcut stands among a function's first branches.
const MOST_SHORTCUTS_TRIED: usize = 24;

impl Parsed {
    /// Those that start before a place, in its function.
    fn branches_before(&self, offset: u32) -> &[Branch] {
        let start = self.declarations_around(offset).next().map_or(0, |(_, around)| around.bytes.start);
        starting_in(&self.structure.branches, Span { start, end: offset + 1 }, |it| it.bytes.start)
    }

    /// Innermost first. Loops are not among them, since what a loop does for each item it does for all.
    pub fn branches_around(&self, offset: u32) -> impl Iterator<Item = &Branch> {
        let holding = self
            .branches_before(offset)
            .iter()
            .rev()
            .filter(move |it| it.first_arm().contains(offset) || it.other_arms().contains(offset));
        holding.filter(|branch| match branch.kind {
            BranchKind::If | BranchKind::Case | BranchKind::Handler => true,
            BranchKind::ShortCircuit => !self.only_adds_a_demand(branch),
            BranchKind::Switch | BranchKind::Loop => false,
        })
    }

    /// In `if a and ok()` and in `if a or not ok()`, the call is skipped only where the answer is already no.
    fn only_adds_a_demand(&self, circuit: &Branch) -> bool {
        let second = self.text(Span { start: circuit.condition.end, ..circuit.bytes });
        let is_demand = pattern!(r"(?-u)^\s*(or|\|\|)\s+(!|not\b)").is_match(second)
            || circuit.otherwise == circuit.bytes.end && !pattern!(r"(?-u)^\s*(and|&&)\s*(!|not\b)").is_match(second);
        let mut earlier = self.branches_before(circuit.bytes.start).iter();
        is_demand && earlier.any(|it| it.kind == BranchKind::If && it.condition.covers(circuit.bytes))
    }

    /// An earlier `if` that says yes, or runs what it wraps, and so never comes to this place.
    pub fn shortcut_before(&self, offset: u32) -> Option<&Branch> {
        let says_yes =
            pattern!(r"(?-u)\breturn\s+(True|true|Ok\(true\)|(await\s+)?(f|fn|func|next|handler|call_next)\()");
        let is_shortcut = |it: &&Branch| {
            let arm = self.text(it.first_arm());
            it.kind == BranchKind::If && it.bytes.end <= offset && says_yes.is_match(arm)
        };
        self.branches_before(offset).iter().take(MOST_SHORTCUTS_TRIED).find(is_shortcut)
    }

    /// The one condition that best says when the code at a place runs.
    pub fn deciding_branch(&self, offset: u32) -> Option<&Branch> {
        self.branches_around(offset).next().or_else(|| self.shortcut_before(offset))
    }

    pub fn switch_of(&self, case: &Branch) -> Option<&Branch> {
        let earlier = self.branches_before(case.bytes.start).iter();
        earlier.rev().find(|it| it.kind == BranchKind::Switch && it.bytes.covers(case.bytes))
    }

    /// The cases of a switch, if one of them is sure to run.
    pub fn exhaustive_cases(&self, switch: &Branch) -> Option<Vec<&Branch>> {
        let mut cases: Vec<&Branch> = Vec::new();
        for case in starting_in(&self.structure.branches, switch.bytes, |it| it.bytes.start) {
            if case.kind == BranchKind::Case && cases.last().is_none_or(|last| last.bytes.end <= case.bytes.start) {
                cases.push(case);
            }
        }
        let is_default = |case: &&Branch| pattern!(r"(?-u)^(default|else|(case )?_)\b").is_match(self.text(case.bytes));
        (self.code.language == Some(Language::Rust) || cases.iter().any(is_default)).then_some(cases)
    }
}
