//! The words in a picture. No font is at hand to measure them, so widths are reckoned by the character.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::sketch::{LinkKind, Sketch, SketchLink, SketchNode};
use crate::wording::is_hidden_character;

/// In columns, of which a wide character takes two.
const LONGEST_LABEL: usize = 18;
const LONGEST_DETAIL: usize = 22;
/// Of a column: labels are in a monospaced font of 11px, and details in a proportional one of 10px.
const LABEL_COLUMN: f64 = 7.0;
const DETAIL_COLUMN: f64 = 5.5;

pub(super) struct Labels {
    pub label: String,
    pub detail: Option<String>,
}

impl Labels {
    pub fn of(node: &SketchNode) -> Self {
        let detail = node.detail.as_deref().map(spelled_out).filter(|detail| !detail.is_empty());
        Self {
            label: shortened(&spelled_out(&node.label), LONGEST_LABEL),
            detail: detail.map(|detail| shortened(&detail, LONGEST_DETAIL)),
        }
    }

    pub fn width(&self) -> i32 {
        let detail = self.detail.as_ref().map_or(0, |detail| detail.width());
        (self.label.width() as f64 * LABEL_COLUMN).max(detail as f64 * DETAIL_COLUMN).ceil() as i32
    }
}

pub(super) fn description(sketch: &Sketch, links: &[SketchLink], index: usize) -> String {
    let node = &sketch.nodes[index];
    let detail = node.detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
    let mut text = format!("{}: {}{detail}.", node.stage, node.label);
    for kind in [LinkKind::Plain, LinkKind::Guess, LinkKind::Bypass] {
        let own = links.iter().filter(|link| link.from == index && link.kind == kind);
        let targets: Vec<_> = own.map(|link| sketch.nodes[link.to].label.as_str()).collect();
        if !targets.is_empty() {
            text += &format!(" {}: {}.", kind.meaning(), targets.join(", "));
        }
    }
    spelled_out(&text)
}

/// On one line, and with no hidden character, which could make a name read as another.
fn spelled_out(text: &str) -> String {
    let spell = |it: char| if is_hidden_character(it) { format!("‹U+{:04X}›", u32::from(it)) } else { it.into() };
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(spell).collect()
}

/// A name loses its middle, since names often share their start. A phrase loses its end.
fn shortened(text: &str, most: usize) -> String {
    if text.width() <= most {
        return text.to_owned();
    }
    let end_width = if text.contains(' ') { 0 } else { most / 2 };
    let start: String = fitting(text.chars(), most - 1 - end_width).into_iter().collect();
    let end: String = fitting(text.chars().rev(), end_width).into_iter().rev().collect();
    format!("{}…{end}", start.trim_end_matches([' ', ',']))
}

fn fitting(characters: impl Iterator<Item = char>, most: usize) -> Vec<char> {
    let mut width = 0;
    let fits = |character: &char| {
        width += character.width().unwrap_or(1).max(1);
        width <= most
    };
    characters.take_while(fits).collect()
}
