import { SvelteSet } from 'svelte/reactivity';
import type { Edit } from '$bindings/Edit';
import type { FileLines } from '$bindings/FileLines';
import type { Level } from '$bindings/Level';
import type { ShownClaim } from '$bindings/ShownClaim';
import type { TextField } from '$bindings/TextField';
import type { TextMending } from '$bindings/TextMending';
import { location } from '../../shared/text';
import { evidenceName } from '../card';
import { holderOf, itemRef, readText, type Draft } from '../editing/address';

/** The claim's own text comes first, then those that its correction may contradict. */
function fieldsOf(draft: Draft, { place, kind }: ShownClaim): [label: string, field: TextField][] {
  if (place.at === 'gap')
    return [['Critical gap', { of: 'item', item: itemRef(draft, 'gaps', place.index ?? 0), key: null }]];
  if (!('criterion' in place)) return [];
  const { criterion } = place;
  const summary: [string, TextField] = [`Summary of ${criterion}`, { of: 'criterion', criterion, key: 'summary' }];
  if (place.at === 'mechanism' && kind.kind === 'cap')
    return [
      ['Why the cap applies', { of: 'cap_reason', criterion, mechanism: place.mechanism, cap: kind.id }],
      summary,
    ];
  if (place.at !== 'rating') return [summary];
  return [
    ['Finding', { of: 'rating', at: place, key: 'finding' }],
    ['Next level', { of: 'rating', at: place, key: 'gap' }],
    summary,
  ];
}

/** The form as it is stored with the window's position. */
export interface SavedMending {
  verdict: 'wrong' | 'partly';
  level?: Level;
  withdraws: boolean;
  reason: string;
  texts: (TextMending & { label: string })[];
  removed: string[];
  added: FileLines[];
}

/** The correction of one claim, while it is being written. The card does not change until it is sent, as one edit. */
export class Mending {
  verdict: SavedMending['verdict'];
  level: Level | undefined;
  withdraws: boolean;
  reason: string;
  readonly texts: SavedMending['texts'];
  /** By their names. */
  readonly removed: SvelteSet<string>;
  added: FileLines[];

  constructor(saved: SavedMending) {
    this.verdict = $state(saved.verdict);
    this.level = $state(saved.level);
    this.withdraws = $state(saved.withdraws);
    this.reason = $state(saved.reason);
    this.texts = $state(saved.texts);
    this.removed = new SvelteSet(saved.removed);
    this.added = $state.raw(saved.added);
  }

  /** The reason starts empty: it can be published in the card's log, which a note on a verdict never is. */
  static of(draft: Draft, step: ShownClaim): Mending {
    const texts = fieldsOf(draft, step).map(([label, field]) => {
      const before = readText(draft, field);
      return { label, field, before, after: before };
    });
    const verdict = step.verdict?.verdict === 'partly' ? 'partly' : 'wrong';
    return new Mending({ verdict, withdraws: false, reason: '', texts, removed: [], added: [] });
  }

  get saved(): SavedMending {
    const { verdict, level, withdraws, reason, added } = this;
    const texts = $state.snapshot(this.texts);
    return { verdict, level, withdraws, reason, texts, removed: [...this.removed], added };
  }

  cite(file: string, lines: FileLines['lines']): void {
    if (this.added.every((other) => location(other.file, other.lines) !== location(file, lines)))
      this.added = [...this.added, { file, lines }];
  }

  /** `undefined` while it would change nothing in the card. */
  asEdit(draft: Draft, { id, kind, evidence }: ShownClaim): Edit | undefined {
    const before = kind.kind === 'rating' ? kind.level : null;
    const level = this.level && this.level !== before ? { before, after: this.level } : null;
    const texts = $state.snapshot(this.texts).filter((text) => text.after !== text.before);
    const removed = evidence
      .filter((item) => this.removed.has(evidenceName(item.evidence)))
      .map((item) => ({ holder: holderOf(draft, item.place), index: item.index, evidence: item.evidence }));
    const added = this.added.map((lines) => ({ from: 'lines' as const, ...lines }));
    const { verdict, reason, withdraws } = this;
    if (!withdraws && !level && !texts.length && !removed.length && !added.length) return undefined;
    return { kind: 'mend', claim: id, mending: { verdict, reason, withdraws, level, texts, removed, added } };
  }
}
