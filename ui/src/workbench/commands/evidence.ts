import { say } from '../../shared/toasts.svelte';
import { addEvidence, cite, citeProposed } from '../actions';
import type { Bench } from '../bench';
import { citedEvidence, earlierSearches } from '../pickers';
import { ofSelection } from '../pins/selection';
import { dialog, hasCode, isAtStep, type Command } from './command';

export const evidence = {
  next: { title: 'Next in the current list', keys: ['j'], run: (bench) => bench.layout.stepping.step(1) },
  previous: { title: 'Previous in the current list', keys: ['k'], run: (bench) => bench.layout.stepping.step(-1) },
  cite: { title: 'Cite the selection or suggestion', keys: ['e'], when: hasCode, run: citeSelection },
  citeBoth: {
    title: 'Cite the selections of both halves',
    when: ({ reader, layout }) => !layout.isComparing && reader.sides.filter((side) => side.selection).length === 2,
    run(bench) {
      const steps = bench.reader.sides.flatMap(({ spot, selection }) =>
        spot && selection ? [{ file: spot.path, lines: selection }] : [],
      );
      return addEvidence(bench, { from: 'path', steps });
    },
  },
  dismiss: {
    title: 'Dismiss the suggestion',
    keys: ['x'],
    when: (bench) => !isAtStep(bench) && bench.layout.list === 'suggestions' && bench.suggestions.current !== undefined,
    run: (bench) => bench.suggestions.dismiss(),
  },
  search: {
    title: 'Search the commit',
    keys: ['/', 'Ctrl+Shift+F'],
    when: hasCode,
    run(bench) {
      bench.layout.showBottom('search');
      return bench.layout.focus('#pattern');
    },
  },
  searchHistory: {
    title: 'Earlier searches',
    when: (bench) => bench.search.history.length > 0,
    run: (bench) => bench.layout.pick(earlierSearches(bench)),
  },
  record: { title: 'Record the search as evidence', keys: ['E'], when: hasCode, run: (bench) => bench.search.record() },
  reuse: {
    title: 'Reuse evidence from another rating',
    keys: ['r'],
    run: (bench) => bench.layout.pick(citedEvidence(bench)),
  },
  scope: { ...dialog('Set the scope', { kind: 'scope' }), when: hasCode },
} satisfies Record<string, Command>;

/** In a comparison, the compared lines are meant. Elsewhere, with nothing selected, the best suggestion is. */
async function citeSelection(bench: Bench): Promise<void> {
  const { layout, cursor, reader } = bench;
  const { reaudit } = bench.queues;
  if (reaudit && layout.isComparing) {
    const { step } = cursor;
    if (!reaudit.shown) await reaudit.detail.settled();
    if (cursor.step !== step) return say('Nothing was cited: the step changed before its lines were shown.');
    if (!reaudit.place) return say('This step has no lines to cite. Open a file, and select some.');
    return cite(bench, reaudit.place.file, reaudit.place.lines);
  }
  if (!reader.selection && layout.list === 'suggestions') layout.stepping.step(0);
  // After an early `j`, the selection in view is not yet the one that is meant.
  const { waiting } = layout.stepping;
  if (waiting) {
    const { destinationName } = cursor;
    const hasArrived = await waiting;
    if (!hasArrived || cursor.destinationName !== destinationName)
      return say('Nothing was cited: the list was still loading.');
  }
  if (layout.list === 'pins' && bench.tray.current?.evidence.kind === 'search' && bench.search.isInHand)
    return bench.search.record();
  const { spot, selection } = reader;
  const what = ofSelection(bench);
  if (!spot || !selection || !what) return say('Select lines in the code first, or pick a suggestion with j.');
  const proposed = bench.suggestions.proposedAt(spot.path, selection);
  await (proposed ? citeProposed(bench, proposed.proposal, proposed.index) : addEvidence(bench, what.evidence));
}
