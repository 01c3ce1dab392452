// @vitest-environment happy-dom
import { flushSync, tick } from 'svelte';
import { expect, onTestFinished, test } from 'vitest';
import { watch } from './request.svelte';

/** A watch on `inputs`, whose calls the test answers by hand. */
function watched() {
  const inputs = $state({ query: 'a', subject: 'one' });
  const calls = {};
  let request;
  const close = $effect.root(() => {
    request = watch(
      () => new Promise((resolve, reject) => (calls[inputs.query] = { resolve, reject })),
      () => inputs.subject,
    );
  });
  onTestFinished(close);
  flushSync();
  async function answer(query) {
    calls[query].resolve(`answer to ${query}`);
    await tick();
  }
  return { inputs, calls, request, answer, close };
}

test('an answer to earlier inputs can be shown, but is no value', async () => {
  const { inputs, request, answer } = watched();
  await answer('a');
  expect(request.value).toBe('answer to a');
  inputs.query = 'b';
  flushSync();
  expect([request.value, request.last]).toEqual([undefined, 'answer to a']);
  await answer('b');
  expect([request.value, request.last]).toEqual(['answer to b', 'answer to b']);
});

test('an answer about another subject is not even shown', async () => {
  const { inputs, request, answer } = watched();
  await answer('a');
  inputs.subject = 'two';
  flushSync();
  expect([request.last, request.loading]).toEqual([undefined, true]);
});

test('a late answer does not replace a newer one', async () => {
  const { inputs, request, answer } = watched();
  inputs.query = 'b';
  flushSync();
  await answer('b');
  await answer('a');
  expect(request.value).toBe('answer to b');
});

test('waiting gives the answer to the newest inputs, even if they changed in the same tick', async () => {
  const { inputs, request, answer } = watched();
  await answer('a');
  inputs.query = 'b';
  const settled = request.settled();
  await tick();
  inputs.query = 'c';
  flushSync();
  await answer('b');
  await answer('c');
  expect(await settled).toBe('answer to c');
});

test('waiting gives nothing if the call fails', async () => {
  const { calls, request } = watched();
  const settled = request.settled();
  calls.a.reject(new Error('no such commit'));
  expect(await settled).toBeUndefined();
  expect(request.failure.cause).toBe('no such commit');
});

test('waiting gives nothing once the component is gone', async () => {
  const { request, answer, close } = watched();
  const settled = request.settled();
  await tick();
  close();
  await answer('a');
  expect(await settled).toBeUndefined();
});
