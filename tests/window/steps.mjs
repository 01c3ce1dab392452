// Things that a reviewer does in many tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until, Window } from './driver.mjs';
import { scratch } from './workspace.mjs';

/** The window is closed when the test ends, however it ends. */
export async function openWindow(t, home, args, options) {
  const window = await Window.open(home, args, options);
  t.after(() => window.close());
  return window;
}

export function saved(window) {
  return until('every edit to be saved', async () => (await window.text('#saved')) === 'Saved');
}

export async function openFile(window, query) {
  await window.find('#saved');
  await window.press('Ctrl+p');
  await window.find('dialog input');
  await window.type(`${query}\n`);
  await window.gone('dialog');
  await window.find('nav', query.split(':')[0].split('/').at(-1));
  await window.find(query.includes(':') ? '.cm-line.selected' : '#code, .empty');
}

export async function exportAs(window, kind) {
  const path = join(scratch(), 'exported');
  await window.press('Ctrl+e');
  await window.click('.kinds strong', kind);
  await window.fill('input.mono', `${path}\n`);
  await window.gone('dialog');
  return { path, text: readFileSync(path, 'utf8') };
}

/** Keeps every call of one command from the core, until the returned function is called. */
export async function holdCalls(window, command) {
  await window.run((name) => {
    const { fetch } = window;
    const released = new Promise((resolve) => (window.releaseCalls = resolve));
    window.heldCalls = 0;
    window.fetch = async (url, options) => {
      if (String(url).endsWith(`/${name}`)) {
        window.heldCalls++;
        await released;
      }
      return fetch(url, options);
    };
  }, command);
  return async () => {
    await until(`a call of ${command}`, () => window.run(() => window.heldCalls));
    await window.run(() => window.releaseCalls());
  };
}

export async function giveReason(window, reason) {
  await window.find('#reason');
  await window.type(`${reason}\n`);
  await window.gone('dialog');
}

/** Answers the question that comes with the first verdict. */
export async function sign(window, name = 'Kim') {
  await window.find('#reviewer:focus');
  await window.type(`${name}\n`);
  await window.gone('dialog');
}

export async function runCommand(window, title) {
  await window.press('Ctrl+k');
  await window.find('dialog input');
  await window.type(`${title}\n`);
}

export async function goToClaim(window, claim) {
  await window.focus('#queue');
  await window.press('Home');
  for (let step = 0; (await window.text('#claim-title')) !== claim; step++) {
    if (step > 80) throw new Error(`${claim} is not in the queue`);
    await window.press('j');
  }
}
