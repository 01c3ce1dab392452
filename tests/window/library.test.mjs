import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportAs, openWindow, saved } from './steps.mjs';
import { agentRepository, rubricator, sampleReport, scratch } from './workspace.mjs';

test('a folder is imported, searched, compared and used as precedent', async (t) => {
  const { folder, commit } = agentRepository();
  const cards = scratch();
  const report = sampleReport(commit);
  writeFileSync(join(cards, 'first.md'), report.replace('Errand (sample)', 'First'));
  const second = report
    .replace('Errand (sample)', 'Second')
    .replace('**S L0:** Commands run in a host shell.', '**S L1:** A denylist guards the zebra.');
  writeFileSync(join(cards, 'second.md'), second);
  writeFileSync(join(cards, 'notes.md'), 'Not a card.\n');
  const window = await openWindow(t, scratch());

  await window.button('Import a folder');
  await window.fill('dialog input', `${cards}\n`);
  await window.find('#import-result', '2 added, 0 merged, 0 already here, 1 not read');
  await window.find('p', 'notes.md');
  await window.press('Escape');

  await window.fill('#find-audits', 'zebr');
  await window.find('#library-count', '1 audit');
  await window.button('Tick all');
  await window.button('Delete');
  await window.find('#library-count', '0 audits');
  await window.click('.toast button', 'Undo');
  await window.fill('#find-audits', '');
  await window.find('#library-count', '2 audits');

  await window.tab('Heat map');
  await window.click('.head button', 'Project');
  await window.find('#heat-map-0', 'First');
  await window.button('Tick all');
  await window.button('Compare');
  await window.find('#agreement', 'The same level in 39 of 40');
  await window.button('Reconcile');
  await window.click('[aria-label="C4 · S · level"] [data-side=theirs]');
  await window.button('Mine for the rest');
  await window.button('Create the audit');
  await window.find('#total', '2.6');
  await window.press('Ctrl+l');

  await window.fill('#target', `${folder}\n`);
  await window.find('dialog', 'Audit errand');
  await window.button('Start');
  await window.click('[data-criterion=C4] .cell', 'C4 S');
  await window.press('0', 'f');
  await window.type('A denylist guards the zebra tool.');
  await window.tab('Precedent');
  await window.find('#precedent .notice', 'Second gives L1 for a finding much like this one');
  await window.find('#precedent .card', 'Commands run in a host shell.');

  await window.click('#precedent button', 'First');
  await window.find('h1', 'First');
  await window.find('.cell[aria-current=true]', 'C4 S');
  await window.button('Back to errand');
  await window.find('h1', 'errand');
});

test('a colleague’s copy is merged, and a clash is settled side by side', async (t) => {
  const [mine, theirs] = [scratch(), scratch()];
  const rate = async (window, ...keys) => {
    await window.find('.ladder');
    await window.press(...keys);
    await saved(window);
  };
  let window = await openWindow(t, mine, [agentRepository().folder]);
  await rate(window, '1');
  await window.tab('Private');
  await window.button('Add a note');
  await window.type('MARKER-PRIVATE');
  await window.press('Escape', 'Alt+5');
  const handedOver = await exportAs(window, 'Portable audit');
  assert.doesNotMatch(handedOver.text, /MARKER-PRIVATE/);
  await rate(window, 's', '2', 'c', '1');
  await window.close();

  window = await openWindow(t, theirs, [handedOver.path]);
  await window.find('[role=alert]', 'no clone yet');
  await rate(window, 's', '3', 'b', '4');
  const returned = await exportAs(window, 'Portable audit');
  await window.close();

  window = await openWindow(t, mine, [returned.path]);
  await window.find('[data-side=mine]', 'L2');
  await window.click('[data-side=theirs]', 'L3');
  await window.button('Merge');
  await window.find('#merge-account', 'C1 S: L2 → L3');
  await window.button('Continue');
  for (const cell of ['C1 S: L3', 'C1 C: L1', 'C1 B: L4']) await window.find('.cell', cell);
  assert.match(rubricator(mine, 'extract', '1', '--to', 'disclosure'), /MARKER-PRIVATE/);
});
