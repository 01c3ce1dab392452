import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportAs, giveReason, openFile, openWindow, sign } from './steps.mjs';
import { agentRepository, rubricator, sampleReport, scratch } from './workspace.mjs';

function cardFile(text) {
  const path = join(scratch(), 'card.md');
  writeFileSync(path, text);
  return path;
}

test('a card with planted faults is verified through to the corrected export', async (t) => {
  const { folder, commit } = agentRepository();
  const card = cardFile(
    sampleReport(commit)
      .replace('## Score: 2.6', '## Score: 3.6')
      .replace(/errand\/journal.py:12-13\]\((\S+)#L12-L13/, 'errand/journal.py:99]($1#L99')
      .replace('→ 0 hits (no redaction)', '→ 3 hits (no redaction)'),
  );
  const home = scratch();
  const window = await openWindow(t, home, [card, '--repo', folder]);
  await window.find('#claim-title');
  await window.tab('Problems');
  for (const fault of ['3.6', 'has 13 lines', '3 ']) await window.find('#problems [role=option]', fault);
  await window.find('#tally', '1 fail');

  const goTo = async (claim) => {
    await window.run(() => document.querySelector('#queue').focus());
    await window.press('Home');
    for (let step = 0; (await window.text('#claim-title')) !== claim; step++) {
      assert.ok(step < 80, `${claim} is not in the queue`);
      await window.press('j');
    }
  };
  await goTo('C9 B');
  await openFile(window, 'journal.py:12-13');
  await window.press('R');
  await window.find('.evidence', 'errand/journal.py:12-13');
  await window.press('y');
  await sign(window);

  await goTo('C8 C');
  await window.button('Recount');
  await window.find('.evidence', '0 hits');
  await window.press('p');

  await goTo('C10 D');
  await window.fill('.foot input', 'A note that waits.\n');
  await window.press('k', 'j');
  assert.equal(await window.text('.foot input'), 'A note that waits.');
  await window.press('0');
  await giveReason(window, 'A flag sets any limit.');
  await window.find('#total', '2.5');
  await window.press('x');
  await window.find('#queue-progress', '3 of');
  await window.press('Ctrl+z');
  await window.find('#claim-title', 'C10 D');
  await window.press('x');
  await window.find('#queue-progress', '3 of');
  await window.press('y', 'y', 'y');
  await window.find('#queue-progress', '6 of');

  const corrected = await exportAs(window, 'Report');
  assert.match(corrected.text, /## Score: 2\.5 /);
  assert.match(corrected.text, /- C10 D: L2 → L0\. A flag sets any limit\./);
  const [checked] = JSON.parse(rubricator(home, 'verify', corrected.path, '--repo', folder, '--json')).cards;
  assert.deepEqual(
    checked.findings.filter(({ severity }) => severity === 'error'),
    [],
  );

  const report = (await exportAs(window, 'Verification report')).text;
  for (const part of [/2\.6/, /2\.5/, /C10 D/, /\(Kim: A note that waits\.\)/, /As judged: L2/, /[Uu]nreviewed/])
    assert.match(report, part);
});

test('a clone that lacks the commit says so, and blind mode hides a level until one is chosen', async (t) => {
  const card = cardFile(sampleReport('1'.repeat(40)));
  const window = await openWindow(t, scratch(), [card, '--repo', agentRepository().folder]);
  await window.find('[role=alert]', 'lacks this audit’s commit, 11111111');
  await window.button('check at another commit');
  await window.button('Check at this commit');
  await window.find('#stand-in', 'not at the card’s commit');
  await window.find('#claim-title');
  await window.tab('Problems');
  await window.find('#tally', 'not the card’s commit');

  await window.click('label', 'Blind mode');
  await window.find('#total', 'Score hidden');
  await window.click('#queue [role=option]', '?');
  await window.find('h3', 'Which level would you give?');
  await window.gone('.ladder [aria-pressed=true]');
  await window.press('4');
  await sign(window);
  await window.find('.notice', 'You chose L4 blind');
  await window.find('.ladder [aria-pressed=true]');
});
