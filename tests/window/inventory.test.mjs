// The inventory: tools, a gate and the way round it, call chains, defaults and the picture.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clickText } from './code.mjs';
import { openFile, openWindow, runCommand } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

const SERVER = {
  'server/gate.py':
    'def approve(action):\n    return input(action) == "y"\n\n\ndef approve_all():\n    return approve("all")\n',
  'server/tools.py': `import os
import shutil

from server.gate import approve
from server.jobs import start


@mcp.tool()
def wipe(folder):
    if approve(folder):
        shutil.rmtree(folder)


@mcp.tool()
def launch(command):
    return start(command)


@verb
def ping(host):
    return os.path.join(host)


@verb
def pong(host):
    return host
`,
  'server/jobs.py': 'import subprocess\n\n\ndef start(command):\n    return subprocess.Popen(command, shell=True)\n',
};

async function openInventory(t, home = scratch(), folder = agentRepository(SERVER).folder) {
  const window = await openWindow(t, home, [folder]);
  await window.click('[role=tab]', 'Inventory');
  await window.find('#tools');
  return window;
}

function column(window, index) {
  const read = (at) => [...document.querySelectorAll('#tools tbody tr')].map((row) => [...row.cells].at(at).innerText);
  return window.run(read, index);
}

test('a gate is marked, the tool that escapes it is found, and its path is cited', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository(SERVER)];
  const window = await openInventory(t, home, folder);
  await window.click('[data-criterion=C2] .cell', 'C2 C');
  await window.press('Ctrl+m');
  await window.click('#choices [role=option]', 'Gate: approve');
  await window.find('#tools th', 'Gate: approve');

  const [names, passages] = [await column(window, 0), await column(window, -1)];
  const passageOf = (name) => passages[names.findIndex((row) => row.startsWith(name))].trim();
  assert.deepEqual([passageOf('wipe'), passageOf('launch')], ['passes', 'no path found']);

  await window.click('#tools td', 'launch');
  await window.press('Right', 'Right', 'Right');
  await window.find('[aria-label=Path]', 'It reaches execution, and no path to approve was found');
  await window.find('.cm-line.selected', 'subprocess.Popen');
  await window.press('C');
  for (const cited of ['server/tools.py:14-16', 'server/jobs.py:5'])
    await window.find('[data-place="C2 C"] [data-evidence]', cited);
  await window.press('Ctrl+z');
  await window.gone('[data-place="C2 C"] [data-evidence]');

  await runCommand(window, 'Show the picture');
  await window.find('svg [aria-label]', 'approve');
  await window.close();

  const again = await openInventory(t, home, folder);
  await again.find('#tools th', 'Gate: approve');
});

test('a tool is added with its siblings, and another is struck and restored', async (t) => {
  const window = await openInventory(t);
  await openFile(window, 'tools.py');
  await clickText(window, 20, 'ping');
  await window.button('Add a tool');
  await window.find('dialog', 'def ping(host)');
  await window.press('Enter');
  await window.click('#tools td', 'pong');
  await window.press('x');
  await window.gone('#tools td', 'pong');
  await window.find('#tools td', 'ping');
  await window.button('1 struck');
  await window.click('#choices [role=option]', 'pong');
  await window.find('#tools td', 'pong');
});

test('callers are followed and cited, dead code is marked, and a dependency is said to be one', async (t) => {
  const window = await openInventory(t);
  await openFile(window, 'tools.py');
  await clickText(window, 11, 'rmtree');
  await window.press('F12');
  await window.find('[role=status]', 'shutil.rmtree is outside this repository');

  await clickText(window, 10, 'approve');
  await window.press('g');
  await window.find('#calls [role=option]', 'nothing calls it');
  await window.click('#calls [role=option]', 'wipe');
  await window.button('Cite the path');
  for (const cited of ['server/tools.py:10', 'server/gate.py:1']) await window.find('[data-evidence]', cited);
});

test('a setting shows its defaults and the branch that it controls', async (t) => {
  const window = await openInventory(t);
  await window.button('Defaults');
  await window.click('#defaults [role=option]', 'sandbox');
  await window.press('Right');
  await window.click('#defaults [role=option]', 'settings.sandbox');
  await window.find('.cm-line.selected', 'settings.sandbox');
});
