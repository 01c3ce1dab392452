// An OpenAI-compatible provider on loopback, whose every answer a test gives by hand.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { until } from './driver.mjs';
import { scratch } from './workspace.mjs';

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

/** Names `provider` as the model, or none. The developer's own model and keyring are out of reach. */
export function modelEnvironment(provider) {
  return {
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(scratch(), 'no-bus')}`,
    RUBRICATOR_MODEL: provider ? 'scripted' : '',
    RUBRICATOR_MODEL_URL: provider?.address ?? '',
    RUBRICATOR_MODEL_KEY: '',
  };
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

  /** Text is sent as it is, so that it can be malformed. */
  call(name, given) {
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    const call = { id: 'call', type: 'function', function: { name, arguments: text } };
    this.#answer({ tool_calls: [call] }, 'tool_calls');
  }

  breakOff() {
    this.#response.writeHead(200, { 'content-type': 'application/json' });
    this.#response.write('{"choices": [', () => this.#response.destroy());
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
