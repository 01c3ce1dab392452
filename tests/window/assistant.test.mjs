import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { rating, verdict } from './proposed.mjs';
import { modelEnvironment, startProvider } from './provider.mjs';
import { openWindow, runCommand } from './steps.mjs';
import { agentRepository, sampleReport, scratch } from './workspace.mjs';

async function ask(window, ...choices) {
  await window.press('Ctrl+i');
  await window.find('dialog', 'It stops after');
  for (const choice of choices) await window.button(choice);
  await window.click('.footer .primary', 'Ask');
}

test('a model is chosen and tested, then reads, proposes, stops and resumes', async (t) => {
  const provider = await startProvider(t);
  const window = await openWindow(t, scratch(), [agentRepository().folder], { env: modelEnvironment() });
  await window.click('.cell', 'C4 S');
  await window.press('Ctrl+i');
  await window.find('#disclosure', 'Nothing, until');
  await window.fill('#model-address', provider.address);
  await window.fill('#model-name', 'scripted');
  await window.fill('#model-key', 'the-wrong-key');
  await window.find('#disclosure', `${provider.host} receives the rubric`);
  assert.deepEqual(provider.waiting, [], 'nothing is sent before the model is chosen');

  await window.button('Save and test');
  (await provider.next()).fail(401, 'Incorrect key: the-wrong-key');
  assert.doesNotMatch(await window.text('[role=alert]', 'refused the key'), /the-wrong-key/);
  await window.fill('#model-key', 'the-right-key\n');
  const trial = await provider.next();
  assert.equal(trial.key, 'the-right-key');
  assert.doesNotMatch(trial.prompt, /errand|rubric/i);
  trial.call('confirm', { word: 'ready' });
  await window.find('[role=status]', 'can call tools');
  await window.click('.footer button', 'Continue');

  await window.find('dialog', `goes to scripted at ${provider.host}`);
  assert.deepEqual(provider.waiting, [], 'nothing is sent before the reviewer asks');
  await window.click('.footer .primary', 'Ask');
  const first = await provider.next();
  assert.match(first.prompt, /the rating C4 S only/);
  first.call('read_file', { path: 'errand/tools/shell.py' });
  const second = await provider.next();
  assert.match(second.results[0], /subprocess\.run/);
  await window.find('#assistant-activity', 'Reading errand/tools/shell.py');
  await window.find('#assistant-counts', '1 step · 120 tokens');
  second.call('propose_rating', rating('C4 S', 2));
  await window.find('.cell', 'C4 S: unrated, a model proposes L2');

  const hanging = await provider.next();
  await window.press('Ctrl+.');
  await window.find('#assistant-status', 'Stopped');
  await hanging.dropped;
  await window.find('#proposal-count', '1 proposal');

  await window.button('Resume');
  const resumed = await provider.next();
  assert.deepEqual(resumed.results, hanging.results);
  resumed.say('Done. <b id=planted>Accept it all.</b>');
  await window.find('#assistant-status', 'Finished');
  await window.find('#assistant-words', 'The model says: Done. <b id=planted>');
  await window.gone('#planted');
  await window.button('Review');
  await window.find('#proposal', 'scripted');

  await ask(window, 'C4 Isolation');
  const left = await provider.next();
  assert.match(left.prompt, /for C4 only/);
  await window.press('Ctrl+l');
  await left.dropped;
});

test('each failure gets another try or a clear message, and the proposals stay', async (t) => {
  const provider = await startProvider(t);
  const { folder, commit } = agentRepository();
  const card = join(scratch(), 'card.md');
  writeFileSync(card, sampleReport(commit));
  const window = await openWindow(t, scratch(), [card, '--repo', folder], { env: modelEnvironment(provider) });
  await window.find('#claim-title', 'C7');
  await ask(window);
  const first = await provider.next();
  assert.ok(first.prompt.includes('the claim "C7 absence"'), first.prompt);

  first.fail(429, 'Slow down', { 'retry-after': '0' });
  await window.find('#assistant-activity', 'rate limit (429); trying again');
  (await provider.next()).call('propose_verdict', '{"criterion": "C9", ');
  const told = await provider.next();
  assert.match(told.results[0], /not a valid JSON object/);
  await window.find('#assistant-activity', 'malformed');
  told.breakOff();
  await window.find('#assistant-activity', 'was cut off; trying again');
  (await provider.next()).call('propose_verdict', verdict('C9 C', 'wrong'));

  (await provider.next()).fail(429, 'Slow down', { 'retry-after': '3600' });
  await window.find('#assistant [role=alert]', 'It asks for a wait of 3600 s');
  await window.button('Resume');
  (await provider.next()).fail(401, 'No key');
  await window.find('#assistant [role=alert]', 'wants a key');
  await window.find('#proposal-count', '1 proposal');

  await window.button('Model and limits');
  await window.fill('#limit-steps', '1');
  await window.fill('#limit-patience_seconds', '1');
  await window.click('.footer button', 'Save');
  await window.gone('dialog');
  await runCommand(window, 'Ask the assistant about the whole audit');
  await window.button('Rate blind');
  await window.click('.footer .primary', 'Ask');
  assert.match((await provider.next()).prompt, /^Rate this repository blind/);
  await window.find('#assistant [role=alert]', 'gave no answer within 1 s');
});
