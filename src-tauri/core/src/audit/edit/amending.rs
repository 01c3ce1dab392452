//! Edits to what the reviewer has told the inventory.

use anyhow::Result;

use crate::audit::Document;
use crate::error::refuse;
use crate::inventory::{AddedTool, Anchor, MarkedControl};
use crate::scorecard::RepoPath;

pub(super) fn mark_control(document: &mut Document, control: &MarkedControl, marked: bool) -> Result<()> {
    let control = MarkedControl { function: checked(&control.function)?, ..*control };
    document.extras.amendments.set_marked(control, marked);
    Ok(())
}

pub(super) fn add_tool(document: &mut Document, tool: &AddedTool, added: bool) -> Result<()> {
    document.extras.amendments.set_added(AddedTool { at: checked(&tool.at)?, ..*tool }, added);
    Ok(())
}

pub(super) fn strike_tool(document: &mut Document, tool: &Anchor, struck: bool) -> Result<()> {
    document.extras.amendments.set_struck(checked(tool)?, struck);
    Ok(())
}

fn checked(anchor: &Anchor) -> Result<Anchor> {
    let (name, file) = (anchor.name.trim(), RepoPath::new(&anchor.file));
    if name.is_empty() {
        return Err(refuse("the name is blank", "Give the name that the tool or function has in the code."));
    }
    if file.is_empty() || anchor.line == 0 {
        return Err(refuse(format!("{name} has no place in the code"), "Select the line that declares it."));
    }
    Ok(Anchor { name: name.to_owned(), file: file.into(), line: anchor.line })
}
