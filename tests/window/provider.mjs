// An OpenAI-compatible provider on loopback, whose every answer a test gives by hand.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { until } from './driver.mjs';

export async function startProvider(t) {
  const waiting = [];
  const server = createServer(async (request, response) => {
    waiting.push(new Asked(request.headers, await json(request), response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { host, address: `http://${host}/v1`, waiting, next: () => until('a request', () => waiting.shift()) };
}

/** A request, which hangs until it is answered. */
class Asked {
  #response;

  constructor(headers, body, response) {
    this.key = headers.authorization?.replace('Bearer ', '');
    this.prompt = body.messages.find(({ role }) => role === 'user').content;
    this.results = body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    this.dropped = once(response, 'close');
    this.#response = response;
  }

  say(content) {
    this.#answer({ content }, 'stop');
  }

  call(name, given) {
    const call = { id: 'call', type: 'function', function: { name, arguments: JSON.stringify(given) } };
    this.#answer({ tool_calls: [call] }, 'tool_calls');
  }

  fail(status, message, headers = {}) {
    this.#send(status, { error: { message } }, headers);
  }

  #answer(message, reason) {
    this.#send(200, { choices: [{ message, finish_reason: reason }], usage: { total_tokens: 120 } });
  }

  #send(status, body, headers) {
    this.#response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }
}
