// The palette, on the start screen and in an audit.
import { test } from 'node:test';
import { openFile, openWindow, runCommand } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

test('the palette runs the start screen, opens an audit by name, and knows other words', async (t) => {
  const window = await openWindow(t, scratch());
  await window.button('All commands');
  await window.type('demo\n');
  await window.find('#saved');

  await runCommand(window, 'html export');
  await window.find('.kinds [aria-pressed=true]', 'Page');
  await window.press('Escape');
  await window.gone('dialog');
  await runCommand(window, 'shortcuts');
  await window.find('dialog[aria-label="Keys and guidance"]');
  await window.press('Escape');
  await window.gone('dialog');
  await runCommand(window, 'home');
  await window.find('#library');

  await runCommand(window, 'tick all');
  await runCommand(window, 'delete ticked');
  await window.find('#library-count', '0 audits');
  await runCommand(window, 'only deleted');
  await window.find('#library-count', '1 audit');
  await runCommand(window, 'tick all');
  await runCommand(window, 'restore');
  await window.find('#library-count', '0 audits');
  await runCommand(window, 'errand');
  await window.find('#saved');
});

test('the palette moves, annotates and removes a citation', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  for (const [index, place] of ['errand/agent.py:30', 'errand/memory.py:2'].entries()) {
    await openFile(window, place);
    await window.press('e');
    await window.find(`[data-evidence="${index}"]`, place);
  }
  await runCommand(window, 'move memory.py up');
  await window.find('[data-evidence="0"]', 'memory.py:2');
  await runCommand(window, 'note on memory.py');
  await window.find('[data-evidence="0"] textarea:focus');
  await window.type('It is kept.\n');
  await window.find('[data-evidence="0"] p', 'It is kept.');
  await runCommand(window, 'remove agent.py');
  await window.gone('[data-evidence="1"]');
  await window.find('[data-evidence="0"]', 'memory.py:2');
});
