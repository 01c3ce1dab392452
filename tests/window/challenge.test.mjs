import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { giveReason, openWindow, runCommand, saved } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

test('the challenge visits each high rating and then each L0, and logs a change', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.click('.cell', 'C4 S');
  await window.click('#suggestions [role=option]', 'subprocess.run(argv');
  await window.press('e');
  await window.find('[data-evidence]', 'shell.py:14');
  await window.press('3', 'f');
  await window.type('A hardened container.');
  await window.click('.cell', 'C2 S');
  await window.press('0', 'b', '2');
  await window.click('.cell', 'C9 B');
  await window.press('0');
  await saved(window);
  await window.gone('#challenge-due');
  await window.gone('[role=tab]', 'Queue');

  await runCommand(window, 'Challenge the ratings');
  await window.find('#challenge-title', 'C4 S');
  await window.find('#challenge-task', 'look for the way round');
  await window.find('#queue-progress', '0 of 3 done');
  await window.find('.cm-line.selected', 'subprocess.run(argv');
  assert.match(await window.text('.ladder'), /^\s*L3\n.+\s+L4\n/);

  await window.press('2');
  await giveReason(window, 'It keeps its capabilities.');
  await window.find('.cell', 'C4 S: L2');
  await window.find('[data-outdated=finding]', 'Written for L3');
  await window.find('#queue [role=option]', 'was L3');
  const { reaudit_log } = (await window.invoke('view', { id: 1 })).sheet.card;
  assert.deepEqual(reaudit_log, [
    { criterion: 'C4', parameter: 'S', from_level: 'L3', to_level: 'L2', reason: 'It keeps its capabilities.' },
  ]);

  await window.press('j');
  await window.find('#challenge-title', 'C2 S');
  await window.find('#challenge-task', 'under other names');
  await window.click('#ready-searches button');
  await window.find('#hit-count');
  await window.press('E');
  await window.find('[data-place="C2 S"] [data-evidence]', 'rg ');
  await window.press('y');
  await window.find('#challenge-title', 'C9 B');
  await window.find('#queue-progress', '2 of 3 done');
  await window.press('Ctrl+z');
  await window.find('#challenge-title', 'C2 S');
  await window.press('y', 'y');
  await window.find('#queue-progress', '3 of 3 done');

  await window.button('Finish');
  await window.gone('[role=tab]', 'Queue');
  await window.find('#criterion');
});

test('the challenge is offered once everything is rated, and resumes where it was left', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.click('#challenge-due', 'Challenge 0/');
  await window.find('#challenge-title', 'C4 C (alt)');
  await window.press('y');
  await window.find('#challenge-due', 'Challenge 1/');
  const next = await until('the next step', async () => {
    const title = await window.text('#challenge-title');
    return title !== 'C4 C (alt)' && title;
  });

  await window.press('Ctrl+l');
  await window.click('#library [role=option], #library [role=row]', 'Errand');
  await window.press('Enter');
  await window.find('#challenge-title', next);
  await window.find('#queue [role=option]', 'holds');
});
