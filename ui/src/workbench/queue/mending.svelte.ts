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

/** The correction of one claim, while it is being written. Nothing is stored until it is sent, as one edit. */
export class Mending {
  verdict = $state<'wrong' | 'partly'>('wrong');
  level = $state<Level>();
  withdraws = $state(false);
  reason: string;
  readonly texts: (TextMending & { label: string })[];
  /** By their names. */
  readonly removed = new SvelteSet<string>();
  added = $state.raw<FileLines[]>([]);

  constructor(draft: Draft, step: ShownClaim) {
    const texts = fieldsOf(draft, step).map(([label, field]) => {
      const before = readText(draft, field);
      return { label, field, before, after: before };
    });
    this.texts = $state(texts);
    this.reason = $state(draft.notes[step.id] ?? '');
    if (step.verdict?.verdict === 'partly') this.verdict = 'partly';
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
