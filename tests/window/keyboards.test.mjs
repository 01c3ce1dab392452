// Other keyboard layouts, Caps Lock and input methods.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Desktop } from './desktop.mjs';
import { until } from './driver.mjs';
import { openWindow } from './steps.mjs';
import { agentRepository, scratch } from './workspace.mjs';

/** The places of the keys that give each command, and of those that type a text. */
const LAYOUTS = {
  ru: {
    next: ']',
    level: '3',
    search: 'Shift+\\',
    help: 'Shift+7',
    undo: 'Ctrl+z',
    zoomOut: 'Ctrl+-',
    text: ['да', 'l', 'f'],
  },
  fr: {
    next: 'AltGr+-',
    level: 'Shift+3',
    search: 'Shift+.',
    help: 'Shift+m',
    undo: 'Ctrl+w',
    zoomOut: 'Ctrl+6',
    text: ['ê[', '[', 'e', 'AltGr+5'],
  },
  de: {
    next: 'AltGr+9',
    level: '3',
    search: 'Shift+7',
    help: 'Shift+-',
    undo: 'Ctrl+y',
    zoomOut: 'Ctrl+/',
    text: ['zé@', 'y', '=', 'e', 'AltGr+q'],
  },
};

const rating = (name) => `[aria-label=Ratings] [aria-current=true][aria-label^="${name}"]`;

/** GTK composes only once WebKit has told it of the field, which it does with the next frame. */
async function fieldIsReady(window, selector) {
  await window.find(`${selector}:focus`);
  await window.run(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

for (const [layout, keys] of Object.entries(LAYOUTS)) {
  test(`every kind of key works on the layout "${layout}"`, async (t) => {
    const desktop = await Desktop.start(t);
    desktop.useLayout(layout);
    const window = await desktop.open(scratch(), [agentRepository().folder]);
    await window.find('#saved');

    desktop.press(keys.next, 'd', keys.level);
    await window.find(rating('C2 D: L3'));
    desktop.press(keys.undo);
    await window.find(rating('C2 D: unrated'));
    desktop.press('CapsLock', 'b', 'CapsLock');
    await window.find(rating('C2 B'));

    const [text, ...places] = keys.text;
    desktop.press('f');
    await fieldIsReady(window, '#finding');
    desktop.press(...places);
    await until('the finding', async () => (await window.text('#finding')) === text);
    desktop.press('Alt+3');
    await window.find('[role=tab][aria-selected=true]', 'Problems');
    desktop.press(keys.search);
    await window.find('#pattern:focus');
    desktop.press('Ctrl+k');
    await window.find('dialog[aria-label=Commands]');
    desktop.press('Escape', 'Escape', keys.help);
    await window.find('dialog[aria-label="Keys and guidance"]');

    const width = () => window.run(() => innerWidth);
    const usual = await width();
    desktop.press(keys.zoomOut);
    await until('a smaller page', async () => (await width()) > usual);
    desktop.press('Ctrl+0');
    await until('the usual page', async () => (await width()) === usual);
  });
}

test('Enter and Escape end a real composition, and leave its dialog open', async (t) => {
  const desktop = await Desktop.start(t);
  const window = await desktop.open(scratch());
  await window.button('All commands');
  await fieldIsReady(window, 'dialog input');
  // GTK's own input method composes a character from its number.
  desktop.press('Ctrl+Shift+u', 'e', '9', 'Enter', 'Ctrl+Shift+u', 'e', 'Escape', 'x');
  await until('the composed text', async () => (await window.text('dialog input')) === 'éx');
});

/** Sends what only macOS or an input method would. Resolves to whether the browser would still act on it. */
function send(window, event) {
  const dispatch = (init) =>
    document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, cancelable: true, ...init }));
  return window.run(dispatch, event);
}

test('Option and a digit switches panes, though it types a sign', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#saved');
  await send(window, { key: '£', code: 'Digit3', altKey: true });
  await window.find('[role=tab][aria-selected=true]', 'Problems');
});

test('the keys of an input method leave no field, move no list and close no dialog', async (t) => {
  const window = await openWindow(t, scratch(), [agentRepository().folder]);
  await window.find('#saved');
  const hasFocus = (selector) => window.run((wanted) => document.activeElement.matches(wanted), selector);

  await window.press('/');
  await window.find('#pattern:focus');
  for (const key of ['ArrowDown', 'Enter', 'Escape']) {
    assert.ok(await send(window, { key, keyCode: 229, isComposing: true }), `${key} goes on to the input method`);
    await send(window, { key, keyCode: 229 });
    assert.ok(await hasFocus('#pattern'), `${key} stays in the field`);
  }

  await window.press('Ctrl+k');
  await window.find('#choices-0[aria-selected=true]');
  await send(window, { key: 'ArrowDown', keyCode: 229, isComposing: true });
  assert.ok(await hasFocus('[aria-activedescendant=choices-0]'));
  for (const key of ['Enter', 'Escape']) assert.equal(await send(window, { key, keyCode: 229 }), false);
});

test('only a text field has the web view’s own menu', async (t) => {
  const window = await openWindow(t, scratch());
  const hasMenu = async (selector) =>
    window.run(
      (element) => element.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true })),
      await window.find(selector),
    );
  assert.deepEqual([await hasMenu('#target'), await hasMenu('h1'), await hasMenu('button')], [true, false, false]);
});
