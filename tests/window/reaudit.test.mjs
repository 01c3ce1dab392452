import assert from 'node:assert/strict';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { exportAs, giveReason, goToClaim, openWindow, saved, sign } from './steps.mjs';
import { agentRepository, git, rubricator, SAMPLE, sampleReport, scratch } from './workspace.mjs';

test('the sample is re-audited at its second commit, through to the diff', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.find('#total', '2.6');
  const before = rubricator(home, 'extract', '1', '--to', 'md');

  await window.button('Re-audit');
  await window.click('[role=option]', 'v0.2.0');
  await window.button('Start the re-audit');
  await window.find('.hit', 'NEEDS_APPROVAL');

  const early = await exportAs(window, 'Report');
  assert.doesNotMatch(early.text, /errand\/sandbox\.py:8/, 'a citation that is gone must not be exported');

  await window.button('Carry over');
  await window.click('#queue [role=option]', 'agent.py:30');
  await window.find('#comparison.unified .new', 'approved(name, arguments)');
  await window.find('#comparison .keyword', 'def');
  await window.press('v');
  await window.find('#comparison:not(.unified) .new');
  await window.find('p', 'Ask before running commands');
  await window.click('.claim button', 'C2 S');
  await window.press('3');
  await giveReason(window, 'It now asks for each call, and shows it.');
  await window.find('.cell', 'C2 S: L3');

  const progress = async () => (await window.text('#queue-progress')).match(/\d+/g).map(Number);
  for (let [done, all] = await progress(); done < all; [done] = await progress()) {
    const isAboutText = /^(Note on|Text about)/.test(await window.text('#step-title'));
    await window.find('.foot button:enabled', isAboutText ? 'Still true' : 'x');
    const canConfirm = await window.run(() => !document.querySelector('.foot .primary').disabled);
    await window.press(canConfirm ? 'y' : 'x');
    await until('the step to be settled', async () => (await progress())[0] > done);
  }
  await saved(window);

  const diff = (await exportAs(window, 'Diff')).text;
  for (const part of [/2\.6/, /2\.8/, /L0 → L3/, /It now asks for each call, and shows it\./, /moved/])
    assert.match(diff, part);
  assert.equal(JSON.parse((await exportAs(window, 'Diff as JSON')).text).new.total, '2.8');
  assert.equal(rubricator(home, 'extract', '1', '--to', 'md'), before);

  await window.tab('Preview');
  await window.find('svg', 'Scores of successive audits: 2.6, 2.8');
  await window.find('li', 'Changed by');
  await window.find('pre del');
});

test('verdicts are carried over two commits, and outdated text is reworded in the queue', async (t) => {
  const { folder, commit } = agentRepository();
  const release = (tag) => {
    git(folder, 'add', '-A');
    git(folder, 'commit', '-q', '-m', tag);
    git(folder, 'tag', tag);
  };
  cpSync(join(SAMPLE, 'v0.2.0'), folder, { recursive: true });
  rmSync(join(folder, 'errand/sandbox.py'));
  release('second');
  writeFileSync(join(folder, 'NEWS'), 'Nothing of note.\n');
  release('third');

  const [home, card] = [scratch(), join(scratch(), 'card.md')];
  writeFileSync(card, sampleReport(commit).replace('Errand runs', 'With errand/sandbox.py:8, Errand runs'));
  const window = await openWindow(t, home, [card, '--repo', folder]);
  await window.find('#claim-title');
  await goToClaim(window, 'C9 B');
  await window.press('y');
  await sign(window);
  await goToClaim(window, 'C2 S');
  await window.press('y');
  await window.find('#queue-progress', '2 of');

  const reaudit = async (tag) => {
    await window.button('Re-audit');
    await window.click('dialog [role=option]', tag);
    await window.button('Start the re-audit');
  };
  await reaudit('second');
  await window.click('#carried-verdicts', '1 of 2 verdicts carried');
  await window.find('dialog .verdict', 'not carried: its evidence has changed');
  await window.press('Escape');

  const goTo = async (title) => {
    await window.focus('#queue');
    await window.press('Home');
    for (let step = 0; !(await window.text('#step-title')).includes(title); step++) {
      assert.ok(step < 80, `${title} is not in the queue`);
      await window.press('j');
    }
  };
  await goTo('sandbox.py:8');
  await window.find('.foot button:enabled', 'Drop');
  await window.press('x');
  await saved(window);
  await window.find('#queue-progress', '1 of');
  await goTo('Text about errand/sandbox.py');
  await window.fill('.body textarea', 'Errand asks first.');
  await window.button('Save the new wording');
  await window.find('#queue-progress', '2 of');
  await saved(window);
  assert.match(rubricator(home, 'extract', '2', '--to', 'md'), /^Errand asks first\.$/m);

  await reaudit('third');
  await window.click('#carried-verdicts', '1 of 1 verdict carried');
  await window.find('dialog .verdict', `supports Kim · carried from ${commit.slice(0, 8)}`);
  await window.click('dialog .claim button');
  await window.find('.evidence.current');
  await window.press('x');
  await window.find('.verdict', 'they have judged it again');
  await saved(window);
  assert.match(rubricator(home, 'extract', '3', '--to', 'html'), /Person: <b>wrong<\/b>/);
  await window.button('Back to the step');
  await window.find('#step-title');
});
