import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportAs, giveReason, goToClaim, openFile, openWindow, saved, sign } from './steps.mjs';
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

  await goToClaim(window, 'C9 B');
  await openFile(window, 'journal.py:12-13');
  await window.press('R');
  await window.find('.evidence', 'errand/journal.py:12-13');
  await window.press('y');
  await sign(window);

  await goToClaim(window, 'C8 C');
  await window.button('Recount');
  await window.find('.evidence', '0 hits');
  await window.press('p');

  await goToClaim(window, 'C10 D');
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

test('a wrong claim is warned of, then mended in one form and one undo step', async (t) => {
  const { folder, commit } = agentRepository();
  const home = scratch();
  const open = () => openWindow(t, home, [cardFile(sampleReport(commit)), '--repo', folder]);
  let window = await open();
  await window.find('#claim-title');
  await goToClaim(window, 'C10 D');
  for (const part of ['Next level:', 'Summary:', 'Scored as:']) await window.find('#claim-context', part);
  await window.press('x');
  await sign(window);
  await window.find('#queue-progress', '1 of');
  await window.press('U');
  await window.find('#loose-verdicts', '1 unsure');
  await window.press('Ctrl+e');
  await window.find('dialog .notice', '1 claim judged wrong and not mended');
  await window.press('Escape');

  await window.button('1 wrong, not mended');
  await window.find('#claim-title', 'C10 D');
  await window.press('F');
  await window.find('#mend textarea:focus');
  await window.press('Ctrl+a');
  await window.type('A flag lifts the limit.');
  await window.press('Escape', '0');
  await openFile(window, 'journal.py:12-13');
  await window.press('e');
  await window.find('#mend', 'errand/journal.py:12-13');
  await window.find('#total', '2.6');
  await window.fill('#mend-reason', 'It can be');
  await window.click('[aria-label^="Back to the library"]');
  await window.find('#library');
  await window.close();
  window = await open();
  await window.find('#mend', 'errand/journal.py:12-13');
  await window.click('#mend-reason');
  await window.press('End');
  await window.type(' switched off.\n');
  await window.find('#total', '2.5');
  await saved(window);
  const card = rubricator(home, 'extract', '1', '--to', 'md');
  assert.match(card, /A flag lifts the limit\..*errand\/journal\.py:12-13/);
  assert.match(card, /- C10 D: L2 → L0\. It can be switched off\./);

  await window.press('Ctrl+z');
  await window.find('#total', '2.6');
  await window.find('#loose-verdicts', '1 wrong, not mended');
});

test('a clash of verdicts shows its claim, and the dissent stays', async (t) => {
  const { folder, commit } = agentRepository();
  const [card, mine] = [cardFile(sampleReport(commit)), scratch()];
  const judge = async (home, name, key) => {
    const window = await openWindow(t, home, [card, '--repo', folder]);
    await window.find('#claim-title');
    await goToClaim(window, 'C2 S');
    await window.press(key);
    await sign(window, name);
    const { path } = await exportAs(window, 'Portable audit');
    await window.close();
    return path;
  };
  await judge(mine, 'Kim', 'y');
  const window = await openWindow(t, mine, [await judge(scratch(), 'Sam', 'x')]);
  await window.find('[aria-label="Verdict on C2 S"]', 'There is no approval step.');
  await window.click('[data-side=mine]', 'Supports, by Kim');
  await window.button('Merge');
  await window.find('dialog[aria-label*="is merged"]', 'Sam judged C2 S wrong');
  await window.button('Continue');
  await goToClaim(window, 'C2 S');
  await window.find('.foot .verdict', 'wrong Sam');
  await window.find('#queue [aria-selected=true]', 'disputed');
});
