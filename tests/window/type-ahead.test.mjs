// Keys and clicks that arrive faster than the page can take them.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Desktop } from './desktop.mjs';
import { until } from './driver.mjs';
import { holdCalls, openWindow, saved } from './steps.mjs';
import { agentRepository, sampleReport, scratch } from './workspace.mjs';

/** As shortcuts, these would rate, move and cite. */
const TEXT = 'used4each3job';
const cell = (name) => `[aria-label=Ratings] [aria-label^="${name}"]`;

/** Each event of one type keeps the page busy, as on a slow machine. */
function slowDown(window, type) {
  const stall = (name) =>
    addEventListener(name, () => {
      for (const end = performance.now() + 150; performance.now() < end;);
    });
  return window.run(stall, type);
}

async function openAudit(t) {
  const desktop = await Desktop.start(t);
  const window = await desktop.open(scratch(), [agentRepository().folder]);
  await window.find('#saved');
  return { desktop, window };
}

test('a click does not overtake the keys before it, nor do the keys after it', async (t) => {
  const { desktop, window } = await openAudit(t);
  const other = await desktop.pointOf(window, cell('C3 B'));
  await slowDown(window, 'keydown');
  desktop.press('f', ...TEXT);
  desktop.click(other);
  desktop.press('2');
  await window.find(cell('C3 B: L2'));
  await saved(window);
  await window.click(cell('C1 S: unrated'));
  assert.equal(await window.text('#finding'), TEXT);
});

test('keys do not overtake a click into a field', async (t) => {
  const { desktop, window } = await openAudit(t);
  await window.tab('Search');
  const field = await desktop.pointOf(window, '#pattern');
  await window.run(() => document.activeElement.blur());
  await slowDown(window, 'mousemove');
  desktop.click(field);
  desktop.press(...TEXT);
  await until('the whole text', async () => (await window.text('#pattern')) === TEXT);
});

test('a double click that had to wait is still two clicks', async (t) => {
  const { desktop, window } = await openAudit(t);
  const title = await desktop.pointOf(window, 'h1');
  await window.run(() => {
    window.clicks = [];
    addEventListener('mousedown', ({ detail }) => window.clicks.push(detail));
  });
  await slowDown(window, 'keydown');
  desktop.press('f', ...TEXT);
  desktop.click(title, '--repeat', 2, '--delay', 1);
  desktop.press('b');
  await window.find(`${cell('C1 B')}[aria-current=true]`);
  assert.deepEqual(await window.run(() => window.clicks), [1, 2]);
});

test('letters follow a command from the palette into its field', async (t) => {
  const { desktop, window } = await openAudit(t);
  await slowDown(window, 'keyup');
  desktop.press('Ctrl+k', ...'grep', 'Enter', ...TEXT);
  await until('the whole text', async () => (await window.text('#pattern')) === TEXT);
});

test('the key after Escape does not land in the dialog that it closes', async (t) => {
  const { desktop, window } = await openAudit(t);
  await slowDown(window, 'keydown');
  desktop.press('Ctrl+k', 'Escape', 'Ctrl+e', 'Escape', 'f', ...TEXT);
  await until('the whole text', async () => (await window.text('#finding')) === TEXT);
});

test('keys after Enter are no part of a picker’s query, and act on its choice', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#saved');
  const release = await holdCalls(window, 'find_files');
  await window.press('Ctrl+p');
  await window.type(`tools/web.py\nf${TEXT}`);
  await release();
  await until('the whole text', async () => (await window.text('#finding')) === TEXT);
  await window.gone('dialog');
});

test('keys wait for a dialog’s field, and Escape calls a loading dialog off', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#saved');
  const releaseClone = await holdCalls(window, 'inspect_clone');
  await window.button('Re-audit');
  await window.type('main');
  await releaseClone();
  await until('the revision', async () => (await window.text('input.mono')) === 'main');
  await window.press('Escape');
  await window.gone('dialog');

  await holdCalls(window, 'assistant_setup');
  await window.press('Ctrl+i', '4', 'Escape', 'b');
  await window.find(`${cell('C1 B')}[aria-current=true]`);
  await window.find(cell('C1 S: unrated'));
});

test('a reason that is typed before it is asked for runs no shortcut', async (t) => {
  const { folder, commit } = agentRepository();
  const card = join(scratch(), 'card.md');
  writeFileSync(card, sampleReport(commit));
  const window = await openWindow(t, scratch(), [card, '--repo', folder]);
  await window.click(cell('C1 S'));
  const release = await holdCalls(window, 'edit');
  await window.type(`4${TEXT}`);
  await release();
  await until('the whole reason', async () => (await window.text('#reason')) === TEXT);
});
