//! What a picture shows, before anything has a position.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Default)]
pub(crate) struct Sketch {
    pub nodes: Vec<SketchNode>,
    pub links: Vec<SketchLink>,
}

#[derive(Debug, Clone)]
pub(crate) struct SketchNode {
    pub stage: Stage,
    pub label: String,
    pub detail: Option<String>,
    /// A file and a line.
    pub place: Option<(String, u32)>,
}

/// Between two positions among the nodes. Of two linked nodes of one stage, the earlier is drawn on the left.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SketchLink {
    pub from: usize,
    pub to: usize,
    pub kind: LinkKind,
}

/// From left to right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS, strum::Display, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Input,
    Loop,
    Control,
    Tool,
    Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum LinkKind {
    Guess,
    Plain,
    Bypass,
}

impl Sketch {
    /// One link for each pair of nodes, of the weightiest kind. A link to the same node or to none is left out.
    pub(super) fn distinct_links(&self) -> Vec<SketchLink> {
        let mut kinds = BTreeMap::new();
        for link in self.links.iter().filter(|it| it.from != it.to && it.from.max(it.to) < self.nodes.len()) {
            let kind = kinds.entry((link.from, link.to)).or_insert(link.kind);
            *kind = link.kind.max(*kind);
        }
        kinds.into_iter().map(|((from, to), kind)| SketchLink { from, to, kind }).collect()
    }
}

impl Stage {
    pub(super) fn caption(self) -> &'static str {
        match self {
            Self::Input => "Inputs",
            Self::Loop => "The loop",
            Self::Control => "Controls",
            Self::Tool => "Tools",
            Self::Effect => "Effects",
        }
    }
}

impl LinkKind {
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Guess => "May lead to (a guess)",
            Self::Plain => "Leads to",
            Self::Bypass => "Leads past the controls",
        }
    }
}
