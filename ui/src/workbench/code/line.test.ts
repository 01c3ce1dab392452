import { expect, test } from 'vitest';
import { hitColumns, selectedLines, words } from './line';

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

test('a hit is placed by the text before it, and not at a namesake', () => {
  expect(hitColumns('    prerun(); run()', ['prerun(); ', 'run', '()'])).toEqual({ from: 14, to: 17 });
  expect(hitColumns(`${'x'.repeat(488)}é key`, ['…\uFFFD ', 'key', ''])).toEqual({ from: 490, to: 493 });
  expect(hitColumns('no match', ['', '', 'no match'])).toBeUndefined();
});

test('words are identifiers', () => {
  expect(words('  run_é(2, $x)')).toEqual([
    { text: 'run_é', start: 2 },
    { text: '$x', start: 11 },
  ]);
});
