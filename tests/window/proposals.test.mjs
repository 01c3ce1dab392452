import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect } from './mcp-client.mjs';
import { at, DISPATCH, rating, SHELL, TIMEOUT, verdict } from './proposed.mjs';
import { exportAs, openWindow, runCommand, saved, sign } from './steps.mjs';
import { agentRepository, rubricator, sampleReport, scratch } from './workspace.mjs';

async function connectModel(t, home, ...args) {
  const model = await connect(home, args);
  t.after(() => model.close());
  return model;
}

async function states(window, home, id = '1') {
  await saved(window);
  return JSON.parse(rubricator(home, 'proposals', id, '--json')).proposals.map(({ state }) => state);
}

/** A fresh audit in an open window, with a model connected to it. */
async function startScoring(t) {
  const home = scratch();
  const window = await openWindow(t, home, [agentRepository().folder], { ready: '#saved' });
  return { home, window, model: await connectModel(t, home, '--audit', '1') };
}

async function startVerifying(t, ...flags) {
  const { folder, commit } = agentRepository();
  const [home, card] = [scratch(), join(scratch(), 'card.md')];
  writeFileSync(card, sampleReport(commit));
  const window = await openWindow(t, home, [card, '--repo', folder], { ready: '#claim-title' });
  return { home, window, model: await connectModel(t, home, '--audit', '1', ...flags) };
}

test('scoring: proposals arrive, and each is accepted, edited, mined or rejected in one undo step', async (t) => {
  const { home, window, model } = await startScoring(t);
  await model.call('propose_rating', {
    proposals: [
      rating('C4 S', 2),
      rating('C4 C', 3, { evidence: [DISPATCH, SHELL] }),
      rating('C4 D', 1, { evidence: [TIMEOUT] }),
      rating('C4 B', 1),
    ],
  });
  await window.find('#proposal-count', '4 proposals');
  await window.find('#proposal-count', 'would be');
  await window.find('.cell', 'C4 S: unrated, a model proposes L2');
  await window.gone('#proposal');

  await window.press('J');
  await window.find('#proposal', 'Found for C4 S.');
  await window.find('.cm-line.selected', 'subprocess.run');
  await window.press('Y');
  await sign(window);
  await window.find('.cell', 'C4 S: L2');
  await window.press('Ctrl+z');
  await window.find('.toast', 'Accept the proposal by scripted-model for C4 S');
  await window.find('#proposal-title', 'C4 S');
  assert.equal(await window.text('#finding'), '');
  await window.gone('[data-evidence]');
  await window.press('Y');

  await window.find('#proposal-title', 'C4 C');
  await window.press('O');
  await window.find('.cm-line.selected', 'subprocess.run');
  await window.press('M');
  await window.find('#amendment textarea:focus');
  await window.press('Ctrl+a');
  await window.type('In my own words.');
  await window.click('#amendment button', 'L1');
  await window.click('#amendment label', 'agent.py:30');
  await window.press('Ctrl+Enter');
  await window.find('.cell', 'C4 C: L1');

  await window.find('#proposal-title', 'C4 D');
  await window.press('T');
  await window.find('[data-evidence]', 'errand/settings.py:17');
  await window.press('J');
  await window.find('#proposal-title', 'C4 B');
  await window.press('X');
  await window.gone('#proposal-count');

  assert.deepEqual(await states(window, home), ['accepted', 'accepted', 'rejected', 'rejected']);
  const report = rubricator(home, 'extract', '1', '--to', 'md');
  for (const part of [/Found for C4 S/, /In my own words/, /settings\.py:17/]) assert.match(report, part);
  assert.doesNotMatch(report, /Found for C4 [CDB]|agent\.py:30/);
  await window.press('P');
  await window.button('Decided');
  await window.find('#proposals [role=option]', 'scripted-model · Edited and accepted by Kim');
});

test('scoring: proposed lines, markup, hidden levels, an outdated proposal, and many at once', async (t) => {
  const { home, window, model } = await startScoring(t);
  const markup = '<img src=x id=planted> [a link](https://example.org) **bold**';
  await model.call('propose_evidence', { ...at('C1 S'), evidence: [TIMEOUT], reason: markup });
  await window.find('#proposal-count', '1 proposal');
  await window.press(']', '[');
  await window.find('#suggestions [role=option]', `model ${markup}`);
  await window.find('#proposal', markup);
  await window.gone('#planted, #proposal a');
  await window.press('j', 'e');
  await sign(window);
  await window.find('[data-evidence]', 'errand/settings.py:17');
  assert.deepEqual(await states(window, home), ['accepted']);

  await runCommand(window, 'Hide or show proposed levels');
  await model.call('propose_rating', { proposals: ['S', 'C', 'D', 'B'].map((it) => rating(`C2 ${it}`, 3)) });
  await window.find('.cell', 'C2 S: unrated, a model proposes a level');
  await window.press('J', 'Y');
  await window.find('.toast', 'Choose your own level first');
  await window.gone('#proposal, #proposal-count, .ladder .proposed', 'L3');
  await window.gone('#proposal-count', 'would be');
  await window.press('1');
  await window.find('.cell', 'C2 S: L1');
  await window.find('#proposal .ghost', 'L3');
  await runCommand(window, 'Hide or show proposed levels');
  await window.find('.cell', 'C2 B: unrated, a model proposes L3');

  await window.find('#proposal .badge', 'outdated');
  await window.press('Y');
  await window.find('.toast', 'The card has changed since');

  await model.call('propose_evidence', { criterion: 'C3', reason: 'Worth reading.', evidence: [SHELL] });
  await window.press('P');
  await window.find('#proposals [role=option]', 'Worth reading.');
  await window.button('Accept…');
  await window.find('dialog', 'Left out: 1 proposal');
  await window.find('dialog', 'Left out: 1 list of lines');
  await window.click('dialog label', 'C2 B');
  await window.button('Accept 2 proposals');
  await window.find('.cell', 'C2 D: L3');
  assert.deepEqual(await states(window, home), ['accepted', 'outdated', 'accepted', 'accepted', 'open', 'open']);
  await window.button('Decided');
  await window.find('#proposals [role=option]', 'Accepted by Kim, one of 2 at once');
  await window.press('Ctrl+z');
  await window.find('.cell', 'C2 D: unrated');
  assert.deepEqual(await states(window, home), ['accepted', 'outdated', 'open', 'open', 'open', 'open']);
});

test('verifying: doubts come first, a correction is one step, and a model’s verdict is nobody’s', async (t) => {
  const { home, window, model } = await startVerifying(t);
  const correction = { level: 1, finding: 'A call that raises is not recorded.' };
  await model.call('propose_verdict', {
    proposals: [
      verdict('C9 C', 'wrong', { correction, evidence: [DISPATCH] }),
      verdict('C10 S', 'partly', { correction: { finding: 'There is a cap.' } }),
      verdict('C10 D', 'wrong', { correction: { level: 0 } }),
      verdict('C2 S', 'supports'),
      verdict('C2 C', 'supports'),
    ],
  });
  await window.button('Put 3 doubts first');
  assert.match(await window.text('#queue [role=option]'), /disputes|doubts part/);
  await window.find('#queue-progress', '0 of');

  const goTo = async (claim) => {
    await window.click('#queue [role=option]', claim);
    await window.find('#proposal-title', claim);
  };
  await goTo('C9 C');
  await window.find('#proposal', 'Counter-evidence (1)');
  await window.press('Y');
  await sign(window);
  await window.find('.cell', 'C9 C: L1');
  await window.find('#queue-progress', '1 of');
  await window.press('Ctrl+z');
  await window.find('.cell', 'C9 C: L2');
  await window.find('#queue-progress', '0 of');
  await window.find('#proposal-title', 'C9 C');
  await window.press('Y');

  await goTo('C10 S');
  await window.press('M');
  await window.find('#amendment textarea:focus');
  await window.press('Ctrl+a');
  await window.type('Steps and commands are capped.');
  await window.press('Ctrl+Enter');
  await window.find('#queue-progress', '2 of');

  await goTo('C10 D');
  await window.press('X');
  await window.gone('#proposal');
  await window.find('#claim-title', 'C10 D');

  await runCommand(window, 'Accept many');
  await window.find('dialog', 'This gives no verdict of yours');
  await window.button('Accept 2 proposals');
  await window.gone('#proposal-count');
  assert.deepEqual(await states(window, home), ['accepted', 'accepted', 'rejected', 'accepted', 'accepted']);
  await window.find('#queue-progress', '2 of');

  const card = (await exportAs(window, 'Report')).text;
  for (const part of [/- C9 C: L2 → L1\. Judged C9 C\./, /A call that raises/, /Steps and commands are capped/])
    assert.match(card, part);
  assert.doesNotMatch(card, /C10 D: L2 → L0/);
});

test('verifying: a blind pass lists its disagreements with the card', async (t) => {
  const { window, model } = await startVerifying(t, '--blind');
  await model.call('propose_rating', { proposals: [rating('C9 S', 2), rating('C9 C', 1)] });
  await window.click('#proposal-count', '2 proposals');
  await window.button('Disagreements');
  await window.find('#proposals-listed', '1 of 2');
  await window.click('#proposals [role=option]', 'C9 C');
  await window.find('#claim-title', 'C9 C');
  await window.find('#proposal .badge', 'blind');

  await window.click('label', 'Blind mode');
  await window.find('p', 'Blind mode holds back 2 proposals');
  await window.gone('#proposal, .ghost, .ladder .proposed');
});

test('re-auditing: a step says whether its claims hold, and accepting rewords them', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.button('Re-audit');
  await window.click('[role=option]', 'v0.2.0');
  await window.button('Start the re-audit');
  await window.find('#step-title');

  const model = await connectModel(t, home, '--audit', '2');
  const steps = [...(await model.call('changes')).matchAll(/^## step: (".*")$/gm)].map(([, id]) => JSON.parse(id));
  const step = (part) => steps.find((id) => id.includes(part)) ?? assert.fail(`${part} is not among ${steps}`);
  const broken = (part, correction) => ({
    step: step(part),
    holds: false,
    action: 'confirm',
    reason: 'It now asks first.',
    corrections: [correction],
  });
  await model.call('propose_step', {
    proposals: [
      broken('approv|confirm', { claim: 'C2 S', level: 3, finding: 'Each command is shown and asked about.' }),
      broken('agent.py:30', { claim: 'C2 D', finding: 'The gate is on.' }),
      { step: step('sandbox.py:8'), holds: true, action: 'drop', reason: 'It does not matter.' },
    ],
  });

  await window.find('#queue [role=option]', 'no longer holds');
  await window.click('#queue [role=option]', 'approv|confirm');
  await window.find('#proposal', 'Now There is no approval step. New Each command is shown');
  await window.press('Y');
  await sign(window);
  await window.find('.cell', 'C2 S: L3');

  await window.click('#queue [role=option]', 'agent.py:30');
  await window.find('#proposal', 'The gate is on.');
  await window.press('M');
  await window.find('#amendment textarea:focus');
  await window.press('Ctrl+a');
  await window.type('The gate is on unless a flag lifts it.');
  await window.press('Ctrl+Enter');

  await window.find('#proposal', 'still holds');
  await window.press('X');
  assert.deepEqual(await states(window, home, '2'), ['accepted', 'accepted', 'rejected']);
  await window.find('#queue-progress', '2 of');
  const card = rubricator(home, 'extract', '2', '--to', 'md');
  for (const part of [/C2 S: L0 → L3\. It now asks first\./, /Each command is shown/, /unless a flag lifts it/])
    assert.match(card, part);
});

test('the sample has examples, and the line that connects a client starts a server on it', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.click('#proposal-count', '3 proposals');
  await window.click('#proposals [role=option]', 'C9 C');
  await window.find('#proposal', 'Example');

  await window.button('Connect a model');
  await window.find('#connection', 'claude mcp add rubricator');
  await window.button('Cursor');
  const { args } = JSON.parse(await window.text('#connection', 'mcpServers')).mcpServers.rubricator;
  await window.button('Copy');
  await window.find('button', 'Copied');
  await window.press('Escape');

  const model = await connectModel(t, scratch(), ...args.slice(1));
  await model.call('propose_rating', rating('C1 S', 1));
  await window.find('#proposal-count', '4 proposals');
  await window.find('#proposal-title', 'C9 C');
});
