//! The whole inventory at once, for the command line and for models.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::Serialize;

use super::coverage::Passage;
use super::matrix::{ToolMatrix, ToolRow};
use super::offer::OfferState;
use super::place::{CallLink, CodePlace, PathStep};
use super::switches::{Switch, switches};
use super::{Amendments, SettingTrail};
use crate::cancel::Cancel;
use crate::parts::{Part, parts};
use crate::snapshot::Snapshot;
use crate::suggest::{Analysis, ChecklistItem, Indication, Prompts, Rules, Site};
use crate::wording::counted;

#[derive(Debug, Clone, Serialize)]
pub struct Inventory {
    #[serde(flatten)]
    pub matrix: ToolMatrix,
    pub defaults: Vec<Switch>,
    pub checklist: Vec<ChecklistItem>,
    pub surface: Vec<Indication>,
    /// Those whose condition may show in the code.
    pub caps: Vec<Indication>,
    pub reviewer_text: Vec<Site>,
    parts: Vec<Part>,
}

impl Inventory {
    /// `scope` holds folders or files. If it is empty, the whole repository is read.
    pub fn of(
        snapshot: &Snapshot,
        rules: &Rules,
        scope: &[String],
        amendments: &Amendments,
        cancel: &Cancel,
    ) -> Result<Self> {
        let hints = Analysis::build(snapshot, rules, scope, cancel)?.counted_prompts(snapshot, cancel)?;
        Self::with_hints(snapshot, scope, amendments, hints, cancel)
    }

    /// `hints` are those of the same commit and scope.
    pub(crate) fn with_hints(
        snapshot: &Snapshot,
        scope: &[String],
        amendments: &Amendments,
        hints: Prompts,
        cancel: &Cancel,
    ) -> Result<Self> {
        Ok(Self {
            matrix: ToolMatrix::of(snapshot, scope, amendments, cancel)?,
            defaults: switches(snapshot, scope, cancel)?,
            checklist: hints.checklist,
            surface: hints.surface,
            caps: hints.caps,
            reviewer_text: hints.reviewer_text,
            parts: parts(snapshot),
        })
    }
}

impl Display for CodePlace {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

impl Display for PathStep {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let within = self.within.as_ref().filter(|_| self.link != CallLink::Declares).map(|name| format!("in {name}"));
        let doubt = (self.link == CallLink::Guess).then(|| "a guess".to_owned());
        let remarks: Vec<_> = [within, self.condition.clone(), doubt].into_iter().flatten().collect();
        if remarks.is_empty() {
            write!(out, "{}", self.place)
        } else {
            write!(out, "{} ({})", self.place, remarks.join(", "))
        }
    }
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn sites(sites: &[Site]) -> String {
    joined(sites.iter().map(|site| format!("{}:{}", site.file, site.line)), ", ")
}

fn section(out: &mut Formatter<'_>, heading: &str, lines: impl IntoIterator<Item = String>) -> fmt::Result {
    let body = joined(lines, "\n");
    if body.is_empty() { Ok(()) } else { writeln!(out, "\n## {heading}\n{body}") }
}

impl ToolMatrix {
    fn write_tool(&self, out: &mut Formatter<'_>, tool: &ToolRow) -> fmt::Result {
        let offered = match (tool.offer.state, &tool.offer.place) {
            (OfferState::On, _) => "on".to_owned(),
            (_, Some(place)) => format!("{} {place}", tool.offer.why),
            (_, None) => "default not known".to_owned(),
        };
        writeln!(out, "{}  {}  {offered}", tool.name, tool.place)?;
        let effects = tool
            .effects
            .iter()
            .map(|it| format!("{}{} {}", it.kind.label(), if it.is_guess { "?" } else { "" }, it.place));
        match (tool.has_code, tool.effects.is_empty()) {
            (false, _) => writeln!(out, "  its code was not found")?,
            (true, false) => writeln!(out, "  reaches {}", joined(effects, ", "))?,
            (true, true) => {}
        }
        for (cell, control) in tool.coverage.iter().zip(&self.controls) {
            let passage = match cell.passage {
                Passage::Through => "passes",
                Passage::Partly => "partly",
                Passage::Around => "no path found",
                Passage::Unknown => "cannot tell",
            };
            writeln!(out, "  {}: {passage}. {}\n    {}", control.role, cell.why, joined(&cell.path, " > "))?;
        }
        Ok(())
    }
}

impl Display for ToolMatrix {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "## Tools: {} found", self.tools.len())?;
        if let Some(first) = self.unread_files.first() {
            writeln!(out, "Not read: {} of code, such as {first}", counted(self.unread_files.len(), "file"))?;
        }
        self.tools.iter().try_for_each(|tool| self.write_tool(out, tool))?;
        if !self.adapters.is_empty() {
            writeln!(out, "\n## Ways in for tools that are named at run time")?;
        }
        self.adapters.iter().try_for_each(|adapter| self.write_tool(out, adapter))?;
        let candidates = self.candidates.iter().map(|it| {
            let (function, tools) = (&it.function, counted(it.tools, "tool"));
            format!("{}: {}  {}:{}  {tools} through it", it.role, it.full_name, function.file, function.line)
        });
        section(out, "Functions that may be controls", candidates)
    }
}

impl Display for Inventory {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "What is not listed was not found, and may still be there. A ? marks a guess.\n\n{}",
            self.matrix.to_string().trim_end()
        )?;
        let default = |it: &Switch| {
            let others = if it.other_values.is_empty() {
                String::new()
            } else {
                // Each with the name, by which a secret is known and masked.
                format!(
                    "; elsewhere {}",
                    joined(it.other_values.iter().map(|value| format!("{} = {value}", it.name)), ", ")
                )
            };
            format!(
                "{} = {}  {} ({}{others})",
                it.name,
                it.value.as_deref().unwrap_or("?"),
                it.place,
                it.source.label()
            )
        };
        section(out, "Defaults", self.defaults.iter().map(default))?;
        let item = |ChecklistItem { search, sites: found, count }: &ChecklistItem| match count {
            _ if !found.is_empty() => format!("{} {}: {}", search.criterion, search.control, sites(found)),
            Some(count) => format!(
                "{} {}: not found. {} for {} in {}",
                search.criterion,
                search.control,
                counted(count.hits as usize, "hit"),
                search.command,
                search.scope
            ),
            None => format!(
                "{} {}: not found. Try {} in {}",
                search.criterion, search.control, search.command, search.scope
            ),
        };
        section(out, "Checklist", self.checklist.iter().map(item))?;
        let indication = |it: &Indication| {
            format!("{}: {}", it.id, if it.sites.is_empty() { "not found".into() } else { sites(&it.sites) })
        };
        section(out, "Agent surface", self.surface.iter().map(indication))?;
        section(out, "Caps that may apply", self.caps.iter().map(indication))?;
        section(out, "Text that seems aimed at reviewers", self.reviewer_text.chunks(1).map(sites))?;
        section(
            out,
            "Packages",
            self.parts.iter().map(|it| format!("{} ({}, {})", it.path, it.manifest, counted(it.files, "file"))),
        )
    }
}

impl Display for SettingTrail {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let aside = |is_aside| if is_aside { ", outside the product" } else { "" };
        let values = self.values.iter().map(|it| {
            format!(
                "{} {} ({}{})",
                it.place,
                it.value.as_ref().unwrap_or(&it.place.code),
                it.source.label(),
                aside(it.is_aside)
            )
        });
        writeln!(out, "## Values: {}\n{}", self.values.len(), joined(values, "\n"))?;
        let branches = self.branches.iter().map(|it| format!("{} {}{}", it.place, it.condition, aside(it.is_aside)));
        section(out, "Branches that it controls", branches)?;
        section(out, "Its value goes on as", self.renamings.iter().map(|it| format!("{} {}", it.place, it.name)))?;
        if self.truncated { writeln!(out, "[The name is too common to list in full. Use a search.]") } else { Ok(()) }
    }
}
