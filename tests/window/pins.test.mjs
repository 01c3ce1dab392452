// Reading first and rating later.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exportAs, openFile, openWindow, saved } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

test('lines and a search are pinned, kept, sent to several places, and left out of the report', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository()];
  let window = await openWindow(t, home, [folder]);
  await openFile(window, 'shell.py:14');
  await window.press('p', 'p');
  await window.type('runs on the host\n');
  await openFile(window, 'web.py:2');
  await window.press('p', '/');
  await window.type('seccomp\n');
  await window.press('p');
  await window.find('[aria-label=Pins] li', 'seccomp');
  await saved(window);
  await window.close();

  window = await openWindow(t, home, [folder]);
  await window.find('#code');
  await window.press('Alt+9', 'j');
  await window.find('.cm-line.selected', 'subprocess.run');
  await window.press('>');
  await window.type('4sb 11s');
  await window.find('dialog [role=status]', 'No place is called 11s');
  await window.press('Backspace', 'Backspace', 'Backspace');
  await window.button('C2 C');
  await window.press('Enter');
  await window.find('[aria-label=Pins] li', 'Cited under C2 C, C4 S, C4 B');

  await window.press('j', 'j', '>');
  await window.type('4d\n');
  await window.find('[aria-label=Pins] li', 'Cited under C4 D');
  const { ratings } = (await window.invoke('view', { id: 1 })).sheet.card.criteria[3].default;
  assert.deepEqual([ratings.B.evidence[0].lines.first, ratings.B.evidence[0].note], [14, 'runs on the host']);
  assert.deepEqual([ratings.D.evidence[0].search, ratings.D.evidence[0].hits], ["rg -n -S 'seccomp'", 0]);

  await window.press('Ctrl+z', 'Ctrl+z');
  await window.gone('[aria-label=Pins] li', 'Cited under');
  await window.press('Ctrl+y');
  await window.button('Unpin what is cited');
  await window.gone('[aria-label=Pins] li', 'shell.py');
  await window.find('[aria-label=Pins] li', 'web.py:2');
  const { text } = await exportAs(window, 'Report');
  assert.ok(text.includes('shell.py:14') && !text.includes('web.py') && !text.includes('seccomp'));
});
