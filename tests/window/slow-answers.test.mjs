// The reviewer is quicker than the core: each test holds a call back, acts, and then lets the answer arrive.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { holdCalls, openFile, openWindow } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

async function openAudit(t) {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#saved');
  return window;
}

/** Opens Export on the report, and chooses the page, whose preparation is held back. */
async function choosePageSlowly(window) {
  await window.press('Ctrl+e');
  await until('the suggested path', async () => (await window.text('input.mono')).endsWith('.md'));
  const release = await holdCalls(window, 'prepare_export');
  await window.click('.kinds strong', 'Page');
  return release;
}

test('a late suggestion leaves a half-typed export path alone', async (t) => {
  const window = await openAudit(t);
  const release = await choosePageSlowly(window);
  const start = join(scratch(), 'page.v1');
  await window.fill('input.mono', start);
  await release();
  await window.find('dialog .notice', 'draft');
  await window.type('.html\n');
  await window.gone('dialog');
  assert.match(readFileSync(`${start}.html`, 'utf8'), /<html/);
});

test('warnings that arrive late do not move the export path from under a click', async (t) => {
  const window = await openAudit(t);
  const release = await choosePageSlowly(window);
  const top = () => window.run(() => document.querySelector('dialog input.mono').getBoundingClientRect().top);
  const before = await top();
  await release();
  await window.find('dialog .notice', 'draft');
  assert.equal(await top(), before);
});

test('typing replaces an export path that was suggested a moment before', async (t) => {
  const window = await openAudit(t);
  const release = await choosePageSlowly(window);
  await window.fill('input.mono', '');
  await release();
  await until('the suggested path', async () => (await window.text('input.mono')).endsWith('.html'));
  await window.type('mine');
  assert.equal(await window.text('input.mono'), 'mine');
});

test('Enter before an export is prepared waits, and then saves the chosen kind', async (t) => {
  const window = await openAudit(t);
  const release = await choosePageSlowly(window);
  const path = join(scratch(), 'page');
  await window.fill('input.mono', `${path}\n`);
  await window.find('[role=status]', 'Preparing');
  await release();
  await window.gone('dialog');
  assert.match(readFileSync(path, 'utf8'), /<html/);
});

test('keys pressed before a list arrives act on that list', async (t) => {
  const window = await openAudit(t);
  const releaseFiles = await holdCalls(window, 'find_files');
  await window.press('Ctrl+p');
  await window.find('dialog input');
  await window.type('tools/web.py');
  await window.press('Down', 'Up', 'Enter');
  await releaseFiles();
  await window.find('nav', 'web.py');

  const releaseHits = await holdCalls(window, 'search');
  await window.press('/');
  await window.find('#pattern:focus');
  await window.type('subprocess\n');
  await window.press('j');
  await releaseHits();
  await window.find('.cm-line.selected', 'subprocess');
});

test('citing before the suggestions arrive cites the suggestion, not the selection before it', async (t) => {
  const window = await openAudit(t);
  await openFile(window, 'README.md:1');
  await window.find('#suggestions');
  const release = await holdCalls(window, 'suggestions');
  await window.press(']', 'j', 'e');
  await release();
  await window.find('[data-place="C2 S"] [data-evidence]', '.py:');
  await window.gone('[data-evidence]', 'README.md');
});
