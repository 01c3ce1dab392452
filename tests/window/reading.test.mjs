// The code pane as a place to read: find, tabs, the split, folds, copying and blame.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { clickText, clipboard, selectText } from './code.mjs';
import { until } from './driver.mjs';
import { openFile, openWindow, runCommand, saved } from './steps.mjs';
import { agentRepository, git, scratch } from './workspace.mjs';

const texts = (window, selector) =>
  window.run((it) => [...document.querySelectorAll(it)].map((found) => found.textContent.trim()), selector);
const expectTexts = (window, selector, wanted) =>
  until(`${selector} to be ${wanted}`, async () => (assert.deepEqual(await texts(window, selector), wanted), true));
const TABS = '[aria-label="Open files"] .name';

/** Whether an element lies within the box that scrolls or clips it. */
function isInView(window, selector, box) {
  const lies = (inner, outer) => {
    const element = document.querySelector(inner);
    const [a, b] = [element, element.closest(outer)].map((it) => it.getBoundingClientRect());
    return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  };
  return until(`${selector} in view`, () => window.run(lies, selector, box));
}

const steps = Array.from({ length: 600 }, (_, index) => `        step_${index + 3}(${index % 300 ? '' : 'needle'})`);
const LONG = ['class Runner:', '    def run(self):', ...steps, '', 'def after():', '    pass', ''].join('\n');

test('a match is found beyond the lines in view and cited, under its function, and blocks fold', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository({ 'long.py': LONG }).folder]);
  await openFile(window, 'long.py');
  await window.press('Ctrl+f');
  await window.type('NEEDLE');
  await window.find('[role=search]', '1 of 2');
  await window.press('Enter');
  await window.find('[role=search]', '2 of 2');
  await isInView(window, '.cm-searchMatch-selected', '.cm-scroller');
  await window.find('.enclosing', 'Runner › def run(self):');
  await window.button('Match case');
  await window.find('[role=search]', 'None found');
  await window.button('Stop finding');
  await window.press('e');
  await window.find('[data-evidence]', 'long.py:303');
  await window.find('[data-evidence]', 'step_303(needle)');

  await window.click('.enclosing');
  await window.find('.cm-line.selected', 'def run');
  await window.press('-');
  await window.find('.folded', '600 lines');
  await window.press('l', 'Down', 'Down');
  await window.button('Cite 604');
  await openFile(window, 'long.py:400');
  await window.find('.cm-line.selected', 'step_400');
});

test('tabs and a split keep the gate beside the way round it, over a restart', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository()];
  let window = await openWindow(t, home, [folder]);
  await expectTexts(window, TABS, ['README.md']);
  await openFile(window, 'sandbox.py:4');
  await window.press('/');
  await window.type('import\n');
  await window.find('#hit-count');
  await window.press('j', 'j', 'j', 'j');
  await window.find('.passing');
  assert.equal((await texts(window, TABS)).length, 2, 'walking a list takes one tab');
  await window.press('Ctrl+w');
  await expectTexts(window, TABS, ['sandbox.py']);

  await openFile(window, 'sandbox.py:4');
  await window.press('\\');
  await openFile(window, 'shell.py:13');
  await window.find('.side:first-child .cm-line.selected', 'def in_container');
  await window.find('.side:last-child .cm-line.selected', 'in_container(');
  await clickText(window, 13, 'in_container', 2);
  await window.click('[role=menuitem]', 'both halves');
  await window.find('[data-evidence]', 'errand/sandbox.py:4');
  await window.find('[data-evidence]', 'errand/tools/shell.py:13');
  await window.press('F6');
  await window.find('nav', 'sandbox.py');

  await window.press('Ctrl+l');
  await window.find('h1');
  await window.close();
  window = await openWindow(t, home, [folder]);
  await expectTexts(window, TABS, ['sandbox.py', 'shell.py']);
  await window.find('.side:last-child .cm-line.selected', 'in_container(');
  await window.press('\\');
  await until('one side', async () => (await texts(window, '.side')).length === 1);
  await window.press('Ctrl+w', 'Ctrl+p');
  await window.find('#choices');
  assert.match(
    (await texts(window, '#choices [role=option]')).slice(0, 3).join('|'),
    /^sandbox\.py.*recent\|agent\.py.*recent\|shell\.py.*open/s,
  );
});

test('copying gives the whole text: lines out of view, a very long line, and part of one', async (t) => {
  const wide = `x = "${'wide '.repeat(20_000)}end"`;
  const window = await openWindow(t, scratch(), [agentRepository({ 'long.py': LONG, 'wide.py': `${wide}\n` }).folder]);
  const copied = (wanted) => until('the clipboard', async () => (await clipboard(window)) === wanted);
  await openFile(window, 'long.py:3-602');
  await window.press('Ctrl+c');
  await copied(steps.join('\n'));
  await openFile(window, 'wide.py:1');
  await window.press('Ctrl+c');
  await copied(wide);
  await openFile(window, 'long.py:2');
  await selectText(window, 2, 'run(self');
  await window.press('Ctrl+c');
  await copied('run(self');
  await clickText(window, 3, 'needle', 2);
  await window.click('[role=menuitem]', 'Copy link');
  await until('the link', async () => (await clipboard(window)).endsWith('/long.py#L3'));
});

test('a hit at column 490 is in view in its row and in the code; searches are grouped and recalled', async (t) => {
  const files = { 'a.py': `x = "${'.'.repeat(484)} far_away"\n`, 'b.py': '# lone\rCR\nfar_away = far_away + 1\n' };
  const window = await openWindow(t, scratch(), [agentRepository(files).folder]);
  await window.find('#code');
  await window.press('/');
  await window.type('far_away\n');
  await expectTexts(window, '#search strong', ['a.py', 'b.py']);
  await isInView(window, '#search mark', 'code');
  await window.press('j');
  await window.find('#code .hit', 'far_away');
  await isInView(window, '#code .hit', '.cm-scroller');
  await window.press('W');
  await window.find('.cm-lineWrapping');

  await window.press('j');
  await window.find('[data-line="2"].selected', 'far_away');
  await window.find('[data-line="1"] .hidden', 'U+000D');
  await clickText(window, 2, 'far_away');
  await expectTexts(window, '#code .use', ['far_away', 'far_away']);

  await window.press('/');
  await window.type('other\n');
  await window.press('/', 'Up');
  await until('the earlier search', async () => (await window.text('#pattern')) === 'far_away');
});

test('a rated cell shows its evidence, a quote is set by selecting, and a read file is ticked', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await openFile(window, 'shell.py:14');
  await window.press('e', '1');
  await selectText(window, 14, 'subprocess.run(argv');
  await window.press('Q', '.');
  await window.find('[aria-label=Files] [aria-label=Read]');
  await saved(window);
  const { sheet, read_files } = await window.invoke('view', { id: 1 });
  assert.equal(sheet.card.criteria[0].default.ratings.S.evidence[0].contains, 'subprocess.run(argv');
  assert.deepEqual(read_files, ['errand/tools/shell.py']);

  await openFile(window, 'web.py:2');
  await window.press('c');
  await window.find('button', 'Cite 2 → C1 C');
  await window.press('s');
  await window.find('.cm-line.selected', 'subprocess.run');
  await window.gone('button', 'Cite 14');
});

test('blame names the commit that last changed each selected line', async (t) => {
  const { folder } = agentRepository({ 'gate.py': 'ask = True\nlog = True\n' });
  writeFileSync(join(folder, 'gate.py'), 'ask = False\nlog = True\n');
  git(folder, 'commit', '-qam', 'Stop asking');
  const window = await openWindow(t, scratch(), [folder]);
  await openFile(window, 'gate.py:1-2');
  await runCommand(window, 'blame');
  await expectTexts(window, '[aria-label=Blame] .subject', ['Stop asking', 'First release']);
});
