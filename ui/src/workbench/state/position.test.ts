import { expect, test } from 'vitest';
import { readPosition } from './position';

test('a stored position keeps its fields, and its Leads tab is the Inventory', () => {
  const stored = { bottom: 'leads', side: 'step', step: 'C1:default:S' };
  expect(readPosition(JSON.stringify(stored))).toEqual({ ...stored, bottom: 'inventory' });
  expect(readPosition('{"bottom":"search"}')).toEqual({ bottom: 'search' });
  expect(readPosition(null)).toEqual({});
});
