import { expect, test } from 'vitest';
import { readPosition } from './position';

test('a stored position keeps its fields, and its Leads tab is Hints', () => {
  const stored = { bottom: 'leads', side: 'step', step: 'C1:default:S' };
  expect(readPosition(JSON.stringify(stored))).toEqual({ ...stored, bottom: 'hints' });
  expect(readPosition('{"bottom":"search"}')).toEqual({ bottom: 'search' });
  expect(readPosition(null)).toEqual({});
});
