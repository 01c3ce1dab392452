// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { Request } from '../../shared/request.svelte';
import { Stepping } from './stepping';

function loadingList() {
  const stepping = new Stepping(() => 'hits');
  const source = new Request();
  const moves = [];
  let arrive;
  void source.run(() => new Promise((resolve) => (arrive = () => resolve(['row']))));
  stepping.sources.hits = () => source;
  stepping.movers.hits = (step) => moves.push(step);
  return { stepping, moves, arrive };
}

test('steps wait for the rows, and are then taken in order', async () => {
  const { stepping, moves, arrive } = loadingList();
  stepping.step(1);
  stepping.step(-1);
  expect(moves).toEqual([]);
  arrive();
  expect(await stepping.waiting).toBe(true);
  stepping.step(1);
  expect(moves).toEqual([1, -1, 1]);
});

test('steps are dropped if the reviewer goes elsewhere first', async () => {
  const { stepping, moves, arrive } = loadingList();
  stepping.step(1);
  const { waiting } = stepping;
  stepping.forget();
  arrive();
  expect(await waiting).toBe(false);
  expect(moves).toEqual([]);
});
