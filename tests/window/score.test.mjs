import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { clickText, dragOverNumbers } from './code.mjs';
import { until } from './driver.mjs';
import { exportAs, openFile, openWindow, saved } from './steps.mjs';
import { agentRepository, ROOT, rubricator, scratch } from './workspace.mjs';

test('a reviewer scores a repository, restarts, and exports the report', async (t) => {
  const { folder, commit } = agentRepository();
  writeFileSync(join(folder, 'errand/tools/shell.py'), 'an uncommitted edit\n');
  const home = scratch();
  let window = await openWindow(t, home);

  await window.fill('#target', `${folder}\n`);
  await window.find('dialog', 'First release');
  await window.button('Start the audit');

  await window.click('[data-criterion=C4] .cell', 'C4 S');
  await window.click('#suggestions [role=option]', 'subprocess.run(argv');
  await window.press('e');
  await window.find('[data-evidence]', 'errand/tools/shell.py:14');

  await openFile(window, 'sandbox.py:7');
  await window.press('Shift+Down', 'e');
  await window.find('[data-evidence]', 'errand/sandbox.py:7-8');

  await window.press('/');
  await window.type('seccomp|landlock\n');
  await window.find('#hit-count', '0 hits');
  await window.press('E');
  await window.find('[data-evidence]', '0 hits');

  await window.press('2', 'f');
  await window.type('A stock container | with `docker` <b>\nand the socket.');
  await window.press('Escape', 'n');
  await window.type('Drop capabilities.');
  await window.press('Escape', 'c', '3', 'd', '2', 'b', '0');
  await window.find('[data-criterion=C4] .score', '0.47');
  await window.click('[data-cap=C4-HOSTROOT] input');
  await window.type('The Docker socket is mounted.');
  await window.find('[data-criterion=C4] .score', '0.25');
  await window.tab('Report');
  await window.write('Reviewed', '2026-01-02');
  await window.press('Escape', 's', 'i');
  await saved(window);
  await until('the position to be stored', async () => {
    const { position } = await window.invoke('open_audit', { id: 1 });
    return position.includes('"side":"rating"') && position.includes('"parameter":"S"');
  });
  await window.close();

  window = await openWindow(t, home, [folder, '--commit', commit]);
  await window.find('h2', 'C4 Code-execution isolation');
  await window.find('nav', 'sandbox.py');
  assert.equal(await window.text('#finding'), 'A stock container | with `docker` <b>\nand the socket.');
  await window.find('.cell', 'inferred');
  await window.press('Ctrl+z');
  await window.gone('.cell', 'inferred');

  const report = await exportAs(window, 'Report');
  const expected = join(ROOT, 'tests/fixtures/window/scored.md');
  if (process.env.UPDATE_FIXTURES) writeFileSync(expected, report.text.replaceAll(commit, 'COMMIT'));
  assert.equal(report.text, readFileSync(expected, 'utf8').replaceAll('COMMIT', commit));

  const { criteria } = JSON.parse((await exportAs(window, 'scorecard.json')).text);
  assert.equal(criteria[3].parameters.S.evidence[1].contains, '"--volume", f"{settings.workspace}:/workspace",');
  assert.equal(JSON.parse(rubricator(home, 'list', '--json')).audits.length, 1);
});

test('a suggestion is followed to a definition, which is cited', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.click('[data-criterion=C4] .cell', 'C4 B');
  await window.click('#suggestions [role=option]', 'subprocess.run(argv');
  await window.find('nav', 'run_command');
  await clickText(window, 13, 'in_container');
  await window.press('F12');
  await window.find('nav', 'sandbox.py');
  await window.find('.cm-line.selected', 'def in_container');
  await window.press('e');
  await window.find('[data-place="C4 B"] [data-evidence]', 'errand/sandbox.py:4');

  await window.press('Alt+Left');
  await clickText(window, 14, 'command_timeout');
  await window.press('l', 'Up', 'Down', 'Left', 'w');
  await window.find('#defaults [role=option]', 'command_timeout: int = 60');
});

test('dismissing, selecting by mouse, and the problems list', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  const best = await window.text('#suggestions [role=option]');
  await window.press('j', 'x');
  await window.button('Restore 1 dismissed');
  await window.gone('button', 'Restore');
  await window.find('#suggestions [role=option]', best.split('\n').at(-1));

  await openFile(window, 'settings.py:20');
  await dragOverNumbers(window, 23, 21);
  await window.button('Cite 21-23');
  await window.find('[data-evidence]', 'errand/settings.py:21-23');

  await window.press('0', 'c', '3', ']');
  await window.click('#problem-count');
  await window.click('#problems [role=option]', 'at most one level above S');
  await window.find('[data-place="C1 C"] .notice', 'at most one level above S');
});

test('undo in a field takes back a run of typing, and only the audit’s own fields undo the audit', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#finding');
  await window.press('2', '/');
  await window.type('query');
  await window.press('Ctrl+z', 'Escape', 'f');
  await window.type('Kept.');
  await window.press('Escape', 'f', 'End');
  await window.type(' Undone.');
  await window.press('Ctrl+z', '!');
  await until('the text after the undo', async () => (await window.text('#finding')) === 'Kept.!');
  await saved(window);
  const { finding, level } = (await window.invoke('view', { id: 1 })).sheet.card.criteria[0].default.ratings.S;
  assert.deepEqual([finding, level], ['Kept.!', 'L2']);
});

test('evidence is made private wherever it is cited, and can be made public again', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.find('#total', '2.6');
  const citations = () => rubricator(home, 'extract', '1', '--to', 'md').split('`errand/tools/shell.py:14`').length - 1;
  const before = citations();
  await window.button('Make private');
  await saved(window);
  assert.equal(citations(), 0);
  await window.tab('Private');
  await window.button('Make public');
  await saved(window);
  assert.ok(before > 5 && citations() === before);
});

test('the focus stays where the keys have put it', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#finding');
  await window.press('f');
  await window.find('#finding:focus');
  await window.press('Escape', '2', 'Tab');
  await window.find('.cell', 'C1 S: L2');
  await window.find('#finding:focus');

  await window.press('Escape', 'a');
  await window.find('[data-cap] input:focus');
  await window.press('Alt+4');
  await window.find('[aria-label=Preview]:focus', 'Draft');
  await window.press('Alt+8');
  await window.find('[role=tab]:focus', 'Private');

  await window.press('Ctrl+k');
  await window.find('dialog input');
  await window.type('add an opt-in\n');
  await window.find('#opt-in-label:focus');
});

test('two windows on one audit keep both edits, and show a clash', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository()];
  const window = await openWindow(t, home, [folder]);
  await window.find('#finding');
  // The same call that a second window makes, behind this one's back.
  const rateElsewhere = (parameter, before, level) => {
    const at = { criterion: 'C1', mechanism: 'default', parameter };
    return window.invoke('edit', { id: 1, request: { edit: { kind: 'level', at, before, level }, gesture: null } });
  };

  await rateElsewhere('B', null, 'L3');
  await window.press('1');
  await window.find('.cell', 'C1 B: L3');
  await window.find('.cell', 'C1 S: L1');

  await rateElsewhere('S', 'L1', 'L4');
  await window.press('2');
  await window.click('[data-side=theirs]', 'L4');
  await window.button('Save');
  await window.find('.cell', 'C1 S: L4');
});
