//! How a card is laid out in a file, apart from what it says.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{HostKind, Lines, Place};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Style {
    #[default]
    Dash,
    Colon,
}

/// The parts of a report that each have a dash form and a colon form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StyledPart {
    Title,
    NoCap,
    CriterionHeading,
    RatingEvidence,
    GapEvidence,
    CapLine,
    Improvement,
}

/// The default is the dash style throughout. The window carries a layout along and never looks inside.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(type = "Record<string, unknown>")]
pub struct Layout {
    style: Style,
    /// The parts of an imported report that were in the other style.
    exceptions: BTreeSet<StyledPart>,
    /// The report had a title of its own, which is among the kept text.
    pub(crate) own_title: bool,
    pub(crate) kept: Vec<KeptText>,
    pub(crate) json: JsonLayout,
    #[serde(skip_serializing_if = "Option::is_none")]
    host_kind: Option<HostKind>,
    /// Sorted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) equal_ends: Vec<EqualEnds>,
}

/// A citation of one line that a file wrote as a range, such as `4-4`. It lapses when the citation moves.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct EqualEnds {
    pub place: Place,
    /// The position in the place's evidence.
    pub evidence: usize,
    pub line: u32,
}

/// Markdown that the format does not know, with the blank lines around it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeptText {
    pub before: Anchor,
    pub text: String,
}

/// A position in a report that survives edits elsewhere.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Anchor {
    Title,
    DraftNotice,
    /// The heading above the criteria.
    Details,
    /// One of a place's blocks, counted from 0.
    Block(Place, usize),
    End,
}

/// The choices that scorecard.json leaves to its author. Keys are JSON pointers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct JsonLayout {
    /// Keys that say nothing about the audit, and are not written unless the file had them.
    pub spelled_out: BTreeMap<String, serde_json::Value>,
    /// Keys that are written even when empty, unless the file left them out.
    pub left_out: BTreeSet<String>,
    /// An SA rating is level 4 with `structural_absence`, not level "SA".
    pub absence_as_flag: bool,
    /// The version of the method under which an imported entry was scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scored_under: Option<String>,
    /// By criterion, the questions that an imported entry worded otherwise than the rubric does.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub questions: BTreeMap<String, String>,
}

impl Layout {
    /// The kind of host that the reviewer named or an imported card's links showed. `None` goes by the host's name.
    pub fn host_kind(&self) -> Option<HostKind> {
        self.host_kind
    }

    pub fn set_host_kind(&mut self, kind: Option<HostKind>) {
        self.host_kind = kind;
    }

    /// The lines of a piece of evidence, as the imported file wrote them.
    pub(crate) fn written_lines(&self, place: &Place, evidence: usize, lines: Lines) -> String {
        let ends = EqualEnds { place: place.clone(), evidence, line: lines.first };
        let is_range = lines.first == lines.last && self.equal_ends.binary_search(&ends).is_ok();
        if is_range { format!("{lines}-{lines}") } else { lines.to_string() }
    }

    pub fn set_style(&mut self, style: Style) {
        self.style = style;
        self.exceptions.clear();
    }

    /// `None` if the styles are mixed.
    pub fn style(&self) -> Option<Style> {
        self.exceptions.is_empty().then_some(self.style)
    }

    pub(crate) fn style_of(&self, part: StyledPart) -> Style {
        match (self.style, self.exceptions.contains(&part)) {
            (style, false) => style,
            (Style::Dash, true) => Style::Colon,
            (Style::Colon, true) => Style::Dash,
        }
    }

    /// Each part takes the style that it mostly had; one that did not occur follows the rest.
    pub(crate) fn adopt_styles(&mut self, seen: &[(StyledPart, Style)]) {
        let mut lean_to_colon = BTreeMap::<StyledPart, i32>::new();
        for (part, style) in seen {
            *lean_to_colon.entry(*part).or_default() += if *style == Style::Colon { 1 } else { -1 };
        }
        let is_colon = 2 * lean_to_colon.values().filter(|lean| **lean > 0).count() > lean_to_colon.len();
        self.style = if is_colon { Style::Colon } else { Style::Dash };
        lean_to_colon.retain(|_, lean| (*lean > 0) != is_colon);
        self.exceptions = lean_to_colon.into_keys().collect();
    }
}
