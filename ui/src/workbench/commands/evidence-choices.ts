/** The palette's rows for each piece of evidence under the current rating. */
import type { Choice } from '../../shared/Picker.svelte';
import { makePrivate } from '../actions';
import type { Bench } from '../bench';
import { evidenceAt, evidenceName, placeName } from '../card';
import { evidenceRef } from '../editing/address';
import { ofCard } from '../pins/citable';
import { annotate } from '../rating/annotating';

export function evidenceChoices(bench: Bench): Choice[] {
  const { audit, layout, cursor } = bench;
  const place = cursor.target;
  return (evidenceAt(audit.card, place) ?? []).flatMap((evidence, index) => {
    const [name, at] = [evidenceName(evidence), evidenceRef(audit.draft, place, index)];
    const choices: Choice[] = [
      { label: `Remove ${name}`, run: () => void audit.edit({ kind: 'remove_evidence', at }) },
      { label: `Make ${name} private`, run: () => void makePrivate(bench, at) },
      { label: `Cite ${name} elsewhere too`, run: () => (layout.dialog = { kind: 'cite', what: ofCard(at) }) },
      {
        label: `Edit the note on ${name}`,
        run: () => void cursor.visit(place).then(() => annotate(bench, place, index)),
      },
    ];
    if (index > 0)
      choices.push({ label: `Move ${name} up`, run: () => void audit.edit({ kind: 'move_evidence', at, by: -1 }) });
    return choices.map((choice) => ({ ...choice, detail: `evidence of ${placeName(place)}` }));
  });
}
