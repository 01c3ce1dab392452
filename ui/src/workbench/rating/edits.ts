/** The edits of the current rating and criterion that both a control and a command make. */
import { criterionOf, ratingOf } from '../card';
import type { Parts } from '../state/parts';

type Editing = Pick<Parts, 'audit' | 'cursor'>;

export function switchInferred({ audit, cursor: { at } }: Editing): Promise<boolean> {
  const status = ratingOf(audit.card, at).status === 'inferred' ? 'verified' : 'inferred';
  return audit.edit({ kind: 'status', at, status });
}

export function switchWithheld({ audit, cursor: { at } }: Editing): Promise<boolean> {
  return audit.edit({ kind: 'withheld', at, withheld: !ratingOf(audit.card, at).withheld });
}

export function switchAbsence({ audit, cursor }: Editing): Promise<boolean> {
  const { criterion } = cursor.at;
  return audit.edit({ kind: 'absence', criterion, absent: !criterionOf(audit.card, criterion).structural_absence });
}
