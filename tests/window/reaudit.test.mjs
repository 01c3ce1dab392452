import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { exportAs, giveReason, openWindow, saved } from './steps.mjs';
import { rubricator, scratch } from './workspace.mjs';

test('the sample is re-audited at its second commit, through to the diff', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.find('#total', '2.6');
  const before = rubricator(home, 'extract', '1', '--to', 'md');

  await window.button('Re-audit');
  await window.click('[role=option]', 'v0.2.0');
  await window.button('Start the re-audit');
  await window.find('.hit', 'NEEDS_APPROVAL');

  const early = await exportAs(window, 'Report');
  assert.doesNotMatch(early.text, /errand\/sandbox\.py:8/, 'a citation that is gone must not be exported');

  await window.button('Carry over');
  await window.click('#queue [role=option]', 'agent.py:30');
  await window.find('#comparison .new', 'approved(name, arguments)');
  await window.find('#comparison .keyword', 'def');
  await window.press('v');
  await window.find('#comparison.unified .new');
  await window.find('p', 'Ask before running commands');
  await window.click('.claim button', 'C2 S');
  await window.press('3');
  await giveReason(window, 'It now asks for each call, and shows it.');
  await window.find('.cell', 'C2 S: L3');

  const progress = async () => (await window.text('#queue-progress')).match(/\d+/g).map(Number);
  for (let [done, all] = await progress(); done < all; [done] = await progress()) {
    await window.find('.foot button:enabled', 'x');
    const canConfirm = await window.run(() => !document.querySelector('.foot .primary').disabled);
    await window.press(canConfirm ? 'y' : 'x');
    await until('the step to be settled', async () => (await progress())[0] > done);
  }
  await saved(window);

  const diff = (await exportAs(window, 'Diff')).text;
  for (const part of [/2\.6/, /2\.8/, /L0 → L3/, /It now asks for each call, and shows it\./, /moved/])
    assert.match(diff, part);
  assert.equal(JSON.parse((await exportAs(window, 'Diff as JSON')).text).new.total, '2.8');
  assert.equal(rubricator(home, 'extract', '1', '--to', 'md'), before);

  await window.tab('Preview');
  await window.find('svg', 'Scores of successive audits: 2.6, 2.8');
});
