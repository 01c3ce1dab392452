//! The picture of an audit's agent.

use anyhow::Result;

use super::handle::AuditHandle;
use crate::cancel::Cancel;
use crate::inventory::picture::{LinkKind, Sketch, SketchLink, SketchNode, Stage};
use crate::inventory::{Amendments, Anchor, Picture};

impl AuditHandle<'_> {
    /// For the window and for the page. It has no boxes if nothing is known of the agent.
    pub fn picture(self, cancel: &Cancel) -> Result<Picture> {
        let sketch = sketch_of(&self.document()?.extras.amendments);
        cancel.check()?;
        Ok(sketch.lay_out())
    }
}

/// Amendments do not say what calls what, so each link is a guess.
fn sketch_of(amendments: &Amendments) -> Sketch {
    let node = |stage, at: &Anchor, detail| SketchNode {
        stage,
        label: at.name.clone(),
        detail,
        place: Some((at.file.clone(), at.line)),
    };
    let controls = amendments.controls.iter().map(|it| node(Stage::Control, &it.function, Some(it.role.to_string())));
    let tools = amendments.added.iter().map(|tool| node(Stage::Tool, &tool.at, None));
    let nodes: Vec<_> = controls.chain(tools).collect();
    let (first_tool, end) = (amendments.controls.len(), nodes.len());
    let to_every_tool = |from| (first_tool..end).map(move |to| SketchLink { from, to, kind: LinkKind::Guess });
    Sketch { nodes, links: (0..first_tool).flat_map(to_every_tool).collect() }
}
