import { untrack } from 'svelte';
import { lineRange } from '../../shared/text';
import { evidenceAt, ratingOf } from '../card';
import type { SearchState } from '../lists/search.svelte';
import type { Parts } from '../state/parts';

/** Choosing a rated cell shows what it rests on. An unrated one leaves the code alone, to be cited there. */
export function followRatings(parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>, search: SearchState): void {
  const { audit, layout, cursor, reader } = parts;

  function showEvidence(): void {
    const { target } = cursor;
    // A queue shows its own step.
    if (layout.side === 'step' || !reader.hasCode) return;
    if (target.at === 'rating' && !ratingOf(audit.card, target).level) return;
    const evidence = evidenceAt(audit.card, target) ?? [];
    const citations = evidence
      .filter((item) => item.kind === 'citation')
      .filter(({ captured }) => !captured || captured.commit === audit.card.pinned_commit);
    const { spot, selection } = reader;
    const inView =
      selection && citations.find((it) => it.file === spot?.path && lineRange(it.lines) === lineRange(selection));
    const [citation, recorded] = [inView ?? citations[0], evidence.find((item) => item.kind === 'search')];
    if (citation) {
      reader.open(citation.file, citation.lines);
    } else if (recorded?.search.startsWith('rg ')) {
      reader.side.deselect();
      search.show(recorded.search, recorded.scope);
    }
  }

  $effect(() => {
    if (cursor.choices) untrack(showEvidence);
  });
}
