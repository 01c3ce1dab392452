//! What to paste into an MCP client, so that it starts `rubricator mcp` on one audit.

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::handle::AuditHandle;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Connection {
    pub client: String,
    /// Where the text goes.
    pub how: String,
    pub text: String,
}

impl AuditHandle<'_> {
    /// With `blind`, the client is not shown the card.
    pub fn connections(self, blind: bool) -> Result<Vec<Connection>> {
        let program = std::env::current_exe().context("cannot tell where this program is")?;
        let program = program.to_string_lossy();
        let (id, home) = (self.id.to_string(), self.library.home.to_string_lossy());
        // A client starts the server with an environment of its own, which may name another home.
        let mut arguments = vec!["mcp", "--audit", &id, "--home", &home];
        arguments.extend(blind.then_some("--blind"));
        let command = shell_words::join([&*program].iter().chain(&arguments));
        let server = json!({ "command": program, "args": arguments });
        let in_terminal = "Run this in a terminal.";
        let ways = [
            ("Claude Code", in_terminal, format!("claude mcp add rubricator -- {command}")),
            ("Codex", in_terminal, format!("codex mcp add rubricator -- {command}")),
            (
                "Cursor",
                "Add this to ~/.cursor/mcp.json.",
                json!({ "mcpServers": { "rubricator": server } }).to_string(),
            ),
            (
                "VS Code",
                "Add this under “MCP: Open User Configuration”.",
                json!({ "servers": { "rubricator": server } }).to_string(),
            ),
            ("Other", "Give this as the command of a server on standard input and output.", command),
        ];
        Ok(ways
            .into_iter()
            .map(|(client, how, text)| Connection { client: client.into(), how: how.into(), text })
            .collect())
    }
}
