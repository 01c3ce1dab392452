//! The tools, each with its effects and a cell for each control.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::candidates::ControlCandidate;
use super::control::Control;
use super::coverage::{Column, CoverageCell, Passage};
use super::offer::Offer;
use super::place::CodePlace;
use super::reach::Effect;
use super::subject::Subject;
use super::{Amendments, MarkedControl};
use crate::cancel::{Cancel, Cancelled};
use crate::snapshot::Snapshot;
use crate::toolset::{Tool, ToolStyle};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ToolMatrix {
    /// In order of file and line.
    pub tools: Vec<ToolRow>,
    /// The ways in for tools that are named only as the program runs, such as those of an MCP server.
    pub adapters: Vec<ToolRow>,
    /// The columns.
    pub controls: Vec<MarkedControl>,
    pub candidates: Vec<ControlCandidate>,
    /// Files of code that could not be parsed, so that any tool in them is missing.
    pub unread_files: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ToolRow {
    pub name: String,
    #[serde(flatten)]
    pub place: CodePlace,
    pub style: ToolStyle,
    pub offer: Offer,
    /// False if only its declaration was found, so that its effects are not known.
    pub has_code: bool,
    /// The nearest of each kind that was found.
    pub effects: Vec<Effect>,
    /// One for each control.
    pub coverage: Vec<CoverageCell>,
}

impl ToolMatrix {
    /// `scope` holds folders or files. If it is empty, the whole repository is read.
    pub fn of(snapshot: &Snapshot, scope: &[String], amendments: &Amendments, cancel: &Cancel) -> Result<Self> {
        let index = snapshot.index(cancel)?;
        let subject = Subject::new(snapshot, &index, scope, amendments);
        let column = |marked: &MarkedControl| {
            Some(Column::of(&subject, Control::find(&subject, marked.role, &marked.function)?))
        };
        let columns: Vec<_> = amendments.controls.iter().map(column).collect();
        let row = |tool: &Tool| {
            cancel.check()?;
            let effects = subject.effects_of(tool);
            let cell = |(column, marked): (&Option<Column>, _)| {
                column.as_ref().map_or_else(|| lost(marked), |it| subject.cell(tool, &effects, it))
            };
            Ok(ToolRow {
                name: tool.name.clone(),
                place: subject.place_of(tool),
                style: tool.style,
                offer: subject.offer_of(tool),
                has_code: !tool.bodies.is_empty() || !effects.is_empty(),
                coverage: columns.iter().zip(&amendments.controls).map(cell).collect(),
                effects,
            })
        };
        let rows = |tools: &[Tool]| tools.par_iter().map(row).collect::<Result<Vec<_>, Cancelled>>();
        let (tools, adapters) = (rows(&subject.tools)?, rows(&subject.adapters)?);
        Ok(Self {
            tools,
            adapters,
            controls: amendments.controls.clone(),
            candidates: subject.candidates(),
            unread_files: subject.unread_files(),
        })
    }
}

fn lost(MarkedControl { function, .. }: &MarkedControl) -> CoverageCell {
    let why = format!("{} has no `{}` at this commit. Mark the control again.", function.file, function.name);
    CoverageCell { passage: Passage::Unknown, why, path: Vec::new() }
}
