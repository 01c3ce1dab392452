//! The inventory of an audit's agent, in its scope and with its reviewer's amendments.

use anyhow::Result;

use super::handle::AuditHandle;
use crate::cancel::Cancel;
use crate::inventory::{
    Anchor, CallDirection, ChainLevel, Picture, SettingTrail, Switch, ToolMatrix, sketch, switches,
};

impl AuditHandle<'_> {
    pub fn tool_matrix(self, cancel: &Cancel) -> Result<ToolMatrix> {
        let document = self.document()?;
        ToolMatrix::of(&*self.snapshot()?, &document.audit.sheet.effective_scope(), &document.extras.amendments, cancel)
    }

    pub fn chain_level(self, at: &Anchor, direction: CallDirection, cancel: &Cancel) -> Result<ChainLevel> {
        ChainLevel::of(&*self.snapshot()?, at, direction, cancel)
    }

    /// The function that a name means where it stands, or else the one around that line.
    pub fn function_at(self, at: &Anchor, cancel: &Cancel) -> Result<Anchor> {
        at.resolved(&*self.snapshot()?, cancel)
    }

    pub fn switches(self, cancel: &Cancel) -> Result<Vec<Switch>> {
        switches(&*self.snapshot()?, &self.scope()?, cancel)
    }

    pub fn setting_trail(self, name: &str) -> Result<SettingTrail> {
        Ok(SettingTrail::of(&self.snapshot()?, &self.scope()?, name))
    }

    /// For the window and for the page. It has no boxes if nothing is known of the agent.
    pub fn picture(self, cancel: &Cancel) -> Result<Picture> {
        let inputs = self.hints(cancel)?.legs.into_iter().find(|leg| leg.id == "untrusted_input");
        let (index, inputs) = (self.snapshot()?.index(cancel)?, inputs.map(|leg| leg.sites).unwrap_or_default());
        Ok(sketch(&index, &self.scope()?, &self.tool_matrix(cancel)?, &inputs).lay_out())
    }

    fn scope(self) -> Result<Vec<String>> {
        Ok(self.document()?.audit.sheet.effective_scope())
    }
}
