import { expect, test } from 'vitest';
import { grouped, listed } from './listing';

const audit = (id, total, more) => ({
  id,
  total,
  name: '',
  state: 'finished',
  errors: 0,
  warnings: 0,
  counts: { broken: 0 },
  deleted: false,
  ...more,
});
const audits = [
  audit(1, '9.5'),
  audit(2, '10.0', { errors: 2 }),
  audit(3, '2.0', { state: 'draft' }),
  audit(4, '5.0', { deleted: true }),
];
const ids = (filter) =>
  listed(audits, { category: '', band: '', state: '', ...filter }, { by: 'score', descending: true }).map(
    ({ id }) => id,
  );

test('scores sort as numbers, and deleted audits show only when asked for', () => {
  expect(ids({})).toEqual([2, 1, 3]);
  expect(ids({ state: 'deleted' })).toEqual([4]);
});

test('the heat map sorts by one criterion', () => {
  const rows = [audit(1, '9.0', { criteria: ['0.90', '0.10'] }), audit(2, '2.0', { criteria: ['0.20', '1.00'] })];
  const sorted = (by) => listed(rows, { category: '', band: '', state: '' }, { by, descending: true })[0].id;
  expect([sorted(0), sorted(1)]).toEqual([1, 2]);
});

test('a project’s audits follow the first of them', () => {
  const rows = ['a', 'b', 'a', 'c', 'b'].map((project, id) => audit(id, '1.0', { project }));
  expect(grouped(rows).map(({ id }) => id)).toEqual([0, 2, 1, 4, 3]);
});

test('filters and the search narrow the list together', () => {
  expect(ids({ state: 'draft' })).toEqual([3]);
  expect(ids({ state: 'problems' })).toEqual([2]);
  expect(ids({ state: 'finished', found: new Set([1, 3]) })).toEqual([1]);
});
