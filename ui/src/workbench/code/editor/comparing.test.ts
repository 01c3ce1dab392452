// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { compare } from './comparing';

/** Runs that changed are between bars. */
function line(number, marked) {
  const runs = marked.split('|').map((text, index) => ({ text, changed: index % 2 === 1 }));
  return { number, cited: false, runs: runs.filter(({ text }) => text) };
}

test('the changes turn the old text into the new, without the indentation that all share', () => {
  const compared = compare([
    { old: line(7, '  def run():'), new: line(9, '  def run():'), changed: false },
    { old: null, new: line(10, '    if ok:'), changed: true },
    { old: line(8, '    go(|a|, 1)'), new: line(11, '    go(|bb|, 1)| # x|'), changed: true },
    { old: line(9, '    end'), new: line(12, '      end'), changed: false },
    { old: line(10, '    gone'), new: null, changed: true },
  ]);
  const [a, b] = [compared.old, compared.new].map((lines) => lines.map(({ text }) => `${text}\n`).join(''));
  expect(a).toBe('def run():\n  go(a, 1)\n  end\n  gone\n');
  expect(compared.changes.map((it) => [a.slice(it.fromA, it.toA), b.slice(it.fromB, it.toB)])).toEqual([
    ['', '  if ok:\n'],
    ['a', 'bb'],
    ['', ' # x'],
    ['  end', '    end'],
    ['  gone\n', ''],
  ]);
  expect(compared.new.map(({ number, changed }) => [number, changed])).toEqual([
    [9, false],
    [10, true],
    [11, true],
    [12, false],
  ]);
});
