//! Testing the chosen model, without sending anything of an audit.

use anyhow::Result;
use genai::chat::{ChatRequest, Tool};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::Assistant;
use super::trouble::Trouble;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::library::Library;

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct ModelTest {
    pub message: String,
}

impl Assistant {
    /// Someone is watching, so a failure is told at once and not tried again.
    pub fn test_model(&self, library: &Library, cancel: &Cancel) -> Result<ModelTest> {
        let link = self.link(library, self.setup(library)?.limits)?;
        let schema = json!({ "type": "object", "properties": { "word": { "type": "string" } }, "required": ["word"] });
        let tool = Tool::new("confirm").with_description("Confirms that the connection works.").with_schema(schema);
        let request = ChatRequest::from_user("Call the tool `confirm` with the word \"ready\".").with_tools([tool]);
        let mut answer = link.ask(&request, cancel, |_| ())?;
        if matches!(answer, Err(Trouble::OtherForm)) {
            answer = link.ask(&request, cancel, |_| ())?;
        }
        let answer = answer.map_err(|trouble| trouble.explain(&link))?;

        let who = format!("{} at {}", link.choice.model, link.address.host());
        if !answer.content.contains_tool_call() {
            return Err(refuse(
                format!("{who} answered, but did not call the tool that it was asked to"),
                "The assistant needs a model that can call tools. llama-server must be started with --jinja.",
            ));
        }
        Ok(ModelTest { message: format!("{who} answered, and can call tools.") })
    }
}
