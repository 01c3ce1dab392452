import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { openFile, openWindow, runCommand, saved } from './steps.mjs';
import { agentRepository, sampleReport, scratch } from './workspace.mjs';

async function openSample(t, home = scratch()) {
  const window = await openWindow(t, home);
  await window.button('Open the sample');
  await window.find('#total', '2.6');
  return window;
}

async function openBlank(t, home = scratch(), folder = agentRepository().folder) {
  const window = await openWindow(t, home, [folder]);
  await window.find('#finding');
  return window;
}

async function command(window, title) {
  await runCommand(window, title);
  await window.gone('dialog');
}

async function storedCard(window) {
  await saved(window);
  return (await window.invoke('view', { id: 1 })).sheet.card;
}

function showsRungs(window, expected) {
  const read = () => [...document.querySelectorAll('.ladder .chip')].map((chip) => chip.innerText.trim()).join(' ');
  return until(`the rungs ${expected}`, async () => (await window.run(read)) === expected);
}

test('a criterion shows its four findings, its caps and its summary together', async (t) => {
  const window = await openSample(t);
  await window.click('.cell', 'C2 C');
  await window.find('[data-place="C2 S"]', 'There is no approval step.');
  await window.find('[data-place="C2 C"] [data-evidence]', 'TOOLS[name](self.settings');
  await showsRungs(window, 'L0 L1');
  await window.press('L');
  await showsRungs(window, 'L0 L1 L2 L3 L4 SA');

  await window.press('m');
  await window.find('#summary:focus');
  await window.find('[data-place="C2 C"]', 'The shell tool is dispatched like any other');
  const outOfView = await window.run(() => {
    const pane = document.querySelector('#criterion').getBoundingClientRect();
    return [...document.querySelectorAll('.rating, [data-cap], #summary')].filter((part) => {
      const { top, bottom } = part.getBoundingClientRect();
      return top < pane.top || bottom > pane.bottom;
    }).length;
  });
  assert.equal(outOfView, 0);

  await window.press('Escape', 'd', 'f');
  await window.find('[data-place="C2 D"] #finding:focus');
  await showsRungs(window, 'L0 L1');
});

test('guidance follows the rating and the kind of project, and stays as it is left', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository()];
  let window = await openBlank(t, home, folder);
  await window.gone('.guidance');
  await window.press('h', 'b');
  await window.find('[data-place="C1 B"] .guidance', 'suppose that this control has failed');
  await window.gone('.guidance', 'An instruction in a prompt');
  await window.gone('.guidance', 'what the framework prevents');
  await window.click('#kind-question button', 'Framework');
  await window.find('.guidance', 'what the framework prevents');
  await window.gone('#kind-question');

  await window.click('.cell', 'C2 S');
  const usual = await window.text('.ladder');
  await command(window, 'Kind of project: Tool server');
  await window.find('[data-place="C2 S"]', 'the ladder for a tool server');
  assert.notEqual(await window.text('.ladder'), usual);

  await saved(window);
  await window.press('Ctrl+l');
  await window.find('#library');
  await window.close();
  window = await openBlank(t, home, folder);
  await window.find('.guidance', 'Look at');
  await window.gone('#kind-question');
  await window.press('h', ']');
  await window.gone('.guidance');
});

test('the grid marks inferred and withheld ratings, and tells a cap that binds', async (t) => {
  const window = await openBlank(t);
  await window.press('2', 'i', 'c', '1');
  await command(window, 'Withheld');
  assert.equal((await window.text('.cell', 'C1 S: L2, inferred')).trim(), '~L2');
  await window.find('.cell[aria-label^="C1 C: L1, evidence withheld"] .lock');

  await command(window, 'Set cap G2');
  await window.find('[data-criterion=C1] .score [role=img]', 'G2 does not bind');
  await window.gone('[data-criterion=C1] .score svg');
  await window.press('Escape', 'b', '4');
  await window.find('[data-criterion=C1] .score [role=img]', 'G2 binds');
  await window.find('[data-criterion=C1] .score svg');

  await command(window, 'Set the rating to structurally absent');
  await window.find('.cell', 'C1 B: SA');
  await command(window, 'Clear the level');
  await window.find('.cell', 'C1 B: unrated');
  await command(window, 'whole criterion as structurally absent');
  await window.find('.cell', 'C1 D: SA');
});

test('blind mode keeps a level out of the rows, the ladder and the marks', async (t) => {
  const { folder, commit } = agentRepository();
  const card = join(scratch(), 'card.md');
  writeFileSync(card, sampleReport(commit));
  const window = await openWindow(t, scratch(), [card, '--repo', folder]);
  await window.find('.cell', 'C1 B: L1, inferred');
  await window.click('label', 'Blind mode');
  await window.click('.cell', 'C1 B: hidden');
  await showsRungs(window, 'L0 L1 L2 L3 L4 SA');
  await window.gone('.ladder [aria-pressed=true], #next-level, [data-cap], .cell .inferred, .rating input:checked');
  const chips = await window.run(() => [...document.querySelectorAll('.opener .chip')].map((chip) => chip.innerText));
  assert.deepEqual(chips, ['?', '?', '?', '?']);
});

test('text is started on request, and pointed out when its level changes', async (t) => {
  const window = await openBlank(t);
  await window.press('1', 'f');
  await window.type('It runs as its user.');
  const rungAbove = await window.text('.ladder [aria-pressed=false] > span:last-child');
  await window.button('Start from the ladder');
  await window.find('#next-level:focus');
  assert.ok((await window.text('#next-level')).includes(rungAbove.slice(1, 30)));
  await window.gone('button', 'Start from the ladder');
  await command(window, 'Start the summary');
  assert.match(await window.text('#summary:focus'), /It runs as its user\./);

  await window.press('Escape', '2');
  await window.find('[data-outdated=gap]', 'Written for L1');
  await window.find('[data-outdated=summary]', 'Written for S at L1');
  await window.click('[data-outdated=finding] button', 'Still right');
  await window.gone('[data-outdated=finding]');
  await window.fill('#next-level', 'A credential for each tool.');
  await window.gone('[data-outdated=gap]');
  await command(window, 'Confirm that the outdated wording');
  await window.gone('[data-outdated]');
});

test('a quote is edited, and must be a part of the cited lines', async (t) => {
  const window = await openBlank(t);
  await openFile(window, 'shell.py:14');
  await window.press('e');
  await window.find('[data-evidence] q', 'subprocess.run');
  await window.button('Edit the note and the quote');
  await window.write('Quote', 'not in the code\n');
  await window.find('.toast', 'not in the code');
  await window.write('Quote', 'run(argv\n');
  await window.button('Done');
  await until('the new quote', async () => (await window.text('[data-evidence] q')) === 'run(argv');
  assert.equal((await storedCard(window)).criteria[0].default.ratings.S.evidence[0].contains, 'run(argv');
});

test('a cap holds evidence, which its proposed gap takes', async (t) => {
  const window = await openBlank(t);
  await window.click('.cell', 'C4 B');
  await openFile(window, 'shell.py:14');
  await window.press('e', '1');
  await window.find('[data-place="C4 B"] [data-evidence]', 'shell.py:14');
  await window.click('[data-cap=G2] input');
  await window.find('[data-cap=G2] textarea:focus');
  await window.type('A workspace file turns the sandbox off.');
  await openFile(window, 'settings.py:21');
  await window.press('e');
  await window.find('[data-cap=G2] [data-evidence]', 'errand/settings.py:21');

  await window.tab('Report');
  await window.button('Critical gaps');
  await window.button('Add a gap for C4');
  await window.find('[data-place="Gap 1"] [data-evidence]', 'errand/settings.py:21');
  const [gap] = (await storedCard(window)).critical_findings;
  assert.deepEqual(
    gap.evidence.map(({ file }) => file),
    ['errand/settings.py'],
  );

  await window.press('Escape', 'b');
  await window.find('[data-place="C4 B"] [data-evidence]', 'errand/tools/shell.py:14');
  await command(window, 'Lift cap G2');
  await window.gone('[data-cap=G2] textarea');
});

test('the important unread files become a limitation', async (t) => {
  const window = await openBlank(t);
  await command(window, 'important unread files');
  await window.click('#unread input', 'errand/agent.py');
  await window.click('#unread > button', 'as not examined');
  const named = await until('the limitation', async () =>
    (await storedCard(window)).limitations.find((text) => text.includes('errand/tools/shell.py')),
  );
  assert.ok(!named.includes('errand/agent.py'));
});
