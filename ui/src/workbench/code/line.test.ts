import { expect, test } from 'vitest';
import { pieces, selectedLines, words } from './line';

test('a selection that ends at column 0 leaves that line out, in either direction', () => {
  const [top, bottom] = [
    { line: 3, column: 2 },
    { line: 6, column: 0 },
  ];
  expect(selectedLines(top, bottom)).toEqual({ first: 3, last: 5 });
  expect(selectedLines(bottom, top)).toEqual({ first: 3, last: 5 });
  expect(selectedLines({ line: 6, column: 1 }, top)).toEqual({ first: 3, last: 6 });
  expect(selectedLines({ line: 6, column: 4 }, bottom)).toEqual({ first: 6, last: 6 });
});

test('hidden characters are spelled out, and the pieces after them keep their columns', () => {
  expect(
    pieces('a\u202eb\t#', [
      [4, 'plain'],
      [1, 'comment'],
    ]),
  ).toEqual([
    { text: 'a', start: 0, kind: 'plain' },
    { text: 'U+202E', start: 1, kind: 'hidden' },
    { text: 'b\t', start: 2, kind: 'plain' },
    { text: '#', start: 4, kind: 'comment' },
  ]);
});

test('words are identifiers', () => {
  expect(words('  run_é(2, $x)')).toEqual([
    { text: 'run_é', start: 2 },
    { text: '$x', start: 11 },
  ]);
});
