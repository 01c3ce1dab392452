import { expect, test } from 'vitest';
import { codeOf, readCodes } from './place-codes';

test('places are read as people type them', () => {
  expect(readCodes('2sc, C4 B  c10 d 4b+ Gap 1 step2 7 2s')).toEqual('2s 2c 4b 10d 4b+ gap1 step2 7'.split(' '));
  expect(readCodes('7 c2 s')).toEqual(['7', '2s']);
});

test('each kind of place has a code that reads back', () => {
  const codes = [
    { at: 'rating', criterion: 'C10', mechanism: 'alt', parameter: 'D' },
    { at: 'mechanism', criterion: 'C4', mechanism: 'default', cap: 'C4-HOSTROOT' },
    { at: 'criterion', criterion: 'C7' },
    { at: 'setup', index: 0 },
  ].map(codeOf);
  expect(codes).toEqual(['10d+', '4:hostroot', '7', 'step1']);
  expect(readCodes(codes.join(' '))).toEqual(codes);
});
