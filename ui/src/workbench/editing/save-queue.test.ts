// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SaveQueue, TYPING_DELAY_MS } from './save-queue.svelte';

const DONE = { kind: 'done', remark: null };
const typed = (before, after) => ({ kind: 'text', field: { of: 'setup_intro' }, before, after });
const level = (to) => ({ kind: 'level', at: {}, level: to });

/** A core that answers when the test says so. Its view is the number of answers so far. */
function queueWithCore() {
  const sent = [];
  const open = [];
  const queue = new SaveQueue(0, ({ edit }) => {
    sent.push(edit);
    return new Promise((resolve, reject) => open.push({ resolve, reject }));
  });
  let answers = 0;
  const settle = async (how) => {
    await vi.advanceTimersByTimeAsync(0);
    how(open.shift());
    await vi.advanceTimersByTimeAsync(0);
  };
  const answer = (outcome = DONE) => settle(({ resolve }) => resolve({ outcome, view: ++answers }));
  const fail = () => settle(({ reject }) => reject(new Error('the disk is full')));
  return { queue, sent, answer, fail };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('edits go one at a time and in order, and each answer brings the view', async () => {
  const { queue, sent, answer } = queueWithCore();
  void queue.add(level('L1'));
  void queue.add(level('L2'));
  await answer();
  expect([sent, queue.view, queue.unsaved]).toEqual([[level('L1'), level('L2')], 1, [level('L2')]]);
  await answer();
  expect([queue.view, queue.unsaved]).toEqual([2, []]);
});

test('steady typing is saved as it goes, and no key is lost to a save under way', async () => {
  const { queue, sent, answer } = queueWithCore();
  void queue.add(typed('', 'a'), 'run');
  await vi.advanceTimersByTimeAsync(TYPING_DELAY_MS - 1);
  void queue.add(typed('a', 'ab'), 'run');
  await vi.advanceTimersByTimeAsync(1);
  expect(sent).toEqual([typed('', 'ab')]);

  void queue.add(typed('ab', 'abc'), 'run');
  void queue.add(typed('abc', 'abcd'), 'run');
  const saved = queue.save();
  await answer();
  await answer();
  expect([sent.at(-1), await saved]).toEqual([typed('ab', 'abcd'), true]);
});

test('one gesture over two texts keeps both edits', () => {
  const { queue } = queueWithCore();
  const edits = [typed('', 'a'), { ...typed('', 'b'), field: { of: 'card', key: 'headline' } }];
  for (const edit of edits) void queue.add(edit, 'both');
  expect(queue.unsaved).toEqual(edits);
});

test('an edit that cannot be stored is kept, holds later work back, and goes on another try', async () => {
  const { queue, sent, answer, fail } = queueWithCore();
  const ending = queue.add(level('L1'));
  await fail();
  expect([queue.failure.cause, queue.unsaved]).toEqual(['the disk is full', [level('L1')]]);

  const work = vi.fn();
  const held = expect(queue.afterSaving(work)).rejects.toThrow('not saved');
  await fail();
  await held;
  expect(work).not.toHaveBeenCalled();

  void queue.save();
  await answer();
  expect([await ending, queue.failure, sent.length]).toEqual([DONE, undefined, 3]);
});

test('a refused edit is dropped, and the next goes on', async () => {
  const { queue, answer } = queueWithCore();
  const refusal = { kind: 'refused', cause: 'gone', remedy: null };
  const endings = [queue.add(level('L1')), queue.add(level('L2'))];
  await answer(refusal);
  await answer();
  expect(await Promise.all(endings)).toEqual([refusal, DONE]);
});

test('a question stops the queue until it is answered', async () => {
  const { queue, sent, answer } = queueWithCore();
  void queue.add(level('L1'));
  await answer({ kind: 'needs_reason', title: 'Why?' });
  expect([await queue.save(), sent.length]).toEqual([false, 1]);
  queue.answer((edit) => ({ ...edit, reason: 'Because.' }));
  await answer();
  expect([sent[1].reason, queue.question, queue.unsaved]).toEqual(['Because.', undefined, []]);
});

test('withdrawing drops the edits that would ask the same, and keeps typed text', async () => {
  const { queue, answer } = queueWithCore();
  const endings = [queue.add(level('L1')), queue.add(level('L2'))];
  void queue.add(typed('', 'a'), 'run');
  await answer({ kind: 'needs_name' });
  queue.withdraw();
  expect(await Promise.all(endings)).toEqual([{ kind: 'withdrawn' }, { kind: 'withdrawn' }]);
  expect(queue.unsaved).toEqual([typed('', 'a')]);
});

test('a refresh waits for the edit before it, and starts from its view', async () => {
  const { queue, answer } = queueWithCore();
  void queue.add(level('L1'));
  const refreshed = queue.refresh(async (view) => view + 10);
  await answer();
  await refreshed;
  expect(queue.view).toBe(11);
  await queue.refresh(async () => null);
  expect(queue.view).toBe(11);
});
