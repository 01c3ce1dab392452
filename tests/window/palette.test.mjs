// The palette, on the start screen and in an audit.
import { test } from 'node:test';
import { openWindow, runCommand } from './steps.mjs';
import { scratch } from './workspace.mjs';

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
