//! A picture of an agent, from its inputs to its effects. The window and the page both draw the same geometry.

mod labels;
mod layout;
mod paths;
mod sketch;
mod svg;
#[cfg(test)]
mod tests;

use serde::Serialize;
use ts_rs::TS;

pub(crate) use sketch::{LinkKind, Sketch, SketchLink, SketchNode, Stage};

/// All measures are in CSS pixels, from the top left.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Picture {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) bands: Vec<PictureBand>,
    /// By stage, and then from the top: the order in which they are read.
    pub(crate) boxes: Vec<PictureBox>,
    /// In the order of drawing, with bypasses on top.
    pub(crate) paths: Vec<PicturePath>,
    /// What each kind of line in the picture means.
    pub(crate) legend: Vec<(LinkKind, String)>,
}

/// The strip behind the boxes of one stage.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub(crate) struct PictureBand {
    pub caption: String,
    pub x: i32,
    pub width: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub(crate) struct PictureBox {
    pub stage: Stage,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub label: PictureText,
    pub detail: Option<PictureText>,
    /// The box and its links in words, with nothing shortened.
    pub description: String,
    pub place: Option<(String, u32)>,
}

/// It fits its box. The position is the start of its baseline.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub(crate) struct PictureText {
    pub text: String,
    pub x: i32,
    pub y: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub(crate) struct PicturePath {
    /// Positions among the boxes.
    pub from: usize,
    pub to: usize,
    pub kind: LinkKind,
    /// SVG path data.
    pub line: String,
    pub arrowhead: String,
}
