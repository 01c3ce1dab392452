// Drives the real window through WebKitWebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BINARY } from './workspace.mjs';

/** Only a limit for giving up, generous enough for a busy machine. No test measures time. */
const PATIENCE_MS = Number(process.env.RUBRICATOR_PATIENCE_MS ?? 90_000);
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE007',
  Shift: '\uE008',
  Ctrl: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  End: '\uE010',
  Home: '\uE011',
  Left: '\uE012',
  Up: '\uE013',
  Right: '\uE014',
  Down: '\uE015',
  F6: '\uE036',
  F12: '\uE03C',
};

const running = new Set();
process.on('exit', () => running.forEach(endGroup));
process.on('SIGINT', () => process.exit(130));

function endGroup(leader) {
  running.delete(leader);
  try {
    process.kill(-leader);
  } catch {
    // It has ended by itself.
  }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Repeats `attempt` until it gives something truthy and does not throw. */
export async function until(what, attempt) {
  let last;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(15)) {
    try {
      if ((last = await attempt())) return last;
    } catch (error) {
      last = error.message;
    }
  }
  throw new Error(`gave up waiting for ${what} (last: ${last})`);
}

/** In the page: the visible element that fits a selector and holds a text. An open dialog hides the rest. */
function findInPage(selector, text) {
  const root = [...document.querySelectorAll('dialog[open]')].at(-1);
  const within = selector.startsWith('dialog') || selector.startsWith('.toast') ? document : (root ?? document);
  const words = (element) =>
    `${element.innerText ?? ''} ${element.getAttribute('aria-label') ?? ''}`.replace(/\s+/g, ' ');
  const all = [...within.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
  return (
    all.find((element) => words(element).trim() === text) ??
    all.find((element) => words(element).includes(text)) ??
    null
  );
}

export class Window {
  /** `home` holds everything that the app stores. */
  static async open(
    home,
    args = [],
    { width = 1280, height = 720, keepSize = false, env = {}, binary = BINARY, ready = '.app' } = {},
  ) {
    const port = await freePort();
    const driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
      stdio: 'ignore',
      // A process group of its own, since the app outlives its session and the driver.
      detached: true,
      env: {
        ...process.env,
        TAURI_WEBVIEW_AUTOMATION: 'true',
        WEBKIT_DISABLE_DMABUF_RENDERER: '1',
        RUBRICATOR_HOME: home,
        XDG_DATA_HOME: join(home, 'xdg-data'),
        XDG_CACHE_HOME: join(home, 'xdg-cache'),
        ...env,
      },
    });
    running.add(driver.pid);
    const window = Object.assign(new Window(), { driver, url: `http://127.0.0.1:${port}` });
    try {
      await until('the driver', () => window.send('GET', '/status'));
      const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { binary, args } } };
      window.started = performance.now();
      window.url += `/session/${(await window.send('POST', '/session', { capabilities })).sessionId}`;
      if (!keepSize) await window.resize(width, height);
      if (ready) await window.find(ready);
    } catch (error) {
      await window.close();
      throw error;
    }
    return window;
  }

  async send(method, path, body) {
    const response = await fetch(this.url + path, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  async close() {
    if (!running.has(this.driver.pid)) return;
    await this.send('DELETE', '').catch(() => {});
    const ended = this.driver.exitCode === null && once(this.driver, 'exit');
    endGroup(this.driver.pid);
    await ended;
  }

  resize(width, height) {
    return this.send('POST', '/window/rect', { x: 0, y: 0, width, height });
  }

  /** Runs a function in the page, and awaits its result. */
  run(script, ...args) {
    return this.send('POST', '/execute/sync', { script: `return (${script})(...arguments)`, args });
  }

  /** Calls the core as the UI does. */
  invoke(command, args) {
    return this.run((name, given) => window.__TAURI_INTERNALS__.invoke(name, given), command, args);
  }

  /** Waits for an element. */
  find(selector, text = '') {
    return until(`${selector} with "${text}"`, () => this.run(findInPage, selector, text));
  }

  async gone(selector, text = '') {
    await until(`no ${selector} with "${text}"`, async () => !(await this.run(findInPage, selector, text)));
  }

  async text(selector, text = '') {
    return this.run((element) => element.value || element.innerText, await this.find(selector, text));
  }

  async click(selector, text = '') {
    await until(`a click on ${selector} with "${text}"`, async () => {
      const element = await this.run(findInPage, selector, text);
      if (
        !element ||
        (await this.run((found) => (found.scrollIntoView({ block: 'nearest' }), found.disabled), element))
      )
        return false;
      await this.send('POST', `/element/${element[ELEMENT]}/click`, {});
      return true;
    });
  }

  async focus(selector) {
    await this.run((element) => element.focus(), await this.find(selector));
  }

  button(text) {
    return this.click('button', text);
  }

  tab(text) {
    return this.click('[role=tab]', text);
  }

  /** Presses the mouse at one point and lets go at another. Each is in the window, or from the centre of its `origin`. */
  async pointer(from, to, button = 0) {
    const actions = [
      { type: 'pointerMove', ...from },
      { type: 'pointerDown', button },
      { type: 'pointerMove', ...to },
      { type: 'pointerUp', button },
    ];
    await this.send('POST', '/actions', {
      actions: [{ type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions }],
    });
  }

  /** Each is a key such as `e`, `Enter` or `Ctrl+p`. */
  press(...chords) {
    return this.#keys(
      chords.map((chord) => (chord.length > 1 ? chord.split('+') : [chord]).map((key) => KEYS[key] ?? key)),
    );
  }

  /** Types into whatever has the focus. */
  type(text) {
    return this.#keys([...text].map((key) => [key === '\n' ? KEYS.Enter : key]));
  }

  /** Replaces the text of a field. */
  async fill(selector, text) {
    await this.click(selector);
    await this.press('Ctrl+a', 'Backspace');
    await this.type(text);
  }

  /** Replaces the text of the field with this label. */
  async write(label, text) {
    await this.click('label.field', label);
    await this.press('Ctrl+a', 'Backspace');
    await this.type(text);
  }

  /** A drop-down's list is a native window, which the driver cannot reach. */
  async select(selector, value) {
    const choose = (select, chosen) => {
      select.value = chosen;
      select.dispatchEvent(new Event('change', { bubbles: true }));
    };
    await this.run(choose, await this.find(selector), value);
  }

  #keys(chords) {
    const actions = chords.flatMap((keys) => [
      ...keys.map((value) => ({ type: 'keyDown', value })),
      ...keys.toReversed().map((value) => ({ type: 'keyUp', value })),
    ]);
    return actions.length && this.send('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
}
