import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openFile, openWindow, saved } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

const ROW = '#inventory [role=option]';

async function startAudit(t) {
  const { folder, commit } = agentRepository();
  const window = await openWindow(t, scratch(), [folder, '--commit', commit]);
  await window.find('[data-criterion=C4] .cell', 'C4 S');
  return window;
}

test('a checklist row cites what was found, or records the search for what was not', async (t) => {
  const window = await startAudit(t);
  await window.click('[data-criterion=C4] .cell', 'C4 S');
  await window.tab('Inventory');
  await window.button('Checklist');

  await window.click(ROW, 'subprocess.run(argv');
  await window.press('e');
  await window.find('[data-evidence]', 'errand/tools/shell.py:14');

  await window.click('[data-criterion=C9] .cell', 'C9 S');
  assert.match(await window.text(ROW, 'Who asked and who approved'), /not found · 0 hits/);
  assert.doesNotMatch(await window.text('#inventory'), /absent/i);
  await window.click(ROW, 'Who asked and who approved');
  await window.button('Record →');
  assert.match(await window.text('[data-evidence]', '0 hits'), /approver/);
  await window.button('Show the hits');
  await window.find('#hit-count', '0 hits');
});

test('reuse offers the likeliest evidence for the criterion first', async (t) => {
  const window = await startAudit(t);
  for (const place of ['README.md:1', 'shell.py:14']) {
    await openFile(window, place);
    await window.press('e');
    await window.find('[data-evidence]', place);
  }
  await saved(window);

  await window.click('[data-criterion=C4] .cell', 'C4 S');
  await window.find('#suggestions [role=option]');
  await window.press('r');
  assert.match(await window.text('#choices-0'), /shell\.py:14\s+Likeliest for C4/);
  await window.press('Enter');
  await window.find('[data-evidence]', 'errand/tools/shell.py:14');
});
