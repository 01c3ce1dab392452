import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { rating, TIMEOUT, verdict } from './proposed.mjs';
import { modelEnvironment, startProvider } from './provider.mjs';
import { openWindow, runCommand } from './steps.mjs';
import { agentRepository, ROOT, rubricator, sampleReport, scratch } from './workspace.mjs';

const AXE = readFileSync(join(ROOT, 'ui/node_modules/axe-core/axe.min.js'), 'utf8');

/** In the page: what breaks WCAG 2.1 A or AA, contrast included, in either theme. */
async function violationsInPage() {
  const found = [];
  for (const theme of ['dark', 'light']) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await window.axe.run({
      runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'],
      resultTypes: ['violations'],
      preload: false,
    });
    found.push(
      ...violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${theme} ${id}: ${node.html.slice(0, 140)} ${node.any[0]?.message ?? ''}`),
      ),
    );
  }
  return found;
}

test('every screen passes axe in both themes', async (t) => {
  const { folder, commit } = agentRepository();
  const card = join(scratch(), 'card.md');
  writeFileSync(card, sampleReport(commit));
  const provider = await startProvider(t);
  const home = scratch();
  const window = await openWindow(t, home, [], { env: modelEnvironment(provider) });
  await window.run(`() => { ${AXE} }`);
  const found = [];
  const check = async (screen, selector, text) => {
    await window.find(selector, text);
    found.push(...(await window.run(violationsInPage)).map((violation) => `${screen}: ${violation}`));
  };
  const checkDialog = async (screen, selector = 'dialog', text = '') => {
    await check(screen, selector, text);
    await window.press('Escape');
    await window.gone('dialog');
  };

  await check('welcome', 'button', 'Open the sample');
  await window.button('Settings');
  await checkDialog('settings');
  await window.fill('#target', `${folder}\n`);
  await checkDialog('pinning', '#url');

  await window.button('Open the sample');
  await window.click('#suggestions [role=option]');
  await check('scoring', '#code .keyword');
  await window.press('/');
  await window.type('settings\n');
  await window.tab('Report');
  await window.button('Critical gaps');
  await check('search and report', '#search');
  await window.tab('Preview');
  await window.button('Improvements');
  await check('preview', 'article table');
  await window.press('Ctrl+e');
  await checkDialog('export', '.footer .primary:enabled');
  await window.press('?');
  await checkDialog('help');
  await window.press('Ctrl+k');
  await checkDialog('palette', '#choices');

  await window.press('h');
  await window.click('.cell', 'C2 C');
  await window.button('Edit the note and the quote');
  await check('a criterion with its guidance', '.guidance');
  await window.click('#challenge-due');
  await window.press('y');
  await check('challenging', '#ready-searches');
  await window.button('Put the challenge away');

  await window.press('P', 'J');
  await window.click('#proposals [role=option]', 'C9 C');
  await check('proposals', '#proposal', 'C9 C');
  await window.press('M');
  await check('editing a proposal', '#amendment');
  await window.button('Discard my edits');
  await window.button('Accept…');
  await checkDialog('accepting many');
  await window.button('Connect a model');
  await checkDialog('connecting', '#connection');
  await runCommand(window, 'Choose the assistant');
  await checkDialog('the assistant’s model', '#disclosure li');

  await window.button('Re-audit');
  await window.button('Start the re-audit');
  await window.click('#queue [role=option]', 'agent.py:30');
  await check('re-auditing', '#comparison');
  await window.press('Ctrl+l');
  rubricator(home, 'import', card, '--repo', folder);
  await window.fill('#target', `${card}\n`);
  await check('verifying', '#claim-title');
  await window.press('P');
  await check('no proposals', '#no-proposals');
  await window.press('Ctrl+i');
  await check('asking', 'dialog', 'It stops after');
  await window.click('.footer .primary');
  (await provider.next()).call('propose_verdict', verdict('C10 S', 'wrong', { evidence: [TIMEOUT] }));
  (await provider.next()).call('propose_rating', rating('C9 S', 1));
  await window.click('#proposals [role=option]', 'C10 S');
  await check('the assistant at work', '#proposal', 'disputes');
  (await provider.next()).fail(401, 'No key');
  await check('the assistant’s failure', '#assistant [role=alert]');
  await window.click('.cell', 'C4 S');
  await window.tab('Precedent');
  await check('precedent', '#precedent .card');
  await window.press('Ctrl+l');
  await check('library', '#library');
  for (const [view, shown] of [
    ['What next', '#what-next'],
    ['Claims', '#found-claims'],
    ['Heat map', '#heat-map'],
  ]) {
    await window.tab(view);
    await check(view, shown);
  }
  await window.button('Export…');
  await checkDialog('exporting many', '#export-kind');

  assert.deepEqual(found, []);
});
