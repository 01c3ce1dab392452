import { expect, test } from 'vitest';
import { excerptOf } from './excerpt';

const CODE = ['if unsafe:', '    log()', '    run(shell=True)', 'done()'].join('\n');

test('the quoted line is shown, however late it comes', () => {
  expect(excerptOf(CODE, 'shell=True', 1)).toEqual({
    lines: [{ before: 'run(', quoted: 'shell=True', after: ')' }],
    leftOut: 3,
  });
  expect(excerptOf(CODE, 'done()', 2).lines.map(({ quoted }) => quoted)).toEqual(['', 'done()']);
});

test('without a quote the first lines are shown, and without lines the quote', () => {
  expect(excerptOf(CODE, '', 2).lines.map(({ before }) => before)).toEqual(['if unsafe:', '    log()']);
  expect(excerptOf('', 'run()', 2).lines).toEqual([{ before: '', quoted: 'run()', after: '' }]);
  expect(excerptOf('', '', 2).lines).toEqual([]);
});

test('a quote deep in a long line keeps only what is near it', () => {
  const [line] = excerptOf(`${'a'.repeat(500)}eval(x)${'b'.repeat(500)}`, 'eval(x)', 1).lines;
  expect(line).toEqual({ before: `…${'a'.repeat(60)}`, quoted: 'eval(x)', after: `${'b'.repeat(60)}…` });
});
