/** Opening the note and the quote of a piece of evidence for editing. */
import type { Evidence } from '$bindings/Evidence';
import type { EvidencePlace } from '$bindings/EvidencePlace';
import { evidenceAt, evidenceName, placeName } from '../card';
import type { Parts } from '../state/parts';

/** By identity, so that the focus follows an item that moves, and does not pass to the next when one is removed. */
export function evidenceKeys(place: EvidencePlace, items: Evidence[]): string[] {
  const names = items.map(evidenceName);
  const earlierAlike = (index: number): number => names.slice(0, index).filter((name) => name === names[index]).length;
  return names.map((name, index) => `${placeName(place)} ${name} ${earlierAlike(index)}`);
}

export function annotate(
  { audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>,
  place: EvidencePlace,
  index: number,
): Promise<void> {
  cursor.annotated = evidenceKeys(place, evidenceAt(audit.card, place) ?? [])[index];
  return layout.focus(`[data-place="${placeName(place)}"] [data-evidence="${index}"] textarea`);
}
