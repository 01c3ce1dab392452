import { expect, test } from 'vitest';
import { familiarFirst } from './file-order';

const FAMILIAR = ['src/sub_agent.py', 'docs/usage.md'];

test('familiar files come first, unless they only match loosely', () => {
  expect(familiarFirst('', FAMILIAR, ['a.py', 'docs/usage.md'])).toEqual([...FAMILIAR, 'a.py']);
  expect(familiarFirst('Agent', FAMILIAR, ['agent.py', 'src/sub_agent.py'])).toEqual(['src/sub_agent.py', 'agent.py']);
  expect(familiarFirst('dum', FAMILIAR, ['dump.py', 'docs/usage.md'])).toEqual(['dump.py', 'docs/usage.md']);
});

test('a file that is named in full comes before them', () => {
  expect(familiarFirst('agent.py', FAMILIAR, ['src/agent.py'])).toEqual(['src/agent.py', 'src/sub_agent.py']);
  expect(familiarFirst('a\\b.py', ['old/a/b.py'], ['a/b.py'])).toEqual(['a/b.py', 'old/a/b.py']);
});
