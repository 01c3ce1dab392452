import { expect, test } from 'vitest';
import type { Run } from '$bindings/Run';
import { comparedPieces, pieces, selectedLines, words } from './line';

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

test('a compared line is cut where a change or a colour ends', () => {
  const runs = [
    { text: '  if ', changed: false },
    { text: 'a 1', changed: true },
  ];
  const colours: Run[] = [
    [2, 'plain'],
    [2, 'keyword'],
    [3, 'plain'],
    [1, 'constant'],
  ];
  expect(comparedPieces(runs, colours, 2).map(({ text, changed, kind }) => `${text}|${changed}|${kind}`)).toEqual([
    'if|false|keyword',
    ' |false|plain',
    'a |true|plain',
    '1|true|constant',
  ]);
});

test('words are identifiers', () => {
  expect(words('  run_é(2, $x)')).toEqual([
    { text: 'run_é', start: 2 },
    { text: '$x', start: 11 },
  ]);
});
