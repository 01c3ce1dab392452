//! The MCP server: a shell around the core's tools and prompts.

use std::sync::Arc;

use anyhow::Result;
use rmcp::model::*;
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rubricator_core::cancel::Cancel;
use rubricator_core::error::remedy;
use rubricator_core::library::Library;
use rubricator_core::store::AuditId;
use rubricator_core::tools::{self, Access, Assignment, Focus, ToolSpec};
use tokio::sync::Semaphore;

/// A client may send any number of calls at once, and each holds an audit in memory.
const CALLS_AT_ONCE: usize = 4;

const PROMPTS: [(&str, &str, Assignment); 4] = [
    ("score", "Rate the repository, and write the report", Assignment::Score),
    ("verify", "Judge each claim of a finished card against the code", Assignment::Verify),
    ("challenge", "Try to prove each rating wrong", Assignment::Challenge),
    ("reaudit", "Find out which claims still hold at the new commit", Assignment::Reaudit),
];

struct Server {
    library: Arc<Library>,
    audit: Option<AuditId>,
    is_blind: bool,
    turns: Semaphore,
}

/// Returns when the client closes standard input.
pub fn serve(library: Library, audit: Option<AuditId>, is_blind: bool) -> Result<()> {
    let server = Server { library: Arc::new(library), audit, is_blind, turns: Semaphore::new(CALLS_AT_ONCE) };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let served = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => Ok(running.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(failure) => Err(failure.into()),
        }
    });
    // A search that nobody waits for must not keep the process alive.
    runtime.shutdown_background();
    served
}

impl Server {
    fn access(&self, context: &RequestContext<RoleServer>) -> Access {
        Access::new(self.audit, context.client_info().map(|client| client.name).unwrap_or_default(), self.is_blind)
    }

    /// Runs off the protocol's thread, and is cancelled when the client asks for that.
    async fn run<T: Send + 'static>(
        &self,
        context: &RequestContext<RoleServer>,
        work: impl FnOnce(&Library, &Access, &Cancel) -> T + Send + 'static,
    ) -> Result<T, ErrorData> {
        let _turn = self.turns.acquire().await;
        let (library, access, cancel) = (self.library.clone(), self.access(context), Cancel::default());
        let own_cancel = cancel.clone();
        let running = tokio::task::spawn_blocking(move || work(&library, &access, &own_cancel));
        match context.ct.run_until_cancelled(running).await {
            Some(done) => done.map_err(|_| ErrorData::internal_error("Rubricator met a bug; nothing was stored", None)),
            None => {
                cancel.cancel();
                Err(ErrorData::internal_error("cancelled", None))
            }
        }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_tools().build())
            .with_server_info(Implementation::new("rubricator", env!("CARGO_PKG_VERSION")))
            .with_instructions(tools::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::list(&self.access(&context)).into_iter().map(tool).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (name, arguments) = (request.name, request.arguments.unwrap_or_default().into());
        let reply =
            self.run(&context, move |library, access, cancel| tools::call(library, access, &name, arguments, cancel));
        let reply = reply.await?;
        let result = if reply.is_error { CallToolResult::error } else { CallToolResult::success };
        Ok(result(vec![ContentBlock::text(reply.text)]).into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let criterion =
            PromptArgument::new("criterion").with_description("Only this one, such as C4").with_required(false);
        let prompts = PROMPTS.map(|(name, what, _)| Prompt::new(name, Some(what), Some(vec![criterion.clone()])));
        Ok(ListPromptsResult::with_all_items(prompts.into()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let (.., assignment) = PROMPTS.into_iter().find(|(name, ..)| *name == request.name).ok_or_else(|| {
            ErrorData::invalid_params(format!("The prompts are {}.", PROMPTS.map(|(name, ..)| name).join(", ")), None)
        })?;
        let criterion = request.arguments.as_ref().and_then(|given| given.get("criterion")?.as_str());
        let focus = criterion.filter(|name| !name.trim().is_empty());
        let focus = focus.map_or(Focus::Audit, |name| Focus::Criterion { criterion: name.to_owned() });
        let text =
            self.run(&context, move |library, access, _| tools::prompt(library, access, assignment, &focus)).await?;
        let text = text.map_err(|failure| {
            ErrorData::invalid_params(format!("{failure:#}. {}", remedy(&failure).unwrap_or_default()), None)
        })?;
        // Not every client passes a server's instructions on to its model.
        let message = PromptMessage::new_text(Role::User, format!("{}\n{text}", tools::INSTRUCTIONS));
        Ok(GetPromptResult::new(vec![message]).into())
    }
}

fn tool(spec: ToolSpec) -> Tool {
    // Proposing only ever adds, and the same proposal twice is stored once.
    let annotations =
        ToolAnnotations::new().read_only(spec.is_read_only).destructive(false).idempotent(true).open_world(false);
    Tool::new(spec.name, spec.description, spec.schema).with_title(spec.title).annotate(annotations)
}
