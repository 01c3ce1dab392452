// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { keyLabel, keyName, worksInFields } from './keys';

function press(key: string, code: string, modifiers: string): Parameters<typeof keyName>[0] {
  const has = (modifier: string): boolean => modifiers.includes(modifier);
  const held = { ctrlKey: has('Ctrl'), metaKey: has('Cmd'), altKey: has('Alt'), shiftKey: has('Shift') };
  return { key, code, ...held, getModifierState: has };
}

const LAYOUTS: Record<string, [typed: string, code: string, modifiers: string, name: string][]> = {
  US: [
    ['e', 'KeyE', '', 'e'],
    ['E', 'KeyE', 'Shift', 'E'],
    ['(', 'Digit9', 'Shift', '('],
    ['F', 'KeyF', 'Ctrl Shift', 'Ctrl+Shift+F'],
    ['+', 'Equal', 'Ctrl Shift', 'Ctrl++'],
    ['ArrowLeft', 'ArrowLeft', 'Alt', 'Alt+Left'],
    ['Unidentified', 'Tab', 'Ctrl Shift', 'Ctrl+Shift+Tab'],
    ['PageDown', 'PageDown', 'Ctrl', 'Ctrl+PageDown'],
    ['ContextMenu', 'ContextMenu', '', 'ContextMenu'],
  ],
  'Caps Lock': [
    ['X', 'KeyX', 'CapsLock', 'x'],
    ['x', 'KeyX', 'CapsLock Shift', 'X'],
    ['X', 'KeyX', 'CapsLock Shift', 'X'],
    ['Z', 'KeyZ', 'CapsLock Ctrl', 'Ctrl+Z'],
    ['О', 'KeyJ', 'CapsLock', 'j'],
    ['É', 'Digit2', 'CapsLock', '2'],
  ],
  Russian: [
    ['о', 'KeyJ', '', 'j'],
    ['Й', 'KeyQ', 'Shift', 'Q'],
    ['ъ', 'BracketRight', '', ']'],
    ['Ю', 'Period', 'Shift', '>'],
    ['/', 'Backslash', 'Shift', '/'],
    ['?', 'Digit7', 'Shift', '?'],
    ['л', 'KeyK', 'Ctrl', 'Ctrl+K'],
    ['А', 'KeyF', 'Ctrl Shift', 'Ctrl+Shift+F'],
    ['ю', 'Period', 'Ctrl', 'Ctrl+.'],
  ],
  French: [
    ['a', 'KeyQ', '', 'a'],
    [',', 'KeyM', '', ','],
    ['3', 'Digit3', 'Shift', '3'],
    ['"', 'Digit3', '', '3'],
    ['#', 'Digit3', '', '#'],
    ['-', 'Digit6', '', '-'],
    ['_', 'Digit8', '', '_'],
    ['[', 'Digit5', '', '['],
    ['[', 'Digit5', 'Ctrl Alt', '['],
    ['Dead', 'BracketLeft', '', 'Dead'],
    ['-', 'Digit6', 'Alt', 'Alt+6'],
    ['1', 'Digit1', 'Alt Shift', 'Alt+1'],
    ['-', 'Digit6', 'Ctrl', 'Ctrl+-'],
    ['à', 'Digit0', 'Ctrl', 'Ctrl+0'],
    ['.', 'Comma', 'Ctrl Shift', 'Ctrl+.'],
  ],
  German: [
    ['z', 'KeyY', 'Ctrl', 'Ctrl+Z'],
    ['/', 'Digit7', 'Shift', '/'],
    ['\\', 'Minus', 'Ctrl Alt', '\\'],
    ['²', 'Digit2', '', '²'],
    ['µ', 'KeyM', '', 'µ'],
    ['ü', 'BracketLeft', '', 'ü'],
  ],
  macOS: [
    ['k', 'KeyK', 'Cmd', 'Ctrl+K'],
    ['¡', 'Digit1', 'Alt', 'Alt+1'],
    ['#', 'Digit3', 'Alt', 'Alt+3'],
    ['[', 'Digit5', 'Alt', '['],
    ['\\', 'Digit7', 'Alt Shift', '\\'],
    ['[', 'Digit5', 'Cmd Alt', 'Alt+5'],
  ],
};

for (const [layout, cases] of Object.entries(LAYOUTS)) {
  test.each(cases)(`${layout}: %s on %s with "%s" is %s`, (typed, code, modifiers, name) => {
    expect(keyName(press(typed, code, modifiers))).toBe(name);
  });
}

test('in a field, Option and AltGr type their characters', () => {
  expect(worksInFields(press('€', 'Digit2', 'Alt'), true)).toBe(false);
  expect(worksInFields(press('@', 'Digit0', 'Ctrl Alt'), false)).toBe(false);
  expect(worksInFields(press('€', 'Digit2', 'Cmd Alt'), true)).toBe(true);
  expect(worksInFields(press('2', 'Digit2', 'Alt'), false)).toBe(true);
});

test('macOS has its own labels', () => {
  expect(keyLabel('Ctrl+Shift+Z, Alt+1, Ctrl+Tab', true)).toBe('Cmd+Shift+Z, Option+1, Ctrl+Tab');
  expect(keyLabel('Ctrl+K', false)).toBe('Ctrl+K');
});
