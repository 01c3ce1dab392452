import { expect, test } from 'vitest';
import { visible } from './text';

test.each(['034F', '115F', '180B', '200B', '202E', '3164', 'FE0F', 'FFA0', 'E0041', 'E0100'])(
  'the invisible character U+%s is spelled out',
  (code) => {
    expect(visible(`a${String.fromCodePoint(parseInt(code, 16))}b`)).toBe(`a‹U+${code}›b`);
  },
);

test('tabs, line ends, accents and other scripts stay as they are', () => {
  const text = '\tcafe\u0301 한글 😀\n';
  expect(visible(text)).toBe(text);
});
