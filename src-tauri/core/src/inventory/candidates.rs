//! Functions that may be the gate, the validator, the sandbox or the logger.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::control::Control;
use super::coverage::{Column, Passage};
use super::subject::Subject;
use super::{Anchor, ControlRole};
use crate::formats::pattern;
use crate::snapshot::index::{EdgeKind, Id};
use crate::snapshot::syntax::facts::DeclarationKind;
use crate::snapshot::{folder_of, name_of};
use crate::toolset::snake_case;

/// For each role, so many are tried against the tools, and so many are offered.
const MOST_TRIED: usize = 40;
const MOST_OFFERED: usize = 6;
/// One that no tool is seen to pass through is offered only in the first places.
const MOST_UNPROVEN: usize = 2;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ControlCandidate {
    pub role: ControlRole,
    pub function: Anchor,
    /// With its class.
    pub full_name: String,
    /// How many tools pass through it, wholly or partly.
    pub tools: usize,
}

/// `words` are in snake case. A name that tells counts for more than a class or a file that does.
fn speaks_of(role: ControlRole, words: &str) -> bool {
    let pattern = match role {
        ControlRole::Gate => pattern!(
            r"(?-u)approv|confirm|permission|consent|acceptance|modifies|(^|_)(authorize|dangerous|gate|guard|polic(y|ies)|ask_(user|human)|hitl)(_|$)"
        ),
        ControlRole::Validator => pattern!(
            r"(?-u)validat|saniti[sz]|(allow|deny|block|white|black)_?list|(^|_)(is|check|ensure|should)_(\w+_)?(safe|allowed|blocked|block|within|inside|path|url|command)"
        ),
        ControlRole::Sandbox => {
            pattern!(
                r"(?-u)sandbox|seatbelt|landlock|seccomp|bwrap|isolat|(^|_)(jail|(run|exec\w*|in|start)_(\w+_)?(docker|container)|(docker|container)_(run|exec\w*))(_|$)"
            )
        }
        ControlRole::Logger => {
            pattern!(r"(?-u)(^|_)(audit|journal|trajectory|transcript|log|logger|record|recorder)(_|$)")
        }
    };
    pattern.is_match(words)
}

/// A file's name with its folder's.
fn end_of(path: &str) -> String {
    format!("{}/{}", name_of(folder_of(path)), name_of(path))
}

impl Subject<'_> {
    /// By role, and the likeliest first.
    pub(super) fn candidates(&self) -> Vec<ControlCandidate> {
        let index = self.index;
        let mut functions = Vec::new();
        for (file, source) in index.files().filter(|(_, file)| self.scope.has_in_product(&file.path)) {
            let own = source.parsed.declarations().filter(|(_, it)| it.kind == DeclarationKind::Function);
            functions.extend(own.map(|(index, _)| Id { file, index }));
        }
        let roles = [ControlRole::Gate, ControlRole::Validator, ControlRole::Sandbox, ControlRole::Logger];
        roles.into_par_iter().flat_map_iter(|role| self.candidates_for(role, &functions)).collect()
    }

    fn candidates_for(&self, role: ControlRole, functions: &[Id]) -> Vec<ControlCandidate> {
        let index = self.index;
        let callers =
            |id: Id| index.edges_to(id).filter(|edge| edge.kind != EdgeKind::Use && self.is_product(edge.from));
        let mut fitting: Vec<_> = (functions.iter().copied())
            .filter_map(|id| Some((id, self.fit(role, id)?)))
            .filter(|&(id, _)| {
                !self.is_entry(id)
                    && !index.full_name(id).contains("Builder.")
                    && callers(id).any(|edge| edge.kind != EdgeKind::Implementation)
            })
            .collect();
        let tool_folders: FxHashSet<_> = self.tools.iter().map(|tool| folder_of(&tool.file)).collect();
        fitting.sort_by_cached_key(|&(id, fit)| {
            let is_called_by_tool = callers(id).any(|edge| self.is_in_tool(edge.from));
            let is_beside_tools = tool_folders.contains(folder_of(&index.file(id.file).path));
            Reverse((is_called_by_tool || is_beside_tools, fit, callers(id).count()))
        });
        fitting.truncate(MOST_TRIED);

        let tried = fitting.into_par_iter().map(|(id, fit)| {
            let column = Column::without_blind_spot(Control::of(self, role, index.name(id), vec![id], Vec::new()));
            let passages: Vec<_> =
                self.tools.iter().filter_map(|tool| Some(self.cell_with_path(tool, &column)?.passage)).collect();
            let [wholly, partly] =
                [Passage::Through, Passage::Partly].map(|it| passages.iter().filter(|&&own| own == it).count());
            let tools = wholly + partly;
            // A helper of the gate has as many tools as the gate has, but they do not call it themselves.
            let direct = callers(id).filter(|edge| self.is_in_tool(edge.from)).count();
            let candidate =
                ControlCandidate { role, function: Anchor::of(index, id), full_name: index.full_name(id), tools };
            (Reverse(((tools + wholly) * fit + direct.min(tools), fit)), candidate)
        });
        let mut tried: Vec<_> = tried.collect();
        tried.sort_by_key(|(order, _)| *order);
        let offered = tried.into_iter().map(|(_, candidate)| candidate).take(MOST_OFFERED).enumerate();
        offered.filter(|(rank, candidate)| candidate.tools > 0 || *rank < MOST_UNPROVEN).map(|(_, it)| it).collect()
    }

    /// 2 if a function's name speaks of the role, and 1 if only its class or file does.
    fn fit(&self, role: ControlRole, function: Id) -> Option<usize> {
        let name = snake_case(self.index.name(function));
        if pattern!(r"(?-u)^(new|init|constructor|get|set|create|render|format|print|write_\w+|load|parse|from|to|with|default)(_|$)").is_match(&name) {
            return None;
        }
        let acts =
            pattern!(r"(?-u)^(request|check|ask|allow|evaluate|decide|run|exec|execute|start|write|append|emit|wrap)")
                .is_match(&name);
        let setting = || {
            let class = self.index.owner(function).map_or("", |class| self.index.name(class));
            format!("{}_{}", snake_case(class), snake_case(&end_of(&self.index.file(function.file).path)))
        };
        if speaks_of(role, &name) {
            Some(2)
        } else {
            (acts && speaks_of(role, &setting())).then_some(1 + usize::from(role == ControlRole::Gate))
        }
    }
}
