import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportAs, openWindow, runCommand, saved } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

function scanFile(findings) {
  const results = findings.map(([text, uri, startLine]) => ({
    ruleId: 'a-rule',
    message: { text },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
  }));
  const path = join(scratch(), 'scan.sarif');
  writeFileSync(path, JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'Scanner' } }, results }] }));
  return path;
}

async function importScan(window, path) {
  await runCommand(window, 'SARIF');
  await window.fill('dialog input.mono', `${path}\n`);
}

const MONOREPO = {
  'README.md': '# Errand\n\n```\nnpx @errand/cli\n```\n',
  'packages/cli/package.json': '{"name": "@errand/cli", "dependencies": {"@errand/core": "*"}}',
  'packages/core/package.json': '{"name": "@errand/core"}',
  'packages/cli/main.ts': '',
  ...Object.fromEntries([...'abcdefgh'].map((name) => [`packages/core/${name}.ts`, ''])),
};

test('a scanner’s leads are imported, cited, dismissed and removed', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#saved');
  const path = scanFile([
    ['<b>Unasked</b> call', 'file:///C:/ci/errand/agent.py', 30],
    ['In a dependency', 'file:///C:/ci/.venv/lib.py', 2],
  ]);
  await importScan(window, `${path}.missing`);
  await window.find('dialog .notice', 'no such file');
  await window.fill('dialog input.mono', `${path}\n`);
  await window.gone('dialog');
  await window.find('#leads [role=option]', '<b>Unasked</b> call');

  await window.press('j');
  await window.find('nav', 'agent.py');
  await window.press('e');
  await window.press('x');
  await window.gone('#leads [role=option]', 'Unasked');
  await window.find('#leads [aria-selected=true]', 'not in this commit');
  await window.press('e');
  await saved(window);
  const report = (await exportAs(window, 'Report')).text;
  assert.equal(report.match(/errand\/agent\.py:30/g).length, 1);
  assert.doesNotMatch(report, /Unasked/);

  await window.press('Ctrl+z');
  await window.fill('[aria-label="Filter the leads"]', '-dependency\n');
  await window.gone('#leads [role=option]', 'In a dependency');
  await window.find('#leads [aria-selected=true]', 'Unasked');

  await importScan(window, path);
  await window.find('body', 'already has every lead');
  await window.button('Scans…');
  await window.click('dialog button', 'Remove');
  await window.gone('#leads');
});

test('a monorepo offers the package that its README leads with, and what that uses', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository(MONOREPO).folder]);
  assert.match(await window.text('#parts button'), /packages\/cli\s+\+1\s+first in the README/);
  await window.click('#parts button');
  await window.gone('#parts');
  await runCommand(window, 'Set the scope');
  assert.equal(await window.text('dialog textarea'), 'packages/cli\npackages/core');
  assert.equal(await window.text('.offered code'), 'packages/cli');
});

test('the offer of packages stays dismissed', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository(MONOREPO).folder]);
  await window.click('#parts [aria-label="Keep the whole repository"]');
  await window.press('Ctrl+l');
  await window.gone('#saved');
  await window.click('#library .name', 'errand');
  await window.find('#saved');
  // The dialog asks for the same packages, and later than the banner would.
  await runCommand(window, 'Set the scope');
  await window.find('.offered code', 'packages/cli');
  assert.equal(await window.run(() => document.querySelector('#parts')), null);
});
