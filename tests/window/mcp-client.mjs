// Talks to `rubricator mcp` through the official client library.
import { createRequire } from 'node:module';
import { BINARY } from './workspace.mjs';

const require = createRequire(new URL('../../ui/package.json', import.meta.url));
const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js');

/** `home` is the server's RUBRICATOR_HOME, and `args` follow `mcp`. Close it when the test ends. */
export async function connect(home, args, name = 'scripted-model') {
  const client = new Client({ name, version: '1' });
  const env = { ...process.env, RUBRICATOR_HOME: home };
  await client.connect(new StdioClientTransport({ command: BINARY, args: ['mcp', ...args], env, stderr: 'ignore' }));
  const attempt = async (tool, input = {}) => {
    const { content, isError } = await client.callTool({ name: tool, arguments: input });
    return { text: content.map((part) => part.text).join('\n'), isError: isError === true };
  };
  return {
    client,
    attempt,
    /** Gives the result's text, and throws if the tool refuses. */
    async call(tool, input) {
      const { text, isError } = await attempt(tool, input);
      if (isError) throw new Error(`${tool}: ${text}`);
      return text;
    },
    close: () => client.close(),
  };
}
