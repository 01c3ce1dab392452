// Nothing typed is lost, and what happens elsewhere shows by itself.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { exportAs, openWindow, saved, sign } from './steps.mjs';
import { agentRepository, rubricator, sampleReport, scratch } from './workspace.mjs';

async function openVerification(t, home, change = (report) => report) {
  const { folder, commit } = agentRepository();
  const card = join(scratch(), 'card.md');
  writeFileSync(card, change(sampleReport(commit)));
  const window = await openWindow(t, home, [card, '--repo', folder]);
  await window.find('#claim-title');
  return window;
}

const stored = (home) => JSON.parse(rubricator(home, 'extract', '1', '--to', 'audit'));

test('a note with no verdict is stored, a verdict is one call, and a colleague’s shows without a click', async (t) => {
  const home = scratch();
  const window = await openVerification(t, home);
  await window.press('N');
  await window.type('Not sure yet.');
  await saved(window);
  assert.match(JSON.stringify(stored(home).audit.pending_notes), /Not sure yet\./);
  await window.press('Enter', 'y');
  await sign(window);
  await window.find('#queue-progress', '1 of');

  await window.run(() => {
    const { fetch } = window;
    window.calls = [];
    window.fetch = (url, options) => (window.calls.push(String(url).split('/').at(-1)), fetch(url, options));
  });
  await window.press('p');
  await saved(window);
  const aboutTheAudit = (await window.run(() => window.calls)).filter((name) =>
    ['edit', 'view', 'problems'].includes(name),
  );
  assert.deepEqual(aboutTheAudit, ['edit']);

  await window.click('#queue [role=option]', 'supports');
  const copy = stored(home);
  const first = Object.values(copy.audit.review.verdicts).find(({ note }) => note === 'Not sure yet.');
  Object.assign(first, { verdict: 'wrong', note: 'It is wrong.', signed: { ...first.signed, reviewer: 'Sam' } });
  const file = join(scratch(), 'copy.json');
  writeFileSync(file, JSON.stringify(copy));
  rubricator(home, 'merge', file);
  await window.find('.foot', 'Sam: It is wrong.');

  await window.press('N', 'Enter', 'j');
  await saved(window);
  assert.match(rubricator(home, 'extract', '1', '--to', 'verification'), /\(Sam: It is wrong\.\)/);
});

test('the library lists what another process imports', async (t) => {
  const [home, card] = [scratch(), join(scratch(), 'card.md')];
  const window = await openWindow(t, home);
  await window.find('button', 'Open the sample');
  writeFileSync(card, sampleReport('1'.repeat(40)));
  rubricator(home, 'import', card);
  await window.find('[role=option], [role=row]', 'Errand');
});

test('keys that are still arriving when the window is closed are saved', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home, [agentRepository().folder]);
  await window.find('#finding');
  await window.press('f');
  await window.find('#finding:focus');
  const text = 'The end of this finding arrives after the request to close.';
  await window.run((typed) => {
    const field = document.querySelector('#finding');
    const keys = [...typed];
    const type = () => {
      if (!keys.length) return;
      field.dispatchEvent(new KeyboardEvent('keydown', { key: keys[0], bubbles: true }));
      document.execCommand('insertText', false, keys.shift());
      setTimeout(type, 5);
    };
    type();
    // With no window manager there is no close button, so the request is delivered as Tauri would deliver it.
    const event = 'tauri://close-requested';
    const listeners = Object.getOwnPropertyNames(window.__internal_unstable_listeners_object_id__[event]);
    window.__internal_unstable_listeners_function_id__({ event, payload: null }, listeners.map(Number));
  }, text);
  const children = `/proc/${window.driver.pid}/task/${window.driver.pid}/children`;
  const isRunning = (id) => !/\) Z/.test(readFileSync(`/proc/${id}/stat`, 'utf8'));
  await until('the app to end', () => !readFileSync(children, 'utf8').split(' ').filter(Boolean).some(isRunning));
  assert.equal(stored(home).audit.sheet.card.criteria[0].default.ratings.S.finding, text);
});

test('a warning is dismissed with a reason, and the library counts as the audit does', async (t) => {
  const window = await openVerification(t, scratch(), (report) =>
    report.replace('Errand runs', 'See nowhere.py:3. Errand runs'),
  );
  const problems = async () => Number((await window.text('#problem-count', 'problem')).match(/\d+/)[0]);
  await window.click('#problem-count', 'problem');
  await window.click('#problems [role=option]', 'nowhere.py:3');
  const before = await problems();
  await window.click('#chosen-warning button', 'Dismiss');
  await window.find('#reason:focus');
  await window.type('It is an example.\n');
  await sign(window);
  await window.find('#chosen-warning', 'Dismissed by Kim: It is an example.');
  assert.equal(await problems(), before - 1);
  await window.press('Ctrl+l');
  await window.find('[role=option], [role=row]', `${before - 1} problem`);
});

test('an id, a host, backticks and a typed command all reach the JSON as the validator wants them', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#finding');
  await window.press('1', 'f');
  await window.type('Pass `--max_steps <n>`.');
  await window.press('Escape', '/');
  await window.type('rg -n approve errand\n');
  await window.find('#hit-count');
  await window.press('Escape', 'E');
  await window.find('[data-evidence]', 'in errand');

  await window.tab('Report');
  await window.write('Id', 'errand-cli');
  await window.write('Repository URL', 'https://code.example.org/o/r');
  await window.select('#host-kind', 'gitlab');
  await window.press('Escape');
  const card = JSON.parse((await exportAs(window, 'scorecard.json')).text);
  const { finding, evidence } = card.criteria[0].parameters.S;
  assert.deepEqual(
    [card.id, finding, evidence[0].search, evidence[0].scope],
    ['errand-cli', 'Pass `--max_steps <n>`.', 'rg -n approve', 'errand'],
  );
  assert.equal(
    await window
      .invoke('permalink', { id: 1, path: 'errand/cli.py', lines: { first: 1, last: 2 } })
      .then((url) => url.replace(/[0-9a-f]{40}/, 'C')),
    'https://code.example.org/o/r/-/blob/C/errand/cli.py#L1-2',
  );
});
