import { SvelteSet } from 'svelte/reactivity';
import type { ClaimFilter } from '$bindings/ClaimFilter';
import { startsDescending, type Order } from './listing';

export const VIEWS = {
  audits: 'Audits',
  next: 'What next',
  claims: 'Claims',
  heat: 'Heat map',
  rates: 'Error rates',
};
export type View = keyof typeof VIEWS;

export const EVERY_OPEN_CLAIM: ClaimFilter = {
  criterion: null,
  parameter: null,
  level: null,
  only: null,
  state: 'open',
  words: '',
};

/** How the library is looked at. It is as it was left when the reviewer comes back from an audit. */
class Shelf {
  view = $state<View>('audits');
  words = $state('');
  filter = $state({ category: '', band: '', state: '' });
  claims = $state({ ...EVERY_OPEN_CLAIM });
  /** The filter, as JSON, for which all claims were asked for and not only the first. */
  allClaimsOf = $state('');
  order = $state.raw<Order>({ by: 'touched', descending: true });
  /** By id, so that the cursor stays on its audit when a search or a reload moves the rows. */
  current = $state<number>();
  readonly ticked = new SvelteSet<number>();

  tick(id: number): void {
    if (!this.ticked.delete(id)) this.ticked.add(id);
  }

  /** Unticks all instead, if any of these is ticked. */
  tickAll(rows: { id: number }[]): void {
    if (rows.some(({ id }) => this.ticked.has(id))) this.ticked.clear();
    else rows.forEach(({ id }) => this.ticked.add(id));
  }

  sortBy(by: Order['by']): void {
    this.order = { by, descending: this.order.by === by ? !this.order.descending : startsDescending(by) };
  }

  listAll(): void {
    this.words = '';
    this.filter = { category: '', band: '', state: '' };
  }
}

export const shelf = new Shelf();
