import { expect, test } from 'vitest';
import { matching } from './palette';

const ENTRIES = ['Search the commit', 'Write the finding', 'Find references', 'Export as JSON', 'Export'].map(
  (label) => ({ label, run: () => undefined }),
);
const found = (query: string): string[] => matching(ENTRIES, query).map(({ label }) => label);

test('words match in any order and case', () => {
  expect(found('COMMIT sea')).toEqual(['Search the commit']);
});

test('the start of a title beats a word within it, which beats a synonym', () => {
  expect(found('find')).toEqual(['Find references', 'Write the finding', 'Search the commit']);
});

test('a whole title comes before longer ones', () => {
  expect(found('export')).toEqual(['Export', 'Export as JSON']);
});

test('with nothing typed, the order is kept', () => {
  expect(matching(ENTRIES, '')).toEqual(ENTRIES);
});
