import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { gitHost } from './git-host.mjs';
import { verdict } from './proposed.mjs';
import { modelEnvironment, startProvider } from './provider.mjs';
import { holdCalls, openWindow, runCommand, saved, sign } from './steps.mjs';
import { agentRepository, git, rubricator, sampleReport, scratch } from './workspace.mjs';

const ROW = '#library [role=option]';

/** A project of its own, with a bare clone below `clones` and a card in `cards`. */
function addProject({ cards, clones }, name, change = (report) => report) {
  const { folder, commit } = agentRepository({ 'NAME.txt': name });
  if (clones) git(clones, 'clone', '-q', '--bare', folder, `team/${name}.git`);
  const report = change(sampleReport(commit)).replace('Errand (sample)', name);
  writeFileSync(join(cards, `${name}.md`), report.replaceAll('github.com/example/errand', `127.0.0.1/example/${name}`));
  return folder;
}

/** A library in which each of these projects has its clone. */
function libraryOf(projects) {
  const [home, cards, clones] = [scratch(), scratch(), scratch()];
  for (const [name, change] of Object.entries(projects)) addProject({ cards, clones }, name, change);
  rubricator(home, 'import', cards);
  rubricator(home, 'attach', clones);
  return home;
}

test('a folder of cards is attached, checked and ranked, then measured for drift and exported', async (t) => {
  const [home, cards, clones, exported] = [scratch(), scratch(), scratch(), scratch()];
  const sound = addProject({ cards, clones }, 'Sound');
  addProject({ cards, clones }, 'Miscounted', (report) => report.replace('→ 0 hits', '→ 4 hits'));
  addProject({ cards }, '=Elsewhere');
  writeFileSync(join(sound, 'errand/tools/shell.py'), 'raise NotImplementedError\n');
  git(sound, 'commit', '-q', '-a', '-m', 'Drop the shell');
  git(sound, 'push', '-q', join(clones, 'team/Sound.git'), 'main');
  const window = await openWindow(t, home);

  await window.button('Import a folder');
  await window.fill('dialog input', `${cards}\n`);
  await window.button('Find their clones');
  await window.fill('dialog input', `${clones}\n`);
  await window.find('#batch', '2 clones found, 2 audits attached, 2 checked.');
  await window.find(ROW, '1 failed');
  assert.doesNotMatch(await window.text(ROW, 'not checked'), /0 problems|Sound|Miscounted/);
  await window.button('See what to do next');
  await window.find('#what-next-0', '1 piece of evidence failed');
  assert.match(await window.text('#what-next-0'), /Miscounted/);
  assert.match(await window.text('#what-next [role=option]', 'Elsewhere'), /Not checked against code/);

  await window.tab('Audits');
  await window.button('Measure drift');
  await window.find('#batch', '2 audits compared');
  await window.select('[aria-label=State]', 'drifted');
  await window.find('#library-count', '1 audit');
  await window.find(ROW, 'Sound');
  await window.select('[aria-label=State]', '');

  await window.button('Export…');
  await window.fill('dialog input', exported);
  for (const [kind, result] of [
    ['html', '3 of 3 saved'],
    ['audits', 'audits.csv'],
    ['markdown', '3 of 3 saved'],
  ]) {
    await window.select('#export-kind', kind);
    await window.click('dialog .primary');
    await window.find('#export-result', result);
  }
  const files = readdirSync(exported);
  assert.ok(files.includes('index.html'));
  assert.equal(files.filter((name) => /^(sound|miscounted|elsewhere)-[0-9a-f]+\.(md|html)$/.test(name)).length, 6);
  assert.match(readFileSync(join(exported, 'audits.csv'), 'utf8'), /\r\n1,'=Elsewhere,/);
});

test('missing clones are fetched on request, past a failure, a stop and a resume', async (t) => {
  const [home, cards] = [scratch(), scratch()];
  const { folder, commit } = agentRepository();
  let release;
  const { host, env } = await gitHost(t, folder, { released: new Promise((resolve) => (release = resolve)) });
  const report = sampleReport(commit).replaceAll('github.com', host);
  writeFileSync(join(cards, 'a.md'), report.replace('Errand (sample)', 'Served'));
  writeFileSync(join(cards, 'b.md'), report.replace('Errand (sample)', 'Lost').replaceAll(commit, '7'.repeat(40)));
  rubricator(home, 'import', cards);
  const window = await openWindow(t, home, [], { env });

  await window.button('Fetch 2 missing');
  await window.find('dialog li', `https://${host}/example/errand`);
  await window.button('Fetch and check');
  await window.find('#batch', '0 of 2');
  await window.button('Stop');
  release();
  await window.button('Resume');
  await window.find('#batch', '1 failed');
  assert.match(await window.text(ROW, 'no longer has the commit 7777'), /Lost/);
  assert.match(await window.text(ROW, ' ok'), /Served/);
});

test('one queue goes from card to card, and its verdicts reach the rows, the rates and the precedents', async (t) => {
  const raised = (report) => report.replace('**S L0:** Commands run with', '**S L1:** Commands run with');
  const window = await openWindow(t, libraryOf({ Alpha: undefined, Beta: undefined, Gamma: raised }));
  await window.click('.head button', 'Project');
  await window.tab('What next');
  assert.match(await window.text('#what-next [role=option]', 'At odds with precedent: C1 S'), /Gamma/);

  await window.tab('Claims');
  await window.select('[aria-label=Criterion]', 'C1');
  await window.select('[aria-label=Parameter]', 'S');
  await window.find('#claim-count', '3 claims in 3 cards');
  await window.button('Judge them in turn');
  await window.find('#round', 'claim 1 of 3');
  await window.press('y');
  await sign(window);
  await window.find('h1', 'Beta');
  await window.click('#round button', 'Skip');
  await window.find('h1', 'Gamma');
  await window.find('#round', 'claim 3 of 3');
  await window.press('x');
  await window.find('.toast', 'the last claim');
  await saved(window);
  await window.tab('Precedent');
  assert.match(await window.text('#precedent .card', 'verified by Kim'), /Alpha/);

  await window.press('Ctrl+l');
  await window.find('#claim-count', '1 claim in 1 card');
  await window.tab('Error rates');
  await window.find('#error-rates tr', '50%');
  await window.click('#error-rates button', 'C1');
  await window.find('#claim-count', '1 claim in 1 card');
  assert.match(await window.text('#found-claims [role=option]', 'wrong'), /Gamma/);
  await window.tab('Audits');
  assert.match(await window.text(ROW, 'Alpha'), /1 of \d+[^]*Kim/);
});

test('a slow ranking is not started again when a batch changes the rows', async (t) => {
  const miscounted = (report) => report.replace('→ 0 hits', '→ 4 hits');
  const window = await openWindow(t, libraryOf({ Alpha: miscounted }));
  await window.find(ROW, 'not checked');
  const release = await holdCalls(window, 'what_next');
  await window.tab('What next');
  await window.click('#library-actions button', 'Check');
  await window.find('#batch', '1 audit checked');
  assert.equal(await window.run(() => window.heldCalls), 1);
  await release();
  await window.find('#what-next-0', '1 piece of evidence failed');
});

test('in blind mode, the claims across cards give no level away', async (t) => {
  const window = await openWindow(t, libraryOf({ Alpha: undefined }));
  await window.click(ROW, 'Alpha');
  await window.find('#saved');
  await runCommand(window, 'switch blind mode');
  await window.find('.cell', '?');
  await window.press('Ctrl+l');
  await window.tab('Claims');
  assert.doesNotMatch(await window.text('#found-claims', 'C4 S'), /^L[0-4]$/m);
  await window.select('[aria-label=Level]', 'L0');
  await window.find('[role=alert]', 'would give away the levels');
});

test('the assistant works through a selection under one limit on tokens, and resumes', async (t) => {
  const provider = await startProvider(t);
  const home = libraryOf({ Alpha: undefined, Beta: undefined });
  const window = await openWindow(t, home, [], { env: modelEnvironment(provider) });
  await window.click('.head button', 'Project');
  await window.button('Ask the assistant');
  await window.find('dialog', provider.host);
  await window.fill('#batch-tokens', '200\n');

  (await provider.next()).fail(401, 'No key');
  (await provider.next()).call('propose_verdict', verdict('C4 S', 'partly'));
  (await provider.next()).call('propose_verdict', verdict('C4 C', 'supports'));
  await window.find('#batch', 'It reached the limit on tokens');
  await window.find('#batch', 'Alpha:');
  await window.button('Resume');
  const resumed = await provider.next();
  assert.equal(resumed.results.length, 2, 'the conversation goes on');
  await window.button('Stop');
  await window.button('Resume');
  (await provider.next()).say('Done.');
  (await provider.next()).fail(401, 'No key');
  await window.find('#batch', 'finished 1 audit');
  await window.button('Resume');
  (await provider.next()).say('Done, now that there is a key.');
  await until('no failure', async () => /finished 1 audit(?![^]*failed)/.test(await window.text('#batch')));

  await window.tab('What next');
  assert.match(await window.text('#what-next [role=option]', 'A model doubts 1 claim'), /Beta/);
  await window.tab('Claims');
  await window.select('[aria-label="Kind of claim"]', 'doubted');
  await window.find('#claim-count', '1 claim in 1 card');
});
